#pragma once

#include "compiler/program.h"

namespace sandtable::engine {

/// Short texts that tell versions of a machine apart. They go by names, and leave out notes and geometry.
class LogicHash {
public:
    /// Without tuning, neither the defaults of parameters nor the points of curves count.
    explicit LogicHash(const Program& program, bool withTuning = true);

    QString ofMachine();
    /// Of one that holds a duration, or whether a task runs or a claim is held: its key and its code. Otherwise empty.
    QString ofSlot(int slot, const QString& key);
    QString ofState(int state) const;
    /// Those two, for all that have one.
    QStringList parts();

private:
    QString ofNode(int node);
    QString ofNodes(std::initializer_list<int> nodes);
    QString ofNodes(Range nodes);
    QString subjectOf(const Instruction& node);
    QString ofDatum(const Datum& datum, bool withValue);
    QString ofStateCode(int state);
    QString stateName(int state) const { return state == none ? QString() : m_program.nameOf(state); }

    const Program& m_program;
    bool m_withTuning;
    bool m_withParameters = false; ///< Whether a parameter that is read counts with its default.
    QHash<std::pair<int, bool>, QString> m_functions;
};

/// Whether a running game can be given another default for it as data.
inline bool isTunable(const Datum& parameter) {
    return !isOpaque(parameter.type) || std::holds_alternative<QPointF>(parameter.initial);
}

} // namespace sandtable::engine
