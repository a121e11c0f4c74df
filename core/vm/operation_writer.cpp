#include "vm/operation_writer.h"

#include "base/lists.h"

namespace sandtable::engine {
namespace {

/// A jump to a jump goes straight on.
const Operation* pastJumps(const Operation* operation) {
    while (operation && operation->code == Opcode::Jump)
        operation = operation->target;
    return operation;
}

} // namespace

int OperationWriter::label(const Operation* function) {
    m_labels.push_back({function});
    return countOf(m_labels) - 1;
}

void OperationWriter::place(int label) {
    m_labels[label].position = countOf(m_operations);
    m_isReached |= m_labels[label].isUsed;
}

void OperationWriter::jump(const Operation& operation, int target, int other) {
    m_operations.push_back(operation);
    m_ways.push_back({target, other});
    for (const int label : {target, other})
        if (label != none)
            m_labels[label].isUsed = true;
    m_isReached = operation.code != Opcode::Jump && operation.code != Opcode::Return;
}

void OperationWriter::jumpByTable(const Operation& operation, int target, std::span<const int> table) {
    jump(operation, target);
    m_ways.back().other = countOf(m_table);
    m_table.insert(m_table.end(), table.begin(), table.end());
    for (const int label : table)
        m_labels[label].isUsed = true;
}

void OperationWriter::goTo(int target) {
    if (m_isReached)
        jump({Opcode::Jump}, target);
}

void OperationWriter::leave() {
    if (m_isReached)
        add({Opcode::Return});
}

/// Pages grow with the bytecode, so that they waste little of a small one and of a large one.
std::span<Operation> OperationWriter::store() {
    std::vector<std::vector<Operation>>& pages = m_code.operations;
    const std::size_t count = m_operations.size();
    if (pages.empty() || pages.back().capacity() - pages.back().size() < count)
        pages.emplace_back().reserve(std::max(count, m_stored / 8));
    m_stored += count;
    return {pages.back().insert(pages.back().end(), m_operations.begin(), m_operations.end()), count};
}

const Operation* OperationWriter::finish() {
    leave();
    const std::span<Operation> stored = store();
    const auto addressOf = [&](int label) -> const Operation* {
        return m_labels[label].function ? m_labels[label].function : &stored[m_labels[label].position];
    };
    const auto destinationOf = [&](int label) { return pastJumps(addressOf(label)); };
    for (std::size_t at = 0; at < stored.size(); ++at)
        stored[at].target = m_ways[at].target == none ? nullptr : addressOf(m_ways[at].target);
    if (!m_table.empty())
        std::ranges::transform(m_table, m_code.tables.emplace_back(m_table.size()).begin(), destinationOf);
    for (std::size_t at = 0; at < stored.size(); ++at) {
        Operation& operation = stored[at];
        operation.target = pastJumps(operation.target);
        if (operation.code == Opcode::Switch)
            operation.table = &m_code.tables.back()[m_ways[at].other];
        else if (m_ways[at].other != none)
            operation.other = destinationOf(m_ways[at].other);
        const bool returns = operation.code == Opcode::Jump && operation.target->code == Opcode::Return;
        operation.run = handlerOf(returns ? *operation.target : operation);
    }
    m_operations.clear();
    m_ways.clear();
    m_labels.clear();
    m_table.clear();
    m_isReached = true;
    return pastJumps(stored.data());
}

} // namespace sandtable::engine
