#include "analysis/claim_fix.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/compile.h"

namespace sandtable {
namespace {

using expr::Kind;
using expr::Node;
using expr::Operator;

bool mentions(const QString& source, const QString& name) {
    bool found = false;
    for (const Node& part : expr::parseLeniently(source, true))
        expr::forEachNode(part, [&](const Node& node) { found |= node.kind == Kind::Name && node.text == name; });
    return found;
}

/// Edits a machine, and notes what it has found there.
class CounterRemoval {
public:
    CounterRemoval(Machine& machine, Declaration counter) : m_machine(machine), m_counter(std::move(counter)) {}

    /// False, and the machine half edited, unless a claim does all that the counter did.
    bool run() {
        findHolders();
        for (const StateId id : std::as_const(claimants)) {
            if (!m_machine.states[id].claim.isEmpty())
                return false;
            claimIn(id);
        }
        for (const StateId id : statesInside(m_machine))
            if (std::ranges::any_of(m_machine.states[id].exit, [&](const QString& line) { return stepOf(line) != 0; }))
                removeSteps(m_machine.states.edit(id).exit, -m_taking);
        for (const TransitionId id : allTransitions(m_machine))
            if (std::ranges::any_of(m_machine.transitions[id].actions,
                                    [&](const QString& line) { return stepOf(line) != 0; }))
                removeSteps(m_machine.transitions.edit(id).actions, -m_taking);
        bool isStillUsed = false;
        forEachSource(m_machine,
                      [&](const Site&, const QString& source) { isStillUsed |= mentions(source, m_counter.name); });
        // One that is neither guarded nor given back is a tally.
        return !claimants.isEmpty() && !isStillUsed && m_limitsAgree && (m_givesBack || !limit.isEmpty());
    }

    QList<StateId> claimants;
    QString limit; ///< Empty if there was no guard.

private:
    bool isCounter(const Node& node) const { return node.kind == Kind::Name && node.text == m_counter.name; }

    /// 1 for `x = x + 1` or `x = 1 + x`, -1 for `x = x - 1`, and 0 for any other statement.
    int stepOf(const QString& statement) const {
        const Node tree = expr::parseStatement(statement).tree;
        if (tree.kind != Kind::Assignment || !isCounter(tree.operands[0]))
            return 0;
        const Node& sum = tree.operands[1];
        if (sum.kind != Kind::Operation || (sum.op != Operator::Add && sum.op != Operator::Subtract))
            return 0;
        const auto isOne = [](const Node& node) { return node.kind == Kind::Number && node.number == 1; };
        if (isCounter(sum.operands[0]) && isOne(sum.operands[1]))
            return sum.op == Operator::Add ? 1 : -1;
        return sum.op == Operator::Add && isOne(sum.operands[0]) && isCounter(sum.operands[1]) ? 1 : 0;
    }

    void removeSteps(QStringList& statements, int step) {
        const bool hadAny = statements.removeIf([&](const QString& line) { return stepOf(line) == step; }) > 0;
        m_givesBack |= hadAny && step != m_taking;
    }

    double first() const {
        const auto* number = std::get_if<double>(&m_counter.value);
        return number ? *number : 0;
    }

    /// The states whose `enter`, or a transition to which, takes one.
    void findHolders() {
        const auto takes = [&](const QString& line) { return stepOf(line) == m_taking; };
        for (const StateId id : statesInside(m_machine))
            if (std::ranges::any_of(m_machine.states[id].enter, takes))
                claimants << id;
        for (const TransitionId id : allTransitions(m_machine))
            if (const Transition& way = m_machine.transitions[id];
                way.target != noId && !claimants.contains(way.target) && std::ranges::any_of(way.actions, takes))
                claimants << way.target;
    }

    void claimIn(StateId id) {
        for (const TransitionId way : allTransitions(m_machine)) {
            const StateId target = m_machine.transitions[way].target;
            if (target != id && !(target != noId && isInside(m_machine, target, id)))
                continue;
            removeGuard(m_machine.transitions.edit(way).when);
            removeSteps(m_machine.transitions.edit(way).actions, m_taking);
        }
        State& state = m_machine.states.edit(id);
        removeGuard(state.rule.when);
        removeSteps(state.enter, m_taking);
        state.claim = expr::quoted(m_counter.name);
        state.claimScope = m_counter.scope == Scope::World ? ClaimScope::World : ClaimScope::Team;
        for (const StateId claimant : claimants.first(claimants.indexOf(id) + 1))
            m_machine.states.edit(claimant).limit = limit == "1" ? QString() : limit;
    }

    /// How many a comparison such as `x < 2` lets in. Empty for any other condition.
    QString limitSetBy(const Node& test) const {
        if (test.kind != Kind::Operation || !expr::isComparison(test.op) || test.op == Operator::NotEqual)
            return {};
        const bool isLeft = isCounter(test.operands[0]);
        const Node& bound = test.operands[isLeft ? 1 : 0];
        if (!isCounter(test.operands[isLeft ? 0 : 1]))
            return {};
        if (test.op == Operator::Equal)
            return bound.kind == Kind::Number && bound.number == first() ? "1" : "";
        const bool isStrict = test.op == Operator::Less || test.op == Operator::Greater;
        const bool staysBelow = isLeft == (test.op == Operator::Less || test.op == Operator::LessEqual);
        if (staysBelow != (m_taking > 0))
            return {};
        if (bound.kind != Kind::Number)
            return isStrict && first() == 0 ? expr::print(bound) : QString();
        const double room = (bound.number - first()) * m_taking;
        return numberText(isStrict ? std::ceil(room) : std::floor(room) + 1);
    }

    /// What remains of a condition that is a guard, or has one among what `and` joins.
    std::optional<Node> withoutGuard(Node condition) {
        if (const QString found = limitSetBy(condition); !found.isEmpty()) {
            m_limitsAgree &= limit.isEmpty() || limit == found;
            limit = found;
            return std::nullopt;
        }
        if (condition.kind != Kind::Operation || condition.op != Operator::And)
            return condition;
        std::optional<Node> left = withoutGuard(condition.operands[0]);
        std::optional<Node> right = withoutGuard(condition.operands[1]);
        if (!left || !right)
            return left ? left : right;
        condition.operands = {*left, *right};
        return condition;
    }

    void removeGuard(QString& condition) {
        if (!mentions(condition, m_counter.name))
            return;
        const std::optional<Node> rest = withoutGuard(expr::parseExpression(condition).tree);
        condition = rest ? expr::print(*rest) : QString();
    }

    Machine& m_machine;
    Declaration m_counter;
    int m_taking = first() > 0 ? -1 : 1; ///< One that starts above 0 counts those that are free.
    bool m_givesBack = false;
    bool m_limitsAgree = true;
};

bool isReadByATest(const Document& document, const QString& name) {
    for (const ScenarioTest& test : document.tests)
        for (const Expectation& expectation : test.expectations)
            if (mentions(expectation.condition, name))
                return true;
    return false;
}

} // namespace

std::optional<Fix> replaceCounterByClaim(const Document& document, const Machine& machine, const QString& counter) {
    const Declaration* declared = findNamed(machine.variables, counter);
    const auto sharesIt = [&](const Machine& other) {
        const Declaration* same = findNamed(other.variables, counter);
        return other.id != machine.id && same && same->scope != Scope::Agent;
    };
    if (!declared || std::ranges::any_of(document.machines, sharesIt))
        return std::nullopt;
    Machine tried = machine;
    CounterRemoval removal(tried, *declared);
    if (!removal.run() || !engine::compile(document, tried).runs())
        return std::nullopt;
    QStringList names;
    for (const StateId state : std::as_const(removal.claimants))
        names << machine.states[state].name;
    return Fix{Tr::tr("Replace the counter by a claim on %1, with the limit %2")
                   .arg(names.join(", "), removal.limit.isEmpty() ? "1" : removal.limit),
               [declaration = *declared, keepsVariable = isReadByATest(document, counter)](Machine& edited) {
                   CounterRemoval(edited, declaration).run();
                   if (!keepsVariable)
                       edited.variables.removeOne(declaration);
               }};
}

} // namespace sandtable
