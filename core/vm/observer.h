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
    virtual void examined(int transition, bool lacksEvent, bool isEnabled) = 0;
    /// `busyRule` is the current rule while its `busy` holds.
    virtual void bid(const Bid& bid, int busyRule) = 0;
    virtual void picked(int rule, Value member) = 0;
    /// It was chosen, but an earlier one has left its source.
    virtual void dropped(int transition) = 0;
    virtual void ended() = 0;
};

} // namespace sandtable::engine
