#pragma once

#include "analysis/behaviour/verdict.h"
#include "analysis/behaviour/versions.h"
#include "analysis/readings.h"

namespace sandtable::behaviour {

/// What the two versions are told in one think.
struct ToldBoth {
    Milliseconds time = 0;
    proof::ExampleRow before;
    proof::ExampleRow after;
};

/// False if an input has taken the name of the column `time`.
bool hasColumnForTime(const Versions& versions);

/// Makes one table of the rows, and runs both versions on it in the real engine. Nothing unless they part there.
std::optional<Verdict> partingOn(const Versions& versions, const QList<ToldBoth>& rows);

} // namespace sandtable::behaviour
