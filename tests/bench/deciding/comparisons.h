#pragma once

#include <QString>

#include <optional>

/// Sides take turns for several rounds, and each one's best counts. All must give the engine's checksum, or the program
/// ends. A comparison is made once, however often it is asked for.
namespace sandtable::bench {

/// Nanoseconds of processor time for one think.
struct Times {
    double exported = 0;
    double byHand = 0;
    double engine = 0; ///< Only beside C++.
};

enum class Runtime { Cpp, Lua, LuaJit, Node, Dotnet, Godot };

/// Nothing if the runtime is not installed. Only C++ and Lua have peers for other examples than the monster.
std::optional<Times> compare(const QString& example, Runtime runtime);
double timeOfQtScxml();
/// What the monster's export with the recorder is set beside.
enum class Peer {
    PlainExport,   ///< Then no recorder is attached.
    Logger,        ///< By hand, between the plain export and its host. Only in Lua and GDScript.
    LoggingMachine ///< By hand, with its logging written into each branch.
};
/// The two sides must also agree in the length of what they write.
std::optional<Times> compareRecorder(Runtime runtime, Peer peer);

struct LogSizes {
    double idleBytesASecond = 0;
    double ringAfterAnHour = 0; ///< The most bytes so far, as is the next.
    double ringAfterTenMinutes = 0;
};
LogSizes logSizes();

} // namespace sandtable::bench
