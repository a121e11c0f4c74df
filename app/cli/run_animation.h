#pragma once

#include "animation/animation.h"
#include "cli/call.h"
#include "debug/recording.h"

namespace sandtable::cli {

/// Those that only an animated --picture takes.
QList<QCommandLineOption> animationOptions();

/// What `run --picture OUT.gif` is to draw of a run that ends at this tick.
class RunAnimation {
public:
    /// Throws Error for options that are wrong or past a limit, so that no time is spent on the run.
    RunAnimation(const Call& call, const Document& document, const sim::Simulation& start, debug::Tick end);

    /// Whether --picture names a GIF. Throws Error if it does not, and options are given that only a GIF takes.
    static bool isWanted(const Call& call);
    /// The run may have stopped early.
    QByteArray gifOf(const debug::Recording& run, debug::Tick end) const;

private:
    animation::Subject m_subject;
    animation::Clip m_clip;
};

} // namespace sandtable::cli
