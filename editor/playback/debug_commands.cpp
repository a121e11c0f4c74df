#include "playback/debug_commands.h"

#include "base/lists.h"
#include "debug/satisfying.h"
#include "sim/tasks.h"

namespace sandtable::ui {
namespace {

/// Null, with a message, unless the followed agent runs the machine that is shown.
const engine::Program* runningProgram(OpenDocument& document, const Playback& playback) {
    if (playback.simulation() && playback.agentOfMachine() != engine::none)
        return playback.followedProgram();
    emit document.messageWanted(playback.log() ? Playback::tr("What a log holds has happened, and cannot be changed.")
                                : playback.waitsToBeAsked() ? Playback::howToPrepare()
                                                            : Playback::tr("Nobody on the map runs this machine."));
    return nullptr;
}

/// The followed program's id for the first that is selected.
int selectedCopy(const OpenDocument& document, const Playback& playback, Part part) {
    return playback.copyOf({part, document.selection().idsOf(part).value(0, noId)});
}

} // namespace

void toggleBreakpoints(OpenDocument& document, Playback& playback, debug::Breakpoint::On onStates) {
    QList<debug::Breakpoint> breakpoints = playback.breakpoints();
    for (const Item item : document.selection().items) {
        if (item.part != Part::Transition && (item.part != Part::State || item.id == rootState))
            continue;
        const debug::Breakpoint wanted{item.part == Part::State ? onStates : debug::Breakpoint::On::Fire,
                                       document.machine().id, item.id};
        if (breakpoints.removeIf([&](const debug::Breakpoint& other) {
                return other.on == wanted.on && other.machine == wanted.machine && other.id == wanted.id;
            }) == 0)
            breakpoints << wanted;
    }
    if (breakpoints == playback.breakpoints())
        emit document.messageWanted(Playback::tr("Select a state or a transition to stop at."));
    playback.setBreakpoints(breakpoints);
}

void forceTransition(OpenDocument& document, Playback& playback) {
    const engine::Program* program = runningProgram(document, playback);
    if (!program)
        return;
    const int transition = indexWithId(program->transitions, selectedCopy(document, playback, Part::Transition));
    if (transition < 0 || !engine::isActive(*program, playback.simulation()->memoryOf(playback.followed()),
                                            program->transitions[transition].source))
        emit document.messageWanted(Playback::tr("Select a transition that leaves an active state."));
    else
        playback.command({.kind = sim::Command::Kind::Force, .agent = playback.followed(), .index = transition});
}

bool hasRunningTask(const Playback& playback, int state) {
    const sim::World& world = playback.simulation()->world();
    const int agent = playback.followed();
    const engine::Program& program = *world.programOf(agent);
    return state != engine::none && sim::awaitsTask(program, world.memoryOf(agent), state) &&
           sim::statusOf(world, agent, program.states[state].outcome.task) == engine::TaskStatus::Running;
}

void endRunningTask(OpenDocument& document, Playback& playback, CommandKind ending) {
    const engine::Program* program = runningProgram(document, playback);
    if (!program)
        return;
    int state = indexWithId(program->states, selectedCopy(document, playback, Part::State));
    if (!hasRunningTask(playback, state))
        for (state = countOf(program->states) - 1; state >= 0 && !hasRunningTask(playback, state);)
            --state;
    if (state < 0)
        emit document.messageWanted(Playback::tr("The followed agent has no task that is running."));
    else
        playback.command({.kind = ending, .agent = playback.followed(), .index = state});
}

void toggleMuting(OpenDocument& document, Playback& playback) {
    const engine::Program* program = runningProgram(document, playback);
    if (!program)
        return;
    const StateId id = selectedCopy(document, playback, Part::State);
    const int rule = indexWithId(program->states, id);
    if (!engine::canMute(*program, rule)) {
        emit document.messageWanted(Playback::tr("Select a rule. The last cannot be muted, as it is the fallback."));
        return;
    }
    const bool isMuted =
        std::ranges::count(playback.simulation()->world().muted, std::pair(program->machine.id, id)) > 0;
    playback.command({.kind = sim::Command::Kind::Mute,
                      .agent = playback.followed(),
                      .value = engine::Value::ofTruth(!isMuted),
                      .index = rule});
}

void makeConditionTrue(OpenDocument& document, Playback& playback, TransitionId id) {
    const engine::Program* program = runningProgram(document, playback);
    if (!program)
        return;
    const int transition = indexWithId(program->transitions, playback.copyOf({Part::Transition, id}));
    if (transition < 0) {
        emit document.messageWanted(Playback::tr("Select a transition that leaves an active state."));
        return;
    }
    const debug::Satisfaction plan = debug::satisfy(*playback.simulation(), playback.followed(), transition);
    for (const sim::Command& command : plan.commands)
        playback.command(command);
    if (plan.isPossible && playback.recording() && !playback.isPlaying())
        playback.runTo(playback.recording()->tick() + plan.ticks);
    emit document.messageWanted(plan.obstacle);
}

std::optional<engine::Value> valueOfText(const sim::Simulation& run, const QString& text, expr::Type type) {
    const std::optional<Literal> literal = parseLiteral(text, type.base);
    const auto* name = literal && !engine::isOpaque(type) ? std::get_if<QString>(&*literal) : nullptr;
    // The texts of a run are numbered before it starts.
    if (!literal || (name && run.setup().texts->find(*name) < 0))
        return {};
    return sim::resolve(run.setup(), run.world(), *literal, type);
}

} // namespace sandtable::ui
