#include "panels/compare/change_rows.h"

#include "widgets/look.h"

#include <QAction>
#include <QPushButton>

namespace sandtable::ui {

QIcon iconOf(diff::ChangeKind kind) {
    using render::Theme;
    switch (kind) {
    case diff::ChangeKind::Added: return icon("plus-square-fill", &Theme::good);
    case diff::ChangeKind::Removed: return icon("dash-square-fill", &Theme::error);
    case diff::ChangeKind::Renamed: return icon("input-cursor-text", &Theme::warning);
    case diff::ChangeKind::Moved: return icon("arrows-move", &Theme::warning);
    case diff::ChangeKind::Reordered: return icon("arrow-down-up", &Theme::warning);
    case diff::ChangeKind::Changed: break;
    }
    return icon("pencil-fill", &Theme::warning);
}

QString identityOf(const diff::Change& change) {
    return change.machine + '\n' + change.text;
}

QPushButton* buttonFor(QAction* action) {
    auto* button = new QPushButton;
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    const auto follow = [=] {
        button->setIcon(action->icon());
        // Newer Qt drops the dots that announce a dialog.
        button->setText(action->iconText().remove("…") + (action->text().endsWith("…") ? "…" : ""));
        button->setToolTip(action->toolTip());
        button->setEnabled(action->isEnabled());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace sandtable::ui
