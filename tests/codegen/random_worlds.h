#pragma once

#include "model/document.h"

/// Documents for the arena, each with a scenario for every seed from 1.
namespace sandtable::test {

/// Units that stand still among places, routes, zones and a wall, and show what the standard sensors say.
Document sensingWorlds(int seeds);
/// Units that give every order in turn, as tasks too, and call, tell, share and fight.
Document busyWorlds(int seeds);
/// Tables of waves at several tick rates, and a tower that shoots and calls the next wave early.
Document waveWorlds(int seeds);
/// Three units run a random machine, and a fourth tells them its events.
Document randomMachineWorlds(int seeds);

} // namespace sandtable::test
