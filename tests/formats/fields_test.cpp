#include "base/files.h"
#include "base/text.h"
#include "edits/references.h"
#include "formats/failure.h"
#include "formats/sandtable/document_file.h"
#include "formats/tables/kind_table.h"
#include "formats/tables/wave_table.h"
#include "support/files.h"
#include "support/test.h"
#include "trials/sweeping.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace sandtable;

/// The file, the tables and the sweeps are each held against the schema that ships, and not against the descriptors
/// that they share, so that one which stops reading them is noticed.
class FieldsTest : public QObject {
    Q_OBJECT

    using Takes = std::function<bool(const QString& key, const QString& number)>;

    static QByteArray shippedSchema() { return readFile(test::sourcePath("resources/sandtable.schema.json")); }

    /// Of the entries of the list that these keys lead to.
    static QJsonObject propertiesOf(const QStringList& lists) {
        QJsonValue schema = QJsonDocument::fromJson(shippedSchema()).object();
        for (const QString& list : lists)
            schema = schema["properties"][list]["items"];
        return schema["properties"].toObject();
    }

    static bool succeeds(const std::function<void()>& work) { return test::failureOf(work) == "accepted"; }

    /// Tries each number's ends, and a little past them. Gives how many numbers there are.
    static int compareEnds(const QStringList& lists, const QStringList& types, const Takes& takes) {
        const QJsonObject properties = propertiesOf(lists);
        int numbers = 0;
        for (const QString& key : properties.keys()) {
            const QJsonValue property = properties[key];
            if (!types.contains(property["type"].toString()))
                continue;
            ++numbers;
            const double low = property["minimum"].toDouble();
            const double high = property["maximum"].toDouble();
            const double step = property["type"] == "integer" ? 1 : 0.0005;
            for (const double value : {low - step, low, high, high + step})
                if (takes(key, numberText(value)) != (value >= low && value <= high))
                    QTest::qFail(qPrintable(key + " = " + numberText(value)), __FILE__, __LINE__);
        }
        return numbers;
    }

    template <class Record>
    static int compareTable(const QString& list) {
        const QStringList types{"number", "integer"};
        compareEnds({list}, types, [&](const QString& key, const QString& number) {
            const QString text = R"({"sandtable": 1, "%1": [{"name": "A", "%2": %3}]})";
            return succeeds([&] { readDocument(text.arg(list, key, number).toUtf8()); });
        });
        return compareEnds({list}, types, [](const QString& key, const QString& number) {
            QList<Record> records;
            return succeeds([&] { readKindTable(QString("Name\t%1\nA\t%2\n").arg(key, number), records); });
        });
    }

private slots:
    void filesAndTablesTakeWhatTheSchemaAllows() {
        QVERIFY(compareTable<UnitKind>("kinds") >= 16);
        QVERIFY(compareTable<Skill>("skills") >= 5);
        QVERIFY(compareTable<ItemKind>("items") >= 1);
    }

    void waveTablesTakeWhatTheSchemaAllows() {
        const Takes takes = [](const QString& key, const QString& number) {
            return succeeds([&] { readWaveTable(QString("Kind\t%1\nA\t%2\n").arg(key, number)); });
        };
        QVERIFY(compareEnds({"scenarios", "waves"}, {"number"}, takes) >= 1);
        QVERIFY(compareEnds({"scenarios", "waves", "groups"}, {"number", "integer"}, takes) >= 2);
    }

    void sweepsTakeWhatTheSchemaAllows() {
        const Document document = test::example("monster");
        const Takes takes = [&](const QString& key, const QString& number) {
            const Axis axis{document.kinds.first().name, key, {number.toDouble()}};
            return succeeds([&] { const trials::SweepPlan plan(document, {.axes = {axis}}); });
        };
        QVERIFY(compareEnds({"kinds"}, {"number"}, takes) >= 13);
    }

    void usesAreNamedByKeysOfTheFile() {
        const QByteArray schema = shippedSchema();
        QSet<QString> keys;
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList({"*.sandtable"})) {
            const edits::References references(test::example(file.baseName()));
            for (const edits::Reference& reference : references.all())
                keys << reference.key;
        }
        QVERIFY(keys.size() > 20);
        for (const QString& key : std::as_const(keys))
            QVERIFY2(schema.contains('"' + key.toUtf8() + '"'), qPrintable(key));
    }

    void whatCannotBeTypedStillOpens() {
        const Document document = readDocument(R"({"sandtable": 1, "machines": [{"name": "M", "interval": 0}],
            "sweeps": [{"name": "None", "seeds": 0}, {"name": "Many", "seeds": 1000000000}]})");
        QCOMPARE(document.machines[0].interval, 0);
        QCOMPARE(readDocument(writeDocument(document)), document);
    }

    void typesAndCodeAreSavedAsTheyWereRead() {
        const QByteArray inputs = R"(
        {"name": "A", "type": "nubmer", "settlers5": "true"},
        {"name": "B", "value": 2},
        {"name": "C", "type": "number"}
)";
        const Machine machine = test::machineFrom(R"("inputs": [)" + inputs + "]");
        QCOMPARE(machine.inputs[0].type.enumName(), "nubmer");
        QCOMPARE(machine.inputs[0].code.of("settlers5"), "true");
        QVERIFY(!machine.inputs[1].type.isGiven());
        QCOMPARE(machine.inputs[1].effectiveType(), machine.inputs[2].type);
        QCOMPARE(machine.inputs[1].code, TargetCode());
        QVERIFY(writeDocument({.machines = {machine}}).contains(inputs));
    }
};

SANDTABLE_TEST(FieldsTest)
#include "fields_test.moc"
