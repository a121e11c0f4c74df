#pragma once

#include <QString>

#include <exception>
#include <utility>

namespace sandtable {

/// A failure that the user can act on: unreadable input, an unwritable file, a layout that gave up.
struct Error : std::exception {
    explicit Error(QString why, int atLine = 0, QString inFile = {})
        : cause(std::move(why)), line(atLine), file(std::move(inFile)) {}

    /// "file:line: cause", leaving out what is not known.
    QString message() const;
    const char* what() const noexcept override { return "sandtable::Error"; }

    QString cause;
    int line = 0; ///< From 1; 0 when the failure has no line.
    QString file;
};

/// Runs `work`, naming `file` in any Error that it throws.
template <class Work>
auto inFile(const QString& file, const Work& work) {
    try {
        return work();
    } catch (Error& error) {
        if (error.file.isEmpty())
            error.file = file;
        throw;
    }
}

} // namespace sandtable
