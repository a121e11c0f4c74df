#pragma once

#include "codegen/ir.h"
#include "compiler/problem.h"

namespace sandtable::codegen {

/// The built-in sensors and orders as one game carries them out, and their helpers. The source is paragraphs of the
/// game's language. Each defines the first `game.name` that it mentions, and needs the others.
class GameLibrary {
public:
    explicit GameLibrary(const QString& source);

    bool has(const QString& name) const { return m_names.contains(name); }
    /// The paragraphs that `code` needs, directly or not.
    QString neededBy(const QString& code) const;
    /// Adds an error for each state or transition that uses a sensor or order that is not here.
    void reportMissing(const Module& module, const QString& game, const Report& report) const;

private:
    QStringList m_names;
    QStringList m_paragraphs;
};

/// The name under which a library has a host method that is not the designer's own.
QString libraryName(const HostMethod& method);

} // namespace sandtable::codegen
