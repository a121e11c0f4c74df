#include "base/files.h"
#include "base/random.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "debug/dry_run/input_table.h"
#include "failure.h"
#include "formats/sandtable/document_file.h"
#include "formats/tables/csv.h"
#include "support/test.h"

#include <QStringEncoder>

using namespace sandtable;

namespace {

/// The first piece has room for a byte-order mark.
Stream<QByteArray> inPiecesOf(int size, const QByteArray& bytes) {
    return [=](const Visitor<QByteArray>& visit) {
        for (qsizetype start = 0, length = 4; start < bytes.size() && visit(bytes.mid(start, length));)
            start += std::exchange(length, size);
    };
}

QStringList described(const std::vector<Row>& rows) {
    QStringList lines;
    for (const Row& row : rows)
        lines << QString("%1: [%2]").arg(row.line).arg(row.cells.join("]["));
    return lines;
}

} // namespace

class LongTableTest : public QObject {
    Q_OBJECT

private slots:
    void piecesMayEndAnywhere_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("Excel") << "sep=;\r\nNähe;巡回\r\n\"a\r\nb\";1,5\r\n\r\n";
        QTest::newRow("fenced") << "```csv\ra,b\r```\r1,2\r``` \r\r";
        QTest::newRow("Markdown") << "# Title\n\n| a | b |\n|---|---|\n| *1* | ∞ |\n";
    }

    void piecesMayEndAnywhere() {
        QFETCH(QString, text);
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
            for (const int size : {1, 2, 3})
                QCOMPARE(described(collected<std::vector<Row>>(rowsInPieces(decodedInPieces(inPiecesOf(size, bytes))))),
                         described(readRows(text)));
        }
    }

    void whatCannotBeDecodedIsRefusedWithItsLine() {
        for (const QByteArray bytes : {"a,b\n1,2\n3,\xFF\n5,6\n", "a,b\n1,2\n3,\xC3"})
            QVERIFY(test::failureOf([&] {
                        collected<QString>(decodedInPieces(inPiecesOf(2, bytes)));
                    }).startsWith("line 3: The text cannot be decoded."));
    }

    void quotesMeanTheSameThroughoutALongTable() {
        const QString longCell = QString("long\n").repeated(20'000) + "end";
        const QList<std::pair<QString, QString>> cells{{"plain", "plain"},
                                                       {"\"a, b\"", "a, b"},
                                                       {"\"one\n\"\"two\"\"\nthree\"", "one\n\"two\"\nthree"},
                                                       {"\"Jump\" pressed", "\"Jump\" pressed"}};
        Random random = Random::stream(1, 0);
        QString text;
        std::vector<Row> expected;
        for (int line = 1; expected.size() < 12'000;) {
            Row& row = expected.emplace_back(Row{.line = line});
            QStringList typed;
            for (int column = 0; column < 3; ++column) {
                const auto [written, meant] = expected.size() == 5000
                                                  ? std::pair<QString, QString>('"' + longCell + '"', longCell)
                                                  : cells[static_cast<int>(random.next() * 4)];
                typed << written;
                row.cells << meant;
            }
            text += typed.join(',') + '\n';
            line += static_cast<int>(typed.join(',').count('\n')) + 1;
        }
        QCOMPARE(described(readRows(text)), described(expected));
        QCOMPARE(test::failureOf([&] { readRows(text + "a,\"b\n" + longCell); }),
                 QString("line %1: A quote that opens in this row is never closed.").arg(text.count('\n') + 1));
    }

    void aLongRunKeepsWhatTheMachineRemembers() {
        const Document document = readDocument(R"-({"sandtable": 1, "machines": [{"name": "M", "controls": "unit",
            "inputs": [{"name": "keep", "type": "bool"}, {"name": "at", "type": "position"},
                       {"name": "word", "type": "text"}, {"name": "foes", "type": "group"}],
            "variables": [{"name": "spot", "type": "position"}, {"name": "said", "type": "text", "scope": "team"},
                          {"name": "foe", "type": "unit"}, {"name": "first", "type": "unit"},
                          {"name": "isSame", "type": "bool"}],
            "states": [{"name": "A", "do": ["isSame = word == said", "first = nearest(foes)"], "transitions": [
                {"when": "keep", "do": ["spot = at", "said = word", "foe = nearest(foes)"]}]}]}]})-");
        std::vector<Row> table{{{"keep", "at", "word", "foes"}}};
        for (int row = 0; row < 9000; ++row) {
            const QString number = QString::number(row);
            const bool hasFoes = row < 2000 || row > 7000;
            table.push_back(
                {{row == 10 || row == 8000 ? "true" : "false", number + ", 1", row % 100 == 10 ? "w10" : 'w' + number,
                  hasFoes ? QString("Orc%1 Troll%1").arg(row) : QString()}});
        }
        const engine::Compiled compiled = engine::compile(document.machines[0]);
        QVERIFY(compiled.runs());
        const auto random = [] { return 0.5; };
        const std::vector<TraceLine> whole = dryRun(*compiled.program, table, random);
        std::size_t same = 0;
        dryRunInPieces(*compiled.program, readInputTable(*compiled.program, streamOf(table)).rows, random, false,
                       [&](const TraceLine& line) { same += line.variables == whole[line.think].variables ? 1 : 0; });
        QCOMPARE(same, table.size());
    }
};

SANDTABLE_TEST(LongTableTest)
#include "long_table_test.moc"
