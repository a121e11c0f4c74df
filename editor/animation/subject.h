#pragma once

#include "render/theme.h"
#include "sim/debuggee.h"

#include <QSizeF>

namespace sandtable::animation {

enum class Showing { Both, Map, Diagram };

inline constexpr int leastWidth = 320;
inline constexpr int mostWidth = 1920;

/// What the frames show of a run, and how. It is a copy, for any thread.
struct Subject {
    Document document;
    int agent = engine::none;
    std::optional<Machine> machine; ///< The agent's.
    /// Of the map, or of the plot of positions that stands for it. Empty if there is neither.
    QSizeF ground;
    Showing showing = Showing::Both;
    int width = 960;
    const render::Theme* theme = &render::Theme::light();

    bool canShow(Showing wanted) const;
};

/// With all that there is to show. Unless `agent` runs a machine, it takes the first that does. Throws Error if there
/// is nothing.
Subject subjectOf(const Document& document, const sim::Debuggee& debuggee, int agent);

} // namespace sandtable::animation
