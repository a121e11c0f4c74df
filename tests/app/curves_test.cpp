#include "app/designer.h"
#include "support/files.h"
#include "support/test.h"
#include "widgets/curve_edit.h"

#include <QLabel>

using namespace sandtable;
using test::Designer;

class CurvesTest : public QObject {
    Q_OBJECT

    using Points = QList<QPointF>;

    struct Session : Designer {
        Session() {
            Document document = blankDocument();
            document.machines[0] = test::machineFrom(R"json("controls": "unit",
                "variables": [{"name": "hunger", "value": 20}],
                "curves": [{"name": "Need", "points": [[0, 0], [40, 0.2], [100, 1]]}],
                "functions": [{"name": "Twice", "parameters": [{"name": "n", "type": "number"}], "value": "Need(2 * n)"},
                    {"name": "Far", "each": {"name": "spot", "in": "points('Rounds')"}, "when": "xOf(spot) > 0",
                     "score": "Need(yOf(spot))"}],
                "states": [{"name": "Live", "kind": "priority", "states": [
                    {"name": "Eat", "score": "Need(hunger)", "do": ["hunger = hunger + 0"]},
                    {"name": "Cook", "when": "Twice(hunger + 15) > 2", "lasts": "Need(timeInState) + Need(random(0, 1))"},
                    {"name": "Visit", "each": {"name": "foe", "in": "enemies(99)"}, "when": "Need(health(foe)) > 2"},
                    {"name": "Idle", "score": "0.5"}]}])json");
            document.machines[0].name = "Machine";
            window.document().reset(document);
            settle();
            pick("Need");
        }

        ui::CurveEdit& chart() { return the<ui::CurveEdit>("Curve"); }
        Points points() { return machine().curves[0].points; }
        QPoint pixel(QPointF value) { return chart().pixelOf(value).toPoint(); }
        void move(QPointF from, QPointF to) { dragOn(chart(), pixel(from), pixel(to)); }
        void doubleClickAt(QPointF value) {
            QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, chart().mapTo(&window, pixel(value)));
            settle();
        }
        QStringList dots() {
            QStringList all;
            for (const ui::CurveEdit::Dot& dot : chart().dots())
                all << QString("%1 %2 %3").arg(dot.label).arg(dot.at.x()).arg(dot.at.y());
            return all;
        }
    };

private slots:
    void aDragIsOneStepAndKeepsXRising() {
        Session session;
        const Points before = session.points();
        session.move({40, 0.2}, {60, 0.8});
        QCOMPARE(session.points(), (Points{{0, 0}, {60, 0.8}, {100, 1}}));
        session.move({0, 0}, {80, 0.4});
        QCOMPARE(session.points(), (Points{{59, 0.4}, {60, 0.8}, {100, 1}}));
        session.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(session.points().first(), QPointF(0, 0));
        session.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(session.points(), before);
    }

    void pointsAreAddedAndRemoved() {
        Session session;
        session.doubleClickAt({80, 0.4});
        session.doubleClickAt({40, 0.2});
        QCOMPARE(session.points(), (Points{{0, 0}, {80, 0.4}, {100, 1}}));
        session.press(Qt::Key_Left);
        session.press(Qt::Key_Insert);
        session.press(Qt::Key_Up);
        session.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Left);
        QCOMPARE(session.points(), (Points{{0, 0}, {30, 0.21}, {80, 0.4}, {100, 1}}));
        for (int times = 0; times < 5; ++times)
            session.press(Qt::Key_Delete);
        QCOMPARE(session.points(), (Points{{0, 0}}));
    }

    void valuesAreTypedAndPresetsKeepTheRanges() {
        Session session;
        session.fillCell("Points", 1, 1, "7.125");
        session.fillCell("Points", 1, 0, "200");
        session.fillCell("Points", 0, 0, "100");
        session.fillCell("Points", 0, 1, "much");
        QCOMPARE(session.points(), (Points{{0, 0}, {100, 1}, {200, 7.125}}));
        session.clickButton("Inverse");
        QCOMPARE(session.points(), (Points{{0, 7.125}, {200, 0}}));
        session.clickButton("Step");
        QCOMPARE(session.points(), (Points{{0, 0}, {98, 0}, {100, 7.125}, {200, 7.125}}));
    }

    void dotsFollowTheRunAndTheRunFollowsADrag() {
        Session session;
        session.press(Qt::Key_F8);
        QCOMPARE(session.active(), "Idle");
        QCOMPARE(session.dots(), (QStringList{"Eat 20 0.1", "Cook 70 0.6", "Visit (Player) 100 1"}));
        session.move({40, 0.2}, {20, 0.8});
        QCOMPARE(session.dots().first(), "Eat 20 0.8");
        const debug::Tick tick = session.window.playback().recording()->tick();
        session.press(Qt::Key_F5);
        session.waitUntil([&] { return session.active() == "Eat"; });
        session.press(Qt::Key_F5);
        QVERIFY(tick > 0 && session.window.playback().recording()->tick() > tick);

        session.pick("Idle");
        session.set({{"Do", "moveTo(Far)"}});
        session.pick("Need");
        QCOMPARE(session.dots().last(), "Idle (4.5, 3.5) 3.5 0.14");
        QVERIFY(session.the<QLabel>("Present values").text().contains("Eat: 20 gives 0.8"));
    }
};

SANDTABLE_TEST(CurvesTest)
#include "curves_test.moc"
