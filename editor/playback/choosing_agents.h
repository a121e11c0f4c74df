#pragma once

#include "playback/playback.h"

/// An agent that runs no machine, such as a player, has nothing to show on a diagram. So it is selected and not
/// followed, and the diagram goes on showing the one that was.
namespace sandtable::ui {

/// For an agent that the user has clicked or named.
void chooseAgent(OpenDocument& document, Playback& playback, int agent);
/// That of the one selected piece, if it runs no machine and another is followed. Otherwise none.
int selectedAgentWithoutMachine(const OpenDocument& document, const Playback& playback);

} // namespace sandtable::ui
