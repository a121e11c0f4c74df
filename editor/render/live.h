#pragma once

#include "sim/simulation.h"

namespace sandtable::render {

/// What a run shows on a diagram.
struct Live {
    struct Condition {
        std::optional<bool> holds; ///< Nothing if chance decides, or it is not known.
        QString values;            ///< "OwnHealth = 31"
    };
    struct Score {
        std::optional<double> value; ///< Nothing if chance decides, or it is not known.
        double share = 0;            ///< Of the best among its siblings, from 0 to 1.
        bool applies = false;        ///< Whether its `when` holds.
    };

    /// How much of a state's time has passed, from 0 to 1.
    struct Progress {
        std::optional<double> lasts;
        std::optional<double> timeout;
    };

    struct Heat {
        QHash<StateId, double> shares; ///< Of the time that the machine has run.
        QHash<TransitionId, int> firings;
    };

    QSet<StateId> active;
    QHash<StateId, int> agents;
    QHash<TransitionId, Condition> conditions;
    QHash<StateId, Score> scores;
    QHash<TransitionId, double> flashes;      ///< From 1, just fired, down to 0.
    QHash<TransitionId, QStringList> failing; ///< The parts of a condition that failed, as they are typed.
    QHash<StateId, QStringList> failingInRules;
    std::optional<Heat> heat;
    QList<Item> breakpoints;
    QList<Item> muted;
    QHash<StateId, engine::Outcome> outcomes; ///< Of a state that has been left: how it last ended.
    QHash<StateId, Progress> progress;
};

/// The view of one agent, with a count of all that run the same machine. Empty before it has started.
Live liveView(const sim::Debuggee& debuggee, int agent);

} // namespace sandtable::render
