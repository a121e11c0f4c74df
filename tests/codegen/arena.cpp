#include "arena.h"

#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "codegen/classes/source_reader.h"
#include "codegen/whole/folders.h"
#include "codegen/whole/parts.h"
#include "runtimes.h"
#include "sim/simulation.h"
#include "support/files.h"

namespace sandtable::test {
namespace {

using namespace codegen;

constexpr Random arenaDice{12345};

int ticksOf(const Scenario& scenario) {
    return qRound(scenario.seconds * scenario.ticksPerSecond);
}

QString labelOf(const sim::World& world, const sim::Unit& unit) {
    return unit.piece == none ? '*' + world.setup->kinds[unit.kind].name : sim::nameOfUnit(world, unit);
}

QString describedValue(const sim::World& world, engine::Value value, Type type) {
    const auto rounded = [](double number) {
        return '#' + QString::number(std::floor(std::clamp(number, -1e9, 1e9) * 1000 + 0.5), 'f', 0);
    };
    if (type == Base::Number)
        return rounded(value.number());
    if (const QPointF point = sim::positionIn(value); type == Base::Position)
        return sim::isSomewhere(point) ? rounded(point.x()) + '|' + rounded(point.y()) : QString();
    if (type == Base::Unit)
        return world.find(value) ? labelOf(world, *world.find(value)) : QString();
    return literalText(engine::plainLiteral(value, type, *world.setup->texts));
}

/// Empty for what the export does not tell.
QString lineOf(const sim::Simulation& run, const sim::Happening& happening) {
    using enum sim::Happening::Kind;
    const sim::World& world = run.world();
    if (happening.kind == Appeared)
        return labelOf(world, world.units[happening.first]) + "|appears";
    if (happening.kind != Change && happening.kind != Action && happening.kind != Message)
        return {};
    const engine::Program& program = *run.programOf(happening.agent);
    QStringList parts{labelOf(world, world.units[world.agents[happening.agent].unit])};
    const auto state = [&](int index) { return index == none || index == 0 ? QString() : program.nameOf(index); };
    if (happening.kind == Change)
        parts << state(happening.first) + '>' + state(happening.second);
    else if (happening.kind == Message)
        parts << "message" << (*program.texts)[happening.first];
    else if (program.actions[happening.first].cancels != none)
        return {};
    else
        parts << program.declaredAction(happening.first).name;
    for (int index = 0; happening.kind == Action && index < countOf(program.actions[happening.first].types); ++index)
        parts << describedValue(world, run.context().arguments[happening.second + index],
                                program.actions[happening.first].types[index]);
    return parts.join('|');
}

void fillInGiven(Whole& whole, const Document& document) {
    Package& package = whole.package;
    const auto method = [&](const char* name) -> Symbol& {
        return package.symbols[package.member(package.typeNamed("Given"), name)];
    };
    const auto numbers = [&](const std::vector<double>& values) {
        ThinVector<Expr> elements;
        std::ranges::transform(values, std::back_inserter(elements), ir::number);
        return ir::give(package.list(Base::Number, elements));
    };
    for (int index = 0; index < document.scenarios.size(); ++index) {
        const Scenario& scenario = document.scenarios[index];
        const Map& map = scenario.map;
        const auto answer = [&](Symbol& given, const Block& body) {
            const bool isLast = index + 1 == document.scenarios.size();
            given.body += isLast ? body : ir::when(ir::equal(given.parameters[0], ir::number(index)), body);
        };
        const double wall = map.rows[0].contains('#') ? static_cast<double>(map.rows[0].indexOf('#')) : -1e6;
        answer(method("scenario"), ir::give(builtin(Builtin::New, whole.scenarios[index])));
        answer(method("figures"), numbers({map.width() * map.scale, map.height() * map.scale, wall * map.scale,
                                           static_cast<double>(ticksOf(scenario)), 1.0 / scenario.ticksPerSecond}));
    }
    std::vector<double> dice(1500);
    std::ranges::generate(dice, [random = arenaDice]() mutable { return random.next(); });
    method("dice").body = numbers(dice);
    method("count").body = ir::give(ir::number(countOf(document.scenarios)));
    method("ground").body = ir::give(package.text(arenaMap(1, 1).terrain[0].name));
}

/// Each is noted, and then left to its preview.
void overrideActions(Package& package) {
    const Type puppet = package.typeNamed("Puppet");
    const Expr self = builtin(Builtin::This, puppet);
    for (const int own : package[package.typeNamed("Host")].members) {
        Symbol action = package.symbols[own];
        if (action.type != Base::Nothing || action.tags.contains("task"))
            continue;
        ThinVector<Expr> values;
        for (const Expr& parameter : action.parameters) {
            const Type type = parameter.type;
            const Base base = package.is(type, TypeDefinition::Kind::Enum) ? Base::Enum
                              : type.base == Base::Unknown                 ? Base::Unit
                                                                           : type.base;
            values.insert(values.end(), boxed(package, parameter, base));
        }
        action.body =
            ir::evaluate(package.use(self, "note",
                                     {package.text(action.name), package.list(package.typeNamed("Value"), values)})) +
            action.body;
        action.overrides = own;
        package.add(puppet, action);
    }
}

QString withRecording(const QString& arena) {
    return patched(
        arena,
        {{"static ground(): string;", "static ground(): string;\n    static tuning(): string[];"},
         {"private index: number = 0;", "private index: number = 0;\n    private hasRing: boolean = false;"},
         {"arena.play(index);", "arena.hasRing = false; arena.play(index); arena.hasRing = true; arena.play(index);"},
         {"this.index = index;", "this.index = index;\n        this.lines.push(\"begin\");"},
         {"this.crew.populate();", R"(
        if (!this.hasRing) { this.crew.record((line: string): void => this.keep(line), 0); }
        this.crew.populate();)"},
         {"Geometry.wrapped(tick, 23) == 6", "tick == 3"},
         {"this.reload();", R"(
        if (this.hasRing) { this.crew.record(null, 1000); }
        else if (!this.crew.tune(this.tuning())) { this.log("needs a rebuild"); })"},
         {"this.crew.clear();", R"(
        this.crew.flush();
        this.crew.dump((line: string): void => this.keep(line));
        this.crew.clear();)"},
         {"    log(line: string): void {", R"(
    tuning(): Map<string, string> {
        const parts = Given.tuning();
        const values: Map<string, string> = new Map();
        for (let index = 0; index + 1 < parts.length; index += 2) { values.set(parts[index], parts[index + 1]); }
        return values;
    }
    keep(line: string): void { this.lines.push("log|" + line); }
    log(line: string): void {)"}});
}

/// With a tuning, it has the recorder.
Whole wholeWithArena(const Document& document, const std::optional<QString>& tuning) {
    if (const std::vector<Problem> errors = errorsOfWhole(document); !errors.empty())
        throw Error(errors.front().message);
    Whole whole = wholeOf(document, tuning.has_value());
    const QString arena = QString::fromUtf8(readFile(sourcePath("tests/data/exports/arena.ts")));
    // The arena's names mean its own members, whatever the document's inputs and actions are called.
    const std::vector<int> own = std::exchange(whole.package[whole.package.typeNamed("Host")].members, {});
    classes::readSources(whole.package, {{"arena", tuning ? withRecording(arena) : arena}});
    whole.package[whole.package.typeNamed("Host")].members = own;
    fillInGiven(whole, document);
    if (Package& package = whole.package; tuning) {
        ThinVector<Expr> parts;
        for (const QString& line : tuning->split('\n').filter("\t"))
            for (const QString& part : {line.section('\t', 0, 0), line.section('\t', 1)})
                parts.push_back(package.text(part));
        package.symbols[package.member(package.typeNamed("Given"), "tuning")].body =
            ir::give(package.list(Base::Text, parts));
    }
    overrideActions(whole.package);
    return whole;
}

QString runInCpp(const Workshop& workshop, const std::vector<File>& files) {
    QString main = "#include <iostream>\n";
    for (const File& file : files)
        main += file.path.endsWith(".cpp") ? "#include \"game/" + file.path + "\"\n" : QString();
    workshop.write(
        "main.cpp",
        main + "int main() { for (const auto& line : sandtable::Arena::playAll()) std::cout << line << '\\n'; }\n");
    const QString said = compileCpp(workshop, {"-D_GLIBCXX_ASSERTIONS", "main.cpp"});
    return said.isEmpty() ? workshop.run("./main", {}) : said;
}

QString runInCSharp(const Workshop& workshop, const CSharp& csharp) {
    workshop.write(
        "main.cs",
        "static class Program { static void Main() { System.Console.OutputEncoding = new System.Text.UTF8Encoding(false);"
        "System.Console.Write(string.Join(\"\\n\", Sandtable.Arena.PlayAll().ToArray())); } }\n");
    const QString said = csharp.compile(workshop, {"main.cs", "game/*.cs"});
    return said.isEmpty() ? csharp.run(workshop) : said;
}

QString runInGodot(const Workshop& workshop) {
    const Godot godot{findRuntime("godot4")};
    workshop.copy("tests/data/exports/strict.gd");
    workshop.write("override.cfg", godot.run(workshop, "strict.gd", {"settings"}) + '\n');
    return godot.runLines(workshop, {"print('\\n'.join(load('res://game/sandtable.gd').Arena.play_all()))"});
}

QStringList playWhole(Whole whole, const QString& runtime) {
    MakePrinter* const makePrinter = runtime.startsWith("lua") ? luaClasses
                                     : runtime == "node"       ? jsClasses
                                     : runtime == "g++"        ? cppClasses
                                     : runtime == "godot4"     ? gdscriptClasses
                                                               : csharpClasses;
    const std::vector<File> files = filesOf(whole, *makePrinter(whole.package, {}));
    const Workshop workshop;
    workshop.write("game", files);
    if (runtime.startsWith("lua"))
        return workshop.run(runtime, {"-e", R"(print(table.concat(require("game.init").Arena.playAll(), "\n")))"})
            .split('\n');
    if (runtime == "node")
        return workshop
            .run(runtime,
                 {"-e", R"(import("./game/index.js").then(game => console.log(game.Arena.playAll().join("\n"))))"})
            .split('\n');
    if (runtime == "g++")
        return runInCpp(workshop, files).split('\n');
    if (runtime == "godot4")
        return runInGodot(workshop).split('\n');
    return runInCSharp(workshop, {runtime == "dotnet" ? findRuntime(runtime) : QString()}).split('\n');
}

/// The preview gives a new unit the place of a fallen one, so within a tick they think in another order.
void sortWaveUnits(QStringList& lines) {
    const auto isOfWave = [](const QString& line) { return line.section('|', 2, 2).startsWith('*'); };
    for (auto first = lines.begin(); (first = std::find_if(first, lines.end(), isOfWave)) != lines.end();) {
        const auto last = std::find_if_not(first, lines.end(), isOfWave);
        std::sort(std::exchange(first, last), last);
    }
}

/// Where regions change in one think, the preview pairs the states by their order and an export by their regions. So
/// such a think gets one line, with those that were left and those that were entered.
void joinChanges(QStringList& lines) {
    QStringList joined;
    for (const QString& line : std::as_const(lines)) {
        const QString who = line.section('|', 0, 2) + '|';
        const auto isChange = [&](const QString& one) {
            return one.startsWith(who) && one.count('|') == 3 && one.count('>') == 1;
        };
        if (joined.isEmpty() || !isChange(line) || !isChange(joined.last())) {
            joined << line;
            continue;
        }
        const auto side = [&](int index) {
            QStringList names = joined.last().mid(who.size()).split('>')[index].split(',')
                                << line.mid(who.size()).split('>')[index];
            names.removeAll("");
            names.removeDuplicates();
            return names.join(',');
        };
        joined.last() = who + side(0) + '>' + side(1);
    }
    lines = joined;
}

} // namespace

QStringList arenaRuntimes() {
    return {"lua5.1", "luajit", "lua5.4", "node", "g++", "mono", "dotnet", "godot4"};
}

bool hasArenaRuntime(const QString& runtime) {
    return (runtime != "dotnet" && runtime != "godot4") || !findRuntime(runtime).isEmpty();
}

QStringList playInPreview(const Document& document) {
    QStringList lines;
    for (int index = 0; index < document.scenarios.size(); ++index) {
        const sim::SetupResult made = sim::makeSetup(document, document.scenarios[index]);
        if (!made.setup)
            throw Error(made.errors.front().message);
        sim::Simulation run(made.setup, 1);
        sim::World world = run.world();
        for (sim::Agent& agent : world.agents)
            agent.random = arenaDice;
        run.restore(world);
        for (int tick = 0; tick < ticksOf(document.scenarios[index]); ++tick) {
            run.step();
            for (const sim::Happening& happening : run.happenings())
                if (const QString line = lineOf(run, happening); !line.isEmpty())
                    lines += QString("%1|%2|%3").arg(index).arg(happening.time).arg(line).split('\n');
        }
    }
    return lines;
}

QStringList playInExport(const Document& document, const QString& runtime) {
    return playWhole(wholeWithArena(document, std::nullopt), runtime);
}

QStringList recordInExport(const Document& document, const QString& runtime, const QString& tuning) {
    return playWhole(wholeWithArena(document, tuning), runtime);
}

QString firstDifference(QStringList preview, QStringList exported) {
    for (QStringList* lines : {&preview, &exported}) {
        sortWaveUnits(*lines);
        joinChanges(*lines);
    }
    const auto isAlike = [](const QString& a, const QString& b) {
        if (!a.startsWith('#') || !b.startsWith('#'))
            return a.trimmed() == b.trimmed();
        return std::abs(a.mid(1).toDouble() - b.mid(1).toDouble()) <= 1 + 1e-6 * std::abs(a.mid(1).toDouble());
    };
    for (int index = 0; index < std::max(preview.size(), exported.size()); ++index)
        if (!std::ranges::equal(preview.value(index).split('|'), exported.value(index).split('|'), isAlike))
            return "after\n" + preview.mid(std::max(0, index - 4), std::min(index, 4)).join('\n') +
                   "\nthe preview has\n" + preview.mid(index, 4).join('\n') + "\nand the export\n" +
                   exported.mid(index, 12).join('\n');
    return {};
}

Map arenaMap(int width, int height, int wall) {
    QString row(width, '.');
    if (wall >= 0)
        row[wall] = '#';
    return {.rows = QStringList(height, row)};
}

} // namespace sandtable::test
