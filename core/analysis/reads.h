#pragma once

#include "compiler/program.h"

#include <functional>

/// What an expression of a program depends on, also through the functions that it calls. An absent one reads nothing.
namespace sandtable {

using InstructionTest = std::function<bool(const engine::Instruction&)>;

/// Whether anything in it satisfies `test`.
bool reads(const engine::Program& program, int node, const InstructionTest& test);
bool functionReads(const engine::Program& program, int function, const InstructionTest& test);
bool readsWord(const engine::Program& program, int node, std::initializer_list<Word> words);
bool readsVariable(const engine::Program& program, int node, int variable);
/// Whether it can differ between two moments of one think, or between two places in the machine.
bool readsMemory(const engine::Program& program, int node);
bool isDraw(const engine::Instruction& node);
/// Whether a statement sets a variable to something that depends on that same variable.
bool isUpdate(const engine::Program& program, const engine::Instruction& statement);

} // namespace sandtable
