#include "godot_project.h"

#include "base/error.h"
#include "base/files.h"
#include "support/files.h"

#include <QDir>

namespace sandtable::test {
namespace {

const QString& godotProgram() {
    static const QString program = findRuntime("godot4");
    return program;
}

} // namespace

bool GodotProject::hasGodot() {
    return !godotProgram().isEmpty();
}

QStringList GodotProject::add(const Document& document, const QString& nameSpace, bool records) const {
    const codegen::Folder folder = codegen::generateFolder("godot", document, nameSpace, records);
    if (!folder.errors.empty())
        throw Error(folder.errors.front().message);
    for (const codegen::File& file : folder.files)
        write(file.path, file.text);
    return folder.notices;
}

void GodotProject::write(const QString& path, const QString& text) const {
    const QFileInfo file(m_folder.filePath(path));
    file.dir().mkpath(".");
    writeFile(file.filePath(), text.toUtf8());
}

QByteArray GodotProject::read(const QString& path) const {
    return readFile(m_folder.filePath(path));
}

void GodotProject::copy(const QString& name) const {
    write(name, QString::fromUtf8(readFile(sourcePath("tests/data/exports/godot/" + name))));
}

/// Godot never quits by itself after a script error, and its editor would write into the user's settings.
ToolOutput GodotProject::run(const QStringList& arguments) const {
    QStringList command;
    for (const QString kind : {"CONFIG", "DATA", "CACHE"})
        command << "XDG_" + kind + "_HOME=" + m_folder.filePath(".home");
    command << "timeout" << "300" << godotProgram() << "--headless" << "--no-header" << "--path" << m_folder.path();
    return runTool("env", command + arguments);
}

} // namespace sandtable::test
