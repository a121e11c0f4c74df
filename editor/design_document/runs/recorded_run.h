#pragma once

#include "debug/why/why.h"
#include "design_document/page.h"
#include "design_document/runs/track.h"
#include "trials/testing.h"

/// Runs as the page holds them. What an agent decides in a tick has the time at which that begins, as in the log.
namespace sandtable::design {

/// The states that an agent is in at once.
struct Situation {
    QString title;
    QColor color;      ///< Not valid while no machine runs.
    QList<int> states; ///< By their numbers on the page.
};

struct RecordedPhase {
    Milliseconds time = 0;
    int situation = 0;
    std::int64_t tick = 0; ///< In which a think led to it; 0 if something else did.
    QList<debug::Reason> reasons;
    QList<int> fired;  ///< Transitions, by their numbers on the page.
    QStringList deeds; ///< What the log says that it did in that tick.
};

/// Something from a moment on: a value, or what is said.
struct TimedText {
    Milliseconds time = 0;
    QString text;
};

struct RecordedValue {
    QString name;
    QList<TimedText> texts;
};

struct RecordedAgent {
    int index = 0; ///< In the world.
    QString name;
    int machine = noId; ///< Its position.
    bool canBeFollowed = false;
    QList<RecordedPhase> phases;
    QList<TimedText> speech;
    QList<RecordedValue> values; ///< Only without a map.
};

/// Positions are in this many steps to a pixel of the map's figure, or without a map to a unit.
inline constexpr double stepsPerPixel = 20;
inline constexpr double stepsPerUnit = 200;

/// Something that the player draws, from its tracks' first key to their last.
struct Token {
    enum class Shape { Unit, Building, Item, Point };

    Shape shape = Shape::Unit;
    QString name; ///< Only if it is to be shown.
    int agent = -1;
    QColor color; ///< Its team's.
    Emblem emblem = Emblem::Person;
    Track x;
    Track y;
    Track health; ///< In percent.
};

struct RecordedHit {
    Milliseconds time = 0;
    int from = 0; ///< A token, as is the next.
    int to = 0;
};

struct RecordedRun {
    QString title;
    int scenario = 0;
    int test = -1; ///< The position of the test whose run it is.
    bool isSaved = false;
    int seed = 0;
    Milliseconds end = 0;
    int ticksPerSecond = 1;
    QStringList notes; ///< What it lacks.
    QList<Situation> situations;
    QList<RecordedAgent> agents;
    int followed = -1; ///< At first.
    QList<Token> tokens;
    double tokenRadius = 0; ///< In pixels of the map's figure; 0 without a map.
    QList<RecordedHit> hits;
    QList<TimedText> orders; ///< The designer's.
    QList<Curve> ground;     ///< Without a map: the curves that the positions are drawn over.
};

/// The saved run, each scenario's, and those of the tests that fail or give orders. The one that is to play first comes
/// first. What cannot run or has no room is left out, with a notice.
QList<RecordedRun> recordRuns(Page& page, const trials::TestReport& tests);

} // namespace sandtable::design
