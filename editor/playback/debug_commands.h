#pragma once

#include "playback/playback.h"

/// What the debugger does with whatever is selected on the diagram. Where that does not fit, each says what would.
namespace sandtable::ui {

/// On entering or leaving the selected states, and on firing the selected transitions.
void toggleBreakpoints(OpenDocument& document, Playback& playback, debug::Breakpoint::On onStates);
void forceTransition(OpenDocument& document, Playback& playback);
void toggleMuting(OpenDocument& document, Playback& playback);
/// Whether a state of the followed agent's program, which may be `none`, is active with a task that has not ended.
bool hasRunningTask(const Playback& playback, int state);
/// That of the selected state if it has one running, or else of the innermost state that has.
void endRunningTask(OpenDocument& document, Playback& playback, CommandKind ending);

/// Sends a transition's event and sets what its condition needs, or says why it cannot. A paused run goes on until the
/// transition has fired.
void makeConditionTrue(OpenDocument& document, Playback& playback, TransitionId id);

/// What a person has typed, as a value of the run. Nothing if it is of another type, or a text that no machine knows.
std::optional<engine::Value> valueOfText(const sim::Simulation& run, const QString& text, expr::Type type);

} // namespace sandtable::ui
