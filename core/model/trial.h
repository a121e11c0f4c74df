#pragma once

#include "model/literal.h"

#include <QStringList>

/// What a document says about its own checking: tests, sweeps and accepted warnings. An `agent` is named as on the
/// map, and expressions about it are written as in its machine. Empty stands for the first one that has a machine.
namespace sandtable {

enum class Expect { Eventually, Always, Never, At, Order };

struct Expectation {
    Expect kind = Expect::Eventually;
    QString agent;
    QString condition;
    QStringList states; ///< For Order: they are entered in this order, with any others in between.
    double seconds = 0; ///< For At the moment. Otherwise the deadline, or 0 for the end of the run.

    bool operator==(const Expectation&) const = default;
};

/// As sim::Command::Kind describes them.
enum class CommandKind {
    Move,
    Attack,
    Steer,
    Release,
    SetInput,
    Send,
    SetVariable,
    SetHealth,
    Place,
    EndTurn,
    Force,
    Mute,
    Build,
    StartWave,
    SucceedTask,
    FailTask
};

/// Something that the designer does during a test's run.
struct Intervention {
    int tick = 0;
    CommandKind kind = CommandKind::Move;
    QString agent;
    QString name; ///< Of the input, event, variable, kind or rule, or of the state whose transition or task it is.
    QString team; ///< That builds.
    QPointF at;
    Literal unit; ///< The one attacked, hurt or placed: its name, or else where it stands.
    QList<Literal> values;

    bool operator==(const Intervention&) const = default;
};

struct ScenarioTest {
    QString name;
    QString note;
    QString scenario;   ///< Empty for the first.
    QList<int> seeds;   ///< Empty for the scenario's own.
    double seconds = 0; ///< 0 for the scenario's own.
    QList<Intervention> interventions;
    QList<Expectation> expectations;
    QString log;     ///< A game's log to replay in place of a scenario, from the document's folder.
    QString machine; ///< With a log: the one whose agents the test is about. Empty for the first.

    bool operator==(const ScenarioTest&) const = default;
};

/// A run that was saved to be seen again.
struct Replay {
    QString scenario;
    int seed = 0;
    int ticks = 0;
    QList<Intervention> interventions;
    QString hashes;       ///< The first few digits of the world's hash after each tick, in a row.
    int hashVersion = 1;  ///< Of what the hashes cover. Files from before there were versions have the first.
    int rulesVersion = 1; ///< Of the rules by which the world ran.

    bool operator==(const Replay&) const = default;
};

/// A number to vary: a parameter of an agent or a machine, or a column of a kind, such as its `range`.
struct Axis {
    QString of;
    QString parameter;
    QList<double> values;

    QString title() const { return of + '.' + parameter; }
    bool operator==(const Axis&) const = default;
};

/// How the values that an expression takes during a run become one number. True counts as 1.
enum class Take { Last, Lowest, Highest, Mean, TimeWhile, TimeUntil };

struct Measure {
    QString name;
    QString agent;
    QString expression;
    Take take = Take::Last;

    bool operator==(const Measure&) const = default;
};

struct Sweep {
    QString name;
    QString note;
    QString scenario; ///< Empty for the first.
    int seeds = 20;   ///< How many runs for each combination of values.
    int firstSeed = 1;
    double seconds = 0; ///< 0 for the scenario's own.
    QString agent;      ///< For `until`, and for the measures that name none.
    QString until;      ///< A condition that ends a run early.
    QList<Axis> axes;
    QList<Measure> measures;

    bool operator==(const Sweep&) const = default;
};

/// A warning that the designer has looked at and means to keep.
struct Acceptance {
    QString code;
    QString machine;
    QString scenario;
    QStringList states;
    QString name; ///< Of the declaration or piece that it is about.
    QString reason;

    bool operator==(const Acceptance&) const = default;
};

} // namespace sandtable
