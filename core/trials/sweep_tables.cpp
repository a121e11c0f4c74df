#include "trials/sweep_tables.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::trials {
namespace {

constexpr QStringView nameSeparator = u" | ";

QString cellOf(double value) {
    return std::isnan(value) ? QString() : numberText(value);
}

QStringList cellsOf(const QList<double>& values) {
    QStringList cells;
    std::ranges::transform(values, std::back_inserter(cells), cellOf);
    return cells;
}

QStringList axisTitles(const SweepPlan& plan) {
    QStringList titles;
    std::ranges::transform(plan.sweep().axes, std::back_inserter(titles), &Axis::title);
    return titles;
}

QStringList rowOf(const SweepPlan& plan, const SweepRun& run) {
    return QStringList{QString::number(run.number + 1), QString::number(plan.seedOf(run.number))} +
           cellsOf(plan.valuesOf(run.number) + run.measures) +
           QStringList{cellOf(run.seconds), run.stuck.join(nameSeparator), run.flickered.join(nameSeparator)};
}

} // namespace

QList<QStringList> tableOfRuns(const SweepPlan& plan, const QList<SweepRun>& runs) {
    QList<QStringList> rows{QStringList{"run", "seed"} + axisTitles(plan) + namesOf(plan.sweep().measures) +
                            QStringList{"seconds", "stuck", "flickered"}};
    for (const SweepRun& run : runs)
        rows << rowOf(plan, run);
    return rows;
}

QList<QStringList> tableOfSummary(const SweepPlan& plan, const QList<SweepRun>& runs) {
    QList<QStringList> rows{axisTitles(plan) << "runs"};
    for (const Measure& measure : plan.sweep().measures)
        rows[0] << measure.name << measure.name + " low" << measure.name + " high" << measure.name + " count";
    rows[0] << "stuck" << "flickered";
    for (const SweepPoint& point : plan.summary(runs)) {
        QStringList row = cellsOf(point.values) << QString::number(point.runs.size());
        for (const Estimate& estimate : point.estimates) {
            for (const double value : {estimate.mean, estimate.low, estimate.high})
                row << cellOf(QString::number(value, 'g', 6).toDouble());
            row << QString::number(estimate.count);
        }
        for (const auto odd : {&SweepRun::stuck, &SweepRun::flickered})
            row << QString::number(
                std::ranges::count_if(point.runs, [&](int run) { return !(runs[run].*odd).isEmpty(); }));
        rows << row;
    }
    return rows;
}

QList<SweepRun> runsFrom(const SweepPlan& plan, const std::vector<Row>& table) {
    QStringList headings = tableOfRuns(plan, {}).first();
    for (QString& heading : headings)
        heading = heading.trimmed();
    const QStringList ofShard = headings + QStringList{shardHeading.toString()};
    const auto isHeading = [&](const Row& row) { return row.cells == headings || row.cells == ofShard; };
    const auto top = std::ranges::find_if(table, isHeading);
    if (top == table.end())
        throw Error(Tr::tr("This is not from the same sweep, whose columns are: %1.").arg(headings.join(", ")), 1);
    const int firstMeasure = 2 + countOf(plan.sweep().axes);
    const int seconds = firstMeasure + countOf(plan.sweep().measures);
    QList<SweepRun> runs;
    for (const Row& row : std::span(top, table.end())) {
        if (row.filledCells() == 0 || isHeading(row))
            continue;
        QList<double> numbers;
        for (int column = 0; column <= seconds; ++column) {
            numbers << parseNumber(row.cell(column)).value_or(noValue);
            if (std::isnan(numbers.last()) && (!row.cell(column).isEmpty() || column == seconds))
                throw Error(Tr::tr("“%1” in the column “%2” is not a number.").arg(row.cell(column), headings[column]),
                            row.line);
        }
        const int number = row.cell(0).toInt() - 1;
        if (number < 0 || number >= plan.runCount() || numbers[1] != plan.seedOf(number) ||
            numbers.mid(2, firstMeasure - 2) != plan.valuesOf(number))
            throw Error(Tr::tr("The sweep has no run “%1” with this seed and these values.").arg(row.cell(0)),
                        row.line);
        const auto names = [&](int column) {
            return row.cell(column).split(nameSeparator.toString(), Qt::SkipEmptyParts);
        };
        runs << SweepRun{number, numbers.takeLast(), numbers.mid(firstMeasure), names(seconds + 1), names(seconds + 2)};
    }
    return runs;
}

} // namespace sandtable::trials
