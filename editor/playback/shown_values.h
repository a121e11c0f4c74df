#pragma once

#include "base/lists.h"
#include "compiler/program.h"

#include <QCoreApplication>

/// Each of a running machine's values and events gets widgets, and thousands of those would take seconds to make.
namespace sandtable::ui {

inline constexpr int mostValuesShown = 100;

template <class List>
int shownCountOf(const List& values) {
    return std::min(countOf(values), mostValuesShown);
}

/// Empty if none is left out.
inline QString noteOnValuesLeftOut(const engine::Program& program) {
    if (std::max({countOf(program.machine.inputs), countOf(program.variables), countOf(program.parameters),
                  countOf(program.events)}) <= mostValuesShown)
        return {};
    return QCoreApplication::translate("Playback",
                                       "Only the first %1 of each sort are shown. The timeline can plot any value.")
        .arg(mostValuesShown);
}

} // namespace sandtable::ui
