#pragma once

#include "model/machine.h"

namespace sandtable::test {

/// "A(B C) D": the states' names, with what is inside each in brackets.
QString nestingOf(const Machine& machine, StateId top = rootState);
/// "A -> B: on alarm / Shout()" for each transition, in order of priority.
QStringList transitionsOf(const Machine& machine);
/// The errors that keep a machine from running, a line each.
QString errorsOf(const Machine& machine);
/// The machine as a document file holds it.
QByteArray savedFormOf(const Machine& machine);

/// The rows of EXPECTED.tsv for a folder of other people's files, as the data columns path, states and transitions.
void addCorpusRows(const QString& folder);

} // namespace sandtable::test
