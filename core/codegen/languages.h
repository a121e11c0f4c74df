#pragma once

#include "codegen/recording.h"

namespace sandtable::codegen {

/// A general-purpose language: the machine, a host to fill in, and a self-test that replays a tape.
struct Language {
    Style style;
    QString (*machine)(const Module& module);
    /// `file` is the name of the machine's file, without its ending.
    QString (*host)(const Module& module, const QString& file);
    QString (*selfTest)(const Module& module, const QString& file, const Tape& tape);
};

/// `AnyPrinter` has file(), hostSkeleton() and selfTest().
template <class AnyPrinter>
constexpr Language printedBy(Style style) {
    return {style, [](const Module& module) { return AnyPrinter(module).file(); },
            [](const Module& module, const QString& file) { return AnyPrinter(module).hostSkeleton(file); },
            [](const Module& module, const QString& file, const Tape& tape) {
                return AnyPrinter(module).selfTest(file, tape);
            }};
}

extern const Language lua;
extern const Language js;
extern const Language cpp;
extern const Language cppStatePattern;
extern const Language csharp;
extern const Language gdscript;

} // namespace sandtable::codegen
