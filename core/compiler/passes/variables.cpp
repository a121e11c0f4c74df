#include "base/lists.h"
#include "compiler/ir/build.h"
#include "compiler/passes/passes.h"

#include <map>
#include <set>

namespace sandtable::ir {
namespace {

bool isAssignment(const Statement& statement) {
    return statement.does == Does::Assign || statement.does == Does::Declare;
}

bool reads(const Expr& expression, const Expr& place) {
    return anyNode(expression, [&](const Expr& node) { return isSamePlace(node, place); });
}

/// Leaves out the targets of assignments.
template <class Visit>
void forEachRead(const Block& block, const Visit& visit) {
    forEachStatement(block, [&](const Statement& statement) {
        ir::forEachNode(statement.value, visit);
        for (const Arm& arm : statement.arms)
            ir::forEachNode(arm.when, visit);
    });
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
    Block kept;
    for (std::size_t at = 0; at < block.size(); ++at) {
        Statement& statement = block[at];
        for (Arm& arm : statement.arms)
            removeStores(module, arm.body, isUnread);
        removeStores(module, statement.body, isUnread);
        if (statement.does == Does::If)
            kept += firstOf(std::move(statement.arms), std::move(statement.body));
        else if (statement.does == Does::Switch)
            kept += switchOn(std::move(statement.value), std::move(statement.arms), std::move(statement.body));
        else if (!isAssignment(statement) || (!isUnread(statement.target) && !isOverwritten(block, at)))
            kept.push_back(std::move(statement));
        else if (hasEffects(module, statement.value))
            kept += evaluate(std::move(statement.value));
    }
    block = std::move(kept);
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
        forEachRead(block, [&](const Expr& node) { count += isSamePlace(node, m_variable) ? 1 : 0; });
        return count;
    }

    bool isOnlyTestedNext(Block& block, Block::iterator first) const {
        return mentionsIn(block, m_variable) == 2 && first + 1 != block.end() && first[1].does == Does::If &&
               isSamePlace(first[1].arms[0].when, m_variable);
    }

    const Module& m_module;
    Expr m_variable;
};

std::set<int> sharedVariablesIn(const Module& module, const Block& block) {
    std::set<int> found;
    forEachExpr(block, [&](const Expr& node) {
        if (node.form == Form::Variable && !module.variables[node.index].isLocal &&
            !module.variables[node.index].outlastsCalls)
            found.insert(node.index);
    });
    return found;
}

} // namespace

void removeDeadStores(Module& module) {
    const std::vector<int> functions = module.reachable();
    std::vector<bool> isRead(module.variables.size());
    for (const int function : functions)
        forEachRead(module.functions[function].body, [&](const Expr& node) {
            if (node.form == Form::Variable)
                isRead[node.index] = true;
        });
    for (const int function : functions)
        removeStores(module, module.functions[function].body,
                     [&](const Expr& place) { return place.form == Form::Variable && !isRead[place.index]; });
}

/// A variable lasts no longer than a call from outside. So a function may have it to itself if no other that such a
/// call reaches mentions it.
void makeVariablesLocal(Module& module) {
    // Lua has room for 200.
    constexpr int mostLocals = 60;
    const std::vector<int> functions = module.reachable();
    std::map<int, std::set<int>> mentioned;
    for (const int function : functions)
        mentioned[function] = sharedVariablesIn(module, module.functions[function].body);
    std::map<int, std::set<int>> own = mentioned;
    for (const int root : functions) {
        const std::vector<int> reached =
            module.functions[root].isRoot ? module.reachableFrom({root}) : std::vector<int>();
        std::map<int, int> users;
        for (const int function : reached)
            for (const int variable : mentioned[function])
                ++users[variable];
        for (const int function : reached)
            std::erase_if(own[function], [&](int variable) { return users[variable] > 1; });
    }
    for (auto& [function, variables] : own) {
        Block& body = module.functions[function].body;
        for (auto variable = variables.begin();
             variable != variables.end() && std::distance(variables.begin(), variable) < mostLocals; ++variable) {
            Variable copy = module.variables[*variable];
            copy.isLocal = true;
            const Expr local = module.add(copy);
            forEachExpr(body, [&](Expr& node) {
                if (node.form == Form::Variable && node.index == *variable)
                    node = local;
            });
            Declarer(module, local).declareIn(body);
        }
    }
    removeDeadStores(module);
}

} // namespace sandtable::ir
