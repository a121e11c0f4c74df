#include "app/debugger_steps.h"
#include "base/files.h"
#include "base/geometry.h"
#include "formats/sandtable/document_file.h"
#include "sim/hash.h"
#include "support/shapes.h"
#include "support/test.h"

#include <QAbstractButton>

using namespace sandtable;
using test::Designer;

/// The simulation has a thread of its own.
class LongTicksTest : public QObject {
    Q_OBJECT

    static ui::Playback& playbackOf(Designer& designer) { return designer.window.playback(); }

    /// Its first tick would take many minutes.
    static void playEndlessTick(Designer& designer) {
        const QString path = designer.folder.filePath("errands.sandtable");
        writeFile(path, writeDocument(test::shapes::errands(2048, 10'000)));
        designer.open(path);
        designer.press(Qt::Key_F5);
        designer.waitUntil([&] { return designer.message() == "Simulating…"; });
        QVERIFY(playbackOf(designer).isPlaying());
        QCOMPARE(test::tickOf(designer), 0);
    }

    /// All that the timeline, the log and the heat show.
    static QStringList pastOf(const debug::Recording& run) {
        QStringList lines;
        for (const debug::Lane& lane : run.history().lanes()) {
            for (const debug::Lane::Phase phase : lane.phases)
                lines << QString("%1 from %2: %3")
                             .arg(lane.name)
                             .arg(phase.from)
                             .arg(phase.configuration < 0 ? ""
                                                          : run.history().configuration(phase.configuration).title);
            for (const debug::Lane::Mark& mark : lane.marks)
                lines << QString("%1 at %2: %3").arg(lane.name).arg(mark.tick).arg(mark.text);
        }
        for (const debug::LogEntry& entry : run.log())
            lines << QString("%1 %2: %3").arg(entry.tick).arg(entry.name, entry.text);
        for (const Machine& machine : run.simulation().setup().machines)
            for (const TransitionId id : allTransitions(machine))
                lines << QString::number(run.history().heat(machine.id, run.end()).firings.value(id));
        return lines;
    }

private slots:
    void itPausesAndRestarts() {
        Designer designer;
        playEndlessTick(designer);
        designer.press(Qt::Key_F5);
        QVERIFY(!playbackOf(designer).isPlaying());
        QCOMPARE(designer.message(), "");
        designer.press(Qt::Key_F5);
        const debug::Recording* first = playbackOf(designer).recording();
        designer.press(Qt::SHIFT | Qt::Key_F5);
        QVERIFY(playbackOf(designer).recording() != first);
        QCOMPARE(test::tickOf(designer), 0);
    }

    void closingTheBannerCancelsIt() {
        Designer designer;
        playEndlessTick(designer);
        designer.clickOn(*designer.control("Message").parentWidget()->findChildren<QAbstractButton*>().last());
        QVERIFY(!playbackOf(designer).isPlaying());
        QCOMPARE(test::tickOf(designer), 0);
    }

    void anEditTakesEffect() {
        Designer designer;
        playEndlessTick(designer);
        designer.pick("W");
        designer.fill("Do", "stop()");
        QCOMPARE(designer.state("W").act, QStringList{"stop()"});
        designer.press(Qt::Key_F8);
        QCOMPARE(test::tickOf(designer), 1);
    }

    void anotherDocumentOpensAndRuns() {
        Designer designer;
        playEndlessTick(designer);
        designer.menu("Examples", "Monster");
        designer.press(Qt::Key_F8);
        QCOMPARE(test::tickOf(designer), 1);
        QCOMPARE(playbackOf(designer).followedProgram()->machine.name, "Monster");
    }

    void quittingEndsIt() {
        std::weak_ptr<const engine::Texts> ofTheRun;
        {
            Designer designer;
            playEndlessTick(designer);
            ofTheRun = playbackOf(designer).simulation()->setup().texts;
            QTest::keyClick(designer.window.windowHandle(), Qt::Key_Q, Qt::ControlModifier);
            QVERIFY(!designer.window.isVisible());
        }
        QTRY_VERIFY_WITH_TIMEOUT(ofTheRun.expired(), 60'000);
    }

    void whatIsAskedForMeanwhileHappensInOrder() {
        Designer designer;
        ui::Playback& playback = playbackOf(designer);
        designer.window.document().reset(test::shapes::errands(4096, 1));
        QVERIFY(!playback.run());
        playback.step();
        playback.step();
        designer.waitUntil([&] { return playback.run() != nullptr; });
        playback.command({.kind = CommandKind::Place, .point = {100.5, 7.5}});
        playback.step();
        designer.settle();
        QCOMPARE(test::tickOf(designer), 3);
        QCOMPARE(playback.recording()->recipe().orders.size(), 1);
        QCOMPARE(playback.recording()->recipe().orders[0].tick, 2);
        QVERIFY(distance(playback.simulation()->world().units[0].position, {100.5, 7.5}) < 1);
    }

    void theRunIsThatOfAPlainSimulation_data() {
        QTest::addColumn<QString>("example");
        for (const char* example : {"Village", "Squad", "Waves"})
            QTest::newRow(example) << example;
    }

    /// Pausing at full speed drops ticks that are under way.
    void theRunIsThatOfAPlainSimulation() {
        QFETCH(QString, example);
        Designer designer(example);
        ui::Playback& playback = playbackOf(designer);
        designer.choose("Speed", "64×");
        for (int round = 0; round < 6; ++round) {
            const debug::Tick from = test::tickOf(designer);
            designer.press(Qt::Key_F5);
            designer.waitUntil([&] { return test::tickOf(designer) > from + 50; });
            if (round == 1)
                playback.command({.kind = CommandKind::SetHealth, .value = engine::Value::ofNumber(7)});
            designer.press(Qt::Key_F5);
            if (round % 2 == 0)
                designer.press(Qt::SHIFT | Qt::Key_F7);
        }
        const debug::Recording& threaded = *playback.recording();
        debug::Recording plain(threaded.recipe());
        plain.seek(threaded.end());
        QCOMPARE(pastOf(threaded), pastOf(plain));
        plain.seek(threaded.tick());
        QCOMPARE(sim::hashOf(threaded.simulation().world()), sim::hashOf(plain.simulation().world()));
    }
};

SANDTABLE_TEST(LongTicksTest)
#include "long_ticks_test.moc"
