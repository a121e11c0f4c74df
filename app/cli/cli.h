#pragma once

#include <QIODevice>
#include <QStringList>

/// The subcommands. `arguments` always begin with the program's name.
namespace sandtable::cli {

/// False for no arguments, or for a file to open in the editor.
bool isCommandLine(const QStringList& arguments);

/// Gives the exit status: 0 for success, 1 for problems or failed tests, 2 for bad usage or unreadable input.
int run(const QStringList& arguments);
int run(const QStringList& arguments, QIODevice& out, QIODevice& err);

} // namespace sandtable::cli
