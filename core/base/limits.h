#pragma once

/// Input past one of these is refused by name. docs/file-format.md lists them for users.
namespace sandtable::limits {

inline constexpr int fileBytes = 64 * 1024 * 1024;
inline constexpr int states = 20'000;
inline constexpr int stateLevels = 64;
inline constexpr int expressionLevels = 200;
inline constexpr int mapSide = 4096;
inline constexpr int terrains = 256;
inline constexpr int units = 200'000;
inline constexpr int arguments = 16;   ///< Of one action, event or function.
inline constexpr int functions = 1000; ///< Of one machine or document; and as many curves.
inline constexpr int functionSize =
    10'000; ///< Names, numbers and operators, with those of the functions that it calls.
inline constexpr int curvePoints = 256;
inline constexpr int keptEvents = 16;     ///< Arrivals of one event that wait.
inline constexpr int restingMembers = 64; ///< For which one rule keeps a `cooldown`.
inline constexpr int scxmlSteps = 1000;   ///< Taken at one instant.
inline constexpr int queuedEvents = 64;   ///< Of one agent, under `scxml` rules.

// Of what a short file can stand for.
inline constexpr int insertedSize = 10'000'000;   ///< Characters, of all the copies of inner machines in one machine.
inline constexpr int programSize = 8'000'000;     ///< Names, numbers and operators of one machine.
inline constexpr int errors = 100'000;            ///< That are looked for in one machine.
inline constexpr int agentValues = 2'000'000'000; ///< In the memories of a run's agents, which an int counts.

// Of a game's log.
inline constexpr int logMegabytes = 1024;
inline constexpr int logLineBytes = 1024 * 1024;
inline constexpr int logHours = 24;
inline constexpr int logThinks = 100'000'000;

} // namespace sandtable::limits
