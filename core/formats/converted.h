#pragma once

#include "model/document.h"

namespace sandtable {

/// `notices` say what could not be carried over, and what had to be guessed.
struct Imported {
    Document document;
    QStringList notices;
};

struct Exported {
    QByteArray bytes;
    QStringList notices;
};

} // namespace sandtable
