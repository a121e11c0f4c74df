#include "base/lists.h"
#include "sim/claims.h"
#include "sim/hash.h"
#include "support/memory_hash.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

class HoldersTest : public QObject {
    Q_OBJECT

    /// Ann, Bo and Cy of one team and Dee of another all want to Hold.
    static Document tokens(const QString& keys = "'claim': '`token`', 'limit': 2") {
        return test::documentWith(
            R"('kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'controls': 'unit',
                'variables': [{'name': 'most', 'value': 2}], 'states': [
                {'name': 'Want', 'transitions': [{'to': 'Hold'}]}, {'name': 'Hold', )" +
                keys + "}]}]",
            R"('pieces': [{'name': 'Ann', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'M', 'respawn': 2},
                {'name': 'Bo', 'kind': 'K', 'team': 'A', 'at': [3, 1], 'machine': 'M'},
                {'name': 'Cy', 'kind': 'K', 'team': 'A', 'at': [5, 1], 'machine': 'M'},
                {'name': 'Dee', 'kind': 'K', 'team': 'B', 'at': [7, 1], 'machine': 'M'}])");
    }

    static QString holding(const Trial& trial) {
        QStringList names;
        for (const char* name : {"Ann", "Bo", "Cy", "Dee"})
            if (trial.unit(name).isAlive() && trial.state(name) == "Hold")
                names << name;
        return names.join(' ');
    }

    struct Terms {
        QString claim = "`a`";
        int limit = 2;
        bool isForAll = false;
    };

    /// One machine claims in a rule and the other by a transition. Holders stay for a random time.
    static Document crowd(const Terms& terms) {
        const QString keys = terms.claim.isEmpty() ? QString()
                                                   : QString("'claim': '%1', 'limit': %2, 'claimScope': '%3', ")
                                                         .arg(terms.claim)
                                                         .arg(terms.limit)
                                                         .arg(terms.isForAll ? "world" : "team");
        return test::documentWith(
            QString(R"('kinds': [{'name': 'K'}], 'machines': [
              {'name': 'Rules', 'controls': 'unit', 'states': [{'name': 'Pick', 'kind': 'priority', 'states': [
                {'name': 'Hold', %1 'lasts': 'random(0.2, 2)', 'cooldown': 1}, {'name': 'Want'}]}]},
              {'name': 'Arrows', 'controls': 'unit', 'interval': 0.15, 'states': [
                {'name': 'Want', 'transitions': [{'to': 'Hold'}]},
                {'name': 'Hold', %1 'transitions': [{'after': 'random(0.2, 2)', 'to': 'Want'}]}]}])")
                .arg(keys),
            R"('pieces': [{'name': 'P', 'kind': 'K', 'team': 'A', 'at': [5, 5], 'machine': 'Rules', 'count': 4, 'respawn': 1},
                {'name': 'Q', 'kind': 'K', 'team': 'A', 'at': [15, 5], 'machine': 'Arrows', 'count': 3, 'respawn': 0.05},
                {'name': 'R', 'kind': 'K', 'team': 'B', 'at': [25, 5], 'machine': 'Arrows', 'count': 4, 'respawn': 0.5}])");
    }

    /// By states alone: the most that are in Hold in one scope, or with `isLeast` the fewest.
    static int inHold(const Trial& trial, const Terms& terms, bool isLeast = false) {
        std::array<int, 2> counts{};
        for (int agent = 0; agent < countOf(trial.world().agents); ++agent)
            if (trial.world().isAlive(agent) && trial.simulation.activeNames(agent).contains("Hold"))
                ++counts[trial.world().agents[agent].team];
        return terms.isForAll ? counts[0] + counts[1] : isLeast ? std::ranges::min(counts) : std::ranges::max(counts);
    }

private slots:
    void theFirstInAScopeHaveIt() {
        Trial team(tokens());
        team.run(1);
        QCOMPARE(holding(team), "Ann Bo Dee");
        QVERIFY(team.log.contains("Ann: claims \"token\""));
        sim::AgentSenses senses(team.simulation.context());
        senses.setAgent(team.agent("Cy"));
        const int hold = team.simulation.programOf(0)->claims[0];
        const sim::Value token = sim::Value::ofIndex(team.simulation.setup().texts->find("token"));
        QCOMPARE(senses.namesOfHolders(hold, token), (QStringList{"Ann", "Bo"}));
        Trial world(tokens("'claim': '`token`', 'limit': 2, 'claimScope': 'world'"));
        world.run(1);
        QCOMPARE(holding(world), "Ann Bo");
    }

    void positionsMatchByTheirCoordinates() {
        Trial trial(tokens("'claim': 'point(choose(xOf(position) < 2, -1, 1) * 0, 3)'"));
        trial.run(1);
        QCOMPARE(holding(trial), "Ann Dee");
    }

    void aDeathPassesItOn() {
        Trial trial(tokens());
        trial.run(1);
        trial.command({.kind = CommandKind::SetHealth, .agent = trial.agent("Ann")});
        trial.run(0.1);
        QCOMPARE(holding(trial), "Bo Cy Dee");
        trial.run(3);
        QCOMPARE(trial.state("Ann"), "Want");
        QCOMPARE(trial.log.count("Ann: gives back \"token\""), 1);
    }

    void forcingDoesNotPassTheLimit() {
        Trial trial(tokens());
        trial.run(1);
        trial.command({.kind = CommandKind::Force, .agent = trial.agent("Cy"), .index = 0});
        QCOMPARE(holding(trial), "Ann Bo Dee");
    }

    void anEditThatLeavesTheClaimAloneLeavesItsHolders() {
        const Document document = tokens("'claim': '`token`', 'limit': 'most'");
        Trial trial(document);
        trial.run(1);
        trial.set("Ann", "most", 1);
        trial.log.clear();
        const QString before = test::memoryHashOf(trial.world());
        trial.adopt(document);
        QCOMPARE(test::memoryHashOf(trial.world()), before);
        QCOMPARE(trial.log, QStringList());
    }

    void aLaterAgentKeepsWhatAnEarlierOneGains() {
        Document document = tokens("'claim': '`token`'");
        document.machines << document.machines[0];
        document.machines[1].id = 1;
        document.machines[1].name = "Free";
        document.scenarios[0].pieces[0].machine = "Free";
        Document before = document;
        before.machines[1].states.edit(findState(before.machines[1], "Hold")).claim.clear();
        Trial trial(before);
        trial.run(1);
        QCOMPARE(holding(trial), "Ann Bo Dee");
        trial.adopt(document);
        QCOMPARE(holding(trial), "Bo Dee");
    }

    void theHashCoversWhatIsHeld() {
        Trial one(tokens("'claim': '`a`'"));
        Trial other(tokens("'claim': '`b`'"));
        one.run(1);
        other.run(1);
        QVERIFY(sim::hashOf(one.world()) != sim::hashOf(other.world()));
    }

    void theLimitHoldsAndNothingLeaks_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 12; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void theLimitHoldsAndNothingLeaks() {
        QFETCH(int, seed);
        Random random = Random::stream(seed, 3);
        const auto below = [&](int count) { return static_cast<int>(random.bits() % count); };
        const QStringList claims{"`a`", "`b`", "point(1, 2)", "unit(`P`)", ""};
        Terms terms;
        Trial trial(crowd(terms), 0, seed);
        std::vector<std::pair<sim::World, Terms>> past{{trial.world(), terms}};
        for (int turn = 0; turn < 400; ++turn) {
            const int agent = below(countOf(trial.world().agents));
            const int dice = below(40);
            if (dice < 5) {
                trial.command({.kind = CommandKind::SetHealth, .agent = agent});
            } else if (dice < 9) {
                trial.command({.kind = CommandKind::Force, .agent = agent, .index = below(2)});
            } else if (dice < 11) {
                terms = {below(2) == 0 ? terms.claim : claims[below(5)], 1 + below(3), below(3) == 0};
                trial.adopt(crowd(terms));
            } else if (dice == 11) {
                past.emplace_back(trial.world(), terms);
            } else if (dice == 12) {
                const auto& [world, then] = past[below(countOf(past))];
                trial.simulation.restore(world);
                terms = then;
            } else {
                trial.step();
            }
            QVERIFY2(terms.claim.isEmpty() || inHold(trial, terms) <= terms.limit, qPrintable(QString::number(turn)));
        }
        // Were anything still counted as held, fewer than the limit could get it.
        if (terms.claim.isEmpty())
            trial.adopt(crowd(terms = {}));
        trial.run(2.1);
        QVERIFY(trial.runUntil([&] { return inHold(trial, terms, true) == terms.limit; }, 5));
    }
};

SANDTABLE_TEST(HoldersTest)
#include "holders_test.moc"
