#pragma once

#include "base/lists.h"
#include "base/text.h"
#include "model/document.h"
#include "model/site.h"

/// What the window calls things, and their icons.
namespace sandtable::ui {

QString titleOf(StateKind kind);
QString iconOf(StateKind kind);
QString titleOf(PieceType type);
QString iconOf(PieceType type);
QString titleOf(Part part);
QString iconOf(Part part);
QString titleOf(Scope scope);
QString titleOf(ClaimScope scope);
QString titleOf(Controls controls);
QString titleOf(RuleSet rules);
QString titleOf(Stance stance);
QString titleOf(Expect expect);
QString titleOf(Take take);
QString titleOf(Pattern pattern);
QString titleOf(CommandKind kind);

template <class Container>
QString unusedNameIn(const Container& items, const QString& wanted, const QString& separator = " ") {
    return unusedName(wanted, [&](const QString& name) { return indexNamed(items, name) >= 0; }, separator);
}

} // namespace sandtable::ui
