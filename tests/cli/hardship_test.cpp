#include "base/files.h"
#include "cli/shell.h"
#include "support/files.h"
#include "support/test.h"

#include <QProcess>

using namespace sandtable;

/// Input past the limits, and computers that are in a bad way.
class HardshipTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    /// A line for `sh`, in which $0 is the program. Gives the exit status and all that was printed.
    QString shell(const QString& line) const {
        QProcess sh;
        sh.setWorkingDirectory(m_folder.path({}));
        sh.setProcessChannelMode(QProcess::MergedChannels);
        sh.start("sh", {"-c", line, QCoreApplication::applicationDirPath() + "/sandtable"});
        sh.waitForFinished(-1);
        return QString::number(sh.exitCode()) + ' ' + sh.readAll();
    }

    static QByteArray tiled(const QByteArray& attributes, const QByteArray& data) {
        return "<map orientation='orthogonal' tilewidth='8' tileheight='8' " + attributes + "><layer name='L' " +
               attributes + '>' + data + "</layer></map>";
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

    void aCommaDecimalLocaleChangesNothing() {
        QCOMPARE(shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8"), "0 ");
        const QString german = "export LOCPATH=\"$PWD\" LC_ALL=de_DE.UTF-8; ";
        QCOMPARE(shell(german + "/usr/bin/printf %.1f 1"), "0 1,0");
        m_folder.write("m.sandtable", readFile(test::examplePath("monster")));
        for (const char* arguments :
             {"layout m.sandtable -o o.sandtable && cat o.sandtable", "run m.sandtable --seconds 7.5 --json",
              "export m.sandtable --to cpp", "export m.sandtable --to svg", "check m.sandtable",
              "sweep m.sandtable --seeds 2 --vary Monster.sight=2.5,6 --summary"}) {
            const QString command = QString("\"$0\" ") + arguments;
            QVERIFY(shell(command).startsWith("0 "));
            QCOMPARE(shell(german + command), shell(command));
        }
    }
};

SANDTABLE_TEST(HardshipTest)
#include "hardship_test.moc"
