#pragma once

#include "trials/sweep_tables.h"

#include <QMap>

/// The parts of a sweep that is spread over computers, which say what they were run with so that only like is joined.
namespace sandtable::trials {

/// All that decides a sweep's results: its options by their names on the command line, "document" and "rules".
using SweepSettings = QMap<QString, QString>;

/// `fingerprint` stands for the document.
SweepSettings settingsOf(const SweepPlan& plan, const QString& fingerprint);

/// tableOfRuns() with one more column, whose first cell holds the shard's number and the settings.
QList<QStringList> tableOfShard(const SweepPlan& plan, const QList<SweepRun>& runs, Shard shard,
                                const SweepSettings& settings);

class ShardMerger {
public:
    /// All shards must have these settings. About those that are left out, they must agree with each other.
    ShardMerger(const SweepPlan& plan, SweepSettings settings) : m_plan(plan), m_settings(std::move(settings)) {}

    /// Throws Error, naming the difference, for a table that does not belong with the rest.
    void add(const QString& file, const std::vector<Row>& table);
    /// In order. Throws Error if one is missing, or is there twice.
    QList<SweepRun> runs() const;
    /// The files that do not say what they were run with. Only their columns, seeds, values and times are checked.
    const QStringList& unlabelled() const { return m_unlabelled; }

private:
    void agree(const QString& file, const QString& setting, const QString& value, int line);
    void checkDurations(const QList<SweepRun>& runs) const;
    QString shardOfRun(int number) const;

    const SweepPlan& m_plan;
    SweepSettings m_settings;
    QMap<QString, QString> m_sources; ///< For the settings that were left out: the file that gave them.
    QList<SweepRun> m_runs;
    QStringList m_unlabelled;
};

} // namespace sandtable::trials
