#include "codegen/whole/folders.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "codegen/godot/godot.h"
#include "codegen/unity/unity.h"

#include "codegen/tuning.h"
#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

template <MakePrinter* makePrinter>
Folder inLanguage(const Document& document, const FolderOptions& options) {
    Whole whole = wholeOf(document, options.records);
    const auto printer = makePrinter(whole.package, options.nameSpace);
    return {filesOf(whole, *printer), noticesOfHost(whole, *printer)};
}

} // namespace

std::vector<File> filesOf(Whole& whole, classes::ClassPrinter& printer) {
    whole.package[whole.package.typeNamed("Host")].comment = describeHost(whole, printer);
    std::vector<File> files = printer.files();
    if (whole.records())
        files.push_back({tuningFileName, whole.tuning});
    return files;
}

const std::vector<FolderTarget>& folderTargets() {
    static const std::vector<FolderTarget> all{
        {"lua", Tr::tr("Lua modules"), inLanguage<luaClasses>, false, false},
        {"cpp", Tr::tr("C++ headers and sources"), inLanguage<cppClasses>},
        {"csharp", Tr::tr("C# classes"), inLanguage<csharpClasses>},
        {"gdscript", Tr::tr("GDScript for Godot 4"), inLanguage<gdscriptClasses>, false, false},
        {"js", Tr::tr("JavaScript modules, with types"), inLanguage<jsClasses>, false, false},
        {"godot", Tr::tr("Godot 4 project"), godotProject, true},
        {"unity", Tr::tr("Unity package"), unityPackage, true},
    };
    return all;
}

Folder generateFolder(const QString& target, const Document& document, const QString& nameSpace, bool records) {
    static const QRegularExpression names(R"(\A[A-Za-z][A-Za-z0-9_]*(\.[A-Za-z][A-Za-z0-9_]*)*\z)");
    const FolderTarget* found = findNamed(folderTargets(), target);
    if (!found)
        throw Error(Tr::tr("A whole document cannot be exported to “%1”, only to: %2.")
                        .arg(target, namesOf(folderTargets()).join(", ")));
    const QString dotted = QString(nameSpace).replace("::", ".");
    if (!dotted.isEmpty() && !dotted.contains(names))
        throw Error(Tr::tr("The namespace “%1” must be a name of Latin letters and digits, or several with points "
                           "between them.")
                        .arg(nameSpace));
    if (std::vector<Problem> errors = errorsOfWhole(document); !errors.empty())
        return {.errors = std::move(errors)};
    return found->write(document, {dotted, records});
}

} // namespace sandtable::codegen
