#include "runtimes.h"

#include <QRegularExpression>

namespace sandtable::test {
namespace {

QString compileInDotnet(const QString& dotnet, const Workshop& workshop, const QStringList& arguments) {
    workshop.write("main.runtimeconfig.json", dotnetRuntimeConfig);
    return workshop.run(dotnet, csharpCompilerArguments(dotnet) << "-out:main.dll" << arguments);
}

} // namespace

void writeGodotJson(const Workshop& workshop) {
    workshop.copy("tests/data/exports/json.gd");
    workshop.copy("tests/data/released/566fde1/exports/gdscript/godot3.gd");
    workshop.copy("tests/data/released/566fde1/exports/gdscript/godot4.gd");
}

QString compileCpp(const Workshop& workshop, const QStringList& arguments) {
    return workshop.run("g++", QStringList{"-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fmax-errors=5",
                                           "-ffp-contract=off", "-o", "main"} +
                                   arguments);
}

QString Godot::run(const Workshop& workshop, const QString& script, const QStringList& arguments) const {
    workshop.write("project.godot", "config_version=4\n");
    const QString said = workshop.run(program, QStringList{"--headless", "-s", script, "--"} + arguments);
    return said.contains(">>>\n") ? said.section(">>>\n", 1) : said;
}

QString Godot::runLines(const Workshop& workshop, const QStringList& lines) const {
    workshop.write("main.gd", "extends SceneTree\nfunc _init():\n    quit()\n    print('>>>')\n    " +
                                  lines.join("\n    ") + '\n');
    return run(workshop, "main.gd");
}

QString Godot::replay(const std::vector<Specimen>& all) const {
    const Workshop workshop;
    workshop.writeAll(codegen::gdscript, ".gd", all);
    writeGodotJson(workshop);
    return runLines(
        workshop, {QString("for index in range(%1):").arg(all.size()), "    var script = load('res://m%d.gd' % index)",
                   "    var failure = load('res://m%d_test.gd' % index).new().run(script, load('res://json.gd').new())",
                   "    if failure != '':", "        print(index, failure)",
                   "    script.new(load('res://m%d_host.gd' % index).new()).update(1)", "print('done')"});
}

QString Godot::checkInterface() const {
    const Workshop workshop;
    workshop.writeInterfaceTest("gdscript", ".gd");
    writeGodotJson(workshop);
    // The errors that it provokes, with the lines that say where they arose.
    static const QRegularExpression provoked(R"(.*ERROR: .*(Parts|Patched|First): .*\n(\s.*\n)*)");
    return run(workshop, "interface.gd").remove(provoked);
}

QString CSharp::compile(const Workshop& workshop, const QStringList& arguments) const {
    if (!dotnet.isEmpty())
        return compileInDotnet(dotnet, workshop, arguments);
    return workshop.run(
        "mcs", QStringList{"-langversion:4", "-warn:4", "-warnaserror", "-codepage:utf8", "-out:main.exe"} + arguments);
}

QString CSharp::run(const Workshop& workshop, const QStringList& arguments) const {
    return dotnet.isEmpty() ? workshop.run("mono", QStringList{"main.exe"} + arguments)
                            : workshop.run(dotnet, QStringList{"main.dll"} + arguments);
}

QString CSharp::replay(const std::vector<Specimen>& all) const {
    const Workshop workshop;
    workshop.writeAll(codegen::csharp, ".cs", all);
    const QString through = dotnet.isEmpty() ? ""
                                             : "saved => System.Text.Json.JsonSerializer.Deserialize<"
                                               "System.Collections.Generic.Dictionary<string, object>>("
                                               "System.Text.Json.JsonSerializer.Serialize(saved))";
    QString statements;
    for (int index = 0; index < std::ssize(all); ++index)
        statements += QString("if (M%1SelfTest.Run(%2) < 3) return; new M%1(new M%1Host()).Update(1);\n")
                          .arg(QString::number(index), through);
    workshop.write("main.cs", "static class Program { static void Main() {\n" + statements +
                                  "System.Console.Write(\"done\"); } }\n");
    const QString said = compile(workshop, {"*.cs"});
    return said.isEmpty() ? run(workshop) : said;
}

QString CSharp::checkInterface() const {
    const Workshop workshop;
    workshop.writeInterfaceTest("csharp", ".cs");
    const QString said = compile(workshop, {"*.cs"});
    return said.isEmpty() ? run(workshop) : said;
}

QString CSharp::compileReleased(const Workshop& workshop) const {
    workshop.writeReleased("csharp", ".cs");
    return compile(workshop, {"*.cs"});
}

} // namespace sandtable::test
