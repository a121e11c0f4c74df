#include "base/lists.h"
#include "compiler/ir/build.h"
#include "compiler/ir/reach.h"
#include "compiler/passes/passes.h"

#include <set>

namespace sandtable::ir {
namespace {

bool isAssignment(const Statement& statement) {
    return statement.does == Does::Assign || statement.does == Does::Declare;
}

bool reads(const Expr& expression, const Expr& place) {
    return anyNode(expression, [&](const Expr& node) { return isSamePlace(node, place); });
}

/// Leaves out the target, and the statements inside it.
template <class Visit>
void forEachRead(const Statement& statement, const Visit& visit) {
    ir::forEachNode(statement.value, visit);
    for (const Arm& arm : statement.arms)
        ir::forEachNode(arm.when, visit);
}

bool mentionsItself(const Statement& statement, const Expr& place) {
    return reads(statement.value, place) || isSamePlace(statement.target, place) ||
           std::ranges::any_of(statement.arms, [&](const Arm& arm) { return reads(arm.when, place); });
}

int mentionsIn(std::span<const Statement> statements, const Expr& place) {
    int count = 0;
    forEachExpr(statements, [&](const Expr& node) { count += isSamePlace(node, place) ? 1 : 0; });
    return count;
}

/// Whether the assignment at this position is soon repeated, with nothing between that could see it. A host can see
/// which states are active.
bool isOverwritten(const Block& block, std::size_t at) {
    constexpr std::size_t reach = 32;
    const Expr& place = block[at].target;
    const auto couldSee = [&](const Expr& node) {
        return isSamePlace(node, place) || node.form == Form::Call ||
               (node.form == Form::Service && place.form == Form::Slot);
    };
    if (block[at].does != Does::Assign || (place.form == Form::Slot && place.type != stateType))
        return false;
    for (std::size_t next = at + 1; next < std::min(block.size(), at + reach); ++next) {
        const Statement& later = block[next];
        if ((!isAssignment(later) && later.does != Does::Evaluate) || anyNode(later.value, couldSee))
            return false;
        if (isSamePlace(later.target, place))
            return true;
    }
    return false;
}

/// What is assigned is still worked out, if that could be noticed.
void removeStores(const Module& module, Block& block, const std::function<bool(const Expr&)>& isUnread) {
    replaceStatements(block, [&](std::size_t at) -> std::optional<Block> {
        Statement& statement = block[at];
        for (Arm& arm : statement.arms)
            removeStores(module, arm.body, isUnread);
        removeStores(module, statement.body, isUnread);
        if (statement.does == Does::If)
            return firstOf(std::move(statement.arms), std::move(statement.body));
        if (statement.does == Does::Switch)
            return switchOn(std::move(statement.value), std::move(statement.arms), std::move(statement.body));
        if (!isAssignment(statement) || (!isUnread(statement.target) && !isOverwritten(block, at)))
            return std::nullopt;
        return hasEffects(module, statement.value) ? evaluate(std::move(statement.value)) : Block();
    });
}

/// Makes one variable local to one function.
class Declarer {
public:
    Declarer(const Module& module, Expr variable) : m_module(module), m_variable(std::move(variable)) {}

    void declareIn(Block& block) const {
        const auto isUse = [&](const Statement& statement) { return mentionsIn({&statement, 1}, m_variable) > 0; };
        const auto first = std::ranges::find_if(block, isUse);
        if (first == block.end())
            return;
        const bool branches = first->does == Does::If || first->does == Does::Switch;
        if (branches && !mentionsItself(*first, m_variable) && std::none_of(first + 1, block.end(), isUse)) {
            for (Arm& arm : first->arms)
                declareIn(arm.body);
            declareIn(first->body);
        } else if (readsIn(block) == 0) {
            removeStores(m_module, block, [&](const Expr& place) { return isSamePlace(place, m_variable); });
        } else if (first->does != Does::Assign || reads(first->value, m_variable)) {
            block.insert(first, {Does::Declare, constant({}, m_variable.type), m_variable});
        } else if (isOnlyTestedNext(block, first)) {
            first[1].arms[0].when = std::move(first->value);
            block.erase(first);
        } else {
            first->does = Does::Declare;
        }
    }

private:
    int readsIn(const Block& block) const {
        int count = 0;
        forEachStatement(block, [&](const Statement& statement) {
            forEachRead(statement, [&](const Expr& node) { count += isSamePlace(node, m_variable) ? 1 : 0; });
        });
        return count;
    }

    bool isOnlyTestedNext(Block& block, Block::iterator first) const {
        return mentionsIn(block, m_variable) == 2 && first + 1 != block.end() && first[1].does == Does::If &&
               isSamePlace(first[1].arms[0].when, m_variable);
    }

    const Module& m_module;
    Expr m_variable;
};

/// By function, the variables that it alone mentions. A variable lasts no longer than a call from outside, so it is
/// enough that no other does that such a call reaches.
std::vector<std::set<int>> ownVariablesOf(const Module& module) {
    std::vector<std::set<int>> mentioned(module.functions.size());
    std::vector<std::vector<int>> callees(module.functions.size());
    forEachReachableNode(module, [&](int function, const Expr& node) {
        if (node.form == Form::Call)
            callees[function].push_back(node.index);
        else if (node.form == Form::Variable && !module.variables[node.index].isLocal &&
                 !module.variables[node.index].outlastsCalls)
            mentioned[function].insert(node.index);
    });
    std::vector<std::set<int>> own = mentioned;
    std::vector<int> latestRoot(module.functions.size(), none);
    for (const int root : rootsOf(module)) {
        std::vector<int> reached{root};
        QHash<int, int> users;
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (const int callee : callees[reached[next]])
                if (std::exchange(latestRoot[callee], root) != root)
                    reached.push_back(callee);
            for (const int variable : mentioned[reached[next]])
                ++users[variable];
        }
        for (const int function : reached)
            std::erase_if(own[function], [&](int variable) { return users[variable] > 1; });
    }
    return own;
}

std::vector<int> firstMentioned(std::set<int> variables, const Block& body, int most) {
    std::vector<int> first;
    if (!variables.empty())
        forEachExpr(body, [&](const Expr& node) {
            if (node.form == Form::Variable && countOf(first) < most && variables.erase(node.index) > 0)
                first.push_back(node.index);
        });
    return first;
}

} // namespace

void removeDeadStores(Module& module) {
    std::vector<bool> isRead(module.variables.size());
    const std::vector<int> functions =
        forEachStatementFrom(module, rootsOf(module), [&](int /*function*/, const Statement& statement) {
            forEachRead(statement, [&](const Expr& node) {
                if (node.form == Form::Variable)
                    isRead[node.index] = true;
            });
        });
    std::vector<bool> isReached(module.functions.size());
    for (const int function : functions) {
        isReached[function] = true;
        removeStores(module, module.functions[function].body,
                     [&](const Expr& place) { return place.form == Form::Variable && !isRead[place.index]; });
    }
    for (int function = 0; function < countOf(isReached); ++function)
        if (!isReached[function])
            module.functions[function].body = {};
}

void makeVariablesLocal(Module& module) {
    // Lua has room for 200.
    constexpr int mostLocals = 60;
    const std::vector<std::set<int>> own = ownVariablesOf(module);
    for (int function = 0; function < countOf(own); ++function) {
        Block& body = module.functions[function].body;
        for (const int variable : firstMentioned(own[function], body, mostLocals)) {
            Variable copy = module.variables[variable];
            copy.isLocal = true;
            const Expr local = module.add(copy);
            forEachExpr(body, [&](Expr& node) {
                if (node.form == Form::Variable && node.index == variable)
                    node = local;
            });
            Declarer(module, local).declareIn(body);
        }
    }
    removeDeadStores(module);
}

} // namespace sandtable::ir
