#pragma once

#include <QHash>
#include <QStringList>

namespace sandtable {

/// Numbers each name that an earlier one has, as unusedName() would: "Rest", "Rest 2", "Rest 3".
inline void makeDistinct(QStringList& names) {
    QHash<QString, int> lastNumbers; // Of all that are taken.
    for (QString& name : names) {
        const QString stem = name;
        while (lastNumbers.contains(name))
            name = stem + ' ' + QString::number(++lastNumbers[stem]);
        lastNumbers.insert(name, 1);
    }
}

} // namespace sandtable
