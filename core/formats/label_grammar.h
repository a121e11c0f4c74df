#pragma once

#include "model/machine.h"

/// A transition in a line: "on alarm every 2 s when Seen for 1 s (cooldown 5 s) (restart) / Growl()".
namespace sandtable {

/// Escapes a part of a label, or reads it back.
using Respelling = std::function<QString(const QString&)>;

inline constexpr QStringView everyKeyword = u"every";

QString writeLabel(const Transition& transition, const Respelling& escape);
/// False if the label is not in this grammar. A reaction loses its target. Without `hasEvery`, that word is a name.
bool readLabel(const QString& label, Transition& transition, const Respelling& unescape, bool hasEvery);

/// What a transition waits for, as it is typed on its arrow; nothing if that text would be read differently.
std::optional<QString> typedTrigger(const Transition& transition);
/// The transition, waiting for what was typed instead. Any text that is not in the grammar is its condition.
Transition withTypedTrigger(Transition transition, const QString& text);
/// The text with spaces in place of all but its condition.
QString conditionInTrigger(const QString& text);

} // namespace sandtable
