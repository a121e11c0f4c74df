#include "animation/animation.h"

#include "animation/frame_painter.h"
#include "animation/gif_writer.h"
#include "base/cancelling.h"
#include "base/error.h"
#include "render/lingering.h"

namespace sandtable::animation {

Animation::Animation(const debug::Run& run, Subject subject, const Clip& clip)
    : m_subject(std::move(subject)), m_clip(clip) {
    // Of what lingers, a trail lasts longest, or at a high speed a flash.
    const Tick lead = std::max<Tick>(Tick{debug::Trail::seconds} * clip.ticksPerSecond,
                                     std::llround(render::ticksOfFlash(clip.ticksPerSecond, clip.speed)));
    // A frame shows the commands of its tick, and those are given as the next begins.
    m_segment = run.segment(std::max<Tick>(0, clip.from - lead - 1), clip.to + 1);
}

void Animation::paintFrames(const std::function<bool(const QImage&, int)>& take) const {
    FramePainter painter(m_subject, m_clip.speed);
    int frame = 0;
    bool goesOn = true;
    m_segment.play(
        [&](const sim::Debuggee& debuggee) {
            stopIfCancelled();
            painter.noteFirings(debuggee);
            if (debuggee.tick() == m_clip.tickOf(frame))
                goesOn = take(painter.paint(debuggee), frame++);
        },
        [&](const sim::Debuggee& debuggee) {
            painter.noteTick(debuggee);
            return goesOn;
        });
}

QImage Animation::firstFrame() const {
    QImage first;
    paintFrames([&](const QImage& image, int) {
        first = image;
        return false;
    });
    return first;
}

QByteArray Animation::gif(const std::function<void(int, int)>& progress) const {
    if (const QString refusal = m_clip.refusal(); !refusal.isEmpty())
        throw Error(refusal);
    std::optional<GifWriter> writer;
    paintFrames([&](const QImage& image, int frame) {
        if (!writer)
            writer.emplace(image.size());
        writer->add(image, m_clip.delayOf(frame));
        if (progress)
            progress(frame + 1, static_cast<int>(m_clip.frameCount()));
        return true;
    });
    return writer->finish();
}

} // namespace sandtable::animation
