#pragma once

#include "debug/breakpoints.h"
#include "model/document.h"

#include <QVariantMap>

namespace sandtable::ui {

/// A breakpoint as a file would know it: by names, which outlast the ids of an open document.
struct NamedBreakpoint {
    debug::Breakpoint breakpoint; ///< Its ids mean nothing.
    QString machine;
    QString state; ///< Or a transition's source.
    QString target;
    int ordinal = 0; ///< Among the transitions between those two.
    QString trigger;
    QString agent;

    QVariantMap toSettings() const;
    static NamedBreakpoint fromSettings(const QVariantMap& settings);
    bool operator==(const NamedBreakpoint&) const = default;
};

/// Nothing if the document lacks its machine, state or transition. `run` names the agents, and may be null.
std::optional<NamedBreakpoint> named(const debug::Breakpoint& breakpoint, const Document& document,
                                     const sim::Debuggee* run);

/// How a transition is told from others between the same states.
enum class Matching { ByTrigger, ByTriggerOrPosition };
std::optional<debug::Breakpoint> resolved(const NamedBreakpoint& named, const Document& document,
                                          const sim::Debuggee* run, Matching matching);

/// Its condition in the terms of `after`, where states and declarations of its machine may have been renamed.
debug::Breakpoint followingRenames(debug::Breakpoint breakpoint, const Document& before, const Document& after);

} // namespace sandtable::ui
