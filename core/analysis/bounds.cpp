#include "analysis/bounds.h"

#include "base/lists.h"
#include "compiler/arithmetic.h"

namespace sandtable::proof {

std::vector<double> listed(std::vector<double> values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values.size() <= Bounds::mostValues ? values : std::vector<double>();
}

Bounds& BoundsTable::operator[](const Term& term) {
    // In the order of making, since terms can nest too deeply for recursion.
    while (countOf(m_positions) <= term.id) {
        const Message& made = m_solver.terms()[m_positions.size()];
        m_positions.push_back(countOf(m_bounds));
        if (!makesTruth(made.code))
            m_values += m_bounds.emplace_back(derive(made)).values.size();
    }
    return m_bounds[m_positions[term.id]];
}

void BoundsTable::forget(std::size_t kept) {
    if (kept >= m_positions.size())
        return;
    for (; countOf(m_bounds) > m_positions[kept]; m_bounds.pop_back())
        m_values -= std::min(m_values, m_bounds.back().values.size());
    m_positions.resize(kept);
}

std::size_t BoundsTable::bytes() const {
    return m_bounds.size() * sizeof(Bounds) + m_values * 2 * sizeof(double);
}

Bounds BoundsTable::derive(const Message& made) const {
    // Counts are of units, rounds and the like, and of the milliseconds in a pause.
    constexpr double largestCount = 0x1p40;
    switch (made.code) {
    case Code::Number: return {std::abs(made.number), made.number == std::floor(made.number), false, {made.number}};
    case Code::AnyWhole: return {largestCount, true};
    case Code::Floor: return {of(made.a).size + 1, true};
    case Code::Negate: {
        Bounds bounds = of(made.a);
        std::ranges::transform(bounds.values, bounds.values.begin(), std::negate());
        std::ranges::reverse(bounds.values);
        bounds.rounding.reset();
        bounds.square.reset();
        return bounds;
    }
    case Code::Select: return ofSelection(made);
    case Code::Add:
    case Code::Subtract:
    case Code::Multiply:
    case Code::Divide: return ofOperation(made);
    default: return {};
    }
}

Bounds BoundsTable::ofSelection(const Message& made) const {
    const Bounds& a = of(made.b);
    const Bounds& b = of(made.c);
    Bounds bounds{std::max(a.size, b.size), a.isWhole && b.isWhole, a.isApproximate || b.isApproximate};
    if (!a.values.empty() && !b.values.empty()) {
        std::ranges::merge(a.values, b.values, std::back_inserter(bounds.values));
        bounds.values = listed(bounds.values);
    }
    return bounds;
}

Bounds BoundsTable::ofOperation(const Message& made) const {
    using expr::Operator;
    const Bounds& a = of(made.a);
    const Bounds& b = of(made.b);
    Bounds bounds{a.size + b.size, a.isWhole && b.isWhole, a.isApproximate || b.isApproximate};
    if (made.code == Code::Divide)
        return {b.values.size() == 1 && b.size > 0 && b.size < infinity ? a.size / b.size : infinity, false,
                bounds.isApproximate};
    if (made.code == Code::Multiply)
        bounds.size = engine::orZero(a.size * b.size);
    if (!bounds.isWhole || bounds.size > largestWhole || a.values.size() * b.values.size() > Bounds::mostValues)
        return bounds;
    const Operator operation = made.code == Code::Add        ? Operator::Add
                               : made.code == Code::Subtract ? Operator::Subtract
                                                             : Operator::Multiply;
    for (const double left : a.values)
        for (const double right : b.values)
            bounds.values.push_back(engine::orZero(engine::calculate(operation, left, right)));
    bounds.values = listed(bounds.values);
    return bounds;
}

} // namespace sandtable::proof
