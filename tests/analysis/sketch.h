#pragma once

#include "analysis/proofs.h"

namespace sandtable::test {

/// A machine from keys with ' for " and ` for a quote inside an expression. It has the inputs a, b and c, which are
/// true or false, and n, from 0 to 100.
Machine sketch(const QString& keys);
/// "shadowed A B": each problem's code and states, joined by |.
QString summaryOf(const Machine& machine, const std::vector<Problem>& problems);
Findings prove(const Machine& machine, const ProofOptions& options = {});

} // namespace sandtable::test
