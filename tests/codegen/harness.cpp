#include "harness.h"

#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "codegen/games/games.h"
#include "codegen/generate.h"
#include "debug/dry_run/input_table.h"
#include "formats/open_file.h"
#include "formats/tables/csv.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/random_machine.h"

#include <QDir>
#include <QProcess>

namespace sandtable::test {
namespace {

constexpr auto releasedExports = "tests/data/released/566fde1/exports";

std::shared_ptr<const engine::Program> programOf(const Document& document, int machine) {
    const engine::Compiled compiled = codegen::compileForExport(document, document.machines[machine]);
    if (!compiled.runs())
        throw Error(compiled.problems.front().message);
    return compiled.program;
}

Specimen recorded(const QString& label, const std::shared_ptr<const engine::Program>& program,
                  const std::vector<codegen::Cue>& cues, int seed = 1) {
    return {label, program, codegen::record(*program, cues, seed),
            codegen::record(*program, cues, seed, {.hasFloatPositions = true})};
}

Specimen workedCase(const QString& folder) {
    const auto program = programOf(openFile(folder + "/machine.sandtable").document, 0);
    std::vector<codegen::Cue> cues;
    const std::vector<Row> table = readRows(decodeText(readFile(folder + "/inputs.csv")));
    for (const InputRow& row : collected<std::vector<InputRow>>(readInputTable(*program, streamOf(table)).rows)) {
        codegen::Cue cue{row.time, row.events};
        for (const engine::Datum& input : program->inputs)
            if (cues.empty())
                cue.inputs.insert(input.name, input.initial);
        for (const InputRow::Setting& setting : row.settings)
            if (setting.target == InputRow::Target::Input)
                cue.inputs.insert(program->inputs[setting.index].name, setting.value);
        cues.push_back(cue);
    }
    return recorded(folder, program, cues);
}

Machine numbersMachine() {
    Machine machine = machineFrom(R"j(
        "variables": [{"name": "big", "value": 3}, {"name": "sum", "value": 1}, {"name": "huge", "value": 1e300}],
        "inputs": [{"name": "n", "type": "number"}],
        "actions": [{"name": "show", "parameters": [{"name": "x", "type": "number"}]}],
        "states": [{"name": "A", "do": ["big = big * big", "sum = sum + sum + sum + sum + sum", "huge = huge * 1000",
            "show(7 / 2)", "show(-7 % 3)", "show(7 % -3)", "show(n / 0)", "show(n % 0)", "show(- -n)", "show(1 - -1)",
            "show(min(huge - huge, 1))", "show(max(1, huge - huge))", "show(floor(big) * floor(n))", "show(floor(huge))",
            "show(9007199254740993 * 1025)", "show(1234567890123456789)", "show(0.1 + 0.2)", "show(1e-7)",
            "show(n - (n - 1) - n / (2 / 3))"],
            "transitions": [{"after": "huge - huge + 1", "to": "A"}]}])j");
    QString deep = "n";
    for (int level = 0; level < 95; ++level)
        deep = "abs(1 - " + deep + ')';
    machine.states.edit(1).act << "show(" + deep + ')';
    return machine;
}

Machine thingsMachine() {
    return machineFrom(R"j("controls": "unit",
        "parameters": [{"name": "post", "type": "position", "value": "Gate"}, {"name": "boss", "type": "unit", "value": "Boss"},
                       {"name": "corner", "type": "position", "value": [1.5, -2]}],
        "variables": [{"name": "foe", "type": "unit"}, {"name": "spot", "type": "position"},
                      {"name": "marked", "type": "unit", "scope": "team"}],
        "inputs": [{"name": "crowd", "type": "group"}, {"name": "random", "type": "bool"}],
        "events": [{"name": "help", "parameters": [{"name": "who", "type": "unit"}, {"name": "where", "type": "position"}]}],
        "states": [
          {"name": "Look", "do": ["moveTo(choose(random, post, corner))", "foe = nearest(crowd)", "spot = help.where"],
           "transitions": [{"when": "foe == boss or health(foe) < health and chance(0.5)", "to": "Fight"},
                           {"on": "help", "do": ["marked = help.who"]}]},
          {"name": "Fight", "enter": ["tell(allies, \"help\", foe, position)", "moveTo(foe)", "attack(marked)"],
           "transitions": [{"when": "count(enemies(3)) > count(enemies)", "to": "Look"}]}])j");
}

Document composedDocument() {
    Machine outer = machineFrom(R"j("states": [{"name": "Both", "kind": "parallel", "states": [
        {"name": "Left one", "machine": "Random", "arguments": {"limit": 4}}, {"name": "Right", "machine": "Random"}]}])j");
    return {{outer, randomMachine(3)}};
}

} // namespace

QStringList exampleNames() {
    return QDir(sourcePath("resources/examples")).entryList({"*.sandtable"}).replaceInStrings(".sandtable", "");
}

Machine awkwardMachine() {
    const QString nasty = "say \"hi\" \\ ]] --[[ */ /* ?\?/ # 50% $1$ $Class$ ${x} </script>\n\r\t\u2028 é 敵 😀 \\";
    Machine machine = machineFrom(R"j(
        "enums": [{"name": "State", "values": ["None", "end", "класс", "NULL"]}, {"name": "int", "values": ["new"]}],
        "parameters": [{"name": "self", "value": 2}, {"name": "__proto__", "value": 1}],
        "variables": [{"name": "end", "value": 0}, {"name": "größe", "value": 1}, {"name": "groesse", "value": 5},
                      {"name": "class", "type": "State"}, {"name": "now", "type": "int"}, {"name": "constructor", "type": "text"}],
        "inputs": [{"name": "while", "type": "bool"}, {"name": "敵が近い", "type": "bool"}, {"name": "Host", "type": "bool"},
                   {"name": "get", "type": "number"}],
        "actions": [{"name": "function", "parameters": [{"name": "return", "type": "text"}, {"name": "this", "type": "State"}]},
                    {"name": "рычать"}, {"name": "free"}],
        "events": [{"name": "until", "parameters": [{"name": "for", "type": "number"}]}])j");
    machine.name = "3 " + nasty;
    machine.note = machine.inputs[0].note = machine.actions[0].note = machine.variables[0].note = nasty;
    const QStringList names{"end", "Top",       "None",     "a b", "aB",  "A b", "Патруль", "巡回", "1",
                            nasty, "__proto__", "toString", "EOF", "???", "!!!", "State",   "n",    QString(120, 'x')};
    for (const QString& name : names)
        addState(machine, rootState, name);
    for (int state = 1; state <= names.size(); ++state) {
        machine.states.edit(state).note = nasty;
        machine.states.edit(state).enter = {"function(" + expr::quoted(nasty) + ", class)",
                                            "end = end + self + until.for", "größe = groesse + __proto__ + get",
                                            "class = choose(Host, класс, NULL)",
                                            "constructor = " + expr::quoted(names[state - 1])};
        const StateId next = state % countOf(names) + 1;
        addTransition(machine, {.source = state, .on = nasty, .actions = {"рычать()", "free()"}});
        addTransition(machine, {.source = state, .target = next, .when = "while or 敵が近い", .cooldown = "0.1"});
    }
    return machine;
}

Specimen arithmeticSpecimen(const QStringList& expressions) {
    Machine machine = machineFrom(R"j("controls": "unit",
        "inputs": [{"name": "a", "type": "number"}, {"name": "b", "type": "number"}, {"name": "foe", "type": "unit"}],
        "variables": [{"name": "kept", "value": 0}],
        "actions": [{"name": "show", "parameters": [{"name": "x", "type": "number"}]}],
        "states": [{"name": "All", "kind": "parallel", "do": ["show(kept)", "kept = a"], "states": [
          {"name": "Shows"},
          {"name": "Scores", "kind": "priority", "margin": "b", "states": [
            {"name": "Low", "score": "a"}, {"name": "Rests", "score": "-a", "cooldown": "b"}, {"name": "High", "score": "b"}]},
          {"name": "Timers", "transitions": [{"when": "b == 0", "to": "After", "restart": true}], "states": [
            {"name": "After", "transitions": [{"after": "a", "to": "For"}]},
            {"name": "For", "transitions": [{"when": "true", "for": "b", "to": "After"}, {"cooldown": "a", "do": ["show(1)"]}]}]}]}])j");
    for (const QString& expression : expressions)
        machine.states.edit(findState(machine, "Shows")).act << "show(" + expression + ')';
    const auto program = programOf({{machine}}, 0);
    std::vector<codegen::Cue> cues;
    const std::array numbers{-HUGE_VAL, -2.0, 0.0, 0.5, HUGE_VAL};
    for (const double a : numbers)
        for (const double b : numbers)
            cues.push_back({Milliseconds{250} * countOf(cues), {}, {{"a", a}, {"b", b}}});
    return recorded("arithmetic", program, cues);
}

QString releasedRunsWentOn() {
    return QString::fromUtf8(readFile(sourcePath(releasedExports) + "/went-on.txt")).trimmed();
}

Specimen specimenOf(const QString& label, const Document& document, int machine, int thinks, int seed) {
    const auto program = programOf(document, machine);
    return recorded(label, program, codegen::randomCues(*program, thinks, seed), seed);
}

Specimen specimenOf(const QString& label, const Machine& machine, int thinks, int seed) {
    return specimenOf(label, Document{{machine}}, 0, thinks, seed);
}

std::vector<Specimen> specimens(int randomMachines) {
    std::vector<Specimen> all;
    for (const QFileInfo& folder :
         QDir(sourcePath("tests/data/semantics")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        all.push_back(workedCase(folder.filePath()));
    for (const QString& name : exampleNames())
        all.push_back(specimenOf(name, example(name)));
    all.push_back(specimenOf("awkward", awkwardMachine()));
    all.push_back(specimenOf("numbers", numbersMachine()));
    all.push_back(arithmeticSpecimen({"a + b",
                                      "a - b",
                                      "a * b",
                                      "a / b",
                                      "a % b",
                                      "a % 3",
                                      "3 % a",
                                      "0 * a",
                                      "a / 0",
                                      "-a",
                                      "random(a, b)",
                                      "floor(a)",
                                      "abs(a)",
                                      "min(a, b)",
                                      "max(a, b)",
                                      "clamp(1, a, b)",
                                      "choose(chance(a), 1, 0)",
                                      "distanceTo(foe) - distanceTo(foe)",
                                      "a * distanceTo(foe)",
                                      "floor(distanceTo(foe)) / b"}));
    all.push_back(specimenOf("things", thingsMachine()));
    all.push_back(specimenOf("places", openFile(sourcePath("tests/data/exports/places.sandtable")).document, 0, 80));
    all.push_back(specimenOf("composed", composedDocument()));
    const int more = qEnvironmentVariableIntValue("SANDTABLE_MORE_MACHINES");
    for (int seed = 1; seed <= randomMachines + more; ++seed)
        all.push_back(specimenOf(QString("seed %1").arg(seed), randomMachine(seed), 40, seed));
    for (int seed = 1; seed <= randomMachines / 2 + more; ++seed)
        all.push_back(specimenOf(QString("seed %1 with tasks").arg(seed), randomTaskMachine(seed), 40, seed));
    return all;
}

QString patched(QString code, const QList<std::pair<QString, QString>>& replacements) {
    for (const auto& [part, replacement] : replacements) {
        if (!code.contains(part))
            throw Error("The code has no " + part);
        code.replace(part, replacement);
    }
    return code;
}

void Workshop::write(const QString& name, const QString& text) const {
    writeFile(m_folder.filePath(name), text.toUtf8());
}

void Workshop::write(const QString& folder, const std::vector<codegen::File>& files) const {
    for (const codegen::File& file : files) {
        QFileInfo(m_folder.filePath(folder + '/' + file.path)).dir().mkpath(".");
        write(folder + '/' + file.path, file.text);
    }
}

QString Workshop::run(const QString& program, const QStringList& arguments) const {
    if (!program.startsWith("./"))
        needTool(program);
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program.startsWith("./") ? m_folder.filePath(program) : program, arguments);
    if (!process.waitForFinished(600'000))
        return program + ": " + process.errorString();
    const QString output = QString::fromUtf8(process.readAll()).trimmed();
    const bool succeeded = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return succeeded ? output : output + '\n' + program + " failed";
}

void Workshop::writeAll(const codegen::Language& language, const QString& suffix,
                        const std::vector<Specimen>& all) const {
    for (int index = 0; index < countOf(all); ++index) {
        const QString file = 'm' + QString::number(index);
        const codegen::Module module = codegen::moduleOf(all[index].program, file, language.style);
        write(file + suffix, language.machine(module));
        write(
            file + "_test" + suffix,
            language.selfTest(module, file, language.style.hasFloatPositions ? all[index].floatTape : all[index].tape));
        write(file + "_host" + suffix, language.host(module, file));
    }
}

void Workshop::copy(const QString& path) const {
    writeFile(m_folder.filePath(QFileInfo(path).fileName()), readFile(sourcePath(path)));
}

QStringList Workshop::exportInto(const QString& folder, const QString& target, const Document& document,
                                 const QString& nameSpace, bool records) const {
    const codegen::Folder exported = codegen::generateFolder(target, document, nameSpace, records);
    if (!exported.errors.empty())
        throw Error(exported.errors.front().message);
    write(folder, exported.files);
    QStringList paths;
    for (const codegen::File& file : exported.files)
        paths << folder + '/' + file.path;
    return paths;
}

void Workshop::writeReleased(const QString& target, const QString& suffix) const {
    const QString folder = releasedExports + ('/' + target);
    for (const QString& file : QDir(sourcePath(folder)).entryList(QDir::Files))
        copy(folder + '/' + file);
    for (const QString name : {"/../guard", "/../villager", "/sentry"}) {
        const Document document = openFile(sourcePath(releasedExports) + name + ".sandtable").document;
        write(name.section('/', -1) + suffix, codegen::generate(target, document, 0).code);
    }
}

void Workshop::writeInterfaceTest(const QString& target, const QString& suffix) const {
    copy("tests/data/exports/interface" + (target == "cpp" ? ".cpp" : suffix));
    Document parts = openFile(sourcePath("tests/data/exports/parts.sandtable")).document;
    write("parts" + suffix, codegen::generate(target, parts, 0).code);
    Machine& patched = parts.machines[0];
    patched.name = "Patched";
    for (Declaration& parameter : patched.parameters)
        if (const auto* amount = std::get_if<double>(&parameter.value))
            parameter.value = *amount + 100;
    write("patched" + suffix, codegen::generate(target, parts, 0).code);
    write("journey" + suffix,
          codegen::generate(target, openFile(sourcePath("tests/data/exports/journey.sandtable")).document, 0).code);
    const Document first = openFile(sourcePath("tests/data/faults/first-think.sandtable")).document;
    write("first" + suffix, codegen::generate(target, first, 0).code);
}

void Workshop::writeWrongOne(const codegen::Language& language, const QString& suffix) const {
    Document document = example("monster");
    Specimen specimen = specimenOf({}, document, 0, 200);
    rewriteSources(document.machines[0],
                   [](const Site& /*site*/, QString source) { return source.replace("< 25", "<= 25"); });
    specimen.program = specimenOf({}, document).program;
    writeAll(language, suffix, {specimen});
}

} // namespace sandtable::test
