// Runs every fenced block of the manual. docs/developing.md says how a block names the way in which it is run.

#include "base/files.h"
#include "cli/manual_pages.h"
#include "cli/shell.h"
#include "debug/why/why.h"
#include "formats/labels/label_syntax.h"
#include "formats/tables/wave_table.h"
#include "sim/simulation.h"
#include "sim/watcher.h"
#include "support/files.h"
#include "support/test.h"
#include "support/tool.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>

using namespace sandtable;
using test::Snippet;

namespace {

enum class SnippetKind { Unknown, Script, Session, File, Keys, Code, Waves, Expressions, Label, Reasons };

SnippetKind kindOfSnippet(const Snippet& snippet) {
    using enum SnippetKind;
    static const QList<std::pair<QString, SnippetKind>> fences{
        {"sh", Script},
        {"console", Session},
        {R"((csv|json|mermaid|text) \w+\.[\w.]+)", File},
        {R"(json into \w+\.sandtable( .+)?)", Keys},
        {R"((lua|js|cpp|csharp|gdscript) \w+\.\w+)", Code},
        {"(csv|xml) waves", Waves},
        {"text expressions", Expressions},
        {"text label", Label},
        {R"(text why \w+ .+)", Reasons},
    };
    const QString fence = (QStringList{snippet.language} + snippet.arguments).join(' ');
    for (const auto& [pattern, kind] : fences)
        if (fence.contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern))))
            return kind;
    return Unknown;
}

QList<Snippet> snippetsOfKind(SnippetKind kind) {
    QList<Snippet> found;
    for (const test::ManualPage& page : test::manualPages())
        std::ranges::copy_if(page.snippets, std::back_inserter(found),
                             [&](const Snippet& snippet) { return kindOfSnippet(snippet) == kind; });
    return found;
}

QString manualData(const QString& name) {
    return test::sourcePath("tests/data/manual/" + name);
}

/// While it lasts, the current folder is a new one with the examples and the other files that the manual speaks of.
class ReadersFolder {
public:
    ReadersFolder() {
        QDir::setCurrent(m_folder.path({}));
        for (const QString& folder : {test::sourcePath("resources/examples"), manualData("files")})
            for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files))
                writeFile(file.fileName(), readFile(file.filePath()));
        writeFile("Hero.controller", readFile(test::sourcePath("tests/data/animator/fighter.controller")));
        writeFile("game.sandlog", readFile(test::sourcePath("tests/data/logs/monster.sandlog")));
    }
    ReadersFolder(const ReadersFolder&) = delete;
    ~ReadersFolder() { QDir::setCurrent(m_previous); }

private:
    QString m_previous = QDir::currentPath();
    test::Folder m_folder;
};

/// An entry of a list takes the place of the one with its name, or else is added.
QJsonObject withSnippetKeys(QJsonObject object, const QJsonObject& keys) {
    for (const QString& key : keys.keys()) {
        QJsonArray list = object.value(key).toArray();
        for (const QJsonValue entry : keys.value(key).toArray()) {
            const QJsonValue name = entry.toObject().value("name");
            for (qsizetype index = list.size() - 1; index >= 0; --index)
                if (name.isString() && list.at(index).toObject().value("name") == name)
                    list.removeAt(index);
            list << entry;
        }
        object[key] = keys.value(key).isArray() ? QJsonValue(list) : keys.value(key);
    }
    return object;
}

/// In `shown`, an ellipsis stands for any text, and on a line of its own for any number of lines.
bool isShownAs(const QString& printed, const QString& shown) {
    QStringList parts = shown.trimmed().replace("…\n", "…").split("…");
    for (QString& part : parts)
        part = QRegularExpression::escape(part);
    return printed.trimmed().contains(QRegularExpression("(?s)\\A" + parts.join(".*") + "\\z"));
}

/// Qt Test cuts its messages short, so the whole explanation is printed before the failure.
bool holdsOrPrint(bool holds, const QString& explanation) {
    if (!holds)
        std::puts(explanation.toUtf8().constData());
    return holds;
}

} // namespace

class ManualSnippetsTest : public QObject {
    Q_OBJECT

    std::optional<QString> m_godot;

    static void addRowsOf(SnippetKind kind) {
        QTest::addColumn<Snippet>("snippet");
        for (const Snippet& snippet : snippetsOfKind(kind))
            QTest::newRow(qPrintable(snippet.place)) << snippet;
    }

    static bool isForTheShell(const Snippet& snippet) {
        using enum SnippetKind;
        return QList{Script, Session, File, Keys}.contains(kindOfSnippet(snippet));
    }

    const QString& godot() {
        if (!m_godot) {
            m_godot = test::findRuntime("godot4");
            qputenv("GODOT4", m_godot->toUtf8());
            // Its editor would write into the user's cache, which is where it has just been looked for.
            qputenv("XDG_CACHE_HOME", qgetenv("XDG_DATA_HOME"));
        }
        return *m_godot;
    }

    /// The limit is for a command that opens the editor, or a game that never ends.
    static test::ToolOutput inShell(const QString& commands) {
        return test::runTool("sh", {"-c", "exec timeout 120 sh -ec \"$@\"", "sh", ". \"$0\"\n" + commands,
                                    manualData("prelude.sh"), QCoreApplication::applicationDirPath()});
    }

    static void runScript(const Snippet& snippet) {
        QStringList lines = snippet.text.split('\n');
        lines.removeIf(test::isBuildCommand);
        const test::ToolOutput output = inShell(lines.join('\n'));
        // Godot exits with 0 after an error in a script.
        QVERIFY(holdsOrPrint(output.succeeded && !output.out.contains("ERROR"),
                             snippet.place + '\n' + output.out + output.err));
    }

    static void runSession(const Snippet& snippet) {
        QVERIFY2(snippet.text.startsWith("$ "), qPrintable(snippet.place));
        for (const QString& step : snippet.text.mid(2).split("\n$ ")) {
            // A command that finds a problem or a change exits with 1.
            const test::ToolOutput output = inShell(step.section('\n', 0, 0) + " || [ $? = 1 ]");
            QVERIFY(holdsOrPrint(output.succeeded && isShownAs(QString::fromUtf8(output.out), step.section('\n', 1)),
                                 snippet.place + '\n' + output.out + output.err));
        }
    }

    static void addKeys(const Snippet& snippet) {
        const QJsonObject keys = QJsonDocument::fromJson('{' + snippet.text.toUtf8() + '}').object();
        QVERIFY2(!keys.isEmpty(), qPrintable(snippet.place + " is not valid JSON."));
        QJsonObject document = QJsonDocument::fromJson(readFile(snippet.arguments[1])).object();
        if (const QString name = snippet.arguments.mid(2).join(' '); name.isEmpty()) {
            document = withSnippetKeys(document, keys);
        } else {
            QJsonArray machines = document.value("machines").toArray();
            qsizetype index = 0;
            while (index < machines.size() && machines.at(index).toObject().value("name") != name)
                ++index;
            QVERIFY2(index < machines.size(), qPrintable(snippet.place + " names no machine."));
            machines[index] = withSnippetKeys(machines.at(index).toObject(), keys);
            document["machines"] = machines;
        }
        writeFile(snippet.arguments[1], QJsonDocument(document).toJson());
    }

    /// A file that none of the commands after it reads is given to `check`.
    static void checkIfUnread(const QString& file, const Snippet& snippet, const QList<Snippet>& later) {
        const auto reads = [&](const Snippet& other) {
            return other.arguments.isEmpty() && other.text.contains(' ' + file);
        };
        if (std::ranges::any_of(later, reads))
            return;
        const test::Outcome outcome = test::sandtable({"check", file});
        QVERIFY(holdsOrPrint(outcome.status == 0, snippet.place + '\n' + outcome.out + outcome.err));
    }

    static void follow(const Snippet& snippet, const QList<Snippet>& later) {
        const SnippetKind kind = kindOfSnippet(snippet);
        if (kind == SnippetKind::Script) {
            runScript(snippet);
        } else if (kind == SnippetKind::Session) {
            runSession(snippet);
        } else if (kind == SnippetKind::File) {
            writeFile(snippet.arguments[0], snippet.text.toUtf8());
            checkIfUnread(snippet.arguments[0], snippet, later);
        } else if (kind == SnippetKind::Keys) {
            addKeys(snippet);
            checkIfUnread(snippet.arguments[1], snippet, later);
        }
    }

    QString programFor(const QString& word) {
        if (word == "sandtable")
            return QCoreApplication::applicationDirPath() + "/sandtable";
        return word == "godot" ? godot() : word;
    }

    /// Runs the commands that a program's comments list after a `$`. One of them has to end by printing "done".
    void runCommandsOf(const QString& program) {
        static const QRegularExpression comment(R"((?m)^(?:--|//|#) \$ (.*)$)");
        QStringList lastLines;
        for (auto commands = comment.globalMatch(program); commands.hasNext();) {
            const QString command = commands.next().captured(1);
            QStringList words = QProcess::splitCommand(command).replaceInStrings("$TESTS", test::sourcePath("tests"));
            const QString tool = programFor(words.takeFirst());
            const test::ToolOutput output = test::runTool(tool, words);
            QVERIFY(holdsOrPrint(output.succeeded && !output.err.contains("ERROR"),
                                 command + '\n' + output.out + output.err));
            lastLines << QString::fromUtf8(output.out).trimmed().section('\n', -1);
        }
        QVERIFY2(lastLines.contains("done"), qPrintable(lastLines.join('\n')));
    }

private slots:
    void everySnippetSaysHowItIsRun() {
        for (const Snippet& snippet : snippetsOfKind(SnippetKind::Unknown))
            QFAIL(qPrintable(snippet.place + " cannot be run. See docs/developing.md."));
        // An indented block would be shown as code, and not be found.
        for (const test::ManualPage& page : test::manualPages())
            QVERIFY2(!page.prose.contains("\n\n    "), qPrintable(page.path));
    }

    void commands_data() {
        QTest::addColumn<QList<Snippet>>("snippets");
        for (const test::ManualPage& page : test::manualPages())
            if (std::ranges::any_of(page.snippets, isForTheShell))
                QTest::newRow(qPrintable(page.path)) << page.snippets;
    }
    void commands() {
        QFETCH(QList<Snippet>, snippets);
        static const QRegularExpression startsGodot(R"((?m)^(\$ )?godot )");
        const auto needsGodot = [](const Snippet& snippet) { return snippet.text.contains(startsGodot); };
        if (std::ranges::any_of(snippets, needsGodot) && godot().isEmpty())
            QSKIP("There is no Godot 4.");
        const ReadersFolder folder;
        while (!snippets.isEmpty() && !QTest::currentTestFailed()) {
            const Snippet snippet = snippets.takeFirst();
            follow(snippet, snippets);
        }
    }

    void code_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("snippets");
        QMap<QString, QStringList> byProgram;
        for (const QString& name : QDir(manualData("programs")).entryList(QDir::Files))
            byProgram[name] = QStringList();
        for (const Snippet& snippet : snippetsOfKind(SnippetKind::Code))
            byProgram[snippet.arguments[0]] << snippet.text;
        for (const QString& name : byProgram.keys())
            QTest::newRow(qPrintable(name)) << name << byProgram[name];
    }
    void code() {
        QFETCH(const QString, name);
        QFETCH(const QStringList, snippets);
        if (name.endsWith(".gd") && godot().isEmpty())
            QSKIP("There is no Godot 4.");
        const QString frame = QString::fromUtf8(readFile(manualData("programs/" + name)));
        const QStringList parts = frame.split(QRegularExpression("(?m)^(--|//|#) snippet\n"));
        QCOMPARE(snippets.size(), parts.size() - 1);
        QString program;
        for (qsizetype index = 0; index < parts.size(); ++index)
            program += parts[index] + snippets.value(index);
        const ReadersFolder folder;
        writeFile(name, program.toUtf8());
        runCommandsOf(frame);
    }

    void waves_data() { addRowsOf(SnippetKind::Waves); }
    void waves() {
        QFETCH(const Snippet, snippet);
        Scenario scenario;
        const test::Folder folder;
        QCOMPARE(readWaveFile(folder.write("waves." + snippet.language, snippet.text.toUtf8()), scenario),
                 QStringList());
        QVERIFY(!scenario.waves.isEmpty());
    }

    void expressions_data() { addRowsOf(SnippetKind::Expressions); }
    void expressions() {
        QFETCH(const Snippet, snippet);
        for (const QString& line : snippet.text.split('\n', Qt::SkipEmptyParts)) {
            const QJsonObject function{{"name", "shown"}, {"value", line}};
            const test::Folder folder;
            const test::Outcome outcome = test::sandtable(
                {"check", folder.machine(R"("controls": "unit", "states": [{"name": "A"}], "functions": [)" +
                                         QJsonDocument(function).toJson() + ']')});
            QVERIFY2(outcome.status == 0, qPrintable(outcome.out + outcome.err));
        }
    }

    void aLabelHasEveryPart_data() { addRowsOf(SnippetKind::Label); }
    void aLabelHasEveryPart() {
        QFETCH(const Snippet, snippet);
        const Transition read =
            parseLabel(snippet.text.trimmed(), [](const QString& /*name*/) { return NameUse::Unknown; }).parts;
        const QStringList parts{read.name, read.on, read.after, read.every, read.when, read.heldFor, read.cooldown};
        QVERIFY2(!parts.contains(QString()), qPrintable(parts.join(" | ")));
        QVERIFY(read.restart && !read.actions.isEmpty());
    }

    void reasons_data() { addRowsOf(SnippetKind::Reasons); }
    void reasons() {
        QFETCH(const Snippet, snippet);
        const Document document = test::example(snippet.arguments[1]);
        const Scenario& scenario = document.scenarios.first();
        sim::Simulation run(sim::makeSetup(document, scenario).setup, scenario.seed);
        int agent = 0;
        while (agent < run.agentCount() && run.nameOf(agent) != snippet.arguments.mid(2).join(' '))
            ++agent;
        QVERIFY(agent < run.agentCount());
        debug::Explainer why([&](sim::Value value, expr::Type type) { return sim::valueText(run, value, type); });
        run.observe(agent, &why);
        QStringList said;
        while (toSeconds(run.now()) < scenario.seconds) {
            run.step();
            for (const debug::Reason& reason : why.reasons())
                said << reason.sentence << reason.details;
        }
        said.removeDuplicates();
        for (const QString& line : snippet.text.split('\n', Qt::SkipEmptyParts))
            QVERIFY(holdsOrPrint(said.contains(line.trimmed()), line + " is not among:\n" + said.join('\n')));
    }
};

SANDTABLE_TEST(ManualSnippetsTest)
#include "manual_snippets_test.moc"
