// What the manual refers to exists. manual_snippets_test.cpp runs its snippets.

#include "base/files.h"
#include "cli/manual_pages.h"
#include "cli/shell.h"
#include "support/files.h"
#include "support/test.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace sandtable;

class ManualTest : public QObject {
    Q_OBJECT

    static QString fileOf(const test::ManualPage& page, const QString& link) {
        const QString file = link.section('#', 0, 0);
        return file.isEmpty() ? page.path : QDir::cleanPath(QFileInfo(page.path).path() + '/' + file);
    }

    static const test::ManualPage* pageAt(const QString& path) {
        const QList<test::ManualPage>& pages = test::manualPages();
        const auto found = std::ranges::find(pages, path, &test::ManualPage::path);
        return found == pages.end() ? nullptr : &*found;
    }

    /// The program shows the manual too, and holds only the README and docs/.
    static bool resolves(const test::ManualPage& page, const QString& link) {
        const QString file = fileOf(page, link);
        if (const test::ManualPage* target = pageAt(file))
            return !link.contains('#') || target->anchors().contains(link.section('#', 1));
        return file.startsWith("docs/") && QFileInfo(test::sourcePath(file)).isFile();
    }

    /// The code spans and the lines of shell snippets, split at `&&` and without comments.
    static QStringList commandsOf(const test::ManualPage& page) {
        QStringList lines = page.codeSpans();
        for (const test::Snippet& snippet : page.snippets)
            if (snippet.language == "sh")
                lines += snippet.text.split('\n');
        return lines.join('\n').remove(QRegularExpression(" +#.*")).split(QRegularExpression("\n| && "));
    }

    static bool hasPreset(const char* list, const QString& name) {
        const QJsonObject file = QJsonDocument::fromJson(readFile(test::sourcePath("CMakePresets.json"))).object();
        const QJsonArray presets = file.value(list).toArray();
        return std::any_of(presets.begin(), presets.end(),
                           [&](const QJsonValue& preset) { return preset.toObject().value("name") == name; });
    }

    static bool isKnownBuildCommand(const QString& command) {
        const QStringList words = command.split(' ');
        if (words[0] == "./dev")
            return readFile(test::sourcePath("dev")).contains('\n' + words[1].toUtf8() + ")\n");
        if (words[0] == "sudo")
            return command.contains(QRegularExpression(R"(^sudo apt install \./build/\S+\.deb$)"));
        const QString preset = words.value(words.indexOf("--preset") + 1);
        if (words[0] == "ctest")
            return hasPreset("testPresets", preset);
        return hasPreset(words.contains("--build") ? "buildPresets" : "configurePresets", preset);
    }

    /// The help of each subcommand, by its name.
    static QMap<QString, QString> helpTexts() {
        QMap<QString, QString> texts;
        const QString overview = QString::fromUtf8(test::sandtable({"--help"}).out);
        for (auto names = QRegularExpression("(?m)^  ([a-z-]+) ").globalMatch(overview); names.hasNext();) {
            const QString name = names.next().captured(1);
            texts[name] = QString::fromUtf8(test::sandtable({name, "--help"}).out);
        }
        return texts;
    }

    static QStringList optionsIn(const QString& text) {
        QStringList options;
        for (auto found = QRegularExpression("(?:^| )(--?[a-z][a-z-]*)").globalMatch(text); found.hasNext();)
            options << found.next().captured(1);
        return options;
    }

    static bool describes(const QString& help, const QString& command) {
        const QStringList known = optionsIn(help);
        return !known.isEmpty() &&
               std::ranges::all_of(optionsIn(command), [&](const QString& option) { return known.contains(option); });
    }

private slots:
    void everyLinkResolves() {
        QStringList broken;
        for (const test::ManualPage& page : test::manualPages())
            for (const QString& link : page.links())
                if (!link.startsWith("https://") && !resolves(page, link))
                    broken << page.path + ": " + link;
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }

    void everyFileIsReachedFromTheReadme() {
        QStringList reached{"README.md"};
        for (qsizetype next = 0; next < reached.size(); ++next) {
            if (const test::ManualPage* page = pageAt(reached[next]))
                for (const QString& link : page->links())
                    reached << fileOf(*page, link);
            reached.removeDuplicates();
        }
        for (QDirIterator files(test::sourcePath("docs"), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = QDir(test::sourcePath({})).relativeFilePath(files.next());
            QVERIFY2(reached.contains(path), qPrintable(path));
        }
    }

    void noTableRunsOnAsProse() {
        static const QRegularExpression ruleInALine(R"((?m)^(?! *\|[-|]+\|$).*\|---.*)");
        for (const test::ManualPage& page : test::manualPages())
            QCOMPARE(ruleInALine.match(QString::fromUtf8(readFile(test::sourcePath(page.path)))).captured(), QString());
    }

    void buildCommandsExist() {
        for (const test::ManualPage& page : test::manualPages())
            for (const QString& command : commandsOf(page))
                QVERIFY2(!test::isBuildCommand(command) || isKnownBuildCommand(command),
                         qPrintable(page.path + ": " + command));
    }

    void subcommandsAndOptionsInProseExist() {
        const QMap<QString, QString> helps = helpTexts();
        const QString allHelp = helps.values().join('\n');
        static const QRegularExpression call("^sandtable [a-z]");
        for (const test::ManualPage& page : test::manualPages()) {
            for (const QString& span : page.codeSpans()) {
                const QString name = span.section(' ', span.contains(call) ? 1 : 0).section(' ', 0, 0);
                if (span.contains(call) || helps.contains(name))
                    QVERIFY2(describes(helps.value(name), span), qPrintable(page.path + ": " + span));
                else if (span.startsWith("--") || span.startsWith("sandtable --"))
                    QVERIFY2(describes(allHelp, span), qPrintable(page.path + ": " + span));
            }
        }
    }

    void everySubcommandAndOptionIsDescribed() {
        QString spans;
        for (const test::ManualPage& page : test::manualPages())
            spans += ' ' + page.codeSpans().join(' ');
        const QStringList described = optionsIn(spans);
        const QMap<QString, QString> helps = helpTexts();
        QVERIFY(helps.contains("export"));
        QStringList missing;
        for (const QString& name : helps.keys()) {
            if (!pageAt("docs/command-line.md")->prose.contains('`' + name))
                missing << name;
            for (const QString& option : optionsIn(helps[name]))
                if (!described.contains(option))
                    missing << name + ' ' + option;
        }
        QVERIFY2(missing.isEmpty(), qPrintable(missing.join(", ")));
    }
};

SANDTABLE_TEST(ManualTest)
#include "manual_test.moc"
