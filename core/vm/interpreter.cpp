#include "vm/interpreter.h"

#include "base/trigonometry.h"
#include "compiler/arithmetic.h"

// Each handler ends by calling the next, which the compiler turns into a jump. So the processor predicts each kind of
// operation's successor apart, which a loop around one switch does not allow.

namespace sandtable::engine {
namespace {

using expr::Operator;
using Self = const Operation&;
using In = Interpreter&;

const Operation* goTo(const Operation* next, In in) {
    return next->run(next, in);
}

template <auto work>
const Operation* step(const Operation* op, In in) {
    work(*op, in);
    return goTo(op + 1, in);
}

template <auto value>
const Operation* give(const Operation* op, In in) {
    const Value result = value(*op, in);
    in.at(op->a) = result;
    return goTo(op + 1, in);
}

template <auto holds, bool jumpsIf>
const Operation* jumpIf(const Operation* op, In in) {
    if (holds(*op, in) == jumpsIf)
        return goTo(op->target, in);
    return goTo(op + 1, in);
}

template <auto holds>
Operation::Handler test(Self op) {
    return op.flag != 0 ? jumpIf<holds, true> : jumpIf<holds, false>;
}

double number(In in, Operand operand) {
    return in.at(operand).number();
}

Arguments argumentsOf(Self op, In in) {
    return {&in.at(op.b), static_cast<std::size_t>(op.count)};
}

Value answered(double result, In in) {
    if (std::isnan(result) && in.host)
        in.host->dividedByZero();
    return Value::ofNumber(orZero(result));
}

template <Operator operation>
Value calculated(Self op, In in) {
    return answered(calculate(operation, number(in, op.b), number(in, op.c)), in);
}

Value between(Self op, In in) {
    const Arguments all = argumentsOf(op, in);
    return answered(all[0].number() + (all[1].number() - all[0].number()) * all[2].number(), in);
}

Value draw(Self /*op*/, In in) {
    if (!in.host)
        in.neededChance = in.lacksValue = true;
    return Value::ofNumber(in.host ? in.host->random() : 0);
}

Value& elementOf(In in, Operand array, Operand position) {
    return (&in.at(array))[static_cast<int>(number(in, position))];
}

template <auto next>
bool isPastLastMember(Self op, In in) {
    in.at(op.a) = (in.senses->*next)(in.at(op.b), static_cast<int>(in.at(op.c).bits++));
    return in.at(op.a) == Value();
}

bool hasAnswer(Self op, In in) {
    const Answer answer = in.senses->input(op.subject);
    if (answer.has_value())
        in.at(op.a) = *answer;
    return answer.has_value();
}

bool isAnswered(Self op, In in) {
    return in.answeredIn[op.subject] == in.think;
}

void remember(Self op, In in) {
    in.answeredIn[op.subject] = in.lacksValue ? 0 : in.think;
}

/// An input has the same number as its question.
void askOnce(Self op, In in) {
    if (isAnswered(op, in))
        return;
    hasAnswer(op, in);
    remember(op, in);
}

template <bool jumpsIf>
const Operation* testInput(const Operation* op, In in) {
    const Answer answer = in.senses->input(op->subject);
    if (!answer.has_value()) [[unlikely]]
        return goTo(op + 1, in);
    if ((*answer).truth() == jumpsIf)
        return goTo(op->target, in);
    return goTo(op->other, in);
}

const Operation* giveBack(const Operation* /*op*/, In in) {
    return *in.returns ? *in.returns-- : nullptr;
}

/// Most actions end a think, and need no preview.
const Operation* actAndReturn(const Operation* op, In in) {
    return in.host->act(op->subject, argumentsOf(*op, in)) ? goTo(op + 1, in) : giveBack(op, in);
}

const Operation* callFunction(const Operation* op, In in) {
    *++in.returns = op + 1;
    return goTo(op->target, in);
}

} // namespace

// One operation to a line reads better than the formatter's layout.
// clang-format off
Operation::Handler handlerOf(const Operation& operation) {
    switch (operation.code) {
    case Opcode::Move: return give<[](Self op, In in) { return in.at(op.b); }>;
    case Opcode::Jump: return [](const Operation* op, In in) { return goTo(op->target, in); };
    // Without optimisation the handlers' calls nest, so these two go back to run().
    case Opcode::Loop: return [](const Operation* op, In /*in*/) { return op->target; };
    case Opcode::Return: return giveBack;
    case Opcode::Switch: return [](const Operation* op, In in) { return in.switchOn(in.at(op->a), op); };
    case Opcode::Call: return callFunction;
    case Opcode::Test: return test<[](Self op, In in) { return in.at(op.a).truth(); }>(operation);
    case Opcode::TestSame: return test<[](Self op, In in) { return in.at(op.a) == in.at(op.b); }>(operation);
    case Opcode::TestEqual: return test<[](Self op, In in) { return number(in, op.a) == number(in, op.b); }>(operation);
    case Opcode::TestLess: return test<[](Self op, In in) { return number(in, op.a) < number(in, op.b); }>(operation);
    case Opcode::TestAtMost: return test<[](Self op, In in) { return number(in, op.a) <= number(in, op.b); }>(operation);
    case Opcode::TestElapsed:
        return test<[](Self op, In in) { return number(in, Bytecode::now) - number(in, op.a) >= number(in, op.b); }>(operation);
    case Opcode::Add: return give<calculated<Operator::Add>>;
    case Opcode::Subtract: return give<calculated<Operator::Subtract>>;
    case Opcode::Multiply: return give<calculated<Operator::Multiply>>;
    case Opcode::Divide: return give<calculated<Operator::Divide>>;
    case Opcode::Modulo: return give<calculated<Operator::Modulo>>;
    case Opcode::Min: return give<[](Self op, In in) { return Value::ofNumber(std::min(number(in, op.b), number(in, op.c))); }>;
    case Opcode::Max: return give<[](Self op, In in) { return Value::ofNumber(std::max(number(in, op.b), number(in, op.c))); }>;
    case Opcode::Between: return give<between>;
    case Opcode::Negate: return give<[](Self op, In in) { return Value::ofNumber(-number(in, op.b)); }>;
    case Opcode::Floor: return give<[](Self op, In in) { return Value::ofNumber(std::floor(number(in, op.b))); }>;
    case Opcode::Abs: return give<[](Self op, In in) { return Value::ofNumber(std::abs(number(in, op.b))); }>;
    case Opcode::Milliseconds:
        return give<[](Self op, In in) { return Value::ofNumber(static_cast<double>(toMilliseconds(number(in, op.b)))); }>;
    case Opcode::Seconds: return give<[](Self op, In in) { return Value::ofNumber(number(in, op.b) / 1000); }>;
    case Opcode::Recall: return jumpIf<isAnswered, true>;
    case Opcode::Remember: return step<remember>;
    case Opcode::Member: return jumpIf<isPastLastMember<&Senses::member>, true>;
    case Opcode::Spot: return jumpIf<isPastLastMember<&Senses::spot>, true>;
    case Opcode::Sqrt: return give<[](Self op, In in) { return Value::ofNumber(std::sqrt(number(in, op.b))); }>;
    case Opcode::Sine: return give<[](Self op, In in) { return Value::ofNumber(sineOfWholeDegrees(static_cast<int>(number(in, op.b)))); }>;
    case Opcode::XOf: return give<[](Self op, In in) { return Value::ofNumber(in.senses->coordinatesOf(in.at(op.b)).x()); }>;
    case Opcode::YOf: return give<[](Self op, In in) { return Value::ofNumber(in.senses->coordinatesOf(in.at(op.b)).y()); }>;
    case Opcode::PointAt: return give<[](Self op, In in) { return in.senses->positionAt({number(in, op.b), number(in, op.c)}); }>;
    case Opcode::Load: return give<[](Self op, In in) { return elementOf(in, op.b, op.c); }>;
    case Opcode::Store: return step<[](Self op, In in) { elementOf(in, op.a, op.b) = in.at(op.c); }>;
    case Opcode::Holders: return give<[](Self op, In in) { return Value::ofNumber(in.senses->holders(op.subject, in.at(op.b))); }>;
    case Opcode::Claim: return step<[](Self op, In in) { in.host->claim(op.subject, in.at(op.b)); }>;
    case Opcode::Release: return step<[](Self op, In in) { in.host->release(op.subject, in.at(op.b)); }>;
    case Opcode::Input: return jumpIf<hasAnswer, true>;
    case Opcode::InputOnce: return step<askOnce>;
    case Opcode::TestInput: return operation.flag != 0 ? testInput<true> : testInput<false>;
    case Opcode::Sense:
        return give<[](Self op, In in) { return in.senses->sense(*op.node, argumentsOf(op, in)); }>;
    case Opcode::TestSense:
        return test<[](Self op, In in) { return in.senses->sense(*op.node, argumentsOf(op, in)).truth(); }>(operation);
    case Opcode::Locate:
        return give<[](Self op, In in) { return in.senses->locate(op.node->type, in.at(op.b)); }>;
    case Opcode::Shared: return give<[](Self op, In in) { return in.senses->shared(op.subject); }>;
    case Opcode::Draw: return give<draw>;
    case Opcode::Act:
        if (operation.flag == 0 && operation.target->code == Opcode::Return)
            return actAndReturn;
        return test<[](Self op, In in) { return in.host->act(op.subject, argumentsOf(op, in)); }>(operation);
    case Opcode::Order: return step<[](Self op, In in) { in.host->order(*op.node, argumentsOf(op, in)); }>;
    case Opcode::Share: return step<[](Self op, In in) { in.host->share(op.subject, in.at(op.b)); }>;
    case Opcode::Entered: return step<[](Self op, In in) { in.host->entered(op.subject); }>;
    case Opcode::Left: return step<[](Self op, In in) { in.host->left(op.subject); }>;
    case Opcode::Fired: return step<[](Self op, In in) { in.host->fired(op.subject); }>;
    case Opcode::Queue: return step<[](Self op, In in) { in.delegate(op, argumentsOf(op, in)); }>;
    case Opcode::Mark: break;
    }
    return give<[](Self op, In in) { return in.delegate(op, argumentsOf(op, in)); }>;
}
// clang-format on

Interpreter::Interpreter(const Program& ofProgram)
    : program(ofProgram), answeredIn(ir::Questions{program}.count()), m_answers(answeredIn.size()) {
    areas[Operand::Answer] = m_answers.data();
}

Value Interpreter::call(Code& code, const Bytecode::Entry& entry, Arguments arguments) {
    if (!entry.first)
        return {};
    Value* const outerRegisters = areas[Operand::Register];
    const Operation** const outerReturns = returns;
    std::ranges::copy(arguments, code.registers.begin() + entry.parameter);
    load(code);
    run(entry.first);
    areas[Operand::Register] = outerRegisters;
    returns = outerReturns;
    return code.registers[entry.result];
}

} // namespace sandtable::engine
