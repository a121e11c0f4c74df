// [PATTERN]: times a think in the engine and in the exports, beside code written by hand. Times are in nanoseconds.

#include "base/error.h"
#include "base/files.h"
#include "bench/deciding/comparisons.h"
#include "bench/deciding/engine_side.h"
#include "bench/report.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

namespace sandtable::bench {
namespace {

class Table {
public:
    explicit Table(const QString& pattern) : m_pattern(pattern) {}

    /// Measures only if the pattern asks for the row.
    void row(const QString& name, const QString& peer, double most,
             const std::function<std::optional<Result>()>& measure) const {
        if (const Target target{"decide: " + name, peer, most}; target.name.contains(m_pattern))
            report(target, measure());
    }

    void exportRow(const QString& example, const QString& name, Runtime runtime, double most) const {
        row(example + ", " + name, "by hand", most, [&] {
            const std::optional<Times> times = compare(example, runtime);
            return times ? std::optional(Result{times->exported, times->byHand}) : std::nullopt;
        });
    }

    void engineRow(const QString& example, const QString& peer, Runtime runtime, double Times::* side,
                   double most) const {
        row(example + ", engine", peer, most, [&] {
            const std::optional<Times> times = compare(example, runtime);
            return times ? std::optional(Result{compare(example, Runtime::Cpp)->engine, *times.*side}) : std::nullopt;
        });
    }

    void recorderRow(const QString& language, Runtime runtime, Peer peer) const {
        const QString beside = peer == Peer::Logger ? "a logger by hand" : "a machine by hand that logs";
        const bool isAttached = peer != Peer::PlainExport;
        row((isAttached ? "recording in " : "recorder not attached in ") + language,
            isAttached ? beside : "the export without it", isAttached ? 1.5 : 1.25, [&] {
                const std::optional<Times> times = compareRecorder(runtime, peer);
                return times ? std::optional(Result{times->exported, times->byHand}) : std::nullopt;
            });
    }

private:
    QRegularExpression m_pattern;
};

void fillInRecorder(const Table& table) {
    for (const Peer peer : {Peer::Logger, Peer::LoggingMachine, Peer::PlainExport})
        for (const auto& [language, runtime] : {std::pair{"C++", Runtime::Cpp},
                                                {"Lua 5.4", Runtime::Lua},
                                                {"LuaJIT", Runtime::LuaJit},
                                                {"C#", Runtime::Dotnet},
                                                {"GDScript", Runtime::Godot},
                                                {"JavaScript", Runtime::Node}})
            if (peer != Peer::Logger || runtime == Runtime::Lua || runtime == Runtime::LuaJit ||
                runtime == Runtime::Godot)
                table.recorderRow(language, runtime, peer);
    table.row("recording, bytes a second when idle", {}, 100, [] { return Result{logSizes().idleBytesASecond}; });
    table.row("recording, a ring's bytes after an hour", "after ten minutes", 1.1, [] {
        const LogSizes sizes = logSizes();
        return Result{sizes.ringAfterAnHour, sizes.ringAfterTenMinutes};
    });
}

void fill(const Table& table) {
    table.exportRow("monster", "cpp export", Runtime::Cpp, 1.5);
    table.exportRow("monster", "lua export in Lua 5.4", Runtime::Lua, 1.5);
    table.exportRow("monster", "lua export in LuaJIT", Runtime::LuaJit, 1.5);
    table.exportRow("monster", "csharp export", Runtime::Dotnet, 1.5);
    table.exportRow("monster", "gdscript export", Runtime::Godot, 1.5);
    table.exportRow("monster", "js export", Runtime::Node, 2);
    table.row("monster, lines of Lua", {}, 150,
              [] { return Result{static_cast<double>(readFile("monster.lua").count('\n'))}; });
    table.engineRow("monster", "a C++ switch", Runtime::Cpp, &Times::byHand, 2);
    table.engineRow("monster", "Lua 5.4 by hand", Runtime::Lua, &Times::byHand, 0.25);
    table.row("monster, engine", "Qt SCXML", 1,
              [] { return Result{compare("monster", Runtime::Cpp)->engine, timeOfQtScxml()}; });
    table.row("monster, bytes an agent", {}, 64,
              [] { return Result{static_cast<double>(programOf("monster")->memorySize * sizeof(engine::Value))}; });
    for (const char* example : {"guard", "boss", "hero"}) {
        table.exportRow(example, "cpp export", Runtime::Cpp, 2);
        table.exportRow(example, "lua export in Lua 5.4", Runtime::Lua, 2);
        table.engineRow(example, "the cpp export", Runtime::Cpp, &Times::exported, 4);
    }
    fillInRecorder(table);
}

} // namespace
} // namespace sandtable::bench

int main(int argc, char** argv) {
    using namespace sandtable::bench;
    const QCoreApplication application(argc, argv);
    require(QDir::setCurrent(DECIDING_DIR), "the build's folder is there");
    try {
        fill(Table(QCoreApplication::arguments().value(1)));
    } catch (const sandtable::Error& error) {
        qFatal("%s", qPrintable(error.message()));
    }
}
