#include "base/files.h"
#include "cli/shell.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/test.h"
#include "support/tool.h"

using namespace sandtable;

/// Outputs that are not plain files, and files that other programs have to accept.
class OutputsTest : public QObject {
    Q_OBJECT

    /// Runs a line for `sh` in a new folder. `$0` is the program and `$1` a document.
    static test::ToolOutput inShell(const QString& line) {
        const test::Folder folder;
        return test::runTool("sh", {"-c", "cd \"$2\" && " + line, QCoreApplication::applicationDirPath() + "/sandtable",
                                    test::examplePath("monster"), folder.path({})});
    }

    static QByteArray graph() { return test::sandtable({"export", test::examplePath("monster"), "--to", "dot"}).out; }

private slots:
    void anOutputIsWrittenThrough_data() {
        QTest::addColumn<QString>("line");
        const auto row = [](const char* name, const char* line) { QTest::newRow(name) << line; };
        row("standard output", "out /dev/stdout | cat");
        row("a link to it", "ln -s /dev/stdout link && out link && test -L link");
        row("a file that the shell appends to",
            "echo old >log && out /dev/stdout >>log && grep -qx old log && sed 1d log");
        row("another descriptor", "out /dev/fd/3 3>&1 >said && grep -q Wrote said");
        row("a named pipe", "mkfifo pipe && { timeout 300 cat pipe & } && out pipe >said && wait && test -p pipe");
        row("a link to a file", "echo old >file && ln -s file link && out link >said && test -L link && cat file");
        row("a link to nothing yet", "ln -s file link && out link >said && test -L link && cat file");
        row("a link in a linked folder", "mkdir -p a/b && ln -s a/b b && ln -s ../file b/link && out b/link >said && "
                                         "test -L b/link && test ! -e file && cat a/file");
    }

    void anOutputIsWrittenThrough() {
        QFETCH(QString, line);
        const test::ToolOutput output = inShell(R"(in=$1; out() { "$0" export "$in" --to dot -o "$1"; }; )" + line);
        QVERIFY2(output.succeeded, output.err);
        QCOMPARE(output.out, graph());
    }

    void standardOutputHoldsOnlyTheFile() {
        QCOMPARE(inShell(R"("$0" layout "$1" --json -o /dev/stdout)").out,
                 inShell(R"("$0" layout "$1" -o file >said && cat file)").out);
        const test::ToolOutput report = inShell(R"("$0" test "$1" --junit /dev/stdout)");
        QVERIFY(test::runTool("xmllint", {"--noout", "-"}, report.out).succeeded);
        QVERIFY(report.err.contains("Passed: "));
        QVERIFY(inShell(R"("$0" run "$1" --seconds 1 --picture /dev/stdout)").out.startsWith("\x89PNG"));
    }

    void anOrdinaryFileIsReplacedInOneStep() {
        const test::Folder folder;
        QFile reader(folder.write("file", "old"));
        QVERIFY(reader.open(QIODevice::ReadOnly));
        QVERIFY(test::makeLink("file", folder.path("link")));
        folder.write("link", "new");
        QCOMPARE(reader.readAll(), "old");
        QCOMPARE(readFile(folder.path("file")), "new");
    }

    void whatCannotBeWrittenIsAnErrorAndStays() {
        for (const char* line :
             {R"(ln -s loop loop; "$0" export "$1" --to dot -o loop; test $? = 2 && test -L loop)",
              R"(echo old >file; "$0" export "$1" --to dot -o /dev/fd/3 3<file; test $? = 2 && grep -qx old file)"}) {
            const test::ToolOutput output = inShell(line);
            QVERIFY2(output.succeeded && output.err.contains("cannot be written"), line + output.err);
        }
    }

    void xmlIsValidWhateverTheTextsHold_data() {
        QTest::addColumn<QString>("document");
        for (const char* name : {"ctrl.sandtable", "ctrl-everywhere.sandtable"})
            QTest::newRow(name) << test::sourcePath("tests/data/faults/") + name;
    }

    void xmlIsValidWhateverTheTextsHold() {
        QFETCH(QString, document);
        const test::Folder folder;
        const QString file = folder.path("out.xml");
        for (const QStringList& arguments : {QStringList{"export", document, "--to", "svg", "-o", file},
                                             {"export", document, "--to", "scxml", "-o", file},
                                             {"test", document, "--junit", file}}) {
            QFile::remove(file);
            const test::Outcome outcome = test::sandtable(arguments);
            const test::ToolOutput verdict = test::runTool("xmllint", {"--noout", "--nonet", file});
            QVERIFY2(verdict.succeeded, outcome.err.toUtf8() + verdict.err);
        }
    }
};

SANDTABLE_TEST(OutputsTest)
#include "outputs_test.moc"
