#pragma once

#include "model/literal.h"

#include <QMap>
#include <QPoint>
#include <QStringList>

namespace sandtable {

/// Amounts by resource name.
using Resources = QMap<QString, double>;

/// The mark that tells a terrain apart without its colour.
enum class Pattern { None, Bricks, Waves, Trees, Dots, Stripes };

struct Terrain {
    QString name;
    QString symbol; ///< The one character that stands for it in a map's rows.
    QString color;
    Pattern pattern = Pattern::None;
    double cost = 1; ///< Crossing takes this many times as long.
    bool blocked = false;
    bool opaque = false; ///< Stops sight.

    bool operator==(const Terrain&) const = default;
};

/// Ground, wall, water, forest and mud.
QList<Terrain> standardTerrain();

struct Map {
    double scale = 1; ///< World units per cell.
    QList<Terrain> terrain = standardTerrain();
    QStringList rows; ///< A symbol per cell; all of one length.

    int width() const { return rows.isEmpty() ? 0 : static_cast<int>(rows.first().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    bool contains(QPoint cell) const {
        return cell.x() >= 0 && cell.y() >= 0 && cell.x() < width() && cell.y() < height();
    }
    bool operator==(const Map&) const = default;
};

/// For each cell, row by row, its position in `map.terrain`.
std::vector<std::uint8_t> terrainIndices(const Map& map);

struct Team {
    QString name;
    QString color;  ///< Empty takes one from the palette.
    int player = 0; ///< Its number in the game; 0 takes its position in the list.
    Resources resources;

    bool operator==(const Team&) const = default;
};

enum class Stance { Enemy, Ally, Neutral, NeutralHostile };

/// How two teams stand to each other. Teams without one are enemies.
struct Relation {
    QString team;
    QString other;
    Stance stance = Stance::Enemy;

    bool operator==(const Relation&) const = default;
};

enum class PieceType { Unit, Army, Building, Item, Place, Route, Zone };

/// Anything that stands on a map. Positions and lengths are in world units.
struct Piece {
    int id = 0;
    QString name;
    PieceType type = PieceType::Unit;
    QString kind; ///< Units and buildings: a row of the table of kinds.
    QString team;
    QPointF at;
    QList<QPointF> points; ///< A route's waypoints after the first, which is `at`.
    double radius = 0;     ///< A zone's size; an army's range.
    QString machine;
    QMap<QString, Literal> parameters; ///< Overrides of the machine's.
    bool player = false;               ///< Whether the keyboard steers it unless another is chosen.

    QString home;     ///< Armies: the place that is its home; empty for where it stands.
    int strength = 0; ///< Armies: the nominal number of leaders.
    int armyId = -1;  ///< Armies: its slot in the game; -1 takes the team's first free one.
    bool aggressive = false;
    QStringList troops; ///< Armies: the kinds that it starts with.
    double respawn = 0; ///< Seconds until a dead unit, or an army's losses, come back; 0 for never.

    bool isAgent() const { return type == PieceType::Unit || type == PieceType::Army || type == PieceType::Building; }
    bool operator==(const Piece&) const = default;
};

struct Scenario {
    int id = 0;
    QString name;
    QString note;
    int seed = 1;
    double seconds = 60; ///< How long `sandtable run` simulates.
    int ticksPerSecond = 20;
    Map map;
    QList<Team> teams;
    QList<Relation> diplomacy;
    QList<Piece> pieces; ///< In the order in which their orders take effect.

    bool operator==(const Scenario&) const = default;
};

Stance stanceBetween(const Scenario& scenario, const QString& team, const QString& other);

/// The figure that tells a kind apart on the map.
enum class Emblem { Person, Monster, Sword, Spear, Bow, Horse, Rifle, Cannon, Shield, Tower, House, Castle };

/// A kind of unit or building. Lengths are in world units, times in seconds.
struct UnitKind {
    QString name;
    Emblem emblem = Emblem::Person;
    double health = 100;
    double speed = 3;
    double sight = 8;
    double range = 1;
    double damage = 10;
    double reload = 1;
    int soldiers = 0; ///< Who follow a leader of this kind, each with the same health and damage.
    Resources cost;
    Resources soldierCost;
    double training = 10;
    QString trainedAt; ///< The kind of building that buying one needs.
    int tiers = 1;
    QString code; ///< The game's own name for it, without the tier.

    bool operator==(const UnitKind&) const = default;
};

} // namespace sandtable
