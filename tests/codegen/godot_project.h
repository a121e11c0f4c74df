#pragma once

#include "codegen/generate.h"
#include "support/tool.h"

#include <QTemporaryDir>

namespace sandtable::test {

/// A folder that documents are exported into, and a real Godot 4 to run it.
class GodotProject {
public:
    /// Without it, what needs it is to be skipped.
    static bool hasGodot();

    /// Gives the notices. Throws Error if the document has errors.
    QStringList add(const Document& document, const QString& nameSpace = {}, bool records = false) const;
    void write(const QString& path, const QString& text) const;
    QByteArray read(const QString& path) const;
    /// From tests/data/exports/godot.
    void copy(const QString& name) const;
    /// Without a window.
    ToolOutput run(const QStringList& arguments) const;

private:
    QTemporaryDir m_folder;
};

} // namespace sandtable::test
