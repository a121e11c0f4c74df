#pragma once

#include "sim/simulation.h"

namespace sandtable::debug {

/// A number or condition of the designer's, read off an agent as its machine would see it. The run is left as it is.
class Probe {
public:
    explicit Probe(QString expression = {}) : m_expression(std::move(expression)) {}
    /// A rule's score, while its `when` holds.
    explicit Probe(StateId rule) : m_rule(rule) {}

    /// True is 1. Nothing for an agent that has stopped, for a mistake, or if chance decides or the value is not known.
    std::optional<double> read(const sim::Debuggee& debuggee, int agent);
    /// What it looks at: "OwnHealth = 31".
    QStringList readings(const sim::Debuggee& debuggee, int agent);
    /// Why it cannot be read off this agent, or nothing.
    QString mistakeFor(const sim::Debuggee& debuggee, int agent);

private:
    struct Built {
        std::shared_ptr<const void> originals; ///< Kept, so that no other program gets the address of one.
        std::shared_ptr<const engine::Program> program;
        QString mistake;
    };

    const Built& builtFor(const sim::Debuggee& debuggee, int agent);
    std::optional<double> readScore(const sim::Debuggee& debuggee, int agent) const;

    QString m_expression;
    StateId m_rule = noId;
    QHash<const engine::Program*, Built> m_built;
};

} // namespace sandtable::debug
