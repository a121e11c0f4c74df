#pragma once

#include "vocabulary/scope.h"

/// Replacing words in a machine's expressions by what they mean, not by how they are spelt.
namespace sandtable::edits {

struct Replacement {
    expr::Span span;
    QString text;
};
using Finder = std::function<void(const Site&, const expr::Node&, std::vector<Replacement>&)>;

/// Changes only the words that `find` picks, so everything else stays as it was typed.
void replaceInSources(Machine& machine, const QStringList& kinds, const Finder& find);
void replaceName(Machine& machine, const QStringList& kinds, expr::Binding binding, const QString& name,
                 std::optional<Item> onlyIn = {});
/// The part before the dot in `noise.where` or `Mood.Calm`.
void replaceOwner(Machine& machine, const QStringList& kinds, expr::SymbolKind kind, const QString& from,
                  const QString& to);
void replaceReferences(Machine& machine, const QStringList& kinds, expr::Refers refers, const QString& from,
                       const QString& to);
void replaceEvent(Machine& machine, const QStringList& kinds, const QString& from, const QString& to);

} // namespace sandtable::edits
