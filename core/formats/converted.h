#pragma once

#include "model/document.h"

#include <QHash>

namespace sandtable {

/// `notices` say what could not be carried over, and what had to be guessed.
struct Imported {
    Document document;
    QStringList notices;
    QHash<QString, QString> imageFiles; ///< The file's name, for each image of a map's art.
};

struct Exported {
    QByteArray bytes;
    QStringList notices;
};

} // namespace sandtable
