#pragma once

#include "base/rows.h"
#include "trials/sweeping.h"

/// A sweep's results as rows of cells, the first of which holds the headings.
namespace sandtable::trials {

/// Of the column that a shard has after the others.
inline constexpr QStringView shardHeading = u"shard";

/// A row to a run. Nothing is rounded, so runsFrom() gives the same runs back.
QList<QStringList> tableOfRuns(const SweepPlan& plan, const QList<SweepRun>& runs);
/// A row to a combination of values, with each measure's mean and confidence interval.
QList<QStringList> tableOfSummary(const SweepPlan& plan, const QList<SweepRun>& runs);

/// Throws Error, with the line, for a table that is not from this sweep.
QList<SweepRun> runsFrom(const SweepPlan& plan, const std::vector<Row>& table);

} // namespace sandtable::trials
