#include "vm/assembler.h"

#include "base/lists.h"
#include "compiler/ir/reach.h"
#include "vm/operation_writer.h"

#include <QSet>

namespace sandtable::engine {
namespace {

using expr::Operator;
using ir::Does;
using ir::Expr;
using ir::Form;
using ir::Primitive;
using ir::Service;

/// Makes the operations for one function after another.
class Assembler : OperationWriter {
public:
    /// `recalled` are the questions of which some place cannot tell whether they have been asked.
    Assembler(Bytecode& code, const Program& program, QSet<int> recalled = {})
        : OperationWriter(code), m_code(code), m_program(program), m_recalled(std::move(recalled)) {
        m_code.registers.resize(1);
        m_unused = temporaries(1);
    }

    /// After those that it calls. `variables` is how many the module has so far.
    void addFunction(int index, const ir::Function& function, int variables) {
        while (countOf(m_variables) < variables)
            m_variables.push_back(temporaries(1).index);
        m_own = {.parameters = countOf(m_parameters),
                 .result = (function.result == expr::Base::Nothing ? m_unused : temporaries(1)).index};
        for (const Expr& parameter : function.parameters)
            m_parameters.push_back(operand(parameter));
        block(function.body, true);
        m_own.first = finish();
        m_functions.resize(std::max(countOf(m_functions), index + 1));
        m_functions[index] = m_own;
        m_code.deepestCall = std::max<std::size_t>(m_code.deepestCall, m_own.deepestCall);
        if (function.isRoot)
            m_code.entries.set(
                function.role, function.subject,
                {m_own.first, function.parameters.empty() ? 0 : m_parameters[m_own.parameters].index, m_own.result});
    }

private:
    /// What its callers need to know of a function.
    struct Callee {
        const Operation* first = nullptr;
        int parameters = 0; ///< In m_parameters.
        int result = 0;     ///< A register.
        int deepestCall = 0;
    };

    static Operand resultOf(const Callee& function) { return {Operand::Register, function.result}; }
    void move(Operand to, Operand from) { add({.code = Opcode::Move, .a = to, .b = from}); }

    Operand temporaries(int count) {
        m_code.registers.resize(m_code.registers.size() + count);
        return {Operand::Register, countOf(m_code.registers) - count};
    }

    Operand constant(Value value) {
        Operand& kept = m_constants[value.bits];
        if (kept.index == 0) {
            kept = temporaries(1);
            m_code.registers.back() = value;
        }
        return kept;
    }

    /// Where its value is, once any code for it has run.
    Operand operand(const Expr& node) {
        if (node.form == Form::Constant)
            return constant(node.constant);
        if (node.form == Form::Slot || node.form == Form::Variable)
            return node.form == Form::Slot ? Operand{Operand::Slot, node.index}
                                           : Operand{Operand::Register, m_variables[node.index]};
        if (node.form == Form::Once)
            return once(node);
        if (node.form == Form::Primitive && node.primitive == Primitive::Now)
            return Bytecode::now;
        const Operand result = temporaries(1);
        compute(node, result);
        return result;
    }

    /// With the node's index, and its operands side by side.
    Operation withArguments(Opcode code, const Expr& node, Operand result = {}) {
        const int count = countOf(node.operands);
        const Operand first = count == 0 ? Operand() : count == 1 ? operand(node.operands[0]) : temporaries(count);
        for (int index = 0; index < count && count > 1; ++index) {
            if (node.operands[index].form == Form::Constant)
                m_code.registers[first.index + index] = node.operands[index].constant;
            else
                compute(node.operands[index], {Operand::Register, first.index + index});
        }
        return {
            .code = code, .count = static_cast<std::uint16_t>(count), .subject = node.index, .a = result, .b = first};
    }

    Operation onNode(Opcode code, const Expr& call, Operand result = {}) {
        Operation operation = withArguments(code, call, result);
        const std::vector<Instruction>& nodes = m_program.code;
        operation.node = &nodes[code == Opcode::Locate ? nodes[call.index].operands.first : call.index];
        return operation;
    }

    void arithmetic(Opcode code, const Expr& node, Operand result) {
        const Operand first = operand(node.operands[0]);
        add({.code = code,
             .a = result,
             .b = first,
             .c = node.operands.size() > 1 ? operand(node.operands[1]) : Operand()});
    }

    template <class Compute>
    void choose(const Expr& condition, const Compute& one) {
        const int otherwise = label();
        const int end = label();
        test(condition, false, otherwise);
        one(true);
        goTo(end);
        place(otherwise);
        one(false);
        place(end);
    }

    void computeTruth(const Expr& condition, Operand result) {
        choose(condition, [&](bool holds) { move(result, constant(Value::ofTruth(holds))); });
    }

    void compute(const Expr& node, Operand result) {
        switch (node.form) {
        case Form::Constant:
        case Form::Slot:
        case Form::Once:
        case Form::Variable: return move(result, operand(node));
        case Form::Call:
            jump({Opcode::Call}, callWithArguments(node));
            return node.type == expr::Base::Nothing ? void() : move(result, resultOf(m_functions[node.index]));
        case Form::Operation: return operation(node, result);
        case Form::Primitive: return primitive(node, result);
        case Form::Service: return service(node, result);
        case Form::Mark: return mark(node, result);
        case Form::Foreign: throw std::logic_error("only an export defines this");
        }
    }

    /// Gives its label. A later argument may call the same function, which has only one register for each parameter.
    int callWithArguments(const Expr& node) {
        const Callee& callee = m_functions[node.index];
        const int count = countOf(node.operands);
        const auto calls = [](const Expr& argument) {
            return ir::anyNode(argument, [](const Expr& part) { return part.form == Form::Call; });
        };
        const bool needsCopies = count > 1 && std::any_of(node.operands.begin() + 1, node.operands.end(), calls);
        const Operand copies = needsCopies ? withArguments(Opcode::Call, node).b : Operand();
        for (int index = 0; index < count; ++index)
            if (const Operand parameter = m_parameters[callee.parameters + index]; needsCopies)
                move(parameter, {Operand::Register, copies.index + index});
            else
                compute(node.operands[index], parameter);
        m_own.deepestCall = std::max(m_own.deepestCall, callee.deepestCall + 1);
        return label(callee.first);
    }

    Operand once(const Expr& node) {
        const Operand answer{Operand::Answer, node.index};
        const Expr& question = node.operands[0];
        if (node.asked == ir::Asked::Maybe && question.form == Form::Service && question.service == Service::Input &&
            question.operands.empty()) {
            add({.code = Opcode::InputOnce, .subject = question.index, .a = answer});
            return answer;
        }
        const int end = label();
        if (node.asked == ir::Asked::Maybe)
            jump({.code = Opcode::Recall, .subject = node.index}, end);
        if (node.asked != ir::Asked::Yes)
            compute(question, answer);
        if (node.asked == ir::Asked::Maybe || (node.asked == ir::Asked::No && m_recalled.contains(node.index)))
            add({.code = Opcode::Remember, .subject = node.index});
        place(end);
        return answer;
    }

    void operation(const Expr& node, Operand result) {
        switch (node.operation) {
        case Operator::Add: return arithmetic(Opcode::Add, node, result);
        case Operator::Subtract: return arithmetic(Opcode::Subtract, node, result);
        case Operator::Multiply: return arithmetic(Opcode::Multiply, node, result);
        case Operator::Divide: return arithmetic(Opcode::Divide, node, result);
        case Operator::Modulo: return arithmetic(Opcode::Modulo, node, result);
        case Operator::Negate: return arithmetic(Opcode::Negate, node, result);
        case Operator::Or:
        case Operator::And:
        case Operator::Not:
        case Operator::Equal:
        case Operator::NotEqual:
        case Operator::Less:
        case Operator::LessEqual:
        case Operator::Greater:
        case Operator::GreaterEqual: return computeTruth(node, result);
        }
    }

    void primitive(const Expr& node, Operand result) {
        switch (node.primitive) {
        case Primitive::Choose:
            return choose(node.operands[0], [&](bool holds) { compute(node.operands[holds ? 1 : 2], result); });
        case Primitive::Floor: return arithmetic(Opcode::Floor, node, result);
        case Primitive::Abs: return arithmetic(Opcode::Abs, node, result);
        case Primitive::Min: return arithmetic(Opcode::Min, node, result);
        case Primitive::Max: return arithmetic(Opcode::Max, node, result);
        case Primitive::Between: return add(withArguments(Opcode::Between, node, result));
        case Primitive::Now: return move(result, Bytecode::now);
        case Primitive::Milliseconds: return arithmetic(Opcode::Milliseconds, node, result);
        case Primitive::Seconds: return arithmetic(Opcode::Seconds, node, result);
        case Primitive::HasElapsed: return computeTruth(node, result);
        case Primitive::Sqrt: return arithmetic(Opcode::Sqrt, node, result);
        case Primitive::Sine: return arithmetic(Opcode::Sine, node, result);
        case Primitive::XOf: return arithmetic(Opcode::XOf, node, result);
        case Primitive::YOf: return arithmetic(Opcode::YOf, node, result);
        case Primitive::PointAt: return arithmetic(Opcode::PointAt, node, result);
        case Primitive::Element: return arithmetic(Opcode::Load, node, result);
        case Primitive::SetElement:
            return add({.code = Opcode::Store,
                        .a = operand(node.operands[0]),
                        .b = operand(node.operands[1]),
                        .c = operand(node.operands[2])});
        }
    }

    void service(const Expr& node, Operand result) {
        const int end = label();
        switch (node.service) {
        case Service::Input:
            jump({.code = Opcode::Input, .subject = node.index, .a = result}, end);
            for (const Expr& preview : node.operands)
                compute(preview, result);
            break;
        case Service::Sense: add(onNode(Opcode::Sense, node, result)); break;
        case Service::Locate: add(onNode(Opcode::Locate, node, result)); break;
        case Service::Shared: add(withArguments(Opcode::Shared, node, result)); break;
        case Service::Draw: add(withArguments(Opcode::Draw, node, result)); break;
        case Service::Act: jump(withArguments(Opcode::Act, node), end); break;
        case Service::Order: add(onNode(Opcode::Order, node)); break;
        case Service::Share: add(withArguments(Opcode::Share, node)); break;
        case Service::Holders: add(withArguments(Opcode::Holders, node, result)); break;
        case Service::Claim: add(withArguments(Opcode::Claim, node)); break;
        case Service::Release: add(withArguments(Opcode::Release, node)); break;
        case Service::Raise:
        case Service::Delay:
        case Service::Cancel: add(flagged(withArguments(Opcode::Queue, node), node.service));
        }
        place(end);
    }

    template <class Flag>
    static Operation flagged(Operation operation, Flag flag) {
        operation.flag = static_cast<std::uint8_t>(flag);
        return operation;
    }

    void mark(const Expr& node, Operand result) {
        const Opcode code = node.mark == ir::Mark::Entered ? Opcode::Entered
                            : node.mark == ir::Mark::Left  ? Opcode::Left
                            : node.mark == ir::Mark::Fired ? Opcode::Fired
                                                           : Opcode::Mark;
        add(flagged(withArguments(code, node, result), node.mark));
    }

    /// Where the truth value that is its operand is known.
    void markWith(const Expr& node, bool value) {
        const Operand known = constant(Value::ofTruth(value));
        add(flagged({.code = Opcode::Mark, .count = 1, .subject = node.index, .a = m_unused, .b = known}, node.mark));
    }

    /// Jumps if the condition is `wanted`.
    void test(const Expr& node, bool wanted, int target) {
        if (node.form == Form::Operation)
            return testOperation(node, wanted, target);
        if (node.form == Form::Primitive && node.primitive == Primitive::HasElapsed)
            return compare(Opcode::TestElapsed, node, false, wanted, target);
        if (node.form == Form::Service && node.service == Service::Act)
            return jump(flagged(withArguments(Opcode::Act, node), wanted), target);
        if (node.form == Form::Service && node.service == Service::Sense)
            return jump(flagged(onNode(Opcode::TestSense, node), wanted), target);
        const int end = label();
        if (node.form == Form::Service && node.service == Service::Input) {
            jump(flagged({.code = Opcode::TestInput, .subject = node.index}, wanted), target, end);
            for (const Expr& preview : node.operands)
                test(preview, wanted, target);
        } else if (node.form == Form::Mark && node.mark == ir::Mark::Used) {
            test(node.operands[0], false, wanted ? end : target);
            markWith(node, true);
            if (wanted)
                goTo(target);
        } else if (node.form == Form::Mark && node.mark == ir::Mark::Examined) {
            test(node.operands[0], !wanted, end);
            markWith(node, wanted);
            goTo(target);
            place(end);
            return markWith(node, !wanted);
        } else {
            jump(flagged({.code = Opcode::Test, .a = operand(node)}, wanted), target);
        }
        place(end);
    }

    void compare(Opcode code, const Expr& node, bool isSwapped, bool wanted, int target) {
        const Operand first = operand(node.operands[0]);
        const Operand second = operand(node.operands[1]);
        jump(flagged({.code = code, .a = isSwapped ? second : first, .b = isSwapped ? first : second}, wanted), target);
    }

    /// `decisive` is what the first operand must be to settle it.
    void testLogic(const Expr& node, bool decisive, bool wanted, int target) {
        const int end = label();
        test(node.operands[0], decisive, decisive == wanted ? target : end);
        test(node.operands[1], wanted, target);
        place(end);
    }

    void testOperation(const Expr& node, bool wanted, int target) {
        const Opcode equality = node.operands[0].type == expr::Base::Number ? Opcode::TestEqual : Opcode::TestSame;
        switch (node.operation) {
        case Operator::Or: return testLogic(node, true, wanted, target);
        case Operator::And: return testLogic(node, false, wanted, target);
        case Operator::Not: return test(node.operands[0], !wanted, target);
        case Operator::Equal: return compare(equality, node, false, wanted, target);
        case Operator::NotEqual: return compare(equality, node, false, !wanted, target);
        case Operator::Less: return compare(Opcode::TestLess, node, false, wanted, target);
        case Operator::LessEqual: return compare(Opcode::TestAtMost, node, false, wanted, target);
        case Operator::Greater: return compare(Opcode::TestLess, node, true, wanted, target);
        case Operator::GreaterEqual: return compare(Opcode::TestAtMost, node, true, wanted, target);
        default: throw std::logic_error("a number is no condition");
        }
    }

    /// `isLast` says that the function ends with it. A call there is a jump, and the callee returns in its stead.
    void block(const ir::Block& statements, bool isLast) {
        for (const ir::Statement& one : statements)
            statement(one, isLast && &one == &statements.back());
    }

    void statement(const ir::Statement& one, bool isLast) {
        switch (one.does) {
        case Does::Evaluate:
            return isLast && ir::isCall(one) ? goTo(callWithArguments(one.value)) : compute(one.value, m_unused);
        case Does::Assign:
        case Does::Declare: return compute(one.value, operand(one.target));
        case Does::If: return branching(one, isLast);
        case Does::Switch: return switching(one, isLast);
        case Does::While:
        case Does::ForEach: return loop(one);
        case Does::Return:
            if (one.value.type != expr::Base::Nothing)
                compute(one.value, resultOf(m_own));
            return leave();
        }
    }

    void branching(const ir::Statement& one, bool isLast) {
        const int end = label();
        for (const ir::Arm& arm : one.arms) {
            if (isLast && ir::isPlainCall(arm.body)) {
                test(arm.when, true, callWithArguments(arm.body[0].value));
                continue;
            }
            const int next = label();
            test(arm.when, false, next);
            block(arm.body, isLast);
            if (&arm != &one.arms.back() || !one.body.empty())
                goTo(end);
            place(next);
        }
        block(one.body, isLast);
        place(end);
    }

    void switching(const ir::Statement& one, bool isLast) {
        const int otherwise = label();
        const int end = label();
        const int first = one.arms.front().when.constant.index();
        const int count = one.arms.back().when.constant.index() - first + 1;
        std::vector<int> table(std::max(count, Operation::shortestTable), otherwise);
        const auto labelOf = [&](const ir::Arm& arm) -> int& { return table[arm.when.constant.index() - first]; };
        const auto onlyCalls = [&](const ir::Arm& arm) { return isLast && ir::isPlainCall(arm.body); };
        for (const ir::Arm& arm : one.arms)
            labelOf(arm) = onlyCalls(arm) ? callWithArguments(arm.body[0].value) : label();
        jumpByTable({.code = Opcode::Switch, .subject = first, .a = operand(one.value), .b = {.index = count}},
                    otherwise, table);
        for (const ir::Arm& arm : one.arms) {
            if (onlyCalls(arm))
                continue;
            place(labelOf(arm));
            block(arm.body, isLast);
            goTo(end);
        }
        place(otherwise);
        block(one.body, isLast);
        place(end);
    }

    void loop(const ir::Statement& one) {
        const int again = label();
        const int end = label();
        if (one.does == Does::While) {
            place(again);
            test(one.value, false, end);
        } else {
            const Operand group = operand(one.value);
            const Operand counter = temporaries(1);
            move(counter, constant({}));
            place(again);
            jump({.code = one.value.type == expr::Base::Spots ? Opcode::Spot : Opcode::Member,
                  .a = operand(one.target),
                  .b = group,
                  .c = counter},
                 end);
        }
        block(one.body, false);
        jump({Opcode::Loop}, again);
        place(end);
    }

    Bytecode& m_code;
    const Program& m_program;
    QSet<int> m_recalled;
    std::vector<int> m_variables; ///< Their registers.
    std::vector<Callee> m_functions;
    std::vector<Operand> m_parameters;
    QHash<std::uint64_t, Operand> m_constants;
    Callee m_own;     ///< The function that is being assembled.
    Operand m_unused; ///< For results that nothing reads.
};

} // namespace

Bytecode assemble(const ir::Module& module) {
    QSet<int> recalled;
    const std::vector<int> functions = ir::forEachReachableNode(module, [&](int /*function*/, const Expr& node) {
        if (node.form == Form::Once && node.asked == ir::Asked::Maybe)
            recalled << node.index;
    });
    Bytecode code;
    Assembler assembler(code, *module.program, std::move(recalled));
    for (const int index : functions)
        assembler.addFunction(index, module.functions[index], countOf(module.variables));
    return code;
}

Bytecode lowerAndAssemble(const Program& program, ir::Options options, ir::Extras extras) {
    Bytecode code;
    Assembler assembler(code, program);
    ir::lowerInTurn(program, options, extras, std::bind_front(&Assembler::addFunction, &assembler));
    return code;
}

} // namespace sandtable::engine
