#include "preview/map_view.h"

#include "base/failure.h"
#include "base/geometry.h"
#include "document/clipboard.h"
#include "document/duplicating.h"
#include "document/removing.h"
#include "document/titles.h"
#include "render/ghost_painter.h"
#include "render/map_places.h"
#include "widgets/look.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable::ui {

using engine::none;

MapView::MapView(OpenDocument& document, Playback& playback) : m_document(document), m_playback(playback) {
    setAccessibleName(tr("Map"));
    // Agents wear the names and colours of their states.
    document.onChange(Section::Logic | Section::Diagrams | Section::CurrentScenario | Section::Tables, this,
                      [this] { followScenario(); });
    connect(&document, &OpenDocument::selectionChanged, this, &MapView::followScenario);
    connect(&document, &OpenDocument::wasReset, this, [this] {
        m_clicked = {};
        m_heldKeys.clear();
        setTool({});
        fit();
    });
    connect(&document, &OpenDocument::pickWanted, this, [this](const auto& picked) {
        if (!hasMapOrSays())
            return;
        m_picking = picked;
        setCursor(Qt::CrossCursor);
        setFocus();
        emit toolChanged();
    });
    connect(&playback, &Playback::advanced, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::ticked, this, &MapView::collectEffects);
    connect(&playback, &Playback::jumped, this, [this] { m_effects.clear(); });
    connect(&playback, &Playback::playingChanged, this, [this] {
        if (m_playback.isPlaying() && m_tool.editsScenario())
            setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
    });
    followScenario();
}

void MapView::followScenario() {
    const std::pair shown{m_document.scenario().id, sceneBounds()};
    if (m_shown.first != shown.first)
        m_clicked = {};
    if (std::exchange(m_shown, shown) != shown) {
        cancelGesture();
        m_route = noId;
        fit();
    }
    update();
}

void MapView::setTool(const MapTool& tool) {
    m_tool = tool;
    m_route = noId;
    m_picking = {};
    if (tool.editsScenario() && m_playback.hasBegun()) {
        m_playback.pause();
        m_playback.restart();
    }
    setCursor(tool.kind == MapTool::Kind::Select ? Qt::ArrowCursor : Qt::CrossCursor);
    update();
    emit toolChanged();
}

QString MapView::hint() const {
    if (m_picking)
        return tr("Click a piece or a spot. Escape cancels.");
    if (const Terrain* obstacle = obstacleInPlay())
        return tr("%1 is blocked: a unit cannot walk there.").arg(obstacle->name);
    if (m_tool.draws())
        return m_tool.piece == PieceType::Route
                   ? tr("Click each waypoint, then press Enter.")
                   : tr("Each click links a point to the last; a second click lifts the pen. Enter ends.");
    if (m_tool.kind == MapTool::Kind::Place)
        return tr("Click to place it. Hold Shift for several.");
    if (m_tool.paints())
        return m_tool.kind == MapTool::Kind::Fill ? tr("Click an area to fill it.") : tr("Drag to paint.");
    return playHint();
}

/// Under the unit or army that is about to be placed, or under the one that is selected.
const Terrain* MapView::obstacleInPlay() const {
    const Scenario& scenario = m_document.scenario();
    const QList<int>& selected = m_document.selection().pieces;
    if (m_tool.kind == MapTool::Kind::Place && m_pointer)
        return obstacleUnder(m_document.value(), scenario.map, {.type = m_tool.piece, .at = *m_pointer});
    if (m_tool.kind != MapTool::Kind::Select || selected.size() != 1 || m_playback.hasBegun())
        return nullptr;
    const int piece = indexWithId(scenario.pieces, selected.first());
    return piece < 0 ? nullptr : obstacleUnder(m_document.value(), scenario.map, scenario.pieces[piece]);
}

void MapView::showSearch(bool shows) {
    m_showsSearch = shows;
    update();
}

double MapView::reach() const {
    return (render::tokenRadius(m_document.scenario().map.scale * zoom()) + 2) / zoom();
}

/// During a run, agents are where their units are.
Grip MapView::liveGripAt(QPointF point) const {
    const Scenario& scenario = m_document.scenario();
    const Grip grip = gripAt(scenario, m_document.selection().pieces, point, reach());
    if (!m_playback.hasBegun())
        return grip;
    const sim::World& world = m_playback.simulation()->world();
    if (const int unit = unitAt(point); unit != none)
        return {world.units[unit].army == none ? world.units[unit].piece : world.armies[world.units[unit].army].piece};
    return grip.piece != noId && scenario.pieces[grip.piece].type == PieceType::Unit ? Grip() : grip;
}

std::unique_ptr<Gesture> MapView::beginGesture(QPointF point, Qt::KeyboardModifiers modifiers) {
    if (m_picking) {
        pick(point);
        return nullptr;
    }
    if (modifiers.testFlag(Qt::AltModifier))
        return pan();
    if (m_tool.kind == MapTool::Kind::Build || (m_tool.kind == MapTool::Kind::Select && m_playback.hasBegun()))
        return beginPlaying(point);
    if (m_tool.kind == MapTool::Kind::Select)
        return beginSelecting(point, modifiers.testFlag(Qt::ControlModifier));
    if (m_tool.kind != MapTool::Kind::Place)
        return paintTerrain(m_document, m_tool, point);
    std::unique_ptr<Gesture> placing = beginPlacing(snappedTo(m_document.scenario().map, point));
    if (!m_tool.draws() && !modifiers.testFlag(Qt::ShiftModifier))
        setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
    return placing;
}

std::unique_ptr<Gesture> MapView::beginSelecting(QPointF point, bool toggles) {
    const Grip grip = liveGripAt(point);
    QList<int> pieces = m_document.selection().pieces;
    if (grip.piece == noId) {
        m_clicked = {};
        if (m_playback.hasBegun())
            return pan();
        m_document.selectPieces(toggles ? pieces : QList<int>());
        return selectPiecesIn(m_document, point);
    }
    const int id = m_document.scenario().pieces[grip.piece].id;
    if (!pieces.contains(id))
        pieces = toggles ? pieces << id : QList{id};
    else if (toggles)
        pieces.removeAll(id);
    m_document.selectPieces(pieces);
    const sim::Simulation* simulation = m_playback.simulation();
    if (const int agent = simulation ? simulation->world().pieceStates[grip.piece].agent : none;
        agent != none && pieces.contains(id))
        choose(agent);
    return m_playback.hasBegun() ? nullptr : dragPiece(m_document, grip, point, m_document.newMerging());
}

/// Clicks go on with the route or graph that is being drawn, or with the graph that is selected.
std::unique_ptr<Gesture> MapView::beginPlacing(QPointF point) {
    const QList<Piece> pieces = m_document.scenario().pieces;
    if (const QList<int>& selected = m_document.selection().pieces;
        m_route == noId && m_tool.piece == PieceType::Graph && selected.size() == 1 &&
        pieces.value(indexWithId(pieces, selected[0])).type == PieceType::Graph) {
        m_route = selected[0];
        m_pen = -1;
        m_placing = m_document.newMerging();
    }
    if (const int index = indexWithId(pieces, m_route); index >= 0) {
        const Grip grip = gripAt(m_document.scenario(), {m_route}, point, reach());
        const auto extend = [&](Scenario& scenario) {
            Piece& piece = scenario.pieces[index];
            const bool isOnPoint = grip.piece == index && grip.kind == Grip::Kind::Waypoint;
            if (piece.type == PieceType::Graph)
                m_pen = drawGraphTo(piece, m_pen, isOnPoint ? piece.allPoints()[grip.waypoint] : point);
            else if (piece.allPoints().last() != point)
                piece.points << point;
        };
        m_document.editScenario(tr("Place a piece"), extend, m_placing);
        return nullptr;
    }
    m_pen = 0;
    m_placing = m_document.newMerging();
    addPiece(m_document, m_tool.piece, point, m_placing);
    if (m_document.scenario().pieces.size() == pieces.size())
        return nullptr; // It was one too many.
    const Piece& piece = m_document.scenario().pieces.last();
    m_route = m_tool.draws() ? piece.id : noId;
    return dragPiece(
        m_document,
        {countOf(m_document.scenario().pieces) - 1, hasRadius(piece) ? Grip::Kind::Radius : Grip::Kind::Body}, point,
        m_placing);
}

void MapView::pick(QPointF point) {
    const Grip grip = liveGripAt(point);
    const QString name =
        grip.kind == Grip::Kind::Body ? m_document.scenario().pieces.value(grip.piece).name : QString();
    const auto picked = m_picking;
    setTool(m_tool);
    picked(name.isEmpty() ? Literal(snappedTo(m_document.scenario().map, point)) : Literal(name));
}

void MapView::hover(QPointF point) {
    m_pointer = point;
    if (m_tool.kind == MapTool::Kind::Build || m_tool.kind == MapTool::Kind::Place)
        emit toolChanged();
    if (m_tool.kind == MapTool::Kind::Select && !m_picking) {
        const Grip grip = liveGripAt(point);
        setCursor(grip.piece == noId                ? Qt::ArrowCursor
                  : grip.kind == Grip::Kind::Radius ? Qt::SizeHorCursor
                                                    : Qt::PointingHandCursor);
    }
    update();
}

void MapView::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    update();
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::RightButton) {
        ZoomView::mousePressEvent(event);
        return;
    }
    const bool hasTool = m_tool.kind != MapTool::Kind::Select || m_picking;
    const bool steers = (m_playback.hasBegun() || m_playback.isPlaying()) && steerable() != none &&
                        !event->modifiers().testFlag(Qt::ShiftModifier);
    m_usedRightClick = hasTool || steers;
    if (hasTool)
        setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
    else if (steers)
        order(toScene(event->position()));
}

void MapView::contextMenuEvent(QContextMenuEvent* event) {
    const bool isClick = event->reason() == QContextMenuEvent::Mouse;
    if (isClick && m_usedRightClick)
        return;
    cancelGesture();
    if (isClick)
        selectForMenu(toScene(event->pos()));
    else
        m_document.selectPieces(m_document.selection().pieces);
    emit menuWanted(event->globalPos(), toScene(event->pos()));
}

/// Several pieces stay selected if this is one of them.
void MapView::selectForMenu(QPointF point) {
    const int id = m_document.scenario().pieces.value(liveGripAt(point).piece, {.id = noId}).id;
    if (!m_document.selection().pieces.contains(id))
        m_document.selectPieces({id});
}

void MapView::place(PieceType type, QPointF point) {
    setTool({MapTool::Kind::Place, type, m_tool.terrain, m_tool.brushSize});
    beginGesture(point, {});
    setFocus();
}

/// A double-click on a point removes it. One on a line adds a point, or removes a graph's link.
void MapView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = toScene(event->position());
    const Grip grip = liveGripAt(point);
    if (m_route != noId && m_tool.piece == PieceType::Route) {
        setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
        return;
    }
    if (m_tool.kind != MapTool::Kind::Select || event->button() != Qt::LeftButton || m_playback.hasBegun() ||
        !isMadeOfPoints(m_document.scenario().pieces.value(grip.piece))) {
        mousePressEvent(event);
        return;
    }
    m_document.editScenario(tr("Reshape"), [&](Scenario& scenario) {
        if (grip.kind == Grip::Kind::Waypoint)
            removePoint(scenario.pieces[grip.piece], grip.waypoint);
        else
            editLeg(scenario.pieces[grip.piece], point, snappedTo(scenario.map, point));
    });
}

void MapView::copy() {
    copySelection(m_document);
}

bool MapView::hasMapOrSays() {
    if (!m_document.scenario().hasMap())
        emit m_document.messageWanted(tr("This scenario has no map. The Map menu can add one."));
    return m_document.scenario().hasMap();
}

void MapView::paste() {
    pastePieces(m_document, m_pointer);
}

void MapView::duplicate() {
    cancelGesture();
    duplicatePieces(m_document);
}

void MapView::removeSelected() {
    cancelGesture();
    removeSelectedPieces(m_document);
}

void MapView::selectEverything() {
    QList<int> ids;
    for (const Piece& piece : m_document.scenario().pieces)
        ids << piece.id;
    m_document.selectPieces(ids);
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    const sim::Simulation* simulation = m_playback.simulation();
    const int followed = shownAgent();
    const render::MapScene scene{m_document.value(),
                                 m_document.scenario(),
                                 simulation,
                                 m_playback.blend(),
                                 followed == none ? none : simulation->world().agents[followed].piece,
                                 m_effects,
                                 followed,
                                 m_showsSearch && simulation ? m_extras.searchOf(simulation->world(), followed)
                                                             : nullptr,
                                 searches()};
    QPainter painter(this);
    m_painter.paint(painter, scene, theme(), view(), size());
    if (const Comparison* comparison = m_playback.comparison())
        render::paintGhosts(painter, scene, comparison->ghosts(), theme(), view());
    painter.setRenderHint(QPainter::Antialiasing);
    paintSelection(painter);
    if (m_pointer && !gesture())
        render::paintPlaceCard(painter, scene, theme(), view(), size(), view().map(*m_pointer));
    painter.setTransform(view());
    paintToolCursor(painter);
    if (gesture())
        gesture()->paint(painter);
}

void MapView::paintSelection(QPainter& painter) const {
    const double radius = reach() * zoom() + 3;
    for (const Piece& piece : m_document.scenario().pieces) {
        if (!m_document.selection().pieces.contains(piece.id) || (m_playback.hasBegun() && piece.isAgent()))
            continue;
        painter.setPen(QPen(
            obstacleUnder(m_document.value(), m_document.scenario().map, piece) ? theme().error : theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        const QPointF centre = view().map(piece.at);
        QList<QPointF> handles = view().map(QPolygonF(piece.allPoints()));
        if (!isMadeOfPoints(piece)) {
            // A place's flag stands on its point, with the name right below.
            const QPointF middle = piece.type == PieceType::Place ? centre + QPointF(4, 2 - radius) : centre;
            painter.drawRoundedRect(QRectF(middle - QPointF(radius, radius), middle + QPointF(radius, radius)), 5, 5);
            handles.clear();
        }
        if (hasRadius(piece)) {
            painter.drawEllipse(centre, piece.radius * zoom(), piece.radius * zoom());
            handles << centre + QPointF(piece.radius * zoom(), 0);
        }
        painter.setBrush(theme().canvas);
        for (const QPointF handle : std::as_const(handles))
            painter.drawEllipse(handle, 4.5, 4.5);
    }
}

void MapView::paintToolCursor(QPainter& painter) const {
    if (!m_pointer || gesture() || (m_tool.kind == MapTool::Kind::Select && !m_picking))
        return;
    const Map& map = m_document.scenario().map;
    const int size = m_tool.kind == MapTool::Kind::Brush ? m_tool.brushSize : 1;
    const QPoint corner = cellAt(map, *m_pointer) - QPoint((size - 1) / 2, (size - 1) / 2);
    const QRectF cells(QPointF(corner) * map.scale, QSizeF(size, size) * map.scale);
    paintBand(painter, cells);
    if (!m_picking && obstacleInPlay()) {
        painter.setPen(QPen(theme().error, 2 / zoom()));
        painter.drawRect(cells);
        painter.drawLines({QLineF(cells.topLeft(), cells.bottomRight()), QLineF(cells.topRight(), cells.bottomLeft())});
    }
    if (m_tool.kind == MapTool::Kind::Build)
        paintTower(painter, *m_pointer);
    if (const int index = indexWithId(m_document.scenario().pieces, m_route); index >= 0) {
        const QList<QPointF> points = m_document.scenario().pieces[index].allPoints();
        const QPointF next = snappedTo(map, *m_pointer);
        painter.drawLine(m_tool.piece == PieceType::Graph ? points.value(m_pen, next) : points.last(), next);
    }
}

} // namespace sandtable::ui
