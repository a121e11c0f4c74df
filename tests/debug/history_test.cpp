#include "debug/recording.h"
#include "support/memory_hash.h"
#include "support/shapes.h"
#include "support/test.h"

using namespace sandtable;
using debug::History;
using debug::Recording;
using debug::Tick;

/// A run whose history outgrows its budget, beside the same run with all of it.
class HistoryTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t budget = 600'000;
    static constexpr Tick length = 3000;

    const Document m_document = test::shapes::restless(10, 0.05);
    const int m_machine = m_document.machines[0].id;

    Recording played(std::size_t bytes, Tick ticks = length) const {
        Recording run({sim::makeSetup(m_document, m_document.scenarios[0]).setup, 1}, bytes);
        run.seek(ticks);
        return run;
    }

    static QStringList statesAt(const Recording& run, Tick tick) {
        QStringList titles;
        for (const debug::Lane& lane : run.history().lanes())
            titles << run.history().configuration(lane.phases[lane.phaseAt(tick)].configuration).title;
        return titles;
    }

    QStringList everything(const Recording& run) const {
        QStringList lines;
        for (const debug::Lane& lane : run.history().lanes()) {
            for (const debug::Lane::Phase phase : lane.phases)
                lines << QString("%1 %2 %3").arg(lane.name).arg(phase.from).arg(phase.configuration);
            for (const debug::Lane::Mark& mark : lane.marks)
                lines << QString::number(mark.tick) + mark.text;
        }
        for (const TransitionId id : allTransitions(m_document.machines[0]))
            lines << QString::number(run.history().heat(m_machine, run.end()).firings.value(id));
        for (const debug::LogEntry& entry : run.log())
            lines << entry.name + entry.text;
        return lines;
    }

private slots:
    void snapshotsAreNotCrowdedOut() {
        QVERIFY(played(debug::defaultRewindBytes).history().bytes() > 2 * budget);
        const Recording run = played(budget);
        QVERIFY(run.bytes() <= budget);
        QVERIFY(run.history().bytes() <= budget / 4);
        for (Tick tick = 0; tick < length; tick += 50)
            QVERIFY2(tick - run.segment(tick, tick).start < length / 15, qPrintable(QString::number(tick)));
    }

    void whatIsKeptIsTrue() {
        const Recording whole = played(debug::defaultRewindBytes);
        const Recording thinned = played(budget);
        QCOMPARE(whole.history().sampling().until, 0);
        const auto [until, step] = thinned.history().sampling();
        QVERIFY(until > length / 2 && until < length - 20 && step > 1 && step < length / 30);
        for (Tick tick = 1; tick <= length; ++tick) {
            if (tick < until && tick % step != 0)
                continue;
            QCOMPARE(statesAt(thinned, tick), statesAt(whole, tick));
            const debug::Heat heat = thinned.history().heat(m_machine, tick);
            QCOMPARE(heat.shares, whole.history().heat(m_machine, tick).shares);
            QCOMPARE(heat.firings, whole.history().heat(m_machine, tick).firings);
        }
        QCOMPARE(thinned.history().lastFirings(m_machine, 3, length - 5, length),
                 whole.history().lastFirings(m_machine, 3, length - 5, length));
    }

    void ordersAndBreaksStayMarked() {
        Recording run = played(budget, 7);
        run.command({.kind = sim::Command::Kind::Place, .point = {3, 3}});
        run.markBreak(0, "here");
        run.seek(length);
        QStringList marks;
        for (const debug::Lane::Mark& mark : run.history().lanes()[0].marks)
            if (mark.kind != debug::Lane::Mark::Kind::Event)
                marks << QString::number(mark.tick) + mark.text;
        QCOMPARE(marks, QStringList({"7place", "7here"}));
    }

    void anOrderAmongTheSamplesBeginsAnExactFuture() {
        Recording thinned = played(budget);
        Recording whole = played(debug::defaultRewindBytes);
        constexpr Tick then = 501;
        for (Recording* run : {&thinned, &whole}) {
            run->seek(then);
            run->command({.kind = sim::Command::Kind::Place, .point = {3, 3}});
            run->seek(then + 30);
        }
        QCOMPARE(test::memoryHashOf(thinned.simulation().world()), test::memoryHashOf(whole.simulation().world()));
        QCOMPARE(thinned.history().sampling().until, then);
        for (Tick tick = then; tick <= then + 30; ++tick)
            QCOMPARE(statesAt(thinned, tick), statesAt(whole, tick));
    }

    void twoCopiesThatTakeTurnsKeepWhatOneWould() {
        Recording shown = played(budget, 0);
        Recording spare = shown;
        while (shown.tick() < length) {
            spare.catchUp(shown);
            spare.step();
            std::swap(shown, spare);
        }
        QCOMPARE(everything(shown), everything(played(budget)));
    }
};

SANDTABLE_TEST(HistoryTest)
#include "history_test.moc"
