// The quantisers of Qt and giflib both round every colour, which tints the canvas and merges shades of terrain.

#include "animation/palette.h"

#include "base/lists.h"

namespace sandtable::animation {
namespace {

/// Squared, and weighted as the eye does.
int colorDistance(QRgb a, QRgb b) {
    const int red = qRed(a) - qRed(b);
    const int green = qGreen(a) - qGreen(b);
    const int blue = qBlue(a) - qBlue(b);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

} // namespace

/// Again and again, it takes the colour whose pixels are worst off with those taken so far.
Palette paletteFor(const QHash<QRgb, int>& counts, int size) {
    struct Wanted {
        QRgb color;
        std::int64_t count;
        int distance = std::numeric_limits<int>::max();
        int index = 0;

        std::int64_t harm() const { return count * distance; }
    };
    std::vector<Wanted> all;
    for (auto each = counts.begin(); each != counts.end(); ++each)
        all.push_back({each.key(), each.value()});
    // A hash's order differs from one process to the next, and would decide ties.
    std::ranges::sort(all, {}, &Wanted::color);

    Palette palette;
    while (countOf(palette.colors) < std::min(size, countOf(all))) {
        const QRgb taken = std::ranges::max_element(all, {}, &Wanted::harm)->color;
        for (Wanted& wanted : all)
            if (const int distance = colorDistance(wanted.color, taken); distance < wanted.distance)
                wanted = {wanted.color, wanted.count, distance, countOf(palette.colors)};
        palette.colors << taken;
    }
    for (const Wanted& wanted : all)
        palette.indices[wanted.color] = wanted.index;
    return palette;
}

} // namespace sandtable::animation
