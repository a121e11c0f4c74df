#pragma once

#include "codegen/lua/lua_printer.h"
#include "compiler/problem.h"

namespace sandtable::codegen {

/// A string that Lua 5.0 reads, in ASCII and without the characters that a search for newer syntax would find.
QString settlersString(const QString& text);
QString settlersList(QStringList texts);

QString settlersComment(const QString& text);

/// Its functions stay small, since a saved game has little room for each.
inline constexpr Style settlersStyle{.interface = Interface::Bare,
                                     .hasSwitch = false,
                                     .choosesAnything = false,
                                     .keepsStatesApart = true,
                                     .largestInlined = 50,
                                     .largestSwitch = 100};

/// Prints one machine for The Settlers 5: Lua 5.0, global functions only, and the army's table as `self`.
class SettlersPrinter : public LuaPrinter {
public:
    /// `prefix` is the export's global table. `keys` are shared by its machines, which may tell each other events.
    SettlersPrinter(const Module& module, const QString& prefix, Identifiers& keys);

    /// Reports what the game cannot load, and lists the functions that are left to fill in.
    QString machineCode(const Report& report, QStringList& toFillIn);
    /// The lines of an army's table that hold the machine's data.
    QString armyEntries() {
        return fieldEntries({entry("machine", stringCode(keyFor(module().name)))}).join(",\n") + ',';
    }
    QString literalCode(const Literal& value, Type type) override;

protected:
    QString privatePrefix() const override { return m_table + '.'; }
    QString functionCode(int function) override;
    bool isMethod(int /*function*/) const override { return false; }
    Spelling spellingOf(const Expr& node) override;
    QString hostCode(const Expr& call) override;
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): Lua 5.0 has no integers to guard against.
    QString operationCode(const Expr& node) override { return Printer::operationCode(node); }
    QString stringCode(const QString& text) override { return settlersString(text); }
    QString keyFor(const QString& name) override { return m_keys.of(name, name.isEmpty() ? "none" : name); }
    QString commentLine(const QString& line) override;

private:
    QString ownFunction(const HostMethod& method, const Report& report, QStringList& toFillIn);
    QString usersLua(const QString& source, Item item, const Report& report);

    QString m_prefix;
    Identifiers& m_keys;
    QString m_table;
};

/// Whether a function of this source could be too large for a saved game.
bool isTooLargeToSave(const QString& source);

} // namespace sandtable::codegen
