#include "trial.h"

#include "base/error.h"
#include "base/lists.h"
#include "formats/sandtable/document_file.h"

namespace sandtable::test {
namespace {

std::shared_ptr<const sim::Setup> setupOrThrow(const sim::SetupResult& made) {
    if (!made.setup) {
        qWarning("%s", qPrintable(made.errors.front().message));
        throw Error(made.errors.front().message);
    }
    return made.setup;
}

} // namespace

Document documentWith(const QString& keys, const QString& scenario, const QStringList& rows) {
    QString text =
        "{'sandtable': 1, " + keys + ", 'scenarios': [{'name': 'S', " + scenario + ", 'map': {'rows': ['.']}}]}";
    Document document = readDocument(text.replace('\'', '"').replace('`', "\\\"").toUtf8());
    document.scenarios[0].map.rows = rows.isEmpty() ? QStringList(20, QString(40, '.')) : rows;
    document.scenarios[0].teams = {{"A"}, {"B"}, {"C"}};
    return document;
}

Trial::Trial(const Document& document, int scenario, int seed)
    : simulation(setupOrThrow(sim::makeSetup(document, document.scenarios[scenario])), seed) {}

void Trial::step() {
    simulation.step();
    logHappenings();
}

void Trial::command(const sim::Command& command) {
    simulation.command(command);
    logHappenings();
}

void Trial::adopt(const Document& edited) {
    if (!sim::canAdopt(simulation.setup(), edited))
        throw Error("The run cannot adopt this edit.");
    command(sim::Command::adopting(setupOrThrow(sim::remakeSetup(simulation.setup(), edited))));
}

void Trial::logHappenings() {
    for (const sim::Happening& happening : simulation.happenings())
        if (const QString text = sim::describe(simulation, happening); !text.isEmpty())
            log << (happening.agent == engine::none ? text : simulation.nameOf(happening.agent) + ": " + text);
}

void Trial::run(double seconds) {
    runUntil([] { return false; }, seconds);
}

bool Trial::runUntil(const std::function<bool()>& condition, double mostSeconds) {
    for (const Milliseconds end = simulation.now() + toMilliseconds(mostSeconds); simulation.now() < end;) {
        step();
        if (condition())
            return true;
    }
    return false;
}

int Trial::agent(const QString& name) const {
    return world().pieceStates.at(simulation.setup().pieceNamed(name)).agent;
}

QString Trial::state(const QString& name) const {
    const engine::Program& program = *simulation.programOf(agent(name));
    QStringList names;
    for (const int leaf : engine::activeLeaves(program, simulation.memoryOf(agent(name))))
        names << program.nameOf(leaf);
    return names.join(", ");
}

QString Trial::value(const QString& name, const QString& datum) const {
    sim::Watcher watcher(simulation, agent(name));
    const engine::Program& program = watcher.program();
    if (const int input = indexNamed(program.inputs, datum); input >= 0)
        return watcher.text(watcher.value(engine::Op::Input, input), program.inputs[input].type);
    const int variable = indexNamed(program.variables, datum);
    const expr::Type type = program.variables.at(variable).type;
    return watcher.text(watcher.variable(variable), type);
}

void Trial::set(const QString& name, const QString& variable, double number) {
    simulation.command({.kind = sim::Command::Kind::SetVariable,
                        .agent = agent(name),
                        .value = sim::Value::ofNumber(number),
                        .index = indexNamed(simulation.programOf(agent(name))->variables, variable)});
}

void Trial::send(const QString& name, const QString& event) {
    simulation.command({.kind = sim::Command::Kind::Send,
                        .agent = agent(name),
                        .index = indexNamed(simulation.programOf(agent(name))->events, event)});
}

void Trial::setHealth(const QString& name, double health) {
    simulation.command(
        {.kind = sim::Command::Kind::SetHealth, .agent = agent(name), .value = sim::Value::ofNumber(health)});
}

void Trial::place(const QString& name, QPointF position) {
    simulation.command({.kind = sim::Command::Kind::Place, .agent = agent(name), .point = position});
}

} // namespace sandtable::test
