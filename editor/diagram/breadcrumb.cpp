#include "diagram/breadcrumb.h"

#include "widgets/look.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace sandtable::ui {

Breadcrumb::Breadcrumb(QWidget* view) : QFrame(view) {
    setProperty("role", "card");
    setAccessibleName(tr("Breadcrumb"));
    setCursor(Qt::ArrowCursor);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(0);
    row->setSizeConstraint(QLayout::SetFixedSize);
    move(8, 8);
    hide();
}

void Breadcrumb::showWayTo(const Machine& machine, StateId top) {
    constexpr int mostShown = 5;
    QList<std::pair<StateId, QString>> way;
    for (StateId state = top; state != rootState; state = machine.states[state].parent)
        way.prepend({state, machine.states[state].name});
    way.remove(0, std::max<qsizetype>(0, way.size() - mostShown));
    way.prepend({rootState, machine.name});
    if (std::exchange(m_way, way) == way)
        return;
    // One of them may be the button that has just been clicked.
    while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const auto& [state, name] : std::as_const(way)) {
        if (state != rootState)
            layout()->addWidget(hintLabel("›"));
        auto* button = new QToolButton;
        button->setText(fontMetrics().elidedText(name.simplified(), Qt::ElideRight, 140).replace('&', "&&"));
        button->setAccessibleName(tr("Go to %1").arg(name));
        button->setFocusPolicy(Qt::NoFocus);
        button->setAutoRaise(true);
        button->setStyleSheet(state == top ? "font-weight: 600" : "");
        connect(button, &QToolButton::clicked, this, [this, state = state] { emit chosen(state); });
        layout()->addWidget(button);
    }
    setVisible(top != rootState);
}

} // namespace sandtable::ui
