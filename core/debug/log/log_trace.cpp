#include "debug/log/log_trace.h"

#include "debug/dry_run/group_cells.h"
#include "sim/watcher.h"

namespace sandtable::logs {
namespace {

Literal loggedLiteral(const Log& log, Value value, expr::Type type) {
    if (expr::isList(type.base)) {
        QStringList names;
        for (const Value member : membersOf(value))
            names << literalText(log.things.literalOf(member));
        return names.isEmpty() ? Literal() : debug::groupText(names);
    }
    if (engine::isOpaque(type))
        return log.things.literalOf(value);
    return type == expr::Base::Bool     ? Literal(value.truth())
           : type == expr::Base::Number ? Literal(value.number())
                                        : log.things.textAt(value.index());
}

void addHappening(TraceLine& line, const LogPlayer& player, const sim::Happening& happening,
                  const LiteralOf& literalOf) {
    using enum sim::Happening::Kind;
    const engine::Program& program = *player.programOf(happening.agent);
    if (happening.kind == Action || happening.kind == Order) {
        TracedAction& action = line.actions.emplace_back(TracedAction{sim::nameOfCall(program, happening)});
        for (const expr::Type type : sim::argumentTypesOf(program, happening))
            action.arguments << literalOf(player.arguments()[happening.second + action.arguments.size()], type);
    } else if (happening.kind == Fired) {
        line.fired << program.transitions[happening.first].id;
    } else if (happening.kind == Judged) {
        (happening.second % 2 == 1 ? line.succeeded : line.failed) << program.nameOf(happening.first);
    } else if (happening.kind == IgnoredEvent || happening.kind == RepeatedEvent || happening.kind == DroppedEvent ||
               happening.kind == DividedByZero) {
        line.warnings << sim::describe(player, happening);
    }
}

TraceLine lineOf(const LogPlayer& player, int agent, const LiteralOf& literalOf) {
    TraceLine line{.time = player.clockOf(agent)};
    for (const sim::Happening& happening : player.happenings())
        addHappening(line, player, happening, literalOf);
    describeMemory(line, *player.programOf(agent), player.memoryOf(agent), literalOf,
                   [&](int variable) { return sim::Watcher(player, agent).variable(variable); });
    return line;
}

} // namespace

std::optional<TraceEnd> traceOf(const Source& source, int agent, bool explains,
                                const std::function<void(const TraceLine&)>& onLine) {
    const LiteralOf literalOf = std::bind_front(loggedLiteral, std::cref(*source.log));
    debug::Explainer explainer(spellingBy(literalOf));
    LogPlayer player(source, {agent});
    player.observe(agent, explains ? &explainer : nullptr);
    for (int think = 0;;) {
        const LogPlayer::Agent before = player.moment().agents[agent];
        const int explained = explainer.thinks();
        if (!player.stepAgent(agent))
            return std::nullopt;
        if (!player.differences().empty() && !explains) {
            player.restore(agent, before);
            player.observe(agent, &explainer);
            player.stepAgent(agent);
        }
        const std::vector<LogPlayer::Differing>& differences = player.differences();
        const bool hasThought = player.thinksOf(agent) != before.thinks;
        const bool isShown =
            player.programOf(agent) && (hasThought ? differences.empty() || !differences[0].isCutShort
                                                   : think == 0 && engine::hasStarted(player.memoryOf(agent)));
        if (isShown) {
            TraceLine line = lineOf(player, agent, literalOf);
            line.think = think;
            if (explains && explainer.thinks() != explained)
                addReasons(line, explainer);
            onLine(line);
        }
        if (!differences.empty())
            return TraceEnd{differences[0], hasThought ? think : std::max(think - 1, 0),
                            explainer.thinks() != explained ? explainer.sentences() : QStringList()};
        think += isShown ? 1 : 0;
    }
}

} // namespace sandtable::logs
