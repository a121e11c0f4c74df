#pragma once

#include "model/machine.h"

namespace sandtable {

/// Unsets the inputs' values that only repeat their type's default, as a file has them.
inline void dropDefaultInputValues(Machine& machine) {
    for (Declaration& input : machine.inputs)
        if ((input.type == expr::Base::Bool && input.value == Literal(false)) ||
            (input.type == expr::Base::Number && input.value == Literal(0.0)))
            input.value = {};
}

} // namespace sandtable
