#pragma once

#include "codegen/recording.h"

namespace sandtable::codegen {

/// A general-purpose language: the machine, a host to fill in, and a self-test that replays a tape.
struct Language {
    QString (*machine)(const Module& module);
    /// `file` is the name of the machine's file, without its ending.
    QString (*host)(const Module& module, const QString& file);
    QString (*selfTest)(const Module& module, const QString& file, const Tape& tape);
};

extern const Language lua;
extern const Language js;
extern const Language cpp;
extern const Language cppClasses;
extern const Language csharp;
extern const Language gdscript;

} // namespace sandtable::codegen
