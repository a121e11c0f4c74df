#pragma once

#include "harness.h"

/// Has a language's self-tests play their tapes with a recorder attached.
namespace sandtable::test {

struct TapedMachine {
    Document document;
    std::shared_ptr<const engine::Program> program;
    codegen::Tape tape;
};

/// For one of arenaRuntimes(), or "godot3".
codegen::Style styleOfRuntime(const QString& runtime);
/// What was printed. For each machine, that is its whole log and then its ring of 3 s, each after the line "begin".
QString recordTapes(const QString& runtime, const std::vector<TapedMachine>& machines);

} // namespace sandtable::test
