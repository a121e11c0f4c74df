#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "codegen/games/game_library.h"
#include "codegen/games/games.h"
#include "codegen/lua/lua_printer.h"
#include "codegen/runtime_file.h"
#include "model/keywords.h"

namespace sandtable::codegen {
namespace {

/// A lone percent sign is reported to upset the World Editor.
class WarcraftPrinter : public LuaPrinter {
public:
    using LuaPrinter::entry;
    using LuaPrinter::features;
    using LuaPrinter::index;

    /// A position is in the game's coordinates, whose y runs north.
    explicit WarcraftPrinter(const Module& module) : LuaPrinter(module) {
        const QString scale = className() + "AI.scale";
        syntax().xOf = "($1$.x / " + scale + ')';
        syntax().yOf = "(-$1$.y / " + scale + ')';
        syntax().pointAt = "{ x = ($1$) * " + scale + ", y = -($2$) * " + scale + " }";
    }

    QString stringCode(const QString& text) override { return quotedUtf8(text, 10, Letters::AnyScript, u"%"); }

    /// Each method of the host is the library's, or one for the map's script to replace.
    QString hostEntries(QStringList& notices) {
        QString code;
        for (const HostMethod& method : distinctHostMethods()) {
            if (method.isOwn() && method.task != none)
                notices << noticeOfTimedTask(module(), method);
            else if (method.isOwn())
                notices
                    << Tr::tr("“%1” has no preview. Give it a function in the export's `host` table.").arg(method.name);
            code += entry(method.name, method.isOwn() ? "function() end" : "game." + libraryName(method)) + ",\n";
        }
        notices.removeDuplicates();
        return code;
    }

protected:
    QString commentLine(const QString& line) override { return QString(line).replace('%', " per cent"); }
};

bool isRawCode(const QString& code) {
    return code.size() == 4 && std::ranges::all_of(code, [](QChar letter) { return letter >= ' ' && letter <= '~'; });
}

class WarcraftTables {
public:
    WarcraftTables(const Document& document, WarcraftPrinter& printer, QStringList& notices)
        : m_document(document), m_printer(printer), m_notices(notices) {}

    QString skills(bool sensesBuffs) {
        QString code;
        for (const Skill& skill : m_document.skills) {
            QStringList entries{"order = " + text(skill.order),
                                "target = " + text(keywordFor(skill.target)),
                                "effect = " + text(keywordFor(skill.effect)),
                                "isFriendly = " + literalText(skill.isFriendly()),
                                "range = " + numberText(skill.range),
                                "level = " + numberText(skill.level)};
            if (skill.effect == SkillEffect::Transform)
                entries << "becomes = " + text(skill.becomes);
            if (skill.isTimed() && sensesBuffs)
                entries += signOfBuff(skill);
            code += row(skill.name, skill.code, entries);
        }
        return code;
    }

    QString items() {
        QString code;
        for (const ItemKind& item : m_document.items)
            code += row(item.name, item.code,
                        {"category = " + text(keywordFor(item.category)), "skill = " + text(item.skill)});
        return code;
    }

    QString kinds() {
        QString code;
        for (const UnitKind& kind : m_document.kinds) {
            QStringList skills;
            for (const QString& skill : kind.skills)
                skills << text(skill);
            code += row(kind.name, kind.code,
                        {"sight = " + numberText(kind.sight), "range = " + numberText(kind.range),
                         "skills = {" + skills.join(", ") + '}'});
        }
        return code;
    }

private:
    QString text(const QString& value) { return m_printer.stringCode(value); }

    /// How the game shows that a skill is on a unit: by its buff, or by a unit type that no other kind has.
    QStringList signOfBuff(const Skill& skill) {
        if (isRawCode(skill.buffCode))
            return {"buff = " + text(skill.buffCode)};
        const UnitKind* form =
            skill.effect == SkillEffect::Transform ? findNamed(m_document.kinds, skill.becomes) : nullptr;
        if (form && isRawCode(form->code) && std::ranges::count(m_document.kinds, form->code, &UnitKind::code) == 1)
            return {"form = " + text(form->code)};
        m_notices << Tr::tr("`hasBuff` is never true for “%1”, as its Buff code is not four characters like “BHds”.")
                         .arg(skill.name);
        return {};
    }

    QString row(const QString& name, const QString& code, const QStringList& more) {
        if (!isRawCode(code)) {
            m_notices << Tr::tr("“%1” is left out, as its code is not four characters like “Hpal”.").arg(name);
            return {};
        }
        return "{ name = " + text(name) + ", code = " + text(code) + ", " + more.join(", ") + " },\n";
    }

    const Document& m_document;
    WarcraftPrinter& m_printer;
    QStringList& m_notices;
};

} // namespace

Generated warcraft3(const Document& document, const Machine& machine) {
    engine::Compiled compiled = compileForExport(document, machine);
    if (!compiled.runs())
        return {.errors = compiled.problems};
    Style style = luaStyle;
    style.interface = Interface::WithPreviews;
    style.countsMilliseconds = true;
    const Module module = moduleOf(compiled.program, machine.name, style);
    const GameLibrary library("warcraft3/library.lua");
    library.reportMissing(module, "Warcraft III", {compiled.program->machine, compiled.problems});
    if (!compiled.problems.empty())
        return {.errors = compiled.problems};
    Generated generated;
    WarcraftPrinter printer(module);
    WarcraftTables tables(document, printer, generated.notices);
    const QString host = printer.hostEntries(generated.notices);
    const QSet<QString> needed = library.neededBy(libraryNames(module));
    if (needed.contains("pointsOf"))
        generated.notices << Tr::tr("It uses routes. Give their points in the export's `places` table.");
    if (needed.contains("requireName"))
        generated.notices << Tr::tr(
            "It names things on the map. Give them in the export's `units`, `items` or `places` table.");
    QSet<QString> features = printer.features();
    if (needed.contains("attacker"))
        features << "attacker";
    constexpr qint64 million = 1'000'000;
    const qint64 millionths = std::llround(machine.interval * 1000 * million);
    generated.code = fillTemplate(
        runtimeFile("warcraft3/frame.lua"),
        {{"about", printer.comment(Tr::tr("%1 for Warcraft III, exported from Sandtable. Change the machine "
                                          "there and export it again.")
                                       .arg(module.name) +
                                   "\n\n" + machine.note)},
         {"Global", printer.className() + "AI"},
         {"Class", printer.className()},
         {"Interval", floatText(machine.interval)},
         {"Milliseconds", QString::number(millionths / million)},
         {"Millionths", QString::number(millionths % million)},
         {"skills", tables.skills(needed.contains("hasBuff"))},
         {"items", tables.items()},
         {"kinds", tables.kinds()},
         {"library", library.codeFor(libraryNames(module))},
         {"host", host},
         {"class", printer.classCode().trimmed()}},
        features);
    return generated;
}

} // namespace sandtable::codegen
