#pragma once

#include "diff/changes.h"

#include <QIcon>

class QAction;
class QPushButton;

/// What the list of changes and that of conflicts have in common.
namespace sandtable::ui {

/// A list ends after so many.
inline constexpr int mostChangeRows = 2000;

QIcon iconOf(diff::ChangeKind kind);
/// What tells a change from the others, and stays the same while others come and go.
QString identityOf(const diff::Change& change);
/// It shows the action's short text, and follows whether that is enabled.
QPushButton* buttonFor(QAction* action);

} // namespace sandtable::ui
