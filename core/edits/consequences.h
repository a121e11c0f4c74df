#pragma once

#include "edits/references.h"

/// What an edit changes besides the picture, in a designer's words.
namespace sandtable::edits {

struct Consequence {
    QString text;
    bool isAskedFor = false; ///< It is the point of the edit, as that a state dropped on a priority state is a rule.
};
using Consequences = QList<Consequence>;

/// Whether the designer is to be asked first.
inline bool surprises(const Consequences& consequences) {
    return !std::ranges::all_of(consequences, &Consequence::isAskedFor);
}

/// Of grouping, ungrouping, moving or deleting states, of changing their kind, and of deleting the `removed`
/// declarations, rows, pieces, machines or scenarios. With none, the machines run as they did.
Consequences consequencesOf(const Document& before, const Document& after, const QList<Symbol>& removed = {});

/// Of putting the values of an action, event or function in another order.
Consequences ofReorderingValues(const Document& document, const Symbol& owner);

} // namespace sandtable::edits
