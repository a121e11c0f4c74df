#include "analysis/reads.h"

namespace sandtable {

using engine::Instruction;
using engine::Op;
using engine::Program;

bool reads(const Program& program, int node, const InstructionTest& test) {
    if (node == engine::none)
        return false;
    const Instruction& instruction = program.code[node];
    for (int operand = instruction.operands.first; operand < instruction.operands.end(); ++operand)
        if (reads(program, operand, test))
            return true;
    return test(instruction) || (instruction.op == Op::Call && functionReads(program, instruction.index, test));
}

bool functionReads(const Program& program, int function, const InstructionTest& test) {
    const engine::FunctionCode& code = program.functions[function];
    return std::ranges::any_of(std::array{code.value, code.each, code.when, code.score},
                               [&](int part) { return reads(program, part, test); });
}

bool readsWord(const Program& program, int node, std::initializer_list<Word> words) {
    return reads(program, node, [&](const Instruction& part) {
        return part.op == Op::Language && std::ranges::count(words, part.word) > 0;
    });
}

bool readsVariable(const Program& program, int node, int variable) {
    return reads(program, node, [&](const Instruction& part) {
        return (part.op == Op::Variable || part.op == Op::Shared) && part.index == variable;
    });
}

bool readsMemory(const Program& program, int node) {
    using enum Op;
    return readsWord(program, node,
                     {Word::InState, Word::TimeInState, Word::Time, Word::Dt, Word::Random, Word::Chance,
                      Word::Succeeded, Word::Failed}) ||
           reads(program, node, [](const Instruction& part) {
               constexpr std::array steady{Constant, Parameter, Input, Operation, Language,
                                           Sensor,   Locate,    Call,  Curve,     Local};
               return std::ranges::count(steady, part.op) == 0;
           });
}

bool isDraw(const Instruction& node) {
    return node.op == Op::Language && (node.word == Word::Random || node.word == Word::Chance);
}

bool isUpdate(const Program& program, const Instruction& statement) {
    return (statement.op == Op::Assign || statement.op == Op::AssignShared) &&
           readsVariable(program, statement.operands.first, statement.index);
}

} // namespace sandtable
