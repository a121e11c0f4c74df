#pragma once

#include "expr/checker.h"

#include <array>

namespace sandtable {

/// Every built-in sensor and action, in any order. word_table.h describes each.
enum class Word : std::uint8_t {
    // The language itself, which the engine works out.
    InState,
    TimeInState,
    Time,
    Min,
    Max,
    Abs,
    Clamp,
    Floor,
    Choose,
    Random,
    Chance,
    Send,
    Succeeded,
    Failed,
    Dt,
    Sqrt,
    Nobody,
    Nowhere,
    XOf,
    YOf,
    Offset,
    Towards,
    Around,
    // The world, for any machine.
    Place,
    Point,
    Waypoint,
    Waypoints,
    UnitNamed,
    ArmyNamed,
    Exists,
    IsInZone,
    PositionOf,
    DistanceBetween,
    IsAlive,
    Count,
    Within,
    Weakest,
    NearestTo,
    Heroes,
    OfKind,
    Below,
    AboveLevel,
    TotalLevel,
    TotalHealth,
    TotalMana,
    LeftOf,
    RightOf,
    Round,
    WaveNumber,
    WaveUnits,
    Kills,
    Leaks,
    Message,
    Tell,
    StartNextWave,
    Points,
    Ring,
    InSight,
    AgentsIn,
    // Units and armies.
    Position,
    Home,
    DistanceTo,
    Enemies,
    Allies,
    Creeps,
    Hostiles,
    Neutrals,
    Nearest,
    Resource,
    SignalStrength,
    SignalSender,
    SetHome,
    Signal,
    MakeNoise,
    Cover,
    PathLength,
    // Units.
    Me,
    Health,
    MaxHealth,
    HealthPercent,
    CanSee,
    Visible,
    CanReach,
    InRange,
    Target,
    Attacker,
    IsMoving,
    IsBlocked,
    MoveTo,
    Patrol,
    Attack,
    FleeFrom,
    Wander,
    Stop,
    Heal,
    Take,
    HasOrder,
    Goal,
    FlowTo,
    LookAt,
    // Units on a grid.
    Facing,
    DirectionTo,
    IsFree,
    TerrainAt,
    MovesLeft,
    Face,
    Step,
    EndTurn,
    // Heroes.
    Level,
    Mana,
    ManaPercent,
    IsHero,
    IsStunned,
    HasBuff,
    CanLearn,
    SkillLevel,
    CanCast,
    ReadySkill,
    NearestItem,
    HasItem,
    HasRoom,
    Learn,
    Cast,
    PickUp,
    UseItem,
    // Armies.
    Leaders,
    Strength,
    HasFullStrength,
    IsWeak,
    IsVeryWeak,
    IsDead,
    ClosestEnemy,
    Anchor,
    Radius,
    Range,
    IsRefreshing,
    EnemiesInArea,
    IsNear,
    Advance,
    Defend,
    FrontalAttack,
    Retreat,
    Redeploy,
    Synchronize,
    SetRange,
    SetRadius,
    SetStrength,
    Enlarge,
    BuyTroop,
    Upgrade,
};

inline constexpr int mostWords = 256;

/// A value for each word.
template <class T>
class ByWord {
public:
    constexpr T& operator[](Word word) { return m_values[static_cast<std::uint8_t>(word)]; }
    constexpr const T& operator[](Word word) const { return m_values[static_cast<std::uint8_t>(word)]; }

private:
    std::array<T, mostWords> m_values{};
};

/// Which machines can use a word.
enum class Audience : std::uint8_t { Language, World, Agent, Unit, Army };

/// What is true of a sensor's answer in every world. Proofs rely on it.
enum class AnswerKind : std::uint8_t {
    Any,
    Count,    ///< A whole number, 0 or more.
    Amount,   ///< Finite, and 0 or more.
    Distance, ///< 0 or more, and perhaps infinite.
    Circle,   ///< All units of some stance within the radius that is the first argument, or else within sight.
};

/// What a sensor does with the group that is its first argument, given a measure of each member.
enum class OverGroup : std::uint8_t {
    None, ///< It takes no group.
    Size,
    Sum,
    Least,  ///< Picks a member.
    Holds,  ///< Keeps those of which the measure is true.
    AtMost, ///< Keeps those whose measure is at most the last argument; likewise the next two.
    Under,
    Over,
    Opaque, ///< Keeps some, by what no sensor tells.
};

/// The one description of a word. Completion, type checks, the reference page and the exports all read it.
struct Descriptor {
    Word word;
    Audience audience;
    QString name;
    expr::Type type; ///< Nothing for an action.
    std::vector<expr::Parameter> parameters;
    const char* help; ///< Untranslated.
    AnswerKind answer;
    OverGroup overGroup;
    std::optional<Word> ofMembers; ///< The sensor that measures each member, such as `health` for `weakest`.

    bool isAction() const { return type == expr::Base::Nothing; }
};

/// The enum that holds the rows of the document's table of kinds comes first in every machine.
inline constexpr int kindEnum = 0;
inline constexpr QStringView kindEnumName = u"Kind";

/// Clockwise, beginning with the direction in which x grows.
inline QStringList directionNames() {
    return {"east", "south", "west", "north"};
}

/// What `makeNoise` sends, with its position.
inline constexpr QStringView noiseEvent = u"noise";

const std::vector<Descriptor>& vocabulary();
const Descriptor& descriptorOf(Word word);
const Descriptor* findWord(const QString& name);

/// "enemies([radius])"
QString signatureOf(const QString& name, const std::vector<expr::Parameter>& parameters);

/// The reference page, as Markdown.
QString vocabularyPage();

} // namespace sandtable
