// The types of a scope's functions, which no file states.

#include "base/lists.h"
#include "vocabulary/scope.h"

#include <set>

namespace sandtable {

QList<std::pair<Field, QString>> sourcesOf(const FunctionDefinition& function) {
    QList<std::pair<Field, QString>> sources{{Field::Value, function.value},
                                             {Field::Each, function.each.in},
                                             {Field::When, function.when},
                                             {Field::Score, function.score}};
    sources.removeIf([](const auto& source) { return source.second.isEmpty(); });
    return sources;
}

/// Each after those that it calls. Without recursion, as a chain of calls may be long.
void MachineScope::inferFunctions() {
    const int count = countOf(m_functions);
    m_facts.assign(count, {.isCircular = true});
    std::vector<std::set<int>> awaited(count);
    std::vector<std::vector<int>> callers(count);
    std::vector<int> ready;
    for (int function = 0; function < count; ++function) {
        for (const auto& [field, source] : sourcesOf(m_functions[function]))
            for (const expr::Node& part : readableParts({{Part::Function, function}, field}, source))
                expr::forEachNode(part, [&](const expr::Node& node) {
                    if (node.binding.kind == expr::SymbolKind::Function &&
                        awaited[function].insert(node.binding.index).second)
                        callers[node.binding.index].push_back(function);
                });
        if (awaited[function].empty())
            ready.push_back(function);
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
        const int function = ready[next];
        m_facts[function] = inferFunction(function);
        for (const int caller : callers[function])
            if (awaited[caller].erase(function); awaited[caller].empty())
                ready.push_back(caller);
    }
}

FunctionFacts MachineScope::inferFunction(int function) {
    FunctionFacts facts;
    for (const auto& [field, source] : sourcesOf(m_functions[function])) {
        const expr::Node tree = check({{Part::Function, function}, field}, source).tree;
        // A query's `when` and `score` need the type of its member.
        if (field == Field::Each)
            facts.type = facts.memberType = m_facts[function].memberType = expr::memberTypeOf(tree.type.base);
        else if (field == Field::Value && tree.type != expr::Base::Nothing)
            facts.type = tree.type;
        int inner = 0;
        expr::forEachNode(tree, [&](const expr::Node& node) {
            const FunctionFacts called =
                node.binding.kind == expr::SymbolKind::Function ? m_facts[node.binding.index] : FunctionFacts();
            const auto is = [&](Word word) {
                return node.binding == expr::Binding{expr::SymbolKind::Builtin, static_cast<int>(word)};
            };
            facts.draws = facts.draws || called.draws || is(Word::Random) || is(Word::Chance);
            facts.size = std::min(facts.size + 1 + called.size, limits::functionSize + 1);
            inner = std::max(inner, called.levels);
        });
        facts.levels = std::max(facts.levels, tree.height + inner);
    }
    return facts;
}

} // namespace sandtable
