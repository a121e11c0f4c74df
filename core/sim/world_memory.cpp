#include "sim/world_memory.h"

#include "base/parallel.h"

namespace sandtable::sim {
namespace {

/// All but the setup and the count of commands.
template <class AnyWorld>
auto partsOf(AnyWorld& world) {
    // Naming every member here makes a new one a compile error until it is listed too.
    auto& [tick, random, units, paths, armies, troops, trainings, agents, pieceStates, memory, taskRuns, shared,
           resources, upgrades, freeSlots, nextWaypoints, arrivals, heroes, buffs, sentSignals, visualEffects, waves,
           turn, setup, commandCount, muted] = world;
    return std::tie(tick, random, units, paths, armies, troops, trainings, agents, pieceStates, memory, taskRuns,
                    shared, resources, upgrades, freeSlots, nextWaypoints, arrivals, heroes, buffs, sentSignals,
                    visualEffects, waves, turn, muted);
}

template <class T>
void copyPart(const T& from, T& to) {
    to = from;
}

template <class T>
void copyPart(const std::vector<T>& from, std::vector<T>& to) {
    constexpr std::size_t batch = (std::size_t{256} << 10U) / sizeof(T);
    to.resize(from.size());
    inParallel(static_cast<int>((from.size() + batch - 1) / batch), [&](int part) {
        const std::size_t first = part * batch;
        std::copy_n(&from[first], std::min(batch, from.size() - first), &to[first]);
    });
}

template <class T, class Visit>
void visitBytes(const T& part, const Visit& visit) {
    if constexpr (std::is_trivially_destructible_v<T>) {
        visit(std::as_bytes(std::span(&part, 1)));
    } else if constexpr (requires { part.data(); } && std::is_trivially_destructible_v<typename T::value_type>) {
        visitBytes(std::uint64_t{part.size()}, visit);
        visit(std::as_bytes(std::span(part)));
    } else {
        visitBytes(std::uint64_t{part.size()}, visit);
        for (const auto& inner : part)
            visitBytes(inner, visit);
    }
}

} // namespace

void copyWorld(const World& from, World& to) {
    std::apply(
        [&](auto&... copies) { std::apply([&](auto&... parts) { (copyPart(parts, copies), ...); }, partsOf(from)); },
        partsOf(to));
    to.setup = from.setup;
    to.commandCount = from.commandCount;
}

void visitMemory(const World& world, const std::function<void(std::span<const std::byte>)>& visit) {
    std::apply([&](const auto&... parts) { (visitBytes(parts, visit), ...); }, partsOf(world));
}

std::size_t bytesOf(const World& world) {
    // Lists inside lists, and a map's nodes, cost about this much besides what they hold.
    constexpr std::size_t overhead = 32;
    const std::size_t nodes =
        world.paths.size() + world.troops.size() + world.nextWaypoints.size() + world.arrivals.size();
    std::size_t bytes = sizeof(World) + nodes * overhead;
    visitMemory(world, [&](std::span<const std::byte> part) { bytes += part.size(); });
    return bytes;
}

std::size_t agentValuesAtStart(const Setup& setup) {
    std::size_t values = 0;
    for (const Piece& piece : setup.scenario.pieces)
        if (const int machine = setup.machineNamed(piece.machine); piece.isAgent() && machine != none)
            values += piece.count * (setup.programs[machine]->memorySize + setup.programs[machine]->inputs.size());
    return values;
}

} // namespace sandtable::sim
