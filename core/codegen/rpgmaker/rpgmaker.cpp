#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "codegen/games/game_library.h"
#include "codegen/games/games.h"
#include "codegen/js/js_printer.h"
#include "codegen/runtime_file.h"

namespace sandtable::codegen {
namespace {

/// RPG Maker takes any `/*:` in the file for the start of the plugin's description, even in a comment or a text.
QString withoutCommentMarks(QString literal) {
    return literal.replace("/*", "/\\x2a");
}

class RpgMakerPrinter : public JsPrinter {
public:
    using JsPrinter::features;

    /// The game numbers cells, where the preview has their middles.
    explicit RpgMakerPrinter(const Module& module) : JsPrinter(module) {
        syntax().xOf = "($1$.x + 0.5)";
        syntax().yOf = "($1$.y + 0.5)";
        syntax().pointAt = "{ x: $1$ - 0.5, y: $2$ - 0.5 }";
    }

    QString literalCode(const Literal& value, Type type) override {
        return withoutCommentMarks(JsPrinter::literalCode(value, type));
    }

protected:
    QString commentLine(const QString& line) override { return JsPrinter::commentLine(line).replace("/*", "/ *"); }
};

QString rpgHostEntries(const Module& module, QStringList& notices) {
    QStringList entries;
    for (const HostMethod& method : module.host) {
        if (method.isOwn() && method.task != none)
            notices << noticeOfTimedTask(module, method);
        else if (method.isOwn())
            notices
                << Tr::tr("“%1” has no preview. Give it a function in the plugin's `host` object.").arg(method.name);
        entries << '[' + jsString(method.name) + ", " +
                       (method.isOwn() ? "() => undefined" : "game." + libraryName(method)) + "],";
    }
    entries.removeDuplicates();
    notices.removeDuplicates();
    return withoutCommentMarks(entries.join('\n'));
}

QString rpgKindEntries(const Document& document) {
    QStringList entries;
    for (const UnitKind& kind : document.kinds)
        entries << QString("[%1, { moves: %2, range: %3, sight: %4, maxHealth: %5 }],")
                       .arg(jsString(kind.name), QString::number(kind.moves), numberText(kind.range),
                            numberText(kind.sight), numberText(kind.health));
    return withoutCommentMarks(entries.join('\n'));
}

/// The first is that of the cells that have no other.
QStringList rpgTerrainNames(const Document& document) {
    QStringList names;
    for (const Scenario& scenario : document.scenarios)
        names += namesOf(scenario.map.terrain);
    names.removeDuplicates();
    return names;
}

/// What the game's maker has to set up for the words that the machine uses.
QStringList rpgSetupNotices(const QSet<QString>& parts, const QStringList& terrain) {
    QStringList notices;
    if (parts.contains("terrainAt"))
        notices << Tr::tr("Name the terrain tags and regions in the plugin's parameters, such as “1 Forest, 2 Water”. "
                          "Other cells are “%1”.")
                       .arg(terrain.value(0));
    if (parts.contains("health") || parts.contains("heal"))
        notices << Tr::tr("Write <healthVariable:12> in the note of each unit, with a variable of its own. One without "
                          "it is always unhurt.");
    return notices;
}

} // namespace

Generated rpgmaker(const Document& document, const Machine& machine) {
    engine::Compiled compiled = compileForExport(document, machine);
    if (!compiled.runs())
        return {.errors = compiled.problems};
    const Module module = moduleOf(compiled.program, machine.name, {Interface::WithPreviews});
    const GameLibrary library("rpgmaker/library.js");
    library.reportMissing(module, "RPG Maker", {compiled.program->machine, compiled.problems});
    if (!compiled.problems.empty())
        return {.errors = compiled.problems};
    Generated generated;
    RpgMakerPrinter printer(module);
    const QString host = rpgHostEntries(module, generated.notices);
    const QStringList terrain = rpgTerrainNames(document);
    generated.notices += rpgSetupNotices(library.neededBy(libraryNames(module)), terrain);
    generated.code = fillTemplate(
        runtimeFile("rpgmaker/frame.js"),
        {{"about", printer.comment(Tr::tr("%1 for RPG Maker MV and MZ, exported from Sandtable. Change the "
                                          "machine there and export it again.")
                                       .arg(module.name) +
                                   "\n\n" + machine.note)},
         {"Command", Identifiers().fresh(printer.className())},
         {"Class", printer.className()},
         {"kinds", rpgKindEntries(document)},
         {"Terrain", withoutCommentMarks(jsString(terrain.value(0)))},
         {"library", library.codeFor(libraryNames(module))},
         {"host", host},
         {"class", printer.classCode().trimmed()}},
        printer.features());
    return generated;
}

} // namespace sandtable::codegen
