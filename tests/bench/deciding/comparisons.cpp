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
    require(round.checksum == checksum, who + " calls the same actions as the engine");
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
std::optional<Times> compareIn(const QString& example, const QString& program, const QStringList& arguments) {
    if (program.isEmpty())
        return std::nullopt;
    const Sides sides = sidesOf(example);
    writeFile(example + ".situations", sides.situations);
    const QString output = outputOf(program, arguments);
    const QStringList words = output.section('\n', -1).split(' ');
    require(words.size() == 4, program + " gives its times\n" + output);
    const std::int64_t checksum = sides.engine().checksum;
    return Times{nanosecondsAThink({words[0].toDouble(), words[1].toLongLong()}, checksum, "the export in " + program),
                 nanosecondsAThink({words[2].toDouble(), words[3].toLongLong()}, checksum, "the peer in " + program)};
}

/// LuaJIT compiles other traces in each process, for either side. So this gives the median of five by their ratios.
std::optional<Times> compareInLuaJit(const QString& example, const QString& program) {
    if (program.isEmpty())
        return std::nullopt;
    std::array<Times, 5> all;
    std::ranges::generate(all, [&] { return compareIn(example, program, {"compare.lua", example}).value_or(Times()); });
    std::ranges::sort(all, {}, [](const Times& times) { return times.exported / times.byHand; });
    return all[all.size() / 2];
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
    const auto onPath = [](const char* program) { return QStandardPaths::findExecutable(program); };
    switch (runtime) {
    case Runtime::Cpp: return compareHere(example);
    case Runtime::Lua: return compareIn(example, onPath("lua5.4"), {"compare.lua", example});
    case Runtime::LuaJit: return compareInLuaJit(example, onPath("luajit"));
    case Runtime::Node: return compareIn(example, onPath("node"), {"compare.mjs"});
    case Runtime::Dotnet: return compareIn(example, compileCSharp(), {"compare.dll"});
    case Runtime::Godot: return compareIn(example, test::findRuntime("godot4"), {"--headless", "-s", "compare.gd"});
    }
    Q_UNREACHABLE();
}

} // namespace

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
