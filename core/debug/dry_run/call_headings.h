#pragma once

#include "compiler/program.h"

/// Columns of a dry run that name a sensor's call by the values of its arguments, such as `health("Orc")`.
namespace sandtable::debug {

/// The one spelling of an argument's value, and of a call with such arguments, under which answers are looked up.
QString argumentKey(const Literal& value);
QString callKey(Word sensor, const QStringList& arguments);

/// The call that gives an argument, if that is a unit, a group, an army or a position. Null for any other argument.
const engine::Instruction* nestedCall(const engine::Program& program, const engine::Instruction& argument);

struct CallHeading {
    QString key;
    QStringList bareNames; ///< Values that are not in quotes, and so may be slips for a name of the machine.
};

/// Nothing unless the machine can come to ask this.
std::optional<CallHeading> readCallHeading(const engine::Program& program, const expr::Node& heading);

} // namespace sandtable::debug
