// The one definition of each function of the language. The engine, the checker and the exports all follow from it.

#include "compiler/rules/lowering.h"
#include "vocabulary/word_table.h"

namespace sandtable::ir {
namespace {

/// A call that is being lowered.
struct Call {
    const Expressions& from;
    int subject; ///< The state or the draw that it is about.
    ThinVector<Expr> arguments;

    Expr operator[](int index) const { return arguments[index]; }
    Expr as(Primitive which) const { return primitive(which, arguments); }
};

Expr timeInState(const Call& call) {
    Lowering& lowering = call.from.lowering;
    const Expr since = lowering.slot(lowering.state(call.subject).enteredSlot);
    const Expr passed = operation(Operator::Subtract, {primitive(Primitive::Now), since});
    // A watch can ask before the start.
    const Expr isRunning = call.subject == 0 ? differs(since, number(engine::never)) : isActive(lowering, call.subject);
    return primitive(Primitive::Choose, {isRunning, primitive(Primitive::Seconds, {passed}), number(0)});
}

Expr clamped(const Call& call) {
    return primitive(Primitive::Min, {primitive(Primitive::Max, {call[0], call[1]}), call[2]});
}

Expr randomNumber(const Call& call) {
    return designers(primitive(Primitive::Between, {call[0], call[1], call.from.draw(call.subject)}));
}

/// The probability is worked out before the draw, which matters only if it draws too.
Expr chance(const Call& call) {
    const Expr drawn = call.from.draw(call.subject);
    return designers(call[0].operands.empty() ? operation(Operator::Less, {drawn, call[0]})
                                              : operation(Operator::Greater, {call[0], drawn}));
}

Expr sinceLastThink(const Call& call) {
    const Lowering& lowering = call.from.lowering;
    const Expr latest = lowering.slot(lowering.program.thoughtAtSlot);
    const Expr before = lowering.slot(lowering.program.thoughtAtSlot + 1);
    return primitive(Primitive::Choose, {equal(before, number(engine::never)), number(0),
                                         primitive(Primitive::Seconds, {minus(latest, before)})});
}

template <Word word>
Expr ofPositions(const Call& call) {
    return positionArithmetic(call.from.lowering, word, call.arguments);
}

using Definition = std::pair<Word, Expr (*)(const Call&)>;

constexpr Definition definitions[] = {
    {Word::InState, [](const Call& call) { return isActive(call.from.lowering, call.subject); }},
    {Word::TimeInState, timeInState},
    {Word::Time, [](const Call& /*call*/) { return primitive(Primitive::Seconds, {primitive(Primitive::Now)}); }},
    {Word::Min, [](const Call& call) { return call.as(Primitive::Min); }},
    {Word::Max, [](const Call& call) { return call.as(Primitive::Max); }},
    {Word::Abs, [](const Call& call) { return call.as(Primitive::Abs); }},
    {Word::Clamp, clamped},
    {Word::Floor, [](const Call& call) { return call.as(Primitive::Floor); }},
    {Word::Choose, [](const Call& call) { return call.as(Primitive::Choose); }},
    {Word::Random, randomNumber},
    {Word::Chance, chance},
    {Word::Succeeded, [](const Call& call) { return hasSucceeded(call.from.lowering, call.subject); }},
    {Word::Failed, [](const Call& call) { return hasFailed(call.from.lowering, call.subject); }},
    {Word::Dt, sinceLastThink},
    {Word::Sqrt,
     [](const Call& call) { return primitive(Primitive::Sqrt, {primitive(Primitive::Max, {call[0], number(0)})}); }},
    {Word::Nobody, [](const Call& /*call*/) { return constant({}, Base::Unit); }},
    {Word::Nowhere, [](const Call& /*call*/) { return constant({}, Base::Position); }},
    {Word::XOf, ofPositions<Word::XOf>},
    {Word::YOf, ofPositions<Word::YOf>},
    {Word::Offset, ofPositions<Word::Offset>},
    {Word::Towards, ofPositions<Word::Towards>},
    {Word::Around, ofPositions<Word::Around>},
};

/// `send` is a statement, which expressions.cpp lowers.
constexpr bool isDefined(const word_table::Row& row) {
    return row.word == Word::Send || std::ranges::count(definitions, row.word, &Definition::first) == 1;
}
static_assert(std::ranges::all_of(word_table::languageRows, isDefined), "Each function needs one definition here.");

} // namespace

Expr callOfWord(const Expressions& expressions, const engine::Instruction& node, ThinVector<Expr> arguments) {
    const Definition* found = std::ranges::find(definitions, node.word, &Definition::first);
    return found->second({expressions, node.index, std::move(arguments)});
}

} // namespace sandtable::ir
