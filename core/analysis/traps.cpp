#include "analysis/traps.h"

#include "analysis/fixes.h"
#include "analysis/outcomes.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

#include <set>

namespace sandtable {
namespace {

using engine::none;
using engine::Program;
using engine::StateCode;
using engine::TransitionCode;

class TrapCheck {
public:
    TrapCheck(const Program& program, const Report& report)
        : m_program(program), m_machine(program.machine), m_possible(program), m_report(report) {}

    void run() {
        for (int state = 0; state < countOf(m_program.states); ++state) {
            unhandledFailure(state);
            for (const TransitionCode& transition : m_program.transitionsOf(state))
                impossibleOutcome(transition);
            neverEnds(state);
            instantStep(state);
            doNeverRuns(state);
        }
        tasksIn(0);
    }

private:
    const StateCode& code(int state) const { return m_program.states[state]; }
    const QString& name(int state) const { return m_program.nameOf(state); }

    Problem& warn(ProblemCode problem, int state, Field field, const QString& message) const {
        return m_report.add(Severity::Warning, problem, {{Part::State, code(state).id}, field}, message);
    }

    bool awaits(int state, bool isSuccess) const {
        return std::ranges::any_of(m_program.transitionsOf(state), [&](const TransitionCode& transition) {
            return readsOutcome(m_program, transition, isSuccess);
        });
    }

    /// Whether a transition leaves the state sooner or later, whatever happens.
    bool isLeftInTime(int state) const {
        for (int outer = state; outer != none; outer = code(outer).parent)
            for (const TransitionCode& transition : m_program.transitionsOf(outer))
                if (transition.target != none && transition.holdsWhile == none && transition.event == none &&
                    transition.when == none)
                    return true;
        return false;
    }

    /// How a failure can begin in the state, leaving out a task that is not waited for. Empty if none can.
    QString causeOfFailure(int state) const {
        const engine::OutcomeCode& outcome = code(state).outcome;
        if (!canFailByItself(m_program, state))
            return endsInFailure(state) ? Tr::tr("“%1” can end in a failure") : QString();
        if (outcome.timeout.node != none && !outcome.succeedsAtOnce)
            return Tr::tr("“%1” can time out");
        if (mayHold(m_machine.states[code(state).id].failsIf))
            return Tr::tr("“%1” can fail");
        return isLeftInTime(state) ? QString() : Tr::tr("The task of “%1” can fail");
    }

    bool endsInFailure(int state) const {
        return state != 0 && code(state).kind == StateKind::Plain && m_possible.childrenCanFail(state);
    }

    /// One transition on a sequence serves all its steps, so that gets one warning.
    void unhandledFailure(int origin) {
        const QString cause = causeOfFailure(origin);
        if (cause.isEmpty())
            return;
        const bool isDone = !canFailByItself(m_program, origin);
        int blamed = origin;
        for (int state = origin;; state = code(state).parent) {
            if (code(state).isRule || awaits(state, false) || (isDone && code(state).doneEvent != none))
                return;
            if (code(state).kind == StateKind::Sequence)
                blamed = state;
            if (!passesUp(m_program, state, false))
                break;
        }
        if (!m_unhandled.insert(blamed).second)
            return;
        Problem& problem = warn(ProblemCode::UnhandledFailure, blamed, Field::None,
                                Tr::tr("%1, and nothing reacts to that. Give “%2” a transition when “failed”.")
                                    .arg(cause.arg(name(origin)), name(blamed)));
        if (!passesUp(m_program, blamed, false))
            problem.fixes << retryOnFailure(m_machine, code(blamed).id);
    }

    /// The rule that this outcome spends, or the step that it ends, before the walk comes to the state. Or none.
    int endedFirstBy(int state, bool isSuccess) const {
        for (; !code(state).isRule; state = code(state).parent) {
            const StateCode& parent = code(code(state).parent);
            if (isSuccess && hasNextStep(m_program, state))
                return parent.outcome.hasKeys() ? none : state;
            const bool decides = code(state).isStep || (m_program.isRegion(state) && !isSuccess);
            // Its own keys may have given the parent the other outcome.
            if (!decides || (parent.outcome.hasKeys() && !parent.isRule))
                return none;
        }
        return state;
    }

    /// Empty if the state's transitions can see this outcome.
    QString whyNotSeen(int state, bool isSuccess) const {
        if (isSuccess && !m_possible.canSucceed(state))
            return m_program.isLeaf(state)
                       ? Tr::tr("“%1” can never succeed. Give it a “task”, “until” or “lasts”.").arg(name(state))
                       : Tr::tr("“%1” can never succeed. Let what is inside it end, or give it an “until” or “lasts”.")
                             .arg(name(state));
        if (!isSuccess && !m_possible.canFail(state))
            return Tr::tr("“%1” can never fail. Give it a “task”, “failsIf” or “timeout”.").arg(name(state));
        const int ended = endedFirstBy(state, isSuccess);
        if (ended == none)
            return {};
        if (code(ended).isRule)
            return Tr::tr("“%1” never holds here, because the rule “%2” is then spent and left first. To react to it, "
                          "put “%2” inside an ordinary state, and make that the rule.")
                .arg(isSuccess ? "succeeded" : "failed", name(ended));
        return Tr::tr("“succeeded” never holds here, because “%1” then goes on to its next step first. Use the “exit” "
                      "of “%2”, or a transition of the next step.")
            .arg(name(code(ended).parent), name(ended));
    }

    void impossibleOutcome(const TransitionCode& transition) const {
        for (const bool isSuccess : {true, false}) {
            if (transition.source == 0 || !readsOutcome(m_program, transition, isSuccess))
                continue;
            if (const QString why = whyNotSeen(transition.source, isSuccess); !why.isEmpty()) {
                m_report.add(Severity::Warning, ProblemCode::ImpossibleOutcome,
                             {{Part::Transition, transition.id}, Field::When}, why);
                return;
            }
        }
    }

    /// The sequence that needs the state to succeed, or none. A last step may go on for as long as its sequence does.
    int sequenceWaitingFor(int state) const {
        const int parent = code(state).parent;
        if (hasNextStep(m_program, state))
            return parent;
        if (!passesUp(m_program, state, true) || canSucceedByItself(m_program, parent))
            return none;
        return code(state).isStep && awaits(parent, true) ? parent : sequenceWaitingFor(parent);
    }

    /// Whether a transition on it, or inside it, leads out of it.
    bool hasWayOut(int state) const {
        for (int inner = state; inner < code(state).end; ++inner)
            for (const TransitionCode& transition : m_program.transitionsOf(inner))
                if (transition.target != none && transition.domain < state)
                    return true;
        return false;
    }

    /// For a sequence or parallel state, the step or region to blame is inside it.
    void neverEnds(int state) const {
        const StateCode& own = code(state);
        const bool delegates =
            !m_program.isLeaf(state) && (own.kind == StateKind::Sequence || own.kind == StateKind::Parallel);
        if (m_possible.canSucceed(state) || delegates)
            return;
        const int sequence = sequenceWaitingFor(state);
        if (sequence == none || (own.isStep && (m_possible.canFail(state) || hasWayOut(state))))
            return;
        const QString cure = m_program.isLeaf(state) || own.kind != StateKind::Plain
                                 ? Tr::tr("Give it a “task”, “until” or “lasts”.")
                                 : Tr::tr("Give it a final state, an “until” or a “lasts”.");
        Problem& problem = warn(ProblemCode::NeverEnds, state, Field::None,
                                (own.isStep ? Tr::tr("The step “%1” can never end, so it blocks “%2”. %3")
                                            : Tr::tr("The region “%1” can never succeed, so it blocks “%2”. %3"))
                                    .arg(name(state), name(sequence), cure));
        problem.fixes << letLast(m_machine, own.id);
    }

    void instantStep(int state) const {
        if (!code(state).outcome.succeedsAtOnce || code(state).outcome.timeout.node == none)
            return;
        warn(ProblemCode::InstantStep, state, Field::Timeout,
             Tr::tr("The step “%1” has nothing to wait for, so it succeeds at once and never times out. To wait, give "
                    "it “lasts”, or “until: false”.")
                 .arg(name(state)))
            .fixes = {turnTimeoutIntoLasts(code(state).id), waitForTimeout(code(state).id)};
    }

    /// A rule acts in the think that enters it. A state with children goes on acting until it is left.
    void doNeverRuns(int state) const {
        const StateCode& own = code(state);
        if (own.outcome.lasts.node == none || own.act.count == 0 || own.isRule ||
            !(m_program.isLeaf(state) || hasNextStep(m_program, state)))
            return;
        const engine::Instruction& lasts = m_program.code[own.outcome.lasts.node];
        if (lasts.op != engine::Op::Constant ||
            toMilliseconds(lasts.constant.number()) > toMilliseconds(m_machine.interval))
            return;
        warn(ProblemCode::DoNeverRuns, state, Field::Lasts,
             Tr::tr("“%1” lasts no longer than the %2 s between two thinks, so it is over before its “do” can run. "
                    "Let it last longer, or use “enter”.")
                 .arg(name(state), numberText(m_machine.interval)))
            .fixes = {moveDoToEnter(own.id), letLast(m_machine, own.id)};
    }

    /// For each task in the state or inside it, the first state that has it. Warns of those that overlap.
    std::map<int, int> tasksIn(int state) const {
        const int ownTask = code(state).outcome.task;
        std::map<int, int> users;
        if (ownTask != none)
            users[ownTask] = state;
        m_program.forEachChild(state, [&](int child) {
            for (const auto& [task, user] : tasksIn(child)) {
                const auto [first, isNew] = users.try_emplace(task, user);
                if (isNew || (task != ownTask && !m_program.isRegion(child)))
                    continue;
                warn(ProblemCode::OverlappingTasks, user, Field::Task,
                     Tr::tr("“%1” and “%2” can run the task %3 at the same time. They share one status, and "
                            "cancelling one stops both. Give one of them an action of its own.")
                         .arg(name(user), name(first->second), m_program.tasks[task].name))
                        .states
                    << code(first->second).id;
            }
        });
        return users;
    }

    const Program& m_program;
    const Machine& m_machine;
    PossibleOutcomes m_possible;
    const Report& m_report;
    std::set<int> m_unhandled;
};

} // namespace

void checkTraps(const Program& program, const Report& report) {
    const auto hasOutcomes = [](const StateCode& state) {
        return state.outcome.hasKeys() || state.outcome.isRead || state.isStep || state.isFailure;
    };
    if (std::ranges::any_of(program.states, hasOutcomes))
        TrapCheck(program, report).run();
}

} // namespace sandtable
