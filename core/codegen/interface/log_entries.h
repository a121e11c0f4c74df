#pragma once

#include "codegen/interface/building.h"
#include "compiler/log_format.h"

namespace sandtable::codegen {

/// Makes the code that hands entries to the recorder, and keeps the list of the words that they begin with.
class LogEntries {
public:
    LogEntries(Module& module, const Style& style) : m_module(module), m_style(style) {}

    /// A call of one of the recorder's methods.
    Expr recorder(const char* method, ThinVector<Expr> arguments = {}, Type result = Base::Nothing) const;
    /// A call of a method of a crew's base class.
    Expr inherited(const char* method, ThinVector<Expr> arguments = {}, Type result = Base::Nothing) const;
    /// Adds tokens that are known now, each with a comma before it.
    Block note(const QString& json) const;
    /// Joins the notes that follow each other.
    void joinNotes(Block& block) const;
    /// For a think's line, where its word is a number. Each value is read more than once.
    Block entry(logs::Kind kind, const QString& name, const ThinVector<Expr>& values);
    /// For a snapshot, where its word is a text. `place` is for an element of an array.
    Block spelledEntry(logs::Kind kind, const QString& name, const Expr& value,
                       const std::optional<Expr>& place = {}) const;
    /// Whether a value is not what `copyOf` has kept of it.
    Expr differsFrom(const Expr& value, const Expr& kept) const;
    Expr copyOf(const Expr& value) const;
    /// The part of a snapshot that never changes. Only after the last entry().
    QString heading() const;

private:
    /// After these notes.
    Block put(const Expr& value, const QString& before = {}) const;
    Block putOpaque(const Expr& value) const;

    Module& m_module;
    const Style& m_style;
    QStringList m_words;
    QHash<QString, int> m_numbers;
};

} // namespace sandtable::codegen
