#include "base/cancelling.h"
#include "base/error.h"
#include "base/failure.h"
#include "base/parallel.h"
#include "sim/hash.h"
#include "sim/locomotion.h"
#include "sim/signals_heard.h"
#include "sim/world_memory.h"
#include "support/memory_hash.h"
#include "support/shapes.h"
#include "support/test.h"
#include "trial.h"

#include <set>
#include <thread>

using namespace sandtable;
using test::Trial;

/// What only happens among thousands: work on several threads, small buckets, and piles.
class CrowdsTest : public QObject {
    Q_OBJECT

    /// With all that one think can pass to another or to the log. `bystander` is the condition of one who does nothing.
    static Document busyCrowd(const QString& bystander) {
        return test::documentWith(R"-('kinds': [{'name': 'K', 'sight': 2, 'damage': 60, 'reload': 0.2}],
            'machines': [{'name': 'M', 'controls': 'unit', 'interval': 0.1,
                'variables': [{'name': 'last', 'value': 0, 'scope': 'team'}],
                'events': [{'name': 'ouch'}],
                'actions': [{'name': 'note', 'parameters': [{'name': 'n', 'type': 'number'}]}],
                'states': [
                    {'name': 'Lost', 'task': 'moveTo(point(-50, random(0, 1) * 9))', 'transitions': [{'when': 'failed', 'to': 'Roam'}]},
                    {'name': 'Roam', 'do': ['wander(3)', 'note(count(agentsIn(`Fight`)) + last + signalStrength(`help`))'],
                     'transitions': [{'when': 'count(enemies) > 0 and chance(0.2)', 'to': 'Fight'}]},
                    {'name': 'Fight', 'enter': ['last = random(0, 1)', 'tell(enemies, `ouch`)'],
                     'do': ['attack(nearest(enemies))', 'signal(`help`, health)'],
                     'transitions': [{'on': 'ouch', 'when': 'chance(0.1)', 'to': 'Lost'}]}]},
                {'name': 'N', 'controls': 'unit', 'states': [{'name': 'S', 'transitions': [{'when': ')-" +
                                      bystander + "', 'to': 'S'}]}]}]",
                                  R"('pieces': [
            {'name': 'Z', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'N'},
            {'name': 'X', 'kind': 'K', 'team': 'A', 'at': [40, 40], 'count': 1100, 'radius': 30, 'machine': 'M'},
            {'name': 'Y', 'kind': 'K', 'team': 'B', 'at': [40, 40], 'count': 1100, 'radius': 30, 'machine': 'M'}])",
                                  QStringList(80, QString(80, '.')));
    }

    static Trial played(const Document& document, int threads) {
        const ThreadCount count(threads);
        Trial trial(document);
        trial.run(1);
        return trial;
    }

    /// Two tight groups and some strays, on a map that is far too large for them.
    static Document clusters() {
        return test::documentWith("'kinds': [{'name': 'K'}]", R"('pieces': [
            {'kind': 'K', 'team': 'A', 'at': [100, 100], 'count': 500, 'radius': 12},
            {'kind': 'K', 'team': 'B', 'at': [108, 100], 'count': 500, 'radius': 12},
            {'kind': 'K', 'team': 'B', 'at': [1010, 1015], 'count': 500, 'radius': 12},
            {'kind': 'K', 'team': 'C', 'at': [512, 512], 'count': 200, 'radius': 500}])",
                                  QStringList(1024, QString(1024, '.')));
    }

private slots:
    void theNumberOfThreadsChangesNothing() {
        const Document document = busyCrowd("health < 0");
        const Trial alone = played(document, 1);
        for (const char* sign : {"note(", "Lost failed: no way", "times", "falls"})
            QVERIFY2(alone.log.filter(sign).size() > 10, sign);
        for (const int threads : {2, 5}) {
            const Trial shared = played(document, threads);
            QCOMPARE(shared.log, alone.log);
            QCOMPARE(test::memoryHashOf(shared.world()), test::memoryHashOf(alone.world()));
        }
        // One who measures a path makes all think in a row.
        const Trial inOrder = played(busyCrowd("pathLength(position) < 0"), 2);
        QCOMPARE(inOrder.log, alone.log);
        QCOMPARE(sim::hashOf(inOrder.world()), sim::hashOf(alone.world()));
    }

    void aCopyIsTheSameByteForByte() {
        const Trial later = played(busyCrowd("health < 0"), 2);
        sim::Simulation copy(later.world().setup, 2);
        copy = later.simulation;
        QCOMPARE(test::memoryHashOf(copy.world()), test::memoryHashOf(later.world()));
    }

    void theAgentsValuesAreKnownBeforehand() {
        const Trial trial(busyCrowd("false"));
        QCOMPARE(sim::agentValuesAtStart(trial.simulation.setup()), trial.world().memory.size());
    }

    void agentsWithTooManyValuesAreRefusedAtOnce() {
        Document document = test::shapes::crowd(limits::units);
        for (int variable = 0; variable < 10'000; ++variable)
            document.machines[0].variables << Declaration{.name = 'v' + QString::number(variable), .value = 0.0};
        const auto setup = sim::makeSetup(document, document.scenarios[0]).setup;
        const std::optional<Error> refusal = attempt([&] { sim::makeWorld(setup, 1); });
        QVERIFY(refusal && refusal->cause.contains("values, and the limit is 2000000000."));
    }

    void cancellingReachesEveryThread() {
        std::atomic<bool> cancelled = false;
        std::atomic<int> begun = 0;
        const Cancellable cancellable(cancelled);
        const ThreadCount count(3);
        const auto work = [&](int /*index*/) {
            if (++begun == 3)
                cancelled = true;
            for (;; std::this_thread::yield())
                stopIfCancelled();
        };
        QVERIFY_THROWS_EXCEPTION(Error, inParallel(100, work));
        QCOMPARE(begun, 3);
    }

    void neighboursAreThoseThatMeasuringToAllFinds() {
        const Trial trial(clusters());
        const sim::World& world = trial.world();
        const sim::Neighbours& neighbours = trial.simulation.context().neighbours;
        Random random{5};
        for (int query = 0; query < 300; ++query) {
            const QPointF centre =
                world.units[random.bits() % world.units.size()].position + QPointF(random.next(), -2);
            const double radius = std::array{0.9, 4.0, 30.0, 400.0, 1e30}[query % 5];
            const auto wants = [&](int team) { return team != query % 4; };
            std::multiset<int> expected;
            for (int unit = 0; unit < countOf(world.units); ++unit)
                if (distance(world.units[unit].position, centre) <= radius && wants(world.units[unit].team))
                    expected.insert(unit);
            std::multiset<int> found;
            neighbours.forEachEntryWithin(centre, radius, wants, [&](const auto& entry) { found.insert(entry.unit); });
            QVERIFY(found == expected);
        }
    }

    void theNearestIsTheOneThatMeasuringToAllFinds_data() {
        QTest::addColumn<Document>("document");
        QTest::newRow("clusters") << clusters();
        QTest::newRow("an even crowd") << busyCrowd("false");
    }

    void theNearestIsTheOneThatMeasuringToAllFinds() {
        QFETCH(Document, document);
        const Trial trial(document);
        const sim::World& world = trial.world();
        Random random{6};
        const auto somewhere = [&] { return world.units[random.bits() % world.units.size()].position; };
        for (int query = 0; query < 600; ++query) {
            const QPointF centre = somewhere() + QPointF(query % 7 == 0 ? -120 : 0, random.next() * 3);
            const QPointF to = query % 2 == 0 ? centre : somewhere();
            const double radius = std::array{0.9, 4.0, 30.0, 400.0, qInf()}[query % 5];
            const auto wants = [&](int team) { return team == query % 3; };
            std::pair expected{qInf(), sim::none};
            for (int unit = 0; unit < countOf(world.units); ++unit)
                if (const QPointF there = world.units[unit].position;
                    distance(there, centre) <= radius && wants(world.units[unit].team) && unit % 5 != 0)
                    expected = std::min(expected, {distance(there, to), unit});
            QCOMPARE(trial.simulation.context().neighbours.nearest(
                         centre, radius, to, wants, [](const auto& entry) { return entry.unit % 5 != 0; }),
                     expected.second);
        }
    }

    void theStrongestSignalIsTheOneThatGoingThroughAllFinds() {
        sim::World world = Trial(busyCrowd("false")).world();
        Random random{7};
        const auto below = [&](int end) { return static_cast<int>(random.bits() % end); };
        // Few, of both teams, so that one often has the strongest two.
        const auto someone = [&] { return 500 * below(5); };
        for (int round = 0; round < 300; ++round) {
            world.sentSignals.clear();
            for (int left = below(12); left > 0; --left)
                world.sentSignals.push_back({someone(), below(2), 1.0 * below(3)});
            sim::SignalsHeard heard;
            for (int query = 0; query < 10; ++query) {
                const int listener = someone();
                const sim::Signal* expected = nullptr;
                for (const sim::Signal& signal : world.sentSignals)
                    if (signal.name == query % 2 && signal.agent != listener &&
                        world.agents[signal.agent].team == world.agents[listener].team &&
                        (!expected || signal.priority > expected->priority))
                        expected = &signal;
                QCOMPARE(heard.strongest(world, listener, query % 2), expected);
            }
        }
    }

    void aGroupIsWholeWhereMoreThanItsNearestIsRead() {
        Trial trial(
            test::documentWith(R"-('kinds': [{'name': 'K', 'sight': 30}],
            'machines': [{'name': 'M', 'controls': 'unit',
                'variables': [{'name': 'foe', 'type': 'unit'}, {'name': 'ally', 'type': 'unit'}, {'name': 'n', 'value': 0}],
                'states': [{'name': 'S', 'do': ['foe = nearest(enemies)', 'n = count(enemies)', 'ally = nearest(allies(20))', 'n = n + 10 * count(allies(20))']}]}])-",
                               R"('pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [5, 5], 'machine': 'M'},
            {'name': 'Far', 'kind': 'K', 'team': 'B', 'at': [15, 1]}, {'name': 'Near', 'kind': 'K', 'team': 'B', 'at': [5, 14]},
            {'name': 'Other', 'kind': 'K', 'team': 'A', 'at': [1, 1]}, {'name': 'Pal', 'kind': 'K', 'team': 'A', 'at': [7, 7]}])"));
        trial.step();
        QCOMPARE(QStringList({trial.value("U", "foe"), trial.value("U", "n"), trial.value("U", "ally")}),
                 QStringList({"Near", "22", "Pal"}));
    }

    void aTightGroupOnAVastMapIsNotOneBucket() {
        const Trial trial(clusters());
        std::size_t looked = 0;
        trial.simulation.context().neighbours.forEachRunNear({104, 100}, 1, [&](auto run) { looked += run.size(); });
        QVERIFY(looked > 0 && looked < 80);
    }

    void aPileSpreadsOutAndStaysOffTheWalls() {
        Trial trial(test::documentWith("'kinds': [{'name': 'K', 'speed': 4}]",
                                       "'pieces': [{'kind': 'K', 'team': 'A', 'at': [20, 20], 'count': 600}]",
                                       QStringList(40, QString(40, '.'))));
        trial.run(20);
        int tooClose = 0;
        for (const sim::Unit& unit : trial.world().units) {
            QVERIFY(trial.simulation.setup().grid.isFree(nav::cellAt(unit.position)));
            tooClose += std::ranges::any_of(trial.world().units, [&](const sim::Unit& other) {
                return &other != &unit && distance(other.position, unit.position) < sim::unitSpacing / 2;
            });
        }
        QCOMPARE(tooClose, 0);
    }
};

SANDTABLE_TEST(CrowdsTest)
#include "crowds_test.moc"
