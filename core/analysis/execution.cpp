#include "analysis/execution.h"

#include "base/lists.h"

#include <QScopedValueRollback>

#include <ranges>
#include <set>

namespace sandtable::proof {

using expr::Operator;
using ir::Does;
using ir::Form;
using ir::Role;

Execution::Execution(Subject& subject, Moment& moment, Readings& readings)
    : m_subject(subject), m_module(&subject.module), m_solver(subject.solver), m_numbers(subject.numbers),
      m_moment(moment), m_readings(readings), m_picks(m_solver), m_path(m_solver.truth(true)), m_callPath(m_path) {}

void Execution::start() {
    call(m_subject.start);
    applySharedWrites();
}

void Execution::decide() {
    m_onlyDecides = true;
    think();
}

void Execution::think() {
    receiveEvents();
    // For a machine that has ended, which senses nothing.
    m_assumed = assumptions();
    call(m_subject.think);
    applySharedWrites();
}

std::vector<Execution::Move> Execution::pickOnEntry(int priority) {
    m_onlyDecides = true;
    if (const int fill = m_subject.functionFor(Role::Fill, priority); fill != none)
        run(m_module->functions[fill].body);
    return m_picked;
}

Term Execution::value(int node) {
    const QScopedValueRollback watching(m_module, &m_subject.watchOf(node));
    const Term result = term(m_module->functions.back().body[0].value);
    m_temporary.erase(m_temporary.lower_bound(firstPlaceOf(*m_module)), m_temporary.end());
    return result;
}

Term Execution::assumptions() {
    Term all = m_solver.truth(true);
    for (const int assumption : m_subject.assumptions)
        all = all && holds(assumption);
    return all;
}

Term Execution::isEnabled(int transition) {
    return term(*m_subject.tests.at(transition));
}

Term Execution::isTaken(int transition) const {
    return m_taken.contains(transition) ? m_taken.at(transition) : m_solver.truth(false);
}

void Execution::call(int function) {
    const Role role = m_module->functions[function].role;
    constexpr std::array deciding{Role::Think, Role::Run, Role::Judge, Role::Dequeue, Role::Sample, Role::Decide};
    if (!m_onlyDecides || std::ranges::count(deciding, role) > 0)
        run(m_module->functions[function].body);
}

void Execution::receiveEvents() {
    const Program& program = m_subject.program;
    for (int event = 0; event < countOf(program.events); ++event) {
        const Term arrives = m_readings.arrives(event);
        const engine::EventCode& code = program.events[event];
        for (int value = code.values.first; value < code.values.end() && !arrives.isFalse(); ++value) {
            Term& arriving = at(program.eventValues[value].slot + 1).term;
            arriving = select(arrives, m_readings.eventValue(value), arriving);
        }
        if (code.isKept()) {
            Branching branching{m_changes.size()};
            goWay(branching, arrives, [&] { run(m_module->functions[m_subject.functionFor(Role::Post, event)].body); });
            goWay(branching, !arrives, [] {});
            join(branching);
        } else {
            at(code.pendingSlot).term = at(code.pendingSlot).term || arrives;
        }
    }
}

void Execution::applySharedWrites() {
    for (const auto& [place, written] : m_temporary)
        if (const int variable = place - countOf(m_moment.memory); variable < countOf(m_subject.program.variables))
            m_moment.variable(variable) = written.term;
}

void Execution::run(const ir::Block& block) {
    for (const ir::Statement& statement : block)
        if (m_returns.empty() || !m_returns.back().when.isTrue())
            run(statement);
}

void Execution::run(const ir::Statement& statement) {
    switch (statement.does) {
    case Does::Evaluate: evaluate(statement.value); return;
    case Does::Assign:
    case Does::Declare:
        return change(placeOf(statement.target), m_subject.isPick(statement.target)
                                                     ? Symbolic{m_solver.number(statement.value.constant.index())}
                                                     : evaluate(statement.value));
    case Does::If: return runIf(statement);
    case Does::Switch: return runSwitch(statement);
    case Does::While: return runWhile(statement);
    case Does::ForEach: return runForEach(statement);
    case Does::Return: {
        const Term value = term(statement.value);
        return m_returns.push_back({m_path, value});
    }
    }
}

void Execution::runIf(const ir::Statement& statement) {
    Branching branching{m_changes.size()};
    const Term outer = m_path;
    Term open = m_solver.truth(true);
    for (auto arm = statement.arms.begin(); arm != statement.arms.end() && !open.isFalse(); ++arm) {
        m_path = outer && open;
        const Term holds = term(arm->when);
        m_path = outer;
        if (open.isTrue() && holds.isTrue())
            return run(arm->body);
        goWay(branching, open && holds, [&] {
            narrow(arm->when, true);
            run(arm->body);
        });
        open = open && !holds && m_solver.truth(holds.isFalse() || narrow(arm->when, false));
    }
    if (open.isTrue())
        return run(statement.body);
    goWay(branching, open, [&] { run(statement.body); });
    join(branching);
}

void Execution::runSwitch(const ir::Statement& statement) {
    Branching branching{m_changes.size()};
    const auto narrowTo = [&](const Symbolic& value) {
        if (!m_subject.isPick(statement.value))
            change(placeOf(statement.value), value, false);
    };
    Symbolic others;
    std::vector<Term> otherwise;
    const std::map<int, Term> cases = evaluate(statement.value).cases;
    for (const auto& [which, when] : cases) {
        const ir::Arm* arm = ir::armFor(statement, which);
        if (cases.size() == 1 && when.isTrue())
            return run(arm ? arm->body : statement.body);
        if (arm) {
            goWay(branching, when, [&] {
                narrowTo(known(m_solver, arm->when.constant, arm->when.type));
                run(arm->body);
            });
        } else {
            otherwise.push_back(others.cases[which] = when);
        }
    }
    goWay(branching, branching.ways.empty() ? m_solver.truth(true) : m_solver.anyOf(otherwise), [&] {
        narrowTo(others);
        run(statement.body);
    });
    join(branching);
}

int Execution::firstPlaceOf(const ir::Module& module) const {
    return countOf(m_moment.memory) + countOf(m_subject.program.variables) +
           (&module == &m_subject.module ? 0 : countOf(m_subject.module.variables));
}

int Execution::placeOf(const ir::Expr& place) const {
    return place.form == Form::Slot ? place.index : firstPlaceOf(*m_module) + place.index;
}

/// In the middle of a think, a variable that is zero between thinks may be anything.
Symbolic& Execution::at(int place) {
    const int own = place - countOf(m_moment.memory);
    if (own < 0)
        return m_moment.memory[place];
    if (const auto found = m_temporary.find(place); found != m_temporary.end())
        return found->second;
    if (own < countOf(m_subject.program.variables))
        return m_temporary[place] = {m_moment.variable(own)};
    const int variable = place - firstPlaceOf(*m_module);
    const expr::Type type = m_module->variables[variable].type;
    if (m_subject.isPick(ir::nodeOf(Form::Variable, type, variable)))
        return m_temporary[place] = {m_solver.number(engine::noState)};
    const bool isUnknown = type == expr::Base::Bool && !m_moment.isSettled;
    return m_temporary[place] = isUnknown ? Symbolic{m_solver.anyTruth()} : known(m_solver, {}, type);
}

void Execution::change(int place, Symbolic value, bool isWrite) {
    m_changes.push_back({place, std::exchange(at(place), std::move(value)), isWrite});
}

void Execution::undo(std::size_t firstChange) {
    for (; m_changes.size() > firstChange; m_changes.pop_back())
        at(m_changes.back().place) = std::move(m_changes.back().before);
}

bool Execution::narrow(const ir::Expr& condition, bool value) {
    if (condition.form != Form::Operation)
        return true;
    const ThinVector<ir::Expr>& parts = condition.operands;
    if (condition.operation == Operator::Not)
        return narrow(parts[0], !value);
    if (condition.operation == (value ? Operator::And : Operator::Or))
        return narrow(parts[0], value) && narrow(parts[1], value);
    if (!ir::isTag(parts[0].type) || parts[0].form == Form::Constant || parts[1].form != Form::Constant ||
        m_subject.isPick(parts[0]))
        return true;
    Symbolic narrowed = known(m_solver, parts[1].constant, parts[1].type);
    if (value != (condition.operation == Operator::Equal)) {
        // A pick asks of each rule whether it is the current one, and the others would be copied each time.
        if (parts[0].form == Form::Variable && parts[0].type == engine::stateType)
            return true;
        narrowed = at(placeOf(parts[0]));
        narrowed.cases.erase(parts[1].constant.index());
    }
    const bool isPossible = !narrowed.cases.empty();
    change(placeOf(parts[0]), std::move(narrowed), false);
    return isPossible;
}

void Execution::goWay(Branching& branching, const Term& when, const std::function<void()>& work) {
    if (when.isFalse())
        return;
    const std::size_t first = m_changes.size();
    const Term outer = std::exchange(m_path, m_path && when);
    work();
    m_path = outer;
    Way& way = branching.ways.emplace_back(Way{when});
    for (const Change& one : std::span(m_changes).subspan(branching.firstChange)) {
        if (way.written.contains(one.place))
            continue;
        if (!one.isWrite) {
            way.before.try_emplace(one.place, at(one.place));
            continue;
        }
        way.written[one.place] = at(one.place);
        if (way.before.contains(one.place))
            way.before[one.place] = one.before;
    }
    undo(first);
}

/// Exactly one of the ways is gone.
void Execution::join(Branching& branching) {
    undo(branching.firstChange);
    std::map<int, std::vector<const Way*>> writers;
    for (const Way& way : branching.ways)
        for (const int place : std::views::keys(way.written))
            writers[place].push_back(&way);
    for (const auto& [place, ways] : writers) {
        if (!at(place).term.solver) {
            change(place, joinCases(branching.ways, place));
            continue;
        }
        Term joined = ways.size() == branching.ways.size() ? ways.back()->written.at(place).term : at(place).term;
        for (const Way* way : std::views::reverse(ways))
            joined = select(way->when, way->written.at(place).term, joined);
        change(place, {joined});
    }
}

/// A case that no way changes keeps its term, which keeps the terms small.
Symbolic Execution::joinCases(const std::vector<Way>& ways, int place) {
    const std::map<int, Term>& old = at(place).cases;
    std::map<int, std::vector<Term>> set;
    std::map<int, std::vector<Term>> changedIf;
    std::vector<Term> allChangedIf;
    std::set<int> kept;
    bool areAllKept = false;
    for (const Way& way : ways) {
        const bool isNarrowed = way.before.contains(place);
        if (!isNarrowed && !way.written.contains(place)) {
            areAllKept = true;
            continue;
        }
        const std::map<int, Term>& before = isNarrowed ? way.before.at(place).cases : old;
        const std::map<int, Term>& after = way.written.contains(place) ? way.written.at(place).cases : before;
        // Going through all the old cases for each of many such ways would take too long.
        const bool replacesAll = !isNarrowed && after.size() == 1 && before.size() > 1;
        const auto isKept = [&](int which) {
            return !replacesAll && before.contains(which) && after.contains(which) &&
                   before.at(which).id == after.at(which).id;
        };
        if (replacesAll)
            allChangedIf.push_back(way.when);
        else
            for (const int which : std::views::keys(before))
                isKept(which) ? void(kept.insert(which)) : changedIf[which].push_back(way.when);
        for (const auto& [which, when] : after)
            if (!isKept(which))
                set[which].push_back(way.when && when);
    }
    const Term isNotReplaced = !m_solver.anyOf(std::move(allChangedIf));
    for (const auto& [which, when] : old)
        if (areAllKept || kept.contains(which))
            set[which].push_back(when && (isNotReplaced && !m_solver.anyOf(changedIf[which])));
    Symbolic joined;
    for (auto& [which, options] : set)
        joined.cases[which] = set.size() == 1 ? m_solver.truth(true) : m_solver.anyOf(std::move(options));
    return joined;
}

} // namespace sandtable::proof
