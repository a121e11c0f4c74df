#pragma once

#include "model/site.h"
#include "sim/debuggee.h"

namespace sandtable::debug {

/// Where a state or transition of a program is drawn.
struct Origin {
    int machine = noId; ///< Its id.
    Item item;

    bool operator==(const Origin&) const = default;
};

/// Leads from an agent's program, which has a copy of an inner machine in each state that runs it, back to the machines
/// as they were written. A use is known by that state of the program, and the agent's own machine by the root.
class Origins {
public:
    /// The agent must have a program. It is good until the debuggee changes.
    Origins(const sim::Debuggee& debuggee, int agent);

    Origin of(Item item) const;
    /// The use whose copy holds it.
    StateId useOf(Item item) const { return placeOf(item).use; }
    /// Those of the machine with this id, at any depth, in document order.
    QList<StateId> usesOf(int machine) const;
    /// The first of those that is active, or else the first, or `noId`.
    StateId presentUseOf(int machine) const;
    /// The program's id, in the present use, for a state or transition; `noId` if it has none.
    int copyOf(const Origin& origin) const;

    /// A condition in a machine's own words, as the program would have it: once for each use.
    QStringList copiesOfCondition(int machine, const QString& condition) const;
    /// A piece of the text of one of the program's items, with the names that its own machine has.
    QString asWritten(Item item, QString text) const;

private:
    struct Place {
        const Machine* machine = nullptr;
        int id = noId;
        StateId use = rootState;
    };

    Place placeOf(Item item) const;
    Place insideOf(const Place& place, StateId copy) const;
    void addUses(QList<StateId>& uses, int machine, const Place& place, StateId copy) const;
    StateId copyOfState(const Machine& machine, StateId state, StateId use) const;

    const engine::Program& m_program;
    engine::ConstMemory m_memory;
    const Machine& m_whole;
    const Machine& m_own;
    const QList<Machine>& m_machines;
};

/// Whether the agent runs the machine with this id, as its own or inside a state.
bool runsMachine(const sim::Debuggee& debuggee, int agent, int machine);

} // namespace sandtable::debug
