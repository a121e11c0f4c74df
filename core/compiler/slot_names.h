#pragma once

#include "compiler/program.h"

namespace sandtable::engine {

/// What exported code, saved games and logs call a slot.
struct SlotName {
    QString group; ///< "parameters", "variables", or empty.
    QString name;  ///< The designer's, or else in words.
    QString key;   ///< Saved games and logs hold it, so it can never change. Empty for a state's child.
    QString note;
};

/// By slot. Those of one array are alike.
std::vector<SlotName> namesOfSlots(const Program& program);
/// `value` is in Program::eventValues.
int eventOfValue(const Program& program, int value);

} // namespace sandtable::engine
