#pragma once

#include "base/rows.h"
#include "compiler/problem.h"
#include "model/document.h"

#include <atomic>

/// The checks that understand conditions. They can take seconds, and may run on any thread.
namespace sandtable {

struct ProofOptions {
    int depth = 30;           ///< How many thinks from the start are searched.
    int timeLimitMs = 20'000; ///< For each machine. What is left over is reported as undecided.
    int memoryLimitMb = 600;  ///< For what is made of a machine to reason about it, and the solver's program.
    const std::atomic<bool>* cancelled = nullptr;
    bool looksForFlicker = true; ///< It is by far the longest search.
};

struct Findings {
    std::vector<Problem> problems;
    /// Searches that found nothing within their depth. They are neither problems nor proofs.
    QStringList notes;
    /// Warnings that the document accepts. Only checkThoroughly() sets them apart.
    std::vector<Problem> accepted;
};

/// What checkMachine() cannot see. Nothing for a machine with errors, which come first.
Findings proveMachine(const Document& document, const Machine& machine, const ProofOptions& options = {});
/// checkDocument() together with proveMachine() of every machine, errors first. With a machine's position, only
/// what concerns that one.
Findings checkThoroughly(const Document& document, const ProofOptions& options = {}, int machine = noId);

/// A witness as dryRun() takes it.
std::vector<Row> tableOf(const Witness& witness);

} // namespace sandtable
