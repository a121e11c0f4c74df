#pragma once

#include "diagram/gestures.h"
#include "diagram/outcome_handles.h"
#include "document/checker.h"
#include "playback/playback.h"
#include "widgets/editable.h"

#include "diagram/aligning.h"
#include "diagram/drawing.h"
#include <QPointer>
#include <QTimer>

namespace sandtable::ui {

class Breadcrumb;
class DensityCard;
class InPlace;
class Overview;

/// The current machine as a statechart, lit by the run and edited in place.
class DiagramView : public ZoomView, public Editable {
    Q_OBJECT

public:
    DiagramView(OpenDocument& document, Playback& playback, const Checker& checker);

    const render::Figure& figure() const { return m_preview ? *m_preview : *m_drawing.figure(); }
    /// Whether a version of the machine is being measured.
    bool isBusy() const { return m_drawing.isWorking(); }
    /// Whether it is near enough for all the text, and not only names.
    bool showsDetail() const { return zoom() >= render::leastZoomForDetail; }
    /// What is shown at full size from afar, because the pointer rests on it.
    std::optional<Item> closeUp() const;
    void setSnapping(bool snaps) { m_snaps = snaps; }

    /// Asks for its name; without `at`, it goes where there is room.
    void addState(StateKind kind = StateKind::Plain, std::optional<QPointF> at = {});
    /// One that has the machine of this name inside. `provide` gives the document that machine, in the same undo step.
    void addStateRunning(const QString& machine, const std::function<void(Document&)>& provide);
    /// From the first selected state to the second, or to a new state if only one is selected.
    void addTransition(render::Outcome outcome = render::Outcome::None);
    void addTransitionFromAnyState();
    /// To the selected state, or else to "Any state". Asks what it waits for.
    void addReaction();
    /// After the selected step, or at the end of the selected sequence. Asks for one name after another.
    void addStep();
    /// Of the selected state.
    void editTask();

    /// Asks for its text; without `at`, it goes where there is room.
    void addComment(std::optional<QPointF> at = {});
    /// Around the selected states, or else empty. Asks for its title.
    void addFrame(std::optional<QPointF> at = {});
    bool hasSelectedComment() const;
    void arrange(Arranging how);

    /// The state that is shown as if it were the whole diagram, or the root.
    StateId entered() const { return m_top; }
    void enter(StateId state);
    void enterSelected();
    void leave();
    void setFollowing(bool follows);
    void setShowsOverview(bool shows);
    /// Once it has caught up with the document.
    void fitWhenDrawn();

    /// Marks how the document differs from another version.
    void setChanges(const render::DiagramChanges& marks, const QList<diff::Change>& changes);
    const render::ChangeOverlay& overlay() const { return m_drawing.overlay(); }
    /// Those of the marked part or the ghost that is there, by position.
    QList<int> changesAt(QPointF point) const;
    /// Lets it stand out, and brings it into view. -1 for none.
    void showChange(int change);

    void cut();
    void duplicate() override;
    void copy() override;
    void paste() override;
    void removeSelected() override;
    bool renameSelected() override;
    void selectEverything() override;

signals:
    /// A marked part or a ghost has been clicked.
    void changesClicked(const QList<int>& changes);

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
    void changeEvent(QEvent* event) override;

private:
    const Machine& drawn() const { return m_drawing.machine(); }
    void startAfresh();
    void rebuild();
    void showDrawing();
    void dropPreview();
    void markSelection();
    void markProblems();
    QStringList textsOf(const QList<int>& changes) const;
    void followRun();
    void editComment(int index, const Comment& comment);
    void followSelection();
    void revealSelected();
    void revealAllSelected();
    /// False for a state or a transition that lies outside the state that has been entered.
    bool isWithinView(Item item) const;
    Hit hitAt(QPointF point) const;
    void choose(const Hit& hit, bool toggles);
    void paintDiagram(QPainter& painter);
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
    QPointF placeFor(std::optional<QPointF> wanted, QSizeF size) const;

    OpenDocument& m_document;
    Playback& m_playback;
    const Checker& m_checker;
    Drawing m_drawing;
    std::optional<render::Figure> m_preview; ///< Of a drag, and after it until its result is drawn.
    int m_machineId = noId;
    StateId m_top = rootState;
    Overview* m_overview;
    Breadcrumb* m_breadcrumb;
    DensityCard* m_densityCard;
    bool m_follows = false;
    bool m_showsRun = false;
    QList<QRectF> m_followed; ///< Where the active states were when the view last went to them.
    QTimer m_resting;         ///< Runs out when the pointer has stayed on one thing.
    render::Marks m_marks;
    QList<diff::Change> m_changes;
    int m_chosenChange = -1;
    QList<int> m_hoveredChanges;
    Hit m_hovered;
    StateId m_approached = noId;      ///< The state that the pointer is on, or is leaving for its outcome handles.
    std::optional<QPointF> m_pointer; ///< In pixels, since the view can move under it.
    bool m_snaps = true;
    int m_nudging = -1;
    QPointer<InPlace> m_field;
};

} // namespace sandtable::ui
