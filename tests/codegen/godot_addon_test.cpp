// The Godot project's files, and its add-on in a game of the designer's own.

#include "base/error.h"
#include "base/lists.h"
#include "formats/open_file.h"
#include "godot_project.h"
#include "harness.h"
#include "support/files.h"
#include "support/test.h"

#include <QRegularExpression>

using namespace sandtable;

namespace {

Document orcsDocument() {
    return openFile(test::sourcePath("tests/data/exports/godot/game.sandtable")).document;
}

/// Declares each of these names in one way, and uses it.
Machine machineDeclaring(const QStringList& names, const QString& list, const QString& entry,
                         const QString& statement) {
    QStringList entries;
    QStringList statements;
    for (const QString& name : names) {
        entries << entry.arg(name);
        statements << '"' + statement.arg(name) + '"';
    }
    return test::machineFrom(QString(R"("variables": [{"name": "total", "value": 0}], "%1": [%2],
                                        "states": [{"name": "Only", "do": [%3]}])")
                                 .arg(list, entries.join(", "), statements.join(", ")));
}

/// Names that Godot or the add-on has, and text that could end a string or begin a section, wherever they can be.
Document clashingDocument() {
    const QStringList names{"name", "position", "visible", "owner", "team",  "kind", "host",  "machine",    "finished",
                            "said", "ready",    "script",  "value", "state", "seed", "Logic", "queue_free", "walk_to"};
    Document document{
        .machines = {test::awkwardMachine(),
                     machineDeclaring(names, "parameters", R"({"name": "%1", "value": 1})", "total = total + %1"),
                     machineDeclaring(names, "inputs", R"({"name": "%1", "type": "number"})", "total = total + %1"),
                     machineDeclaring(names, "actions",
                                      R"({"name": "%1", "parameters": [{"name": "%1", "type": "number"}]})", "%1(1)"),
                     machineDeclaring(names, "events",
                                      R"({"name": "%1", "parameters": [{"name": "%1", "type": "number"}]})",
                                      R"(send(\"%1\", %1.%1))"),
                     test::machineFrom(R"("states": [{"name": "Only"}])"),
                     test::machineFrom(R"("states": [{"name": "Only"}])")}};
    // So many that its code has ints for them.
    for (int state = 0; state < 120; ++state)
        addState(document.machines.last(), rootState, QString("State %1").arg(state));
    const QStringList machineNames{"Node", "Timer", "Host", "Crew", "UnitNode", "Document"};
    for (int index = 0; index < machineNames.size(); ++index) {
        document.machines[index + 1].name = machineNames[index];
        document.machines[index + 1].id = index + 1;
    }
    const QString nasty = document.machines[0].note + "\"]\n[node name=\"x\"]\n; a=1 ./:@%";
    document.kinds = {{.name = nasty}};
    Scenario scenario{.name = nasty, .note = nasty, .map = {.rows = {"....", "...."}}, .teams = {{.name = nasty}}};
    scenario.map.terrain[0].name = nasty;
    scenario.pieces = {{.name = nasty + "place", .type = PieceType::Place, .at = {1, 1}}};
    for (const Machine& machine : std::as_const(document.machines))
        scenario.pieces << Piece{.id = countOf(scenario.pieces),
                                 .name = machine.name,
                                 .kind = nasty,
                                 .team = nasty,
                                 .at = {1, 1},
                                 .machine = machine.name};
    document.scenarios = {scenario};
    return document;
}

/// All that Godot said, since Qt Test cuts its messages short.
bool saysOnly(const test::ToolOutput& output, const QByteArray& expected) {
    const bool isRight = output.succeeded && output.err.isEmpty() && output.out.trimmed() == expected;
    if (!isRight)
        std::puts(output.out + output.err);
    return isRight;
}

} // namespace

class GodotAddonTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheProjectsSettingsAreTheUsers() {
        QStringList users;
        for (const codegen::File& file : codegen::generateFolder("godot", orcsDocument(), "my.game").files) {
            if (file.isUsers) {
                users << file.path;
                continue;
            }
            QVERIFY2(file.text.section('\n', 0, 1).contains(codegen::generatedFileNote), qPrintable(file.path));
            QVERIFY2(file.path.startsWith("addons/my_game/") || file.path.startsWith("my_game_scenarios/"),
                     qPrintable(file.path));
            QCOMPARE(file.text.count("res://"), file.text.count("res://addons/my_game/"));
        }
        QCOMPARE(users, QStringList{"project.godot"});
    }

    void aNamespaceCannotMakeOneOfGodotsNames() {
        QVERIFY_THROWS_EXCEPTION(Error, codegen::generateFolder("godot", orcsDocument(), "Character"));
    }

    void theNoticesListWhatIsLeft() {
        const auto noticesOf = [](const QString& name) {
            return codegen::generateFolder("godot", test::example(name)).notices;
        };
        QCOMPARE(noticesOf("guard"),
                 QStringList{"A character of your own, in place of the ready-made body, has to answer: "
                             "walk_to, halt, terrain_at."});
        QCOMPARE(noticesOf("tactics").first(),
                 "The ready-made body leaves these words to your game: is_free, step, end_turn.");
    }

    void noScriptHasAWarning() {
        if (!test::GodotProject::hasGodot())
            QSKIP("There is no Godot 4.");
        const test::GodotProject project;
        for (const QString& name : test::exampleNames())
            project.add(test::example(name), "Of_" + QString(name).remove('-'));
        project.add(clashingDocument(), "Clashing");
        project.add(clashingDocument(), "Recorded_clashing", true);
        project.add(test::example("village"), "Recorded_village", true);
        project.add(orcsDocument());
        project.copy("all_warnings.gd");
        project.write("override.cfg", project.run({"-s", "all_warnings.gd", "--", "settings"}).out);
        project.write("addons/careless.gd", "var untyped = 1\n");
        const test::ToolOutput output = project.run({"-s", "all_warnings.gd", "--", "compile"});
        QVERIFY(output.out.endsWith("done\n"));
        QVERIFY(output.err.contains("\"untyped\" has no static type"));
        const QStringList lines = QString(output.err).split('\n');
        QCOMPARE(lines.filter(QRegularExpression("^(?!.*careless.gd).*(res://(addons|\\w+_scenarios)/|WARNING|leaked)"))
                     .join('\n'),
                 "");
        QCOMPARE(output.err.count("ERROR"), 2);
    }

    void usersTextStaysText() {
        if (!test::GodotProject::hasGodot())
            QSKIP("There is no Godot 4.");
        const Document document = clashingDocument();
        const test::GodotProject project;
        project.add(document);
        project.copy("texts.gd");
        const QByteArray text = document.kinds[0].name.toUtf8().toHex() + '\n';
        QVERIFY(saysOnly(project.run({"-s", "texts.gd"}),
                         text.repeated(5) + document.machines[0].name.toUtf8().toHex() + "\n7 machines run"));
    }

    void aGameOfOnesOwn() {
        if (!test::GodotProject::hasGodot())
            QSKIP("There is no Godot 4.");
        const test::GodotProject project;
        project.add(clashingDocument());
        project.add(orcsDocument(), "Ai");
        project.add(test::example("platformer"), "Jumping");
        project.write("project.godot", "config_version=5\n");
        project.copy("own_game.gd");
        const test::ToolOutput imported = project.run({"--import"});
        QVERIFY2(imported.succeeded && imported.err.isEmpty(), imported.err);
        QVERIFY(saysOnly(project.run({"--fixed-fps", "60", "-s", "own_game.gd"}), "done"));
    }
};

SANDTABLE_TEST(GodotAddonTest)
#include "godot_addon_test.moc"
