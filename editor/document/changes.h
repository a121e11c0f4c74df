#pragma once

#include "model/document.h"

#include <QFlags>

namespace sandtable::ui {

struct Selection;

/// A part of a document that a view can depend on. A machine's logic is all of it but its diagram,
/// and the document's functions and curves.
enum class Section {
    Logic = 1 << 0, ///< Of any machine, or which machines there are.
    Diagrams = 1 << 1,
    Scenarios = 1 << 2,
    Tables = 1 << 3, ///< Of kinds, skills and items.
    Tests = 1 << 4,
    Sweeps = 1 << 5,
    Accepted = 1 << 6,
    Exports = 1 << 7,
    Replay = 1 << 8,
    Libraries = 1 << 9, ///< Which there are, and their problems. What they give counts where it stands.
    Conflicts = 1 << 10,

    // Of the machine and the scenario that are selected. They also change when an edit selects others.
    CurrentLogic = 1 << 11,
    CurrentDiagram = 1 << 12,
    CurrentScenario = 1 << 13,
};

/// The sections that differ between two versions of a document.
using Changes = QFlags<Section>;

/// All that can alter a run of some scenario.
inline constexpr Changes behaviour{Section::Logic, Section::Scenarios, Section::Tables};

/// Whether work on all of it would take too long for the window's thread.
bool isLarge(const Machine& machine);
bool isLarge(const Document& document);
/// Whether it has as many transitions as a dense machine, in all. Each linked form of it then takes much memory.
bool isHuge(const Document& document);

/// What the versions share is not looked into, so the cost follows the edit and not the document.
Changes changesBetween(const Document& before, const Selection& selectedBefore, const Document& after,
                       const Selection& selectedAfter);

} // namespace sandtable::ui

// Inside the namespace, these would hide Qt's operators for keys.
Q_DECLARE_OPERATORS_FOR_FLAGS(sandtable::ui::Changes)
