#pragma once

#include "edits/references.h"

namespace sandtable::edits {

/// A value that a state or a piece gives to a machine's parameter, and that is taken as the name of a piece.
struct GivenName {
    Location location; ///< Of the state or the piece that gives it.
    QString name;
    QList<int> scenarios; ///< Where it is looked for.
};

/// The texts among those values that can reach a word which takes a piece, such as a route for patrol(). An empty text
/// names nothing.
std::vector<GivenName> givenNames(const Document& document);

} // namespace sandtable::edits
