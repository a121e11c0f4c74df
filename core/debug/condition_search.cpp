#include "debug/condition_search.h"

#include "debug/satisfying.h"
#include "model/bounds.h"
#include "sim/watcher.h"

#include <set>

namespace sandtable::debug {
namespace {

using engine::Instruction;
using engine::Op;
using engine::Value;

/// Works on a copy of the program, to whose code it adds the condition with its functions written out and with a
/// constant for each unknown. Trying a value is then changing that constant.
class ConditionSearch {
public:
    ConditionSearch(const sim::Simulation& simulation, int agent, int event, bool setsVariables)
        : m_program(*simulation.programOf(agent)), m_watcher(simulation, agent, m_program),
          m_eventValues(event == engine::none ? engine::Range() : m_program.events[event].values),
          m_setsVariables(setsVariables) {}

    std::optional<std::vector<Setting>> run(int node) {
        const int top = store({expand(m_program.code[node], {})}).first;
        forEachPart(top, [&](int part) { m_parts.push_back(part); });
        if (!solve({{top, true}}, {}))
            return {};
        std::vector<Setting> changed;
        for (const Unknown& unknown : m_unknowns)
            if (unknown.now.value != unknown.before)
                changed.push_back(unknown.now);
        return changed;
    }

private:
    struct Unknown {
        Setting now;
        Value before;
        expr::Type type;
    };
    struct Goal {
        int node;
        bool wanted;
    };
    using Goals = QList<Goal>;

    bool isSettable(const Instruction& node) const {
        if (engine::isOpaque(node.type))
            return false;
        if (node.op == Op::Input)
            return isSetByHand(m_program.inputs[node.index]);
        if (node.op == Op::EventValue)
            return node.index >= m_eventValues.first && node.index < m_eventValues.end();
        return m_setsVariables && (node.op == Op::Variable || node.op == Op::Shared);
    }

    /// Its `index` says which unknown it is.
    Instruction constantFor(const Instruction& node) {
        auto known = std::ranges::find_if(
            m_unknowns, [&](const Unknown& other) { return other.now.op == node.op && other.now.index == node.index; });
        if (known == m_unknowns.end()) {
            const Value value =
                node.op == Op::EventValue ? Value() : m_watcher.value(node.op, node.index).value_or(Value());
            known = m_unknowns.insert(known, {{node.op, node.index, value}, value, node.type});
        }
        return {.type = node.type, .index = static_cast<int>(known - m_unknowns.begin()), .constant = known->before};
    }

    engine::Range store(const std::vector<Instruction>& nodes) {
        m_program.code.insert(m_program.code.end(), nodes.begin(), nodes.end());
        return {countOf(m_program.code) - countOf(nodes), countOf(nodes)};
    }

    /// Takes a copy of the node, since the code grows.
    Instruction expand(Instruction node, const std::vector<Instruction>& arguments) {
        if (node.op == Op::Local)
            return arguments[node.index];
        if (node.op == Op::Input && m_program.inputs[node.index].preview != engine::none)
            return expand(m_program.code[m_program.inputs[node.index].preview], {});
        if (isSettable(node))
            return constantFor(node);
        if (node.op == Op::Constant)
            node.index = engine::none;
        std::vector<Instruction> operands;
        for (int operand = node.operands.first; operand < node.operands.end(); ++operand)
            operands.push_back(expand(m_program.code[operand], arguments));
        if (node.op == Op::Call && m_program.functions[node.index].value != engine::none)
            return expand(m_program.code[m_program.functions[node.index].value], operands);
        node.operands = store(operands);
        return node;
    }

    void forEachPart(int top, const std::function<void(int)>& visit) const {
        std::set<int> seen;
        for (QList<int> open{top}; !open.isEmpty();) {
            const int node = open.takeFirst();
            visit(node);
            for (int part = m_program.code[node].operands.first; part < m_program.code[node].operands.end(); ++part)
                if (seen.insert(part).second)
                    open << part;
        }
    }

    int unknownAt(int node) const {
        return m_program.code[node].op == Op::Constant ? m_program.code[node].index : engine::none;
    }

    void set(int unknown, Value value) {
        m_unknowns[unknown].now.value = value;
        for (const int part : m_parts)
            if (unknownAt(part) == unknown)
                m_program.code[part].constant = value;
        m_program.bytecodes.made.clear(); // It has the old constants in it.
    }

    std::optional<Value> valueAt(int node) { return --m_budget < 0 ? std::nullopt : m_watcher.value(node); }

    bool holds(const Goal& goal) { return valueAt(goal.node) == Value::ofTruth(goal.wanted); }

    /// Reaches the open goals one by one, without undoing those that have been reached.
    bool solve(Goals open, Goals reached) {
        if (open.isEmpty() || m_budget < 0)
            return open.isEmpty();
        const Goal goal = open.takeFirst();
        const Instruction node = m_program.code[goal.node];
        if (holds(goal) && solve(open, reached + Goals{goal}))
            return true;
        if (node.op != Op::Operation || !expr::isLogical(node.operation))
            return !holds(goal) && change(goal, open, reached << goal);
        if (node.operation == expr::Operator::Not)
            return solve(Goals{{node.operands.first, !goal.wanted}} + open, reached);
        const Goal left{node.operands.first, goal.wanted};
        const Goal right{node.operands.first + 1, goal.wanted};
        if ((node.operation == expr::Operator::And) == goal.wanted)
            return solve(Goals{left, right} + open, reached);
        return solve(Goals{left} + open, reached) || solve(Goals{right} + open, reached);
    }

    bool change(const Goal& goal, const Goals& open, const Goals& reached) {
        QList<int> unknowns;
        forEachPart(goal.node, [&](int part) {
            if (unknownAt(part) != engine::none && !unknowns.contains(unknownAt(part)))
                unknowns << unknownAt(part);
        });
        for (const int unknown : std::as_const(unknowns)) {
            const Value before = m_unknowns[unknown].now.value;
            for (const Value candidate : candidatesFor(unknown)) {
                set(unknown, candidate);
                if (std::ranges::all_of(reached, [this](const Goal& kept) { return holds(kept); }) &&
                    solve(open, reached))
                    return true;
            }
            set(unknown, before);
        }
        return false;
    }

    std::vector<Value> candidatesFor(int unknown) {
        const expr::Type type = m_unknowns[unknown].type;
        if (type == expr::Base::Number)
            return numbersFor(unknown);
        // As well as the two truth values, these are the empty text and some other.
        std::vector<Value> values{Value::ofIndex(0)};
        if (type == expr::Base::Bool || m_program.texts->count() > 1)
            values.push_back(Value::ofIndex(1));
        if (type.base == expr::Base::Enum) {
            values.clear();
            for (const QString& name : m_program.enums.at(type.enumIndex).values)
                values.push_back(Value::ofIndex(m_program.texts->find(name)));
        }
        for (const int part : m_parts)
            if (type == expr::Base::Text && m_program.code[part].type == type)
                values.push_back(valueAt(part).value_or(Value()));
        return values;
    }

    /// Where each comparison would turn if it were linear in the unknown, and the corners of curves.
    std::set<double> turningPointsOf(int unknown) {
        const double start = m_unknowns[unknown].now.value.number();
        std::set<double> points;
        for (const int part : m_parts) {
            const Instruction node = m_program.code[part];
            if (node.op == Op::Curve)
                for (const QPointF corner : m_program.curves.at(node.index).points)
                    points.insert(corner.x());
            if (node.op != Op::Operation || !expr::isComparison(node.operation) ||
                m_program.code[node.operands.first].type != expr::Base::Number)
                continue;
            const auto side = [&](int which) {
                return valueAt(node.operands.first + which).value_or(Value()).number();
            };
            set(unknown, Value::ofNumber(start + 1));
            const double further = side(0) - side(1);
            set(unknown, Value::ofNumber(start));
            const double here = side(0) - side(1);
            for (const double point : {start - here / (further - here), side(0), side(1)})
                if (std::isfinite(point))
                    points.insert(point);
        }
        return points;
    }

    /// Whole numbers first, as a designer would choose, and then the nearest.
    std::vector<Value> numbersFor(int unknown) {
        const Setting now = m_unknowns[unknown].now;
        const QList<double> range = now.op == Op::Input ? m_program.declaredInput(now.index).range : QList<double>();
        std::set<double> points = turningPointsOf(unknown);
        points.insert(range.begin(), range.end());
        std::set<double> around;
        for (auto point = points.begin(); point != points.end(); ++point) {
            around.insert({*point, std::floor(*point) + 1, std::ceil(*point) - 1, -std::floor(*point) - 1});
            if (point != points.begin())
                around.insert((*point + *std::prev(point)) / 2);
        }
        std::vector<Value> numbers;
        for (const double number : around)
            if (std::abs(number) <= largestCoordinate &&
                (range.size() != 2 || (number >= range[0] && number <= range[1])))
                numbers.push_back(Value::ofNumber(number + 0.0));
        std::ranges::stable_sort(numbers, {}, [&](Value value) {
            return std::pair(value.number() != std::floor(value.number()),
                             std::abs(value.number() - now.value.number()));
        });
        return numbers;
    }

    engine::Program m_program;
    sim::Watcher m_watcher;
    engine::Range m_eventValues;
    bool m_setsVariables;
    std::vector<Unknown> m_unknowns;
    std::vector<int> m_parts; ///< Of the condition, as it is written out.
    int m_budget = 5000;      ///< Evaluations, so that a click is answered at once.
};

} // namespace

std::optional<std::vector<Setting>> settingsThatSatisfy(const sim::Simulation& simulation, int agent, int node,
                                                        int event) {
    const auto withInputs = ConditionSearch(simulation, agent, event, false).run(node);
    return withInputs ? withInputs : ConditionSearch(simulation, agent, event, true).run(node);
}

} // namespace sandtable::debug
