#include "codegen/runtime_file.h"

#include "base/error.h"
#include "base/text.h"
#include "codegen/printing/text.h"

#include <QFile>
#include <QRegularExpression>

// Naming the resource makes the linker take it from the library. Qt's macro works only outside namespaces.
static bool registerRuntimes() {
    Q_INIT_RESOURCE(runtimes);
    return true;
}

namespace sandtable::codegen {
namespace {

class TemplateFiller {
public:
    TemplateFiller(const QHash<QString, QString>& values, const QSet<QString>& features)
        : m_values(values), m_features(features) {}

    QString fill(const QString& text) {
        static const QRegularExpression mark(R"(^(\s*)(?:--|//|#) \{\{(.*)\}\}\s*$)");
        for (const QString& line : linesOf(text)) {
            ++m_line;
            if (const QRegularExpressionMatch match = mark.match(line); match.hasMatch())
                followMark(match.captured(2), match.captured(1));
            else if (isKept())
                addLine(line);
            else
                m_hasDropped = true;
        }
        if (!m_conditions.empty())
            throw Error("An {{if}} has no {{end}}.", m_line);
        while (m_hasDropped && m_result.endsWith("\n\n"))
            m_result.chop(1);
        return text.endsWith('\n') ? m_result : m_result.left(m_result.size() - 1);
    }

private:
    bool isKept() const { return std::ranges::find(m_conditions, false) == m_conditions.end(); }

    QString valueOf(const QString& name) const {
        if (!m_values.contains(name))
            throw Error(QString("The placeholder “%1” has no value.").arg(name), m_line);
        return m_values[name];
    }

    void followMark(const QString& mark, const QString& indent) {
        if (mark.startsWith("if ")) {
            const bool isNegated = mark.startsWith("if not ");
            m_conditions.push_back(m_features.contains(mark.section(' ', isNegated ? 2 : 1)) != isNegated);
        } else if (mark == "else" || mark == "end") {
            if (m_conditions.empty())
                throw Error(QString("An {{%1}} has no {{if}}.").arg(mark), m_line);
            if (mark == "else")
                m_conditions.back().flip();
            else
                m_conditions.pop_back();
        } else if (isKept()) {
            m_result += indented(valueOf(mark), indent);
            m_hasDropped = valueOf(mark).isEmpty();
        }
    }

    void addLine(const QString& line) {
        if (line.isEmpty() && m_hasDropped && (m_result.isEmpty() || m_result.endsWith("\n\n")))
            return;
        static const QRegularExpression placeholder("__([A-Z][A-Za-z0-9]*)__");
        const auto value = [this](const QRegularExpressionMatch& match) { return valueOf(match.captured(1)); };
        m_result += withEachReplaced(line, placeholder, value) + '\n';
        m_hasDropped = false;
    }

    const QHash<QString, QString>& m_values;
    const QSet<QString>& m_features;
    std::vector<bool> m_conditions; ///< Of each open {{if}}, whether its current branch is taken.
    QString m_result;
    int m_line = 0;
    bool m_hasDropped = false; ///< Since the last line that was written.
};

} // namespace

QString runtimeFile(const QString& path) {
    [[maybe_unused]] static const bool isRegistered = registerRuntimes();
    QFile file(":/runtimes/" + path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        throw Error("No such file is built in.", 0, "resources/runtimes/" + path);
    return QString::fromUtf8(file.readAll());
}

QStringList wordsIn(const QString& path) {
    return runtimeFile(path).section("\n\n", 1).simplified().split(' ');
}

QString fillTemplate(const QString& text, const QHash<QString, QString>& values, const QSet<QString>& features) {
    return TemplateFiller(values, features).fill(text);
}

} // namespace sandtable::codegen
