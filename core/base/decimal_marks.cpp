#include "base/decimal_marks.h"

#include "base/error.h"
#include "base/tr.h"

#include <QRegularExpression>

namespace sandtable {

void checkDecimalMarks(const std::vector<Row>& rows) {
    static const QRegularExpression withComma(R"([-−+]?\d+,\d+)");
    static const QRegularExpression grouped(R"([-−+]?[1-9]\d{0,2}\.\d{3})");
    if (std::ranges::none_of(rows, [](const Row& row) { return row.cells.indexOf(withComma) >= 0; }))
        return;
    for (const Row& row : rows)
        if (const qsizetype column = row.cells.indexOf(grouped); column >= 0)
            throw Error(Tr::tr("The point in “%1” may group thousands, as other numbers here have a decimal comma. "
                               "Write the number without it.")
                            .arg(row.cells[column]),
                        row.line);
}

} // namespace sandtable
