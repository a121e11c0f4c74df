#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "cli/shell.h"
#include "support/platform.h"
#include "support/test.h"
#include "support/tool.h"

#include <QImage>
#include <QProcess>

#include <thread>

using namespace sandtable;

/// What systems are known to do differently. These need no other program, so they also run on Windows.
class PortabilityTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    static test::ToolOutput program(const QStringList& arguments) {
        return test::runTool(QCoreApplication::applicationDirPath() + "/sandtable", arguments);
    }

private slots:
    void argumentsAndOutputAreInAnyScript() {
        const QString table = m_folder.write("страж ذئب 🐺.csv", "State,Condition,Next\n巡逻,近,Атака\n");
        const QString document = m_folder.path("φύλακας 🛡.sandtable");
        const test::ToolOutput imported = program({"import", table, "-o", QDir::toNativeSeparators(document)});
        QVERIFY2(imported.succeeded, imported.err);
        QVERIFY(imported.out.contains("φύλακας 🛡.sandtable"));
        const test::ToolOutput exported = program({"export", document, "--to", "csv"});
        QVERIFY2(exported.out.contains("巡逻") && exported.out.contains("Атака"), exported.out + exported.err);
    }

    void standardOutputGetsTheBytesOfTheFile() {
        const QString monster = test::examplePath("monster");
        QVERIFY(program({"export", monster, "--to", "lua", "-o", m_folder.path("monster.lua")}).succeeded);
        QCOMPARE(program({"export", monster, "--to", "lua"}).out, readFile(m_folder.path("monster.lua")));
        const QByteArray picture = program({"run", monster, "--seconds", "1", "--picture", "/dev/stdout"}).out;
        QVERIFY(!QImage::fromData(picture, "PNG").isNull());
    }

    void theNullDeviceTakesAnythingAndIsAnEmptyVersion() {
        const QString monster = test::examplePath("monster");
        const test::ToolOutput written = program({"export", monster, "--to", "dot", "-o", QProcess::nullDevice()});
        QVERIFY2(written.succeeded && !written.err.contains("Qt"), written.err);
        QVERIFY(program({"diff", QProcess::nullDevice(), monster}).out.contains("Machine Monster was added"));
    }

    void aFileThatIsOpenForAMomentIsReplaced() {
        QFile reader(m_folder.write("open.txt", "old"));
        QVERIFY(reader.open(QIODevice::ReadOnly));
        const QString path = reader.fileName();
        const std::jthread closer([&] {
            QTest::qSleep(100);
            reader.close();
        });
        writeFile(path, "new");
        QCOMPARE(readFile(path), "new");
    }

    void aFileThatStaysOpenIsReplacedOrLeftWhole() {
        const test::Folder folder;
        QFile reader(folder.write("open.txt", "old"));
        QVERIFY(reader.open(QIODevice::ReadOnly));
        const test::Outcome outcome =
            test::sandtable({"export", test::examplePath("monster"), "--to", "dot", "-o", reader.fileName()});
#ifdef Q_OS_WIN
        QVERIFY2(outcome.status == 2 && outcome.err.contains("another program has it open"), qPrintable(outcome.err));
        QCOMPARE(readFile(reader.fileName()), "old");
#else
        QCOMPARE(outcome.status, 0);
        QVERIFY(readFile(reader.fileName()).contains("digraph"));
#endif
        QCOMPARE(QDir(folder.path({})).entryList(QDir::Files | QDir::Hidden), QStringList{"open.txt"});
    }

    void aPathIsResolvedAsFarAsItExists() {
        const test::Folder folder;
        const QString root = QDir(folder.path({})).canonicalPath();
        QVERIFY(QDir(root).mkpath("deep/base"));
        QCOMPARE(resolvedPath(QDir::toNativeSeparators(root + "/deep/./new/../base/file/")), root + "/deep/base/file");
        QCOMPARE(resolvedPath("no such/file"), QDir::current().canonicalPath() + "/no such/file");
        QVERIFY(test::makeLink("deep/base", root + "/link"));
        QCOMPARE(resolvedPath(root + "/link/../new"), root + "/deep/new");
        QCOMPARE(resolvedPath(root + "/missing/../link/new"), root + "/deep/base/new");
    }
};

SANDTABLE_TEST(PortabilityTest)
#include "portability_test.moc"
