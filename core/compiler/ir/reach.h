#pragma once

#include "compiler/ir/ir.h"

/// Finds the functions that are in use. Once a module outgrows the processor's cache, a walk over it costs more than
/// what is done on the way. So these let a pass do its work in the same walk.
namespace sandtable::ir {

inline std::vector<int> rootsOf(const Module& module) {
    std::vector<int> roots;
    for (std::size_t function = 0; function < module.functions.size(); ++function)
        if (module.functions[function].isRoot)
            roots.push_back(static_cast<int>(function));
    return roots;
}

/// Gives the roots and all that they call, each after the functions that it calls. `visit` is given each of their
/// statements once, with its function's position, and may change it. A callee's come in the midst of its caller's.
template <class AnyModule, class Visit>
std::vector<int> forEachStatementFrom(AnyModule& module, const std::vector<int>& roots, const Visit& visit) {
    std::vector<int> order;
    std::vector<bool> isSeen(module.functions.size());
    const std::function<void(int)> walk = [&](int function) {
        if (isSeen[function])
            return;
        isSeen[function] = true;
        forEachStatement(module.functions[function].body, [&](auto& statement) {
            visit(function, statement);
            forEachOwnNode(std::as_const(statement), [&](const Expr& node) {
                if (node.form == Form::Call)
                    walk(node.index);
            });
        });
        order.push_back(function);
    };
    std::ranges::for_each(roots, std::cref(walk));
    return order;
}

/// The same for each node, from all roots.
template <class AnyModule, class Visit>
std::vector<int> forEachReachableNode(AnyModule& module, const Visit& visit) {
    return forEachStatementFrom(module, rootsOf(module), [&](int function, auto& statement) {
        forEachOwnNode(statement, [&](auto& node) { visit(function, node); });
    });
}

inline std::vector<int> reachableFrom(const Module& module, const std::vector<int>& roots) {
    return forEachStatementFrom(module, roots, [](int /*function*/, const Statement& /*statement*/) {});
}

inline std::vector<int> reachable(const Module& module) {
    return reachableFrom(module, rootsOf(module));
}

} // namespace sandtable::ir
