#include "vm/code.h"

#include "compiler/passes/passes.h"
#include "vm/assembler.h"

namespace sandtable::engine {
namespace {

constexpr ir::Options logging{ir::Marks::Log, ir::Previews::IfTheHostSays, true};
constexpr ir::Options explaining{ir::Marks::Reasons, ir::Previews::IfTheHostSays, true};

Code cached(const Program& program, const BytecodeCache::Key& key, const std::function<Bytecode()>& make) {
    std::unique_lock lock(program.bytecodes.mutex);
    std::shared_ptr<const Bytecode>& made = program.bytecodes.made[key];
    if (!made) {
        // A large think takes seconds, and the window's thread may want to watch an expression meanwhile.
        lock.unlock();
        const Arena arena;
        auto fresh = std::make_shared<Bytecode>(make());
        lock.lock();
        if (!made)
            made = std::move(fresh);
    }
    return {made.get(), made->registers, std::vector<const Operation*>(made->deepestCall + 1)};
}

} // namespace

Code Code::quick(const Program& program) {
    return cached(program, {-1}, [&] {
        // Optimising takes about 40 µs for each of these, which an edit during a run has to wait for.
        constexpr std::size_t mostOptimised = 2000;
        if (program.states.size() + program.transitions.size() > mostOptimised)
            return lowerAndAssemble(program, logging);
        ir::Module module = ir::lower(program, logging);
        ir::optimise(module, {.small = 30, .calledOnce = 2000});
        ir::analyseQuestions(module);
        ir::makeVariablesLocal(module);
        return assemble(module);
    });
}

Code Code::forDebugging(const Program& program) {
    const ir::Extras extras{.force = program.machine.rules == RuleSet::Game, .carryOver = ir::Gained::IsSetQuietly};
    return cached(program, {-2}, [&] { return lowerAndAssemble(program, explaining, extras); });
}

Code Code::watching(const Program& program, const Instruction& expression, ir::Frame frame) {
    const BytecodeCache::Key key{static_cast<int>(expression.op),
                                 static_cast<int>(expression.word),
                                 expression.index,
                                 expression.operands.first,
                                 expression.constant.time(),
                                 frame.competing,
                                 frame.function};
    return cached(program, key, [&] { return assemble(ir::lowerWatch(program, logging, expression, frame)); });
}

Bytecode::Entry Code::entry(ir::Role role, int subject) const {
    return bytecode->entries.at(role, subject);
}

} // namespace sandtable::engine
