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
        : m_page(page), m_position(position), m_machine(page.document.machines[position]), m_words(page, position) {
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
    Html link(StateId id) const { return m_page.stateLink(m_position, id); }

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
                           styled("p", {}, joined({structure(id), inner(state), claim(state), conduct(state)}));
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
        const Html children = listed(links(state.children));
        switch (state.kind) {
        case StateKind::Plain:
            return joined(
                {state.children.size() > 1 ? fill(Tr::tr("It is in one of %1 at a time."), {children}) : Html(),
                 start(id, Tr::tr("It starts in %1."))});
        case StateKind::Parallel: return sentenceIf(Tr::tr("It runs %1 side by side."), {children});
        case StateKind::Priority: return picking(state);
        case StateKind::Sequence:
            return sentenceIf(Tr::tr("It takes these steps in turn, and fails if one of them does: %1."), {children});
        case StateKind::Choice: return Tr::tr("It never stays here, but at once takes the first way that is open.");
        case StateKind::Final:
            return state.parent == rootState ? Html(Tr::tr("Reaching this ends the machine."))
                                             : fill(state.failure ? Tr::tr("Reaching this ends %1 as a failure.")
                                                                  : Tr::tr("Reaching this ends %1 as a success."),
                                                    {link(state.parent)});
        case StateKind::History:
        case StateKind::DeepHistory: break;
        }
        return joined({fill(state.kind == StateKind::History
                                ? Tr::tr("It goes back to the state in which it last left %1.")
                                : Tr::tr("It goes back to exactly where it last left %1, at every level."),
                            {state.parent == rootState ? Html(m_machine.name) : link(state.parent)}),
                       start(id, Tr::tr("With nothing to go back to, it goes to %1."))});
    }

    Html picking(const State& state) const {
        const bool hasScores =
            std::ranges::any_of(state.children, [&](StateId id) { return !m_machine.states[id].rule.score.isEmpty(); });
        return joined({hasScores ? Tr::tr("In every think it follows the rule with the highest score among those that "
                                          "apply. A tie goes to the earlier one.")
                                 : Tr::tr("In every think it follows the first of its rules that applies."),
                       sentenceIf(Tr::tr("The current rule scores %1 more, so that it does not dither."),
                                  {m_words.value(state.margin)})});
    }

    Html rule(StateId id) const {
        const Rule& rule = m_machine.states[id].rule;
        const bool isAlwaysBusy = rule.busy.trimmed() == "true";
        return joined(
            {rule.each == Each() ? Html()
                                 : fill(Tr::tr("This rule is weighed once for each %1 among the %2."),
                                        {codeOf(rule.each.name), m_words.value(rule.each.in)}),
             rule.when.isEmpty() ? Html(Tr::tr("It always applies."))
                                 : fill(Tr::tr("It applies while %1."), {when(rule.when)}),
             sentenceIf(Tr::tr("It scores %1."), {m_words.value(rule.score)}),
             isAlwaysBusy ? Html(Tr::tr("Once it has begun, only an urgent rule can interrupt it."))
                          : sentenceIf(Tr::tr("While %1, only an urgent rule can interrupt it."), {when(rule.busy)}),
             sentenceIf(rule.urgent, Tr::tr("It is urgent, so it can interrupt a busy rule.")),
             sentenceIf(rule.repeat, Tr::tr("Whenever it wins again and is not busy, it starts afresh.")),
             sentenceIf(Tr::tr("It cannot be chosen again within %1 of its last start."), {seconds(rule.cooldown)})});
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
                rule.when.isEmpty() ? Html(Tr::tr("always")) : when(rule.when),
                m_words.value(rule.score),
                rule.busy.trimmed() == "true" ? Html(Tr::tr("it lasts")) : when(rule.busy),
                joined({sentenceIf(rule.urgent, Tr::tr("urgent")), sentenceIf(rule.repeat, Tr::tr("repeats")),
                        sentenceIf(Tr::tr("cooldown %1"), {seconds(rule.cooldown)}),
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
        const Html holders = state.limit.isEmpty() ? Html(Tr::tr("only one agent"))
                                                   : fill(Tr::tr("at most %1 agents"), {m_words.value(state.limit)});
        return sentenceIf(state.claimScope == ClaimScope::Team
                              ? Tr::tr("To be here it must claim %1, which %2 of its team can hold at a time.")
                              : Tr::tr("To be here it must claim %1, which %2 in the world can hold at a time."),
                          {m_words.value(state.claim), holders});
    }

    Html conduct(const State& state) const {
        const bool hasTask = !state.task.isEmpty();
        return joined({sentenceIf(state.resume, Tr::tr("After an interruption, it goes on where it was.")),
                       sentenceIf(Tr::tr("On entering, it %1."), {m_words.statements(state.enter)}),
                       sentenceIf(Tr::tr("It %1, and succeeds or fails with that task."),
                                  {hasTask ? m_words.statements({state.task}) : Html()}),
                       sentenceIf(Tr::tr("While it is here, it %1."), {m_words.statements(state.act)}),
                       state.until.trimmed() == "false"
                           ? Html(Tr::tr("It waits, and never succeeds by itself."))
                           : sentenceIf(hasTask ? Tr::tr("It also succeeds once %1.") : Tr::tr("It succeeds once %1."),
                                        {when(state.until)}),
                       sentenceIf(hasTask ? Tr::tr("It also succeeds after %1.") : Tr::tr("It succeeds after %1."),
                                  {seconds(state.lasts)}),
                       sentenceIf(Tr::tr("It fails if %1."), {when(state.failsIf)}),
                       sentenceIf(Tr::tr("It gives up and fails after %1."), {seconds(state.timeout)}),
                       sentenceIf(Tr::tr("On leaving, it %1."), {m_words.statements(state.exit)})});
    }

    Html event(const QString& name) const {
        return name.startsWith(donePrefix) && m_machine.rules == RuleSet::Game
                   ? fill(Tr::tr("%1 has come to its end"), {m_words.stateNamed(name.mid(donePrefix.size()))})
                   : sentenceIf(Tr::tr("the event %1 comes"), {codeOf(name)});
    }

    Html trigger(const Transition& arrow) const {
        const Html condition = arrow.heldFor.isEmpty() ? when(arrow.when)
                                                       : fill(Tr::tr("%1, for %2 without a break"),
                                                              {when(arrow.when), seconds(arrow.heldFor)});
        const Html cause = arrow.on.isEmpty() || condition.isEmpty()
                               ? event(arrow.on) + condition
                               : fill(Tr::tr("%1, if %2"), {event(arrow.on), condition});
        const Html all =
            joined({sentenceIf(Tr::tr("after %1 here"), {seconds(arrow.after)}),
                    sentenceIf(Tr::tr("every %1"), {seconds(arrow.every)}), sentenceIf(Tr::tr("when %1"), {cause})},
                   ", ");
        return !all.isEmpty()                                             ? all
               : m_machine.states[arrow.source].kind == StateKind::Choice ? Tr::tr("otherwise")
               : arrow.isReaction() ? (arrow.cooldown.isEmpty() ? Tr::tr("in every think") : Tr::tr("again and again"))
                                    : Tr::tr("straight away");
    }

    Html transition(const Transition& arrow) const {
        const Html actions = m_words.statements(arrow.actions);
        const Html deed =
            arrow.isReaction()
                ? fill(Tr::tr("Meanwhile, %2, it %1."),
                       {actions.isEmpty() ? Tr::tr("does nothing") : actions, trigger(arrow)})
                : joined({fill(arrow.target == arrow.source ? Tr::tr("It starts %1 again %2.")
                                                            : Tr::tr("It goes to %1 %2."),
                               {targets(arrow.target, arrow.unknownTarget, arrow.alsoTo), trigger(arrow)}),
                          sentenceIf(Tr::tr("On the way, it %1."), {actions})});
        return joined({sentenceIf("%1.", {styled("strong", {}, arrow.name)}), deed,
                       sentenceIf(arrow.restart, Tr::tr("It enters that state afresh, even if it is there already.")),
                       sentenceIf(Tr::tr("This happens at most once in %1."), {seconds(arrow.cooldown)})}) +
               noteOf(arrow.note);
    }

    Html transitions(StateId id) const {
        QList<Html> items;
        for (const TransitionId arrow : m_machine.states[id].transitions)
            items << transition(m_machine.transitions[arrow]);
        return listOf("ol", items, "ways");
    }

    Page& m_page;
    int m_position;
    const Machine& m_machine;
    Wording m_words;
    QHash<StateId, QList<StateId>> m_sources; ///< By target.
};

} // namespace

Html describeStates(Page& page, int machine) {
    return StateProse(page, machine).all();
}

} // namespace sandtable::design
