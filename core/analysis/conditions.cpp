#include "analysis/execution.h"
#include "analysis/fixes.h"
#include "analysis/inquiry.h"
#include "analysis/outcomes.h"
#include "analysis/traps.h"
#include "base/lists.h"
#include "base/tr.h"

#include <ranges>

namespace sandtable::proof {
namespace {

using engine::StateCode;

/// Asks of each state what can happen at any moment in which it is active. That covers more moments than runs can
/// reach, so what is found impossible here really is.
class ConditionCheck {
public:
    ConditionCheck(Inquiry& inquiry, const QSet<TransitionId>& warnedOf, bool defaultParameters)
        : m_inquiry(inquiry), m_subject(inquiry.subject), m_program(m_subject.program), m_solver(m_subject.solver),
          m_machine(m_program.machine), m_warnedOf(warnedOf), m_defaultParameters(defaultParameters) {}

    /// `canFire` are transitions that need no question.
    void check(int state, const QSet<int>& canFire) {
        const StateCode& code = m_program.states[state];
        const Site site{m_inquiry.itemOfState(state)};
        const QString name = displayName(m_machine, code.id);
        if (!std::ranges::all_of(std::views::iota(code.transitions.first, code.transitions.end()),
                                 [&](int transition) { return canFire.contains(transition); }))
            m_inquiry.attempt(site, Tr::tr("whether the transitions of “%1” can fire").arg(name),
                              [&] { code.kind == StateKind::Choice ? choice(state) : transitions(state); });
        if (code.outcome.until != none || code.outcome.failsIf != none)
            m_inquiry.attempt(site, Tr::tr("whether “%1” can end").arg(name), [&] { endings(state); });
        if (code.kind == StateKind::Priority)
            m_inquiry.attempt(site, Tr::tr("whether the rules of “%1” can win").arg(name), [&] { rules(state); });
    }

    const DeadWays& dead() const { return m_dead; }

private:
    using Rivals = std::vector<Execution::Move>;

    Moment momentLike(Outline outline) {
        outline.defaultParameters = m_defaultParameters;
        return anyMoment(m_subject, outline);
    }

    /// In the middle of a think, the assumptions about states and variables may no longer hold.
    void assumeOfInputs(Execution& execution) {
        for (const int assumption : m_subject.assumptions)
            if (!readsMemory(m_program, assumption))
                m_solver.require(execution.holds(assumption));
    }

    void impossible(const Site& site, const QString& condition) const {
        m_inquiry.report.add(Severity::Warning, ProblemCode::Impossible, site,
                             condition.isEmpty() ? Tr::tr("The machine never thinks while it is here.")
                                                 : Tr::tr("The condition “%1” can never hold.").arg(condition));
    }

    /// A plain `false` is meant.
    void endings(int state) {
        Moment moment = momentLike({.state = state});
        Readings readings(m_subject, Readings::Events::Any);
        Execution execution(m_subject, moment, readings);
        assumeOfInputs(execution);
        const StateCode& code = m_program.states[state];
        const auto isImpossible = [&](Field field, const QString& condition, int node) {
            if (!mayHold(condition) || m_solver.isPossible(execution.holds(node)))
                return false;
            impossible({{Part::State, code.id}, field}, condition);
            return true;
        };
        isImpossible(Field::FailsIf, m_machine.states[code.id].failsIf, code.outcome.failsIf);
        if (isImpossible(Field::Until, m_machine.states[code.id].until, code.outcome.until))
            m_dead.untils << state;
    }

    /// Whether the move takes the place of looking at the state's transitions.
    bool preempts(const Execution::Move& move, int state) const {
        if (move.transition == none)
            return m_program.isInside(state, m_program.states[move.rule == none ? move.ended : move.rule].parent);
        const engine::TransitionCode& code = m_program.transitions[move.transition];
        return code.target != none && m_program.isInside(state, code.source);
    }

    void transitions(int state) {
        Moment moment = momentLike({.state = state});
        Readings readings(m_subject, Readings::Events::Any);
        Execution execution(m_subject, moment, readings);
        execution.decide();
        m_solver.require(execution.assumed());
        const engine::Range own = m_program.states[state].transitions;
        for (int index = own.first; index < own.end(); ++index) {
            if (m_solver.isPossible(execution.isTaken(index)))
                continue;
            Rivals rivals;
            std::ranges::copy_if(execution.chosen(), std::back_inserter(rivals),
                                 [&](const Execution::Move& move) { return preempts(move, state); });
            for (int earlier = own.first; earlier < index; ++earlier)
                if (m_program.transitions[earlier].target != none)
                    rivals.push_back({earlier, none, execution.isTaken(earlier)});
            const Term enabled = execution.isEnabled(index);
            const engine::TransitionCode& code = m_program.transitions[index];
            if (!m_program.claimsEnteredBy(code).empty() && !m_solver.isPossible(enabled) &&
                m_solver.isPossible(execution.holds(code.when)))
                neverEnabled(index);
            else
                neverFires(index, enabled, rivals);
        }
    }

    void choice(int state) {
        Moment moment = momentLike({.state = state, .isSettled = false});
        Readings readings(m_subject, Readings::Events::Any);
        Execution execution(m_subject, moment, readings);
        assumeOfInputs(execution);
        Rivals earlier;
        Term open = m_solver.truth(true);
        const engine::Range own = m_program.states[state].transitions;
        for (int index = own.first; index < own.end(); ++index) {
            const engine::TransitionCode& code = m_program.transitions[index];
            const Term isAvailable =
                m_program.claimsEnteredBy(code).empty() ? m_solver.truth(true) : m_solver.anyTruth();
            const Term holds = execution.holds(code.when) && isAvailable;
            if (!m_solver.isPossible(open && holds))
                neverFires(index, holds, earlier);
            earlier.push_back({index, none, open && holds});
            open = open && !holds;
        }
    }

    /// Those of the rivals that can happen at the same time as `wish`.
    Rivals winnersOver(const Term& wish, const Rivals& rivals) {
        std::vector<Term> options;
        std::ranges::transform(rivals, std::back_inserter(options), &Execution::Move::when);
        const std::vector<bool> canWin = m_solver.whichArePossible(wish, options);
        Rivals winners;
        for (std::size_t index = 0; index < rivals.size(); ++index)
            if (canWin[index])
                winners.push_back(rivals[index]);
        return winners;
    }

    void neverEnabled(int transition) {
        m_dead.transitions << transition;
        m_inquiry.report.warn(ProblemCode::Impossible, {Part::Transition, m_program.transitions[transition].id},
                              Tr::tr("It can never fire, because the claim that it needs is never available then."));
    }

    void neverFires(int transition, const Term& enabled, const Rivals& rivals) {
        const engine::TransitionCode& code = m_program.transitions[transition];
        const Item item{Part::Transition, code.id};
        const Rivals winners = winnersOver(enabled, rivals);
        m_dead.transitions << transition;
        if (m_warnedOf.contains(code.id))
            return;
        if (winners.empty()) {
            impossible({item, Field::When}, m_machine.transitions[code.id].when);
            return;
        }
        Problem& problem = m_inquiry.report.warn(ProblemCode::Shadowed, item, {});
        QStringList names;
        for (const Execution::Move& winner : winners) {
            if (winner.ended != none) {
                names << Tr::tr("going on to the step after “%1”").arg(m_program.nameOf(winner.ended));
                m_inquiry.involve(problem, winner.ended);
                continue;
            }
            if (winner.rule != none) {
                names << Tr::tr("a switch to the rule “%1”").arg(m_program.nameOf(winner.rule));
                m_inquiry.involve(problem, winner.rule);
                continue;
            }
            const engine::TransitionCode& other = m_program.transitions[winner.transition];
            const QString trigger = triggerText(m_machine.transitions[other.id]);
            names << describe(m_machine, {Part::Transition, other.id}) +
                         (trigger.isEmpty() ? "" : " (" + trigger + ')');
            m_inquiry.involve(problem, other.source);
            // A choice's "otherwise" has to stay last.
            const bool isOtherwise = m_program.states[code.source].kind == StateKind::Choice && code.when == none;
            if (other.source == code.source && problem.fixes.isEmpty() && !isOtherwise)
                problem.fixes << moveTransitionBefore(m_machine, code.id, other.id);
        }
        problem.message =
            Tr::tr("It can never fire, because this always wins first: %1.").arg(names.join(Tr::tr(", or ")));
    }

    void rules(int priority) {
        Moment entering = momentLike({.state = priority, .isSettled = false, .isEmpty = true});
        Readings onEntry(m_subject, Readings::Events::Any);
        Execution first(m_subject, entering, onEntry);
        assumeOfInputs(first);
        const Rivals winsOnEntry = Execution(m_subject, entering, onEntry).pickOnEntry(priority);

        Moment running = momentLike({.state = priority});
        Readings inThink(m_subject, Readings::Events::Any);
        Execution later(m_subject, running, inThink);
        Execution execution(m_subject, running, inThink);
        execution.decide();
        m_solver.require(execution.assumed());

        QHash<int, Term> switches;
        for (const Execution::Move& move : execution.chosen())
            switches.insert(move.rule, move.when);

        for (const Execution::Move& move : winsOnEntry) {
            const StateCode& code = m_program.states[move.rule];
            const Rule& rule = m_machine.states[code.id].rule;
            const Item item{Part::State, code.id};
            if (code.busy != none && !m_solver.isPossible(later.holds(code.busy)))
                impossible({item, Field::Busy}, rule.busy);
            const Term winsLater = switches.value(move.rule, m_solver.truth(false)) && !running.active(move.rule);
            if (m_solver.guessExample(move.when) || m_solver.isPossible(move.when || winsLater))
                continue;
            if (m_solver.isPossible(first.holds(code.when) || later.holds(code.when)))
                starved(move.rule, first.holds(code.when), winsOnEntry);
            else
                impossible({item, Field::When}, rule.when);
            m_dead.rules << move.rule;
        }
    }

    void starved(int rule, const Term& applies, const Rivals& rivals) {
        const Rivals winners = winnersOver(applies, rivals);
        const StateCode& code = m_program.states[rule];
        Problem& problem = m_inquiry.report.warn(ProblemCode::StarvedRule, {Part::State, code.id}, {});
        QStringList names;
        for (const Execution::Move& winner : winners) {
            names << "“" + m_program.nameOf(winner.rule) + "”";
            m_inquiry.involve(problem, winner.rule);
        }
        problem.message = Tr::tr("The rule “%1” can never win.").arg(m_program.nameOf(rule));
        if (winners.empty())
            return;
        problem.message += Tr::tr(" Whenever it applies, it loses to %1.").arg(names.join(Tr::tr(" or ")));
        const auto isUnscored = [&](const Execution::Move& one) { return m_program.states[one.rule].score == none; };
        if (code.score == none && std::ranges::all_of(winners, isUnscored) &&
            code.end != m_program.states[code.parent].end)
            problem.fixes << moveRuleBefore(m_machine, code.id, m_program.states[winners.front().rule].id);
    }

    Inquiry& m_inquiry;
    Subject& m_subject;
    const Program& m_program;
    Solver& m_solver;
    const Machine& m_machine;
    DeadWays m_dead;
    const QSet<TransitionId>& m_warnedOf; ///< Those whose fault a trap explains better.
    bool m_defaultParameters;
};

/// What can happen with the parameters' default values can happen. That is far easier to show, since a product with
/// a parameter is then no product of unknowns.
bool isFineByDefault(const Inquiry& inquiry, int state, const QSet<int>& canFire) {
    std::vector<Problem> problems;
    Inquiry trial{inquiry.subject, inquiry.options, {inquiry.report.machine, problems}, inquiry.notes};
    ConditionCheck(trial, {}, true).check(state, canFire);
    return problems.empty();
}

/// Adds the transitions inside a state for which one think, with any of its states active, soon gives an example.
void addFiringInside(Subject& subject, int state, QSet<int>& canFire) try {
    const Program& program = subject.program;
    const int first = program.states[state].transitions.end();
    const int end = program.states[program.states[state].end - 1].transitions.end();
    if (first == end)
        return;
    const Solver::Scope scope(subject.solver);
    Moment moment = anyMoment(subject, {.state = state, .defaultParameters = true});
    Readings readings(subject, Readings::Events::Any);
    Execution execution(subject, moment, readings);
    execution.decide();
    subject.solver.require(execution.assumed());
    for (int transition = first; transition < end; ++transition)
        if (subject.solver.guessExample(execution.isTaken(transition)))
            canFire << transition;
} catch (const GaveUp&) {
    // The rest are asked about state by state, which also reports what is not decided.
    return;
}

DeadWays findDeadWays(Inquiry& inquiry) {
    const Program& program = inquiry.subject.program;
    std::vector<Problem> traps;
    checkTraps(program, {program.machine, traps});
    QSet<TransitionId> warnedOf;
    for (const Problem& trap : traps)
        if (trap.code == ProblemCode::ImpossibleOutcome)
            warnedOf << trap.site.item.id;
    ConditionCheck check(inquiry, warnedOf, false);
    QSet<int> canFire;
    int endOfCrowd = 0;
    for (int state = 0; state < countOf(program.states); ++state) {
        if (state >= endOfCrowd && isCrowded(program, state)) {
            endOfCrowd = program.states[state].end;
            addFiringInside(inquiry.subject, state, canFire);
        }
        if (program.parameters.empty() || !isFineByDefault(inquiry, state, canFire))
            check.check(state, canFire);
    }
    return check.dead();
}

} // namespace

bool checkAssumptions(Inquiry& inquiry) {
    Subject& subject = inquiry.subject;
    bool agree = true;
    if (!subject.assumptions.empty())
        inquiry.attempt({{}, Field::Assume}, Tr::tr("whether the assumptions can hold"), [&] {
            Moment moment = anyMoment(subject, {});
            Readings readings(subject, Readings::Events::Any);
            agree = subject.solver.isPossible(Execution(subject, moment, readings).assumptions());
        });
    if (!agree)
        inquiry.report.add(Severity::Warning, ProblemCode::Impossible, {{}, Field::Assume},
                           Tr::tr("The assumptions can never all hold, so no other condition was checked."));
    return agree;
}

Reach checkConditions(Inquiry& inquiry) {
    const Program& program = inquiry.subject.program;
    const DeadWays dead = findDeadWays(inquiry);
    const Reach drawn(program, {});
    Reach live(program, dead);
    for (int state = 1; state < countOf(program.states); ++state) {
        const StateCode& code = program.states[state];
        if (!drawn.includes(state) || live.includes(state) || !live.includes(code.parent) || dead.rules.contains(state))
            continue;
        warnOfUnreachable(program, inquiry.report, live, state,
                          Tr::tr("Every way to “%1” needs a transition that never fires, or a rule that never wins."));
    }
    return live;
}

} // namespace sandtable::proof
