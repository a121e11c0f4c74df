#include "render/versions/machine_changes.h"

#include "base/lists.h"

#include <QSet>

namespace sandtable::render {
namespace {

QHash<int, int> turnedRound(const QHash<int, int>& pairs) {
    QHash<int, int> turned;
    for (auto pair = pairs.cbegin(); pair != pairs.cend(); ++pair)
        turned[pair.value()] = pair.key();
    return turned;
}

/// Sorts one machine's changes by the part that shows them.
class ChangeSorter {
public:
    ChangeSorter(const Machine& other, Machine drawn, const QHash<int, int>& states, const QHash<int, int>& transitions)
        : m_drawn(std::move(drawn)), m_sorted{other, states} {
        m_sorted.stayed[rootState] = rootState;
        const QHash<int, int> oldStates = turnedRound(states);
        const QHash<int, int> oldTransitions = turnedRound(transitions);
        for (const StateId state : statesInside(m_drawn))
            if (!oldStates.contains(state))
                m_sorted.states[state].isAdded = true;
        for (const TransitionId id : allTransitions(m_drawn))
            if (!oldTransitions.contains(id))
                m_sorted.transitions[id].isAdded = true;
        for (const StateId state : statesInside(other))
            if (!states.contains(state))
                m_sorted.removedStates.insert(state, {});
        for (const TransitionId id : allTransitions(other))
            if (!transitions.contains(id))
                m_sorted.removedTransitions.insert(id, {});
    }

    void add(int change, Item inOther, Item inDrawn) {
        if (inOther.part == Part::State && m_sorted.removedStates.contains(inOther.id))
            m_sorted.removedStates[inOther.id] << change;
        else if (inOther.part == Part::Transition && m_sorted.removedTransitions.contains(inOther.id))
            m_sorted.removedTransitions[inOther.id] << change;
        else if (inDrawn.part == Part::State)
            m_sorted.states[inDrawn.id].changes << change;
        else if (inDrawn.part == Part::Transition)
            m_sorted.transitions[inDrawn.id].changes << change;
    }

    /// What came or went with a state has no change of its own, and gets that state's.
    MachineChanges finish() {
        const auto ofAdded = [this](StateId state) {
            const MachineChanges::Mark mark = m_sorted.states.value(state);
            return mark.isAdded ? mark.changes : QList<int>();
        };
        const auto ofRemoved = [this](StateId state) { return m_sorted.removedStates.value(state); };
        const auto inherit = [](QList<int>& changes, const QList<int>& first, const QList<int>& second = {}) {
            if (changes.isEmpty())
                changes = first.isEmpty() ? second : first;
        };
        const Machine& other = m_sorted.other;
        for (const StateId state : statesInside(m_drawn))
            if (m_sorted.states.contains(state))
                inherit(m_sorted.states[state].changes, ofAdded(m_drawn.states[state].parent));
        for (auto mark = m_sorted.transitions.begin(); mark != m_sorted.transitions.end(); ++mark)
            inherit(mark->changes, ofAdded(m_drawn.transitions[mark.key()].source),
                    ofAdded(m_drawn.transitions[mark.key()].target));
        for (const StateId state : statesInside(other))
            if (m_sorted.removedStates.contains(state))
                inherit(m_sorted.removedStates[state], ofRemoved(other.states[state].parent));
        for (auto gone = m_sorted.removedTransitions.begin(); gone != m_sorted.removedTransitions.end(); ++gone)
            inherit(*gone, ofRemoved(other.transitions[gone.key()].source),
                    ofRemoved(other.transitions[gone.key()].target));
        return m_sorted;
    }

private:
    Machine m_drawn;
    MachineChanges m_sorted;
};

} // namespace

DiagramChanges diagramChangesOf(const diff::Difference& difference, Drawn drawn) {
    const bool isLater = drawn == Drawn::After;
    const QList<Machine>& own = (isLater ? difference.after() : difference.before()).machines;
    const QList<Machine>& others = (isLater ? difference.before() : difference.after()).machines;
    std::map<int, ChangeSorter> sorters;
    for (const diff::MachinePair& pair : difference.machines()) {
        if (pair.before < 0 || pair.after < 0)
            continue;
        if (isLater)
            sorters.try_emplace(pair.after, others[pair.before], own[pair.after], pair.states, pair.transitions);
        else
            sorters.try_emplace(pair.before, others[pair.after], own[pair.before], turnedRound(pair.states),
                                turnedRound(pair.transitions));
    }
    for (int position = 0; position < countOf(difference.changes()); ++position) {
        const diff::Change& change = difference.changes()[position];
        const diff::Place& here = isLater ? change.placeAfter : change.placeBefore;
        const diff::Place& there = isLater ? change.placeBefore : change.placeAfter;
        if (const auto sorter = sorters.find(here.machine); sorter != sorters.end())
            sorter->second.add(position, there.item.value_or(Item()), here.item.value_or(Item()));
    }
    DiagramChanges all;
    for (auto& [machine, sorter] : sorters)
        all[own[machine].id] = std::make_shared<const MachineChanges>(sorter.finish());
    return all;
}

} // namespace sandtable::render
