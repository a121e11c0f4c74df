#include "base/lists.h"
#include "formats/sandtable/document_file.h"
#include "sim/hash.h"
#include "support/files.h"
#include "support/random_machine.h"
#include "support/renaming.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

namespace {

/// Makes edits that change nothing that a run does.
class IdleEditor {
public:
    explicit IdleEditor(int seed) : m_random(Random::stream(seed, 7)) {}

    Document edited(Document document) {
        const int machine = below(countOf(document.machines));
        m_name = "fresh" + QString::number(++m_edits);
        switch (below(8)) {
        case 0: addUnusedState(document.machines[machine]); break;
        case 1: addUnusedDeclarations(document.machines[machine]); break;
        case 2: addDeadTransition(document.machines[machine]); break;
        case 3: return readDocument(writeDocument(document));
        case 4: renameValuesOrEvents(document, machine); break;
        case 5:
            test::rename(document, machine, {Part::State, anyOf(statesInside(document.machines[machine]))}, m_name);
            break;
        default: renameDeclaration(document, machine);
        }
        return document;
    }

private:
    int below(int limit) { return static_cast<int>(m_random.next() * limit); }
    int anyOf(const QList<int>& ids) { return ids[below(countOf(ids))]; }

    void addUnusedState(Machine& machine) {
        QList<StateId> parents = statesInside(machine) << rootState;
        parents.removeIf([&](StateId id) { return initialChild(machine, id) == noId; });
        const StateId parent = anyOf(parents);
        machine.states.edit(parent).initial = initialChild(machine, parent);
        const StateId added = addState(machine, parent, m_name);
        addTransition(machine, {.source = added, .target = added, .on = m_name, .after = "1", .cooldown = "1"});
        QList<StateId>& siblings = machine.states.edit(parent).children;
        siblings.move(siblings.size() - 1, below(countOf(siblings)));
    }

    void addUnusedDeclarations(Machine& machine) const {
        machine.parameters.prepend({m_name + 'p', expr::Base::Number});
        machine.variables.prepend({m_name + 'v', expr::Base::Number});
        machine.variables.prepend({m_name + 's', expr::Base::Number, {}, Scope::Team});
        machine.inputs.prepend({m_name + 'i', expr::Base::Bool});
        machine.events.prepend({m_name + 'e', {{"volume", expr::Base::Number}}});
        machine.enums.prepend({m_name + 'E', {m_name + 'a'}});
    }

    void addDeadTransition(Machine& machine) {
        QList<StateId> sources = statesInside(machine) << rootState;
        sources.removeIf([&](StateId id) { return !isContainer(machine.states[id].kind); });
        const StateId source = anyOf(sources);
        addTransition(machine, {.source = source, .when = "false", .heldFor = "1", .cooldown = "2"});
        QList<TransitionId>& transitions = machine.states.edit(source).transitions;
        transitions.prepend(transitions.takeLast());
    }

    void renameDeclaration(Document& document, int index) {
        const Machine& machine = document.machines.at(index);
        QList<Item> items{{Part::Machine}};
        for (const auto& [part, count] : {std::pair{Part::Parameter, machine.parameters.size()},
                                          {Part::Variable, machine.variables.size()},
                                          {Part::Input, machine.inputs.size()},
                                          {Part::Event, machine.events.size()},
                                          {Part::Enum, machine.enums.size()}})
            for (int id = 0; id < count; ++id)
                items << Item{part, id};
        test::rename(document, index, items[below(countOf(items))], m_name);
    }

    void renameValuesOrEvents(Document& document, int index) {
        const Machine machine = document.machines[index];
        using enum edits::Sort;
        if (!machine.enums.isEmpty())
            test::rename(document,
                         {EnumValue, index, countOf(machine.enums) - 1, below(countOf(machine.enums.last().values))},
                         m_name + 'a');
        if (!machine.events.isEmpty() && !machine.events.last().parameters.isEmpty())
            test::rename(document, {EventParameter, index, countOf(machine.events) - 1, 0}, m_name + 'b');
        test::rename(document, {.sort = Event, .name = "ping"}, m_name + 'c');
    }

    Random m_random;
    int m_edits = 0;
    QString m_name;
};

} // namespace

/// What agents keep when their machines are edited during a run.
class AdoptingTest : public QObject {
    Q_OBJECT

    /// A random machine that runs by itself, and twice inside another, there at two depths.
    static Document nested(int seed) {
        Document document = test::documentWith(
            R"('kinds': [{'name': 'K'}], 'machines': [
              {'name': 'Outer', 'controls': 'unit', 'states': [{'name': 'Both', 'kind': 'parallel', 'states': [
                {'name': 'Left', 'machine': 'Random', 'transitions': [{'when': 'false', 'cooldown': 1}]},
                {'name': 'Right', 'machine': 'Middle'}]}]},
              {'name': 'Middle', 'controls': 'unit', 'states': [{'name': 'Deep', 'machine': 'Random'}]}])",
            R"('pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'Outer'},
                          {'name': 'V', 'kind': 'K', 'team': 'B', 'at': [5, 1], 'machine': 'Random'},
                          {'name': 'W', 'kind': 'K', 'team': 'C', 'at': [9, 1]}])");
        Machine machine = test::randomMachine(seed);
        machine.id = 2;
        machine.name = "Random";
        machine.controls = Controls::Unit;
        const QMap<QString, QString> previews{{"bool", "chance(0.5)"},
                                              {"number", "floor(random(0, 5))"},
                                              {"group", "enemies(99)"},
                                              {"unit", "nearest(enemies(99))"}};
        for (Declaration& input : machine.inputs)
            input.preview = previews.value(typeNameOf(input));
        document.machines << machine;
        return document;
    }

    /// What a tick did, without names or positions in a program, which edits change.
    static QString outlineOfTick(const Trial& trial) {
        QStringList parts;
        for (const sim::Happening& happening : trial.simulation.happenings())
            parts << QString::number(happening.agent * 100 + static_cast<int>(happening.kind));
        for (const sim::Agent& agent : trial.world().agents)
            parts << QString::number(agent.random.state);
        // An unused event that is declared earlier is also reported earlier.
        parts.sort();
        return parts.join(' ');
    }

    static Document oneAgent(const QString& machine, const QString& others = {}) {
        return test::documentWith("'kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'controls': 'unit', " +
                                      machine + '}' + others + ']',
                                  R"('pieces': [{'name': 'U', 'kind': 'K', 'team': 'A', 'at': [1, 1], 'machine': 'M'},
                               {'name': 'Near', 'kind': 'K', 'team': 'B', 'at': [3, 1]},
                               {'name': 'Far', 'kind': 'K', 'team': 'B', 'at': [6, 1]}])");
    }

    static Document withInnerMachine() {
        return oneAgent(
            "'states': [{'name': 'Host', 'machine': 'Inner'}]",
            R"(, {'name': 'Inner', 'controls': 'unit', 'states': [{'name': 'Pick', 'kind': 'priority', 'states': [
                            {'name': 'First'}, {'name': 'Second'}, {'name': 'Last'}]}]})");
    }

private slots:
    void idleEditsLeaveTheRunAsItWas_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 40; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    /// Six edits and then their undoing, so that the names are the same again at the end.
    void idleEditsLeaveTheRunAsItWas() {
        QFETCH(int, seed);
        QList<Document> versions{nested(seed)};
        IdleEditor editor(seed);
        while (versions.size() <= 6)
            versions << editor.edited(versions.last());
        Trial plain(versions.first());
        Trial edited(versions.first());
        for (const int version : {0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0}) {
            edited.adopt(versions[version]);
            for (int tick = 0; tick < 7; ++tick) {
                plain.step();
                edited.step();
                QVERIFY2(outlineOfTick(edited) == outlineOfTick(plain), qPrintable(QString::number(version)));
            }
        }
        QCOMPARE(sim::hashOf(edited.world()), sim::hashOf(plain.world()));
    }

    void aNewStateLeavesInlinedStatesAndMutedRulesAlone() {
        Document document = withInnerMachine();
        Trial trial(document);
        trial.simulation.command({.kind = sim::Command::Kind::Mute, .value = sim::Value::ofTruth(true), .index = 3});
        trial.run(1);
        QCOMPARE(trial.state("U"), "Host/Second");
        addState(document.machines[0], rootState, "New");
        trial.adopt(document);
        QCOMPARE(trial.state("U"), "Host/Second");
        trial.run(1);
        QCOMPARE(trial.state("U"), "Host/Second");
    }

    void aBusyRuleKeepsItsMember() {
        Document document = oneAgent(R"('variables': [{'name': 'whom', 'type': 'unit'}],
            'states': [{'name': 'P', 'kind': 'priority', 'states': [
              {'name': 'Hunt', 'each': {'name': 'foe', 'in': 'enemies'}, 'score': 'distanceTo(foe)', 'busy': 'true', 'do': ['whom = foe']},
              {'name': 'Rest'}]}])");
        Trial trial(document);
        trial.run(1);
        document.machines[0].note = "Edited";
        trial.adopt(document);
        trial.run(1);
        QCOMPARE(trial.value("U", "whom"), "Far");
    }

    void valuesOfOneNameStayWithTheirEvents() {
        const Document document = oneAgent(R"('variables': [{'name': 'seen', 'value': 0}],
            'events': [{'name': 'a', 'parameters': [{'name': 'n', 'value': 0}]}, {'name': 'b', 'parameters': [{'name': 'n', 'value': 0}]}],
            'states': [{'name': 'S', 'enter': ['send(`a`, 1)', 'send(`b`, 2)'], 'do': ['seen = b.n']}])");
        Trial trial(document);
        trial.run(1);
        trial.adopt(document);
        trial.run(1);
        QCOMPARE(trial.value("U", "seen"), "2");
    }

    void queuedEventsFollowARename() {
        const QString machine = R"('rules': 'scxml', 'variables': [{'name': 'seen', 'value': 0}],
            'events': [{'name': 'EVENT', 'parameters': [{'name': 'VALUE', 'value': 0}]}],
            'states': [{'name': 'A', 'enter': ['send(`EVENT`, 7) after 2'],
                        'transitions': [{'on': 'EVENT', 'do': ['seen = EVENT.VALUE'], 'to': 'B'}]}, {'name': 'B'}])";
        Trial trial(oneAgent(machine));
        trial.run(1);
        trial.adopt(oneAgent(QString(machine).replace("EVENT", "bell").replace("VALUE", "tone")));
        trial.run(1.2);
        QCOMPARE(trial.state("U") + trial.value("U", "seen"), "B7");
    }

    void whatHasNoPlaceAnyMoreStartsAfresh() {
        const QString machine = R"('enums': [{'name': 'Mood', 'values': ['calm', 'sad', 'angry']}],
            'variables': [{'name': 'mood', 'type': 'Mood'}, {'name': 'old', 'value': 1}],
            'states': [{'name': 'S', 'enter': ['mood = sad', 'old = 5']}])";
        Trial trial(oneAgent(machine));
        trial.run(1);
        trial.adopt(oneAgent(R"('enums': [{'name': 'Mood', 'values': ['calm', 'angry']}],
            'variables': [{'name': 'mood', 'type': 'Mood'}, {'name': 'other', 'value': 2}], 'states': [{'name': 'S'}])"));
        QCOMPARE(trial.value("U", "mood") + trial.value("U", "other"), "calm2");
    }

    void aTextFollowsThePieceThatItNames() {
        const QString machine = "'variables': [{'name': 'prey', 'value': 'Far'}], 'states': [{'name': 'S'}]";
        Trial trial(oneAgent(machine));
        trial.run(1);
        Document renamed = oneAgent(QString(machine).replace("Far", "Remote"));
        renamed.scenarios[0].pieces[2].name = "Remote";
        trial.adopt(renamed);
        QCOMPARE(trial.value("U", "prey"), "\"Remote\"");
    }

    void renamingAKindsMachineOrAHomeNeedsNoRestart() {
        Document waves = test::example("waves");
        Trial towers(waves);
        test::rename(waves, 0, {Part::Machine}, "Renamed");
        towers.adopt(waves);
        QVERIFY(towers.simulation.happenings().empty());
        Document army = test::example("army");
        const Trial armies(army);
        const QList<Piece> pieces = army.scenarios[0].pieces;
        const QString home = std::ranges::max(pieces, {}, &Piece::home).home;
        QVERIFY(!home.isEmpty());
        test::rename(army, {edits::Sort::Piece, 0, indexNamed(pieces, home)}, "Renamed");
        QVERIFY(sim::canAdopt(armies.simulation.setup(), army));
    }
};

SANDTABLE_TEST(AdoptingTest)
#include "adopting_test.moc"
