#include "edits/new_errors.h"

#include "compiler/compile.h"

#include <set>

namespace sandtable::edits {

std::vector<Problem> newErrors(const Document& before, const Document& after, int machine) {
    // Messages hold names, and a declaration is known by its position. An edit may have changed both.
    const auto keyOf = [](const Problem& problem) {
        const Item item = problem.site.item;
        return std::tuple(problem.code, item.part, isDeclaration(item.part) ? 0 : item.id, problem.site.field);
    };
    const auto problemsOf = [machine](const Document& document) {
        return machine == commonId ? engine::checkCommon(document)
                                   : engine::compile(document, document.machines[machine]).problems;
    };
    const std::vector<Problem> problems = problemsOf(after);
    if (!hasErrors(problems))
        return {};
    std::multiset<decltype(keyOf({}))> known;
    for (const Problem& problem : problemsOf(before))
        known.insert(keyOf(problem));
    std::vector<Problem> errors;
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Error && known.extract(keyOf(problem)).empty())
            errors.push_back(problem);
    return errors;
}

} // namespace sandtable::edits
