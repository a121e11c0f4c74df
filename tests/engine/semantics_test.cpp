#include "base/files.h"
#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "formats/open_file.h"
#include "formats/tables/csv.h"
#include "support/files.h"
#include "support/test.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace sandtable;

class SemanticsTest : public QObject {
    Q_OBJECT

    static QJsonValue json(const Literal& literal) {
        if (const auto* number = std::get_if<double>(&literal))
            return *number;
        if (const auto* truth = std::get_if<bool>(&literal))
            return *truth;
        return literalText(literal);
    }

    static QJsonObject json(const TraceLine& line) {
        QJsonArray actions;
        for (const TracedAction& action : line.actions) {
            QJsonArray arguments;
            for (const Literal& argument : action.arguments)
                arguments << json(argument);
            actions << QJsonObject{{"name", action.name}, {"args", arguments}};
        }
        QJsonObject variables;
        for (const auto& [name, value] : line.variables)
            variables[name] = json(value);
        return {{"think", line.think},
                {"time", toSeconds(line.time)},
                {"active", QJsonArray::fromStringList(line.active)},
                {"actions", actions},
                {"variables", variables}};
    }

private slots:
    void workedCase_data() {
        QTest::addColumn<QString>("folder");
        const QDir cases(test::sourcePath("tests/data/semantics"));
        QVERIFY(cases.entryList(QDir::Dirs | QDir::NoDotAndDotDot).size() >= 9);
        for (const QString& name : cases.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(name)) << cases.filePath(name);
    }

    void workedCase() {
        QFETCH(QString, folder);
        const engine::Compiled compiled =
            engine::compile(openFile(folder + "/machine.sandtable").document.machines.first());
        QVERIFY(compiled.runs());
        const std::vector<TraceLine> trace =
            dryRun(*compiled.program, readRows(decodeText(readFile(folder + "/inputs.csv"))), [] { return 0.5; });
        const QList<QByteArray> expected = readFile(folder + "/expected.jsonl").trimmed().split('\n');
        QCOMPARE(qsizetype(trace.size()), expected.size());
        for (int line = 0; line < expected.size(); ++line)
            QCOMPARE(json(trace[line]), QJsonDocument::fromJson(expected[line]).object());
    }
};

SANDTABLE_TEST(SemanticsTest)
#include "semantics_test.moc"
