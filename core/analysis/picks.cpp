#include "analysis/picks.h"

#include "compiler/program.h"

namespace sandtable::proof {

Term Picks::isNoState(const Term& selection) {
    if (selection.known)
        return m_solver.truth(selection.known == engine::noState);
    if (const auto found = m_isNoState.constFind(selection.id); found != m_isNoState.cend())
        return *found;
    const Message made = m_solver.terms()[selection.id];
    const Term ifSo = isNoState(m_solver.term(made.b));
    const Term result = select(m_solver.term(made.a), ifSo, isNoState(m_solver.term(made.c)));
    m_isNoState.insert(selection.id, result);
    return result;
}

/// From the latest write back, so that each is come to once, with all the ways that lead to it.
const Symbolic& Picks::casesOf(const Term& selection) {
    const auto [found, isNew] = m_cases.try_emplace(selection.id);
    if (!isNew)
        return found->second;
    std::map<int, std::vector<Term>, std::greater<>> open{{selection.id, {m_solver.truth(true)}}};
    while (!open.empty()) {
        auto latest = open.extract(open.begin());
        const Term isReached = m_solver.anyOf(std::move(latest.mapped()));
        const Message made = m_solver.terms()[latest.key()];
        if (made.code == Code::Number) {
            found->second.cases[static_cast<int>(made.number)] = isReached;
            continue;
        }
        open[made.b].push_back(isReached && m_solver.term(made.a));
        open[made.c].push_back(isReached && !m_solver.term(made.a));
    }
    return found->second;
}

} // namespace sandtable::proof
