#include "sim/watcher.h"

#include "base/tr.h"
#include "sim/log_lines.h"
#include "sim/tasks.h"
#include "sim/turns.h"

namespace sandtable::sim {
namespace {

using engine::Op;

QString outcomeText(const Simulation* simulation, const engine::Program& program, const Happening& judged) {
    const QString& name = program.nameOf(judged.first);
    if (judged.second % 2 == 1)
        return Tr::tr("%1 succeeded").arg(name);
    const auto cause = static_cast<engine::Cause>(judged.second / 2);
    const QString reason =
        judged.failure != none ? failureText(simulation->world(), simulation->context().failures[judged.failure])
        : cause == engine::Cause::FailsIf ? program.machine.states[program.states[judged.first].id].failsIf
        : cause == engine::Cause::Timeout ? Tr::tr("timed out")
                                          : QString();
    return reason.isEmpty() ? Tr::tr("%1 failed").arg(name) : Tr::tr("%1 failed: %2").arg(name, reason);
}

QString describeInWorld(const Simulation& simulation, const Happening& happening) {
    const Setup& setup = simulation.setup();
    const auto unit = [&] { return nameOfUnit(simulation.world(), simulation.world().units[happening.first]); };
    switch (happening.kind) {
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
    // describe() lists every kind, so the compiler points a new one out.
    default: return {};
    }
}

} // namespace

Watcher::Watcher(const Debuggee& debuggee, int agent, const engine::Program& program)
    : m_debuggee(debuggee), m_program(program), m_senses(debuggee.sensesOf(agent, program)), m_evaluator(m_program) {
    const Simulation* simulation = debuggee.simulation();
    if (const int unit = simulation ? simulation->world().agents[agent].unit : none; unit != none) {
        const UnitKind& kind = simulation->setup().kinds[simulation->world().units[unit].kind];
        m_sight = kind.cone < 360 ? 0 : kind.sight;
    }
    m_evaluator.bindForWatching(debuggee.memoryOf(agent), *m_senses, debuggee.clockOf(agent));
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
    return value                      ? valueText(m_debuggee, *value, type)
           : m_evaluator.wasUnknown() ? Tr::tr("unknown")
                                      : Tr::tr("by chance");
}

QString valueText(const Debuggee& debuggee, Value value, expr::Type type) {
    switch (type.base) {
    case expr::Base::Bool: return value.truth() ? "true" : "false";
    case expr::Base::Number: return roundedText(value.number());
    case expr::Base::Text: return expr::quoted(debuggee.textAt(value.index()));
    case expr::Base::Enum: return debuggee.textAt(value.index());
    case expr::Base::Position:
    case expr::Base::Unit:
    case expr::Base::Army:
    case expr::Base::Group:
    case expr::Base::Spots: return debuggee.thingText(value, type.base);
    case expr::Base::Unknown:
    case expr::Base::Nothing: break;
    }
    return {};
}

QString callText(const Debuggee& debuggee, const Happening& call) {
    const engine::Program& program = *debuggee.programOf(call.agent);
    QStringList arguments;
    for (const expr::Type type : argumentTypesOf(program, call))
        arguments << valueText(debuggee, debuggee.arguments()[call.second + arguments.size()], type);
    return nameOfCall(program, call) + '(' + arguments.join(", ") + ')';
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

QString claimText(const Debuggee& debuggee, const engine::Program& program, int state, Value claimed) {
    const expr::Type type = claimTypeOf(program, state);
    const QString text = valueText(debuggee, claimed, type);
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

QString describe(const Debuggee& debuggee, const Happening& happening) {
    const engine::Program* program = debuggee.programOf(happening.agent);
    const auto claimed = [&] {
        return claimText(debuggee, *program, happening.first, debuggee.arguments()[happening.second]);
    };
    switch (happening.kind) {
    case Happening::Kind::Change:
        return happening.first == none ? Tr::tr("starts in %1").arg(program->nameOf(happening.second))
                                       : program->nameOf(happening.first) + " → " + program->nameOf(happening.second);
    case Happening::Kind::Action:
    case Happening::Kind::Order: return callText(debuggee, happening);
    case Happening::Kind::Message: return "“" + debuggee.textAt(happening.first) + "”";
    case Happening::Kind::IgnoredEvent: return unusedEventLine(debuggee.textAt(happening.first));
    case Happening::Kind::RepeatedEvent: return repeatedEventLine(debuggee.textAt(happening.first), happening.second);
    case Happening::Kind::DroppedEvent: return overflowedEventLine(debuggee.textAt(happening.first));
    case Happening::Kind::Judged: return outcomeText(debuggee.simulation(), *program, happening);
    case Happening::Kind::Claimed: return Tr::tr("claims %1").arg(claimed());
    case Happening::Kind::Released: return Tr::tr("gives back %1").arg(claimed());
    case Happening::Kind::Runaway: return engine::explain(static_cast<engine::Runaway>(happening.first));
    case Happening::Kind::DividedByZero: return undefinedArithmeticLine();
    case Happening::Kind::Death:
    case Happening::Kind::Leaked:
    case Happening::Kind::WaveBegan:
    case Happening::Kind::Cast:
    case Happening::Kind::Learned:
    case Happening::Kind::WoreOff:
    case Happening::Kind::Levelled:
    case Happening::Kind::Drank:
    case Happening::Kind::Took:
    case Happening::Kind::Stuck: return describeInWorld(*debuggee.simulation(), happening);
    case Happening::Kind::Restarted: return Tr::tr("Its state is gone after the edit, so its machine starts again.");
    case Happening::Kind::Joined: return Tr::tr("goes on in %1").arg(debuggee.activeNames(happening.agent).join(", "));
    case Happening::Kind::Differs: return Tr::tr("Here the machine does not do what the game did.");
    case Happening::Kind::Gone:
    case Happening::Kind::Fired:
    case Happening::Kind::Hit:
    case Happening::Kind::Appeared:
    case Happening::Kind::Entered:
    case Happening::Kind::Left: break;
    }
    return {};
}

} // namespace sandtable::sim
