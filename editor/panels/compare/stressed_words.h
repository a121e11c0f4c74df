#pragma once

#include <QList>
#include <QString>

namespace sandtable::ui {

struct Stretch {
    QString text;
    bool differs = false;

    bool operator==(const Stretch&) const = default;
};

/// A text in stretches, by whether the other text has their words in that order too.
QList<Stretch> stressedAgainst(const QString& text, const QString& other);

} // namespace sandtable::ui
