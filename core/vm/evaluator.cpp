#include "vm/evaluator.h"

namespace sandtable::engine {

void Evaluator::bind(ConstMemory memory, Host& host, Milliseconds now) {
    bindForWatching(memory, host, now);
    m_interpreter.host = &host;
}

void Evaluator::bindForWatching(ConstMemory memory, Senses& senses, Milliseconds now) {
    // No expression writes to memory.
    m_interpreter.bind(const_cast<Value*>(memory.data()), senses, nullptr, now);
}

Value Evaluator::value(const Instruction& node) {
    Code code = Code::watching(program(), node, m_locals.frame);
    return m_interpreter.call(code, code.entry(ir::Role::Watch), m_locals.values);
}

std::optional<Value> Evaluator::watch(const Instruction& node) {
    ++m_interpreter.think;
    return recall(node);
}

std::optional<Value> Evaluator::recall(const Instruction& node) {
    Host* host = std::exchange(m_interpreter.host, nullptr);
    senses().beginLook(&m_interpreter.lacksValue);
    const Value result = value(node);
    senses().beginLook(nullptr);
    m_interpreter.host = host;
    const bool isMissing = std::exchange(m_interpreter.lacksValue, false);
    m_wasUnknown = !std::exchange(m_interpreter.neededChance, false) && isMissing;
    return isMissing ? std::nullopt : std::optional(result);
}

} // namespace sandtable::engine
