#include "debug/satisfying.h"
#include "sim/watcher.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class SatisfyingTest : public QObject {
    Q_OBJECT

    /// What is done for the last transition, from A to B, followed by where that leads or what is in the way.
    static QString outcomeOf(const QString& transitions) {
        const Machine machine = test::machineFrom(QString(R"(
            'enums': [{'name': 'Mood', 'values': ['Calm', 'Angry']}],
            'parameters': [{'name': 'price', 'value': 30}],
            'variables': [{'name': 'gold', 'value': 5}, {'name': 'paid', 'value': false, 'scope': 'team'}],
            'inputs': [{'name': 'P', 'type': 'bool'}, {'name': 'Q', 'value': true}, {'name': 'X', 'type': 'number'},
                       {'name': 'Axis', 'range': [-1, 1]}, {'name': 'Feels', 'type': 'Mood'},
                       {'name': 'Word', 'type': 'text'}, {'name': 'Far', 'type': 'bool', 'preview': 'X > 9'}],
            'events': [{'name': 'pick', 'parameters': [{'name': 'option', 'type': 'number'}]}],
            'curves': [{'name': 'Hill', 'points': [[10, 0], [20, 1], [30, 0]]}],
            'functions': [{'name': 'Above', 'parameters': [{'name': 'n', 'type': 'number'}], 'value': 'n > price and P'}],
            'states': [{'name': 'A', 'transitions': [%1, 'to': 'B'}]}, {'name': 'B'}, {'name': 'C'}])")
                                                      .arg(transitions)
                                                      .replace('\'', '"'));
        Document document{.machines = {machine}};
        addScenarioWithoutMap(document, machine);
        const sim::SetupResult made = sim::makeSetup(document, document.scenarios[0]);
        if (!made.setup)
            return made.errors.front().message;
        sim::Simulation run(made.setup, 1);
        run.step();
        const engine::Program& program = *run.programOf(0);
        const debug::Satisfaction plan = debug::satisfy(run, 0, countOf(program.transitions) - 1);
        QStringList done;
        for (const sim::Command& command : plan.commands) {
            run.command(command);
            if (command.kind == CommandKind::Send) {
                done << program.events[command.index].name;
                continue;
            }
            const engine::Datum& datum =
                (command.kind == CommandKind::SetInput ? program.inputs : program.variables)[command.index];
            done << datum.name + '=' + sim::valueText(run, command.value, datum.type);
        }
        for (debug::Tick tick = 0; tick < plan.ticks; ++tick)
            run.step();
        return (done << "→" << run.activeNames(0) << plan.obstacle).join(' ').trimmed();
    }

private slots:
    void setsWhatTheConditionNeeds_data() {
        QTest::addColumn<QString>("transitions");
        QTest::addColumn<QString>("outcome");
        const auto when = [](const char* condition, const char* outcome) {
            QTest::newRow(condition) << QString("{'when': '%1'").arg(condition) << outcome;
        };
        when("P and not Q", "P=true Q=false → B");
        when("P or X > 3", "P=true → B");
        when("(P or X > 3) and not P", "X=4 → B");
        when("X > 3 and X < 3.5", "X=3.25 → B");
        when("2 * X + 1 == price", "X=14.5 → B");
        when("abs(Axis) > 0.5", "Axis=-1 → B");
        when("Hill(X) >= 1", "X=20 → B");
        when("Feels == Angry", "Feels=Angry → B");
        when(R"(Word == \'open\')", "Word=\"open\" → B");
        when("Above(X - 1)", "X=32 P=true → B");
        when("Far", "X=10 → B");
        when("gold >= price and paid", "gold=30 paid=true → B");
        when("gold >= price or P", "P=true → B");
        for (const char* condition : {"Axis > 1", "P and not P", "price < 3"})
            QTest::newRow(condition) << QString("{'when': '%1'").arg(condition)
                                     << QString("→ A No values of inputs or variables were found that make “%1” true. "
                                                "Force the transition to fire it anyway.")
                                            .arg(condition);
        QTest::newRow("event") << "{'on': 'pick', 'when': 'pick.option == 2 and P'" << "P=true pick → B";
        QTest::newRow("timer") << "{'after': 3" << "→ B";
        QTest::newRow("held") << "{'when': 'P', 'for': 1" << "P=true → B";
        QTest::newRow("too soon") << "{'on': 'pick', 'after': 3"
                                  << "pick → A Its condition is true, but its time has not come. Why has the details.";
        QTest::newRow("outranked") << "{'when': 'P', 'to': 'C'}, {'when': 'P'" << "P=true → C A → C comes first.";
    }

    void setsWhatTheConditionNeeds() {
        QFETCH(QString, transitions);
        QTEST(outcomeOf(transitions), "outcome");
    }
};

SANDTABLE_TEST(SatisfyingTest)
#include "satisfying_test.moc"
