#include "formats/tables/table_lines.h"

#include <QRegularExpression>
#include <QStringList>

namespace sandtable {
namespace {

/// What follows the last end of line is a line too, even if it is empty.
void forEachPlainLine(const Stream<QString>& pieces, const Visitor<QString>& visit) {
    QString begun;
    bool followsReturn = false;
    bool goesOn = true;
    pieces([&](QString piece) {
        if (piece.isEmpty())
            return true;
        if (std::exchange(followsReturn, piece.endsWith('\r')) && piece.startsWith('\n'))
            piece.remove(0, 1);
        piece.replace("\r\n", "\n").replace('\r', '\n').replace(QChar::Nbsp, ' ').replace(QChar(0x202f), ' ');
        qsizetype start = 0;
        for (qsizetype end = 0; goesOn && (end = piece.indexOf('\n', start)) >= 0; start = end + 1)
            goesOn = visit(std::exchange(begun, {}).append(piece.mid(start, end - start)));
        begun += piece.mid(start);
        return goesOn;
    });
    if (goesOn)
        visit(begun);
}

/// Holds back the lines that would be left out if the text ended with them: an empty last one, and a closing fence with
/// nothing but space after it.
class EndTrimmer {
public:
    explicit EndTrimmer(const Visitor<QString>& visit) : m_visit(visit) {}

    bool add(const QString& line) {
        static const QRegularExpression opening(R"(\A```\w*\z)");
        static const QRegularExpression closing(R"(\A```\s*\z)");
        static const QRegularExpression space(R"(\A\s*\z)");
        if (std::exchange(m_isFirst, false))
            return m_goesOn = m_visit(line.contains(opening) ? QString() : line);
        if (!m_fence.isEmpty() && line.contains(space)) {
            m_fence << line;
            return true;
        }
        for (const QString& held : std::exchange(m_fence, {}))
            pass(held);
        if (line.startsWith('`') && line.contains(closing))
            m_fence << line;
        else
            pass(line);
        return m_goesOn;
    }

private:
    void pass(const QString& line) {
        if (std::exchange(m_holdsEmpty, line.isEmpty()))
            m_goesOn = m_goesOn && m_visit({});
        if (!line.isEmpty())
            m_goesOn = m_goesOn && m_visit(line);
    }

    const Visitor<QString>& m_visit;
    QStringList m_fence;
    bool m_isFirst = true;
    bool m_holdsEmpty = false;
    bool m_goesOn = true;
};

} // namespace

Stream<QString> tableLinesOf(Stream<QString> pieces) {
    return [pieces = std::move(pieces)](const Visitor<QString>& visit) {
        EndTrimmer trimmer(visit);
        forEachPlainLine(pieces, [&](const QString& line) { return trimmer.add(line); });
    };
}

} // namespace sandtable
