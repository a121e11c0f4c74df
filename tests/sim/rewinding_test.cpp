#include "base/lists.h"
#include "model/keywords.h"
#include "sim/hash.h"
#include "support/files.h"
#include "support/memory_hash.h"
#include "support/test.h"
#include "trial.h"

#include <QDir>

using namespace sandtable;
using Kind = sim::Command::Kind;
using test::Trial;

/// What a debugger relies on: snapshots, commands, and edits during a run.
class RewindingTest : public QObject {
    Q_OBJECT

    static Document counter() {
        return test::documentWith(
            R"('kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'controls': 'unit', 'interval': 1,
            'variables': [{'name': 'n', 'value': 0}, {'name': 'word', 'value': 'old'}, {'name': 'ours', 'value': 0, 'scope': 'team'}],
            'inputs': [{'name': 'flag', 'type': 'bool'}],
            'states': [{'name': 'First', 'transitions': [{'on': 'go', 'to': 'Second'}]},
                       {'name': 'Second', 'do': ['n = n + 1', 'ours = ours + 2'], 'transitions': [{'after': 10, 'to': 'Third'}]},
                       {'name': 'Third'}]}])",
            "'pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'M', 'respawn': 3}]");
    }

    /// Leaves it in Second since the time 0, with n at 2.
    static void startCounting(Trial& trial) {
        trial.send("U", "go");
        trial.run(2.5);
    }

    static sim::Command randomCommand(const sim::World& world, Random& random) {
        const Map& map = world.setup->scenario.map;
        const auto upTo = [&](int count) { return static_cast<int>(random.bits() % count); };
        const QList<Kind> kinds = enumeratorsOf<Kind>();
        sim::Command command{.kind = kinds[upTo(countOf(kinds))], .agent = upTo(countOf(world.agents) + 1)};
        command.point = QPointF{upTo(map.width() + 2) - 0.5, upTo(map.height() + 2) - 0.5} * map.scale;
        command.index = upTo(5);
        if (command.kind == Kind::Attack)
            command.value = world.valueOf(upTo(countOf(world.units)));
        if (command.kind == Kind::SetHealth)
            command.value = sim::Value::ofNumber(upTo(3) * 20);
        return command;
    }

private slots:
    void restoringAndReplayingGivesTheSameHashes_data() {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList({"*.sandtable"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

    void restoringAndReplayingGivesTheSameHashes() {
        QFETCH(QString, name);
        const Document document = test::example(name);
        Trial straight(document);
        Random random{3};
        QStringList hashes;
        std::vector<sim::World> snapshots;
        const int ticks = straight.world().units.size() > 1000 ? 24 : 400;
        for (int tick = 0; tick < ticks; ++tick) {
            if (tick % (ticks / 4) == 0)
                snapshots.push_back(straight.world());
            if (tick == ticks * 3 / 8)
                straight.adopt(document);
            if (tick % 7 == 0)
                straight.simulation.command(randomCommand(straight.world(), random));
            straight.step();
            hashes << test::memoryHashOf(straight.world());
        }
        const std::vector<sim::Command> commands = straight.simulation.commands();
        Trial fresh(document);
        snapshots.insert(snapshots.begin(), fresh.world());
        std::ranges::reverse(snapshots);
        for (const sim::World& snapshot : snapshots) {
            straight.simulation.restore(snapshot);
            QCOMPARE(straight.simulation.commands().size(), snapshot.commandCount);
            for (std::size_t next = snapshot.commandCount; straight.world().tick < ticks;) {
                for (; next < commands.size() && commands[next].tick == straight.world().tick; ++next)
                    straight.simulation.command(commands[next]);
                straight.step();
                QCOMPARE(test::memoryHashOf(straight.world()), hashes[straight.world().tick - 1]);
            }
        }
    }

    void adoptingTheSameMachinesChangesNothing_data() { restoringAndReplayingGivesTheSameHashes_data(); }

    void adoptingTheSameMachinesChangesNothing() {
        QFETCH(QString, name);
        const Document document = test::example(name);
        Trial plain(document);
        Trial adopting(document);
        const double seconds = plain.world().units.size() > 1000 ? 0.15 : 2.35;
        for (int edit = 0; edit < 10; ++edit) {
            plain.run(seconds);
            adopting.run(seconds);
            adopting.adopt(document);
        }
        QCOMPARE(adopting.log, plain.log);
        QCOMPARE(sim::hashOf(adopting.world()), sim::hashOf(plain.world()));
    }

    void theSeedMatters() {
        const auto hashWith = [](int seed) {
            Trial trial(test::example("waves"), 0, seed);
            trial.run(5);
            return sim::hashOf(trial.world());
        };
        QCOMPARE(hashWith(1), hashWith(1));
        QVERIFY(hashWith(1) != hashWith(2));
    }

    void bytesGrowWithTheUnits() {
        sim::World world = Trial(counter()).world();
        const std::size_t before = sim::bytesOf(world);
        for (int unit = 0; unit < 100; ++unit)
            sim::spawn(*world.setup, world, 0, 0, {1, 1});
        const std::size_t each = (sim::bytesOf(world) - before) / 100;
        QVERIFY(each >= sizeof(sim::Unit) && each < sizeof(sim::Unit) + 64);
    }

    void commandsProvoke() {
        Trial trial(counter());
        trial.set("U", "n", 7);
        trial.set("U", "ours", 8);
        trial.simulation.command({.kind = Kind::SetInput, .value = sim::Value::ofTruth(true)});
        QCOMPARE(trial.value("U", "n") + trial.value("U", "ours") + trial.value("U", "flag"), "78true");
        trial.place("U", {5, 6});
        trial.place("U", {1e30, 6});
        QVERIFY(trial.simulation.setup().grid.isFree(nav::cellAt(trial.unit("U").position)));
        trial.place("U", {5, 6});
        trial.setHealth("U", 40);
        startCounting(trial);
        QCOMPARE(trial.state("U"), "Second");
        QCOMPARE(trial.unit("U").position, QPointF(5, 6));
        QCOMPARE(trial.unit("U").health, 40);
        trial.setHealth("U", 0);
        QVERIFY(!trial.unit("U").isAlive());
        trial.run(3.1);
        QCOMPARE(trial.unit("U").position, QPointF(1, 1));
        QCOMPARE(trial.state("U") + trial.value("U", "n"), "First0");
    }

    void anEditKeepsStatesVariablesAndTimers() {
        Document document = counter();
        Trial trial(document);
        startCounting(trial);
        Machine& machine = document.machines[0];
        machine.variables.prepend({.name = "fresh", .value = QString("new")});
        machine.states.edit(findState(machine, "Second")).name = "Renamed";
        std::ranges::reverse(machine.states.edit(rootState).children);
        trial.adopt(document);
        QVERIFY(trial.simulation.happenings().empty());
        QCOMPARE(trial.state("U") + trial.value("U", "n") + trial.value("U", "ours") + trial.value("U", "word"),
                 "Renamed24\"old\"");
        QVERIFY(trial.runUntil([&] { return trial.state("U") == "Third"; }, 20));
        QCOMPARE(trial.seconds(), 10.05);
    }

    void anEditedWaitAndANewInsideApplyAtOnce() {
        Document document = counter();
        Trial trial(document);
        startCounting(trial);
        Machine& machine = document.machines[0];
        addState(machine, findState(machine, "Second"), "Inner");
        machine.transitions.edit(1).after = "3";
        machine.interval = 0.5;
        trial.adopt(document);
        QCOMPARE(trial.state("U"), "Inner");
        trial.run(0.4);
        QCOMPARE(trial.value("U", "n"), "3");
        QVERIFY(trial.runUntil([&] { return trial.state("U") == "Third"; }, 3));
    }

    void anAgentWhoseStateIsGoneRestartsAndRewindingUndoesThat() {
        Document document = counter();
        Trial trial(document);
        startCounting(trial);
        const sim::World before = trial.world();
        Machine& machine = document.machines[0];
        machine.states.edit(rootState).children.removeOne(findState(machine, "Second"));
        machine.states.edit(findState(machine, "First")).transitions.clear();
        trial.adopt(document);
        QCOMPARE(trial.simulation.happenings().at(0).kind, sim::Happening::Kind::Restarted);
        trial.run(1);
        QCOMPARE(trial.state("U") + trial.value("U", "n"), "First2");
        trial.simulation.restore(before);
        QCOMPARE(trial.state("U"), "Second");
    }

    void aMovedPieceCannotBeAdopted() {
        Document document = counter();
        const Trial trial(document);
        document.scenarios[0].pieces[0].at = {2, 2};
        QVERIFY(!sim::canAdopt(trial.simulation.setup(), document));
    }
};

SANDTABLE_TEST(RewindingTest)
#include "rewinding_test.moc"
