#include "base/files.h"
#include "base/lists.h"
#include "compiler/compile.h"
#include "formats/open_file.h"
#include "formats/tables/csv.h"
#include "oracle/engine_adapter.h"
#include "oracle/interpreter.h"
#include "support/files.h"
#include "support/random_machine.h"
#include "support/test.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace sandtable;
using namespace sandtable::oracle;

namespace {

using Mode = EngineAdapter::Mode;

const QList<Mode> allModes{Mode::Optimised, Mode::Explained, Mode::CarriedOver};

/// What the start or a think did, and then how the machine stands.
template <class Agent>
QStringList account(const Machine& machine, const Agent& agent, Game& game) {
    QStringList lines = std::exchange(game.log, {});
    // The rules say neither when in a think lost events are logged, nor how often a warning is.
    const auto lost = std::ranges::stable_partition(
        lines, [](const QString& line) { return !line.startsWith("ignore ") && !line.startsWith("overflow "); });
    std::ranges::sort(lost);
    if (lines.removeAll("no answer") > 0)
        lines << "warn";
    lines << "active " + agent.active().join(", ");
    for (const Declaration& variable : machine.variables)
        if (variable.scope == Scope::Agent)
            lines << "variable " + callText(variable.name, {agent.variable(variable.name)});
    return lines;
}

/// The engine keeps no outcome that nothing could notice, so this leaves out states that have only their children's.
template <class Agent>
QStringList outcomes(const Machine& machine, const Agent& agent) {
    QStringList lines;
    for (const StateId id : statesInside(machine))
        if ((machine.states[id].hasOutcomeKeys() || isStep(machine, id)) && agent.outcomeOf(id) != Outcome::None)
            lines << "outcome " + machine.states[id].name + ' ' + outcomeText(agent.outcomeOf(id));
    return lines;
}

QStringList eventsOf(const Machine& machine) {
    QStringList events = namesOf(machine.events);
    for (const TransitionId transition : allTransitions(machine))
        events << machine.transitions[transition].on;
    events.removeAll(QString());
    events.removeDuplicates();
    return events;
}

/// Mostly none or one of each, and now and then more than a queue holds.
template <class Agent>
void sendSome(const MachineScope& scope, Agent& agent, Game& game, bool mayFlood) {
    for (const QString& event : game.happens("events", 2) ? eventsOf(scope.machine()) : QStringList()) {
        const int several = mayFlood && game.happens("flood of " + event, 8) ? 18 : 2;
        for (int left = !game.happens(event, 3)            ? 0
                        : game.happens("more " + event, 3) ? several
                                                           : 1;
             left > 0; --left) {
            Values values;
            if (const Event* declared = findNamed(scope.machine().events, event))
                for (const Declaration& parameter : declared->parameters)
                    values << game.answer(event + parameter.name + QString::number(left), scope.typeOf(parameter));
            if (!agent.send(event, values))
                game.log << "merge " + event;
        }
    }
}

/// An account of the start and of each think, at uneven times and with events arriving before some.
template <class Agent>
QList<QStringList> play(const MachineScope& scope, Agent& agent, Game& game, int thinks) {
    const Machine& machine = scope.machine();
    sendSome(scope, agent, game, false);
    agent.start();
    QList<QStringList> accounts{account(machine, agent, game)};
    Milliseconds now = game.happens("late start", 4) ? 50 : 0;
    for (int think = 0; think < thinks; ++think) {
        if (think > 0) {
            game.beginThink(think);
            now += game.happens("delay", 8)    ? 249 + think % 3
                   : game.happens("haste", 16) ? 0
                                               : toMilliseconds(machine.interval);
            sendSome(scope, agent, game, true);
        }
        agent.think(now);
        accounts << account(machine, agent, game) + outcomes(machine, agent);
    }
    return accounts;
}

/// Where the engine, in any of its modes, first departs from the interpreter; or nothing. `seen` counts the lines by
/// their first word, and what the interpreter notes.
QString disagreement(const Document& document, const Machine& machine, int seed, int thinks, QMap<QString, int>& seen,
                     const QList<Mode>& modes = {Mode::Optimised}) {
    const engine::Compiled compiled = engine::compile(document, machine);
    if (!compiled.runs())
        return compiled.problems.front().message;
    const MachineScope scope(compiled.program->machine, namesGivenBy(document));
    Game oraclesGame(scope, seed);
    Interpreter interpreter(scope, oraclesGame);
    const QList<QStringList> expected = play(scope, interpreter, oraclesGame, thinks);
    for (const Mode mode : modes) {
        Game enginesGame(scope, seed);
        EngineAdapter engine(*compiled.program, scope, enginesGame, mode);
        const QList<QStringList> actual = play(scope, engine, enginesGame, thinks);
        if (const auto [ours, theirs] = std::ranges::mismatch(expected, actual); ours != expected.end())
            return QString("%1, seed %2, mode %3, think %4\noracle: %5\nengine: %6")
                .arg(machine.name, QString::number(seed), QString::number(static_cast<int>(mode)),
                     QString::number(ours - expected.begin()), ours->join("; "), theirs->join("; "));
    }
    for (const QStringList& lines : expected)
        for (const QString& line : lines)
            ++seen[line.left(line.indexOf(' '))];
    for (const auto& [what, times] : oraclesGame.reached.asKeyValueRange())
        seen[what] += times;
    return {};
}

/// With the curves and the one function that need nothing of the machine as the document's.
Document sharingFunctions(Machine machine) {
    Document document;
    document.functions << machine.functions.takeAt(indexNamed(machine.functions, "blend"));
    document.curves = std::exchange(machine.curves, {});
    document.machines << machine;
    return document;
}

Literal literalOf(const QJsonValue& json) {
    return json.isBool() ? Literal(json.toBool()) : json.isDouble() ? Literal(json.toDouble()) : json.toString();
}

/// A line of a worked case's trace, as the part of an account that it covers.
QStringList accountOf(const Machine& machine, const QJsonObject& line) {
    QStringList lines;
    for (const QJsonValue action : line["actions"].toArray()) {
        Values arguments;
        for (const QJsonValue argument : action["args"].toArray())
            arguments << literalOf(argument);
        lines << "act " + callText(action["name"].toString(), arguments);
    }
    lines << "active " + line["active"].toVariant().toStringList().join(", ");
    for (const Declaration& variable : machine.variables)
        lines << "variable " + callText(variable.name, {literalOf(line["variables"][variable.name])});
    return lines;
}

/// Gives the game the inputs of a row of a worked case, and returns its events.
QStringList applyRow(const QStringList& columns, const QStringList& cells, Game& game) {
    for (int column = 0; column < cells.size(); ++column) {
        const QString& cell = cells[column];
        if (!cell.isEmpty() && columns[column].endsWith("Status"))
            game.givenInputs[columns[column]] = cell;
        else if (!cell.isEmpty())
            game.givenInputs[columns[column]] =
                cell == "true" || cell == "false" ? Literal(cell == "true") : Literal(cell.toDouble());
    }
    return cells.value(columns.indexOf("event")).split(' ', Qt::SkipEmptyParts);
}

/// What random machines are too seldom made of.
Machine machineOfRareCases() {
    return test::machineFrom(R"j(
        "inputs": [{"name": "a", "type": "bool"}, {"name": "b", "type": "bool"}, {"name": "c", "type": "bool"},
                   {"name": "n", "type": "number"}, {"name": "crowd", "type": "group"}, {"name": "posts", "type": "spots"}],
        "actions": [{"name": "aim", "parameters": [{"name": "at", "type": "unit"}]},
                    {"name": "walk", "parameters": [{"name": "to", "type": "position"}]}],
        "events": [{"name": "hit", "keep": "random(0, 0.6)", "parameters": [{"name": "power", "type": "number"}]}],
        "variables": [{"name": "felt", "value": 0}],
        "functions": [{"name": "far", "each": {"name": "spot", "in": "posts"}, "score": "xOf(spot) * n * 1e307"}],
        "states": [{"name": "All", "kind": "parallel", "enter": ["send('hit', 7)"], "do": ["felt = hit.power"], "states": [
            {"name": "Gate", "resume": true, "transitions": [{"when": "a and b and c", "to": "Gate", "restart": true}], "states": [
                {"name": "Out", "transitions": [{"when": "a", "to": "Through"}]}, {"name": "Through", "transitions": [{"when": "b and c", "to": "All"}]}]},
            {"name": "Door", "states": [
                {"name": "Wait", "transitions": [{"on": "hit", "to": "Which"}]},
                {"name": "Which", "kind": "choice", "transitions": [{"when": "a", "to": "Inner"}, {"when": "b", "to": "Inner"}, {"to": "Wait"}]},
                {"name": "Room", "claim": "far", "limit": "n", "transitions": [{"when": "c", "to": "Which"}],
                 "states": [{"name": "Hall"}, {"name": "Inner", "claim": "'door'", "claimScope": "world"}]}]},
            {"name": "Round", "timeout": 9, "transitions": [{"when": "succeeded and a", "to": "Try"}],
             "states": [{"name": "Loop", "until": "a and b and c", "transitions": [{"when": "succeeded and b", "to": "Try"}], "states": [
                {"name": "Try", "transitions": [{"when": "c", "to": "Done"}]}, {"name": "Done", "kind": "final"}]}]},
            {"name": "Jobs", "kind": "priority", "states": [
                {"name": "Flee", "when": "a and b"},
                {"name": "Hunt", "kind": "sequence", "resume": true, "when": "c", "each": {"name": "foe", "in": "crowd"},
                 "repeat": true, "busy": "n > 0", "enter": ["aim(foe)"], "states": [{"name": "Near"}, {"name": "Strike", "task": "aim(foe)"}]},
                {"name": "Farm", "kind": "sequence", "resume": true, "each": {"name": "field", "in": "posts"}, "claim": "field",
                 "cooldown": 0.1, "enter": ["walk(field)"], "states": [{"name": "Go"}, {"name": "Dig", "task": "walk(field)"}]},
                {"name": "Idle"}]}]}])j");
}

} // namespace

class OracleTest : public QObject {
    Q_OBJECT

private slots:
    void theInterpreterPassesAWorkedCase_data() {
        QTest::addColumn<QString>("folder");
        for (const QFileInfo& folder :
             QDir(test::sourcePath("tests/data/semantics")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(folder.fileName())) << folder.filePath();
    }

    void theInterpreterPassesAWorkedCase() {
        QFETCH(QString, folder);
        const MachineScope scope(openFile(folder + "/machine.sandtable").document.machines.first(), {});
        const std::vector<Row> rows = readRows(decodeText(readFile(folder + "/inputs.csv")));
        const QList<QByteArray> trace = readFile(folder + "/expected.jsonl").trimmed().split('\n');
        QCOMPARE(countOf(trace), countOf(rows));
        Game game(scope, 0);
        for (const Declaration& input : scope.machine().inputs)
            game.givenInputs[input.name] = initialValue(scope, input);
        Interpreter interpreter(scope, game);
        for (int think = 0; think < trace.size(); ++think) {
            const QJsonObject line = QJsonDocument::fromJson(trace[think]).object();
            const QStringList events = applyRow(rows[0].cells, rows[std::max(think, 1)].cells, game);
            if (think == 0) {
                interpreter.start();
            } else {
                for (const QString& event : events)
                    interpreter.send(event);
                interpreter.think(toMilliseconds(line["time"].toDouble()));
            }
            game.log.removeIf([](const QString& entry) { return !entry.startsWith("act "); });
            QCOMPARE(account(scope.machine(), interpreter, game), accountOf(scope.machine(), line));
        }
    }

    void theEngineAgreesOnRandomMachines() {
        QMap<QString, int> seen;
        const int machines = 600 + qEnvironmentVariableIntValue("SANDTABLE_MORE_MACHINES");
        for (int seed = 1; seed <= machines; ++seed) {
            const test::Recipe sensing{.isPlain = seed % 3 == 2,
                                       .controls = seed % 8 == 1 ? Controls::Army : Controls::Unit};
            const Machine machine = seed % 4 == 1 ? test::randomMachine(seed, sensing) : test::randomMachine(seed);
            const QString difference = disagreement({}, machine, seed, machine.states.end() > 50 ? 12 : 30, seen);
            QVERIFY2(difference.isEmpty(), qPrintable(difference));
        }
        for (const char* word : {"enter", "leave", "fire", "act", "order", "share", "draw", "ignore", "repeat", "warn"})
            QVERIFY2(seen[word] >= 200, word);
    }

    void theEngineAgreesOnRandomMachinesWithTasks() {
        QMap<QString, int> seen;
        const int machines = 300 + qEnvironmentVariableIntValue("SANDTABLE_MORE_MACHINES");
        for (int seed = 1; seed <= machines; ++seed) {
            const Machine machine = test::randomTaskMachine(seed);
            const Document document = seed % 3 == 0 ? sharingFunctions(machine) : Document{{machine}};
            const QString difference = disagreement(document, document.machines[0], seed, 40, seen, allModes);
            QVERIFY2(difference.isEmpty(), qPrintable(difference));
        }
        const QString cases =
            "succeeded by task, succeeded by until, succeeded by lasts, succeeded by nothing to do, failed by "
            "task, failed by failsIf, failed by timeout, ordinary succeeded, ordinary failed, parallel succeeded,"
            " parallel failed, sequence succeeded, sequence failed, sequence goes on, outcome stands against "
            "children, do stopped by an outcome, rule spent by its outcome, task cancelled, status shared, resume"
            " a step, every holds, arrival expired, arrival used late, arrival used by holding, own sends before "
            "arrivals, overflow, merge, nested call, draw in a function, between a curve's points, query finds a "
            "member, query finds nothing, offset, towards, around, member competes outside the list, member "
            "within its cooldown, claim of a text, claim of a unit, claim of a position, claim of a missing "
            "value, claim available as it is held, claim shared by two states, release, rule unavailable, target "
            "unavailable";
        for (const QString& what : cases.split(", "))
            QVERIFY2(seen[what] >= 20, qPrintable(what));
    }

    void theEngineAgreesOnRareCases() {
        QMap<QString, int> seen;
        for (int seed = 1; seed <= 25; ++seed) {
            const QString difference = disagreement({}, machineOfRareCases(), seed, 120, seen, allModes);
            QVERIFY2(difference.isEmpty(), qPrintable(difference));
        }
        const QString cases =
            "arrival kept by a dropped transition, no resume for another member, outcome of children withdrawn, "
            "query skips an infinite score, resume, resume for a member, resume overridden, tie won by the member"
            " to resume for, unavailable around the target, unavailable in a choice";
        for (const QString& what : cases.split(", "))
            QVERIFY2(seen[what] >= 20, qPrintable(what));
    }

    void theEngineAgreesOnTheExamples() {
        QMap<QString, int> seen;
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList({"*.sandtable"})) {
            const Document document = test::example(file.baseName());
            for (const Machine& machine : document.machines) {
                for (int seed = 1; seed <= 4; ++seed) {
                    const QString difference = disagreement(document, machine, seed, 60, seen, allModes);
                    QVERIFY2(difference.isEmpty(), qPrintable(difference));
                }
            }
        }
        QVERIFY(seen["order"] >= 1000);
    }

    void theEngineAgreesOnAMachineInsideAnother() {
        QMap<QString, int> seen;
        for (int seed = 1; seed <= 60; ++seed) {
            Document document;
            document.machines = {test::machineFrom(R"("inputs": [{"name": "hurt", "type": "bool"}], "states": [
                {"name": "Twice", "kind": "parallel", "transitions": [{"when": "hurt", "after": 1, "to": "Twice"}],
                 "states": [{"name": "A", "machine": "Random"},
                            {"name": "B", "machine": "Random", "arguments": {"limit": 1}}]}])"),
                                 test::randomMachine(seed, {.usesTasks = seed % 2 == 0})};
            document.machines[1].id = 1;
            // Both share their events, so `keep` cannot depend on an argument in which they differ.
            for (Event& event : document.machines[1].events)
                event.keep.replace("limit", "2");
            const QString difference = disagreement(document, document.machines[0], seed, 40, seen);
            QVERIFY2(difference.isEmpty(), qPrintable(difference));
        }
        QVERIFY(seen["fire"] >= 500);
    }
};

SANDTABLE_TEST(OracleTest)
#include "oracle_test.moc"
