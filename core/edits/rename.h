#pragma once

#include "model/document.h"
#include "model/site.h"

/// Renames that every use follows. `machine` and `scenario` are positions in the document's lists.
namespace sandtable::edits {

/// Why an item cannot have this name, or nothing if it can.
QString whyNotNamed(const Document& document, const Machine& machine, Item item, const QString& name);
QString nameOf(const Machine& machine, Item item);

/// For the machine itself, a state or a declaration.
void rename(Document& document, int machine, Item item, const QString& name);
/// In every machine, since they can tell each other events.
void renameEvent(Document& document, const QString& from, const QString& to);
/// One of the parameters of an action or event.
void renameParameter(Document& document, int machine, Item owner, int index, const QString& name);
/// The name in a rule's `each`.
void renameMember(Document& document, int machine, StateId rule, const QString& name);
void renameEnumValue(Document& document, int machine, int enumIndex, int value, const QString& name);

/// The machines that run in the scenario follow, and so do its namesakes in other scenarios that run them.
void renamePiece(Document& document, int scenario, int piece, const QString& name);
void renameTeam(Scenario& scenario, int team, const QString& name);
/// The tests of that scenario follow too.
void renameTeam(Document& document, int scenario, int team, const QString& name);
void renameScenario(Document& document, int scenario, const QString& name);
void renameKind(Document& document, int kind, const QString& name);

} // namespace sandtable::edits
