#pragma once

#include "codegen/languages.h"
#include "model/document.h"

#include <QTemporaryDir>

namespace sandtable::test {

/// A lowered machine with a run of the engine that its exports have to reproduce.
struct Specimen {
    QString label;
    codegen::Module module;
    codegen::Tape tape;
};

/// Throws if the machine has errors.
Specimen specimenOf(const QString& label, const Document& document, int machine = 0, int thinks = 40, int seed = 1);
Specimen specimenOf(const QString& label, const Machine& machine, int thinks = 40, int seed = 1);
/// The worked cases with their own inputs, the examples, awkward names and numbers, then random machines.
std::vector<Specimen> specimens(int randomMachines);
/// Keywords of every language, other scripts, quotes, line breaks and comment markers, wherever a name or text can be.
Machine awkwardMachine();
/// With the parameter `step`, the variables `n` and `pool` (shared, 7), and on `add(much)`: n += step × much + pool.
Machine partsMachine();

/// A folder in which to write programs and run them.
class Workshop {
public:
    void write(const QString& name, const QString& text) const;
    /// What it printed on both channels, trimmed, followed by why it failed if it did.
    QString run(const QString& program, const QStringList& arguments) const;
    /// Writes `m0`, `m0_test` and `m0_host` with the class M0, `m1` and so on.
    void writeAll(const codegen::Language& language, const QString& suffix, const std::vector<Specimen>& all) const;

    /// Writes the monster's self-test, and a monster that flees too early.
    void writeWrongOne(const codegen::Language& language, const QString& suffix) const;

private:
    QTemporaryDir m_folder;
};

} // namespace sandtable::test
