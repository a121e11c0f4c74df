#include "trials/sweeping.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "model/trial_fields.h"
#include "model/world_fields.h"
#include "trials/anomalies.h"

#include <QMutex>

#include <ranges>

namespace sandtable::trials {
namespace {

struct KindColumn {
    QString name;
    double UnitKind::* member;
    NumberRange range;
};

/// Whole numbers, such as `soldiers`, cannot be swept.
QList<KindColumn> kindColumns() {
    QList<KindColumn> columns;
    forEachFieldOfType<UnitKind, double>(
        [&](double UnitKind::* member, const FieldInfo& info) { columns << KindColumn{info.key, member, info.range}; });
    return columns;
}

bool hasNumberParameter(const Machine* machine, const QString& name) {
    const Declaration* parameter = machine ? findNamed(machine->parameters, name) : nullptr;
    return parameter && parameter->effectiveType() == expr::Base::Number;
}

/// Where one name stands for several things, an agent goes before a machine, and that before a kind.
void setOnAxis(Document& document, int scenario, const Axis& axis, double value) {
    QList<Piece>& pieces = document.scenarios[scenario].pieces;
    const int piece = indexNamed(pieces, axis.of);
    const int machine = indexNamed(document.machines, axis.of);
    const int kind = indexNamed(document.kinds, axis.of);
    const QList<KindColumn> columns = kindColumns();
    const KindColumn* column = findNamed(columns, axis.parameter);
    if (piece >= 0 && hasNumberParameter(findNamed(document.machines, pieces[piece].machine), axis.parameter)) {
        pieces[piece].parameters[axis.parameter] = value;
    } else if (machine >= 0 && hasNumberParameter(&document.machines[machine], axis.parameter)) {
        QList<Declaration>& parameters = document.machines[machine].parameters;
        parameters[indexNamed(parameters, axis.parameter)].value = value;
        for (Piece& agent : pieces)
            if (agent.machine == axis.of)
                agent.parameters.remove(axis.parameter);
    } else if (kind >= 0 && column) {
        if (!column->range.contains(value))
            throw Error(Tr::tr("%1 cannot be %2.").arg(axis.title(), numberText(value)));
        document.kinds[kind].*column->member = value;
    } else {
        QStringList titles;
        std::ranges::transform(axesOf(document, scenario), std::back_inserter(titles), &Axis::title);
        throw Error(Tr::tr("“%1” is no number of an agent, a machine or a kind.").arg(axis.title()) +
                    didYouMean(axis.title(), titles));
    }
}

/// Folds the values that a measure takes, tick by tick.
struct Gauge {
    Take take;
    double result = take == Take::Mean || take == Take::TimeWhile ? 0 : noValue;

    void add(double value, Milliseconds from, Milliseconds to) {
        switch (take) {
        case Take::Last: result = value; break;
        case Take::Lowest: result = std::fmin(result, value); break;
        case Take::Highest: result = std::fmax(result, value); break;
        case Take::Mean:
        case Take::TimeWhile: result += value * static_cast<double>(to - from); break;
        case Take::TimeUntil: result = value != 0 && std::isnan(result) ? toSeconds(from) : result; break;
        }
    }

    double total(Milliseconds end) const {
        const double value = result / (take == Take::Mean        ? static_cast<double>(end)
                                       : take == Take::TimeWhile ? 1000
                                                                 : 1);
        return std::isfinite(value) ? value : noValue;
    }
};

bool picksOneReading(Take take) {
    return take == Take::Last || take == Take::Lowest || take == Take::Highest;
}

bool timesCondition(Take take) {
    return take == Take::TimeWhile || take == Take::TimeUntil;
}

} // namespace

SweepPlan::SweepPlan(Document document, Sweep sweep)
    : m_document(std::move(document)), m_sweep(std::move(sweep)),
      m_scenario(scenarioNamed(m_document, m_sweep.scenario)) {
    double runs = m_sweep.seeds;
    for (const Axis& axis : std::as_const(m_sweep.axes)) {
        runs *= countOf(axis.values);
        Document trial = m_document;
        if (!axis.values.isEmpty())
            for (const double value : {std::ranges::min(axis.values), std::ranges::max(axis.values)})
                setOnAxis(trial, m_scenario, axis, value);
    }
    if (runs < 1)
        throw Error(Tr::tr("The sweep has no runs: it needs a seed, and a value on every axis."));
    if (runs > mostRuns)
        throw Error(Tr::tr("The sweep has more runs than the limit of %1.").arg(mostRuns));
    if (m_sweep.firstSeed > std::numeric_limits<int>::max() - m_sweep.seeds)
        throw Error(Tr::tr("The sweep's seeds go past the limit of %1.").arg(std::numeric_limits<int>::max()));
    m_runCount = static_cast<int>(runs);

    if (m_sweep.measures.isEmpty()) {
        const Fixture fixture(m_document, m_scenario);
        const Machine& machine = fixture.machineOf(fixture.agentNamed(m_sweep.agent));
        for (const StateId id : machine.states[rootState].children)
            if (const State& state = machine.states[id]; state.kind != StateKind::Choice && !isHistory(state.kind))
                m_sweep.measures << Measure{Tr::tr("time in %1").arg(state.name),
                                            {},
                                            "inState(" + expr::quoted(state.name) + ')',
                                            Take::TimeWhile};
    }
    const Fixture fixture = fixtureOf(0);
    for (const Measure& measure : std::as_const(m_sweep.measures))
        m_isShare << (fixture.isCondition(countOf(m_isShare)) && picksOneReading(measure.take));
}

QList<double> SweepPlan::valuesOf(int run) const {
    QList<double> values;
    int rest = run / m_sweep.seeds;
    for (const Axis& axis : std::views::reverse(m_sweep.axes)) {
        values.prepend(axis.values[rest % axis.values.size()]);
        rest /= countOf(axis.values);
    }
    return values;
}

Document SweepPlan::documentOf(int run) const {
    Document document = m_document;
    const QList<double> values = valuesOf(run);
    for (int axis = 0; axis < values.size(); ++axis)
        setOnAxis(document, m_scenario, m_sweep.axes[axis], values[axis]);
    return document;
}

Fixture SweepPlan::fixtureOf(int run) const {
    Fixture fixture(documentOf(run), m_scenario);
    for (const Measure& measure : m_sweep.measures)
        fixture.watch(fixture.agentNamed(measure.agent.isEmpty() ? m_sweep.agent : measure.agent), measure.expression,
                      timesCondition(measure.take));
    if (!m_sweep.until.isEmpty())
        fixture.watch(fixture.agentNamed(m_sweep.agent), m_sweep.until, true);
    fixture.build();
    return fixture;
}

std::optional<SweepRun> SweepPlan::runOne(const Fixture& fixture, int number, const Control& control) const {
    const Milliseconds end = toMilliseconds(m_sweep.seconds > 0 ? m_sweep.seconds : fixture.scenario().seconds);
    sim::Simulation simulation(fixture.setup(), seedOf(number));
    std::vector<Gauge> gauges;
    for (const Measure& measure : m_sweep.measures)
        gauges.push_back({measure.take});
    AnomalyDetector anomalies;
    for (bool isOver = false; !isOver;) {
        if (control.isCancelled())
            return std::nullopt;
        simulation.step();
        anomalies.note(simulation);
        isOver =
            simulation.now() >= end || (!m_sweep.until.isEmpty() && fixture.read(simulation, countOf(gauges)) != 0);
        for (int measure = 0; measure < countOf(gauges); ++measure)
            if (isOver || gauges[measure].take != Take::Last)
                gauges[measure].add(fixture.read(simulation, measure), timeOfLastTick(simulation), simulation.now());
    }
    SweepRun run{number, toSeconds(simulation.now()), {}, anomalies.stuck, anomalies.flickered};
    for (const Gauge& gauge : gauges)
        run.measures << gauge.total(simulation.now());
    return run;
}

QList<SweepRun> SweepPlan::run(const Control& control, Shard shard) const {
    // Neighbouring runs differ only in their seed, and share the setup.
    QMutex mutex;
    std::pair<int, std::shared_ptr<const Fixture>> latest{-1, nullptr};
    const auto rigFor = [&](int number) {
        const int point = number / m_sweep.seeds;
        if (const QMutexLocker lock(&mutex); latest.first == point)
            return latest.second;
        auto fixture = std::make_shared<const Fixture>(fixtureOf(number));
        const QMutexLocker lock(&mutex);
        latest = {point, fixture};
        return fixture;
    };
    std::vector<std::optional<SweepRun>> results(
        shard.index < m_runCount ? (m_runCount - shard.index - 1) / shard.count + 1 : 0);
    inParallel(countOf(results), control, [&](int index) {
        const int number = shard.index + index * shard.count;
        results[index] = runOne(*rigFor(number), number, control);
    });
    QList<SweepRun> runs;
    for (std::optional<SweepRun>& result : results)
        if (result)
            runs << std::move(*result);
    return runs;
}

QList<SweepPoint> SweepPlan::summary(const QList<SweepRun>& runs) const {
    QMap<int, SweepPoint> points;
    for (int index = 0; index < runs.size(); ++index)
        points[runs[index].number / m_sweep.seeds].runs << index;
    for (SweepPoint& point : points) {
        point.values = valuesOf(runs[point.runs.first()].number);
        for (int measure = 0; measure < m_isShare.size(); ++measure) {
            QList<double> values;
            for (const int index : std::as_const(point.runs))
                values << runs[index].measures[measure];
            point.estimates << estimateOf(values, m_isShare[measure]);
        }
    }
    return points.values();
}

QList<Axis> axesOf(const Document& document, int scenario) {
    QList<Axis> axes;
    const auto addParameters = [&](const QString& owner, const Machine& machine,
                                   const QMap<QString, Literal>& overrides) {
        for (const Declaration& parameter : machine.parameters) {
            const Literal value = overrides.value(parameter.name, parameter.value);
            const auto* number = std::get_if<double>(&value);
            if (parameter.effectiveType() == expr::Base::Number)
                axes << Axis{owner, parameter.name, {number ? *number : 0}};
        }
    };
    const QList<Piece>& pieces = document.scenarios[scenario].pieces;
    for (const Piece& piece : pieces)
        if (const Machine* machine = findNamed(document.machines, piece.machine); machine && !piece.name.isEmpty())
            addParameters(piece.name, *machine, piece.parameters);
    for (const Machine& machine : document.machines)
        if (const Piece* namesake = findNamed(pieces, machine.name); !namesake || namesake->machine != machine.name)
            addParameters(machine.name, machine, {});
    for (const UnitKind& kind : document.kinds)
        for (const KindColumn& column : kindColumns())
            axes << Axis{kind.name, column.name, {kind.*column.member}};
    return axes;
}

QList<double> parseValues(const QString& text) {
    const bool isRange = text.contains(':');
    QList<double> numbers;
    for (const QString& part : text.split(isRange ? ':' : ',')) {
        const std::optional<double> number = parseNumber(part);
        if (!number)
            throw Error(Tr::tr("“%1” is not a list such as 2,3,5 or a range such as 2:6:0.5.").arg(text));
        numbers << *number;
    }
    if (!isRange)
        return numbers;
    const double step = numbers.value(2, 1);
    const double steps = std::floor((numbers[1] - numbers[0]) / step + 1e-9);
    if (numbers.size() > 3 || !(steps >= 0) || steps >= mostRuns)
        throw Error(
            Tr::tr("The range “%1” does not lead from its start to its end within %2 steps.").arg(text).arg(mostRuns));
    QList<double> values;
    // Twelve digits turn 0.30000000000000004 back into what was meant.
    for (int index = 0; index <= steps; ++index)
        values << QString::number(numbers[0] + index * step, 'g', 12).toDouble();
    return values;
}

} // namespace sandtable::trials
