#include "formats/mermaid/mermaid_chart.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "formats/labels.h"
#include "formats/mermaid/mermaid.h"

#include <QRegularExpression>

namespace sandtable::mermaid {
namespace {

QRegularExpression pattern(QString text) {
    text.replace("ID", R"((\[\*\]|(?:[^\s:;{}"%<-]|-(?!-?>|-)|%(?!%))++)(?::::[\w-]+)?)");
    return QRegularExpression(text, QRegularExpression::CaseInsensitiveOption |
                                        QRegularExpression::UseUnicodePropertiesOption);
}

const QRegularExpression& heading() {
    static const QRegularExpression line(R"(^\h*+stateDiagram(?:-v2)?(?=\h*+(?:$|\r|;|%%|direction\b)))",
                                         QRegularExpression::MultilineOption |
                                             QRegularExpression::CaseInsensitiveOption);
    return line;
}

bool isFence(const QString& line) {
    return line.startsWith("```") || line.startsWith("~~~") || line == ":::";
}

class ChartParser {
public:
    explicit ChartParser(QString text) : m_lines(text.replace("\r\n", "\n").replace('\r', '\n').split('\n')) {
        for (QString& line : m_lines)
            line = line.trimmed();
    }

    Chart run() {
        findHeading();
        do {
            while (!m_rest.isEmpty())
                statement();
        } while (nextLine());
        if (m_open.size() > 1)
            throw Error(Tr::tr("The { of “%1” is never closed.").arg(m_chart.nodes[region().parent].id),
                        m_open.back().line);
        if (m_isStyled)
            m_chart.notices << Tr::tr("Styles, classes and links were left out.");
        if (const qsizetype count = m_lines.filter(heading()).size(); count > 1)
            m_chart.notices << Tr::tr("Only the first of the file's %1 state diagrams was read.").arg(count);
        return std::move(m_chart);
    }

private:
    struct Open {
        Region region;
        int line = 0;
    };

    Region region() const { return m_open.back().region; }

    bool nextLine() {
        if (m_line >= m_lines.size() || isFence(m_lines[m_line]))
            return false;
        m_rest = m_lines[m_line++];
        return true;
    }

    /// Takes what matches from the start of the rest of the line.
    bool take(const QRegularExpression& expression) {
        m_match =
            expression.match(m_rest, 0, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        if (m_match.hasMatch())
            m_rest = m_rest.sliced(m_match.capturedEnd()).trimmed();
        return m_match.hasMatch();
    }

    void findHeading() {
        static const QRegularExpression title = pattern(R"(title:\s*(["']?)(.*)\1$)");
        while (m_line < m_lines.size()) {
            m_rest = m_lines[m_line++];
            if (take(heading()))
                return;
            if (isFence(m_rest.toString()))
                m_chart.title.clear();
            else if (take(title))
                m_chart.title = m_match.captured(2);
        }
        throw Error(Tr::tr("There is no Mermaid state diagram here: no line says “stateDiagram-v2”."), 1);
    }

    void statement() {
        if (!(aside() || note() || declaration() || bracket() || arrowOrState()))
            throw Error(Tr::tr("“%1” is not part of a Mermaid state diagram. A transition is written A --> B : label.")
                            .arg(m_lines[m_line - 1].left(80)),
                        m_line);
    }

    /// Whatever says nothing about states.
    bool aside() {
        static const QRegularExpression comment = pattern(R"(;|(?:%%|#).*|hide empty description|scale \d.*)");
        static const QRegularExpression directive = pattern(R"(%%\{(?!.*\}%%))");
        static const QRegularExpression style = pattern(R"((?:classDef|class|style|click)\s++(?!-->|:).*)");
        static const QRegularExpression direction = pattern(R"(direction\s+(TB|TD|BT|LR|RL)\b)");
        static const QRegularExpression description = pattern(R"(acc(?:Title|Descr)\s*(?::(.*)|\{))");
        if (m_rest.startsWith(ownMark))
            m_chart.settings = m_rest.sliced(ownMark.size()).toString();
        if (take(directive)) {
            textUpTo(pattern("\\}%%"), "}%%");
        } else if (take(style)) {
            m_isStyled = true;
        } else if (take(direction)) {
            if (m_open.size() == 1)
                m_chart.direction = m_match.captured(1).toUpper();
        } else if (take(description)) {
            m_chart.notes << (m_match.hasCaptured(1) ? m_match.captured(1).trimmed() : textUpTo(pattern("\\}"), "}"));
        } else {
            return take(comment);
        }
        return true;
    }

    QString textUpTo(const QRegularExpression& end, const QString& endText) {
        const int opened = m_line;
        QStringList lines;
        do {
            const QRegularExpressionMatch match = end.match(m_rest);
            lines << m_rest.left(match.capturedStart()).toString();
            if (match.hasMatch()) {
                m_rest = m_rest.sliced(match.capturedEnd()).trimmed();
                return lines.join('\n').trimmed();
            }
        } while (nextLine());
        throw Error(Tr::tr("What opens here is never closed by “%1”.").arg(endText), opened);
    }

    /// The text after a colon, which runs to the end of the line or to a comment.
    QString label() {
        static const QRegularExpression text = pattern(R"(:(.*?)(?:\s%%.*)?$)");
        static const QRegularExpression entityAtEnd = pattern(R"([#&]\w+;$)");
        QString found = take(text) ? m_match.captured(1).trimmed() : QString();
        if (found.endsWith(';') && !found.contains(entityAtEnd))
            found.chop(1);
        return found;
    }

    bool note() {
        static const QRegularExpression attached = pattern(R"(note\s+(left|right)\s+of\s+ID)");
        static const QRegularExpression floating = pattern(R"re(note\s+"([^"]*)"\s+as\s+ID)re");
        static const QRegularExpression end = pattern(R"(^end\s+note\b)");
        if (take(floating)) {
            m_chart.notes << m_match.captured(1);
            return true;
        }
        if (!take(attached))
            return false;
        const bool isLeft = m_match.captured(1).toLower() == "left";
        const int index = mention(m_match.captured(2));
        const QString text = m_rest.startsWith(':') ? label() : textUpTo(end, "end note");
        if (index == outside)
            m_chart.notes << text;
        else
            (isLeft ? m_chart.nodes[index].leftNotes : m_chart.nodes[index].rightNotes) << text;
        return true;
    }

    bool declaration() {
        static const QRegularExpression state =
            pattern(R"re(state\s++(?!-->|:)(?:["“]([^"”]*)["”]\s*as\s+)?(?!\[\*\])((?:[^\s:;{}"%<\[]|%(?!%))++))re"
                    R"((?::::[\w-]+)?\s*(?:(?:<<|\[\[)(choice|fork|join)(?:>>|\]\]))?(?=\s*(?:$|[{};:]|%%)))");
        if (!take(state))
            return false;
        m_declared = mention(m_match.captured(2), true);
        Node& node = m_chart.nodes[m_declared];
        if (m_match.hasCaptured(1))
            node.alias = m_match.captured(1);
        if (m_match.hasCaptured(3))
            node.stereotype = m_match.captured(3).toLower();
        if (const QString text = label(); !text.isEmpty())
            node.descriptions << text;
        return true;
    }

    bool bracket() {
        static const QRegularExpression sign = pattern(R"([{}]|--+(?![->]))");
        if (!take(sign))
            return false;
        const QChar found = m_match.captured().front();
        if (found == '{' ? m_declared == outside : m_open.size() == 1)
            throw Error(Tr::tr("This “%1” belongs to no “state Name {”.").arg(m_match.captured()), m_line);
        if (found == '{')
            m_open.push_back({{m_declared}, m_line});
        else if (found == '}')
            m_open.pop_back();
        else
            ++m_open.back().region.index;
        m_declared = outside;
        return true;
    }

    bool arrowOrState() {
        static const QRegularExpression arrow = pattern(R"(ID\s*-->\s*ID(?=\s*(?:$|[};:]|%%)))");
        static const QRegularExpression state = pattern(R"(ID(?=\s*(?:$|[};:]|%%)))");
        m_declared = outside;
        if (take(arrow)) {
            const int from = mention(m_match.captured(1));
            const int to = mention(m_match.captured(2));
            m_chart.arrows.push_back({from, to, label(), region()});
            return true;
        }
        if (!take(state))
            return false;
        const int index = mention(m_match.captured(1), !m_rest.startsWith(':'));
        if (const QString text = label(); !text.isEmpty() && index != outside)
            m_chart.nodes[index].descriptions << text;
        return true;
    }

    /// A state lies in the braces that declare it, or else in the first that mention it.
    int mention(const QString& id, bool declares = false) {
        if (id == "[*]")
            return outside;
        if (!m_indexes.contains(id)) {
            checkStateCount(countOf(m_chart.nodes) + 1, m_line);
            m_indexes.insert(id, countOf(m_chart.nodes));
            m_chart.nodes.push_back({id, m_line});
        }
        const int index = m_indexes[id];
        Node& node = m_chart.nodes[index];
        if (m_open.size() > 1 && !node.isDeclared && (declares || node.region.parent == outside) && !isAround(index)) {
            node.region = region();
            node.isDeclared = declares;
        }
        return index;
    }

    bool isAround(int node) const {
        int levels = 1;
        for (int above = region().parent; above != outside; above = m_chart.nodes[above].region.parent) {
            if (above == node)
                return true;
            checkStateLevels(++levels, m_line);
        }
        return false;
    }

    QStringList m_lines;
    int m_line = 0; ///< The number, from 1, of the line that `m_rest` is the rest of.
    QStringView m_rest;
    QRegularExpressionMatch m_match;
    Chart m_chart;
    QHash<QString, int> m_indexes;
    std::vector<Open> m_open{{}};
    int m_declared = outside; ///< The state that a brace would open.
    bool m_isStyled = false;
};

} // namespace

Chart parse(const QString& text) {
    return ChartParser(text).run();
}

} // namespace sandtable::mermaid

bool sandtable::isMermaid(const QString& text) {
    return text.contains(mermaid::heading());
}
