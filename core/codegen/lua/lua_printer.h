#pragma once

#include "codegen/lua/lua_syntax.h"
#include "codegen/printing/printer.h"

namespace sandtable::codegen {

inline constexpr Style luaStyle{.hasSwitch = false, .choosesAnything = false};

/// Prints a module for Lua 5.1 to 5.4 and LuaJIT. The exports for games that speak Lua build on it. A state is its
/// name, which Lua compares as quickly as a number.
class LuaPrinter : public Printer {
public:
    explicit LuaPrinter(const Module& module);

    QString file();
    /// Declares the local `className()`, and all that it needs.
    QString classCode();
    QString hostSkeleton(const QString& file);
    QString selfTest(const QString& file, const Tape& tape);
    QString literalCode(const Literal& value, Type type) override;
    using Printer::print;
    QString print(const Block& block) override;

protected:
    QString memberCode(const QString& identifier) override { return "self." + identifier; }
    QString entryCode(const FieldCode& field) override { return "self." + field.group + index(field.name); }
    QString callCode(int function, const QStringList& arguments) override;
    QString hostCode(const Expr& call) override;
    QString heading(int function) override;
    QString operationCode(const Expr& node) override;
    Spelling spellingOf(const Expr& node) override;
    QString switchCode(const Statement& switching) override;
    /// Followed by the tables that its switches look their arms up in.
    QString definition(int function) override;

    virtual QString stringCode(const QString& text) { return luaString(text); }
    /// The key under which a table holds what the designer calls `name`.
    virtual QString keyFor(const QString& name) { return name; }
    /// What stands before the name of a function or table that is not public. Empty for locals.
    virtual QString privatePrefix() const { return m_hasManyFunctions ? "private." : ""; }
    virtual QString functionCode(int function);
    virtual bool isMethod(int function) const;
    /// `.name` or `["name"]`.
    QString index(const QString& name);
    /// `name = value`, for a table.
    QString entry(const QString& name, const QString& value);
    /// The lines of a table that holds these entries and every field. Short ones share a line.
    QStringList fieldEntries(QStringList entries);
    /// The table of each state's parent.
    QString parentsCode();
    /// Without its first and last lines.
    QString bodyCode(int function);

private:
    QString tablesCode();

    bool m_hasManyFunctions;
    bool m_hasLocalHost = false;
    QString m_switchTables;
    QStringList m_subjects; ///< The locals in scope that hold what has been switched on.
};

} // namespace sandtable::codegen
