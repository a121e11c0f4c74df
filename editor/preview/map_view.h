#pragma once

#include "playback/playback.h"
#include "preview/map_extras.h"
#include "preview/map_gestures.h"
#include "render/map_painter.h"
#include "widgets/editable.h"

namespace sandtable::ui {

/// The scenario. Before a run it is edited here; during one, agents are followed and steered.
class MapView : public ZoomView, public Editable {
    Q_OBJECT

public:
    MapView(OpenDocument& document, Playback& playback);

    const MapTool& tool() const { return m_tool; }
    void setTool(const MapTool& tool);
    /// What the mouse and keys would do now.
    QString hint() const;
    /// The agent that the designer's orders go to, or none.
    int steerable() const;

    /// Sends that agent to a point, or against the enemy there.
    void order(QPointF point);
    /// As the tool for its type would with a click.
    void place(PieceType type, QPointF point);

    /// Whether to draw how the followed unit found its path.
    void showSearch(bool shows);

    /// The candidates that are drawn for the followed agent.
    QList<debug::Search> searches() const { return m_playback.searches(); }

    void copy() override;
    void paste() override;
    void duplicate() override;
    void removeSelected() override;
    void selectEverything() override;

signals:
    void toolChanged();
    /// A context menu at this point of the screen and of the map. Whatever stands there has been selected.
    void menuWanted(QPoint at, QPointF point);

protected:
    QRectF sceneBounds() const override { return render::boundsOf(m_document.scenario().map); }
    double naturalZoom() const override { return 40 / m_document.scenario().map.scale; }
    std::unique_ptr<Gesture> beginGesture(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void hover(QPointF point) override;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// The agent that was clicked last. After an edit its number may be another piece's.
    struct Clicked {
        int agent = engine::none;
        int piece = noId; ///< By id.
    };

    bool hasMapOrSays();
    double reach() const;
    int unitAt(QPointF point) const;
    Grip liveGripAt(QPointF point) const;
    std::unique_ptr<Gesture> beginSelecting(QPointF point, bool toggles);
    std::unique_ptr<Gesture> beginPlacing(QPointF point);
    std::unique_ptr<Gesture> beginPlaying(QPointF point);
    QString whyNotBuilt(QPointF point) const;
    QString playHint() const;
    void paintTower(QPainter& painter, QPointF point) const;
    void pick(QPointF point);
    void choose(int agent);
    int clickedAgent() const;
    int shownAgent() const;
    void selectForMenu(QPointF point);
    const Terrain* obstacleInPlay() const;
    void steer();
    void collectEffects(const std::vector<sim::Happening>& happenings);
    void followScenario();
    void paintSelection(QPainter& painter) const;
    void paintToolCursor(QPainter& painter) const;

    OpenDocument& m_document;
    Playback& m_playback;
    MapExtras m_extras{*this};
    render::MapPainter m_painter{[this](const Map& map) { return m_extras.artOf(map); }};
    std::vector<render::Effect> m_effects;
    MapTool m_tool;
    std::pair<int, QRectF> m_shown; ///< The scenario's id and bounds.
    int m_route = noId;             ///< The id of the route or graph that clicks add points to.
    int m_pen = -1;                 ///< The graph's point that the next one is linked to.
    int m_placing = -1;             ///< The undo step that placed the last piece.
    std::optional<QPointF> m_pointer;
    Picked m_picking;
    QSet<int> m_heldKeys;
    Clicked m_clicked;
    bool m_usedRightClick = false; ///< The last one has steered or ended a tool, so it opens no menu.
    bool m_showsSearch = false;
};

} // namespace sandtable::ui
