#include "app/designer.h"
#include "support/test.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace sandtable;
using test::Designer;

class ChartWindowTest : public QObject {
    Q_OBJECT

    static void pasteText(Designer& designer, const QString& text) {
        QGuiApplication::clipboard()->setText(text);
        designer.click(designer.diagram(), {0, 0});
        designer.press(Qt::CTRL | Qt::Key_V);
        designer.settle();
    }

private slots:
    void pastedMermaidRuns() {
        Designer designer;
        pasteText(designer, "```mermaid\nstateDiagram-v2\nIdle --> Busy : Called\n[*] --> Busy\n```");
        QCOMPARE(designer.transitions(), QStringList{"Idle → Busy: Called"});
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Busy");
    }

    void aPastedChartIsEditedAndRunByItsRules() {
        Designer designer;
        pasteText(designer,
                  "<?xml version='1.0' encoding='UTF-16'?><scxml><state id='Idle'><transition target='B1'/></state>"
                  "<parallel id='P'><state id='R1'><state id='A1'/><state id='B1'/></state>"
                  "<state id='R2'><state id='A2'/><state id='B2'/></state></parallel></scxml>");
        QCOMPARE(designer.machine().rules, RuleSet::Scxml);
        designer.window.document().selectItems({{Part::Transition, allTransitions(designer.machine()).first()}});
        designer.settle();
        designer.addRow("Also leads to");
        designer.fillCell("Also leads to", 0, 0, "B2");
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "B1, B2");

        designer.window.document().selectItems({});
        designer.settle();
        designer.choose("Starts in", "A1");
        designer.addRow("Also starts in");
        designer.fillCell("Also starts in", 0, 0, "A2");
        QCOMPARE(designer.machine().states[rootState].initial, findState(designer.machine(), "A1"));
        QCOMPARE(designer.machine().states[rootState].alsoInitial, QStringList{"A2"});
    }
};

SANDTABLE_TEST(ChartWindowTest)
#include "charts_test.moc"
