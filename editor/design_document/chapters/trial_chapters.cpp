#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "design_document/chapters/chapters.h"
#include "design_document/chapters/wording.h"
#include "design_document/markup/charts.h"
#include "design_document/runs/work.h"
#include "edits/references.h"
#include "trials/sweeping.h"

#include <QDir>

namespace sandtable::design {
namespace {

constexpr int mostSweepRows = 200;

/// An empty one if there is none, for the test or sweep to report.
Scenario scenarioOfTrial(const Document& document, const QString& name) {
    return document.scenarios.value(name.isEmpty() ? 0 : indexNamed(document.scenarios, name));
}

/// Of one seed.
double workOfTest(const Page& page, const ScenarioTest& test) {
    constexpr double bytesPerWork = 4;
    if (!test.log.isEmpty())
        return static_cast<double>(QFileInfo(QDir(page.request.folder), test.log).size()) / bytesPerWork;
    const Scenario scenario = scenarioOfTrial(page.document, test.scenario);
    return workOfRun(scenario, secondsOfTest(scenario, test));
}

Html testVerdict(const trials::TestResult& result) {
    return !result.passed()  ? styled("span", "verdict bad", Tr::tr("Fails"))
           : result.runs > 0 ? styled("span", "verdict good", Tr::tr("Passes"))
                             : styled("span", "verdict", Tr::tr("Not run"));
}

Html expectationText(const Page& page, const ScenarioTest& test, const Expectation& expectation) {
    const int machine = test.log.isEmpty() ? edits::machineOfAgent(page.document, test.scenario, expectation.agent)
                                           : std::max(0, indexNamed(page.document.machines, test.machine));
    if (machine < 0 || machine >= page.document.machines.size())
        return trials::describe(expectation);
    const Wording words(page, machine);
    const bool isTimed = expectation.seconds > 0;
    Html what = words.condition(expectation.condition);
    QString text;
    switch (expectation.kind) {
    case Expect::Eventually: text = isTimed ? Tr::tr("Within %2, %1.") : Tr::tr("At some time, %1."); break;
    case Expect::Always: text = isTimed ? Tr::tr("For all of the first %2, %1.") : Tr::tr("All the time, %1."); break;
    case Expect::Never:
        text = isTimed ? Tr::tr("In the first %2, it never happens that %1.") : Tr::tr("It never happens that %1.");
        break;
    case Expect::At: text = Tr::tr("At %2, %1."); break;
    case Expect::Order: {
        QList<Html> states;
        for (const QString& state : expectation.states)
            states << words.stateNamed(state);
        what = listed(states);
        text = isTimed ? Tr::tr("Within %2, it enters %1, in this order.") : Tr::tr("It enters %1, in this order.");
    }
    }
    return joined({expectation.agent, fill(text, {what, secondsText(expectation.seconds)})}, ": ");
}

Html testItem(const Page& page, const ScenarioTest& test, const trials::TestResult& result, int run) {
    constexpr int mostFailures = 10;
    QList<Html> expectations;
    for (const Expectation& expectation : test.expectations)
        expectations << expectationText(page, test, expectation);
    Html failures = styled("p", "failure", result.error);
    for (const trials::Failure& failure : result.failures.mid(0, mostFailures))
        failures += styled("p", "failure", failure.message);
    const Html where = test.log.isEmpty() ? page.scenarioLink(scenarioOfTrial(page.document, test.scenario).name)
                                          : fill(Tr::tr("the log %1"), {test.log});
    const Html facts = fill(result.runs > 1 ? Tr::tr("In %1, with %2 seeds.") : Tr::tr("In %1."), {where, result.runs});
    return testVerdict(result) +
           element("div", element("strong", test.name) + noteOf(test.note) + listOf("ul", expectations) + failures +
                              styled("p", "aside", joined({facts, run < 0 ? Html() : playLink(run)})));
}

Html coverageTable(const Page& page, const QList<trials::Coverage>& coverage) {
    constexpr int mostMissed = 30;
    QList<QList<Html>> rows;
    for (const trials::Coverage& one : coverage) {
        if (!page.describes(indexNamed(page.document.machines, one.machine)))
            continue;
        QList<Html> row{page.machineLink(one.machine)};
        QStringList missed;
        for (const trials::Tally& tally : {one.states, one.transitions, one.rules, one.outcomes}) {
            row << (tally.total == 0 ? Html() : fill(Tr::tr("%1\u00a0of\u00a0%2"), {tally.covered(), tally.total}));
            missed += tally.missedNames;
        }
        rows << (row << missed.mid(0, mostMissed).join(", ") + (missed.size() > mostMissed ? ", …" : ""));
    }
    return tableOf({Tr::tr("Machine"), Tr::tr("States"), Tr::tr("Transitions"), Tr::tr("Rules"), Tr::tr("Outcomes"),
                    Tr::tr("Not reached")},
                   rows);
}

QString estimateText(const trials::Estimate& estimate) {
    return std::isnan(estimate.low) || estimate.low == estimate.high
               ? shortNumber(estimate.mean)
               : Tr::tr("%1 (%2 to %3)")
                     .arg(shortNumber(estimate.mean), shortNumber(estimate.low), shortNumber(estimate.high));
}

Html measureCaption(const Measure& measure) {
    QString text;
    switch (measure.take) {
    case Take::Last: text = Tr::tr("%1 at the end of a run"); break;
    case Take::Lowest: text = Tr::tr("The lowest %1 in a run"); break;
    case Take::Highest: text = Tr::tr("The highest %1 in a run"); break;
    case Take::Mean: text = Tr::tr("The mean of %1 over a run"); break;
    case Take::TimeWhile: text = Tr::tr("Seconds for which %1 holds"); break;
    case Take::TimeUntil: text = Tr::tr("Seconds until %1 holds"); break;
    }
    return element("strong", measure.name) + styled("p", "aside", fill(text, {codeOf(measure.expression)}));
}

/// Along the first axis, with a line for each combination of the others.
Html meansChart(const Sweep& sweep, const QList<trials::SweepPoint>& points, int measure) {
    QList<ChartLine> lines;
    for (const trials::SweepPoint& point : points) {
        QStringList others;
        for (int axis = 1; axis < sweep.axes.size(); ++axis)
            others << sweep.axes[axis].title() + " = " + numberText(point.values[axis]);
        const QString name = others.join(", ");
        if (!findNamed(lines, name) && lines.size() < mostChartLines)
            lines << ChartLine{name};
        if (const int line = indexNamed(lines, name); line >= 0)
            lines[line].points << ChartPoint{point.values[0], point.estimates[measure]};
    }
    for (ChartLine& line : lines)
        std::ranges::stable_sort(line.points, {}, &ChartPoint::x);
    return lineChart(measureCaption(sweep.measures[measure]), sweep.axes[0].title(), lines);
}

Html spreadChart(const Sweep& sweep, const QList<trials::SweepRun>& runs, int measure) {
    QList<double> values;
    for (const trials::SweepRun& run : runs)
        values << run.measures[measure];
    return barChart(measureCaption(sweep.measures[measure]), Tr::tr("The height of a bar counts runs"),
                    trials::histogramOf(values));
}

Html sweepTable(const Sweep& sweep, const QList<trials::SweepPoint>& points, const QList<trials::SweepRun>& runs) {
    QStringList headings;
    for (const Axis& axis : sweep.axes)
        headings << axis.title();
    QList<QList<Html>> rows;
    for (const trials::SweepPoint& point : points.mid(0, mostSweepRows)) {
        QList<Html>& row = rows.emplace_back();
        for (const double value : point.values)
            row << numberText(value);
        row << countOf(point.runs);
        for (const trials::Estimate& estimate : point.estimates)
            row << joined({estimateText(estimate), estimate.count < point.runs.size()
                                                       ? Tr::tr("in %1 of the runs").arg(estimate.count)
                                                       : QString()});
        for (const auto odd : {&trials::SweepRun::stuck, &trials::SweepRun::flickered}) {
            const auto count = std::ranges::count_if(point.runs, [&](int run) { return !(runs[run].*odd).isEmpty(); });
            row << (count > 0 ? QString::number(count) : QString());
        }
    }
    headings << Tr::tr("Runs") << namesOf(sweep.measures) << Tr::tr("Someone got stuck") << Tr::tr("Someone flickered");
    return tableOf(headings, rows) +
           styled("p", "aside", Tr::tr("Each is a mean, with its 95% confidence interval in brackets."));
}

/// Takes what it uses from `workLeft`. Throws Error.
Html sweepResults(Page& page, Sweep sweep, double share, double& workLeft, const TimeLimit& limit) {
    const Scenario scenario = scenarioOfTrial(page.document, sweep.scenario);
    const int wanted = sweep.seeds;
    const int combinations = trials::SweepPlan(page.document, sweep).runCount() / wanted;
    const double work = combinations * workOfRun(scenario, sweep.seconds > 0 ? sweep.seconds : scenario.seconds);
    sweep.seeds = static_cast<int>(std::min<double>(wanted, workLeft * share / work));
    if (sweep.seeds == 0)
        return page.leaveOut(Tr::tr("The sweep “%1” was not run, as it would take too long.").arg(sweep.name));
    workLeft -= sweep.seeds * work;
    const trials::SweepPlan plan(page.document, sweep);
    const QList<trials::SweepRun> runs = plan.run({.cancelled = &limit.flag()});
    if (limit.isOver())
        throw Error(Tr::tr("It takes too long."));
    const QList<trials::SweepPoint> points = plan.summary(runs);
    Html charts;
    for (int measure = 0; measure < plan.sweep().measures.size(); ++measure)
        charts +=
            sweep.axes.isEmpty() ? spreadChart(plan.sweep(), runs, measure) : meansChart(plan.sweep(), points, measure);
    Html facts = element(
        "p",
        joined({fill(Tr::tr("Runs in %1: %2."), {page.scenarioLink(scenario.name), countOf(runs)}),
                sweep.until.isEmpty() ? Html() : fill(Tr::tr("A run ends once %1 holds."), {codeOf(sweep.until)})}));
    if (sweep.seeds < wanted)
        facts += page.leaveOut(Tr::tr("The sweep “%3” was run with %1 of its %2 seeds, as all would take too long.")
                                   .arg(QString::number(sweep.seeds), QString::number(wanted), sweep.name));
    if (!sweep.axes.isEmpty() && combinations > mostChartLines * sweep.axes[0].values.size())
        facts += styled("p", "aside", Tr::tr("The charts show the first %1 lines.").arg(mostChartLines));
    if (points.size() > mostSweepRows)
        facts += page.leaveOut(Tr::tr("The table of the sweep “%2” has only its first %1 rows.")
                                   .arg(QString::number(mostSweepRows), sweep.name));
    return facts + styled("div", "charts", charts) + sweepTable(plan.sweep(), points, runs);
}

} // namespace

trials::TestReport runTestsInTime(Page& page) {
    double workLeft = workForTests;
    QList<ScenarioTest> tests;
    QList<int> skipped;
    const auto leaveOutTest = [&](const QString& name) {
        page.leaveOut(Tr::tr("The test “%1” was not run, as it would take too long.").arg(name));
    };
    for (ScenarioTest test : page.document.tests) {
        const double work = std::max(1.0, workOfTest(page, test));
        const int wanted = test.log.isEmpty() ? std::max(1, countOf(test.seeds)) : 1;
        const int seeds = static_cast<int>(std::min<double>(wanted, workLeft / work));
        workLeft -= seeds * work;
        if (seeds == 0) {
            leaveOutTest(test.name);
            skipped << countOf(tests) + countOf(skipped);
            continue;
        }
        if (seeds < wanted)
            page.leaveOut(Tr::tr("The test “%3” was run with %1 of its %2 seeds, as all would take too long.")
                              .arg(QString::number(seeds), QString::number(wanted), test.name));
        test.seeds = test.seeds.mid(0, seeds);
        tests << test;
    }
    const TimeLimit limit = page.startTimeLimit();
    trials::TestReport report =
        trials::runTests(page.document, tests, {.cancelled = &limit.flag()}, page.request.folder);
    for (int index = 0; index < tests.size() && limit.isOver(); ++index) {
        trials::TestResult& result = report.results[index];
        if (!result.error.isEmpty() && result.failures.isEmpty() &&
            trials::mistakeIn(page.document, tests[index]).isEmpty()) {
            result = {result.name};
            leaveOutTest(result.name);
        }
    }
    // Where the document lies is nothing to the reader.
    if (!page.request.folder.isEmpty())
        for (trials::TestResult& result : report.results)
            result.error.remove(QDir(page.request.folder).absolutePath() + '/');
    for (const int position : std::as_const(skipped))
        report.results.insert(position, {page.document.tests[position].name});
    return report;
}

Chapter testChapter(const Page& page, const trials::TestReport& report, const QList<RecordedRun>& runs) {
    QList<Html> items;
    for (int test = 0; test < report.results.size(); ++test)
        items << testItem(page, page.document.tests[test], report.results[test],
                          indexWhere(runs, &RecordedRun::test, test));
    const bool hasRun = std::ranges::any_of(report.results, &trials::TestResult::runs);
    return {"tests", Tr::tr("Tests"),
            listOf("ul", items, "verdicts") +
                titled(Tr::tr("What the tests reach"), hasRun ? coverageTable(page, report.coverage) : Html())};
}

Chapter sweepChapter(Page& page) {
    Chapter chapter{"sweeps", Tr::tr("Sweeps")};
    double workLeft = workForSweeps;
    const TimeLimit limit = page.startTimeLimit();
    int sweepsLeft = countOf(page.document.sweeps);
    for (const Sweep& sweep : page.document.sweeps) {
        chapter.body += element("h3", sweep.name) + noteOf(sweep.note);
        try {
            chapter.body += sweepResults(page, sweep, 1.0 / sweepsLeft--, workLeft, limit);
        } catch (const Error& error) {
            chapter.body += page.leaveOut(Tr::tr("The sweep “%1” was not run. %2").arg(sweep.name, error.cause));
        }
    }
    return chapter;
}

} // namespace sandtable::design
