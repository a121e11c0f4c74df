#include "codegen/godot/godot.h"

#include "base/lists.h"
#include "base/tr.h"
#include "codegen/gdscript/gdscript_syntax.h"
#include "codegen/godot/addon.h"
#include "codegen/godot/scene_text.h"
#include "codegen/printing/text.h"
#include "codegen/runtime_file.h"
#include "codegen/whole/folders.h"

namespace sandtable::codegen {
namespace {

using godot::Addon;

QString documentScript(const Addon& addon, const Document& document) {
    QStringList teamNames;
    QStringList teams;
    QStringList scenarios;
    QStringList cells;
    QStringList scripts;
    for (int index = 0; index < countOf(document.scenarios); ++index) {
        const Scenario& scenario = document.scenarios[index];
        for (int team = 0; team < countOf(scenario.teams); ++team)
            if (const QString& name = scenario.teams[team].name; !teamNames.contains(name)) {
                teamNames << name;
                teams << gdString(name) + ": " + godot::teamColorText(scenario, team);
            }
        scenarios << gdString(scenario.name);
        cells << floatText(scenario.map.scale);
        scripts << "preload(" + gdString("../" + addon.printer.pathOf(addon.whole.scenarios[index])) + ')';
    }
    return scriptFrom(addon, "glue/document.gd",
                      {{"Teams", listCode("{ ", teams, " }")},
                       {"Scenarios", listCode("[", scenarios, "]")},
                       {"Cells", listCode("[", cells, "]")},
                       {"Scripts", listCode("[", scripts, "]")}});
}

/// From the add-on's folder. The printer's own files must have been made.
std::vector<File> nodeFiles(const Addon& addon, const Document& document) {
    const auto withNote = [](const QString& path, const QString& comment) {
        const QString text = runtimeFile("godot/" + path);
        return File{path,
                    text.section('\n', 0, 0) + '\n' + comment.arg(generatedFileNote) + '\n' + text.section('\n', 1)};
    };
    std::vector<File> files{{"glue/character_host.gd", characterHostCode(addon)},
                            {"glue/document.gd", documentScript(addon, document)},
                            withNote("nodes/body_2d.tscn", "; %1"),
                            withNote("nodes/icon.svg", "  <!-- %1 -->")};
    QStringList fixed{"glue/character", "glue/crowd",  "glue/dice",       "glue/display",   "glue/drawing",
                      "glue/grid_mesh", "glue/level",  "glue/navigation", "glue/node_host", "nodes/body_2d",
                      "nodes/crew",     "nodes/item",  "nodes/keys",      "nodes/map",      "nodes/place",
                      "nodes/route",    "nodes/stage", "nodes/token",     "nodes/unit",     "nodes/zone"};
    if (addon.whole.records())
        fixed << "glue/log_writer" << "glue/reloader";
    files.reserve(files.size() + fixed.size() + addon.machines.size());
    for (const QString& name : fixed)
        files.push_back({name + ".gd", scriptFrom(addon, name + ".gd")});
    for (int index = 0; index < countOf(addon.machines); ++index)
        files.push_back({addon.machines[index].path, machineNodeCode(addon, index)});
    return files;
}

/// The first one's never changes, since project.godot names it and is not written again.
QStringList sceneFilesOf(const Document& document) {
    Identifiers names("con prn aux nul");
    QStringList files;
    for (const Scenario& scenario : document.scenarios)
        files << names.fresh(files.isEmpty() ? "main" : snakeCase(Identifiers().fresh(scenario.name))) + ".tscn";
    return files;
}

QStringList noticesOfWords(const Addon& addon) {
    const std::vector<int>& required = addon.whole.needs.required;
    const QStringList ofBody = godot::membersOfScript("nodes/body_2d.gd");
    QStringList answered;
    QStringList left;
    for (const int method : leftToCharacter(addon, QSet<int>(required.begin(), required.end())))
        (ofBody.contains(addon.printer.nameOf(method)) ? answered : left) << addon.printer.nameOf(method);
    QStringList notices;
    if (!left.isEmpty())
        notices << Tr::tr("The ready-made body leaves these words to your game: %1.").arg(left.join(", "));
    if (!answered.isEmpty())
        notices << Tr::tr("A character of your own, in place of the ready-made body, has to answer: %1.")
                       .arg(answered.join(", "));
    return notices + noticeOfUnpreviewed(addon.whole, addon.printer);
}

QStringList noticesOfScenario(const Document& document, const Scenario& scenario) {
    constexpr int manyBodies = 500;
    int bodies = 0;
    bool movesOtherwise = false;
    const auto noteKind = [&](const QString& name) {
        const UnitKind* kind = findNamed(document.kinds, name);
        movesOtherwise |= kind && kind->moving != Moving::Direct;
    };
    for (const Piece& piece : scenario.pieces)
        if (piece.type == PieceType::Unit) {
            bodies += piece.count;
            movesOtherwise |= !piece.graph.isEmpty();
            noteKind(piece.kind);
        }
    for (const Wave& wave : scenario.waves)
        for (const WaveGroup& group : wave.groups)
            noteKind(group.kind);
    QStringList notices;
    if (scenario.turns)
        notices << Tr::tr("“%1” is played in turns, so a machine thinks only when your game calls its take_turn().")
                       .arg(scenario.name);
    else if (movesOtherwise)
        notices << Tr::tr(
                       "In “%1”, the ready-made body walks directly: without steering, grid steps or waypoint graphs.")
                       .arg(scenario.name);
    if (bodies > manyBodies)
        notices << Tr::tr("“%1” has %2 units, which is too many for a scene to play.")
                       .arg(scenario.name, QString::number(bodies));
    return notices;
}

} // namespace

Folder godotProject(const Document& source, const FolderOptions& options) {
    const QString& nameSpace = options.nameSpace;
    const Document document = withScenario(source);
    Whole whole = wholeOf(document, options.records);
    GdScriptClasses printer(whole.package);
    const Addon addon = godot::addonOf(whole, printer, nameSpace);
    Folder folder{filesOf(whole, printer), noticesOfWords(addon)};
    std::ranges::move(nodeFiles(addon, document), std::back_inserter(folder.files));
    for (File& file : folder.files)
        file.path.prepend("addons/" + addon.folder + '/');
    const QString scenes = addon.folder + "_scenarios/";
    const QStringList sceneFiles = sceneFilesOf(document);
    for (int index = 0; index < countOf(document.scenarios); ++index) {
        folder.files.push_back({.path = scenes + sceneFiles[index],
                                .text = scenarioScene(addon, document, index, sceneFiles),
                                .isEditable = true});
        folder.notices += noticesOfScenario(document, document.scenarios[index]);
    }
    const QHash<QString, QString> settings{{"Name", godot::stringText(document.scenarios.first().name)},
                                           {"MainScene", godot::stringText("res://" + scenes + sceneFiles.first())}};
    folder.files.push_back({"project.godot", fillTemplate(runtimeFile("godot/project.godot"), settings), true});
    return folder;
}

} // namespace sandtable::codegen
