#pragma once

#include "diagram/diagram_view.h"

class QToolButton;

namespace sandtable::ui {

/// During a run without a map, a button on each arrow that leaves an active state, which makes its condition true. A
/// click anywhere else on the arrow selects it as always.
class ArrowButtons : public QObject {
    Q_OBJECT

public:
    ArrowButtons(OpenDocument& document, Playback& playback, DiagramView& diagram);

private:
    void place();
    QSet<TransitionId> offered() const;
    QToolButton* buttonFor(TransitionId transition);

    OpenDocument& m_document;
    Playback& m_playback;
    DiagramView& m_diagram;
    QHash<TransitionId, QToolButton*> m_buttons;
};

} // namespace sandtable::ui
