#pragma once

#include "edits/symbol.h"
#include "vocabulary/scope.h"

/// The owner of a function or curve is the position of a machine, or `commonId` for the document.
namespace sandtable::edits {

/// An item among its owner's own.
struct OwnedItem {
    int owner = 0;
    Item item;
};

/// As in a MachineScope, the functions and curves that are counted past a machine's own are the document's.
OwnedItem ownedItem(const Document& document, int machine, Item item);
/// The other way round, for an item of commonOf().
Item commonItemIn(const Machine& machine, Item item);
/// For an item as this machine counts it.
Symbol symbolOf(const Document& document, int machine, Item item);

Machine machineOfOwner(const Document& document, int owner);
MachineScope scopeOfOwner(const Document& document, int owner);
void editOwner(Document& document, int owner, const std::function<void(Machine&)>& change);

/// The names that expressions write alone, and that therefore must all differ.
QStringList bareNames(const Machine& machine);

/// Makes a function or curve the last of another owner's, or else leaves the document alone and says why: a name
/// would come to mean something else, or nothing.
[[nodiscard]] QString moveToOwner(Document& document, OwnedItem moved, int owner);

} // namespace sandtable::edits
