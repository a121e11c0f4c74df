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

/// What the start or a think did, and then how the machine stands.
template <class Agent>
QStringList account(const Machine& machine, const Agent& agent, Game& game) {
    QStringList lines = std::exchange(game.log, {});
    // The rules say neither in which order unused events are logged, nor how often a warning is.
    std::sort(std::ranges::find_if(lines, [](const QString& line) { return line.startsWith("ignore "); }), lines.end());
    if (lines.removeAll("no answer") > 0)
        lines << "warn";
    lines << "active " + agent.active().join(", ");
    for (const Declaration& variable : machine.variables)
        if (variable.scope == Scope::Agent)
            lines << "variable " + callText(variable.name, {agent.variable(variable.name)});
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

/// An account of the start and of each think, at uneven times and with events arriving in some.
template <class Agent>
QList<QStringList> play(const MachineScope& scope, Agent& agent, Game& game, int thinks) {
    const Machine& machine = scope.machine();
    const QStringList events = eventsOf(machine);
    agent.start();
    QList<QStringList> accounts{account(machine, agent, game)};
    Milliseconds now = 0;
    for (int think = 0; think < thinks; ++think) {
        if (think > 0) {
            game.beginThink(think);
            now += game.happens("delay", 8) ? 249 + think % 3 : toMilliseconds(machine.interval);
        }
        for (const QString& event : game.happens("events", 2) ? events : QStringList()) {
            Values values;
            if (const Event* declared = findNamed(machine.events, event))
                for (const Declaration& parameter : declared->parameters)
                    values << game.answer(event + parameter.name, scope.typeOf(parameter));
            if (game.happens(event, 3))
                agent.send(event, values);
        }
        agent.think(now);
        accounts << account(machine, agent, game);
    }
    return accounts;
}

/// Where the engine first departs from the interpreter, or nothing. `seen` counts the lines by their first word.
QString disagreement(const Document& document, const Machine& machine, int seed, int thinks, QMap<QString, int>& seen) {
    const engine::Compiled compiled = engine::compile(document, machine);
    if (!compiled.runs())
        return compiled.problems.front().message;
    const MachineScope scope(compiled.program->machine, namesGivenBy(document));
    Game oraclesGame(scope, seed);
    Game enginesGame(scope, seed);
    Interpreter interpreter(scope, oraclesGame);
    EngineAdapter engine(*compiled.program, scope, enginesGame);
    const QList<QStringList> expected = play(scope, interpreter, oraclesGame, thinks);
    const QList<QStringList> actual = play(scope, engine, enginesGame, thinks);
    for (int think = 0; think < expected.size(); ++think) {
        if (actual[think] != expected[think])
            return QString("%1, seed %2, think %3\noracle: %4\nengine: %5")
                .arg(machine.name, QString::number(seed), QString::number(think), expected[think].join("; "),
                     actual[think].join("; "));
        for (const QString& line : expected[think])
            ++seen[line.left(line.indexOf(' '))];
    }
    return {};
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
        if (!cell.isEmpty())
            game.givenInputs[columns[column]] =
                cell == "true" || cell == "false" ? Literal(cell == "true") : Literal(cell.toDouble());
    }
    return cells.value(columns.indexOf("event")).split(' ', Qt::SkipEmptyParts);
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

    void theEngineAgreesOnTheExamples() {
        QMap<QString, int> seen;
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList({"*.sandtable"})) {
            const Document document = test::example(file.baseName());
            for (const Machine& machine : document.machines) {
                for (int seed = 1; seed <= 4; ++seed) {
                    const QString difference = disagreement(document, machine, seed, 60, seen);
                    QVERIFY2(difference.isEmpty(), qPrintable(difference));
                }
            }
        }
        QVERIFY(seen["order"] >= 1000);
    }

    void theEngineAgreesOnAMachineInsideAnother() {
        QMap<QString, int> seen;
        for (int seed = 1; seed <= 30; ++seed) {
            Document document;
            document.machines = {test::machineFrom(R"("inputs": [{"name": "hurt", "type": "bool"}], "states": [
                {"name": "Twice", "kind": "parallel", "transitions": [{"when": "hurt", "after": 1, "to": "Twice"}],
                 "states": [{"name": "A", "machine": "Random"},
                            {"name": "B", "machine": "Random", "arguments": {"limit": 1}}]}])"),
                                 test::randomMachine(seed, {})};
            document.machines[1].id = 1;
            const QString difference = disagreement(document, document.machines[0], seed, 40, seen);
            QVERIFY2(difference.isEmpty(), qPrintable(difference));
        }
        QVERIFY(seen["fire"] >= 500);
    }
};

SANDTABLE_TEST(OracleTest)
#include "oracle_test.moc"
