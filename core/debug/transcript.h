#pragma once

#include "debug/recording.h"

namespace sandtable::debug {

struct TranscriptLine {
    enum class Kind { Event, Change, Action, Remark };

    Tick tick = 0;
    Milliseconds time = 0;
    Kind kind = Kind::Remark;
    QString agent;
    QString text;

    bool operator==(const TranscriptLine&) const = default;
};

/// The log together with the events that the designer has sent: at most `before` lines up to the run's present tick,
/// and `after` of those that rewinding has left ahead. In a think, the changes of state come before the actions.
QList<TranscriptLine> transcriptOf(const Recording& recording, int before, int after);

} // namespace sandtable::debug
