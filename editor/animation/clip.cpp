#include "animation/clip.h"

#include "base/tr.h"

namespace sandtable::animation {
namespace {

Tick ticksPerFrame(const Clip& clip) {
    constexpr double mostFramesPerSecond = 25;
    return static_cast<Tick>(std::ceil(clip.ticksPerSecond * clip.speed / mostFramesPerSecond));
}

} // namespace

Tick Clip::frameCount() const {
    return to == from ? 1 : 1 + std::max<Tick>(1, (to - from) / ticksPerFrame(*this));
}

Tick Clip::tickOf(int frame) const {
    return frame + 1 < frameCount() ? from + frame * ticksPerFrame(*this) : to;
}

int Clip::delayOf(int frame) const {
    // Browsers stretch a shorter one to a tenth of a second.
    constexpr int leastDelay = 2;
    const auto startOf = [this](int index) {
        return qRound(100 * static_cast<double>(tickOf(index) - from) / (ticksPerSecond * speed));
    };
    return frame + 1 == frameCount() ? lastDelay : std::max(leastDelay, startOf(frame + 1) - startOf(frame));
}

QString Clip::refusal() const {
    if (to <= from)
        return Tr::tr("The picture must end later than it begins.");
    if (frameCount() > mostFrames)
        return Tr::tr(
                   "The picture would have %1 frames, and the limit is %2. Take a shorter stretch or a higher speed.")
            .arg(frameCount())
            .arg(mostFrames);
    return {};
}

} // namespace sandtable::animation
