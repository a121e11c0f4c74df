#pragma once

#include "debug/log/answers.h"
#include "vm/runner.h"

namespace sandtable::logs {

/// Sets a slot from a Memory, Set or Result entry. Gives its position, or none if the machine has no place for it.
int setSlot(const Version& version, const Entry& entry, engine::Memory memory);
/// Fills an agent's memory from a snapshot, by names. Gives why the machine cannot go on from there, or nothing.
QString adoptSnapshot(const Log& log, const Version& version, const Step& snapshot, engine::Runner& runner,
                      engine::Memory memory);
/// After a start's snapshot: what the think has looked up on the map, for all that lacks a value.
void lookUpFirstValues(Answers& answers, const engine::Program& program, engine::Memory memory);

} // namespace sandtable::logs
