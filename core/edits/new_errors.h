#pragma once

#include "model/document.h"
#include "model/site.h"

namespace sandtable::edits {

struct NewError {
    Item item;
    QString message;
    bool isUnknownName = false;
};

/// What keeps the machine at this position from running after an edit, and did not before.
QList<NewError> newErrors(const Document& before, const Document& after, int machine);

} // namespace sandtable::edits
