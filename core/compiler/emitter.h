#pragma once

#include "compiler/problem.h"
#include "compiler/program.h"
#include "vocabulary/scope.h"

namespace sandtable::engine {

inline bool isTooLarge(const Program& program) {
    return program.code.size() > limits::programSize;
}

/// Checks a machine's expressions and statements, and appends their instructions to its program.
class Emitter {
public:
    Emitter(Program& program, const MachineScope& scope, const Report& report)
        : m_program(program), m_scope(scope), m_report(report) {}

    /// `holder` is the state that `timeInState` refers to. Gives `none` for an empty source.
    int expression(const Site& site, const QString& source, int holder);
    Range statements(Site site, const QStringList& sources, int holder);
    /// The event's number, which it gets at its first mention.
    int event(const QString& name);
    /// Checks the machine's functions, also those that nothing calls.
    void ownFunctions();
    /// Whether anything so far has used `dt` or `every`.
    bool needsThinkTimes() const { return m_needsThinkTimes; }

private:
    /// Where the text is written that is being emitted, or that calls the function which is.
    struct Place {
        Site site;
        int holder = 0;
        bool drawsAfresh = false; ///< Otherwise each call of `random` or `chance` draws at most once in a think.
    };

    int function(int declared);
    int partOfFunction(int declared, Field field, const QString& source);
    void report(const Site& site, ProblemCode code, const QString& message) const;
    Range reserve(int count);
    void emitSource(int at, const Site& site, const QString& source);
    void emitNode(int at, const expr::Node& node);
    Range operands(std::span<const expr::Node> nodes, std::span<const expr::Parameter> parameters = {});
    Instruction instructionFor(const expr::Node& node);
    Instruction named(const expr::Node& node);
    Instruction builtin(const expr::Node& node);
    Instruction language(const expr::Node& node, Word word);

    Program& m_program;
    const MachineScope& m_scope;
    const Report& m_report;
    QHash<QString, int> m_events;
    QHash<QString, int> m_calls;
    QHash<int, int> m_functions; ///< By their position in the scope: the latest code of each.
    Place m_place;
    bool m_isRepeating = false; ///< In a function whose mistakes have been reported.
    bool m_needsThinkTimes = false;
};

} // namespace sandtable::engine
