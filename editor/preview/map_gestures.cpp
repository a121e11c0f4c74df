#include "preview/map_gestures.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "base/text.h"
#include "document/titles.h"
#include "edits/terrain.h"
#include "widgets/look.h"

#include <QPainter>

namespace sandtable::ui {
namespace {

class PaintTerrain : public Gesture {
public:
    PaintTerrain(OpenDocument& document, const MapTool& tool, QPointF from)
        : m_document(document), m_tool(tool), m_before(document.scenario().map), m_start(cellAt(m_before, from)),
          m_last(m_start), m_merging(document.newMerging()) {
        paintTo(m_start);
    }

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        if (cellAt(m_before, point) != m_last && m_tool.kind != MapTool::Kind::Fill)
            paintTo(cellAt(m_before, point));
    }

    void finish() override {}

private:
    void paintTo(QPoint cell) {
        const QChar symbol = m_before.terrain.value(m_tool.terrain, m_before.terrain.first()).symbol.front();
        const auto paint = [&](Scenario& scenario) {
            if (m_tool.kind == MapTool::Kind::Brush) {
                edits::paintStroke(scenario.map, m_last, cell, m_tool.brushSize, symbol);
            } else if (m_tool.kind == MapTool::Kind::Fill) {
                edits::fillArea(scenario.map, cell, symbol);
            } else {
                scenario.map = m_before;
                edits::paintRectangle(scenario.map, QRect::span(m_start, cell), symbol);
            }
        };
        m_document.editScenario(OpenDocument::tr("Paint terrain"), paint, m_merging);
        m_last = cell;
    }

    OpenDocument& m_document;
    MapTool m_tool;
    Map m_before;
    QPoint m_start;
    QPoint m_last;
    int m_merging;
};

class DragPiece : public Gesture {
public:
    DragPiece(OpenDocument& document, const Grip& grip, QPointF from, int merging)
        : m_document(document), m_before(document.scenario()), m_selected(document.selection().pieces), m_grip(grip),
          m_from(from), m_merging(merging) {}

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override {
        const bool isFree = modifiers.testFlag(Qt::ShiftModifier);
        const QPointF held = m_before.pieces.at(m_grip.piece).allPoints()[m_grip.waypoint];
        const QPointF to = isFree ? tidied(held + point - m_from) : snappedTo(m_before.map, held + point - m_from);
        const double step = m_before.map.scale / (isFree ? 10 : 2);
        const auto drag = [&](Scenario& scenario) {
            scenario.pieces = m_before.pieces;
            Piece& piece = scenario.pieces[m_grip.piece];
            if (m_grip.kind == Grip::Kind::Radius)
                piece.radius = tidied({std::round(distance(piece.at, point) / step) * step, 0}).x();
            else if (m_grip.kind == Grip::Kind::Waypoint)
                (m_grip.waypoint == 0 ? piece.at : piece.points[m_grip.waypoint - 1]) = to;
            else
                shiftSelected(scenario, to - held);
        };
        m_document.editScenario(m_grip.kind == Grip::Kind::Radius ? OpenDocument::tr("Set a radius")
                                                                  : OpenDocument::tr("Move"),
                                drag, m_merging);
    }

    void finish() override {}

private:
    void shiftSelected(Scenario& scenario, QPointF by) const {
        for (Piece& piece : scenario.pieces) {
            if (!m_selected.contains(piece.id))
                continue;
            piece.at = tidied(piece.at + by);
            for (QPointF& point : piece.points)
                point = tidied(point + by);
        }
    }

    OpenDocument& m_document;
    Scenario m_before;
    QList<int> m_selected;
    Grip m_grip;
    QPointF m_from;
    int m_merging;
};

class SelectPieces : public Gesture {
public:
    SelectPieces(OpenDocument& document, QPointF from)
        : m_document(document), m_kept(document.selection().pieces), m_band(from, from) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        m_band.setBottomRight(point);
        QList<int> pieces = m_kept;
        for (const Piece& piece : m_document.scenario().pieces)
            if (m_band.normalized().contains(piece.at) && !m_kept.contains(piece.id))
                pieces << piece.id;
        m_document.selectPieces(pieces);
    }

    void finish() override {}
    void paint(QPainter& painter) const override { paintBand(painter, m_band); }

private:
    OpenDocument& m_document;
    QList<int> m_kept;
    QRectF m_band;
};

QString kindFor(Document& document, PieceType type) {
    const bool standsStill = type == PieceType::Building;
    for (const UnitKind& kind : std::as_const(document.kinds))
        if ((kind.speed == 0) == standsStill)
            return kind.name;
    UnitKind kind =
        standsStill ? UnitKind{.emblem = Emblem::House, .health = 500, .speed = 0, .damage = 0} : UnitKind();
    kind.name = unusedNameIn(document.kinds, titleOf(type));
    document.kinds << kind;
    return kind.name;
}

Piece firstOfType(Document& document, const Selection& selected, PieceType type) {
    const Scenario& scenario = document.scenarios.at(selected.scenario);
    const Machine& machine = document.machines.at(selected.machine);
    Piece piece{.type = type};
    if (piece.isAgent())
        piece.team = scenario.teams.value(0).name;
    if (type == PieceType::Unit || type == PieceType::Building)
        piece.kind = kindFor(document, type);
    if (type == PieceType::Item)
        piece.kind = document.items.value(0).name;
    if (hasRadius(piece))
        piece.radius = (type == PieceType::Army ? 6 : 3) * scenario.map.scale;
    if (type == PieceType::Army) {
        piece.strength = 3;
        piece.troops = QStringList(piece.strength, kindFor(document, PieceType::Unit));
    }
    if ((type == PieceType::Army && machine.controls == Controls::Army) ||
        (type == PieceType::Unit && machine.controls != Controls::Army))
        piece.machine = machine.name;
    return piece;
}

} // namespace

bool hasRadius(const Piece& piece) {
    return piece.type == PieceType::Army || piece.count > 1 ||
           (piece.type == PieceType::Zone && !isMadeOfPoints(piece));
}

Grip gripAt(const Scenario& scenario, const QList<int>& selected, QPointF point, double reach) {
    Grip best;
    double bestCost = std::numeric_limits<double>::infinity();
    // Among what is in reach, a selected piece comes first, then an agent, then whatever is nearest.
    const auto consider = [&](const Grip& grip, double off, double rank) {
        if (off <= reach && off + rank * reach < bestCost) {
            bestCost = off + rank * reach;
            best = grip;
        }
    };
    for (int index = 0; index < scenario.pieces.size(); ++index) {
        const Piece& piece = scenario.pieces[index];
        const bool isSelected = selected.contains(piece.id);
        const QList<QPointF> points = piece.allPoints();
        const bool isReshaped = isMadeOfPoints(piece) && selected.size() <= 1;
        for (int at = 0; at < points.size(); ++at)
            consider({index, isReshaped ? Grip::Kind::Waypoint : Grip::Kind::Body, at}, distance(points[at], point),
                     isSelected        ? 0
                     : piece.isAgent() ? 1
                                       : 2);
        for (const auto& [from, to] : legsOf(piece))
            consider({index}, 2 * distanceToSegment(point, points[from], points[to]), 4);
        if (hasRadius(piece) && (isSelected || piece.type == PieceType::Zone))
            consider({index, Grip::Kind::Radius}, 2 * std::abs(distance(piece.at, point) - piece.radius), 3);
    }
    return best;
}

std::unique_ptr<Gesture> paintTerrain(OpenDocument& document, const MapTool& tool, QPointF from) {
    return std::make_unique<PaintTerrain>(document, tool, from);
}

std::unique_ptr<Gesture> dragPiece(OpenDocument& document, const Grip& grip, QPointF from, int merging) {
    return std::make_unique<DragPiece>(document, grip, from, merging);
}

std::unique_ptr<Gesture> selectPiecesIn(OpenDocument& document, QPointF from) {
    return std::make_unique<SelectPieces>(document, from);
}

void addPiece(OpenDocument& document, PieceType type, QPointF at, int merging) {
    const auto add = [&](Document& value, Selection& selected) {
        const QList<Piece> pieces = value.scenarios.at(selected.scenario).pieces;
        const auto last = std::find_if(pieces.rbegin(), pieces.rend(), [&](const Piece& other) {
            return other.type == type && !other.player && !isMadeOfPoints(other);
        });
        Piece piece = last == pieces.rend() ? firstOfType(value, selected, type) : *last;
        piece.id = nextId(pieces);
        piece.name = unusedNameIn(pieces, type == PieceType::Graph ? OpenDocument::tr("Graph") : titleOf(type));
        piece.at = at;
        piece.points.clear();
        piece.home.clear();
        piece.armyId = Piece().armyId;
        value.scenarios[selected.scenario].pieces << piece;
        selected = {selected.machine, selected.scenario, Selection::Subject::Scenario, {}, {piece.id}};
    };
    document.edit(OpenDocument::tr("Place a piece"), add, merging);
}

} // namespace sandtable::ui
