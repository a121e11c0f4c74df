#pragma once

#include "codegen/generate.h"
#include "codegen/languages.h"
#include "model/document.h"

#include <QTemporaryDir>

namespace sandtable::test {

/// A lowered machine with a run of the engine that its exports have to reproduce.
struct Specimen {
    QString label;
    std::shared_ptr<const engine::Program> program;
    codegen::Tape tape;
    codegen::Tape floatTape; ///< For Style::hasFloatPositions.
};

/// Throws if the machine has errors.
Specimen specimenOf(const QString& label, const Document& document, int machine = 0, int thinks = 40, int seed = 1);
Specimen specimenOf(const QString& label, const Machine& machine, int thinks = 40, int seed = 1);
/// The worked cases with their own inputs, the examples, awkward names and numbers, then random machines,
/// and half as many again that use tasks.
std::vector<Specimen> specimens(int randomMachines);
/// As example() takes them.
QStringList exampleNames();
/// Keywords of every language, other scripts, quotes, line breaks and comment markers, wherever a name or text can be.
Machine awkwardMachine();
/// Shows these expressions of the inputs `a` and `b`, which go through all pairs of infinities, 0 and other numbers.
Specimen arithmeticSpecimen(const QStringList& expressions);

/// What the release's self-tests print, and how its runs went on from their saves.
inline constexpr auto releasedSelfTestsPass = "guard passes\nvillager passes\nsentry passes";
QString releasedRunsWentOn();

/// Throws if the part is not there.
QString patched(QString code, const QList<std::pair<QString, QString>>& replacements);

/// A folder in which to write programs and run them.
class Workshop {
public:
    void write(const QString& name, const QString& text) const;
    void write(const QString& folder, const std::vector<codegen::File>& files) const;
    /// What it printed on both channels, trimmed, followed by why it failed if it did.
    QString run(const QString& program, const QStringList& arguments) const;
    /// Writes `m0`, `m0_test` and `m0_host` with the class M0, `m1` and so on.
    void writeAll(const codegen::Language& language, const QString& suffix, const std::vector<Specimen>& all) const;

    /// Writes the monster's self-test, and a monster that flees too early.
    void writeWrongOne(const codegen::Language& language, const QString& suffix) const;
    /// Copies what the first release wrote for a language, and adds today's exports of the same machines.
    void writeReleased(const QString& target, const QString& suffix) const;
    /// Copies a language's program from tests/data/exports, and exports the machines that it uses.
    void writeInterfaceTest(const QString& target, const QString& suffix) const;
    /// From a path in the checkout.
    void copy(const QString& path) const;
    /// Exports a whole document, and gives the paths of its files. Throws if it has errors.
    QStringList exportInto(const QString& folder, const QString& target, const Document& document,
                           const QString& nameSpace = {}, bool records = false) const;

private:
    QTemporaryDir m_folder;
};

} // namespace sandtable::test
