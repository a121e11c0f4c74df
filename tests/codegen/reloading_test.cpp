// A running game goes on with a newer export, as a run in the editor goes on after an edit.

#include "base/lists.h"
#include "codegen/generate.h"
#include "codegen/tuning.h"
#include "debug/log/log_reader.h"
#include "debug/log/log_run.h"
#include "edits/structure.h"
#include "godot_project.h"
#include "runtimes.h"
#include "sim/watcher.h"
#include "support/files.h"
#include "support/game_logs.h"
#include "support/test.h"
#include "support/tool.h"

using namespace sandtable;

namespace {

constexpr int thinksBeforeReload = 5;
constexpr int thinksAfterReload = 12;

constexpr auto clockwork = R"j("interval": 0.25,
    "parameters": [{"name": "stride", "value": 1}], "variables": [{"name": "n", "value": 0}],
    "curves": [{"name": "gain", "points": [[0, 1], [100, 1]]}],
    "states": [{"name": "Outer", "exit": ["n = n + 1000"], "states": [
        {"name": "First", "transitions": [{"after": 0.5, "to": "Second"}]},
        {"name": "Second", "do": ["n = n + stride * gain(n)"], "transitions": [{"after": 2, "to": "Third"}]},
        {"name": "Third", "enter": ["n = n + 100"], "transitions": [{"when": "n > 0", "for": 0.5, "to": "Last"}]}]},
      {"name": "Last"}])j";

Document clockworkWith(const QList<std::pair<QString, QString>>& edits = {}) {
    return withScenario({{test::machineFrom(test::patched(clockwork, edits))}});
}

/// The state and `n` after each think that follows the edit.
QString storyInEditor(const Document& edited) {
    const Document document = clockworkWith();
    sim::Simulation run(sim::makeSetup(document, document.scenarios[0]).setup, 1);
    const auto think = [&] {
        for (const std::int64_t thinks = run.thinksOf(0); run.thinksOf(0) == thinks;)
            run.step();
    };
    while (run.clockOf(0) <= 250 * thinksBeforeReload)
        run.step();
    run.command(sim::Command::adopting(sim::remakeSetup(run.setup(), edited).setup));
    QStringList lines;
    for (int count = 0; count < thinksAfterReload; ++count) {
        think();
        const double n = sim::Watcher(run, 0).variable(indexNamed(run.programOf(0)->variables, "n")).value().number();
        lines << run.activeNames(0).join(',') + ' ' + QString::number(n);
    }
    return lines.join('\n');
}

/// The same document, with its ids, as the editor has it after these edits.
Document editedClockwork(const std::function<void(Machine&)>& edit) {
    Document document = clockworkWith();
    edit(document.machines[0]);
    return document;
}

Transition& transitionFrom(Machine& machine, const QString& state) {
    return machine.transitions.edit(machine.states[findState(machine, state)].transitions.front());
}

void writeVersions(const test::Workshop& workshop, const QString& target, const QString& suffix,
                   const Document& edited) {
    workshop.write("older" + suffix, codegen::generate(target, clockworkWith(), 0, 0, {.records = true}).code);
    workshop.write("newer" + suffix, codegen::generate(target, edited, 0, 0, {.records = true}).code);
}

QString storyInLua(const Document& edited) {
    const test::Workshop workshop;
    writeVersions(workshop, "lua", ".lua", edited);
    return workshop.run("lua5.1", {"-e", QString(R"(local m = require("older").new({})
        for _ = 1, %1 do m:think(0.25) end
        m = m:reload(require("newer"))
        for _ = 1, %2 do m:think(0.25) print(table.concat(m:active(), ",") .. " " .. m:get("n")) end)")
                                             .arg(thinksBeforeReload)
                                             .arg(thinksAfterReload)});
}

QString storyInJs(const Document& edited) {
    const test::Workshop workshop;
    writeVersions(workshop, "js", ".mjs", edited);
    return workshop.run("node", {"--input-type=module", "-e",
                                 QString(R"(let m = new (await import("./older.mjs")).default({});
        for (let n = 0; n < %1; ++n) m.think(0.25);
        m = m.reload(await import("./newer.mjs"));
        for (let n = 0; n < %2; ++n) { m.think(0.25); console.log(`${m.active()} ${m.get("n")}`); })")
                                     .arg(thinksBeforeReload)
                                     .arg(thinksAfterReload)});
}

QString storyInGodot(const Document& edited) {
    const test::Workshop workshop;
    writeVersions(workshop, "gdscript", ".gd", edited);
    return test::Godot().runLines(
        workshop, {"var m = load('res://older.gd').new(self)",
                   QString("for _n in range(%1): m.think(0.25)").arg(thinksBeforeReload),
                   "m = m.reload(load('res://newer.gd'))", QString("for _n in range(%1):").arg(thinksAfterReload),
                   "    m.think(0.25)", "    print(PoolStringArray(m.active()).join(','), ' ', m.get_value('n'))"});
}

/// Its states have other numbers, and it has a variable, an input and an action that the game has not heard of.
Document withRage(Document document) {
    Machine& monster = document.machines[0];
    monster.parameters[0].value = 9.0;
    monster.variables << Declaration{.name = "anger", .type = expr::Base::Number, .value = 1.0};
    monster.inputs << Declaration{.name = "IsAlone", .type = expr::Base::Bool, .preview = "count(allies) == 0"};
    monster.actions << Action{.name = "Roar", .preview = {"stop()"}};
    const StateId rage = addState(monster, rootState, "Rage");
    monster.states.edit(rage).enter = {"Roar()", "anger = anger + 1"};
    monster.states.edit(rootState).children.move(3, 1);
    addTransition(monster, {.source = findState(monster, "Attack"), .target = rage, .when = "IsAlone"});
    return document;
}

/// The first agent's states at the end, unless the log does not replay on these versions.
QString endOfReplay(const QByteArray& lines, const Document& older, const Document& newer) {
    const auto log = logs::readLog(lines);
    const auto versions = std::make_shared<logs::Versions>(log, older);
    versions->add(newer);
    logs::LogRun run(logs::Source::of(log, versions));
    run.extend(run.source().tickOf(log->latest));
    run.seek(run.source().tickOf(log->latest - 500));
    return run.difference() ? run.difference()->summary : (versions->notes() + run.present().activeNames(0)).join(", ");
}

} // namespace

class ReloadingTest : public QObject {
    Q_OBJECT

    /// The game in `older` has the export in `newer` copied over its own, in the middle of the fight.
    static void writeGame(const test::Workshop& workshop, const QString& target, bool isWhole) {
        const Document monster = test::example("monster");
        for (const auto& [folder, document] :
             {std::pair{QString("older"), monster},
              {"newer", isWhole ? withRage(monster) : test::monsterWith("< 25", "< 250")}})
            if (isWhole)
                workshop.exportInto(folder + "/behaviour", target, document, {}, true);
            else
                workshop.write(
                    folder, {{"monster." + target, codegen::generate(target, document, 0, 0, {.records = true}).code}});
    }

    static void addScopes() {
        QTest::addColumn<bool>("isWhole");
        QTest::newRow("one machine") << false;
        QTest::newRow("whole document") << true;
    }

    static QString storyOfGame(bool isWhole) {
        return QString("Patrol > Attack\nexported\nreloaded in Attack\nAttack > %1").arg(isWhole ? "Rage" : "Flee");
    }

private slots:
    void itFollowsTheRulesOfAnEditInTheEditor() {
        const QMap<QString, std::function<void(Machine&)>> edits{
            {"nothing", [](Machine&) {}},
            {"a default", [](Machine& machine) { machine.parameters[0].value = 7.0; }},
            {"a curve", [](Machine& machine) { machine.curves[0].points = {{0, 3}, {500, 3}}; }},
            {"a shorter wait", [](Machine& machine) { transitionFrom(machine, "Second").after = "0.9"; }},
            {"a longer wait", [](Machine& machine) { transitionFrom(machine, "Second").after = "2.6"; }},
            {"a new variable",
             [](Machine& machine) {
                 machine.variables.prepend({.name = "bonus", .type = expr::Base::Number, .value = 30.0});
                 machine.states.edit(findState(machine, "Second")).act = {"n = n + bonus"};
             }},
            {"a new state before it",
             [](Machine& machine) {
                 const StateId outer = findState(machine, "Outer");
                 addState(machine, outer, "Added");
                 machine.states.edit(outer).children.move(3, 1);
             }},
            {"a child in the active state",
             [](Machine& machine) { addState(machine, findState(machine, "Second"), "Inner"); }},
            {"a new timer",
             [](Machine& machine) {
                 addTransition(machine, {.source = findState(machine, "Second"),
                                         .target = findState(machine, "Last"),
                                         .when = "n > 1",
                                         .heldFor = "0.5"});
             }},
            {"the active state is removed",
             [](Machine& machine) { edits::remove(machine, {{Part::State, findState(machine, "Second")}}); }}};
        for (auto edit = edits.begin(); edit != edits.end(); ++edit) {
            const Document edited = editedClockwork(*edit);
            const QString heading = edit.key() + ":\n";
            const QString story = heading + storyInEditor(edited);
            QCOMPARE(heading + storyInLua(edited), story);
            QCOMPARE(heading + storyInJs(edited), story);
            QCOMPARE(heading + storyInGodot(edited), story);
        }
    }

    void anOverriddenParameterStays() {
        const test::Workshop workshop;
        writeVersions(workshop, "lua", ".lua", clockworkWith({{R"("value": 1)", R"("value": 7)"}}));
        QCOMPARE(workshop.run("lua5.4", {"-e", R"(local older, newer = require("older"), require("newer")
            for _, given in ipairs({{}, {stride = 1}}) do io.write(("%g "):format(older.new({}, given):reload(newer):get("stride"))) end)"}),
                 "7 1");
    }

    void numbersReachCppAndCSharpWithoutARebuild() {
        const Document tuned = editedClockwork([](Machine& machine) {
            machine.parameters[0].value = 7.0;
            machine.curves[0].points = {{0, 2}, {20, 2}, {21, 3}, {500, 3}};
        });
        const test::Workshop workshop;
        workshop.write("tuned", codegen::tuningOf(tuned).code);
        workshop.write("rewired", codegen::tuningOf(clockworkWith({{"n > 0", "n > 1"}})).code);
        const QString story = "rebuild\n" + storyInEditor(tuned);
        writeVersions(workshop, "cpp", ".h", tuned);
        workshop.write("main.cpp", QString(R"(#include "older.h"
            #include <fstream>
            #include <iostream>
            std::string read(const char* path) { std::ifstream file(path); return {std::istreambuf_iterator<char>(file), {}}; }
            int main() {
                M::Host host;
                M m(host);
                for (int n = 0; n < %1; ++n) m.think(0.25);
                for (const char* path : {"rewired", "tuned"}) if (!m.tune(read(path))) std::cout << "rebuild\n";
                for (int n = 0; n < %2; ++n) { m.think(0.25); std::cout << M::nameOf(m.active()[0]) << ' ' << m.variables.n << '\n'; }
            })")
                                       .arg(thinksBeforeReload)
                                       .arg(thinksAfterReload));
        QCOMPARE(test::compileCpp(workshop, {"main.cpp"}), "");
        QCOMPARE(workshop.run("./main", {}), story);
        writeVersions(workshop, "csharp", ".cs", tuned);
        workshop.write("main.cs", QString(R"(class Program : M.IHost { static void Main() {
            var m = new M(new Program());
            for (int n = 0; n < %1; ++n) m.Think(0.25);
            foreach (string path in new[] {"rewired", "tuned"}) if (!m.Tune(System.IO.File.ReadAllText(path))) System.Console.WriteLine("rebuild");
            for (int n = 0; n < %2; ++n) { m.Think(0.25); System.Console.WriteLine(m.Active()[0] + " " + m.variables.n); }
        } })")
                                      .arg(thinksBeforeReload)
                                      .arg(thinksAfterReload));
        QCOMPARE(test::CSharp().compile(workshop, {"main.cs", "older.cs"}), "");
        QCOMPARE(test::CSharp().run(workshop), story);
    }

    /// What tuning does to a crew, recorder_test.cpp shows.
    void aCrewInCppOrCSharpReadsTheTuningThatItsFolderHas() {
        const test::Workshop workshop;
        QString main = "#include <fstream>\n#include <iostream>\n";
        for (const QString& source : workshop.exportInto("cpp", "cpp", clockworkWith(), {}, true).filter(".cpp"))
            main += "#include \"" + source + "\"\n";
        workshop.write("main.cpp", main + R"(int main() {
            std::ifstream file("cpp/sandtable.tuning");
            const auto values = sandtable::Recorder::readTuning({std::istreambuf_iterator<char>(file), {}});
            std::cout << values.at("M/parameters.stride:number") << std::make_shared<sandtable::Crew>(nullptr)->tune(values);
        })");
        QCOMPARE(test::compileCpp(workshop, {"main.cpp"}), "");
        QCOMPARE(workshop.run("./main", {}), "11");
        workshop.exportInto("cs", "csharp", clockworkWith(), {}, true);
        workshop.write("main.cs", R"(class Program { static void Main() {
            var values = Sandtable.Recorder.ReadTuning(System.IO.File.ReadAllText("cs/sandtable.tuning"));
            System.Console.Write(values["M/parameters.stride:number"] + new Sandtable.Crew(null).Tune(values));
        } })");
        QCOMPARE(test::CSharp().compile(workshop, {"main.cs", "cs/*.cs"}), "");
        QCOMPARE(test::CSharp().run(workshop), "1True");
    }

    void aGodotGameTakesUpNewStatesAndDeclarations() {
        if (!test::GodotProject::hasGodot())
            QSKIP("There is no Godot 4.");
        const Document older = test::example("monster");
        const Document newer = withRage(older);
        const test::GodotProject project;
        project.add(older, {}, true);
        for (const codegen::File& file : codegen::generateFolder("godot", newer, {}, true).files)
            project.write("newer/" + file.path, file.text);
        project.copy("long_fight.gd");
        project.copy("reloading.gd");
        const test::ToolOutput output = project.run({"--quit-after", "4000", "-s", "reloading.gd"});
        QCOMPARE(QString(output.err), "");
        QCOMPARE(output.out, " > Patrol\nPatrol > Attack\nreloaded in Attack\nAttack > Rage\nsight 9.0, anger 2.0\n");
        QCOMPARE(endOfReplay(project.read("game.sandlog"), older, newer), "Rage");
        QCOMPARE(endOfReplay(project.read("report.sandlog"), older, newer), "Rage");
    }

    void aLoveGameTakesUpAnExport_data() { addScopes(); }
    void aLoveGameTakesUpAnExport() {
        QFETCH(bool, isWhole);
        const test::Workshop workshop;
        writeGame(workshop, "lua", isWhole);
        workshop.copy("tests/data/love/conf.lua");
        workshop.copy("tests/data/love/reloading/main.lua");
        QCOMPARE(workshop.run("cp", {"conf.lua", "main.lua", "older"}), "");
        QCOMPARE(workshop.run("env", {"XDG_DATA_HOME=home", "FRAMES=100", "love", "older"}), storyOfGame(isWhole));
    }

    void aBrowserGameTakesUpAnExport_data() { addScopes(); }
    void aBrowserGameTakesUpAnExport() {
        QFETCH(bool, isWhole);
        const test::Workshop workshop;
        writeGame(workshop, "js", isWhole);
        workshop.copy("tests/data/browser/game.js");
        workshop.copy("tests/data/browser/serve.mjs");
        QCOMPARE(workshop.run("node", {"serve.mjs", isWhole ? "whole" : "single"}), storyOfGame(isWhole));
    }
};

SANDTABLE_TEST(ReloadingTest)
#include "reloading_test.moc"
