#include "compiler/ir/build.h"

#include "base/time.h"

namespace sandtable::ir {
namespace {

Block alone(Statement statement) {
    Block block;
    block.push_back(std::move(statement));
    return block;
}

/// A list in braces would copy them.
ThinVector<Expr> pairOf(Expr a, Expr b) {
    ThinVector<Expr> operands;
    operands.reserve(2);
    operands.push_back(std::move(a));
    operands.push_back(std::move(b));
    return operands;
}

bool isConstant(const Expr& expression) {
    return expression.form == Form::Constant;
}

bool isPlain(const Expr& expression) {
    return !anyNode(expression, [](const Expr& node) {
        return !isConstant(node) && node.form != Form::Slot && node.form != Form::Variable &&
               (node.form != Form::Operation || node.type != Base::Bool);
    });
}

bool isAlike(const Expr& a, const Expr& b) {
    return a.form == b.form && a.index == b.index && a.constant == b.constant && a.operation == b.operation &&
           std::ranges::equal(a.operands, b.operands, isAlike);
}

/// Of `or` if `decisive` is true, and of `and` if it is false.
Expr foldedLogic(Expr expression, bool decisive) {
    Expr& a = expression.operands[0];
    Expr& b = expression.operands[1];
    if (isTruth(a, decisive) || isTruth(b, !decisive))
        return std::move(a);
    if (isTruth(a, !decisive) || (isTruth(b, decisive) && isPlain(a)))
        return std::move(b);
    return expression;
}

Expr foldedNot(Expr expression) {
    Expr& inner = expression.operands[0];
    if (isConstant(inner))
        return truth(!inner.constant.truth());
    if (inner.form != Form::Operation)
        return expression;
    if (inner.operation == Operator::Not)
        return std::move(inner.operands[0]);
    if (inner.operation != Operator::Equal && inner.operation != Operator::NotEqual)
        return expression;
    inner.operation = inner.operation == Operator::Equal ? Operator::NotEqual : Operator::Equal;
    return std::move(inner);
}

/// `ifSame` is the result for two values that are equal. Compilers warn of what is compared with itself.
template <class Compare>
Expr foldedComparison(Expr expression, bool ifSame, const Compare& compare) {
    const Expr& a = expression.operands[0];
    const Expr& b = expression.operands[1];
    if (isPlain(a) && isAlike(a, b))
        return truth(ifSame);
    if (!isConstant(a) || !isConstant(b))
        return expression;
    return truth(a.type == Base::Number ? compare(a.constant.number(), b.constant.number())
                                        : compare(a.constant.bits, b.constant.bits));
}

Expr foldedOperation(Expr expression) {
    switch (expression.operation) {
    case Operator::Or: return foldedLogic(std::move(expression), true);
    case Operator::And: return foldedLogic(std::move(expression), false);
    case Operator::Not: return foldedNot(std::move(expression));
    case Operator::Equal: return foldedComparison(std::move(expression), true, std::equal_to());
    case Operator::NotEqual: return foldedComparison(std::move(expression), false, std::not_equal_to());
    case Operator::Less: return foldedComparison(std::move(expression), false, std::less());
    case Operator::LessEqual: return foldedComparison(std::move(expression), true, std::less_equal());
    case Operator::Greater: return foldedComparison(std::move(expression), false, std::greater());
    case Operator::GreaterEqual: return foldedComparison(std::move(expression), true, std::greater_equal());
    case Operator::Negate:
        return isConstant(expression.operands[0]) ? number(-expression.operands[0].constant.number()) : expression;
    case Operator::Add:
    case Operator::Subtract:
    case Operator::Multiply:
    case Operator::Divide:
    case Operator::Modulo: break;
    }
    return expression;
}

Type resultOf(Primitive primitive, const ThinVector<Expr>& operands) {
    switch (primitive) {
    case Primitive::Choose: return operands[1].type;
    case Primitive::Element: return operands[0].type;
    case Primitive::SetElement: return Base::Nothing;
    case Primitive::HasElapsed: return Base::Bool;
    case Primitive::PointAt: return Base::Position;
    case Primitive::Floor:
    case Primitive::Abs:
    case Primitive::Min:
    case Primitive::Max:
    case Primitive::Between:
    case Primitive::Now:
    case Primitive::Milliseconds:
    case Primitive::Seconds:
    case Primitive::Sqrt:
    case Primitive::Sine:
    case Primitive::XOf:
    case Primitive::YOf: break;
    }
    return Base::Number;
}

} // namespace

Expr constant(Value value, Type type) {
    return {.type = type, .constant = value};
}

Expr truth(bool value) {
    return constant(Value::ofTruth(value), Base::Bool);
}

Expr number(double value) {
    return constant(Value::ofNumber(value), Base::Number);
}

Expr stateNumber(int state) {
    return constant(Value::ofIndex(state), stateType);
}

Expr slot(const Program& program, int index) {
    return nodeOf(Form::Slot, program.layout[index].type, index);
}

bool isTruth(const Expr& expression, bool value) {
    return isConstant(expression) && expression.type == Base::Bool && expression.constant.truth() == value;
}

Expr refolded(Expr expression) {
    if (expression.form == Form::Operation)
        return foldedOperation(std::move(expression));
    if (expression.form != Form::Primitive || expression.operands.empty() || !isConstant(expression.operands[0]))
        return expression;
    const Value first = expression.operands[0].constant;
    if (expression.primitive == Primitive::Choose)
        return std::move(expression.operands[first.truth() ? 1 : 2]);
    if (expression.primitive == Primitive::Milliseconds)
        return number(static_cast<double>(toMilliseconds(first.number())));
    return expression;
}

Expr operation(Operator operation, ThinVector<Expr> operands) {
    const bool isCondition = expr::isLogical(operation) || expr::isComparison(operation);
    return foldedOperation({.form = Form::Operation,
                            .type = isCondition ? Base::Bool : Base::Number,
                            .operation = operation,
                            .operands = std::move(operands)});
}

Expr both(Expr a, Expr b) {
    return operation(Operator::And, pairOf(std::move(a), std::move(b)));
}

Expr either(Expr a, Expr b) {
    return operation(Operator::Or, pairOf(std::move(a), std::move(b)));
}

/// In pairs, so that thousands nest only a few levels deep.
Expr anyOf(ThinVector<Expr> conditions) {
    for (std::size_t step = 1; step < conditions.size(); step *= 2)
        for (std::size_t at = 0; at + step < conditions.size(); at += 2 * step)
            conditions[at] = either(std::move(conditions[at]), std::move(conditions[at + step]));
    return conditions.empty() ? truth(false) : std::move(conditions[0]);
}

Expr negated(Expr condition) {
    ThinVector<Expr> operands;
    operands.push_back(std::move(condition));
    return operation(Operator::Not, std::move(operands));
}

Expr equal(Expr a, Expr b) {
    return operation(Operator::Equal, pairOf(std::move(a), std::move(b)));
}

Expr differs(Expr a, Expr b) {
    return operation(Operator::NotEqual, pairOf(std::move(a), std::move(b)));
}

Expr below(Expr a, Expr b) {
    return operation(Operator::Less, pairOf(std::move(a), std::move(b)));
}

Expr plus(Expr a, Expr b) {
    return operation(Operator::Add, pairOf(std::move(a), std::move(b)));
}

Expr minus(Expr a, Expr b) {
    return operation(Operator::Subtract, pairOf(std::move(a), std::move(b)));
}

Expr times(Expr a, Expr b) {
    return operation(Operator::Multiply, pairOf(std::move(a), std::move(b)));
}

Expr over(Expr a, Expr b) {
    return operation(Operator::Divide, pairOf(std::move(a), std::move(b)));
}

Expr designers(Expr arithmetic) {
    arithmetic.isDesigners = true;
    return arithmetic;
}

Expr isMissing(Expr thing) {
    const Type type = thing.type;
    return equal(std::move(thing), constant({}, type));
}

Expr element(Expr array, Expr position) {
    return primitive(Primitive::Element, pairOf(std::move(array), std::move(position)));
}

Expr primitive(Primitive primitive, ThinVector<Expr> operands) {
    const Type type = resultOf(primitive, operands);
    return refolded({.form = Form::Primitive, .type = type, .primitive = primitive, .operands = std::move(operands)});
}

Expr call(const Module& module, int function, ThinVector<Expr> arguments) {
    return nodeOf(Form::Call, module.functions[function].result, function, std::move(arguments));
}

Expr request(Service service, int index, Type result, ThinVector<Expr> arguments, Item user) {
    Expr made = nodeOf(Form::Service, result, index, std::move(arguments));
    made.service = service;
    made.constant = std::bit_cast<Value>(user);
    return made;
}

Block evaluate(Expr expression) {
    return alone({Does::Evaluate, std::move(expression)});
}

Block assign(Expr target, Expr value) {
    return isSamePlace(target, value) ? Block() : alone({Does::Assign, std::move(value), std::move(target)});
}

Block setElement(Expr array, Expr position, Expr value) {
    return evaluate(primitive(Primitive::SetElement, {std::move(array), std::move(position), std::move(value)}));
}

Block increase(const Expr& counter, int by) {
    return assign(counter, by < 0 ? minus(counter, number(-by)) : plus(counter, number(by)));
}

Block when(Expr condition, Block body, Block otherwise) {
    ThinVector<Arm> arms;
    arms.push_back({std::move(condition), std::move(body)});
    return firstOf(std::move(arms), std::move(otherwise));
}

Block firstOf(ThinVector<Arm> arms, Block otherwise) {
    arms.removeIf([](const Arm& arm) { return isTruth(arm.when, false); });
    if (const auto sure = std::ranges::find_if(arms, [](const Arm& arm) { return isTruth(arm.when, true); });
        sure != arms.end()) {
        otherwise = std::move(sure->body);
        arms.erase(sure, arms.end());
    }
    while (otherwise.empty() && !arms.empty() && arms.back().body.empty() && isPlain(arms.back().when))
        arms.pop_back();
    if (arms.empty())
        return otherwise;
    if (arms.back().body.empty() && !otherwise.empty())
        arms.back() = {negated(std::move(arms.back().when)), std::exchange(otherwise, {})};
    if (Block& last = arms.back().body; arms.size() == 1 && otherwise.empty() && last.size() == 1 &&
                                        last[0].does == Does::If && last[0].arms.size() == 1 && last[0].body.empty()) {
        Arm inner = std::move(last[0].arms[0]);
        arms.back() = {both(std::move(arms.back().when), std::move(inner.when)), std::move(inner.body)};
    }
    if (otherwise.size() == 1 && otherwise[0].does == Does::If) {
        Statement inner = std::move(otherwise[0]);
        std::ranges::move(inner.arms, std::back_inserter(arms));
        otherwise = std::move(inner.body);
    }
    return alone({.does = Does::If, .arms = std::move(arms), .body = std::move(otherwise)});
}

Block switchOn(Expr value, ThinVector<Arm> arms, Block otherwise) {
    if (otherwise.empty())
        arms.removeIf([](const Arm& arm) { return arm.body.empty(); });
    if (arms.empty())
        return otherwise;
    if (arms.size() == 1)
        return when(equal(std::move(value), std::move(arms[0].when)), std::move(arms[0].body), std::move(otherwise));
    return alone({Does::Switch, std::move(value), {}, std::move(arms), std::move(otherwise)});
}

Block loopWhile(Expr condition, Block body) {
    return alone({.does = Does::While, .value = std::move(condition), .body = std::move(body)});
}

Block forEach(Expr member, Expr group, Block body) {
    return alone({Does::ForEach, std::move(group), std::move(member), {}, std::move(body)});
}

Block give(Expr value) {
    return alone({Does::Return, std::move(value)});
}

Block& operator+=(Block& block, Block more) {
    if (block.capacity() == 0)
        block = std::move(more);
    else
        block.insert(block.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
    return block;
}

Block operator+(Block block, Block more) {
    block += std::move(more);
    return block;
}

void replaceStatements(Block& block, const std::function<std::optional<Block>(std::size_t)>& replace) {
    std::optional<Block> moved;
    for (std::size_t at = 0; at < block.size(); ++at) {
        std::optional<Block> replacement = replace(at);
        if (!moved && replacement && replacement->size() != 1) {
            moved.emplace().reserve(block.size() - 1 + replacement->size());
            std::move(block.begin(), block.begin() + at, std::back_inserter(*moved));
        }
        if (moved && replacement)
            *moved += std::move(*replacement);
        else if (moved)
            moved->push_back(std::move(block[at]));
        else if (replacement)
            block[at] = std::move(replacement->front());
    }
    if (moved)
        block = std::move(*moved);
}

} // namespace sandtable::ir
