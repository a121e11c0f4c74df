#include "app/designer.h"
#include "support/test.h"

#include <QLineEdit>
#include <QScrollBar>

using namespace sandtable;
using test::Designer;

/// What fields and cells take, show and keep.
class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void anExpressionInPlaceWaitsWhileAnotherWindowIsInFront() {
        Designer designer;
        designer.addState("Idle", {0, 0});
        designer.press(Qt::SHIFT | Qt::Key_F2);
        designer.type("moveTo(home");
        QWidget other;
        other.show();
        other.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&other));
        designer.settle();
        designer.type(")");
        designer.click(designer.diagram(), designer.diagram().toScene({4, 4}));
        QCOMPARE(designer.state("Idle").task, "moveTo(home)");

        designer.click(designer.diagram(), designer.middle("Idle"));
        designer.press(Qt::SHIFT | Qt::Key_F2);
        designer.type("moveTo(position)");
        other.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&other));
        designer.answer([&] { designer.window.close(); }, "Cancel");
        QCOMPARE(designer.state("Idle").task, "moveTo(position)");
    }

    void longTextsAreShownWhole() {
        Designer designer("Village");
        for (const auto& [name, field] : Designer::Fields{{"Sleep", "Score"}, {"Farm", "Note"}}) {
            designer.pick(name);
            const auto& text = designer.the<QPlainTextEdit>(field);
            QTRY_VERIFY(text.document()->size().height() > 1);
            QTRY_COMPARE(text.verticalScrollBar()->maximum(), 0);
        }
    }

    void aTypedChoiceIsWrittenOnce() {
        QTest::failOnWarning(QRegularExpression("does not belong to this view"));
        Designer designer;
        designer.press(Qt::CTRL | Qt::Key_4);
        designer.fillCell("Unit kinds", 0, 1, "paw");
        QCOMPARE(designer.document().kinds[0].emblem, Emblem::Paw);
    }

    void anInterventionOffersTheAgents() {
        Designer designer("Platformer");
        designer.press(Qt::CTRL | Qt::Key_5);
        const QString sheet = "What is done to the run";
        designer.addRow(sheet);
        designer.press(Qt::Key_Right);
        designer.press(Qt::Key_Right);
        designer.press(Qt::Key_F2);
        designer.press(Qt::Key_Down);
        QCOMPARE(designer.document().tests.first().interventions.last().agent, "Player");
    }

    void anIntervalCanBeAFraction() {
        Designer designer;
        const auto shownAfter = [&](const QString& typed) {
            designer.set({{"Interval", typed}});
            return designer.the<QLineEdit>("Interval").text();
        };
        QCOMPARE(shownAfter("1/4"), "0.25");
        QCOMPARE(shownAfter("0.3333333"), "0.3333333");
        QCOMPARE(shownAfter("2 / 120"), "1/60");
        for (const char* refused : {"1/0", "1/", "/2", "1/2/3", "-1/2", "-1/-2", "1/5000"})
            QCOMPARE(shownAfter(refused), "1/60");
        QVERIFY(designer.machine().interval == 1.0 / 60);
    }
};

SANDTABLE_TEST(FieldsTest)
#include "typed_fields_test.moc"
