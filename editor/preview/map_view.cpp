#include "preview/map_view.h"

#include "base/error.h"
#include "base/geometry.h"
#include "document/titles.h"
#include "formats/document_file.h"
#include "widgets/look.h"

#include <QApplication>
#include <QClipboard>
#include <QMouseEvent>
#include <QPainter>

namespace sandtable::ui {

using engine::none;

MapView::MapView(OpenDocument& document, Playback& playback) : m_document(document), m_playback(playback) {
    setAccessibleName(tr("Map"));
    connect(&document, &OpenDocument::changed, this, &MapView::followScenario);
    connect(&document, &OpenDocument::selectionChanged, this, &MapView::followScenario);
    connect(&document, &OpenDocument::wasReset, this, [this] {
        setTool({});
        fit();
    });
    connect(&document, &OpenDocument::pickWanted, this, [this](const auto& picked) {
        m_picking = picked;
        setCursor(Qt::CrossCursor);
        setFocus();
        emit toolChanged();
    });
    connect(&playback, &Playback::advanced, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::ticked, this, &MapView::collectEffects);
    connect(&playback, &Playback::restarted, this, [this] { m_effects.clear(); });
    connect(&playback, &Playback::playingChanged, this, [this] {
        if (m_playback.isPlaying())
            setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
    });
    followScenario();
}

void MapView::followScenario() {
    const std::pair shown{m_document.scenario().id, sceneBounds()};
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
    if (tool.kind != MapTool::Kind::Select && m_playback.hasBegun()) {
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
    if (m_tool.kind == MapTool::Kind::Place && m_tool.piece == PieceType::Route)
        return tr("Click each waypoint, then press Enter.");
    if (m_tool.kind == MapTool::Kind::Place)
        return tr("Click to place it. Hold Shift for several.");
    if (m_tool.kind != MapTool::Kind::Select)
        return m_tool.kind == MapTool::Kind::Fill ? tr("Click an area to fill it.") : tr("Drag to paint.");
    if (!m_playback.hasBegun())
        return tr("Drag pieces to arrange them, then press Play.");
    return steerable() == none
               ? tr("Click a unit to follow it.")
               : tr("Right-click or arrow keys steer %1.").arg(m_playback.simulation()->nameOf(steerable()));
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
    if (m_tool.kind == MapTool::Kind::Select)
        return beginSelecting(point, modifiers.testFlag(Qt::ControlModifier));
    if (m_tool.kind != MapTool::Kind::Place)
        return paintTerrain(m_document, m_tool, point);
    std::unique_ptr<Gesture> placing = beginPlacing(snappedTo(m_document.scenario().map, point));
    if (m_tool.piece != PieceType::Route && !modifiers.testFlag(Qt::ShiftModifier))
        setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
    return placing;
}

std::unique_ptr<Gesture> MapView::beginSelecting(QPointF point, bool toggles) {
    const Grip grip = liveGripAt(point);
    QList<int> pieces = m_document.selection().pieces;
    if (grip.piece == noId) {
        m_followsByClick = false;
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
    if (const int agent = simulation ? simulation->world().presences[grip.piece].agent : none; agent != none) {
        m_followsByClick = true;
        m_playback.follow(agent);
    }
    return m_playback.hasBegun() ? nullptr : dragPiece(m_document, grip, point, m_document.newMerging());
}

std::unique_ptr<Gesture> MapView::beginPlacing(QPointF point) {
    if (const int route = indexWithId(m_document.scenario().pieces, m_route); route >= 0) {
        if (waypointsOf(m_document.scenario().pieces[route]).last() != point)
            m_document.editScenario(
                tr("Place a piece"), [&](Scenario& scenario) { scenario.pieces[route].points << point; }, m_placing);
        return nullptr;
    }
    m_placing = m_document.newMerging();
    addPiece(m_document, m_tool.piece, point, m_placing);
    const Piece& piece = m_document.scenario().pieces.last();
    m_route = piece.type == PieceType::Route ? piece.id : noId;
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
    if (event->button() != Qt::RightButton)
        ZoomView::mousePressEvent(event);
    else if (m_tool.kind == MapTool::Kind::Select && !m_picking)
        order(toScene(event->position()));
    else
        setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
}

/// On a route, a double-click removes a waypoint or adds one.
void MapView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = toScene(event->position());
    const Grip grip = liveGripAt(point);
    if (m_route != noId) {
        setTool({.terrain = m_tool.terrain, .brushSize = m_tool.brushSize});
        return;
    }
    if (m_tool.kind != MapTool::Kind::Select || event->button() != Qt::LeftButton ||
        m_document.scenario().pieces.value(grip.piece).type != PieceType::Route) {
        mousePressEvent(event);
        return;
    }
    m_document.editScenario(tr("Edit a route"), [&](Scenario& scenario) {
        Piece& route = scenario.pieces[grip.piece];
        QList<QPointF> points = waypointsOf(route);
        const auto off = [&](int at) { return distanceToSegment(point, points[at - 1], points[at]); };
        int leg = 1;
        for (int at = 2; at < points.size(); ++at)
            leg = off(at) < off(leg) ? at : leg;
        if (grip.kind != Grip::Kind::Waypoint)
            points.insert(leg, snappedTo(scenario.map, point));
        else if (points.size() > 1)
            points.removeAt(grip.waypoint);
        route.at = points.takeFirst();
        route.points = points;
    });
}

void MapView::copy() {
    Scenario scenario{.name = "Copied", .map = {.rows = {"."}}, .pieces = m_document.scenario().pieces};
    scenario.pieces.removeIf([&](const Piece& piece) { return !m_document.selection().pieces.contains(piece.id); });
    if (!scenario.pieces.isEmpty())
        QApplication::clipboard()->setText(QString::fromUtf8(writeDocument({.scenarios = {scenario}})));
}

void MapView::paste() {
    QList<Piece> pieces;
    try {
        pieces = readDocument(QApplication::clipboard()->text().toUtf8()).scenarios.value(0).pieces;
    } catch (const Error&) {
        emit m_document.messageWanted(tr("The clipboard holds no pieces of a map."));
    }
    const Map& map = m_document.scenario().map;
    const QPointF first = pieces.value(0).at;
    const QPointF shift = snappedTo(map, m_pointer.value_or(first + QPointF(map.scale, map.scale))) - first;
    m_document.edit(tr("Paste"), [&](Document& document, Selection& selected) {
        QList<Piece>& placed = document.scenarios[selected.scenario].pieces;
        selected.pieces.clear();
        for (Piece piece : pieces) {
            piece.id = nextId(placed);
            piece.name = piece.name.isEmpty() ? piece.name : unusedNameIn(placed, piece.name);
            piece.at += shift;
            for (QPointF& point : piece.points)
                point += shift;
            placed << piece;
            selected.pieces << piece.id;
        }
    });
}

void MapView::removeSelected() {
    cancelGesture();
    const QList<int> selected = m_document.selection().pieces;
    m_document.editScenario(tr("Delete"), [&](Scenario& scenario) {
        scenario.pieces.removeIf([&](const Piece& piece) { return selected.contains(piece.id); });
    });
}

void MapView::selectEverything() {
    QList<int> ids;
    for (const Piece& piece : m_document.scenario().pieces)
        ids << piece.id;
    m_document.selectPieces(ids);
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    const sim::Simulation* simulation = m_playback.simulation();
    const int followed = m_playback.followed();
    const render::MapScene scene{m_document.value(),
                                 m_document.scenario(),
                                 simulation,
                                 m_playback.blend(),
                                 followed == none ? none : simulation->world().agents[followed].piece,
                                 m_effects};
    QPainter painter(this);
    m_painter.paint(painter, scene, theme(), view(), size());
    painter.setRenderHint(QPainter::Antialiasing);
    paintSelection(painter);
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
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        const QPointF centre = view().map(piece.at);
        QList<QPointF> handles = view().map(QPolygonF(waypointsOf(piece)));
        if (piece.type != PieceType::Route) {
            painter.drawRoundedRect(QRectF(centre - QPointF(radius, radius), centre + QPointF(radius, radius)), 5, 5);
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
    paintBand(painter, {QPointF(corner) * map.scale, QSizeF(size, size) * map.scale});
    if (const int route = indexWithId(m_document.scenario().pieces, m_route); route >= 0)
        painter.drawLine(waypointsOf(m_document.scenario().pieces[route]).last(), snappedTo(map, *m_pointer));
}

} // namespace sandtable::ui
