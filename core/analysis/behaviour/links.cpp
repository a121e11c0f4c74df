#include "analysis/behaviour/links.h"

#include "base/lists.h"
#include "compiler/slot_names.h"

#include <set>

namespace sandtable::behaviour {
namespace {

using engine::none;
using engine::noState;
using engine::SlotKind;

/// The slots that may have a counterpart, with what they are called.
QList<std::pair<int, QString>> linkableSlots(const Side& side) {
    const engine::Program& program = *side.probed;
    const std::vector<engine::SlotName> names = engine::namesOfSlots(program);
    QList<std::pair<int, QString>> linkable;
    for (int index = 0; index < countOf(program.layout); ++index) {
        const engine::Slot& slot = program.layout[index];
        if (slot.kind == SlotKind::Child)
            linkable.emplace_back(index, "child of " + side.stateNames[slot.subject]);
        else if (slot.length == 0)
            linkable.emplace_back(index, names[index].key);
        else if (slot.within < proof::Moment().elements)
            linkable.emplace_back(index, names[index].key + '[' + QString::number(slot.within));
    }
    return linkable;
}

} // namespace

Links::Links(const Versions& versions) {
    linkStates(versions);
    linkSlots(versions);
    const engine::Program& before = *versions.before.probed;
    const engine::Program& after = *versions.after.probed;
    for (int index = 0; index < countOf(before.variables); ++index) {
        const engine::Datum& one = before.variables[index];
        const int other = indexNamed(after.variables, one.name);
        if (one.slot == none && other >= 0 && after.variables[other].slot == none &&
            one.type.base == after.variables[other].type.base)
            m_links.push_back({{countOf(before.layout) + index}, {countOf(after.layout) + other}});
    }
}

void Links::linkStates(const Versions& versions) {
    QHash<QString, int> later;
    for (int state = 1; state < versions.after.stateNames.size(); ++state)
        later[versions.after.stateNames[state]] = state;
    const auto endOf = [](const engine::Program& program, int state) {
        return End{program.states[program.selectedBy(state)].childSlot, program.states[state].selector};
    };
    m_laterStates = {noState};
    for (int state = 1; state < versions.before.stateNames.size(); ++state) {
        const int other = m_laterStates.emplace_back(later.value(versions.before.stateNames[state], none));
        if (other != none && !isHistory(versions.before.probed->states[state].kind) &&
            !isHistory(versions.after.probed->states[other].kind))
            m_links.push_back({endOf(*versions.before.probed, state), endOf(*versions.after.probed, other)});
    }
}

/// By name, and those that are left over in the order in which they come.
void Links::linkSlots(const Versions& versions) {
    const auto sortOf = [](const Side& side, int index) {
        return std::pair(side.probed->layout[index].kind, side.probed->layout[index].type.base);
    };
    QHash<QString, int> named;
    std::map<std::pair<SlotKind, expr::Base>, std::set<int>> open;
    for (const auto& [index, name] : linkableSlots(versions.after)) {
        named[name] = index;
        open[sortOf(versions.after, index)].insert(index);
    }
    std::vector<int> leftOver;
    for (const auto& [index, name] : linkableSlots(versions.before)) {
        if (open[sortOf(versions.before, index)].erase(named.value(name, none)) > 0)
            linkSlot(versions, index, named[name]);
        else
            leftOver.push_back(index);
    }
    for (const int index : leftOver)
        if (std::set<int>& others = open[sortOf(versions.before, index)]; !others.empty())
            linkSlot(versions, index, others.extract(others.begin()).value());
}

void Links::linkSlot(const Versions& versions, int before, int after) {
    const engine::Program& program = *versions.before.probed;
    const engine::Slot& slot = program.layout[before];
    if (!ir::isTag(slot.type))
        return m_links.push_back({{before}, {after}});
    m_links.push_back({{before, noState}, {after, noState}});
    if (slot.kind == SlotKind::Child)
        return;
    program.forEachChild(slot.kind == SlotKind::History ? slot.within : slot.subject, [&](int child) {
        if (m_laterStates[child] != none)
            m_links.push_back({{before, child}, {after, m_laterStates[child]}});
    });
}

proof::Term Links::termAt(const proof::Moment& moment, End end) {
    const proof::Symbolic& value = moment.memory[end.place];
    return end.state == none ? value.term : caseOf(moment.subject->solver, value, end.state);
}

bool Links::dropBroken(const proof::Moment& before, const proof::Moment& after) {
    proof::Solver& solver = before.subject->solver;
    const auto isBroken = [&](const Link& link) {
        return !same(termAt(before, link.before), termAt(after, link.after));
    };
    const std::size_t count = m_links.size();
    for (;;) {
        std::vector<proof::Term> broken;
        std::ranges::transform(m_links, std::back_inserter(broken), isBroken);
        if (!solver.findExample(solver.anyOf(broken)))
            return m_links.size() < count;
        solver.prefetch(broken);
        std::erase_if(m_links, [&](const Link& link) { return solver.holds(isBroken(link)); });
    }
}

void Links::unite(proof::Moment& before, proof::Moment& after) const {
    const auto put = [](proof::Moment& moment, End end, const proof::Term& term) {
        proof::Symbolic& value = moment.memory[end.place];
        if (end.state == none)
            value.term = term;
        else if (term.isFalse())
            value.cases.erase(end.state);
        else
            value.cases[end.state] = term;
    };
    for (const Link& link : m_links) {
        const proof::Term earlier = termAt(before, link.before);
        const proof::Term later = termAt(after, link.after);
        before.subject->solver.require(same(earlier, later));
        earlier.known ? put(after, link.after, earlier) : put(before, link.before, later);
    }
}

} // namespace sandtable::behaviour
