#include "base/trigonometry.h"
#include "sim/hash.h"
#include "support/test.h"
#include "trial.h"

#include <QtMath>

using namespace sandtable;
using test::Trial;

/// The hash changes with what a designer can observe, and with nothing else.
class HashTest : public QObject {
    Q_OBJECT

    static Document twoUnits() {
        return test::documentWith(
            R"('kinds': [{'name': 'K', 'mana': 5}, {'name': 'Other'}], 'machines': [{'name': 'M', 'controls': 'unit', 'initial': 'First',
            'variables': [{'name': 'n', 'value': 0}, {'name': 'word', 'value': 'old'}, {'name': 'whom', 'type': 'unit'},
                          {'name': 'ours', 'value': 0, 'scope': 'team'}, {'name': 'all', 'value': 3, 'scope': 'world'}],
            'states': [{'name': 'First', 'enter': ['whom = nearest(enemies)', 'word = `new`'], 'transitions': [{'on': 'go', 'to': 'Second'}]},
                       {'name': 'Second'}]}])",
            R"('pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'M'},
                          {'name': 'V', 'kind': 'Other', 'team': 'B', 'at': [4, 1]}])");
    }

    static QString hashAfter(const Document& document, const std::function<void(Trial&)>& meddle = {}) {
        Trial trial(document);
        trial.run(0.5);
        if (meddle)
            meddle(trial);
        trial.run(0.5);
        return sim::hashOf(trial.world());
    }

private slots:
    void theWayThatItIsStoredDoesNotMatter() {
        Document document = twoUnits();
        Machine& machine = document.machines[0];
        std::ranges::reverse(machine.variables);
        std::ranges::reverse(machine.states.edit(rootState).children);
        machine.parameters << Declaration{.name = "unused", .value = QString("numbered before the other texts")};
        addTransition(machine, {.source = rootState, .when = "false", .cooldown = "1"});
        std::ranges::reverse(document.kinds);
        std::ranges::reverse(document.scenarios[0].pieces);
        std::ranges::reverse(document.scenarios[0].teams);
        QCOMPARE(hashAfter(document), hashAfter(twoUnits()));
        QCOMPARE(hashAfter(document, [](Trial& trial) { trial.set("U", "n", -0.0); }), hashAfter(twoUnits()));
    }

    void whatCanBeObservedDoes() {
        const std::vector<std::function<void(Trial&)>> meddlings{
            {},
            [](Trial& trial) { trial.send("U", "go"); },
            [](Trial& trial) { trial.set("U", "n", 1e-300); },
            [](Trial& trial) { trial.set("U", "ours", 1); },
            [](Trial& trial) { trial.set("U", "all", 1); },
            [](Trial& trial) { trial.simulation.command({.kind = sim::Command::Kind::SetVariable, .index = 1}); },
            [](Trial& trial) { trial.simulation.command({.kind = sim::Command::Kind::SetVariable, .index = 2}); },
            [](Trial& trial) { trial.setHealth("U", 99); },
            [](Trial& trial) { trial.setHealth("V", 99); },
            [](Trial& trial) { trial.place("U", {1, 1.000001}); },
            [](Trial& trial) { trial.step(); }};
        QSet<QString> hashes;
        for (const auto& meddle : meddlings)
            hashes << hashAfter(twoUnits(), meddle);
        QCOMPARE(hashes.size(), std::ssize(meddlings));
    }

    void sineAndCosineAreAccurateAndExactAtRightAngles() {
        for (int step = -2000; step <= 2000; ++step) {
            const double degrees = step * 0.37;
            const QPointF direction = directionAt(degrees);
            QVERIFY(std::abs(direction.x() - std::cos(qDegreesToRadians(degrees))) < 3e-15);
            QVERIFY(std::abs(direction.y() - std::sin(qDegreesToRadians(degrees))) < 3e-15);
        }
        for (const auto& [degrees, x, y] : {std::tuple{0, 1, 0}, {90, 0, 1}, {180, -1, 0}, {-90, 0, -1}, {720, 1, 0}})
            QVERIFY(directionAt(degrees).x() == x && directionAt(degrees).y() == y);
    }
};

SANDTABLE_TEST(HashTest)
#include "hash_test.moc"
