#include "trials/shards.h"

#include "base/error.h"
#include "base/text.h"
#include "base/tr.h"
#include "model/keywords.h"
#include "sim/hash.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace sandtable::trials {
namespace {

QString axisSetting(const Axis& axis) {
    QStringList values;
    std::ranges::transform(axis.values, std::back_inserter(values), numberText);
    // A cell of a spreadsheet is not endless, and each row's own values are checked as well.
    constexpr int mostListed = 20;
    if (values.size() > mostListed)
        values = values.first(mostListed) << "… (" + QString::number(values.size()) + ')';
    return axis.title() + '=' + values.join(',');
}

QString measureSetting(const Measure& measure) {
    return measure.name + ':' + keywordFor(measure.take) + '=' +
           expr::print(expr::parseExpression(measure.expression).tree) +
           (measure.agent.isEmpty() ? QString() : " (" + measure.agent + ')');
}

QString differenceIn(const QString& setting, const QString& value, const QString& expected, const QString& source) {
    const QString other = source.isEmpty() ? Tr::tr("the merge") : source;
    if (setting == "document")
        return Tr::tr("This shard was run on another document, or another version of it, than %1.").arg(other);
    if (setting == "rules")
        return Tr::tr("This shard was run by a version of Sandtable whose world follows other rules than in %1.")
            .arg(other);
    if (setting == "shards")
        return Tr::tr("This shard is one of %1, but %2 is one of %3.").arg(value, other, expected);
    const auto option = [&](const QString& text) {
        return text.isEmpty() ? Tr::tr("no --%1").arg(setting) : "--" + setting + " “" + text + "”";
    };
    return Tr::tr("This shard was run with %1, but %2 has %3.").arg(option(value), other, option(expected));
}

} // namespace

SweepSettings settingsOf(const SweepPlan& plan, const QString& fingerprint) {
    const Sweep& sweep = plan.sweep();
    const Fixture fixture(plan.documentOf(0), plan.scenario());
    QStringList axes;
    std::ranges::transform(sweep.axes, std::back_inserter(axes), axisSetting);
    QStringList measures;
    std::ranges::transform(sweep.measures, std::back_inserter(measures), measureSetting);
    SweepSettings settings{
        {"document", fingerprint},
        {"rules", QString::number(sim::rulesVersion)},
        {"scenario", fixture.scenario().name},
        {"seeds", QString::number(sweep.seeds)},
        {"seed", QString::number(sweep.firstSeed)},
        {"seconds", numberText(sweep.seconds > 0 ? sweep.seconds : fixture.scenario().seconds)},
        {"until", sweep.until.isEmpty() ? QString() : expr::print(expr::parseExpression(sweep.until).tree)},
        {"agent", sweep.agent.isEmpty() ? fixture.scenario().pieces[fixture.agentNamed({})].name : sweep.agent},
        {"vary", axes.join(' ')},
        {"measure", measures.join("; ")}};
    // Reading a table turns unusual spaces into plain ones.
    for (QString& value : settings)
        value = value.simplified();
    return settings;
}

QList<QStringList> tableOfShard(const SweepPlan& plan, const QList<SweepRun>& runs, Shard shard,
                                const SweepSettings& settings) {
    QJsonObject label{{"shard", QString::number(shard.index + 1)}, {"shards", QString::number(shard.count)}};
    for (const auto& [setting, value] : settings.asKeyValueRange())
        label[setting] = value;
    QList<QStringList> rows = tableOfRuns(plan, runs);
    rows[0] << shardHeading.toString();
    for (int row = 1; row < rows.size(); ++row)
        rows[row] << (row == 1 ? QString::fromUtf8(QJsonDocument(label).toJson(QJsonDocument::Compact)) : QString());
    return rows;
}

void ShardMerger::add(const QString& file, const std::vector<Row>& table) {
    bool isLabelled = false;
    // A file may be several shards, one after another.
    for (const Row& row : table) {
        const QString cell = row.cell(row.cells.size() - 1);
        const QJsonObject label =
            cell.startsWith('{') ? QJsonDocument::fromJson(cell.toUtf8()).object() : QJsonObject();
        if (!label.contains("shard"))
            continue;
        isLabelled = true;
        // The document comes first, since a difference there may be the cause of others.
        for (const QString& setting : QStringList{"document", "scenario"} + label.keys())
            if (setting != "shard")
                agree(file, setting, label[setting].toString(), row.line);
    }
    const QList<SweepRun> runs = runsFrom(m_plan, table);
    if (!isLabelled && !runs.isEmpty())
        m_unlabelled << file;
    m_runs += runs;
}

void ShardMerger::agree(const QString& file, const QString& setting, const QString& value, int line) {
    if (!m_settings.contains(setting)) {
        m_settings[setting] = value;
        m_sources[setting] = file;
    } else if (m_settings[setting] != value) {
        throw Error(differenceIn(setting, value, m_settings[setting], m_sources.value(setting)), line);
    }
}

QString ShardMerger::shardOfRun(int number) const {
    const int count = m_settings.value("shards").toInt();
    return count < 1 ? QString() : ' ' + Tr::tr("It belongs to shard %1/%2.").arg(number % count + 1).arg(count);
}

/// For shards that do not give their --seconds: a run ends with the tick that reaches them, unless `until` ends it.
void ShardMerger::checkDurations(const QList<SweepRun>& runs) const {
    const bool endsEarly = !m_settings.value("until", m_plan.sweep().until).isEmpty();
    if (endsEarly && !m_settings.contains("seconds"))
        return;
    const double seconds = m_settings.contains("seconds") ? m_settings["seconds"].toDouble() : runs.first().seconds;
    const double tick = 1.0 / m_plan.documentOf(0).scenarios[m_plan.scenario()].ticksPerSecond;
    const Milliseconds end = toMilliseconds(seconds);
    for (const SweepRun& run : runs)
        if (const Milliseconds time = toMilliseconds(run.seconds);
            (time < end && !endsEarly) || time > end + toMilliseconds(tick))
            throw Error(
                Tr::tr("Run %1 lasted %2 s, not %3 s. Give the shards and the merge the same --seconds and --until.")
                    .arg(QString::number(run.number + 1), numberText(run.seconds), numberText(seconds)));
}

QList<SweepRun> ShardMerger::runs() const {
    QList<SweepRun> runs = m_runs;
    std::ranges::sort(runs, {}, &SweepRun::number);
    if (const auto twice = std::ranges::adjacent_find(runs, {}, &SweepRun::number); twice != runs.end())
        throw Error(Tr::tr("Run %1 is there twice.").arg(twice->number + 1) + shardOfRun(twice->number));
    for (int number = 0; number < m_plan.runCount(); ++number)
        if (number >= runs.size() || runs[number].number != number)
            throw Error(Tr::tr("The shards hold %1 of %2 runs. Run %3 is missing.")
                            .arg(runs.size())
                            .arg(m_plan.runCount())
                            .arg(number + 1) +
                        shardOfRun(number));
    if (!m_unlabelled.isEmpty())
        checkDurations(runs);
    return runs;
}

} // namespace sandtable::trials
