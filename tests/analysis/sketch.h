#pragma once

#include "analysis/proofs.h"

namespace sandtable::test {

/// A machine from keys with ' for " and ` for a quote inside an expression. It has the inputs a, b and c, which are
/// true or false, and n, from 0 to 100.
Machine sketch(const QString& keys);
/// "shadowed A B": each problem's code and states, joined by |.
QString summaryOf(const Machine& machine, const std::vector<Problem>& problems);
Findings prove(const Machine& machine, const ProofOptions& options = {});

/// Rows with a `seed` from 1 to `count`, or to SANDTABLE_SEEDS if that is more.
void addSeeds(int count);
/// With no time limit to speak of, and without the search for flicker, about which one run says nothing.
ProofOptions forComparingWithARun(int thinks);
/// Whether it calls dead what real runs have fired or entered, or leaves a question open.
bool isRefuted(const Problem& problem, const QSet<TransitionId>& fired, const QSet<StateId>& entered);
/// For a machine whose one `never` says how a real run ended: the first finding that the run refutes, or a question
/// that was left open. Empty if there is none.
QString contradictionIn(const Findings& findings, const QSet<TransitionId>& fired, const QSet<StateId>& entered);

} // namespace sandtable::test
