#pragma once

#include "codegen/interface/module.h"
#include "compiler/problem.h"

namespace sandtable::codegen {

/// The built-in sensors and orders as one game carries them out, and their helpers. The file is a list of parts, each
/// under a header that says what it is and needs, as resources/runtimes/README.md describes.
class GameLibrary {
public:
    struct Part {
        /// A Task is an order that can also be a task, since `orderStatus` can tell how it is going.
        enum class Kind { Word, Task, Helper, Frame };

        Kind kind;
        QString name;
        QStringList needs;
        QString code;
    };

    /// `path` is under resources/runtimes.
    explicit GameLibrary(const QString& path);

    const std::vector<Part>& parts() const { return m_parts; }
    bool hasWord(const QString& name) const;
    /// The names of the parts that these and the frame need, directly or not.
    QSet<QString> neededBy(QStringList names) const;
    /// Those parts, in the file's order.
    QString codeFor(const QStringList& names) const;
    /// Adds an error for each state or transition that uses a sensor, order or task that is not here.
    void reportMissing(const Module& module, const QString& game, const Report& report) const;

private:
    void reportMissingTask(const Module& module, const HostMethod& status, const QString& game,
                           const Report& report) const;

    std::vector<Part> m_parts;
};

/// The name under which a library has a host method; empty for the designer's own inputs and actions.
QString libraryName(const HostMethod& method);
/// What to tell the designer of one of the host's methods for a task that succeeds after a time.
QString noticeOfTimedTask(const Module& module, const HostMethod& method);
/// Of all that a module asks of a library.
QStringList libraryNames(const Module& module);

} // namespace sandtable::codegen
