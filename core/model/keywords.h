#pragma once

#include "model/document.h"

namespace sandtable {

/// How files spell the values of each enum. Empty for a number that is no enumerator.
QString keywordFor(StateKind value);
QString keywordFor(Scope value);
QString keywordFor(ClaimScope value);
QString keywordFor(Controls value);
QString keywordFor(RuleSet value);
QString keywordFor(Direction value);
QString keywordFor(Pattern value);
QString keywordFor(Stance value);
QString keywordFor(PieceType value);
QString keywordFor(Moving value);
QString keywordFor(Aim value);
QString keywordFor(SkillEffect value);
QString keywordFor(Stat value);
QString keywordFor(ItemCategory value);
QString keywordFor(Emblem value);
QString keywordFor(Expect value);
QString keywordFor(CommandKind value);
QString keywordFor(Take value);

/// Every value of an enum that has keywords.
template <class E>
QList<E> enumeratorsOf() {
    QList<E> all;
    for (int number = 0; !keywordFor(static_cast<E>(number)).isEmpty(); ++number)
        all << static_cast<E>(number);
    return all;
}

template <class E>
QStringList keywordsOf() {
    QStringList words;
    for (const E value : enumeratorsOf<E>())
        words << keywordFor(value);
    return words;
}

template <class E>
std::optional<E> enumeratorNamed(const QString& keyword) {
    for (const E value : enumeratorsOf<E>())
        if (keywordFor(value) == keyword)
            return value;
    return std::nullopt;
}

} // namespace sandtable
