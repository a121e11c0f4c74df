#include "panels/debug/watch_tasks.h"

#include "base/lists.h"
#include "base/tr.h"
#include "playback/debug_commands.h"
#include "sim/claims.h"
#include "sim/events.h"
#include "sim/watcher.h"
#include "widgets/form.h"
#include "widgets/look.h"

#include <QToolButton>

namespace sandtable::ui {
namespace {

using engine::none;

/// The followed agent as it is now.
struct WatchedAgent {
    Playback& playback;
    std::function<bool()> isOutdated;

    const sim::Debuggee& run() const { return *playback.debuggee(); }
    int index() const { return playback.followed(); }
    const engine::Program& program() const { return *run().programOf(index()); }
    engine::ConstMemory memory() const { return run().memoryOf(index()); }

    /// The innermost active state with this task, or none.
    int stateWith(int task) const {
        int found = none;
        if (!isOutdated())
            engine::forEachActive(program(), memory(), [&](int state) {
                found = program().states[state].outcome.task == task ? state : found;
            });
        return found;
    }

    bool canEnd(int task) const { return !isOutdated() && hasRunningTask(playback, stateWith(task)); }

    QString taskLine(int task) const {
        const int state = stateWith(task);
        if (state == none)
            return Tr::tr("not running");
        return run().simulation()
                   ? Tr::tr("%1: %2").arg(program().nameOf(state), sim::taskText(*run().simulation(), index(), state))
                   : Tr::tr("called by %1").arg(program().nameOf(state));
    }

    QString claimLine(int state) const {
        if (isOutdated())
            return {};
        const sim::Simulation* simulation = run().simulation();
        const std::optional<engine::Value> held = !simulation || simulation->world().isAlive(index())
                                                      ? engine::claimOf(program(), memory(), state)
                                                      : std::nullopt;
        // What any other claim would be is known only when it is considered.
        const engine::Instruction& code = program().code[program().states[state].claim.value];
        if (!held && (code.op != engine::Op::Constant || !simulation))
            return Tr::tr("not held");
        const engine::Value value = held.value_or(code.constant);
        const QString what = sim::claimText(run(), program(), state, value);
        const QString others =
            simulation ? sim::agentsText(*simulation, sim::holdersOf(simulation->world(), index(), state, value))
                       : QString();
        if (held)
            return others.isEmpty() ? Tr::tr("holds %1").arg(what) : Tr::tr("holds %1 with %2").arg(what, others);
        return others.isEmpty() ? Tr::tr("%1 is free").arg(what) : Tr::tr("%1 is held by %2").arg(what, others);
    }

    QString waitingLine() const {
        QStringList waiting;
        for (int event = 0; !isOutdated() && event < countOf(program().events); ++event)
            if (const int count = sim::arrivalsWaiting(program(), memory(), event); count > 0)
                waiting << program().events[event].name + (count > 1 ? QString(" × %1").arg(count) : QString());
        return waiting.isEmpty() ? Tr::tr("none") : waiting.join(", ");
    }
};

void addTask(Form& form, const WatchedAgent& agent, int task) {
    const QString name = agent.program().tasks[task].name;
    form.readout({name, Tr::tr("The state that has called it as a task, and how that stands")},
                 [=] { return agent.taskLine(task); });
    if (!agent.run().simulation())
        return;
    const auto addEnding = [&](CommandKind kind, const QString& iconName, const QString& title) {
        QToolButton* button = iconButton(iconName, title, [=] {
            if (agent.canEnd(task))
                agent.playback.command({.kind = kind, .agent = agent.index(), .index = agent.stateWith(task)});
        });
        form.attach(button, [=] { button->setEnabled(agent.canEnd(task)); });
    };
    addEnding(CommandKind::SucceedTask, "check2", Tr::tr("Make %1 succeed").arg(name));
    addEnding(CommandKind::FailTask, "x-lg", Tr::tr("Make %1 fail").arg(name));
}

} // namespace

void addTaskRows(Form& form, Playback& playback, const std::function<bool()>& isOutdated) {
    const WatchedAgent agent{playback, isOutdated};
    const engine::Program& program = agent.program();
    if (!program.tasks.empty())
        form.heading(Tr::tr("Tasks"));
    for (int task = 0; task < countOf(program.tasks); ++task)
        addTask(form, agent, task);
    if (!program.claims.empty())
        form.heading(Tr::tr("Claims"));
    for (const int state : program.claims)
        form.readout({program.nameOf(state), program.machine.states[program.states[state].id].claim},
                     [=] { return agent.claimLine(state); });
    if (program.events.empty() || program.machine.rules != RuleSet::Game)
        return;
    form.heading(Tr::tr("Events"));
    form.readout({Tr::tr("Waiting"), Tr::tr("The events that the next think will find")},
                 [=] { return agent.waitingLine(); });
}

} // namespace sandtable::ui
