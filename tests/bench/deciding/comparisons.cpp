#include "bench/deciding/comparisons.h"

#include "base/files.h"
#include "bench/deciding/sides.h"
#include "bench/report.h"
#include "support/tool.h"

#include <QStandardPaths>

#include <cmath>
#include <map>

namespace sandtable::bench {
namespace {

Sides sidesOf(const QString& example) {
    const std::map<QString, Sides (*)()> makers{
        {"monster", monsterSides}, {"guard", guardSides}, {"boss", bossSides}, {"hero", heroSides}};
    return makers.at(example)();
}

double nanosecondsAThink(const Round& round, std::int64_t checksum, const QString& who) {
    require(round.checksum == checksum, who + " does the same as the other side");
    return round.seconds * 1e9 / (agentCount * thinkCount);
}

Times compareHere(const QString& example) {
    const Sides sides = sidesOf(example);
    const std::int64_t checksum = sides.engine().checksum;
    Times best{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < 60; ++round) {
        best.exported = std::min(best.exported, nanosecondsAThink(sides.exported(), checksum, example + ".h"));
        best.byHand = std::min(best.byHand, nanosecondsAThink(sides.byHand(), checksum, example + "_by_hand.h"));
        best.engine = std::min(best.engine, nanosecondsAThink(sides.engine(), checksum, "a later round"));
    }
    return best;
}

QString outputOf(const QString& program, const QStringList& arguments) {
    const test::ToolOutput output = test::runTool(program, arguments);
    require(output.succeeded, program + " succeeds\n" + output.out + output.err);
    return output.out.trimmed();
}

/// The program's last line has the export's best seconds and its checksum, and then the peer's.
std::optional<Times> compareIn(const QString& example, const QString& program, const QStringList& arguments,
                               bool logs = false) {
    if (program.isEmpty())
        return std::nullopt;
    const Sides sides = sidesOf(example);
    writeFile(example + ".situations", sides.situations);
    const QString output = outputOf(program, arguments);
    const QStringList words = output.section('\n', -1).split(' ');
    require(words.size() == 4, program + " gives its times\n" + output);
    const std::int64_t checksum = logs ? words[3].toLongLong() : sides.engine().checksum;
    return Times{nanosecondsAThink({words[0].toDouble(), words[1].toLongLong()}, checksum, "the export in " + program),
                 nanosecondsAThink({words[2].toDouble(), words[3].toLongLong()}, checksum, "the peer in " + program)};
}

/// LuaJIT compiles other traces in each process, for either side. So this gives the median of five by their ratios.
std::optional<Times> medianOf(const std::function<std::optional<Times>()>& measure) {
    if (!measure())
        return std::nullopt;
    std::array<Times, 5> all;
    std::ranges::generate(all, [&] { return measure().value_or(Times()); });
    std::ranges::sort(all, {}, [](const Times& times) { return times.exported / times.byHand; });
    return all[all.size() / 2];
}

QString onPath(const char* program) {
    return QStandardPaths::findExecutable(program);
}

/// Gives the program that runs compare.dll, if there is one.
QString compileCSharp() {
    QString dotnet = test::findRuntime("dotnet");
    if (!dotnet.isEmpty()) {
        writeFile("compare.runtimeconfig.json", test::dotnetRuntimeConfig);
        outputOf(dotnet, test::csharpCompilerArguments(dotnet) + QStringList{"-optimize", "-out:compare.dll", "*.cs"});
    }
    return dotnet;
}

std::optional<Times> compareAfresh(const QString& example, Runtime runtime) {
    switch (runtime) {
    case Runtime::Cpp: return compareHere(example);
    case Runtime::Lua: return compareIn(example, onPath("lua5.4"), {"compare.lua", example});
    case Runtime::LuaJit:
        return medianOf([&] { return compareIn(example, onPath("luajit"), {"compare.lua", example}); });
    case Runtime::Node: return compareIn(example, onPath("node"), {"compare.mjs"});
    case Runtime::Dotnet: return compareIn(example, compileCSharp(), {"compare.dll"});
    case Runtime::Godot: return compareIn(example, test::findRuntime("godot4"), {"--headless", "-s", "compare.gd"});
    }
    Q_UNREACHABLE();
}

Times compareRecorderHere(bool isAttached) {
    const auto [own, peer] = recorderSides(isAttached);
    const std::int64_t checksum = peer().checksum;
    Times best{HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < 60; ++round) {
        best.exported = std::min(best.exported, nanosecondsAThink(own(), checksum, "recorded.h"));
        best.byHand = std::min(best.byHand, nanosecondsAThink(peer(), checksum, "its peer"));
    }
    return best;
}

} // namespace

std::optional<Times> compareRecorder(Runtime runtime, Peer peer) {
    const bool isAttached = peer != Peer::PlainExport;
    const QString logged = peer == Peer::Logger ? "monster_with_logger" : "monster_logged_by_hand";
    const auto in = [=](const QString& program, const QStringList& arguments, const QString& ending) {
        const QStringList files = isAttached ? QStringList{"monster_recording" + ending, logged + ending}
                                             : QStringList{"recorded" + ending, "monster" + ending};
        return compareIn("monster", program, arguments + files, isAttached);
    };
    switch (runtime) {
    case Runtime::Cpp: return compareRecorderHere(isAttached);
    case Runtime::Lua: return in(onPath("lua5.4"), {"compare.lua", "monster"}, ".lua");
    case Runtime::LuaJit: return medianOf([&] { return in(onPath("luajit"), {"compare.lua", "monster"}, ".lua"); });
    case Runtime::Node: return in(onPath("node"), {"compare.mjs"}, ".mjs");
    case Runtime::Dotnet:
        return compareIn("monster", compileCSharp(), {"compare.dll", isAttached ? "recording" : "unattached"},
                         isAttached);
    case Runtime::Godot: return in(test::findRuntime("godot4"), {"--headless", "-s", "compare.gd", "--"}, ".gd");
    }
    Q_UNREACHABLE();
}

LogSizes logSizes() {
    const QStringList words = outputOf("lua5.4", {"log_sizes.lua"}).split(' ');
    return {words.value(0).toDouble(), words.value(1).toDouble(), words.value(2).toDouble()};
}

std::optional<Times> compare(const QString& example, Runtime runtime) {
    static std::map<std::pair<QString, Runtime>, std::optional<Times>> made;
    if (!made.contains({example, runtime}))
        made[{example, runtime}] = compareAfresh(example, runtime);
    return made[{example, runtime}];
}

double timeOfQtScxml() {
    const Side side = monsterInQtScxml();
    const std::int64_t checksum = monsterSides().engine().checksum;
    const auto round = [&] { return nanosecondsAThink(side(), checksum, "Qt SCXML"); };
    return std::min({round(), round(), round()});
}

} // namespace sandtable::bench
