#pragma once

#include "playback/playback.h"

/// What the debugger does with whatever is selected on the diagram. Where that does not fit, each says what would.
namespace sandtable::ui {

/// On entering or leaving the selected states, and on firing the selected transitions.
void toggleBreakpoints(OpenDocument& document, Playback& playback, debug::Breakpoint::On onStates);
void forceTransition(OpenDocument& document, Playback& playback);
void toggleMuting(OpenDocument& document, Playback& playback);

} // namespace sandtable::ui
