#pragma once

#include "diff/changes.h"

#include <functional>

namespace sandtable::test {

using DocumentEdit = std::function<void(Document&)>;

/// As it is after saving and opening, when no id tells what was what.
Document reopened(const Document& document);
Document edited(Document document, const DocumentEdit& edit);
/// Its bytes without geometry, conflicts and what comes from libraries.
QByteArray logicOf(Document document);

/// In the first machine.
State& stateIn(Document& document, const QString& name);
Transition& arrowIn(Document& document, const QString& source, const QString& target);
TransitionId addArrow(Document& document, const QString& source, const QString& target, const QString& when);
void removeState(Document& document, const QString& name);
void moveState(Document& document, const QString& name, const QString& parent);
/// Of the first thing with this name, as F2 does it.
void renameThing(Document& document, const QString& name, const QString& newName);

/// "kind: text" for each.
QStringList changeLines(const Document& before, const Document& after);
QStringList conflictLines(const Document& merged);
QList<int> allOf(const diff::Difference& difference);

} // namespace sandtable::test
