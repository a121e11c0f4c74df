// Functions, queries, curves and the arithmetic of positions.

#include "oracle/interpreter.h"

#include "base/lists.h"

#include <numbers>

namespace sandtable::oracle {

Literal Interpreter::call(const expr::Node& node, const Context& context) {
    const Item function{Part::Function, node.binding.index};
    Context inner = context;
    inner.locals = arguments(node, context);
    inner.calls << &node;
    if (const expr::Node* body = treeAt({function, Field::Value})) {
        m_game.note("nested call", !context.calls.isEmpty());
        return evaluate(*body, inner);
    }
    const expr::Node& list = *treeAt({function, Field::Each});
    const expr::Node* when = treeAt({function, Field::When});
    const expr::Node* score = treeAt({function, Field::Score});
    const Values members = m_game.members(evaluate(list, inner), list.type);
    inner.drawsAfresh = false;
    inner.locals << Literal();
    Literal winner;
    double best = 0;
    for (const Literal& member : members) {
        inner.locals.last() = member;
        if (when && !get<bool>(evaluate(*when, inner)))
            continue;
        const double own = score ? get<double>(evaluate(*score, inner)) : 0;
        m_game.note("query skips an infinite score", std::isinf(own));
        if (std::isfinite(own) && (isUnset(winner) || own > best)) {
            winner = member;
            best = own;
        }
    }
    m_game.note(isUnset(winner) ? "query finds nothing" : "query finds a member");
    return winner;
}

double Interpreter::curveAt(const Curve& curve, double x) {
    const QList<QPointF>& points = curve.points;
    for (int index = 0; index < points.size(); ++index) {
        const auto [x1, y1] = points[index];
        if (x == x1 || (x < x1 && index == 0))
            return y1;
        if (x < x1) {
            m_game.note("between a curve's points");
            const auto [x0, y0] = points[index - 1];
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
        }
    }
    return points.last().y();
}

/// `offset`, `towards` or `around`.
Literal Interpreter::moved(const QString& word, const Values& values) {
    const auto isUseless = [](const Literal& value) {
        return isUnset(value) || (holds_alternative<double>(value) && std::abs(get<double>(value)) > 1e15);
    };
    if (std::ranges::any_of(values, isUseless))
        return {};
    m_game.note(word);
    const QPointF origin = coordinatesOf(values[0]);
    if (word == "offset")
        return positionAt(origin + QPointF(get<double>(values[1]), get<double>(values[2])));
    const QPointF way = coordinatesOf(values[1]) - origin;
    const bool areEqual = way.x() == 0 && way.y() == 0;
    if (word == "towards" && areEqual)
        return values[0];
    const double degrees = word == "around" ? std::fmod(std::floor(get<double>(values[2]) + 0.5), 360) : 0;
    const double angle = (areEqual ? 0 : std::atan2(way.y(), way.x())) + degrees * std::numbers::pi / 180;
    return positionAt(origin + get<double>(values.last()) * QPointF(std::cos(angle), std::sin(angle)));
}

} // namespace sandtable::oracle
