#pragma once

#include "compiler/ir/ir.h"

namespace sandtable::ir {

/// A value for each role and subject of a function. Neighbouring subjects are neighbours in memory.
template <class Entry>
class ByRole {
public:
    /// What it has for those that were never set.
    explicit ByRole(Entry absent = {}) : m_absent(absent) {}

    Entry at(Role role, int subject) const {
        const auto [row, column] = placeOf(role, subject);
        return row < m_rows.size() && column < m_rows[row].size() ? m_rows[row][column] : m_absent;
    }

    void set(Role role, int subject, Entry entry) {
        const auto [row, column] = placeOf(role, subject);
        if (row >= m_rows.size())
            m_rows.resize(row + 1);
        if (column >= m_rows[row].size())
            m_rows[row].resize(column + 1, m_absent);
        m_rows[row][column] = entry;
    }

private:
    static std::pair<std::size_t, std::size_t> placeOf(Role role, int subject) {
        return {static_cast<std::size_t>(role), static_cast<std::size_t>(subject - none)};
    }

    Entry m_absent;
    std::vector<std::vector<Entry>> m_rows;
};

} // namespace sandtable::ir
