#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable {

/// Everything that is wrong with one machine, errors first.
std::vector<Problem> checkMachine(const Document& document, const Machine& machine);
/// The problems of every machine, then of every scenario.
std::vector<Problem> checkDocument(const Document& document);

/// Where a problem is, for people: "Monster, Patrol → Attack".
QString locationOf(const Document& document, const Problem& problem);

} // namespace sandtable
