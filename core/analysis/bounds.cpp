#include "analysis/bounds.h"

#include "base/lists.h"
#include "engine/arithmetic.h"

namespace sandtable::proof {
namespace {

std::vector<double> listed(std::vector<double> values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values.size() <= Bounds::mostValues ? values : std::vector<double>();
}

} // namespace

Bounds& BoundsTable::operator[](const Term& term) {
    // In the order of making, since terms can nest too deeply for recursion.
    while (countOf(m_bounds) <= term.id) {
        const int id = countOf(m_bounds);
        m_bounds.push_back(derive(id));
        if (!m_bounds.back().unrounded.solver)
            m_bounds.back().unrounded = m_solver.term(id);
    }
    return m_bounds[term.id];
}

Bounds BoundsTable::derive(int id) {
    // Counts are of units, rounds and the like, and of the milliseconds in a pause.
    constexpr double largestCount = 0x1p40;
    const Message made = m_solver.terms()[id];
    switch (made.code) {
    case Code::Number: return {std::abs(made.number), made.number == std::floor(made.number), false, {made.number}};
    case Code::AnyWhole: return {largestCount, true};
    case Code::Rounded: return {m_bounds[made.a].size * 1.001, false, true, {}, m_solver.term(made.a)};
    case Code::Floor: return {m_bounds[made.a].size + 1, true};
    case Code::Negate: {
        Bounds bounds = m_bounds[made.a];
        std::ranges::transform(bounds.values, bounds.values.begin(), std::negate());
        std::ranges::reverse(bounds.values);
        bounds.unrounded = bounds.unrounded.id == made.a ? m_solver.term(id) : -bounds.unrounded;
        return bounds;
    }
    case Code::Select: return ofSelection(id, made);
    case Code::Add:
    case Code::Subtract:
    case Code::Multiply:
    case Code::Divide: return ofOperation(made);
    default: return {};
    }
}

Bounds BoundsTable::ofSelection(int id, const Message& made) {
    const Bounds& a = m_bounds[made.b];
    const Bounds& b = m_bounds[made.c];
    Bounds bounds{std::max(a.size, b.size), a.isWhole && b.isWhole, a.isApproximate || b.isApproximate};
    if (!a.values.empty() && !b.values.empty()) {
        std::ranges::merge(a.values, b.values, std::back_inserter(bounds.values));
        bounds.values = listed(bounds.values);
    }
    const bool isRounded = a.unrounded.id != made.b || b.unrounded.id != made.c;
    bounds.unrounded = isRounded ? select(m_solver.term(made.a), a.unrounded, b.unrounded) : m_solver.term(id);
    return bounds;
}

Bounds BoundsTable::ofOperation(const Message& made) const {
    using expr::Operator;
    const Bounds& a = m_bounds[made.a];
    const Bounds& b = m_bounds[made.b];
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
