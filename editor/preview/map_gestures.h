#pragma once

#include "document/open_document.h"
#include "model/ground.h"
#include "preview/map_points.h"
#include "widgets/zoom_view.h"

namespace sandtable::ui {

/// What a press on the map does.
struct MapTool {
    enum class Kind { Select, Brush, Rectangle, Fill, Build, Place };

    Kind kind = Kind::Select;
    PieceType piece = PieceType::Unit;
    int terrain = 1;
    int brushSize = 1;
    int tower = 0; ///< The kind that Build places, during a run.

    bool paints() const { return kind == Kind::Brush || kind == Kind::Rectangle || kind == Kind::Fill; }
    bool editsScenario() const { return paints() || kind == Kind::Place; }
    /// Whether one piece takes several clicks.
    bool draws() const { return kind == Kind::Place && (piece == PieceType::Route || piece == PieceType::Graph); }
};

/// A part of a piece that can be dragged.
struct Grip {
    enum class Kind { Body, Waypoint, Radius };

    int piece = noId; ///< By position.
    Kind kind = Kind::Body;
    int waypoint = 0; ///< 0 is the piece's own position.
};

bool hasRadius(const Piece& piece);

/// `reach` is the radius of a token, in world units.
Grip gripAt(const Scenario& scenario, const QList<int>& selected, QPointF point, double reach);

/// These edit as they go, in one undo step each.
std::unique_ptr<Gesture> paintTerrain(OpenDocument& document, const MapTool& tool, QPointF from);
std::unique_ptr<Gesture> dragPiece(OpenDocument& document, const Grip& grip, QPointF from, int merging);
std::unique_ptr<Gesture> selectPiecesIn(OpenDocument& document, QPointF from);

/// Adds and selects a piece that is like the last of its type, and is ready to run.
void addPiece(OpenDocument& document, PieceType type, QPointF at, int merging);

} // namespace sandtable::ui
