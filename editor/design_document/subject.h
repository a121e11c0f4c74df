#pragma once

#include "design_document/design_document.h"

namespace sandtable::design {

/// The part of a document that a page tells of.
struct Subject {
    /// With only the scenarios, tests and sweeps that concern the machines, and with a scenario in any case. All
    /// machines are still in their places, since those that are not described take part in the runs.
    Document document;
    QList<int> machines;        ///< Those that are described, the main one first.
    int firstScenario = 0;      ///< To play.
    bool hasOwnScenario = true; ///< Otherwise its only one was made for the page.
    QStringList omissions;
};

/// For a whole document: its own machines, and those of its libraries that it uses. For one machine: that, and those
/// that run inside it.
Subject subjectOf(const Document& document, const Request& request);

/// Whether a piece or a wave of the scenario runs the machine.
bool takesPart(const Document& document, const Scenario& scenario, const QString& machine);

} // namespace sandtable::design
