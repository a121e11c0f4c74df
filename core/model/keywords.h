#pragma once

#include "model/document.h"

namespace sandtable {

/// How files spell the values of an enum, in the order of its enumerators.
template <class E>
QStringList keywordsOf() {
    if constexpr (std::is_same_v<E, StateKind>)
        return {"plain", "parallel", "priority", "choice", "final", "history", "deepHistory"};
    else if constexpr (std::is_same_v<E, Scope>)
        return {"agent", "team", "world"};
    else if constexpr (std::is_same_v<E, Controls>)
        return {"nothing", "unit", "army"};
    else if constexpr (std::is_same_v<E, RuleSet>)
        return {"game", "scxml"};
    else if constexpr (std::is_same_v<E, Direction>)
        return {"leftToRight", "topToBottom"};
    else if constexpr (std::is_same_v<E, Pattern>)
        return {"none", "bricks", "waves", "trees", "dots", "stripes"};
    else if constexpr (std::is_same_v<E, Stance>)
        return {"enemy", "ally", "neutral", "neutralHostile"};
    else if constexpr (std::is_same_v<E, PieceType>)
        return {"unit", "army", "building", "item", "place", "route", "zone", "graph"};
    else if constexpr (std::is_same_v<E, Moving>)
        return {"direct", "steering", "grid"};
    else if constexpr (std::is_same_v<E, Aim>)
        return {"none", "area", "pointOrUnit", "unit"};
    else if constexpr (std::is_same_v<E, SkillEffect>)
        return {"damage", "heal", "stun"};
    else if constexpr (std::is_same_v<E, ItemCategory>)
        return {"weapon", "armour", "health", "mana"};
    else if constexpr (std::is_same_v<E, Emblem>)
        return {"person", "monster", "sword",  "spear", "bow",    "horse", "rifle", "cannon", "shield",
                "tower",  "house",   "castle", "staff", "hammer", "paw",   "car",   "tank",   "eye"};
}

template <class E>
QString keywordFor(E value) {
    return keywordsOf<E>().at(static_cast<int>(value));
}

} // namespace sandtable
