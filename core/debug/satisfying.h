#pragma once

#include "debug/history/history.h"

namespace sandtable::debug {

/// What makes a transition's condition true.
struct Satisfaction {
    bool isPossible = false;
    std::vector<sim::Command> commands; ///< They set inputs, or variables if inputs will not do, and send its event.
    Tick ticks = 0;                     ///< Until it then fires, or else until the next think.
    QString obstacle;                   ///< Why it is not possible, or why it would not fire all the same.
};

/// For one of the agent's transitions, by its position in the program. The run is left as it is.
Satisfaction satisfy(const sim::Simulation& simulation, int agent, int transition);

/// The events that a transition waits for and that the designer can send, by their positions in the program.
QList<int> eventsOf(const engine::Program& program, const engine::TransitionCode& transition);
/// Those of all active states, in order of priority.
QList<int> awaitedEvents(const engine::Program& program, engine::ConstMemory memory);
/// Whether the designer answers an input, and not its `preview` or a task.
bool isSetByHand(const engine::Datum& input);

/// At least 1: the ticks after which an agent with a machine will have thought once more.
Tick ticksToNextThink(const sim::Simulation& simulation, int agent);

} // namespace sandtable::debug
