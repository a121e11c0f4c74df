#pragma once

#include "document/worker.h"

/// What Playback asks of its worker.
namespace sandtable::ui::requests {

enum Kind : Worker::Kinds {
    Compiling = 1U << 0U, ///< Of an edited document, with the run's beginning or going on after it.
    Beginning = 1U << 1U,
    Commanding = 1U << 2U,
    Moving = 1U << 3U,  ///< A step or a seek.
    Playing = 1U << 4U, ///< A tick that the clock has asked for.
    Explaining = 1U << 5U,
    FindingSearches = 1U << 6U,
};

/// What the designer has asked for. Each changes what is shown.
inline constexpr Worker::Kinds asked = Compiling | Beginning | Commanding | Moving;
/// These give way to those, and are made again when they are still wanted.
inline constexpr Worker::Kinds unasked = Playing | Explaining | FindingSearches;

} // namespace sandtable::ui::requests
