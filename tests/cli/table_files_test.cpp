#include "base/files.h"
#include "cli/shell.h"
#include "formats/encodings.h"
#include "formats/open_file.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class TableFilesTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    static QString fault(const QString& name) { return test::sourcePath("tests/data/faults/" + name); }

private slots:
    void textIsReadOnceItsEncodingIsNamed_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QStringList>("states");
        QTest::newRow("1252") << "excel-1252.csv" << "windows-1252" << QStringList{"Patrouille", "Rückzug"};
        QTest::newRow("Shift JIS") << "excel-sjis.csv" << "shift-jis" << QStringList{"巡回", "攻撃"};
    }

    void textIsReadOnceItsEncodingIsNamed() {
        QFETCH(QString, file);
        QFETCH(QString, encoding);
        QFETCH(QStringList, states);
        const QString output = m_folder.path("out.sandtable");
        const test::Outcome refused = test::sandtable({"import", fault(file), "-o", output});
        QVERIFY2(refused.status == 2 && refused.err.contains("--encoding"), qPrintable(refused.err));
        QCOMPARE(test::sandtable({"import", fault(file), "-o", output, "--encoding", encoding}).status, 0);
        QCOMPARE(stateNames(openFile(output).document.machines.first()), states);
    }

    void everyListedEncodingIsKnown() {
        for (const Encoding& encoding : usualEncodings())
            QCOMPARE(decodeText("State", encoding.name), "State");
    }

    void aByteOrderMarkOutranksTheName() { QCOMPARE(decodeText("\xEF\xBB\xBF\xC3\xA4", "Windows-1252"), "ä"); }

    void aWrongEncodingIsRefused() {
        const test::Outcome unknown = test::sandtable({"check", test::examplePath("monster"), "--encoding", "ansi"});
        QVERIFY2(unknown.status == 2 && unknown.err.contains("Windows-1252"), qPrintable(unknown.err));
        const QString table = m_folder.write("cut.csv", "A,x,B\nB,y,A\n\x81 ,z,A\n");
        const test::Outcome wrong = test::sandtable({"check", table, "--encoding", "Shift_JIS"});
        QVERIFY2(wrong.err.contains("cut.csv:3: The text cannot be decoded as Shift_JIS."), qPrintable(wrong.err));
    }

    void theEncodingCoversInputsAndLeavesADocumentAlone() {
        const QString document = m_folder.machine(R"("inputs": [{"name": "Nähe", "type": "bool"}],
            "states": [{"name": "A", "transitions": [{"when": "Nähe", "to": "Rückzug"}]}, {"name": "Rückzug"}])");
        const QString inputs = m_folder.write("in.csv", "N\xE4he;Pr\xFC"
                                                        "fer\r\nWAHR;Kim\r\n");
        const test::Outcome outcome = test::sandtable({"trace", document, "--inputs", inputs, "--encoding", "cp1252"});
        QVERIFY2(outcome.status == 0 && outcome.out.contains("Rückzug"), qPrintable(outcome.err));
        QCOMPARE(outcome.err.trimmed(),
                 inputs + ": note: line 1: The column “Prüfer” has no meaning here, and was passed over.");
    }

    void nothingIsPrintedOfALongTraceThatFails() {
        const QString document = m_folder.machine(R"("rules": "scxml", "inputs": [{"name": "x", "type": "number"}],
            "states": [{"name": "A", "transitions": [{"when": "x > 1", "to": "B"}]},
                       {"name": "B", "transitions": [{"when": "x > 1", "to": "A"}]}])");
        const QByteArray rows = "x,note\n" + QByteArray("0,nothing happens\n").repeated(5000);
        for (const auto& [last, error] : {std::pair("many,", "in.csv:5002: “many”"), {"2,", "in.csv: At 500 s:"}}) {
            const test::Outcome outcome =
                test::sandtable({"trace", document, "--inputs", m_folder.write("in.csv", rows + last)});
            QVERIFY2(outcome.status == 2 && outcome.err.contains(error), qPrintable(outcome.err));
            QCOMPARE(outcome.out, "");
        }
    }

    void anEventColumnHoldsEvents() {
        const test::Outcome outcome = test::sandtable(
            {"trace", fault("event-column.csv"), "--json", "--inputs", fault("event-column.inputs.csv")});
        QVERIFY2(outcome.out.contains("Hurt") && !outcome.out.contains("Dead"), outcome.out + outcome.err.toUtf8());
    }

    void wordsAreEventsOnRequest() {
        const QStringList trace{"trace", m_folder.write("words.csv", "Idle,hit,Hurt\n"), "--inputs",
                                m_folder.write("hit.csv", "event\nhit\n")};
        QVERIFY(!test::sandtable(trace).out.contains("Hurt"));
        QVERIFY(test::sandtable(trace + QStringList{"--events"}).out.contains("Hurt"));
    }

    void proseIsNoTable() {
        const test::Outcome outcome = test::sandtable({"check", m_folder.write("a.md", "# Orc\nBig, green, slow\n")});
        QVERIFY2(outcome.status == 2 && outcome.err.contains("neither a table nor"), qPrintable(outcome.err));
    }

    void aWorkbookIsRefusedWithAdvice() {
        const QByteArray archive("PK\x03\x04\x14\0\0\0", 8);
        QDir().mkdir(m_folder.path("folder.numbers"));
        for (const QString& file :
             {m_folder.write("a.xlsx", archive), m_folder.write("a.ods", archive), m_folder.write("zip.csv", archive),
              m_folder.write("old.txt", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), m_folder.write("web.xls", "<html>"),
              m_folder.path("folder.numbers")})
            for (const QStringList& arguments :
                 {QStringList{"check", file}, {"trace", test::examplePath("monster"), "--inputs", file}}) {
                const test::Outcome outcome = test::sandtable(arguments);
                QVERIFY2(outcome.status == 2 && outcome.err.startsWith(file) && outcome.err.contains("sheet as CSV"),
                         qPrintable(outcome.err));
            }
    }
};

SANDTABLE_TEST(TableFilesTest)
#include "table_files_test.moc"
