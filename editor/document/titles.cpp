#include "document/titles.h"

#include "base/tr.h"

namespace sandtable::ui {

QStringList stateKindTitles() {
    return {Tr::tr("State"),       Tr::tr("Parallel state"), Tr::tr("Priority state"), Tr::tr("Choice"),
            Tr::tr("Final state"), Tr::tr("History"),        Tr::tr("Deep history")};
}

QString iconOf(StateKind kind) {
    return QStringList{"app", "layout-split", "list-ol", "diamond", "record-circle", "h-circle", "h-circle-fill"}.value(
        static_cast<int>(kind));
}

QStringList pieceTypeTitles() {
    return {Tr::tr("Unit"),  Tr::tr("Army"),  Tr::tr("Building"), Tr::tr("Item"),
            Tr::tr("Place"), Tr::tr("Route"), Tr::tr("Zone")};
}

QString iconOf(PieceType type) {
    return QStringList{"person", "flag", "house", "gem", "geo-alt", "signpost-split", "circle"}.value(
        static_cast<int>(type));
}

QString titleOf(Part part) {
    return QStringList{Tr::tr("Machine"),   Tr::tr("State"),    Tr::tr("Transition"),
                       Tr::tr("Parameter"), Tr::tr("Variable"), Tr::tr("Input"),
                       Tr::tr("Action"),    Tr::tr("Event"),    Tr::tr("Enum")}
        .value(static_cast<int>(part));
}

QString iconOf(Part part) {
    return QStringList{"diagram-3",          "app",       "arrow-right", "sliders", "braces",
                       "box-arrow-in-right", "lightning", "bell",        "tags"}
        .value(static_cast<int>(part));
}

} // namespace sandtable::ui
