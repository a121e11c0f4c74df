#include "codegen/unity/unity.h"

#include "base/error.h"
#include "base/tr.h"
#include "codegen/runtime_file.h"
#include "codegen/whole/folders.h"

#include <QCryptographicHash>

namespace sandtable::codegen {
namespace {

/// What unity/UnitHost.cs answers.
constexpr auto answeredInUnity =
    "position health heal hit walkTo halt hasArrived wayTo isOpen isFreeAt isClear isOpaqueAt message";

/// UnitHost is not abstract, so what is left to the game is an error only once it is called.
void leaveTheRestToTheGame(Whole& whole) {
    const QStringList answered = QString(answeredInUnity).split(' ');
    for (const int method : whole.needs.required)
        whole.package.symbols[method].isRequired = false;
    for (std::vector<int>* methods : {&whole.needs.required, &whole.needs.optional})
        std::erase_if(*methods, [&](int method) { return answered.contains(whole.package.symbols[method].name); });
}

void keepClearOf(const QStringList& reserved, classes::Package& package, const QString& nameSpace) {
    for (const QString& name : nameSpace.split('.'))
        if (reserved.contains(name))
            throw Error(
                Tr::tr("The namespace cannot be named “%1”, since Unity or the export has that name.").arg(name));
    for (classes::TypeDefinition& type : package.types)
        if (!type.otherName.isEmpty() && reserved.contains(capitalised(Identifiers().fresh(type.name))))
            type.name = type.otherName;
}

/// Each is also a file's, and some file systems do not tell small letters from capitals.
QStringList componentNamesOf(const Whole& whole, const classes::ClassPrinter& printer, const QStringList& reserved) {
    QSet<QString> taken;
    for (const QString& name : reserved)
        taken << name.toCaseFolded();
    for (int index = 0; index < std::ssize(whole.package.types); ++index)
        taken << printer.nameOf(classes::typeAt(index)).toCaseFolded();
    QStringList names;
    for (const MachineClass& machine : whole.machines) {
        const QString stem = printer.nameOf(machine.type) + "Behaviour";
        QString name = stem;
        for (int number = 2; taken.contains(name.toCaseFolded()); ++number)
            name = stem + QString::number(number);
        taken << name.toCaseFolded();
        names << name;
    }
    return names;
}

QString importerOf(const QString& path) {
    const QString rest = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n";
    if (path.endsWith(".cs"))
        return "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  defaultReferences: []\n"
               "  executionOrder: 0\n  icon: {instanceID: 0}\n" +
               rest;
    const QString importer = path.endsWith(".asmdef") ? "AssemblyDefinitionImporter"
                             : path.endsWith(".json") ? "PackageManifestImporter"
                                                      : "folderAsset: yes\nDefaultImporter";
    return importer + ":\n  externalObjects: {}\n" + rest;
}

/// Scenes refer to a script by the GUID in its .meta file, so that follows from the path and must never change. The
/// file is the user's, since Unity keeps their settings there, and moves it along when they rename a script.
std::vector<File> withMetaFiles(std::vector<File> files, const QString& package) {
    QStringList paths;
    for (const File& file : files)
        for (QString path = file.path; !path.isEmpty(); path = path.section('/', 0, -2))
            paths << path;
    paths.removeDuplicates();
    for (const QString& path : std::as_const(paths)) {
        const QByteArray guid = QCryptographicHash::hash((package + '/' + path).toUtf8(), QCryptographicHash::Md5);
        files.push_back(
            {path + ".meta", "fileFormatVersion: 2\nguid: " + guid.toHex() + '\n' + importerOf(path), true});
    }
    return files;
}

} // namespace

Folder unityPackage(const Document& document, const FolderOptions& options) {
    const QString& nameSpace = options.nameSpace;
    const QString space = nameSpace.isEmpty() ? "Sandtable" : nameSpace;
    const QString package = "com.sandtable." + (nameSpace.isEmpty() ? "behaviour" : nameSpace.toLower());
    const QStringList reserved = wordsIn("unity/reserved.txt");
    Whole whole = wholeOf(document, options.records);
    leaveTheRestToTheGame(whole);
    keepClearOf(reserved, whole.package, space);
    const auto printer = csharpClasses(whole.package, space);

    std::vector<File> files = filesOf(whole, *printer);
    for (File& file : files)
        file.path.prepend("Runtime/Classes/");
    const auto add = [&](const QString& path, const QString& source, QHash<QString, QString> values = {},
                         const QSet<QString>& features = {}) {
        values.insert({{"banner", QString("// ") + generatedFileNote}, {"Namespace", space}});
        files.push_back({path, fillTemplate(runtimeFile("unity/" + source), values, features)});
    };
    add("package.json", "package.json", {{"Package", package}, {"Note", generatedFileNote}});
    // Unity's Inspector rewrites it. Its name is fixed, as a folder may have only one.
    add("Runtime/Sandtable.asmdef", "assembly.asmdef");
    files.back().isUsers = true;
    for (const QString name :
         {"CrewBehaviour", "Ground", "PlaceBehaviour", "SavedCrew", "UnitBehaviour", "UnitHost", "Walker"})
        add("Runtime/" + name + ".cs", name + ".cs");
    add("Runtime/Choices.cs", "Choices.cs", unityChoicesOf(whole, document, *printer));
    const QStringList components = componentNamesOf(whole, *printer, reserved);
    for (int index = 0; index < components.size(); ++index) {
        UnityParameters parameters = unityParametersOf(whole.machines[index], *printer);
        parameters.code.insert(
            {{"Class", printer->nameOf(whole.machines[index].type)}, {"Component", components[index]}});
        add("Runtime/Machines/" + components[index] + ".cs", "Component.cs", parameters.code, parameters.features);
    }
    return {withMetaFiles(std::move(files), package), noticesOfHost(whole, *printer)};
}

} // namespace sandtable::codegen
