#pragma once

#include "sim/world.h"

namespace sandtable::sim {

/// As an assignment, but a large world is copied on all cores.
void copyWorld(const World& from, World& to);
/// Visits all the bytes that a world holds, but for its setup and its count of commands.
void visitMemory(const World& world, const std::function<void(std::span<const std::byte>)>& visit);
/// About how much memory a copy takes.
std::size_t bytesOf(const World& world);
/// How many values the machines of a new world's agents hold together.
std::size_t agentValuesAtStart(const Setup& setup);

} // namespace sandtable::sim
