#pragma once

#include "model/site.h"
#include "sim/simulation.h"

#include <set>

namespace sandtable::trials {

/// Which states have been entered, which transitions have fired and which outcomes have arisen, over any number of
/// runs.
class Visits {
public:
    /// After each tick.
    void note(const sim::Debuggee& debuggee);
    void add(const Visits& other) { m_seen.insert(other.m_seen.begin(), other.m_seen.end()); }
    std::size_t count() const { return m_seen.size(); }
    /// `machine` is an id. False if that was known.
    bool add(int machine, Item item, engine::Outcome outcome = {}) {
        return m_seen.emplace(machine, item.part, item.id, outcome).second;
    }
    bool include(int machine, Item item, engine::Outcome outcome = {}) const {
        return m_seen.contains({machine, item.part, item.id, outcome});
    }

private:
    void noteState(int machine, const engine::Program& program, int state);

    std::set<std::tuple<int, Part, int, engine::Outcome>> m_seen;
};

struct Tally {
    int total = 0;
    QStringList missedNames;

    int covered() const { return total - static_cast<int>(missedNames.size()); }
};

struct Coverage {
    QString machine;
    Tally states; ///< Without rules, and without histories, which are never active.
    Tally transitions;
    Tally rules;
    Tally outcomes; ///< Each success and failure that a state's own keys or steps allow.
};

/// For each of the document's machines.
QList<Coverage> coverageOf(const Document& document, Visits visits);

} // namespace sandtable::trials
