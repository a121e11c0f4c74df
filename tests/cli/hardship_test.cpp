#include "base/files.h"
#include "cli/shell.h"
#include "support/files.h"
#include "support/memory.h"
#include "support/platform.h"
#include "support/test.h"

#include <QProcess>

using namespace sandtable;

/// Input past the limits, and computers that are in a bad way.
class HardshipTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    /// A line for `sh`, in which $0 is the program. Gives the exit status and all that was printed.
    QString shell(const QString& line) const {
        test::skipOnWindows("It needs a POSIX system.");
        QProcess sh;
        sh.setWorkingDirectory(m_folder.path({}));
        sh.setProcessChannelMode(QProcess::MergedChannels);
        sh.start("sh", {"-c", line, QCoreApplication::applicationDirPath() + "/sandtable"});
        sh.waitForFinished(-1);
        return QString::number(sh.exitCode()) + ' ' + sh.readAll();
    }

    static QByteArray tiled(const QByteArray& attributes, const QByteArray& data, int layers = 1) {
        return "<map orientation='orthogonal' tilewidth='8' tileheight='8' " + attributes + '>' +
               QByteArray("<layer name='L' " + attributes + '>' + data + "</layer>").repeated(layers) + "</map>";
    }

private slots:
    void whatIsPastALimitIsRefusedByName_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const auto many = [](const QByteArray& pattern) {
            QByteArray text;
            for (int state = 0; state <= 20'000; ++state)
                text += QByteArray(pattern).replace("#", QByteArray::number(state));
            return text;
        };
        const auto row = [](const char* name, const QByteArray& text, const char* cause) {
            QTest::newRow(name) << name << text << cause;
        };
        row("many.csv", many("S#,,S0\n"), "20000");
        row("many.dot", "digraph {" + many("S#;") + '}', "20000");
        row("many.mmd", "stateDiagram\n" + many("S#\n"), "20000");
        row("many.scxml", "<scxml>" + many("<state id='S#'/>") + "</scxml>", "20000");
        row("deep.mmd", "stateDiagram\n" + many("state S# {\n"), "64");
        row("deep.scxml", "<scxml>" + many("<state id='S#'>") + QByteArray("</state>").repeated(20'001) + "</scxml>",
            "64");
        row("wide.map", "type octile\nheight 900000\nwidth 900000\nmap\n.\n", "4096");
        row("wide.tmx", tiled("width='900000' height='900000'", "<data encoding='csv'>1</data>"), "4096");
        row("far.tmx",
            tiled("width='1' height='1' infinite='1'",
                  "<data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>"
                  "<chunk x='900000' y='900000' width='1' height='1'>1</chunk></data>"),
            "4096");
        row("packed.tmx",
            tiled("width='2' height='2'", "<data encoding='base64' compression='zlib'>" +
                                              qCompress(QByteArray(100'000'000, 0), 1).mid(4).toBase64() + "</data>"),
            "more tiles than");
        const QByteArray crowd = R"({"kind": "K", "at": [0.5, 0.5], "count": 150000})";
        row("crowded.sandtable",
            R"({"sandtable": 1, "kinds": [{"name": "K"}], "scenarios": [{"name": "S", "map": {"rows": ["."]}, "pieces": [)" +
                crowd + ',' + crowd + "]}]}",
            "200000");
    }

    void whatIsPastALimitIsRefusedByName() {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        m_folder.write(name, text);
        const QString said = shell("/usr/bin/time -o memory -q -f %M \"$0\" run " + name);
        QVERIFY2(!said.startsWith("0 ") && said.mid(2).contains(name) && QString(said).remove(',').contains(cause),
                 qPrintable(said));
        QVERIFY(readFile(m_folder.path("memory")).trimmed().toInt() < 1024 * 1024);
    }

    void aWriteThatFailsOrIsKilledLeavesTheOldFile() {
        m_folder.write("table.csv", test::monsterTable);
        m_folder.write("old.sandtable", "precious");
        const QString write = "ulimit -f 1; exec \"$0\" import table.csv -o old.sandtable";
        // Past the size that a file may have, a write fails as on a full disk, or else the signal ends the program.
        const QString full = shell("trap '' XFSZ; " + write);
        QVERIFY2(full.startsWith("2 ") && full.contains("old.sandtable"), qPrintable(full));
        QVERIFY(!shell(write).startsWith("0 "));
        QCOMPARE(readFile(m_folder.path("old.sandtable")), "precious");
        QVERIFY(shell("\"$0\" import table.csv -o missing/new.sandtable").startsWith("2 "));
    }

    void anImportIsWrittenOnlyIfItOpensAgain() {
        QByteArray row;
        for (int x = 0; x < 2048; ++x)
            row += QByteArray::fromHex("000000a0").replace(0, 1, QByteArray(1, static_cast<char>(1 + x * x % 41)));
        const QByteArray layer = "<data encoding='base64' compression='zlib'>" +
                                 qCompress(row.repeated(2048), 1).mid(4).toBase64() + "</data>";
        m_folder.write("large.tmx", tiled("width='2048' height='2048'",
                                          layer + "</layer><layer name='M' width='2048' height='2048'>" + layer));
        QCOMPARE(test::sandtable({"import", m_folder.path("large.tmx"), "-o", m_folder.path("large.sandtable")}).status,
                 0);
        QVERIFY(readFile(m_folder.path("large.sandtable")).contains("packedRows"));
        QCOMPARE(test::sandtable({"check", m_folder.path("large.sandtable")}).status, 0);

        const QString table = m_folder.write("table.csv", test::monsterTable);
        const QString other = m_folder.write("other.csv", "precious");
        for (const char* command : {"import", "layout"}) {
            const test::Outcome outcome = test::sandtable({command, table, "-o", other});
            QVERIFY2(outcome.status == 2 && outcome.err.contains("other.csv: A file with this ending"),
                     qPrintable(outcome.err));
        }
        QCOMPARE(readFile(other), "precious");
    }

    void runningOutOfMemoryIsARefusal_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("importing") << "import wide.tmx -o old.sandtable";
        QTest::newRow("reading") << "layout notes.sandtable -o old.sandtable";
        QTest::newRow("running") << "run crowd.sandtable --scenario Crowd --picture old.sandtable";
        QTest::newRow("on threads") << "sweep crowd.sandtable --seeds 4 --threads 4 -o old.sandtable";
    }

    void runningOutOfMemoryIsARefusal() {
        QFETCH(QString, arguments);
        if (!test::canLimitMemory())
            QSKIP("Memory can be limited only on Linux, and without a sanitizer.");
        // No two tiles of a row are alike, so a layer takes 100 MB.
        QByteArray row;
        for (int tile = 1; tile <= 4096; ++tile)
            row.append(static_cast<char>(tile)).append(static_cast<char>(tile >> 8)).append(2, '\0');
        const QByteArray layer =
            "<data encoding='base64' compression='zlib'>" + qCompress(row.repeated(4096)).mid(4).toBase64() + "</data>";
        m_folder.write("wide.tmx", tiled("width='4096' height='4096'", layer, 4));
        m_folder.write("notes.sandtable", R"({"sandtable": 1, "machines": [{"name": "M", "never": [)" +
                                              QByteArray("\"a\",").repeated(6'000'000) + "\"a\"]}]}");
        m_folder.write("crowd.sandtable", test::hungryDocument());
        m_folder.write("old.sandtable", "precious");
        const QStringList before = QDir(m_folder.path({})).entryList();
        const QString said = shell("ulimit -v 400000; exec \"$0\" " + arguments);
        QVERIFY2(said.startsWith("2 ") && said.contains("not enough memory"), qPrintable(said));
        QCOMPARE(readFile(m_folder.path("old.sandtable")), "precious");
        QCOMPARE(QDir(m_folder.path({})).entryList(), before);
    }

    void aDisplayThatCannotBeOpenedGivesAMessage_data() {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("advice");
        QTest::newRow("none") << "" << "--help";
        QTest::newRow("dead") << "DISPLAY=\"$PWD/gone\"" << "--help";
        QTest::newRow("Wayland") << "WAYLAND_DISPLAY=\"$PWD/gone\"" << "qt6-wayland";
        QTest::newRow("Wayland only") << "WAYLAND_DISPLAY=\"$PWD/gone\" QT_QPA_PLATFORM=wayland" << "qt6-wayland";
    }

    void aDisplayThatCannotBeOpenedGivesAMessage() {
        QFETCH(QString, variables);
        QFETCH(QString, advice);
        const QString said = shell("unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM; " + variables + " \"$0\"");
        QVERIFY2(said.startsWith("2 ") && said.contains("needs a display") && said.contains(advice), qPrintable(said));
    }

    void aLocaleChangesNothing_data() {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<QString>("one");
        QTest::newRow("a comma") << "de_DE" << "1,0";
        QTest::newRow("a point of two bytes, and other digits") << "ps_AF" << "1٫0";
    }

    void aLocaleChangesNothing() {
        QFETCH(QString, locale);
        QFETCH(QString, one);
        QCOMPARE(shell(QString("localedef -i %1 -f UTF-8 ./%1.UTF-8").arg(locale)), "0 ");
        const QString foreign = QString("export LOCPATH=\"$PWD\" LC_ALL=%1.UTF-8; ").arg(locale);
        QCOMPARE(shell(foreign + "/usr/bin/printf %.1f 1"), "0 " + one);
        m_folder.write("m.sandtable", readFile(test::examplePath("monster")));
        for (const char* arguments :
             {"layout m.sandtable -o o.sandtable && cat o.sandtable", "run m.sandtable --seconds 7.5 --json",
              "export m.sandtable --to cpp", "export m.sandtable --to dot", "test m.sandtable",
              "export m.sandtable --to svg", "check m.sandtable",
              "sweep m.sandtable --seeds 2 --vary Monster.sight=2.5,6 --summary"}) {
            const QString command = QString("\"$0\" ") + arguments;
            QVERIFY(shell(command).startsWith("0 "));
            QCOMPARE(shell(foreign + command), shell(command));
        }
    }
};

SANDTABLE_TEST(HardshipTest)
#include "hardship_test.moc"
