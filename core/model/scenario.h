#pragma once

#include "model/literal.h"
#include "model/tile_art.h"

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
    bool opaque = false;   ///< Stops sight.
    bool buildable = true; ///< Whether a tower can be placed on it during a run.

    bool operator==(const Terrain&) const = default;
};

/// One that can be neither crossed nor built on.
Terrain blockedTerrain(const QString& name, const QString& symbol, const QString& color, Pattern pattern, bool opaque);

/// Ground, wall, water, forest and mud.
QList<Terrain> standardTerrain();

struct Map {
    double scale = 1; ///< World units per cell.
    QList<Terrain> terrain = standardTerrain();
    QStringList rows; ///< A symbol per cell; all of one length.
    TileArt art;

    int width() const { return rows.isEmpty() ? 0 : static_cast<int>(rows.first().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    bool contains(QPoint cell) const {
        return cell.x() >= 0 && cell.y() >= 0 && cell.x() < width() && cell.y() < height();
    }
    bool operator==(const Map&) const = default;
};

/// For each cell, row by row, its position in `map.terrain`.
std::vector<std::uint8_t> terrainIndices(const Map& map);

/// Makes walls of the cells in which a layer of the art has a tile, or frees those that no other layer blocks.
void setLayerBlocking(Map& map, int layer, bool blocks);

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

enum class PieceType { Unit, Army, Building, Item, Place, Route, Zone, Graph };

/// Joins two points of a waypoint graph, which are counted from 1.
struct Link {
    int from = 0;
    int to = 0;

    bool operator==(const Link&) const = default;
};

/// Anything that stands on a map. Positions and lengths are in world units.
struct Piece {
    int id = 0;
    QString name;
    PieceType type = PieceType::Unit;
    QString kind; ///< Units and buildings: a row of the table of kinds. Items: a row of the table of items.
    QString team;
    QPointF at;
    QList<QPointF> points; ///< Those of a route, a graph or a zone's outline after the first, which is `at`.
    double radius = 0;     ///< A round zone's size; an army's range; how far a unit's copies are scattered.
    QString machine;
    QMap<QString, Literal> parameters; ///< Overrides of the machine's.
    bool player = false;               ///< Whether the keyboard steers it unless another is chosen.

    QString home;     ///< Armies: the place that is its home; empty for where it stands.
    int strength = 0; ///< Armies: the nominal number of leaders.
    int armyId = -1;  ///< Armies: its slot in the game; -1 takes the team's first free one.
    bool aggressive = false;
    QStringList troops; ///< Armies: the kinds that it starts with.
    double respawn = 0; ///< Seconds until a dead unit, a taken item or an army's losses come back; 0 for never.

    QList<Link> links; ///< Graphs only.
    QString graph;     ///< Units: the waypoint graph that it finds its way on; empty searches the terrain.
    double facing = 0; ///< Units: degrees clockwise from east.
    int level = 1;
    int count = 1; ///< Units: how many there are. The first stands at `at` and is the one that the name means.

    QList<QPointF> allPoints() const { return QList{at} + points; }

    bool isAgent() const { return type == PieceType::Unit || type == PieceType::Army || type == PieceType::Building; }
    bool operator==(const Piece&) const = default;
};

/// Units of one kind that appear one after another.
struct WaveGroup {
    QString kind;
    int count = 1;
    double interval = 1; ///< Seconds after each unit.
    QStringList start;   ///< Places, of which each unit draws one. Empty takes the wave's.
    QStringList goal;

    bool operator==(const WaveGroup&) const = default;
};

struct Wave {
    double delay = 0; ///< Seconds from the end of the wave before, or from the start.
    QStringList start;
    QStringList goal;
    QList<WaveGroup> groups;

    /// Seconds from the start of its delay to the end of its last unit's interval.
    double duration() const;
    bool operator==(const Wave&) const = default;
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
    bool turns = false;  ///< Whether teams and their units act one at a time.
    QList<Wave> waves;
    QString waveTeam;
    bool loopWaves = false;

    /// Without one, its pieces are agents that have no kind and stand nowhere.
    bool hasMap() const { return !map.rows.isEmpty(); }
    bool operator==(const Scenario&) const = default;
};

Stance stanceBetween(const Scenario& scenario, const QString& team, const QString& other);

/// Whether a position lies inside a zone's circle or outline.
bool isInZone(const Piece& zone, QPointF position);

/// The figure that tells a kind apart on the map.
enum class Emblem {
    Person,
    Monster,
    Sword,
    Spear,
    Bow,
    Horse,
    Rifle,
    Cannon,
    Shield,
    Tower,
    House,
    Castle,
    Staff,
    Hammer,
    Paw,
    Car,
    Tank,
    Eye
};

enum class Moving { Direct, Steering, Grid };

inline constexpr int mostSkills = 5;
inline constexpr int highestLevel = 100;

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

    double cone = 360; ///< Degrees that it sees, around the way that it faces.
    Moving moving = Moving::Direct;
    double thrust = 4;    ///< Steering: how much its speed can change in a second.
    double sideForce = 6; ///< Steering: the same, across its heading.
    int moves = 4;        ///< Movement points in a turn.
    bool hero = false;
    double mana = 0;
    double regeneration = 0; ///< Health a second.
    double manaRegeneration = 0;
    QStringList skills;    ///< In the order in which a hero learns them.
    Resources bounty;      ///< For the team that kills one.
    QString machine;       ///< Run by those that appear during a run: in a wave, or placed as towers.
    QStringList tierCodes; ///< The game's own name for each tier, where `code` and a number do not make it.
    QString library;       ///< See Document::libraries.

    bool operator==(const UnitKind&) const = default;
};

enum class Aim { None, Area, PointOrUnit, Unit };
enum class SkillEffect { Damage, Heal, Stun, Buff, Transform };
/// What a buff can add to.
enum class Stat { None, Damage, Armour, Speed, Regeneration };

struct Skill {
    QString name;
    Aim target = Aim::Unit;
    SkillEffect effect = SkillEffect::Damage;
    double amount = 0; ///< Health, the seconds of a stun, or what a buff adds.
    double cost = 0;   ///< Mana.
    double cooldown = 0;
    double range = 6;
    double radius = 0; ///< Around where it lands.
    QString code;      ///< The game's own name for it.
    QString order;     ///< The game's order that casts it.

    int level = 1;       ///< What a hero needs to learn it.
    double duration = 0; ///< Of a buff or a transformation.
    Stat boosts = Stat::None;
    QString becomes;  ///< The kind that a transformation turns a unit into.
    QString buffCode; ///< The game's own name for the buff that it leaves.
    QString library;  ///< See Document::libraries.

    bool isTimed() const { return effect == SkillEffect::Buff || effect == SkillEffect::Transform; }
    /// Whether it reaches allies. Otherwise it reaches hostile units.
    bool isFriendly() const { return effect == SkillEffect::Heal || isTimed(); }
    bool operator==(const Skill&) const = default;
};

enum class ItemCategory { Weapon, Armour, Health, Mana };

struct ItemKind {
    QString name;
    ItemCategory category = ItemCategory::Health;
    double amount = 0; ///< Added to hits, taken off them, or restored by using it.
    QString skill;     ///< Cast by using it.
    QString code;

    bool operator==(const ItemKind&) const = default;
};

} // namespace sandtable
