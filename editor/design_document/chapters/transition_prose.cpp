#include "design_document/chapters/transition_prose.h"

namespace sandtable::design {
namespace {

class TransitionProse : Prose {
public:
    explicit TransitionProse(const Prose& prose) : Prose(prose) {}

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
        constexpr int mostDescribed = 20'000;
        QList<Html> items;
        for (const TransitionId arrow : state.transitions.mid(0, mostDescribed - m_page.describedTransitions))
            items << transition(arrow);
        m_page.describedTransitions += static_cast<int>(items.size());
        if (items.size() < state.transitions.size())
            return listOf("ol", items, "ways") +
                   m_page.leaveOut(Tr::tr("Only the first %1 transitions are described, to keep the page small.")
                                       .arg(mostDescribed));
        const bool goesOn = !items.isEmpty() && id != rootState && isStep(m_machine, id) &&
                            id != m_machine.states[state.parent].children.last();
        return listOf("ol", items, "ways") +
               styled("p", {},
                      sentenceIf(goesOn,
                                 Tr::tr("Once this step has succeeded, the next begins, and this list is not tried.")));
    }
};

} // namespace

Html describeTransitions(const Prose& prose, StateId state) {
    return TransitionProse(prose).transitions(state);
}

} // namespace sandtable::design
