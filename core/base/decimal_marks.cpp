#include "base/decimal_marks.h"

#include "base/error.h"
#include "base/tr.h"

#include <QRegularExpression>

namespace sandtable {

void DecimalMarks::add(const QString& cell, int line) {
    static const QRegularExpression withComma(R"(\A[-−+]?\d+,\d+\z)");
    static const QRegularExpression grouped(R"(\A[-−+]?[1-9]\d{0,2}\.\d{3}\z)");
    m_hasComma = m_hasComma || (cell.contains(',') && cell.contains(withComma));
    if (m_grouped.isEmpty() && cell.size() > 4 && cell[cell.size() - 4] == '.' && cell.contains(grouped)) {
        m_grouped = cell;
        m_line = line;
    }
}

void DecimalMarks::check() const {
    if (m_hasComma && !m_grouped.isEmpty())
        throw Error(Tr::tr("The point in “%1” may group thousands, as other numbers here have a decimal comma. "
                           "Write the number without it.")
                        .arg(m_grouped),
                    m_line);
}

} // namespace sandtable
