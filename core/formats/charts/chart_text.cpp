#include "formats/charts/chart_text.h"

#include "base/cancelling.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "formats/labels/label_reader.h"

namespace sandtable::chart {
namespace {

/// Checking the rest of a long line at each of its words would take quadratic time.
constexpr auto isValidText = QRegularExpression::DontCheckSubjectStringMatchOption;

QRegularExpressionMatch matchIn(QStringView text, const QRegularExpression& pattern,
                                QRegularExpression::MatchOptions options = {}) {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return pattern.matchView(text, 0, QRegularExpression::NormalMatch, options | isValidText);
#else
    return pattern.match(text, 0, QRegularExpression::NormalMatch, options | isValidText);
#endif
}

bool isFence(QStringView line) {
    return line.startsWith(u"```") || line.startsWith(u"~~~") || line == u":::";
}

} // namespace

// The way through UTF-8 mends half a surrogate pair, which the clipboard can hold.
LineScanner::LineScanner(const QString& text)
    : m_lines(QString::fromUtf8(text.toUtf8()).replace("\r\n", "\n").replace('\r', '\n').split('\n')) {
    for (QString& line : m_lines)
        line = line.trimmed();
}

bool LineScanner::nextLine() {
    return m_line < m_lines.size() && !isFence(m_lines[m_line]) && skipLine();
}

bool LineScanner::skipLine() {
    stopIfCancelled();
    if (m_line >= m_lines.size())
        return false;
    m_rest = m_lines[m_line++];
    return true;
}

bool LineScanner::isAtFence() const {
    return isFence(m_rest);
}

bool LineScanner::take(const QRegularExpression& pattern) {
    m_match = matchIn(m_rest, pattern, QRegularExpression::AnchorAtOffsetMatchOption);
    if (m_match.hasMatch())
        m_rest = m_rest.sliced(m_match.capturedEnd()).trimmed();
    return m_match.hasMatch();
}

QString LineScanner::takeUpTo(const QRegularExpression& end, const QString& endText) {
    const int opened = m_line;
    QStringList lines;
    do {
        m_match = matchIn(m_rest, end);
        lines << m_rest.left(m_match.capturedStart()).toString();
        if (m_match.hasMatch()) {
            m_rest = m_rest.sliced(m_match.capturedEnd()).trimmed();
            return lines.join('\n').trimmed();
        }
    } while (nextLine());
    throw Error(Tr::tr("What opens here is never closed by “%1”.").arg(endText), opened);
}

Draft::Draft(const QString& name) : m_chart{importedMachine(name)} {}

std::optional<int> Draft::find(const QString& id) const {
    return m_nodes.contains(id) ? std::optional(m_nodes[id]) : std::nullopt;
}

int Draft::mention(const QString& id, Place place, int line) {
    if (!m_nodes.contains(id)) {
        checkStateCount(countOf(m_nodes) + 1, line);
        m_nodes.insert(id, countOf(m_chart.nodes));
        m_chart.nodes.push_back({.name = id, .line = line});
        move(m_nodes[id], place, line);
    }
    return m_nodes[id];
}

int Draft::mark(Role role, Place place, int line) {
    const auto [found, isNew] = m_marks.try_emplace({role, place}, countOf(m_chart.nodes));
    if (isNew)
        m_chart.nodes.push_back({.role = role, .place = place, .line = line});
    return found->second;
}

bool Draft::move(int node, Place place, int line) {
    int levels = 1;
    for (int above = place.parent; above != top; above = m_chart.nodes[above].place.parent) {
        if (above == node)
            return false;
        checkStateLevels(++levels, line);
    }
    m_chart.nodes[node].place = place;
    return true;
}

} // namespace sandtable::chart
