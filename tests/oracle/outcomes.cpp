// How states succeed and fail, and what follows from that for tasks, sequences and `resume`.

#include "oracle/interpreter.h"

namespace sandtable::oracle {

/// After the state's `enter`.
void Interpreter::beginWork(StateId id) {
    Work& work = m_work[id];
    if (const expr::Node* call = treeAt({{Part::State, id}, Field::Task})) {
        m_game.log << "begin " + call->text;
        run(Part::State, id, Field::Task);
        m_game.log << "began " + call->text;
        work.task = call->text;
    }
    work.succeedsAt = m_now + toMilliseconds(number(Part::State, id, Field::Lasts));
    work.failsAt = m_now + toMilliseconds(number(Part::State, id, Field::Timeout));
}

/// Before the state's `exit`.
void Interpreter::cancelTask(StateId id) {
    if (!m_work[id].task.isEmpty()) {
        m_game.note("task cancelled");
        m_game.act(m_work[id].task + "Cancel", {});
    }
}

void Interpreter::judge(StateId id) {
    Work& work = m_work[id];
    if (work.stands) {
        m_game.note("outcome stands against children", judgeByChildren(id) != Outcome::None);
        return;
    }
    const Outcome before = std::exchange(work.outcome, judgeByChildren(id));
    m_game.note("outcome of children withdrawn", before != Outcome::None && work.outcome == Outcome::None);
    if (work.outcome != Outcome::None) {
        const QMap<StateKind, QString> kinds{{StateKind::Sequence, "sequence"}, {StateKind::Parallel, "parallel"}};
        m_game.note(kinds.value(state(id).kind, "ordinary") + ' ' + outcomeText(work.outcome));
        return;
    }
    const auto [outcome, cause] = judgeByKeys(id);
    if (outcome == Outcome::None)
        return;
    work.outcome = outcome;
    work.stands = true;
    m_game.note(outcomeText(outcome) + " by " + cause);
    m_game.log << "judge " + state(id).name + ' ' + outcomeText(outcome) + " by " + cause;
}

Outcome Interpreter::judgeByChildren(StateId id) const {
    const QList<StateId> children = activeChildren(id);
    const auto having = [&](Outcome outcome) {
        return std::ranges::count_if(children, [&](StateId child) { return outcomeOf(child) == outcome; });
    };
    if (children.isEmpty() || state(id).kind == StateKind::Priority)
        return Outcome::None;
    if (state(id).kind == StateKind::Plain) {
        const State& child = state(children.first());
        return child.kind != StateKind::Final ? Outcome::None : child.failure ? Outcome::Failed : Outcome::Succeeded;
    }
    if (having(Outcome::Failed) > 0)
        return Outcome::Failed;
    const bool isAtEnd = children.last() == childrenOf(id).last();
    return isAtEnd && having(Outcome::Succeeded) == children.size() ? Outcome::Succeeded : Outcome::None;
}

std::pair<Outcome, QString> Interpreter::judgeByKeys(StateId id) {
    const State& own = state(id);
    Work& work = m_work[id];
    if (!own.failsIf.isEmpty() && holds(Part::State, id, Field::FailsIf))
        return {Outcome::Failed, "failsIf"};
    if (!own.task.isEmpty()) {
        m_game.note("status shared", m_think.statuses.contains(work.task));
        if (!m_think.statuses.contains(work.task))
            m_think.statuses[work.task] = m_game.status(work.task);
        if (const QString status = m_think.statuses[work.task]; status != "running") {
            work.task.clear();
            return {status == "failed" ? Outcome::Failed : Outcome::Succeeded, "task"};
        }
    }
    if (!own.until.isEmpty() && holds(Part::State, id, Field::Until))
        return {Outcome::Succeeded, "until"};
    if (!own.lasts.isEmpty() && m_now >= work.succeedsAt)
        return {Outcome::Succeeded, "lasts"};
    if (isStep(m_machine, id) && own.children.isEmpty() && (own.task + own.until + own.lasts).isEmpty() &&
        own.act.isEmpty())
        return {Outcome::Succeeded, "nothing to do"};
    if (!own.timeout.isEmpty() && m_now >= work.failsAt)
        return {Outcome::Failed, "timeout"};
    return {};
}

/// None after the last.
StateId Interpreter::stepAfter(StateId step) const {
    const QList<StateId>& steps = state(state(step).parent).children;
    return steps.value(steps.indexOf(step) + 1, noId);
}

/// Returns whether going on was chosen.
bool Interpreter::decideStep(StateId sequence) {
    const StateId step = activeChildren(sequence).first();
    if (outcomeOf(sequence) != Outcome::None || outcomeOf(step) != Outcome::Succeeded)
        return false;
    m_game.note("sequence goes on");
    m_think.chosen << Chosen{.source = sequence, .pick = {stepAfter(step)}};
    return true;
}

/// Where a state that is active would resume if it were left now.
std::optional<Interpreter::Bookmark> Interpreter::bookmarkOf(StateId id) const {
    const StateId child = activeChildren(id).value(0, noId);
    if (!state(id).resume || child == noId || outcomeOf(id) != Outcome::None || state(child).kind == StateKind::Final ||
        state(child).kind == StateKind::Choice)
        return std::nullopt;
    const bool goesOn = isStep(m_machine, child) && outcomeOf(child) == Outcome::Succeeded;
    return Bookmark{goesOn ? stepAfter(child) : child, m_members[id]};
}

StateId Interpreter::childToStartIn(StateId id, bool mayResume) {
    const StateId usual = initialChild(m_machine, id);
    const std::optional<Bookmark>& bookmark = m_bookmarks[id];
    if (!bookmark || bookmark->child == usual)
        return usual;
    if (!mayResume || bookmark->member != m_members[id]) {
        m_game.note(mayResume ? "no resume for another member" : "resume overridden");
        return usual;
    }
    m_game.note(!isUnset(bookmark->member) ? "resume for a member"
                : isStep(m_machine, usual) ? "resume a step"
                                           : "resume");
    return bookmark->child;
}

} // namespace sandtable::oracle
