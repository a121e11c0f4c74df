#include "sim/watcher.h"

#include "base/tr.h"
#include "sim/log_lines.h"
#include "sim/tasks.h"
#include "sim/turns.h"

namespace sandtable::sim {
namespace {

using engine::Op;

QString callText(const Simulation& simulation, const engine::Program& program, const Happening& call) {
    QStringList arguments;
    for (const expr::Type type : program.actions[call.first].types)
        arguments << valueText(simulation, simulation.context().arguments[call.second + arguments.size()], type);
    return program.declaredAction(call.first).name + '(' + arguments.join(", ") + ')';
}

QString outcomeText(const Simulation& simulation, const engine::Program& program, const Happening& judged) {
    const QString& name = program.nameOf(judged.first);
    if (judged.second % 2 == 1)
        return Tr::tr("%1 succeeded").arg(name);
    const auto cause = static_cast<engine::Cause>(judged.second / 2);
    const QString reason =
        judged.failure != none ? failureText(simulation.world(), simulation.context().failures[judged.failure])
        : cause == engine::Cause::FailsIf ? program.machine.states[program.states[judged.first].id].failsIf
        : cause == engine::Cause::Timeout ? Tr::tr("timed out")
                                          : QString();
    return reason.isEmpty() ? Tr::tr("%1 failed").arg(name) : Tr::tr("%1 failed: %2").arg(name, reason);
}

} // namespace

Watcher::Watcher(const Simulation& simulation, int agent, const engine::Program& program)
    : m_simulation(simulation), m_program(program), m_senses(simulation.context()), m_evaluator(m_program) {
    m_senses.setAgent(agent);
    if (const int unit = simulation.world().agents[agent].unit; unit != none) {
        const UnitKind& kind = simulation.setup().kinds[simulation.world().units[unit].kind];
        m_sight = kind.cone < 360 ? 0 : kind.sight;
    }
    m_evaluator.bindForWatching(simulation.memoryOf(agent), m_senses,
                                simulation.context().clock() - simulation.world().agents[agent].startedAt);
}

std::optional<Value> Watcher::variable(int index) {
    return value(m_program.variables[index].scope == Scope::Agent ? Op::Variable : Op::Shared, index);
}

QStringList Watcher::readings(int node) {
    QStringList found;
    collectReadings(m_program.code[node], found);
    found.removeDuplicates();
    return found;
}

void Watcher::collectReadings(const engine::Instruction& node, QStringList& found) {
    QString name;
    if (node.op == Op::Input)
        name = m_program.inputs[node.index].name;
    else if (node.op == Op::Variable || node.op == Op::Shared)
        name = m_program.variables[node.index].name;
    else if (node.op == Op::Call)
        name = m_program.functions[node.index].definition.name;
    else if (node.op == Op::Sensor ||
             (node.op == Op::Language && node.type == expr::Base::Number && node.operands.count == 0))
        name = descriptorOf(node.word).name;
    if (!name.isEmpty()) {
        found << name + " = " + text(m_evaluator.watch(node), node.type);
        return;
    }
    for (const engine::Instruction& operand : m_program.codeIn(node.operands))
        collectReadings(operand, found);
}

std::vector<double> Watcher::sensedRadii() {
    std::vector<double> radii;
    for (const engine::Instruction& node : m_program.code) {
        if (node.op != Op::Sensor || descriptorOf(node.word).answer != AnswerKind::Circle)
            continue;
        if (node.operands.count == 0) {
            if (m_sight > 0)
                radii.push_back(m_sight);
            continue;
        }
        // Anything else might read the arguments of an action that is not running.
        const Op radius = m_program.code[node.operands.first].op;
        if (radius == Op::Constant || radius == Op::Parameter || radius == Op::Variable)
            radii.push_back(value(node.operands.first).value_or(Value()).number());
    }
    std::ranges::sort(radii);
    radii.erase(std::unique(radii.begin(), radii.end()), radii.end());
    return radii;
}

QString Watcher::text(std::optional<Value> value, expr::Type type) const {
    return value ? valueText(m_simulation, *value, type) : Tr::tr("by chance");
}

QString valueText(const Simulation& simulation, Value value, expr::Type type) {
    const World& world = simulation.world();
    switch (type.base) {
    case expr::Base::Bool: return value.truth() ? "true" : "false";
    case expr::Base::Number: return roundedText(value.number());
    case expr::Base::Text: return expr::quoted((*simulation.setup().texts)[value.index()]);
    case expr::Base::Position: {
        const QPointF position = positionIn(value);
        return isSomewhere(position) ? positionText(position) : Tr::tr("nowhere");
    }
    case expr::Base::Unit: return world.find(value) ? nameOfUnit(world, *world.find(value)) : Tr::tr("nobody");
    case expr::Base::Army:
        return slotIn(value) < 0 ? Tr::tr("no army") : simulation.nameOf(world.armies[slotIn(value)].agent);
    case expr::Base::Group: return Tr::tr("group of %1").arg(value.index());
    case expr::Base::Spots: return Tr::tr("%1 spots").arg(value.index());
    case expr::Base::Enum: return (*simulation.setup().texts)[value.index()];
    case expr::Base::Unknown:
    case expr::Base::Nothing: break;
    }
    return {};
}

QString agentsText(const Simulation& simulation, const std::vector<int>& agents) {
    constexpr int mostNamed = 3;
    QStringList names;
    for (int index = 0; index < std::min(countOf(agents), mostNamed); ++index)
        names << simulation.nameOf(agents[index]);
    return countOf(agents) > mostNamed
               ? Tr::tr("%1 and %2 more").arg(names.join(", "), QString::number(countOf(agents) - mostNamed))
               : names.join(", ");
}

QString claimText(const Simulation& simulation, const engine::Program& program, int state, Value claimed) {
    const expr::Type type = claimTypeOf(program, state);
    const QString text = valueText(simulation, claimed, type);
    return type == expr::Base::Position ? Tr::tr("the spot %1").arg(text) : text;
}

QString taskText(const Simulation& simulation, int agent, int state) {
    const engine::Program& program = *simulation.programOf(agent);
    if (!engine::isActive(program, simulation.memoryOf(agent), state))
        return {};
    const int task = program.states[state].outcome.task;
    switch (statusOf(simulation.world(), agent, task)) {
    case engine::TaskStatus::Running: return Tr::tr("running");
    case engine::TaskStatus::Succeeded: return Tr::tr("succeeded");
    case engine::TaskStatus::Failed: break;
    }
    return Tr::tr("failed: %1").arg(failureText(simulation.world(), simulation.world().taskOf(agent, task).failure));
}

QString describe(const Simulation& simulation, const Happening& happening) {
    const engine::Program* program = simulation.programOf(happening.agent);
    const Setup& setup = simulation.setup();
    const engine::Texts& texts = *setup.texts;
    const auto unit = [&] { return nameOfUnit(simulation.world(), simulation.world().units[happening.first]); };
    const auto claimed = [&] {
        return claimText(simulation, *program, happening.first, simulation.context().arguments[happening.second]);
    };
    switch (happening.kind) {
    case Happening::Kind::Change:
        return happening.first == none ? Tr::tr("starts in %1").arg(program->nameOf(happening.second))
                                       : program->nameOf(happening.first) + " → " + program->nameOf(happening.second);
    case Happening::Kind::Action: return callText(simulation, *program, happening);
    case Happening::Kind::Message: return "“" + texts[happening.first] + "”";
    case Happening::Kind::IgnoredEvent: return unusedEventLine(texts[happening.first]);
    case Happening::Kind::RepeatedEvent: return repeatedEventLine(texts[happening.first], happening.second);
    case Happening::Kind::DroppedEvent: return overflowedEventLine(texts[happening.first]);
    case Happening::Kind::Judged: return outcomeText(simulation, *program, happening);
    case Happening::Kind::Claimed: return Tr::tr("claims %1").arg(claimed());
    case Happening::Kind::Released: return Tr::tr("gives back %1").arg(claimed());
    case Happening::Kind::Runaway: return engine::explain(static_cast<engine::Runaway>(happening.first));
    case Happening::Kind::DividedByZero: return undefinedArithmeticLine();
    case Happening::Kind::Death:
        return simulation.world().units[happening.first].agent == none ? Tr::tr("%1 falls").arg(unit())
                                                                       : Tr::tr("falls");
    case Happening::Kind::Leaked: return Tr::tr("%1 gets through").arg(unit());
    case Happening::Kind::WaveBegan: return Tr::tr("Wave %1 begins").arg(happening.first);
    case Happening::Kind::Cast: return Tr::tr("casts %1").arg(setup.skills[happening.second].name);
    case Happening::Kind::Learned: return Tr::tr("learns %1").arg(setup.skills[happening.second].name);
    case Happening::Kind::WoreOff: return Tr::tr("%1 wears off").arg(setup.skills[happening.second].name);
    case Happening::Kind::Levelled: return Tr::tr("reaches level %1").arg(happening.second);
    case Happening::Kind::Drank: return Tr::tr("uses %1").arg(setup.items[happening.second].name);
    case Happening::Kind::Took: {
        const Piece& item = setup.piece(happening.second);
        return Tr::tr("takes %1").arg(item.name.isEmpty() ? item.kind : item.name);
    }
    case Happening::Kind::Stuck:
        return Tr::tr("%1 has thought %2 times without a move, so its turn is ended.")
            .arg(simulation.nameOf(happening.agent))
            .arg(mostIdleThinks);
    case Happening::Kind::Restarted: return Tr::tr("Its state is gone after the edit, so its machine starts again.");
    case Happening::Kind::Fired:
    case Happening::Kind::Hit:
    case Happening::Kind::Appeared:
    case Happening::Kind::Entered:
    case Happening::Kind::Left: break;
    }
    return {};
}

} // namespace sandtable::sim
