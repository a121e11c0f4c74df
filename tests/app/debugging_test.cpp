#include "app/debugger_steps.h"
#include "base/files.h"
#include "panels/debug/lane_view.h"
#include "support/files.h"
#include "support/memory_hash.h"
#include "support/shapes.h"
#include "support/test.h"

#include <QLabel>
#include <QListWidget>

using namespace sandtable;
using test::Designer;

class DebuggingTest : public QObject {
    Q_OBJECT

    static QString hashOf(Designer& designer) {
        return test::memoryHashOf(designer.window.playback().simulation()->world());
    }

private slots:
    void comparingGoesStraightToWhereTheRunWas() {
        Designer designer("Monster");
        nextChange(designer);
        const debug::Tick reached = tickOf(designer);
        clickArrow(designer, "OwnHealth < 25");
        designer.fill("When", "OwnHealth < 20");
        playOn(designer, Qt::CTRL | Qt::Key_R);
        QCOMPARE(tickOf(designer), reached);
        QVERIFY2(designer.message().contains("no difference"), qPrintable(designer.message()));
    }

    void breakStepBackAskWhyEditAndCompare() {
        Designer designer("Monster");
        designer.click(designer.diagram(), designer.middle("Flee"));
        designer.press(Qt::Key_F9);
        playOn(designer);
        QCOMPARE(designer.message(), "Breakpoint: Monster enters Flee");
        const debug::Tick fled = tickOf(designer);
        QCOMPARE(reasons(designer).first(), "Flee fired: OwnHealth is 22, which is < 25");

        designer.press(Qt::Key_F7);
        QCOMPARE(tickOf(designer), fled - 1);
        QCOMPARE(designer.active(), "Attack");
        QCOMPARE(reasons(designer).first(), "Flee did not fire: OwnHealth is 35, needs < 25");
        const TransitionId flight = designer.state("Attack").transitions.first();
        QCOMPARE(designer.window.playback().live().failing[flight], QStringList{"OwnHealth < 25"});

        clickArrow(designer, "OwnHealth < 25");
        designer.fill("When", "OwnHealth < 50");
        QCOMPARE(tickOf(designer), fled - 1);
        playOn(designer, Qt::CTRL | Qt::Key_R);
        QVERIFY(tickOf(designer) < fled - 1);
        const QStringList difference = designer.the<QLabel>("Difference").text().split('\n');
        QVERIFY2(difference[0].endsWith("Monster is in Flee, and was in Attack before."), qPrintable(difference[0]));
        QCOMPARE(difference.mid(1), (QStringList{"Now: Flee fired: OwnHealth is 48, which is < 50",
                                                 "Before: Flee did not fire: OwnHealth is 48, needs < 25"}));
        for (int tick = 0; tick < 15; ++tick)
            designer.press(Qt::Key_F8);
        const QImage haunted = designer.map().grab().toImage();
        designer.menu("Debug", "Stop comparing");
        QVERIFY(designer.map().grab().toImage() != haunted);
    }

    void theTimelineMovesEveryViewAndAnOrderStartsANewFuture() {
        Designer designer("Monster");
        for (int change = 0; change < 3; ++change)
            nextChange(designer);
        QCOMPARE(designer.active(), "Flee");
        const debug::Tick end = tickOf(designer);
        const QString last = hashOf(designer);
        designer.press(Qt::SHIFT | Qt::Key_F7);
        QCOMPARE(designer.active(), "Attack");
        auto& lanes = designer.the<ui::LaneView>("Timeline");
        designer.clickOn(lanes, {qRound(lanes.xOf(20)), lanes.yOf(1)});
        QCOMPARE(tickOf(designer), 20);
        QCOMPARE(designer.machine().name, "Player");
        designer.press(Qt::Key_End);
        QCOMPARE(hashOf(designer), last);
        designer.dragOn(lanes, {qRound(lanes.xOf(end)), 10}, {qRound(lanes.xOf(40)), 10});
        QCOMPARE(designer.window.playback().recording()->end(), end);
        designer.fill("Health", "1");
        QCOMPARE(designer.window.playback().recording()->end(), 40);
    }

    void theOldPartOfALongTimelineSaysThatItIsSampled() {
        Designer designer;
        ui::Playback& playback = designer.window.playback();
        designer.window.document().reset(test::shapes::restless(4000, 0.05));
        designer.waitUntil([&] { return playback.run() != nullptr; });
        playback.stepUntil([](const sim::World& /*world*/) { return false; }, 340);
        designer.waitUntil([&] { return tickOf(designer) == 340; });
        designer.showPanel("Timeline");
        auto& lanes = designer.the<ui::LaneView>("Timeline");
        const QPoint early(qRound(lanes.xOf(50)), lanes.yOf(0));
        QVERIFY(lanes.tipAt(early).contains("To save memory"));
        QVERIFY(!lanes.tipAt({qRound(lanes.xOf(330)), lanes.yOf(0)}).contains("To save memory"));
        designer.clickOn(lanes, early);
        designer.waitUntil([&] { return tickOf(designer) == 50; });
    }

    void plotsReachBackToTheStart() {
        Designer designer("Monster");
        for (int change = 0; change < 3; ++change)
            nextChange(designer);
        const auto& plots = *designer.window.findChild<ui::Plots*>();
        designer.clickOn(designer.control("Plot"));
        designer.type("OwnHealth / 2\n");
        designer.waitUntil([&] { return !plots.isBusy(); });
        QCOMPARE(std::ssize(plots.series().at(0).values), tickOf(designer));
        QCOMPARE(plots.series()[0].values.front(), 50);
        QCOMPARE(plots.series()[0].values.back(), 11);

        designer.menu("Examples", "Hero");
        designer.clickOn(designer.control("Rule scores"));
        designer.press(Qt::Key_F8);
        designer.waitUntil([&] { return !plots.isBusy(); });
        QCOMPARE(plots.series().back().title, "Roam");
        QCOMPARE(plots.series().back().values, std::vector<float>{0});
    }

    void theClosestMomentIsFound() {
        Designer designer("Monster");
        designer.choose("Scenario", designer.document().scenarios[1].name);
        for (int change = 0; change < 2; ++change)
            nextChange(designer);
        const debug::Tick fight = tickOf(designer);
        nextChange(designer);
        const debug::Tick peace = tickOf(designer);
        designer.press(Qt::SHIFT | Qt::Key_F7);
        for (int tick = 0; tick < 4; ++tick)
            designer.press(Qt::Key_F8);
        const QString early = reasons(designer).first();
        designer.clickOn(*designer.the<QListWidget>("Why").viewport(), {40, 8});
        designer.clickButton("When did this come closest?");
        designer.waitUntil([&] { return tickOf(designer) != fight + 4; });
        QVERIFY(tickOf(designer) > fight + 4 && tickOf(designer) <= peace);
        const auto healthIn = [](const QString& sentence) { return sentence.section(' ', 6, 6).chopped(1).toInt(); };
        const double left = designer.window.playback().simulation()->world().units[0].health;
        QCOMPARE(healthIn(reasons(designer).filter("Flee did not").first()), left);
        QVERIFY(left < healthIn(early));
    }

    void aConditionBreaksWhenItBecomesTrue() {
        Designer designer("Monster");
        designer.showPanel("Breakpoints");
        designer.addRow("Breakpoints");
        designer.fillCell("Breakpoints", 0, 3, "OwnHealth < 70");
        playOn(designer);
        QCOMPARE(designer.message(), "Breakpoint: Monster meets OwnHealth < 70");
        QCOMPARE(designer.window.playback().simulation()->world().units[0].health, 61);
    }

    void anEditAppliesAtOnceAndAMistakeKeepsTheLastGoodMachine() {
        Designer designer("Monster");
        nextChange(designer);
        nextChange(designer);
        const debug::Tick tick = tickOf(designer);
        clickArrow(designer, "OwnHealth < 25");
        designer.fill("When", "OwnHealth <");
        QVERIFY(!designer.window.playback().errors().empty());
        QCOMPARE(designer.active(), "Attack");
        designer.fill("When", "OwnHealth < 200");
        nextChange(designer);
        QCOMPARE(designer.active(), "Flee");
        QCOMPARE(tickOf(designer), tick + 4);
        designer.click(designer.diagram(), designer.middle("Flee"));
        designer.answer([&] { designer.press(Qt::Key_Delete); }, "Delete");
        QVERIFY(designer.window.playback().recording()->history().log().back().text.contains("starts again"));
    }

    void aTransitionIsForcedAndARuleIsMuted() {
        Designer designer("Monster");
        designer.press(Qt::Key_F8);
        clickArrow(designer, "PlayerIsNear");
        designer.menu("Debug", "Force the transition");
        QCOMPARE(designer.active(), "Attack");
        designer.press(Qt::CTRL | Qt::Key_H);
        const render::Live::Heat heat = *designer.window.playback().live().heat;
        QCOMPARE(heat.firings.values(), QList{1});
        QVERIFY(!heat.shares.contains(findState(designer.machine(), "Flee")));

        designer.menu("Examples", "Hero");
        designer.select("Pick up");
        designer.menu("Debug", "Mute or unmute the rule");
        nextChange(designer);
        nextChange(designer);
        QVERIFY(designer.active() != "Pick up");
        QVERIFY(reasons(designer).contains("Pick up did not compete: it is muted"));
    }

    void aSavedRunPlaysAgainOrSaysWhereItDiffers() {
        Designer designer("Monster");
        designer.press(Qt::Key_F8);
        designer.click(designer.map(), {6.5, 9.5}, {}, Qt::RightButton);
        for (int tick = 0; tick < 30; ++tick)
            designer.press(Qt::Key_F8);
        const QString hash = hashOf(designer);
        const QString path = designer.folder.filePath("bug.sandrun");
        designer.inDialog([&] { designer.menu("Debug", "Save the run"); }, [&] { designer.type(path + '\n'); });
        designer.waitUntil([&] { return designer.message().startsWith("The run is saved"); });
        const auto reopen = [&] {
            designer.open(path);
            designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        };
        reopen();
        QCOMPARE(hashOf(designer), hash);
        QVERIFY(designer.window.files().path().isEmpty());
        writeFile(path, readFile(path).replace("\"tick\": 1,", "\"tick\": 9,"));
        reopen();
        QCOMPARE(designer.message(), "At tick 2 this run no longer goes as it did when it was saved.");
    }

    void aRunOfAnOlderKindPlaysToItsEndAndSaysSo() {
        Designer designer;
        designer.open(test::sourcePath("tests/data/released/566fde1/hero.sandrun"));
        designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
        QCOMPARE(tickOf(designer), 180);
        QVERIFY2(designer.message().startsWith("This run was saved with an older kind of hashes."),
                 qPrintable(designer.message()));
    }

    void aRunThatRunsOutOfMemoryStopsAndTheDocumentStays() {
        Designer designer("Monster");
        designer.fill("Note", "Unsaved");
        const Document before = designer.document();
        ui::Playback& playback = designer.window.playback();
        const auto failing = connect(&playback, &ui::Playback::ticked, this, [&] {
            if (playback.recording()->tick() == 5)
                throw std::bad_alloc();
        });
        playOn(designer);
        QVERIFY(!playback.recording());
        QVERIFY2(designer.message().contains("not enough memory"), qPrintable(designer.message()));
        QVERIFY(designer.document() == before);
        disconnect(failing);
        designer.press(Qt::Key_F8);
        QCOMPARE(tickOf(designer), 1);
    }
};

SANDTABLE_TEST(DebuggingTest)
#include "debugging_test.moc"
