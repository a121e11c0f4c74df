#pragma once

#include "vm/memory.h"

namespace sandtable::engine {

class Evaluator;

/// Is told how one agent decides, in order to explain it. It must change nothing.
class Observer {
public:
    /// A rule's part in a pick.
    struct Bid {
        int rule = none;
        Value member;
        std::optional<double> score; ///< With any margin. Nothing if it was no candidate.
        bool isCurrent = false;
        bool isMuted = false;
    };

    virtual ~Observer() = default;

    /// A start or a think. Both views hold until ended().
    virtual void began(ConstMemory memory, Evaluator& evaluator, Milliseconds now) = 0;
    /// The end of Sense, when all outcomes are known.
    virtual void sensed() {}
    virtual void judged(int /*state*/, bool /*hasSucceeded*/, Cause /*cause*/) {}
    /// A state's claim, before the transition or the rule's bid that depends on it.
    virtual void considered(int /*state*/, bool /*isAvailable*/, Value /*claimed*/, double /*limit*/) {}
    /// A sequence will go on from this step.
    virtual void choseStep(int /*step*/) {}
    /// A query in Program::functions has been through its candidates.
    virtual void queried(int /*function*/, std::span<const Value> /*arguments*/) {}
    virtual void examined(int transition, bool lacksEvent, bool isEnabled) = 0;
    /// `busyRule` is the current rule while its `busy` holds.
    virtual void bid(const Bid& bid, int busyRule) = 0;
    virtual void picked(int rule, Value member) = 0;
    /// It was chosen, but an earlier one has left its source.
    virtual void dropped(int transition) = 0;
    virtual void ended() = 0;
};

} // namespace sandtable::engine
