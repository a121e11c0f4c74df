#pragma once

#include "sim/context.h"

/// How the actions and orders that are called as tasks come to succeed or fail.
namespace sandtable::sim {

using Reason = Failure::Reason;
/// How an order ends: nothing if it has been carried out.
using Ending = std::optional<Failure>;

/// Whether a state is active with a task that it has not yet seen end.
inline bool awaitsTask(const engine::Program& program, engine::ConstMemory memory, int state) {
    const int slot = program.states[state].outcome.taskSlot;
    return slot != none && memory[slot].truth() && engine::isActive(program, memory, state);
}

engine::TaskStatus statusOf(const World& world, int agent, int task);
/// "no way to Field"
QString failureText(const World& world, const Failure& failure);

/// The calls from here until Context::starting is cleared are the task's. Unless one of them gives or refuses an
/// order, a built-in action succeeds at once and the designer's own after its `previewSeconds`.
void beginTask(Context& context, int agent, int task);
/// An order cannot even be given. That fails a task which is starting, unless it has tried another before.
void refuseOrder(Context& context, const Failure& failure);
/// The agent, which may be `none`, has been given an order or has had it repeated. A task that is starting follows it.
void followOrder(Context& context, int agent);
/// Ends the tasks that follow the order of an agent, which may be `none`.
void endOrder(Context& context, int agent, const Ending& ending);
/// Whether any task follows the order of an agent, which may be `none`.
bool isOrderOfTask(const World& world, int agent);
/// Ends a task that is running, and stops the order that it alone follows.
void endTask(Context& context, int agent, int task, const Ending& ending);
/// A unit stands still, and an army gathers where it is.
void stopOrder(Context& context, int agent);

inline Failure replacedBy(Word order) {
    return {.reason = Reason::Replaced, .by = static_cast<int>(order)};
}

} // namespace sandtable::sim
