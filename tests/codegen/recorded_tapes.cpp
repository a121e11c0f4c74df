#include "recorded_tapes.h"

#include "base/lists.h"
#include "runtimes.h"
#include "support/tool.h"

namespace sandtable::test {
namespace {

/// How a language's self-test is made to record. Where its tape saves and loads, the log goes on with the loaded
/// machine. One that has no claims is instead reloaded, or with a ring left alone.
struct TapeRecorder {
    const codegen::Language& language;
    QString suffix;
    QList<std::pair<QString, QString>> patches; ///< $claims is true or false.
    std::function<QString(const Workshop&, int count)> run;
};

TapeRecorder recordingInLua(const QString& runtime) {
    return {codegen::lua,
            ".lua",
            {{"Machine.new(host)", "Machine.new(host, nil, OPTIONS)"},
             {R"(elseif kind == "reload" then)", R"(elseif kind == "reload" and not $claims then
                  machine = OPTIONS.ring and machine or machine:reload(Machine)
              elseif kind == "reload" then machine:record())"},
             {R"(elseif kind == "think" then)", R"(machine:record(OPTIONS) elseif kind == "think" then)"},
             {"return thinks", "machine:flush() machine:dump(print)"}},
            [=](const Workshop& workshop, int count) {
                return workshop.run(runtime, {"-e", QString(R"(
                    for index = 0, %1 - 1 do for _, options in ipairs({{record = print}, {ring = 3}}) do
                        print("begin") OPTIONS = options
                        require("m" .. index .. "_test")(require("m" .. index))
                    end end)")
                                                        .arg(count)});
            }};
}

TapeRecorder recordingInJs() {
    return {codegen::js,
            ".mjs",
            {{"new Machine(host)", "new Machine(host, {}, OPTIONS)"},
             {R"(} else if (kind === "reload") {)", R"(} else if (kind === "reload" && !$claims) {
                  machine = OPTIONS.ring ? machine : machine.reload(Machine);
              } else if (kind === "reload") { machine.record();)"},
             {R"(} else if (kind === "think") {)", R"(machine.record(OPTIONS); } else if (kind === "think") {)"},
             {"return thinks;", "machine.flush(); machine.dump(say);"}},
            [](const Workshop& workshop, int count) {
                return workshop.run("node", {"--input-type=module", "-e",
                                             QString(R"(
                    globalThis.say = line => process.stdout.write(line + "\n");
                    for (let index = 0; index < %1; ++index) for (globalThis.OPTIONS of [{record: say}, {ring: 3}]) {
                        say("begin");
                        (await import(`./m${index}_test.mjs`)).default((await import(`./m${index}.mjs`)).default);
                    })")
                                                 .arg(count)});
            }};
}

TapeRecorder recordingInGodot(const Godot& godot) {
    const QString indent = '\n' + QString(16, ' ');
    const QString say = godot.program == Godot().program ? "funcref(test, 'say')" : "test.say";
    return {
        codegen::gdscript,
        ".gd",
        {{"func run(script, through = null):",
          "func say(line):\n    print(line)\nfunc run(script, options, write, through = null):"},
         {"script.new(host)\n", "script.new(host, {}, options)\n"},
         {"    for row in TAPE:\n",
          "    for row in TAPE:\n        if row[0] == 'reload' and not $claims:\n"
          "            machine = machine if options.has('ring') else machine.reload(script)\n            continue\n"},
         {R"("reload":)", R"("reload":)" + indent + "machine.record()"},
         {"machine.last_error)", "machine.last_error)" + indent + "machine.record(options)"},
         {R"(    return "")", "    machine.flush()\n    machine.dump(write)\n    return ''"}},
        [=](const Workshop& workshop, int count) {
            return godot.runLines(
                workshop, {QString("for index in range(%1):").arg(count),
                           "    var test = load('res://m%d_test.gd' % index).new()",
                           "    for options in [{'record': " + say + "}, {'ring': 3.0}]:", "        print('begin')",
                           "        print(test.run(load('res://m%d.gd' % index), options, " + say + "))"});
        }};
}

TapeRecorder recordingInCpp() {
    return {
        codegen::cpp,
        ".h",
        {{"inline void play(",
          "inline const auto options = [] { return $class::Recording{\"\", ring > 0 ? nullptr : say, ring}; };\ninline void play("},
         {"machine.emplace(host);", "machine.emplace(host, $class::Parameters(), options());"},
         {R"(} else if (kind == "reload") {)", R"(} else if (kind == "reload" && !$claims && ring > 0) {
              } else if (kind == "reload") { machine->record({});)"},
         {R"(} else if (kind == "think") {)", R"(machine->record(options()); } else if (kind == "think") {)"},
         {"    }\n    return {};\n}", "    }\n    machine->flush(); machine->dump(say); return {};\n}"}},
        [](const Workshop& workshop, int count) {
            QString includes;
            QString runs;
            for (int index = 0; index < count; ++index) {
                includes += QString("#include \"m%1_test.h\"\n").arg(index);
                runs +=
                    QString(
                        "for (double seconds : {0, 3}) { ring = seconds; say(\"begin\"); say(M%1SelfTest::run()); }\n")
                        .arg(index);
            }
            workshop.write("main.cpp", "#include <iostream>\n#include <string>\ndouble ring = 0;\n"
                                       "void say(std::string line) { std::cout << line << '\\n'; }\n" +
                                           includes + "int main() {\n" + runs + "}\n");
            const QString said = compileCpp(workshop, {"main.cpp"});
            return said.isEmpty() ? workshop.run("./main", {}) : said;
        }};
}

TapeRecorder recordingInCSharp(const CSharp& csharp) {
    const QString options = "new $class.Recording { record = Program.Say, ring = Program.ring }";
    return {
        codegen::csharp,
        ".cs",
        {{"new $class(this)", "new $class(this, null, " + options + ')'},
         {R"(} else if (kind == "reload") {)", R"(} else if (kind == "reload" && Program.ring > 0 && !$claims) {
              } else if (kind == "reload") { machine.Record(null);)"},
         {R"(} else if (kind == "think") {)", "machine.Record(" + options + R"(); } else if (kind == "think") {)"},
         {"return test.thinks;", "test.machine.Flush(); test.machine.Dump(Program.Say); return 0;"}},
        [=](const Workshop& workshop, int count) {
            QString runs;
            for (int index = 0; index < count; ++index)
                runs +=
                    QString("for (ring = 0; ring <= 3; ring += 3) { Say(\"begin\"); M%1SelfTest.Run(); }\n").arg(index);
            workshop.write(
                "main.cs",
                "static class Program { public static double ring;\n"
                "public static void Say(string line) { System.Console.WriteLine(line); }\n"
                "static void Main() { System.Console.OutputEncoding = new System.Text.UTF8Encoding(false);\n" +
                    runs + "} }\n");
            const QString said = csharp.compile(workshop, {"*.cs"});
            return said.isEmpty() ? csharp.run(workshop) : said;
        }};
}

TapeRecorder recordingIn(const QString& runtime) {
    if (runtime.startsWith("lua"))
        return recordingInLua(runtime);
    if (runtime.startsWith("godot"))
        return recordingInGodot(runtime == "godot4" ? Godot{findRuntime(runtime)} : Godot());
    if (runtime == "mono" || runtime == "dotnet")
        return recordingInCSharp({runtime == "dotnet" ? findRuntime(runtime) : QString()});
    return runtime == "node" ? recordingInJs() : recordingInCpp();
}

void writeTaped(const Workshop& workshop, const TapeRecorder& recording, const TapedMachine& taped, int index) {
    const QString file = 'm' + QString::number(index);
    codegen::Style style = recording.language.style;
    style.records = true;
    const codegen::Module module = codegen::moduleOf(taped.program, file, style);
    QList<std::pair<QString, QString>> patches = recording.patches;
    for (auto& [part, replacement] : patches)
        for (QString* text : {&part, &replacement})
            text->replace("$claims", literalText(!taped.program->claims.empty())).replace("$class", file.toUpper());
    workshop.write(file + recording.suffix, recording.language.machine(module));
    workshop.write(file + "_test" + recording.suffix,
                   patched(recording.language.selfTest(module, file, taped.tape), patches));
}

} // namespace

codegen::Style styleOfRuntime(const QString& runtime) {
    return recordingIn(runtime).language.style;
}

QString recordTapes(const QString& runtime, const std::vector<TapedMachine>& machines) {
    const TapeRecorder recording = recordingIn(runtime);
    const Workshop workshop;
    for (int index = 0; index < countOf(machines); ++index)
        writeTaped(workshop, recording, machines[index], index);
    return recording.run(workshop, countOf(machines));
}

} // namespace sandtable::test
