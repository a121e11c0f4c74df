#include "base/lists.h"
#include "vm/bytecode.h"

#include <set>

namespace sandtable::engine {
namespace {

using expr::Operator;
using ir::Does;
using ir::Expr;
using ir::Form;
using ir::Primitive;
using ir::Service;

/// Jumps go to labels, which become addresses at the end.
class Assembler {
public:
    explicit Assembler(const ir::Module& module) : m_module(module), m_addresses(module.functions.size()) {
        m_code.registers.resize(1 + module.variables.size());
        m_code.deepestCall = module.functions.size();
        m_results.resize(module.functions.size());
        m_unused = temporaries(1);
    }

    Bytecode run() {
        const std::vector<int> functions = m_module.reachable();
        for (const int index : functions)
            ir::forEachExpr(m_module.functions[index].body, [this](const Expr& node) {
                if (node.form == Form::Once && node.asked == ir::Asked::Maybe)
                    m_recalled.insert(node.index);
            });
        for (const int index : functions) {
            place(index);
            m_result = m_results[index] = temporaries(1);
            block(m_module.functions[index].body);
            add({Opcode::Return});
        }
        link();
        for (const int index : functions)
            if (const ir::Function& function = m_module.functions[index]; function.isRoot)
                m_code.entries[{function.role, function.subject}] = {
                    operationAt(index), function.parameters.empty() ? 0 : operand(function.parameters[0]).index,
                    m_results[index].index};
        return std::move(m_code);
    }

private:
    /// Where an operation goes, until it is linked.
    struct Labels {
        int target = none;
        int table = none; ///< In m_tables.
        int other = none;
    };

    int label() {
        m_addresses.push_back(none);
        return countOf(m_addresses) - 1;
    }
    void place(int label) { m_addresses[label] = countOf(m_code.operations); }
    void add(const Operation& operation) { jump(operation, none); }
    void jump(const Operation& operation, int label, int table = none) {
        m_code.operations.push_back(operation);
        m_labels.push_back({label, table});
    }

    /// A jump to a jump goes straight on.
    const Operation* operationAt(int label) const {
        while (m_code.operations[m_addresses[label]].code == Opcode::Jump)
            label = m_labels[m_addresses[label]].target;
        return &m_code.operations[m_addresses[label]];
    }

    void link() {
        for (const int label : m_tables)
            m_code.tables.push_back(operationAt(label));
        for (int address = 0; address < countOf(m_labels); ++address) {
            Operation& operation = m_code.operations[address];
            const auto [target, table, other] = m_labels[address];
            operation.target = target == none ? nullptr : operationAt(target);
            operation.other = other == none ? nullptr : operationAt(other);
            operation.table = table == none ? nullptr : &m_code.tables[table];
            const bool returns = operation.code == Opcode::Jump && operation.target->code == Opcode::Return;
            operation.run = handlerOf(returns ? *operation.target : operation);
        }
    }

    Operand temporaries(int count) {
        m_code.registers.resize(m_code.registers.size() + count);
        return {Operand::Register, countOf(m_code.registers) - count};
    }

    Operand constant(Value value) {
        const auto [found, isNew] = m_constants.try_emplace(value.bits);
        if (isNew) {
            found->second = temporaries(1);
            m_code.registers.back() = value;
        }
        return found->second;
    }

    /// Where its value is, once any code for it has run.
    Operand operand(const Expr& node) {
        if (node.form == Form::Constant)
            return constant(node.constant);
        if (node.form == Form::Slot || node.form == Form::Variable)
            return node.form == Form::Slot ? Operand{Operand::Slot, node.index}
                                           : Operand{Operand::Register, 1 + node.index};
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
        return {.code = code, .a = result, .b = first, .subject = node.index, .count = count};
    }

    Operation onNode(Opcode code, const Expr& call, Operand result = {}) {
        Operation operation = withArguments(code, call, result);
        const std::vector<Instruction>& nodes = m_module.program->code;
        operation.node = &nodes[code == Opcode::Locate ? nodes[call.index].operands.first : call.index];
        return operation;
    }

    void arithmetic(Opcode code, const Expr& node, Operand result) {
        const Operand first = operand(node.operands[0]);
        add({code, 0, result, first, node.operands.size() > 1 ? operand(node.operands[1]) : Operand()});
    }

    template <class Compute>
    void choose(const Expr& condition, const Compute& one) {
        const int otherwise = label();
        const int end = label();
        test(condition, false, otherwise);
        one(true);
        jump({Opcode::Jump}, end);
        place(otherwise);
        one(false);
        place(end);
    }

    void computeTruth(const Expr& condition, Operand result) {
        choose(condition, [&](bool holds) { add({Opcode::Move, 0, result, constant(Value::ofTruth(holds))}); });
    }

    void compute(const Expr& node, Operand result) {
        switch (node.form) {
        case Form::Constant:
        case Form::Slot:
        case Form::Once:
        case Form::Variable: return add({Opcode::Move, 0, result, operand(node)});
        case Form::Call:
            jump({Opcode::Call}, callWithArguments(node));
            return node.type == expr::Base::Nothing ? void() : add({Opcode::Move, 0, result, m_results[node.index]});
        case Form::Operation: return operation(node, result);
        case Form::Primitive: return primitive(node, result);
        case Form::Service: return service(node, result);
        case Form::Mark: return mark(node, result);
        case Form::Foreign: throw std::logic_error("only an export defines this");
        }
    }

    /// A later argument may call the same function, which has only one register for each parameter.
    int callWithArguments(const Expr& node) {
        const std::vector<Expr>& parameters = m_module.functions[node.index].parameters;
        const int count = countOf(node.operands);
        const auto calls = [](const Expr& argument) {
            return ir::anyNode(argument, [](const Expr& part) { return part.form == Form::Call; });
        };
        const bool needsCopies = count > 1 && std::any_of(node.operands.begin() + 1, node.operands.end(), calls);
        const Operand copies = needsCopies ? withArguments(Opcode::Call, node).b : Operand();
        for (int index = 0; index < count; ++index)
            if (needsCopies)
                add({Opcode::Move, 0, operand(parameters[index]), {Operand::Register, copies.index + index}});
            else
                compute(node.operands[index], operand(parameters[index]));
        return node.index;
    }

    Operand once(const Expr& node) {
        const Operand answer{Operand::Answer, node.index};
        const int end = label();
        if (node.asked == ir::Asked::Maybe)
            jump({.code = Opcode::Recall, .subject = node.index}, end);
        if (node.asked != ir::Asked::Yes)
            compute(node.operands[0], answer);
        if (node.asked != ir::Asked::Yes && m_recalled.contains(node.index))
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
        case Primitive::Now: return add({Opcode::Move, 0, result, Bytecode::now});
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
            return add(
                {Opcode::Store, 0, operand(node.operands[0]), operand(node.operands[1]), operand(node.operands[2])});
        }
    }

    void service(const Expr& node, Operand result) {
        const int end = label();
        switch (node.service) {
        case Service::Input:
            jump({.code = Opcode::Input, .a = result, .subject = node.index}, end);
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
            jump(flagged({.code = Opcode::TestInput, .subject = node.index}, wanted), target);
            m_labels.back().other = end;
            for (const Expr& preview : node.operands)
                test(preview, wanted, target);
        } else if (node.form == Form::Mark && node.mark == ir::Mark::Used) {
            test(node.operands[0], false, wanted ? end : target);
            add(flagged({.code = Opcode::Mark,
                         .a = m_unused,
                         .b = constant(Value::ofTruth(true)),
                         .subject = node.index,
                         .count = 1},
                        node.mark));
            if (wanted)
                jump({Opcode::Jump}, target);
        } else {
            jump(flagged({Opcode::Test, 0, operand(node)}, wanted), target);
        }
        place(end);
    }

    void compare(Opcode code, const Expr& node, bool isSwapped, bool wanted, int target) {
        const Operand first = operand(node.operands[0]);
        const Operand second = operand(node.operands[1]);
        jump(flagged({code, 0, isSwapped ? second : first, isSwapped ? first : second}, wanted), target);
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

    void block(const ir::Block& statements) {
        for (const ir::Statement& one : statements)
            statement(one);
    }

    void statement(const ir::Statement& one) {
        switch (one.does) {
        case Does::Evaluate: return compute(one.value, m_unused);
        case Does::Assign:
        case Does::Declare: return compute(one.value, operand(one.target));
        case Does::If: return branching(one);
        case Does::Switch: return switching(one);
        case Does::While:
        case Does::ForEach: return loop(one);
        case Does::Return:
            if (one.value.type != expr::Base::Nothing)
                compute(one.value, m_result);
            return add({Opcode::Return});
        }
    }

    void branching(const ir::Statement& one) {
        const int end = label();
        for (const ir::Arm& arm : one.arms) {
            const int next = label();
            test(arm.when, false, next);
            block(arm.body);
            if (&arm != &one.arms.back() || !one.body.empty())
                jump({Opcode::Jump}, end);
            place(next);
        }
        block(one.body);
        place(end);
    }

    void switching(const ir::Statement& one) {
        const int otherwise = label();
        const int end = label();
        const int first = one.arms.front().when.constant.index();
        const int count = one.arms.back().when.constant.index() - first + 1;
        const int table = countOf(m_tables);
        m_tables.resize(table + std::max(count, Operation::shortestTable), otherwise);
        jump({.code = Opcode::Switch, .a = operand(one.value), .subject = first, .count = count}, otherwise, table);
        for (const ir::Arm& arm : one.arms) {
            const int here = m_tables[table + arm.when.constant.index() - first] = label();
            place(here);
            block(arm.body);
            jump({Opcode::Jump}, end);
        }
        place(otherwise);
        block(one.body);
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
            add({Opcode::Move, 0, counter, constant({})});
            place(again);
            jump({.code = one.value.type == expr::Base::Spots ? Opcode::Spot : Opcode::Member,
                  .a = operand(one.target),
                  .b = group,
                  .c = counter},
                 end);
        }
        block(one.body);
        jump({Opcode::Loop}, again);
        place(end);
    }

    const ir::Module& m_module;
    Bytecode m_code;
    std::vector<int> m_addresses; ///< By label. The first labels are the functions.
    std::vector<Labels> m_labels; ///< By address.
    std::vector<int> m_tables;
    std::set<int> m_recalled;       ///< The questions of which some place cannot tell whether they have been asked.
    std::vector<Operand> m_results; ///< By function.
    std::map<std::uint64_t, Operand> m_constants;
    Operand m_result;
    Operand m_unused; ///< For results that nothing reads.
};

} // namespace

Bytecode assemble(const ir::Module& module) {
    return Assembler(module).run();
}

} // namespace sandtable::engine
