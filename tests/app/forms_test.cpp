#include "app/designer.h"
#include "base/files.h"
#include "base/text.h"
#include "panels/lens.h"
#include "support/files.h"
#include "support/test.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace sandtable;
using test::Designer;

/// The inspector's fields, held against the schema that ships.
class FormsTest : public QObject {
    Q_OBJECT

    /// `labels` are by key, and `lists` lead to the record in the schema.
    static void compareEnds(Designer& designer, const QStringList& lists, const QMap<QString, QString>& labels) {
        QJsonValue schema =
            QJsonDocument::fromJson(readFile(test::sourcePath("resources/sandtable.schema.json"))).object();
        for (const QString& list : lists)
            schema = schema["properties"][list]["items"];
        for (const QString& key : labels.keys()) {
            const double low = schema["properties"][key]["minimum"].toDouble();
            const double high = schema["properties"][key]["maximum"].toDouble();
            const Document before = designer.document();
            for (const double outside : {low - 1, high + 1}) {
                designer.fill(labels[key], numberText(outside));
                QVERIFY2(designer.document() == before, qPrintable(key));
            }
            designer.fill(labels[key], numberText(high));
            const QByteArray saved = designer.saved();
            QVERIFY2(saved.contains(QString(R"("%1": %2)").arg(key, numberText(high)).toUtf8()), qPrintable(key));
            designer.fill(labels[key], numberText(low));
            QVERIFY2(designer.saved() != saved, qPrintable(key));
        }
    }

private slots:
    void fieldsTakeWhatTheSchemaAllows() {
        Designer designer;
        designer.select("Player");
        compareEnds(designer, {"scenarios", "pieces"},
                    {{"facing", "Facing"}, {"level", "Level"}, {"radius", "Scatter"}, {"respawn", "Respawn"}});
        designer.select("Arena");
        compareEnds(designer, {"scenarios"}, {{"seconds", "Seconds"}, {"ticksPerSecond", "Ticks"}});
    }

    void aLensReadsTheDocumentInPlace() {
        ui::OpenDocument document;
        const ui::Lens<QPointF> at = (scenarioLens(document) / &Scenario::pieces).withId(1) / &Piece::at;
        const ui::Lens<State> root = (machineLens(document) / &Machine::states).withId(rootState);
        QCOMPARE(&at.get(), &document.scenario().pieces[1].at);
        QCOMPARE(&root.get(), &document.machine().states[rootState]);
        document.editScenario("Remove", [](Scenario& scenario) { scenario.pieces.removeAt(1); });
        QCOMPARE(at.get(), QPointF());
    }
};

SANDTABLE_TEST(FormsTest)
#include "forms_test.moc"
