#pragma once

#include "model/keywords.h"

namespace sandtable::engine {

/// Machines share a variable of the team or the world if it has the same key in each.
inline QString sharedKeyOf(const Declaration& variable) {
    return QStringList{variable.name, typeNameOf(variable), keywordFor(variable.scope)}.join(' ');
}

} // namespace sandtable::engine
