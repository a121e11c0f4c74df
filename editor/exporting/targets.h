#pragma once

#include "exporting/exports.h"

/// The exports that a document remembers.
namespace sandtable {

/// Whether it is the whole document in a folder, rather than one machine in a file.
bool isWhole(const ExportTarget& target);

/// The options with which a target's machine, or one of its companions, is written.
ExportOptions optionsOf(const ExportTarget& target, codegen::Output output = codegen::Output::Machine);

/// Where a target's self-test goes: "monster.lua" gives "monster_test.lua".
QString selfTestFileOf(const ExportTarget& target);

/// Whether writing it needs the user's yes. A document from someone else can name any file, so only one in the
/// document's folder, with its format's ending, does not. Nor does a folder below the document's.
bool needsConsent(const ExportTarget& target, const QString& folder);

/// Writes its folder, or its file and any self-test, with paths taken from `folder`. Throws Error.
void writeTarget(const Document& document, const ExportTarget& target, const QString& folder);

} // namespace sandtable
