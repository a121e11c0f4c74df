#pragma once

#include "model/document.h"

/// Notices of what an export to a table or a chart leaves out.
namespace sandtable {

/// The machine's declarations, and the machines that its states run.
QStringList declarationNotices(const Machine& machine);
/// The names and notes of its transitions.
QStringList transitionNotices(const Machine& machine);
/// The document's own functions and curves, as far as the machine names them.
QStringList libraryNotices(const Document& document, const Machine& machine);

} // namespace sandtable
