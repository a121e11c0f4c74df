#pragma once

#include "codegen/printer.h"

namespace sandtable::codegen {

inline constexpr const char* luaKeywords =
    "and break do else elseif end false for function goto if in local nil not or "
    "repeat return then true until while";

inline QString luaString(const QString& text) {
    return quotedUtf8(text, 10, Letters::AnyScript, {});
}

/// Prints a module for Lua 5.1 to 5.4 and LuaJIT. The exports for games that speak Lua build on it.
class LuaPrinter : public Printer {
public:
    explicit LuaPrinter(const Module& module);

    QString file();
    /// Declares the local `className()`, and all that it needs.
    QString classCode();
    const QString& className() const { return m_className; }
    QString hostSkeleton();
    QString literalCode(const Literal& value, Type type) override;

protected:
    QString fieldCode(const QString& group, const QString& name) override;
    QString cellCode(const QString& table, const Expr& state) override;
    QString callCode(const FunctionName& name, const QStringList& arguments) override;
    QString referenceCode(const FunctionName& name) override;
    QString dispatchCode(const QString& verb, const QString& state) override;
    QString hostCode(const Expr& call) override;
    QString heading(const Function& function) override;
    QString operationCode(const Expr& node) override;

    virtual QString stringCode(const QString& text) { return luaString(text); }
    /// The key under which a table holds what the designer calls `name`.
    virtual QString keyFor(const QString& name) { return name; }
    /// `.name` or `["name"]`.
    QString index(const QString& name);
    /// `name = value,` as a line of a table.
    QString entry(const QString& name, const QString& value);
    /// The lines of a table that holds every field.
    QString fieldEntries();
    /// The tables that describe the states, each declared with `prefix` before its name.
    QString stateTables(const QString& prefix);

private:
    QString m_className;
};

} // namespace sandtable::codegen
