#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable {

/// Why libraries, or parts of them, could not be used. These are in no machine and no scenario.
inline std::vector<Problem> libraryErrors(const Document& document) {
    std::vector<Problem> errors;
    errors.reserve(document.libraryProblems.size());
    for (const LibraryProblem& problem : document.libraryProblems)
        errors.push_back({.code = ProblemCode::Library, .message = problem.message});
    return errors;
}

} // namespace sandtable
