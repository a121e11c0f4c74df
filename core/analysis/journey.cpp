#include "analysis/journey.h"

#include "analysis/proofs.h"
#include "base/error.h"
#include "base/lists.h"

namespace sandtable::proof {

Journey::Journey(Subject& subject, Pace pace)
    : m_subject(subject), m_pace(pace), m_scope(std::in_place, subject.solver), m_moment(beforeStart(subject)),
      m_isRegular(subject.solver.truth(true)), m_startWritesAtOnce(subject.solver.anyTruth()) {}

void Journey::think() {
    Solver& solver = m_subject.solver;
    if (thinks() > 0) {
        const double interval = m_subject.program.machine.interval;
        const Milliseconds gap = toMilliseconds(thinks() * interval) - toMilliseconds((thinks() - 1) * interval);
        m_moment.now = m_moment.now + solver.number(static_cast<double>(gap));
        if (m_pace == Pace::MayPause) {
            const Term pause = solver.anyCount();
            m_isRegular = m_isRegular && same(pause, solver.number(0));
            m_moment.now = m_moment.now + pause;
        }
    }
    m_steps.push_back({Readings(m_subject, Readings::Events::Any), m_moment.now});
    if (thinks() == 1)
        start();
    Execution execution(m_subject, m_moment, readings());
    execution.think();
    solver.require(execution.assumed());
    m_moment.requireOneCase();
}

/// On a map, the start and the first think share a tick, after which the start's writes apply. In a dry run they
/// apply in between.
void Journey::start() {
    Moment before = m_moment;
    Execution(m_subject, m_moment, readings()).start();
    for (int variable = 0; variable < countOf(m_subject.program.variables); ++variable)
        if (m_subject.program.variables[variable].scope != Scope::Agent)
            m_moment.variable(variable) =
                select(m_startWritesAtOnce, m_moment.variable(variable), before.variable(variable));
}

Journey::Finding Journey::reach(const Term& goal) {
    Solver& solver = m_subject.solver;
    if (!solver.findExample(goal))
        return Finding::None;
    Term fitsATable = goal && m_startWritesAtOnce;
    for (const Step& step : m_steps)
        fitsATable = fitsATable && step.readings.fitsATable();
    for (const Term& wanted : {fitsATable && m_isRegular, fitsATable}) {
        if (solver.holds(wanted) || solver.findExample(wanted)) {
            solver.improveExample(wanted);
            return Finding::Example;
        }
    }
    return Finding::NoTable;
}

void Journey::addExampleTo(Table& table) const {
    for (const Step& step : m_steps) {
        table.rows << step.readings.example();
        table.times << static_cast<Milliseconds>(m_subject.solver.valueOf(step.time));
    }
}

void Journey::commit() {
    addExampleTo(m_committed);
    m_committedMoment.advanceTo(m_moment);
    m_steps.clear();
    m_scope.emplace(m_subject.solver);
    m_moment = m_committedMoment.toMoment(m_subject);
    m_isRegular = m_startWritesAtOnce = m_subject.solver.truth(true);
}

Witness Journey::witness(const Readings* held, int heldThinks) const {
    const double interval = m_subject.program.machine.interval;
    Table table = m_committed;
    addExampleTo(table);
    auto& [rows, times] = table;
    const ExampleRow heldRow = held ? held->example() : ExampleRow();
    const Milliseconds paused = times.last() - toMilliseconds((thinks() - 1) * interval);
    for (int row = thinks(); row < thinks() + heldThinks; ++row) {
        rows << heldRow;
        times << toMilliseconds(row * interval) + paused;
    }
    for (int row = 0; row < rows.size() && paused > 0; ++row)
        rows[row].cells["time"] = toSeconds(times[row]);
    return witnessOf(m_subject.program, rows);
}

std::vector<TraceLine> replay(const Subject& subject, const Witness& witness) {
    try {
        return dryRun(subject.program, tableOf(witness), [] { return 0.5; }, subject.nevers);
    } catch (const Error&) {
        throw GaveUp();
    }
}

} // namespace sandtable::proof
