// Position arithmetic. What is missing or boundless gives nowhere.

#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

Expr xOf(const Expr& position) {
    return primitive(Primitive::XOf, {position});
}

Expr yOf(const Expr& position) {
    return primitive(Primitive::YOf, {position});
}

Block givePoint(Expr x, Expr y) {
    return give(primitive(Primitive::PointAt, {std::move(x), std::move(y)}));
}

/// Of whole degrees, of any sign.
Expr sineOf(Lowering& lowering, Expr degrees) {
    const auto make = [&](Function& sine) {
        const Expr angle = lowering.local("degrees", Base::Number);
        const Expr within = lowering.module.add(Variable{"within half a turn", Base::Number});
        const Expr size = primitive(Primitive::Sine, {primitive(Primitive::Min, {within, minus(number(180), within)})});
        sine.parameters = {angle};
        sine.body =
            assign(within, operation(Operator::Modulo, {angle, number(180)})) +
            give(primitive(Primitive::Choose, {below(operation(Operator::Modulo, {angle, number(360)}), number(180)),
                                               size, minus(number(0), size)}));
        sine.isPure = true;
    };
    return lowering.resultOf(Role::Sine, none, Base::Number, make, {std::move(degrees)});
}

/// The direction from one position to another, as a vector of length 1.
struct Heading {
    Expr x;
    Expr y;
    Block finding;
};

Heading headingOf(Lowering& lowering, const Expr& from, const Expr& to,
                  const std::function<Block(const Heading&)>& ifEqual) {
    const auto own = [&](const char* name) { return lowering.module.add(Variable{name, Base::Number}); };
    Heading heading{own("x"), own("y")};
    const Expr length = own("length");
    const Expr& x = heading.x;
    const Expr& y = heading.y;
    heading.finding =
        assign(x, minus(xOf(to), xOf(from))) + assign(y, minus(yOf(to), yOf(from))) +
        assign(length, primitive(Primitive::Sqrt, {plus(times(x, x), times(y, y))})) +
        when(equal(length, number(0)), ifEqual(heading), assign(x, over(x, length)) + assign(y, over(y, length)));
    return heading;
}

Block towards(Lowering& lowering, const Expr& from, const Expr& to, const Expr& distance) {
    const Heading heading = headingOf(lowering, from, to, [&](const Heading& /*none*/) { return give(from); });
    return heading.finding +
           givePoint(plus(xOf(from), times(heading.x, distance)), plus(yOf(from), times(heading.y, distance)));
}

/// Without a direction to turn from, it turns from +x.
Block around(Lowering& lowering, const Expr& centre, const Expr& from, const Expr& degrees, const Expr& distance) {
    const Heading heading =
        headingOf(lowering, centre, from, [](const Heading& none) { return assign(none.x, number(1)); });
    const Expr whole = primitive(Primitive::Floor, {plus(degrees, number(0.5))});
    const Expr sine = lowering.module.add(Variable{"sine", Base::Number});
    const Expr cosine = lowering.module.add(Variable{"cosine", Base::Number});
    return heading.finding + assign(sine, sineOf(lowering, whole)) +
           assign(cosine, sineOf(lowering, plus(whole, number(90)))) +
           givePoint(plus(xOf(centre), times(minus(times(heading.x, cosine), times(heading.y, sine)), distance)),
                     plus(yOf(centre), times(plus(times(heading.x, sine), times(heading.y, cosine)), distance)));
}

Block bodyOf(Lowering& lowering, Word word, const ThinVector<Expr>& p) {
    if (word == Word::XOf || word == Word::YOf)
        return give(word == Word::XOf ? xOf(p[0]) : yOf(p[0]));
    if (word == Word::Offset)
        return givePoint(plus(xOf(p[0]), p[1]), plus(yOf(p[0]), p[2]));
    return word == Word::Towards ? towards(lowering, p[0], p[1], p[2]) : around(lowering, p[0], p[1], p[2], p[3]);
}

} // namespace

Expr positionArithmetic(Lowering& lowering, Word word, ThinVector<Expr> arguments) {
    // Up to here, whole degrees are exact.
    constexpr double largest = 1e15;
    const Descriptor& described = descriptorOf(word);
    const auto make = [&](Function& function) {
        ThinVector<Expr> unusable;
        for (const expr::Parameter& parameter : described.parameters) {
            const Expr& value = function.parameters.push_back(lowering.local(parameter.name, parameter.type));
            unusable.push_back(parameter.type == Base::Position
                                   ? isMissing(value)
                                   : below(number(largest), primitive(Primitive::Abs, {value})));
        }
        function.body = when(anyOf(std::move(unusable)), give(constant({}, described.type))) +
                        bodyOf(lowering, word, function.parameters);
        function.isPure = true;
    };
    return lowering.resultOf(Role::PositionWord, static_cast<int>(word), described.type, make, std::move(arguments));
}

} // namespace sandtable::ir
