#include "debug/interventions.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::debug {
namespace {

using engine::Value;
using sim::Command;
using sim::Simulation;

int positionOfName(const QStringList& names, const QString& name) {
    if (!names.contains(name))
        throw Error(Tr::tr("An intervention names “%1”, which the run does not have.").arg(name) +
                    didYouMean(name, names));
    return static_cast<int>(names.indexOf(name));
}

QStringList agentNames(const Simulation& simulation) {
    QStringList names;
    for (int agent = 0; agent < countOf(simulation.world().agents); ++agent)
        names << simulation.nameOf(agent);
    return names;
}

bool setsData(CommandKind kind) {
    return kind == CommandKind::SetInput || kind == CommandKind::SetVariable || kind == CommandKind::Send;
}

bool endsTask(CommandKind kind) {
    return kind == CommandKind::SucceedTask || kind == CommandKind::FailTask;
}

QStringList dataNames(const engine::Program& program, CommandKind kind) {
    return kind == CommandKind::Send ? namesOf(program.events)
                                     : namesOf(kind == CommandKind::SetInput ? program.inputs : program.variables);
}

expr::Type dataType(const engine::Program& program, CommandKind kind, int index, int value) {
    if (kind == CommandKind::Send)
        return program.eventValues[program.events[index].values.first + value].type;
    return (kind == CommandKind::SetInput ? program.inputs : program.variables)[index].type;
}

Value valueFor(const Simulation& simulation, const Literal& literal, expr::Type type) {
    const sim::World& world = simulation.world();
    const auto* point = std::get_if<QPointF>(&literal);
    if (point && type == expr::Base::Unit) {
        const auto nearest = std::ranges::min_element(world.units, {}, [&](const sim::Unit& unit) {
            return std::pair(!unit.isAlive(), distance(unit.position, *point));
        });
        return nearest == world.units.end() ? Value() : world.valueOf(static_cast<int>(nearest - world.units.begin()));
    }
    // Texts are numbered before a run, and the setup is shared between threads.
    const auto* text = std::get_if<QString>(&literal);
    if (text && !engine::isOpaque(type) && simulation.setup().texts->find(*text) < 0)
        throw Error(Tr::tr("An intervention gives the value “%1”, which no machine knows.").arg(*text));
    return sim::resolve(simulation.setup(), world, literal, type);
}

Literal literalFor(const Simulation& simulation, Value value, expr::Type type) {
    const sim::World& world = simulation.world();
    if (!engine::isOpaque(type))
        return engine::plainLiteral(value, type, *simulation.setup().texts);
    if (type == expr::Base::Position && sim::isSomewhere(sim::positionIn(value)))
        return sim::positionIn(value);
    if (type == expr::Base::Army && sim::slotIn(value) >= 0)
        return simulation.nameOf(world.armies[sim::slotIn(value)].agent);
    const sim::Unit* unit = type == expr::Base::Unit ? world.find(value) : nullptr;
    if (!unit)
        return {};
    const bool isNamed = unit->army == engine::none && unit->piece != engine::none &&
                         sim::copyNumberOf(world, unit->agent) == 0 &&
                         !simulation.setup().piece(unit->piece).name.isEmpty();
    return isNamed ? Literal(simulation.setup().piece(unit->piece).name) : unit->position;
}

QStringList stateNamesIn(const engine::Program* program) {
    QStringList names;
    for (int state = 0; program && state < countOf(program->states); ++state)
        names << (state == 0 ? QString() : program->nameOf(state));
    return names;
}

/// A transition is known by its source and its place there, from 1.
void aimAtState(Command& command, const engine::Program* program, const Intervention& intervention) {
    command.index = positionOfName(stateNamesIn(program), intervention.name);
    if (endsTask(intervention.kind)) {
        if (program->states[command.index].outcome.task == engine::none)
            throw Error(Tr::tr("An intervention ends the task of “%1”, which has none.").arg(intervention.name));
        return;
    }
    if (intervention.kind == CommandKind::Mute) {
        command.value = Value::ofTruth(intervention.values.value(0) != Literal(false));
        return;
    }
    const engine::Range transitions = program->states[command.index].transitions;
    const double place = parseNumber(literalText(intervention.values.value(0))).value_or(1);
    if (!(place >= 1 && place <= transitions.count))
        throw Error(Tr::tr("An intervention forces transition %1 of “%2”, which has %3.")
                        .arg(numberText(place), intervention.name)
                        .arg(transitions.count));
    command.index = transitions.first + static_cast<int>(place) - 1;
}

void nameState(Intervention& intervention, const engine::Program& program, const Command& command) {
    const bool mutes = intervention.kind == CommandKind::Mute;
    const int state = mutes ? command.index : program.transitions[command.index].source;
    intervention.name = stateNamesIn(&program).value(state);
    intervention.values = {mutes ? Literal(command.value.truth())
                                 : Literal(command.index - program.states[state].transitions.first + 1.0)};
}

} // namespace

bool isForAgent(CommandKind kind) {
    return kind != CommandKind::Build && kind != CommandKind::StartWave;
}

Command commandFor(const Simulation& simulation, const Intervention& intervention) {
    const CommandKind kind = intervention.kind;
    Command command{.kind = kind, .agent = engine::none, .point = intervention.at};
    const bool needsAgent = isForAgent(kind) && (isUnset(intervention.unit) || kind == CommandKind::Attack);
    if (needsAgent)
        command.agent = positionOfName(agentNames(simulation), intervention.agent);
    (kind == CommandKind::Attack ? command.value : command.unit) =
        valueFor(simulation, intervention.unit, expr::Base::Unit);
    if (kind == CommandKind::SetHealth)
        command.value = Value::ofNumber(parseNumber(literalText(intervention.values.value(0))).value_or(0));
    if (kind == CommandKind::Build) {
        command.index = positionOfName(namesOf(simulation.setup().kinds), intervention.name);
        command.team = positionOfName(namesOf(simulation.setup().scenario.teams) << QString(), intervention.team);
    }
    const engine::Program* program = needsAgent ? simulation.programOf(command.agent) : nullptr;
    if (kind == CommandKind::Force || kind == CommandKind::Mute || endsTask(kind))
        aimAtState(command, program, intervention);
    if (!setsData(kind))
        return command;
    command.index = positionOfName(program ? dataNames(*program, kind) : QStringList(), intervention.name);
    const int count = kind == CommandKind::Send ? program->events[command.index].values.count : 1;
    for (int value = 0; value < count; ++value)
        command.values.push_back(
            valueFor(simulation, intervention.values.value(value), dataType(*program, kind, command.index, value)));
    if (kind != CommandKind::Send)
        command.value = command.values.front();
    return command;
}

void intervene(Simulation& simulation, const QList<Intervention>& interventions) {
    for (const Intervention& intervention : interventions)
        if (intervention.tick == simulation.world().tick)
            simulation.command(commandFor(simulation, intervention));
}

Intervention interventionFor(const Simulation& simulation, const Command& command) {
    if (!command.kind)
        throw Error(Tr::tr("The document was edited during this run. Restart it, then make the test."));
    const CommandKind kind = *command.kind;
    Intervention intervention{.tick = static_cast<int>(command.tick), .kind = kind, .at = command.point};
    intervention.unit =
        literalFor(simulation, kind == CommandKind::Attack ? command.value : command.unit, expr::Base::Unit);
    if (isForAgent(kind))
        intervention.agent = agentNames(simulation).value(command.agent);
    if (kind == CommandKind::SetHealth)
        intervention.values = {command.value.number()};
    if (kind == CommandKind::Build) {
        intervention.name = simulation.setup().kinds.value(command.index).name;
        intervention.team = simulation.setup().scenario.teams.value(command.team).name;
    }
    if (kind == CommandKind::Force || kind == CommandKind::Mute)
        nameState(intervention, *simulation.programOf(command.agent), command);
    if (endsTask(kind))
        intervention.name = stateNamesIn(simulation.programOf(command.agent)).value(command.index);
    if (setsData(kind)) {
        const engine::Program& program = *simulation.programOf(command.agent);
        intervention.name = dataNames(program, kind).value(command.index);
        for (const Value value : kind == CommandKind::Send ? command.values : std::vector{command.value})
            intervention.values << literalFor(simulation, value,
                                              dataType(program, kind, command.index, countOf(intervention.values)));
    }
    return intervention;
}

} // namespace sandtable::debug
