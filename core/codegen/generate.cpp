#include "codegen/generate.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "codegen/games/games.h"
#include "codegen/languages.h"
#include "codegen/printing/names.h"

namespace sandtable::codegen {
namespace {

const Language& languageOf(const QString& target, const QString& style) {
    static const QHash<QString, const Language*> languages{
        {"lua", &lua}, {"js", &js}, {"cpp", &cpp}, {"csharp", &csharp}, {"gdscript", &gdscript}};
    return style == "classes" ? cppStatePattern : *languages[target];
}

void checkOptions(const QString& name, const Options& options) {
    const Target* target = findNamed(targets(), name);
    if (!target)
        throw Error(Tr::tr("“%1” is not one of: %2.").arg(name, namesOf(targets()).join(", ")));
    if (!options.style.isEmpty() && !target->styles.contains(options.style))
        throw Error(Tr::tr("The %1 export has no style “%2”.").arg(name, options.style));
    if (options.output != Output::Machine && !target->isGeneral)
        throw Error(Tr::tr("The %1 export brings its own host, so it has no skeleton or self-test.").arg(name));
    if (options.records && !target->isGeneral)
        throw Error(Tr::tr("The %1 export has no recorder.").arg(name));
}

} // namespace

const std::vector<Target>& targets() {
    static const std::vector<Target> all{
        {"lua", "lua", Tr::tr("Lua module")},
        {"cpp", "h", Tr::tr("C++ header"), {"classes"}},
        {"csharp", "cs", Tr::tr("C# (Unity)")},
        {"gdscript", "gd", Tr::tr("GDScript (Godot)")},
        {"js", "js", Tr::tr("JavaScript module")},
        {"settlers5", "lua", Tr::tr("The Settlers 5 map script"), {}, false},
        {"warcraft3", "lua", Tr::tr("Warcraft III map script"), {}, false},
        {"rpgmaker", "js", Tr::tr("RPG Maker MV and MZ plugin"), {}, false},
    };
    return all;
}

engine::Compiled compileForExport(const Document& document, const Machine& machine) {
    if (machine.rules != RuleSet::Game) {
        engine::Compiled refused;
        Report{machine, refused.problems}.error(
            ProblemCode::Structure, {},
            Tr::tr("Code exports follow the “game” rules. Set the machine's “rules” to “game”, and check in the "
                   "preview that it still does what you want."));
        return refused;
    }
    engine::Compiled compiled = engine::compile(document, machine);
    keepOnlyErrors(compiled.problems);
    return compiled;
}

Generated generate(const QString& target, const Document& document, int machine, int scenario, const Options& options) {
    checkOptions(target, options);
    if (target == "settlers5")
        return settlers5(document, document.machines[machine], document.scenarios.value(scenario));
    if (target == "warcraft3" || target == "rpgmaker")
        return (target == "warcraft3" ? warcraft3 : rpgmaker)(document, document.machines[machine]);
    const engine::Compiled compiled = compileForExport(document, document.machines[machine]);
    if (!compiled.runs())
        return {.errors = compiled.problems};
    const engine::Program& program = *compiled.program;
    const Language& language = languageOf(target, options.style);
    Style style = language.style;
    style.records = options.records;
    const Module module = moduleOf(compiled.program, program.machine.name, style);
    const QString file =
        options.file.isEmpty() ? Identifiers().fresh(module.name) : options.file.simplified().remove('"');
    constexpr int testedThinks = 100;
    switch (options.output) {
    case Output::Host: return {language.host(module, file)};
    case Output::SelfTest:
        return {
            language.selfTest(module, file, record(program, randomCues(program, testedThinks, 1), 1, language.style))};
    case Output::Machine: break;
    }
    return {language.machine(module)};
}

} // namespace sandtable::codegen
