#pragma once

#include "debug/recording.h"

/// Runs that are saved with the hashes that tell whether they still go the same way.
namespace sandtable::debug {

/// A segment from the start, with the recipe that made it, as a run of this document. Throws Error if the document does
/// not give that run, as after an edit on the way.
Replay replayOf(const Document& document, const Recipe& recipe, const Segment& segment);

/// For a run whose hashes or rules are too unlike today's: a note that says so. Otherwise empty.
QString whyNotCompared(const Replay& replay);
/// For a run that is compared and differs: what has changed in the rules since it was saved, if anything.
QString whyItMayDiffer(const Replay& replay);

/// Throws Error if the document has no such scenario or cannot run it.
Recipe recipeOf(const Document& document, const Replay& replay);

/// Whether the world is as it was after that tick, or the replay cannot tell.
bool matches(const Replay& replay, const sim::Simulation& simulation);

/// Runs on to the replay's end, or to the first tick after which the world is not as it was, and gives that.
std::optional<Tick> firstMismatch(Recording& recording, const Replay& replay, const Recording::Visit& afterTick = {});

} // namespace sandtable::debug
