#include "codegen/whole/whole.h"

#include "base/lists.h"
#include "base/trigonometry.h"
#include "codegen/classes/source_reader.h"
#include "codegen/games/games.h"
#include "codegen/runtime_file.h"
#include "codegen/tuning.h"
#include "codegen/whole/parts.h"
#include "compiler/library_errors.h"
#include "compiler/scenario_check.h"

namespace sandtable::codegen {
namespace {

Package readRuntime(bool records) {
    QList<std::pair<QString, QStringList>> files{
        {"runtime", {"values", "saved", "machine", "scenario"}},
        {"words", {"body", "words/places", "words/units", "words/heroes_and_armies", "words/actions"}},
        {"crew", {"agent", "orders", "sharing", "neighbours", "waves", "crew"}},
        {"runtime", {"generated.d"}}};
    if (records)
        files << std::pair<QString, QStringList>{classes::recorderFile, {"recorder.d"}}
              << std::pair<QString, QStringList>{"crew", {"debugging"}};
    const QSet<QString> features = records ? QSet<QString>{"records"} : QSet<QString>();
    std::vector<classes::Source> sources;
    for (const auto& [file, names] : files)
        for (const QString& name : names)
            sources.push_back({file, fillTemplate(runtimeFile("whole/" + name + ".ts"), {}, features)});
    Package package;
    classes::readSources(package, sources);
    package[package.typeNamed("Host")].file = "host";
    package[package.typeNamed("Tables")].file = "data";
    describeWords(package);
    ThinVector<Expr> sines;
    for (int degrees = 0; degrees <= 90; ++degrees)
        sines.insert(sines.end(), ir::number(sineOfWholeDegrees(degrees)));
    package.symbols[package.member(package.typeNamed("Arithmetic"), "sines")].initial =
        package.list(Base::Number, sines);
    return package;
}

/// Where machines give one name to different enums, it has the values of all.
void addEnums(Whole& whole, const engine::Program& program) {
    for (int index = kindEnum + 1; index < program.enums.size(); ++index) {
        const Enum& declared = program.enums[index];
        if (Type(Base::Enum, index) == program.statusType)
            continue;
        if (!whole.enums.contains(declared.name))
            whole.enums[declared.name] = whole.package.add({.kind = TypeDefinition::Kind::Enum,
                                                            .name = declared.name,
                                                            .otherName = declared.name + " Enum",
                                                            .file = "runtime"});
        QStringList& values = whole.package[whole.enums[declared.name]].values;
        values += declared.values.isEmpty() ? QStringList{QString()} : declared.values;
        values.removeDuplicates();
    }
}

} // namespace

std::vector<Problem> errorsOfWhole(const Document& document) {
    std::vector<Problem> errors = libraryErrors(document);
    for (const Machine& machine : document.machines)
        std::ranges::copy(compileForExport(document, machine).problems, std::back_inserter(errors));
    for (const Scenario& scenario : document.scenarios)
        std::ranges::copy_if(checkScenario(document, scenario), std::back_inserter(errors),
                             [](const Problem& problem) { return problem.severity == Severity::Error; });
    return errors;
}

Whole wholeOf(const Document& document, bool records) {
    Whole whole{.package = readRuntime(records), .tuning = records ? tuningOf(document).code : QString()};
    whole.package[whole.package.typeNamed("Kind")].values += namesOf(document.kinds);
    // In small letters, since some file systems do not tell them from capitals.
    Identifiers files("runtime words crew host data index init sandtable con prn aux nul");
    if (records)
        files.freshAll({classes::recorderFile, "reloading"});
    for (const Machine& machine : document.machines) {
        const auto program = compileForExport(document, machine).program;
        addEnums(whole, *program);
        whole.machines.push_back(addMachine(whole, program, files.fresh(snakeCase(Identifiers().fresh(machine.name)))));
    }
    addData(whole, document);
    findNeeds(whole, document);
    return whole;
}

} // namespace sandtable::codegen
