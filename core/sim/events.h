#pragma once

#include "sim/context.h"
#include "vm/host.h"

namespace sandtable::sim {

/// Whether the agent's machine will think again before its memory is cleared.
bool isListening(const Context& context, int agent);
/// Makes an event visible in the next think of an agent that has a machine, or logs that there will be none.
void postEvent(Context& context, int agent, int event, engine::Arguments values);
/// The same for an event of the sender's, which the agent's machine may lack or declare differently. The
/// agent may be `none`.
void deliverEvent(Context& context, int agent, const engine::Program& sender, Value text, engine::Arguments values);
/// Posts `noiseEvent` to the others within the radius.
void makeNoise(Context& context, int maker, double radius);
/// How many arrivals the next think will find, under `game` rules.
int arrivalsWaiting(const engine::Program& program, engine::ConstMemory memory, int event);
/// Counts one more arrival of an event that was already waiting.
void countRepeat(Arrivals& arrivals, int agent, int event);

} // namespace sandtable::sim
