#pragma once

#include <QString>

namespace sandtable::design {

/// How a built-in word is said, with %1 and so on for its arguments. An action follows "it", and a group follows "the".
struct Phrase {
    QString text;
    QString denial; ///< Of a condition.
};

/// Empty for a word that reads best as it is written, such as `min`.
Phrase phraseFor(const QString& word, int arguments);

} // namespace sandtable::design
