#include "design_document/chapters/state_prose.h"

#include "design_document/chapters/rule_prose.h"
#include "design_document/chapters/transition_prose.h"

namespace sandtable::design {
namespace {

QString kindTitle(const State& state) {
    switch (state.kind) {
    case StateKind::Plain: break;
    case StateKind::Parallel: return Tr::tr("parallel");
    case StateKind::Priority: return Tr::tr("priority rules");
    case StateKind::Sequence: return Tr::tr("sequence");
    case StateKind::Choice: return Tr::tr("choice");
    case StateKind::Final: return Tr::tr("final");
    case StateKind::History: return Tr::tr("history");
    case StateKind::DeepHistory: return Tr::tr("deep history");
    }
    return {};
}

class StateProse : Prose {
public:
    explicit StateProse(const Prose& prose) : Prose(prose) {
        for (const TransitionId id : allTransitions(m_machine))
            if (const Transition& arrow = m_machine.transitions[id]; arrow.source != arrow.target)
                if (QList<StateId>& sources = m_sources[arrow.target]; !sources.endsWith(arrow.source))
                    sources << arrow.source;
    }

    Html all() {
        Html articles;
        if (const Html ways = describeTransitions(*this, rootState); !ways.isEmpty())
            articles += article(rootState, displayName(m_machine, rootState), {},
                                element("div", element("p", Tr::tr("Whichever state it is in:")) + ways));
        Html cut;
        const QList<StateId> states = statesInside(m_machine);
        for (int index = 0; index < states.size() && cut.isEmpty(); ++index) {
            if (m_page.describes(m_position, states[index]))
                articles += describe(states[index]);
            else
                cut = m_page.leaveOut(Tr::tr("Only %1 of the %2 states of “%3” are described, to keep the page small.")
                                          .arg(QString::number(index), QString::number(states.size()), m_machine.name));
        }
        return styled("p", {}, start(rootState, Tr::tr("It starts in %1."))) + cut + styled("div", "states", articles);
    }

private:
    Html start(StateId id, const QString& text) const {
        const State& state = m_machine.states[id];
        const StateId first = isHistory(state.kind) ? state.initial : initialChild(m_machine, id);
        return sentenceIf(text, {targets(first, state.unknownInitial, state.alsoInitial)});
    }

    Html article(StateId id, const Html& name, const Html& role, const Html& body) const {
        constexpr int deepestIndent = 3;
        const int depth = id == rootState ? 0 : std::min(depthOf(m_machine, id) - 1, deepestIndent);
        return element("article",
                       {{"id", m_page.anchorOf(m_position, id)}, {"class", "depth" + QString::number(depth)}},
                       element("header", element("h4", name) + styled("p", "role", role)) + body);
    }

    Html describe(StateId id) {
        const State& state = m_machine.states[id];
        const Html prose = styled("p", {}, isRule(m_machine, id) ? describeRule(*this, id) : Html()) +
                           styled("p", {}, joined({structure(id), inner(state), claim(state), conduct(id)}));
        const bool isIdle = prose.isEmpty() && std::ranges::none_of(state.transitions, [&](TransitionId arrow) {
                                return m_machine.transitions[arrow].isReaction();
                            });
        const Html body = noteOf(state.note) + prose +
                          styled("p", {}, sentenceIf(isIdle, Tr::tr("It only waits here."))) +
                          describeTransitions(*this, id);
        const Html sources = sentenceIf(Tr::tr("Reached from %1."), {listed(links(m_sources.value(id)))});
        return article(id, m_page.stateSwatch(m_position, id) + state.name, joined({role(id), kindTitle(state)}, " · "),
                       element("div", body + styled("p", "aside", sources)) +
                           (state.kind == StateKind::Priority ? tableOfRules(*this, state) : Html()));
    }

    Html role(StateId id) const {
        const StateId parent = m_machine.states[id].parent;
        if (parent == rootState)
            return {};
        const StateKind kind = m_machine.states[parent].kind;
        return fill(kind == StateKind::Priority   ? Tr::tr("rule %2 of %1")
                    : kind == StateKind::Sequence ? Tr::tr("step %2 of %1")
                    : kind == StateKind::Parallel ? Tr::tr("region of %1")
                                                  : Tr::tr("in %1"),
                    {link(parent), static_cast<int>(m_machine.states[parent].children.indexOf(id)) + 1});
    }

    Html structure(StateId id) const {
        const State& state = m_machine.states[id];
        QList<StateId> lasting = state.children;
        lasting.removeIf([&](StateId child) { return traitsOf(m_machine.states[child].kind).isTransient; });
        const Html children = listed(links(lasting));
        switch (state.kind) {
        case StateKind::Plain:
            return joined({lasting.size() > 1 ? fill(Tr::tr("It is in one of %1 at a time."), {children}) : Html(),
                           start(id, Tr::tr("It starts in %1."))});
        case StateKind::Parallel: return sentenceIf(Tr::tr("It runs %1 side by side."), {children});
        case StateKind::Priority: return describePicking(*this, state);
        case StateKind::Sequence:
            return sentenceIf(Tr::tr("It takes these steps in turn, and fails if one of them does: %1."), {children});
        case StateKind::Choice: return Tr::tr("It never stays here, but at once takes the first way that is open.");
        case StateKind::Final: return ending(state);
        case StateKind::History:
        case StateKind::DeepHistory: break;
        }
        return history(id);
    }

    Html ending(const State& state) const {
        if (state.parent == rootState)
            return state.failure ? Tr::tr("Reaching this ends the machine as a failure.")
                                 : Tr::tr("Reaching this ends the machine.");
        return fill(!followsGameRules() ? Tr::tr("Reaching this brings %1 to its end.")
                    : state.failure     ? Tr::tr("Reaching this makes %1 fail.")
                                        : Tr::tr("Reaching this makes %1 succeed."),
                    {link(state.parent)});
    }

    Html history(StateId id) const {
        const State& state = m_machine.states[id];
        const bool isDeep = state.kind == StateKind::DeepHistory;
        const auto mayBeForgotten = [&](StateId other) {
            return isStep(m_machine, other) || isRule(m_machine, other) || !m_machine.states[other].machine.isEmpty();
        };
        return joined(
            {fill(
                 isDeep
                     ? Tr::tr(
                           "It goes back to the states in which it last left %1, at every level, and enters them afresh.")
                     : Tr::tr("It goes back to the state in which it last left %1, and enters that afresh."),
                 {surrounding(state.parent)}),
             sentenceIf(isDeep && followsGameRules() &&
                            std::ranges::any_of(statesInside(m_machine, state.parent), mayBeForgotten),
                        Tr::tr("It does not remember which step or rule it was in.")),
             start(id, Tr::tr("With nothing to go back to, it goes to %1."))});
    }

    Html inner(const State& state) const {
        QList<Html> arguments;
        for (const auto& [name, value] : state.arguments.asKeyValueRange())
            arguments << fill(Tr::tr("%1 set to %2"), {codeOf(name), codeOf(literalText(value))});
        return sentenceIf(arguments.isEmpty() ? Tr::tr("It runs the machine %1.")
                                              : Tr::tr("It runs the machine %1, with %2."),
                          {m_page.machineLink(state.machine), listed(arguments)});
    }

    Html claim(const State& state) const {
        const Html holders = state.limit.isEmpty() || state.limit.toDouble() == 1
                                 ? Html(Tr::tr("only one agent"))
                                 : fill(Tr::tr("at most %1 agents"), {m_words.value(state.limit)});
        return sentenceIf(state.claimScope == ClaimScope::Team
                              ? Tr::tr("To be here it must claim %1, which %2 of its team can hold at a time.")
                              : Tr::tr("To be here it must claim %1, which %2 in the world can hold at a time."),
                          {m_words.value(state.claim), holders});
    }

    Html conduct(StateId id) const {
        const State& state = m_machine.states[id];
        return joined({state.resume ? resuming(state) : Html(),
                       sentenceIf(Tr::tr("On entering, it %1."), {m_words.statements(state.enter)}),
                       sentenceIf(Tr::tr("It %1, and succeeds or fails with that task."),
                                  {state.task.isEmpty() ? Html() : m_words.statements({state.task})}),
                       acting(id), outcomes(id),
                       sentenceIf(Tr::tr("On leaving, it %1."), {m_words.statements(state.exit)})});
    }

    static Html resuming(const State& state) {
        return joined(
            {state.kind == StateKind::Sequence
                 ? Tr::tr(
                       "After an interruption, it begins the step that it was in again, or the next if that one had succeeded.")
                 : Tr::tr("After an interruption, it starts in the state that it was in, and enters that afresh."),
             sentenceIf(Tr::tr("For another %1, it starts from the beginning."), {codeOf(state.rule.each.name)})});
    }

    Html acting(StateId id) const {
        const State& state = m_machine.states[id];
        if (traitsOf(state.kind).isTransient || (state.kind == StateKind::Final && state.parent == rootState))
            return {};
        const bool stops = state.hasOutcomeKeys() && state.children.isEmpty() && state.machine.isEmpty();
        return sentenceIf(stops ? Tr::tr("%2, until it succeeds or fails, it %1.") : Tr::tr("%2, it %1."),
                          {m_words.statements(state.act), isRule(m_machine, id)
                                                              ? Tr::tr("In every think here")
                                                              : Tr::tr("In every think after entering")});
    }

    Html outcomes(StateId id) const {
        const State& state = m_machine.states[id];
        const bool isLeaf = state.children.isEmpty() && state.machine.isEmpty();
        const Html until = isJust(state.until, false) ? Html() : when(state.until);
        const bool hasOwnSuccess = !until.isEmpty() || !(state.task + state.lasts).isEmpty();
        const bool isInstant =
            isStep(m_machine, id) && isLeaf && !hasOwnSuccess && state.until.isEmpty() && state.act.isEmpty();
        const bool succeedsOtherwise = !state.task.isEmpty() || state.kind == StateKind::Sequence;
        return joined(
            {sentenceIf(isLeaf && !hasOwnSuccess && !state.until.isEmpty(), Tr::tr("It never succeeds.")),
             sentenceIf(isInstant, Tr::tr("With nothing to wait for, it succeeds in the next think.")),
             sentenceIf(succeedsOtherwise ? Tr::tr("It also succeeds once %1.") : Tr::tr("It succeeds once %1."),
                        {until}),
             sentenceIf(succeedsOtherwise || !until.isEmpty() ? Tr::tr("It also succeeds after %1.")
                                                              : Tr::tr("It succeeds after %1."),
                        {seconds(state.lasts)}),
             sentenceIf(hasOwnSuccess || isInstant ? Tr::tr("Unless it has succeeded before, it fails if %1.")
                                                   : Tr::tr("It fails if %1."),
                        {when(state.failsIf)}),
             sentenceIf(hasOwnSuccess || !isLeaf ? Tr::tr("If it has not succeeded after %1, it gives up and fails.")
                                                 : Tr::tr("It gives up and fails after %1."),
                        {isInstant ? Html() : seconds(state.timeout)})});
    }

    QHash<StateId, QList<StateId>> m_sources; ///< By target.
};

} // namespace

Html describeStates(Page& page, int machine) {
    const Wording words(page, machine);
    const MachineScope scope(page.document.machines[machine], namesGivenBy(page.document));
    return StateProse(Prose(page, machine, words, scope)).all();
}

} // namespace sandtable::design
