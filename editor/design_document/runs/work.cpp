#include "design_document/runs/work.h"

#include "base/lists.h"

namespace sandtable::design {

double workOfRun(const Scenario& scenario, double seconds) {
    double units = workOfEmptyTick;
    for (const Piece& piece : scenario.pieces)
        if (piece.isAgent())
            units += std::max({piece.count, piece.strength, countOf(piece.troops)});
    for (const Wave& wave : scenario.waves)
        for (const WaveGroup& group : wave.groups)
            units += group.count;
    return units * std::max(1.0, std::ceil(seconds * scenario.ticksPerSecond));
}

double secondsOfTest(const Scenario& scenario, const ScenarioTest& test) {
    double seconds = test.seconds > 0 ? test.seconds : scenario.seconds;
    for (const Expectation& expectation : test.expectations)
        seconds = std::max(seconds, expectation.seconds);
    return seconds;
}

} // namespace sandtable::design
