#pragma once

#include "document/open_document.h"

class QAction;
class QMenu;

namespace sandtable::ui {

/// The commands that a right-click on the diagram offers, each only where it applies.
class DiagramMenu {
public:
    enum class For { Canvas, Items, States, Several, Parents, Containers, Sequences, Rules, Transitions, Named };

    struct Offer {
        For subject;
        QAction* action;
    };

    void addGroup(const QList<Offer>& offers) { m_groups << offers; }
    void fill(QMenu& menu, const Machine& machine, const Selection& selection) const;

private:
    QList<QList<Offer>> m_groups;
};

} // namespace sandtable::ui
