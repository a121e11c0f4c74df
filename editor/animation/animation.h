#pragma once

#include "animation/clip.h"
#include "animation/subject.h"
#include "debug/run.h"

#include <QImage>

namespace sandtable::animation {

/// A clip of a run that is ready to be drawn. It needs the run no more, so any thread may draw it. That throws Error.
class Animation {
public:
    Animation(const debug::Run& run, Subject subject, const Clip& clip);

    QImage firstFrame() const;
    QByteArray gif(const std::function<void(int done, int total)>& progress = {}) const;

private:
    /// Until `take` gives false.
    void paintFrames(const std::function<bool(const QImage&, int frame)>& take) const;

    Subject m_subject;
    Clip m_clip;
    debug::Segment m_segment;
};

} // namespace sandtable::animation
