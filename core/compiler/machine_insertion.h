#pragma once

#include "compiler/problem.h"
#include "vocabulary/scope.h"

namespace sandtable::engine {

/// Finds the items of a list that only grows.
template <class T>
class Lookup {
public:
    explicit Lookup(QList<T>& items) : m_items(items) {}

    void append(const T& item) { m_items << item; }
    const T* find(const QString& name) {
        for (; m_seen < m_items.size(); ++m_seen)
            if (!m_positions.contains(m_items.at(m_seen).name))
                m_positions.insert(m_items.at(m_seen).name, m_seen);
        const qsizetype position = m_positions.value(name, -1);
        return position < 0 ? nullptr : &m_items.at(position);
    }

private:
    QList<T>& m_items;
    QHash<QString, qsizetype> m_positions;
    qsizetype m_seen = 0;
};

/// The declarations of a machine that others are written into, by name.
struct Declared {
    explicit Declared(Machine& machine)
        : parameters(machine.parameters), variables(machine.variables), inputs(machine.inputs),
          actions(machine.actions), functions(machine.functions), curves(machine.curves), events(machine.events),
          enums(machine.enums) {}

    /// Whether it is among declaredNames().
    bool has(const QString& name) {
        return parameters.find(name) || variables.find(name) || inputs.find(name) || actions.find(name) ||
               functions.find(name) || curves.find(name);
    }

    Lookup<Declaration> parameters;
    Lookup<Declaration> variables;
    Lookup<Declaration> inputs;
    Lookup<Action> actions;
    Lookup<FunctionDefinition> functions;
    Lookup<Curve> curves;
    Lookup<Event> events;
    Lookup<Enum> enums;
};

/// As opposed to the document's.
bool isOwnFunctionOrCurve(const Machine& machine, const expr::Binding& binding);

/// Writes one machine, itself already inlined, into one state of another. `declared` is of the outer one.
void insertMachine(Machine& outer, Declared& declared, StateId host, const MachineScope& inner, const Report& report);

} // namespace sandtable::engine
