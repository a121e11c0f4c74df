#pragma once

#include "base/lists.h"
#include "base/text.h"
#include "model/scenario.h"
#include "model/site.h"

/// What the window calls things, and their icons. Lists are in the order of the enumerators.
namespace sandtable::ui {

QStringList stateKindTitles();
QString iconOf(StateKind kind);
QStringList pieceTypeTitles();
QString iconOf(PieceType type);
QString titleOf(Part part);
QString iconOf(Part part);

template <class Container>
QString unusedNameIn(const Container& items, const QString& wanted, const QString& separator = " ") {
    return unusedName(wanted, [&](const QString& name) { return indexNamed(items, name) >= 0; }, separator);
}

} // namespace sandtable::ui
