#pragma once

#include "compiler/ir/ir.h"

/// Each pass keeps what a module asks of the host, and in which order it acts and draws.
namespace sandtable::ir {

/// Sizes are those of sizeOf().
struct Inlining {
    int small;      ///< A function up to this size is inlined wherever it is called.
    int calledOnce; ///< The same for one that is called from a single place.
};

/// Inlines, and folds what is known of the active states and of variables at each place. So a think comes to be
/// specialised for each state, and a transition to do just what it does from there.
void specialise(Module& module, Inlining inlining);

/// Removes assignments that nothing reads, and the bodies of functions that nothing calls.
void removeDeadStores(Module& module);

/// Both, until little is left to gain.
void optimise(Module& module, Inlining inlining);

/// Says of each Once whether it has been asked before, and removes those of questions that are never asked twice.
void analyseQuestions(Module& module);

/// Replaces the remaining Onces by variables, for languages that have no such thing. `nameOf` names a question.
void keepAnswersInVariables(Module& module, const std::function<QString(int question)>& nameOf);

/// Declares a variable inside the function that alone uses it, in the innermost block that will do.
void makeVariablesLocal(Module& module);

} // namespace sandtable::ir
