#include "design_document/chapters/rule_prose.h"

namespace sandtable::design {
namespace {

class RuleProse : Prose {
public:
    explicit RuleProse(const Prose& prose) : Prose(prose) {}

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
};

} // namespace

Html describePicking(const Prose& prose, const State& priority) {
    const RuleProse rules(prose);
    return joined({rules.picking(priority), rules.exceptionsToPicking(priority)});
}

Html describeRule(const Prose& prose, StateId rule) {
    return RuleProse(prose).rule(rule);
}

Html tableOfRules(const Prose& prose, const State& priority) {
    return RuleProse(prose).ruleTable(priority);
}

} // namespace sandtable::design
