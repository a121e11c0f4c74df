#pragma once

#include "edits/consequences.h"

namespace sandtable::test {

/// Written with single quotes, for want of room; a backtick is a single quote in an expression.
Machine machineOf(const QString& states, const QString& keys = {});
/// "ungroup G", "group A B", "move A P", "move A", "delete A" or "kind A parallel".
void perform(Machine& machine, const QString& command);
/// What the designer would be asked about, a line for each.
QString question(const edits::Consequences& consequences);
/// For a command on the first machine.
QString questionFor(const Document& before, const QString& command);
/// What the clipboard would hold of a state of the first machine.
Document copyOf(const Document& document, const QString& state);

} // namespace sandtable::test
