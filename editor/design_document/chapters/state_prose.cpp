#include "design_document/chapters/state_prose.h"

#include "base/tr.h"
#include "design_document/chapters/wording.h"
#include "vocabulary/scope.h"

namespace sandtable::design {
namespace {

/// Nothing if the first value is empty, which is how a key that is not set drops its sentence.
Html sentenceIf(const QString& text, const QList<Html>& values) {
    return values.first().isEmpty() ? Html() : fill(text, values);
}

Html sentenceIf(bool isSet, const QString& text) {
    return isSet ? Html(text) : Html();
}

bool isJust(const QString& source, bool truth) {
    const expr::Parsed parsed = expr::parseExpression(source);
    return !parsed.mistake && parsed.tree.kind == expr::Kind::Bool && (parsed.tree.number != 0) == truth;
}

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

class StateProse {
public:
    StateProse(Page& page, int position)
        : m_page(page), m_position(position), m_machine(page.document.machines[position]), m_words(page, position),
          m_scope(m_machine, namesGivenBy(page.document)) {
        for (const TransitionId id : allTransitions(m_machine))
            if (const Transition& arrow = m_machine.transitions[id]; arrow.source != arrow.target)
                if (QList<StateId>& sources = m_sources[arrow.target]; !sources.endsWith(arrow.source))
                    sources << arrow.source;
    }

    Html all() {
        Html articles;
        if (const Html ways = transitions(rootState); !ways.isEmpty())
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
    bool followsGameRules() const { return m_machine.rules == RuleSet::Game; }
    Html link(StateId id) const { return m_page.stateLink(m_position, id); }
    /// What is around the top states is the machine, and not "Any state".
    Html surrounding(StateId id) const { return id == rootState ? Html(m_machine.name) : link(id); }

    QList<Html> links(const QList<StateId>& states) const {
        constexpr int mostNamed = 20;
        QList<Html> all;
        for (const StateId id : states.mid(0, mostNamed))
            all << link(id);
        if (states.size() > mostNamed)
            all << Tr::tr("%1 more").arg(states.size() - mostNamed);
        return all;
    }

    Html when(const QString& source) const { return source.isEmpty() ? Html() : m_words.condition(source); }
    Html seconds(const QString& source) const { return source.isEmpty() ? Html() : m_words.duration(source); }

    /// A state, or the name that a file gave in place of one, and the further ones that `scxml` rules allow.
    Html targets(StateId first, const QString& unknown, const QStringList& further) const {
        QList<Html> all{!unknown.isEmpty() ? fill(Tr::tr("“%1” (there is no such state)"), {unknown})
                        : first == noId    ? Html()
                                           : link(first)};
        for (const QString& name : further)
            all << m_words.stateNamed(name);
        return listed(all);
    }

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
        const Html prose = styled("p", {}, isRule(m_machine, id) ? rule(id) : Html()) +
                           styled("p", {}, joined({structure(id), inner(state), claim(state), conduct(id)}));
        const bool isIdle = prose.isEmpty() && std::ranges::none_of(state.transitions, [&](TransitionId arrow) {
                                return m_machine.transitions[arrow].isReaction();
                            });
        const Html body = noteOf(state.note) + prose +
                          styled("p", {}, sentenceIf(isIdle, Tr::tr("It only waits here."))) + transitions(id);
        const Html sources = sentenceIf(Tr::tr("Reached from %1."), {listed(links(m_sources.value(id)))});
        return article(id, m_page.stateSwatch(m_position, id) + state.name, joined({role(id), kindTitle(state)}, " · "),
                       element("div", body + styled("p", "aside", sources)) +
                           (state.kind == StateKind::Priority ? ruleTable(state) : Html()));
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
        case StateKind::Priority: return joined({picking(state), exceptionsToPicking(state)});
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

    bool hasRule(const State& priority, bool (*isSuch)(const State&)) const {
        return std::ranges::any_of(priority.children, [&](StateId id) { return isSuch(m_machine.states[id]); });
    }

    Html picking(const State& state) const {
        const bool hasScores = hasRule(state, [](const State& one) { return !one.rule.score.isEmpty(); });
        if (!hasScores && state.margin.isEmpty())
            return Tr::tr("In every think it follows the first of its rules that applies.");
        if (!hasScores && state.margin.toDouble() > 0)
            return Tr::tr(
                "It keeps to the current rule for as long as that applies. Otherwise it follows the first of its rules that applies.");
        return joined(
            {Tr::tr(
                 "In every think it follows the rule with the highest score among those that apply. A tie goes to the earlier one."),
             sentenceIf(hasRule(state, [](const State& one) { return one.rule.score.isEmpty(); }),
                        Tr::tr("A rule without a score has 0.")),
             sentenceIf(Tr::tr("The current rule scores %1 more."), {m_words.value(state.margin)})});
    }

    Html exceptionsToPicking(const State& state) const {
        const auto canEnd = [](const State& one) {
            return one.hasOutcomeKeys() || !one.children.isEmpty() || !one.machine.isEmpty();
        };
        return joined(
            {sentenceIf(hasRule(state, [](const State& one) { return !(one.rule.cooldown + one.claim).isEmpty(); }),
                        Tr::tr("It passes over a rule that must wait for a cooldown or a claim.")),
             sentenceIf(
                 hasRule(state, [](const State& one) { return !one.rule.busy.isEmpty(); }),
                 Tr::tr("A busy rule goes on even if it no longer applies, and only urgent ones compete with it.")),
             sentenceIf(
                 hasRule(state, canEnd),
                 Tr::tr(
                     "A rule that has succeeded or failed is no longer current, and starts afresh if it wins again.")),
             sentenceIf(!state.margin.isEmpty() && hasRule(state, [](const State& one) { return one.rule.repeat; }),
                        Tr::tr("A rule that repeats counts as current only while it is busy."))});
    }

    /// The name of its member, if it is a rule that holds on to one and has a cooldown for each.
    Html keptMember(StateId id) const {
        const State& state = m_machine.states[id];
        return !state.claim.isEmpty() || m_scope.memberTypeOf(id) == expr::Base::Position ? codeOf(state.rule.each.name)
                                                                                          : Html();
    }

    Html rule(StateId id) const {
        const Rule& rule = m_machine.states[id].rule;
        const bool hasMembers = rule.each != Each();
        const Html kept = keptMember(id);
        return joined(
            {hasMembers ? fill(Tr::tr("This rule is weighed once for each %1 among the %2."),
                               {codeOf(rule.each.name), m_words.value(rule.each.in)})
                        : Html(),
             !rule.when.isEmpty() && !isJust(rule.when, true) ? fill(Tr::tr("It applies while %1."), {when(rule.when)})
             : hasMembers                                     ? Tr::tr("It applies to each of them.")
                                                              : Tr::tr("It always applies."),
             sentenceIf(Tr::tr("It scores %1."), {m_words.value(rule.score)}),
             sentenceIf(
                 Tr::tr("Its current %1 is weighed even when no longer among them, and wins a tie with the others."),
                 {kept}),
             isJust(rule.busy, true) ? Html(Tr::tr("It is busy for as long as it lasts."))
                                     : sentenceIf(Tr::tr("It is busy while %1."), {when(rule.busy)}),
             sentenceIf(rule.urgent, Tr::tr("It is urgent, so it competes even with a busy rule.")),
             sentenceIf(rule.repeat, Tr::tr("Whenever it wins again and is not busy, it starts afresh.")),
             sentenceIf(
                 kept.isEmpty()
                     ? Tr::tr("It cannot be chosen again within %1 of its last start.")
                     : Tr::tr("It cannot be chosen again for the same %2 within %1 of its last start for that one."),
                 {seconds(rule.cooldown), kept})});
    }

    Html ruleTable(const State& priority) const {
        QList<QList<Html>> rows;
        for (const StateId id : priority.children) {
            if (!m_page.describes(m_position, id))
                break;
            const State& state = m_machine.states[id];
            const Rule& rule = state.rule;
            rows << QList<Html>{
                link(id),
                sentenceIf(Tr::tr("%1 among the %2"), {codeOf(rule.each.name), m_words.value(rule.each.in)}),
                rule.when.isEmpty() || isJust(rule.when, true) ? Html(Tr::tr("always")) : when(rule.when),
                m_words.value(rule.score),
                isJust(rule.busy, true) ? Html(Tr::tr("it lasts")) : when(rule.busy),
                joined({sentenceIf(rule.urgent, Tr::tr("urgent")), sentenceIf(rule.repeat, Tr::tr("repeats")),
                        sentenceIf(keptMember(id).isEmpty() ? Tr::tr("cooldown %1") : Tr::tr("cooldown %1 for each %2"),
                                   {seconds(rule.cooldown), keptMember(id)}),
                        sentenceIf(Tr::tr("claims %1"), {m_words.value(state.claim)})},
                       ", ")};
        }
        return tableOf(
            {Tr::tr("Rule"), Tr::tr("For each"), Tr::tr("When"), Tr::tr("Score"), Tr::tr("Busy while"), Tr::tr("Also")},
            rows);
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

    Html event(const QString& name) const {
        if (followsGameRules())
            return name.startsWith(donePrefix)
                       ? fill(Tr::tr("%1 comes to its end"), {m_words.stateNamed(name.mid(donePrefix.size()))})
                       : sentenceIf(Tr::tr("the event %1 comes"), {codeOf(name)});
        QList<Html> names;
        for (const QString& prefix :
             eventPrefixes(name, [&](const QString& state) { return m_scope.stateNamed(state) != noId; })) {
            if (prefix == anyEvent)
                return Tr::tr("any event comes");
            names << codeOf(prefix) << codeOf(prefix + ".*");
        }
        return sentenceIf(Tr::tr("the event %1 comes"), {joined(names, Tr::tr(" or "))});
    }

    /// Nothing if it waits for nothing.
    Html trigger(const Transition& arrow) const {
        const Html condition = arrow.heldFor.isEmpty() ? when(arrow.when)
                                                       : fill(Tr::tr("it has been true for %2 without a break that %1"),
                                                              {when(arrow.when), seconds(arrow.heldFor)});
        const Html moments =
            joined({sentenceIf(Tr::tr("every %1"), {seconds(arrow.every)}),
                    arrow.on.isEmpty() ? Html()
                                       : fill(arrow.every.isEmpty() ? Tr::tr("when %1") : Tr::tr("if %1 just then"),
                                              {event(arrow.on)})},
                   ", ");
        const Html wait = sentenceIf(arrow.source == rootState ? Tr::tr("once it has run for %1")
                                     : arrow.isReaction()      ? Tr::tr("once it has been here for %1")
                                                               : Tr::tr("after %1 here"),
                                     {seconds(arrow.after)});
        if (!moments.isEmpty())
            return joined({wait, moments, sentenceIf(Tr::tr("if %1"), {condition})}, ", ");
        if (!arrow.isReaction())
            return joined({wait, sentenceIf(Tr::tr("when %1"), {condition})}, ", ");
        // Having no target, it is still enabled after it has fired.
        const Html rhythm =
            arrow.cooldown.isEmpty() && followsGameRules() ? Tr::tr("in every think") : Tr::tr("again and again");
        return joined({rhythm, joined({wait, sentenceIf(Tr::tr("while %1"), {condition})}, Tr::tr(" and "))});
    }

    Html moment(TransitionId id) const {
        const Transition& arrow = m_machine.transitions[id];
        const State& source = m_machine.states[arrow.source];
        if (Html words = trigger(arrow);
            !words.isEmpty() && !(source.kind == StateKind::Choice && isJust(arrow.when, true)))
            return words;
        if (source.kind == StateKind::Choice)
            return id == source.transitions.first() ? Tr::tr("straight away") : Tr::tr("otherwise");
        return !arrow.cooldown.isEmpty()                         ? Tr::tr("as soon as it may")
               : followsGameRules() && arrow.source != rootState ? Tr::tr("in the next think")
                                                                 : Tr::tr("straight away");
    }

    Html holding(TransitionId id) const {
        const Transition& arrow = m_machine.transitions[id];
        if (!followsGameRules() || arrow.restart || arrow.target == noId ||
            !isInside(m_machine, arrow.target, arrow.source))
            return {};
        const State& target = m_machine.states[arrow.target];
        if (target.kind == StateKind::Choice || (target.kind == StateKind::Final && target.parent == rootState))
            return {};
        return fill(id == m_machine.states[arrow.source].transitions.last()
                        ? Tr::tr("If it is in %1 already, nothing happens.")
                        : Tr::tr("If it is in %1 already, nothing happens, and the rest of this list is not tried."),
                    {isHistory(target.kind) ? surrounding(target.parent) : link(arrow.target)});
    }

    Html transition(TransitionId id) const {
        const Transition& arrow = m_machine.transitions[id];
        const Html actions = m_words.statements(arrow.actions);
        const Html deed =
            arrow.isReaction()
                ? fill(Tr::tr("Meanwhile, %2, it %1."),
                       {actions.isEmpty() ? Tr::tr("does nothing") : actions, moment(id)})
                : joined(
                      {fill(arrow.target == arrow.source ? Tr::tr("It leaves %1 and enters it again %2.")
                                                         : Tr::tr("It goes to %1 %2."),
                            {targets(arrow.target, arrow.unknownTarget, arrow.alsoTo), moment(id)}),
                       sentenceIf(Tr::tr("On the way, it %1."), {actions}),
                       sentenceIf(arrow.restart, Tr::tr("It enters that state afresh, even if it is there already."))});
        return joined({sentenceIf("%1.", {styled("strong", {}, arrow.name)}), deed,
                       sentenceIf(Tr::tr("This happens at most once in %1."), {seconds(arrow.cooldown)}),
                       holding(id)}) +
               noteOf(arrow.note);
    }

    Html transitions(StateId id) const {
        const State& state = m_machine.states[id];
        QList<Html> items;
        for (const TransitionId arrow : state.transitions)
            items << transition(arrow);
        const bool goesOn = !items.isEmpty() && id != rootState && isStep(m_machine, id) &&
                            id != m_machine.states[state.parent].children.last();
        return listOf("ol", items, "ways") +
               styled("p", {},
                      sentenceIf(goesOn,
                                 Tr::tr("Once this step has succeeded, the next begins, and this list is not tried.")));
    }

    Page& m_page;
    int m_position;
    const Machine& m_machine;
    Wording m_words;
    MachineScope m_scope;
    QHash<StateId, QList<StateId>> m_sources; ///< By target.
};

} // namespace

Html describeStates(Page& page, int machine) {
    return StateProse(page, machine).all();
}

} // namespace sandtable::design
