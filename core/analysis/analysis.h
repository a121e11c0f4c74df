#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable {

/// Everything that is wrong with one machine, errors first.
std::vector<Problem> checkMachine(const Document& document, const Machine& machine);
/// The problems of the document's own functions and curves, of every machine, and of every scenario.
std::vector<Problem> checkDocument(const Document& document);

/// The machine that a problem is in, which may be commonOf(). An empty one if it is in none.
Machine machineOf(const Document& document, const Problem& problem);
/// Where a problem is, for people: "Monster, Patrol → Attack".
QString locationOf(const Document& document, const Problem& problem);

} // namespace sandtable
