// Exports inside a game's own build: with its warnings on, its macros defined and its base classes.

#include "base/lists.h"
#include "codegen/generate.h"
#include "formats/open_file.h"
#include "runtimes.h"
#include "support/files.h"
#include "support/random_machine.h"
#include "support/test.h"

using namespace sandtable;

namespace {

/// Each has the machine to export first. Its name is fit for a file and a class.
using Exportables = QList<Document>;

void addExportable(Exportables& all, Document document, int machine, const QString& name) {
    document.machines.move(machine, 0);
    document.machines[0].name = name;
    all << document;
}

/// All the examples' machines, and random ones for what those lack, such as histories and `each`.
Exportables ordinaryMachines() {
    Exportables all;
    for (const QString& name : test::exampleNames()) {
        const Document document = test::example(name);
        for (int machine = 0; machine < document.machines.size(); ++machine)
            addExportable(all, document, machine, QString("Example%1").arg(all.size()));
    }
    for (int seed = 1, withEach = 0; seed <= 4 || withEach < 2; ++seed) {
        const Machine machine =
            test::randomMachine(seed, {.controls = seed % 2 == 0 ? Controls::Unit : Controls::Nothing});
        const bool hasEach = std::ranges::any_of(
            statesInside(machine), [&](StateId state) { return machine.states[state].rule.each != Each(); });
        withEach += hasEach ? 1 : 0;
        if (seed <= 4 || hasEach)
            addExportable(all, {{machine}}, 0, QString("Random%1").arg(seed));
    }
    addExportable(all, openFile(test::sourcePath("tests/data/exports/places.sandtable")).document, 0, "Places");
    for (const int seed : {1, 2})
        addExportable(all, {{test::randomTaskMachine(seed)}}, 0, QString("Tasks%1").arg(seed));
    // These are exported with the recorder.
    addExportable(all, test::example("guard"), 0, "RecordedGuard");
    addExportable(all, test::example("squad"), 0, "RecordedSquad");
    addExportable(all, {{test::randomTaskMachine(4)}}, 0, "RecordedTasks");
    return all;
}

/// Machines that have these names for their states, and in turn for each kind of declaration.
Exportables machinesWithNames(const QStringList& names) {
    struct Use {
        QString list;
        QString declaration;
        QString statement;
    };
    const QList<Use> uses{
        {"inputs", R"({"name": "%1", "type": "number"})", "total = total + %1"},
        {"actions", R"({"name": "%1", "parameters": [{"name": "%1", "type": "number"}]})", "%1(1)"},
        {"variables", R"({"name": "%1", "value": 0})", "%1 = %1 + 1"},
        {"parameters", R"({"name": "%1", "value": 1})", "total = total + %1"},
        {"events", R"({"name": "%1", "parameters": [{"name": "%1", "type": "number"}]})", R"(send(\"%1\", %1.%1))"},
        {"enums", R"({"name": "Of%1", "values": ["%1"]})", "total = choose(%1 == %1, 1, 0)"}};
    Exportables all;
    for (const Use& use : uses) {
        QMap<QString, QStringList> lists{{"variables", {R"({"name": "total", "value": 0})"}}};
        for (int index = 0; index < names.size(); ++index) {
            lists[use.list] << use.declaration.arg(names[index]);
            lists["states"] << QString(R"({"name": "%1", "enter": ["%2"], "transitions": [{"to": "%3"}]})")
                                   .arg(names[index], use.statement.arg(names[index]),
                                        names[(index + 1) % names.size()]);
        }
        QStringList keys;
        for (const QString& key : lists.keys())
            keys << QString(R"("%1": [%2])").arg(key, lists[key].join(", "));
        addExportable(all, {{test::machineFrom(keys.join(", "))}}, 0, "Odd" + use.list);
    }
    return all;
}

/// Writes NAME, NAME_host and NAME_test for each, and gives the names. `hostsHead` goes before each host.
QStringList writeExports(const test::Workshop& workshop, const Exportables& all, const QString& target,
                         const QString& suffix, const QString& style = {}, const QString& hostsHead = {}) {
    QStringList names;
    for (const Document& document : all) {
        const QString name = document.machines[0].name;
        const auto code = [&](codegen::Output output) {
            const codegen::Generated generated =
                codegen::generate(target, document, 0, 0, {output, style, name, name.startsWith("Recorded")});
            return generated.errors.empty() ? generated.code : "not exported: " + generated.errors.front().message;
        };
        workshop.write(name + suffix, code(codegen::Output::Machine));
        workshop.write(name + "_host" + suffix, hostsHead + code(codegen::Output::Host));
        workshop.write(name + "_test" + suffix, code(codegen::Output::SelfTest));
        names << name;
    }
    return names;
}

/// A Godot 4 project in which the warnings that are on by default are errors.
struct StrictGodot {
    test::Godot godot{test::findRuntime("godot4")};
    test::Workshop workshop;

    StrictGodot() {
        workshop.copy("tests/data/exports/strict.gd");
        if (!godot.program.isEmpty())
            workshop.write("override.cfg", run({"settings"}) + '\n');
    }

    QString run(const QStringList& arguments) const { return godot.run(workshop, "strict.gd", arguments); }
};

/// Gives the machine `position` and `visible`, which are also a node's properties.
Machine machineThatLooks() {
    return test::machineFrom(R"j("controls": "unit", "inputs": [{"name": "is_on_floor", "type": "bool"}],
        "states": [{"name": "Look", "do": ["moveTo(choose(is_on_floor, position, home))", "attack(nearest(visible(enemies)))"]}])j");
}

/// Prints all that a compiler said if it is not as expected, since Qt Test cuts its messages short.
bool says(const QString& said, const QString& expected) {
    if (said != expected)
        std::puts(qPrintable(said));
    return said == expected;
}

} // namespace

class StrictBuildsTest : public QObject {
    Q_OBJECT

    const Exportables m_ordinary = ordinaryMachines();

private slots:
    void csharpHasNoWarningsWithNullableReferences() {
        const test::CSharp csharp{test::findRuntime("dotnet")};
        if (csharp.dotnet.isEmpty())
            QSKIP("There is no .NET.");
        // As a project with <Nullable>enable</Nullable> is compiled.
        const QStringList options{"-nullable:enable", "-warn:8", "-target:library",
                                  "-define:NETCOREAPP;NETCOREAPP3_0_OR_GREATER;NET5_0_OR_GREATER;NET8_0_OR_GREATER"};
        const test::Workshop workshop;
        workshop.write("careless.txt", "public class Careless { public string text = null; }");
        QVERIFY(csharp.compile(workshop, options + QStringList{"careless.txt"}).contains("CS8625"));
        writeExports(workshop, m_ordinary, "csharp", ".cs");
        QVERIFY(says(csharp.compile(workshop, options + QStringList{"*.cs"}), ""));
    }

    void aCSharpThinkAllocatesNothing() {
        const test::CSharp csharp{test::findRuntime("dotnet")};
        if (csharp.dotnet.isEmpty())
            QSKIP("There is no .NET.");
        const test::Workshop workshop;
        workshop.copy("tests/data/exports/allocations.cs");
        QStringList files{"allocations.cs"};
        for (const QString& name : writeExports(workshop, m_ordinary, "csharp", ".cs"))
            files << name + ".cs";
        QStringList events;
        for (const Document& document : m_ordinary)
            for (const TransitionId transition : allTransitions(document.machines[0]))
                events << document.machines[0].transitions[transition].on;
        events.removeDuplicates();
        QVERIFY(says(csharp.compile(workshop, files), ""));
        QVERIFY(
            says(csharp.run(workshop, events), QString("Wasteful.Think allocates\n%1 ran").arg(m_ordinary.size() + 1)));
    }

    void gdscriptHasNoWarnings_data() {
        QTest::addColumn<QString>("ending");
        QTest::newRow("machines") << ".gd";
        QTest::newRow("hosts") << "_host.gd";
        QTest::newRow("self-tests") << "_test.gd";
    }
    void gdscriptHasNoWarnings() {
        QFETCH(QString, ending);
        const StrictGodot strict;
        if (strict.godot.program.isEmpty())
            QSKIP("There is no Godot 4.");
        strict.workshop.write("careless.gd", "func think(dt):\n    pass\n");
        QVERIFY(strict.run({"compile", "careless.gd"}).contains("Warning treated as error"));
        QStringList arguments{"compile"};
        for (const QString& name : writeExports(strict.workshop, m_ordinary, "gdscript", ".gd"))
            arguments << name + ending;
        QVERIFY(says(strict.run(arguments), "done"));
    }

    void aNodeCanBeTheHost_data() {
        QTest::addColumn<bool>("hasNodesNames");
        QTest::newRow("the vocabulary's names") << false;
        QTest::newRow("all of a node's names") << true;
    }
    void aNodeCanBeTheHost() {
        QFETCH(bool, hasNodesNames);
        const StrictGodot strict;
        if (strict.godot.program.isEmpty())
            QSKIP("There is no Godot 4.");
        const QStringList members = strict.run({"members"}).split(' ');
        QVERIFY(members.contains("position") && members.contains("queue_free") && members.contains("ready"));
        // Only inputs and actions become the host's methods.
        Exportables all = hasNodesNames ? machinesWithNames(members).first(2) : m_ordinary;
        addExportable(all, {{machineThatLooks()}}, 0, "Looks");
        const QStringList names =
            writeExports(strict.workshop, all, "gdscript", ".gd", {}, "extends CharacterBody2D\n");
        QVERIFY(says(strict.run(QStringList{"host"} + names), "done"));
    }

    void aHostThatIsNoNodeKeepsTheNamesThatANodeHas() {
        const test::Godot godot{test::findRuntime("godot4")};
        if (godot.program.isEmpty())
            QSKIP("There is no Godot 4.");
        const test::Workshop workshop;
        workshop.write("m.gd", codegen::generate("gdscript", {{machineThatLooks()}}, 0).code);
        workshop.write("host.gd", "func is_on_floor(): return true\nfunc position(): return 'here'\n"
                                  "func home(): return 'there'\nfunc enemies(): return ['hidden', 'seen']\n"
                                  "func visible(group): return [group[1]]\nfunc nearest(group): return group[0]\n"
                                  "func moveTo(goal): print(goal)\nfunc attack(foe): print(foe)\n");
        QVERIFY(says(godot.runLines(workshop, {"load('res://m.gd').new(load('res://host.gd').new()).think(0)"}),
                     "here\nseen"));
    }

    void cppCompilesAmongMacros_data() {
        QTest::addColumn<QString>("compiler");
        QTest::addColumn<QString>("header");
        QTest::addColumn<QStringList>("macros");
        QTest::addColumn<QString>("style");
        QTest::addColumn<bool>("hasMacrosNames");
        const QStringList windows{"near",      "far",       "min",         "max",   "ERROR",       "DELETE",
                                  "IN",        "interface", "small",       "Yield", "SendMessage", "GetObject",
                                  "PlaySound", "INFINITE",  "TRANSPARENT", "RGB"};
        const QStringList unreal{"check", "verify", "ensure",    "checkNoEntry", "TEXT",
                                 "PI",    "DELTA",  "UPROPERTY", "LIKELY",       "INDEX_NONE"};
        const auto addRows = [&](const char* label, const QString& style, bool hasMacrosNames) {
            QTest::addRow("windows.h, %s", label)
                << "x86_64-w64-mingw32-g++-posix" << "windows.h" << windows << style << hasMacrosNames;
            QTest::addRow("Unreal, %s", label) << "g++" << "unreal_macros.h" << unreal << style << hasMacrosNames;
        };
        addRows("ordinary names", {}, false);
        addRows("the macros' names", {}, true);
        addRows("the macros' names in classes", "classes", true);
    }
    void cppCompilesAmongMacros() {
        QFETCH(QString, compiler);
        QFETCH(QString, header);
        QFETCH(QStringList, macros);
        QFETCH(QString, style);
        QFETCH(bool, hasMacrosNames);
        const test::Workshop workshop;
        workshop.copy("tests/data/exports/unreal_macros.h");
        QString source = "#include <" + header + ">\n";
        // MinGW leaves out three of Microsoft's macros, which its standard library could not bear.
        if (header == "windows.h")
            source =
                "#include <bits/stdc++.h>\n" + source +
                "#define min(a, b) ((a) < (b) ? (a) : (b))\n#define max(a, b) ((a) > (b) ? (a) : (b))\n#define small char\n";
        const Exportables all = hasMacrosNames ? machinesWithNames(macros) : m_ordinary;
        for (const QString& name : writeExports(workshop, all, "cpp", ".h", style))
            source += QString("#include \"%1_host.h\"\n#include \"%1_test.h\"\n"
                              "inline void run%1() { %1Host host; %1(host).update(1); }\n")
                          .arg(name);
        for (const QString& macro : macros)
            source += QString("#ifndef %1\n#error The game has lost %1.\n#endif\n").arg(macro);
        workshop.write("main.cpp", source);
        QVERIFY(says(workshop.run(compiler, {"-std=c++17", "-Wall", "-Wextra", "-Werror", "-fmax-errors=5",
                                             "-fsyntax-only", "-I.", "main.cpp"}),
                     ""));
    }
};

SANDTABLE_TEST(StrictBuildsTest)
#include "strict_builds_test.moc"
