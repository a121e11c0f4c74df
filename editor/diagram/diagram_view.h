#pragma once

#include "diagram/gestures.h"
#include "diagram/outcome_handles.h"
#include "document/checker.h"
#include "playback/playback.h"
#include "widgets/editable.h"

#include <QPointer>

namespace sandtable::ui {

class InPlace;

/// The current machine as a statechart, lit by the run and edited in place.
class DiagramView : public ZoomView, public Editable {
    Q_OBJECT

public:
    DiagramView(OpenDocument& document, Playback& playback, const Checker& checker);

    const render::Figure& figure() const { return m_figure; }
    void setSnapping(bool snaps) { m_snaps = snaps; }

    /// Asks for its name; without `at`, it goes where there is room.
    void addState(StateKind kind = StateKind::Plain, std::optional<QPointF> at = {});
    /// From the first selected state to the second, or to a new state if only one is selected.
    void addTransition(render::Outcome outcome = render::Outcome::None);
    void addTransitionFromAnyState();
    /// To the selected state, or else to "Any state". Asks what it waits for.
    void addReaction();
    /// After the selected step, or at the end of the selected sequence. Asks for one name after another.
    void addStep();
    /// Of the selected state.
    void editTask();

    void cut();
    void copy() override;
    void paste() override;
    void removeSelected() override;
    bool renameSelected() override;
    void selectEverything() override;

protected:
    QRectF sceneBounds() const override;
    double naturalZoom() const override { return 1.25; }
    std::unique_ptr<Gesture> beginGesture(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void hover(QPointF point) override;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void rebuild();
    void mark();
    void followSelection();
    Hit hitAt(QPointF point) const;
    void choose(const Hit& hit, bool toggles);
    void paintGrid(QPainter& painter) const;
    void paintHandles(QPainter& painter) const;
    InPlace* editName(StateId state);
    void editCondition(Item item);
    /// For one of `taskExpressionKeys`.
    InPlace* editKey(StateId state, Field field);
    void askForStep(StateId sequence, int position);
    void moveInList(StateId state, int by);
    /// Says why not, if the word for the outcome means something else in this machine.
    bool canAwait(render::Outcome outcome);
    /// Those of the state under the pointer, and of the one that is selected.
    std::array<OutcomeHandles, 2> outcomeHandles() const;
    void completeTransition(TransitionId transition, bool hasNewTarget);
    void open(InPlace* field, QPointF at);
    void nudge(QPointF by);
    void selectToward(QPointF direction, bool extends);
    QPointF freeSpot() const;

    OpenDocument& m_document;
    Playback& m_playback;
    const Checker& m_checker;
    Machine m_machine; ///< As it is drawn.
    render::Figure m_figure;
    render::Marks m_marks;
    Hit m_hovered;
    StateId m_approached = noId;      ///< The state that the pointer is on, or is leaving for its outcome handles.
    std::optional<QPointF> m_pointer; ///< In pixels, since the view can move under it.
    bool m_snaps = true;
    int m_nudging = -1;
    QPointer<InPlace> m_field;
};

} // namespace sandtable::ui
