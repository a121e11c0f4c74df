#pragma once

#include "vm/bytecode.h"

namespace sandtable::engine {

/// Adds operations to a bytecode, a function at a time. Jumps go to labels, which become addresses at its end.
class OperationWriter {
public:
    explicit OperationWriter(Bytecode& code) : m_code(code) {}

    /// One that is yet to be placed, or else is at a function that is finished.
    int label(const Operation* function = nullptr);
    void place(int label);

    void add(const Operation& operation) { jump(operation, ir::none); }
    void jump(const Operation& operation, int target, int other = ir::none);
    /// A Switch, with a label for each of its values.
    void jumpByTable(const Operation& operation, int target, std::span<const int> table);
    /// These two add nothing where nothing leads.
    void goTo(int target);
    void leave();

    /// Gives where the function begins.
    const Operation* finish();

private:
    struct Label {
        const Operation* function = nullptr;
        int position = ir::none;
        bool isUsed = false;
    };

    /// Where an operation goes.
    struct Ways {
        int target = ir::none;
        int other = ir::none; ///< For a Switch, a position in m_table.
    };

    std::span<Operation> store();

    Bytecode& m_code;
    std::size_t m_stored = 0;
    std::vector<Operation> m_operations;
    std::vector<Ways> m_ways; ///< By operation.
    std::vector<Label> m_labels;
    std::vector<int> m_table;
    bool m_isReached = true; ///< Whether anything leads to the next operation.
};

} // namespace sandtable::engine
