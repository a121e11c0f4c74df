#pragma once

#include "codegen/interface/log_entries.h"

namespace sandtable::codegen {

/// Makes the code that logs a machine's memory. A game writes to variables and parameters directly, so that is noticed
/// by comparing them with copies.
class LogMemory {
public:
    LogMemory(Module& module, LogEntries& entries, const Style& style);

    /// After the machine may have changed variables.
    Block remember() const { return callOf(m_remember); }
    /// After the game may have.
    Block noticeSets() const { return callOf(m_noticeSets); }
    const Block& noticeParameters() const { return m_noticeParameters; }
    /// The variables that have changed since they were last in a line.
    Block results();
    /// The active states, and all else that is not as it is at first.
    Block snapshot() const;

private:
    struct Watched {
        Expr field;
        Expr seen;
        std::optional<Expr> logged; ///< Only for a variable.
    };

    int define(const char* name, Block body);
    Block callOf(int function) const { return function == none ? Block() : evaluate(call(m_module.code, function)); }
    Block logChange(logs::Kind kind, const Expr& field, const Expr& kept);
    Block snapshotOfSlot(int slot) const;

    Module& m_module;
    LogEntries& m_entries;
    std::vector<Watched> m_watched;
    int m_remember = none;
    int m_noticeSets = none;
    Block m_noticeParameters;
};

} // namespace sandtable::codegen
