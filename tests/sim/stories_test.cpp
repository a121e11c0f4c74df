#include "base/lists.h"
#include "debug/why/why.h"
#include "sim/claims.h"
#include "sim/watcher.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

/// The examples that the manual teaches with do what it says of them.
class StoriesTest : public QObject {
    Q_OBJECT

    static inline const QStringList soldiers{"Ann", "Bo", "Cy"};
    static inline const QStringList villagers{"Ada", "Ben", "Cal"};

    /// The living of them who are in one of these innermost states.
    static QStringList in(const Trial& trial, QStringList names, const QStringList& states) {
        names.removeIf(
            [&](const QString& name) { return !trial.unit(name).isAlive() || !states.contains(trial.state(name)); });
        return names;
    }

    static QStringList firing(const Trial& trial) { return in(trial, soldiers, {"Lean out", "Shoot"}); }

    static bool sharesAPlace(const Trial& trial) {
        std::vector<std::uint64_t> places;
        for (int agent = 0; agent < countOf(trial.world().agents); ++agent)
            sim::forEachClaim(trial.world(), agent, [&](int state, sim::Value claimed) {
                if (sim::claimTypeOf(*trial.simulation.programOf(agent), state) == expr::Base::Position)
                    places.push_back(claimed.bits);
            });
        std::ranges::sort(places);
        return std::ranges::adjacent_find(places) != places.end();
    }

    static void addSeeds() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 6; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    static bool comesToSay(Trial trial, const QString& agent, const QString& sentence) {
        debug::Explainer why(
            [&](sim::Value value, expr::Type type) { return sim::valueText(trial.simulation, value, type); });
        trial.simulation.observe(trial.agent(agent), &why);
        return trial.runUntil([&] { return why.sentences().contains(sentence); }, 10);
    }

private slots:
    void whyNamesHoldersAndGoals() {
        QVERIFY(comesToSay(Trial(test::example("squad")), "Cy", "Fire is not available: 2 of 2 held by Ann and Bo"));
        const Document walled = test::documentWith(
            "'kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'controls': 'unit', 'states': [{'name': 'Walk', 'task': 'moveTo(place(`Field`))'}]}]",
            "'pieces': [{'name': 'U', 'kind': 'K', 'at': [0.5, 0.5], 'machine': 'M'}, {'name': 'Field', 'is': 'place', 'at': [4.5, 0.5]}]",
            {"..#.."});
        QVERIFY(comesToSay(Trial(walled), "U", "Walk failed: no way to Field"));
    }

    void theSquadFightsAndGivesUp_data() { addSeeds(); }

    void theSquadFightsAndGivesUp() {
        QFETCH(int, seed);
        Trial trial(test::example("squad"), 0, seed);
        QVERIFY(trial.runUntil([&] { return !trial.log.filter("Contact!").isEmpty(); }, 10));
        trial.run(0.5);
        QCOMPARE(in(trial, soldiers, {"Patrol"}), QStringList());
        QVERIFY(trial.log.filter("Contact!").size() < 3);
        QSet<QString> covered;
        bool hasFlanked = false;
        while (in(trial, soldiers, {"Close in"}).isEmpty() && trial.seconds() < 45) {
            trial.step();
            QVERIFY(firing(trial).size() <= 2 && !sharesAPlace(trial));
            QVERIFY(in(trial, soldiers, {"Go round", "Lie in wait"}).size() <= 1);
            hasFlanked |= firing(trial).size() == 2 && !in(trial, soldiers, {"Lie in wait"}).isEmpty();
            for (const QString& name : in(trial, soldiers, {"Load"}))
                if (trial.state("Intruder") == "Hold out" &&
                    !trial.simulation.setup().grid.canSee(trial.unit("Intruder").position, trial.unit(name).position))
                    covered << name;
        }
        QCOMPARE(covered.size(), 3);
        QVERIFY(hasFlanked);
        QVERIFY(trial.runUntil([&] { return !in(trial, soldiers, {"Listen"}).isEmpty(); }, 10));
        trial.run(8);
        for (const QString& name : soldiers)
            QVERIFY(!trial.unit(name).isAlive() || trial.state(name) == "Patrol");
    }

    void aFallenSoldiersTokenPassesOn_data() { addSeeds(); }

    void aFallenSoldiersTokenPassesOn() {
        QFETCH(int, seed);
        Trial trial(test::example("squad"), 0, seed);
        const auto flanking = [&] { return in(trial, soldiers, {"Go round", "Lie in wait"}); };
        QVERIFY(trial.runUntil([&] { return firing(trial).size() == 2 && flanking().size() == 1; }, 20));
        const QString waiting = flanking().first();
        trial.setHealth(firing(trial).first(), 0);
        trial.run(0.2);
        QVERIFY(firing(trial).contains(waiting));
    }

    void theVillageHasItsDay_data() { addSeeds(); }

    void theVillageHasItsDay() {
        QFETCH(int, seed);
        Trial trial(test::example("village"), 0, seed);
        QVERIFY(!trial.runUntil([&] { return sharesAPlace(trial); }, 100));
        QCOMPARE(in(trial, villagers, {"Rest"}), villagers);
        for (const QString& name : villagers) {
            QVERIFY(trial.log.contains(name + ": Dine succeeded"));
            QVERIFY(trial.value(name, "sheaves").toInt() >= 2);
        }
        QCOMPARE(trial.log.filter("failed"), QStringList());
        trial.run(28);
        QCOMPARE(in(trial, villagers, {"Rest"}), QStringList());
    }

    void aJobThatDangerInterruptsIsFinished_data() { addSeeds(); }

    void aJobThatDangerInterruptsIsFinished() {
        QFETCH(int, seed);
        Trial trial(test::example("village"), 0, seed);
        QVERIFY(trial.runUntil([&] { return trial.log.contains("Ada: Carry → Flee"); }, 30));
        QCOMPARE(trial.value("Ada", "sheaves"), "0");
        QVERIFY(trial.runUntil([&] { return trial.value("Ada", "sheaves") == "1"; }, 15));
        QVERIFY(trial.log.contains("Ada: Flee → Carry"));
    }

    void theIntervalDoesNotRebalanceTheVillage() {
        const auto dayAt = [](double interval) {
            Document document = test::example("village");
            document.machines[0].interval = interval;
            Trial trial(document);
            QList<double> figures;
            trial.run(15);
            figures << 100 * trial.value("Ben", "hunger").toDouble();
            trial.run(85);
            double sheaves = 0;
            for (const QString& name : villagers)
                sheaves += trial.value(name, "sheaves").toDouble();
            return figures << sheaves << countOf(trial.log.filter("Dine succeeded"));
        };
        const QList<double> usual = dayAt(0.25);
        for (const double interval : {0.05, 0.1, 0.5}) {
            const QList<double> day = dayAt(interval);
            for (int figure = 0; figure < usual.size(); ++figure)
                QVERIFY2(std::abs(day[figure] - usual[figure]) <= 1.001,
                         qPrintable(QString("%1 s: %2, not %3").arg(interval).arg(day[figure]).arg(usual[figure])));
        }
    }
};

SANDTABLE_TEST(StoriesTest)
#include "stories_test.moc"
