#pragma once

#include "edits/references.h"

namespace sandtable::edits {

/// The uses of one thing, for a list that follows the document's edits.
struct Uses {
    struct Entry {
        Location location;
        QString place;
        QString text;
        bool isDeclaration = false;

        bool operator==(const Entry&) const = default;
    };

    Symbol symbol;
    QString name;
    int peers = 0;        ///< How many of its sort were declared beside it.
    QList<Entry> entries; ///< The declarations come first. There are none at all if it is gone.
};

Uses findUses(const Document& document, const Symbol& symbol);
/// In a later version of the document, where it may have another name or another position.
Uses findAgain(const Document& document, const Uses& earlier);

} // namespace sandtable::edits
