#pragma once

#include "model/scenario.h"

#include <array>

namespace sandtable {

/// As 0xRRGGBB, for a team without a colour of its own. It is grey for a position that holds no team.
inline std::uint32_t usualTeamColor(const Scenario& scenario, int team) {
    constexpr std::array<std::uint32_t, 6> palette{0xc2410c, 0x0072b2, 0x00875f, 0xa8558a, 0xb8860b, 0x3f8fbf};
    return team < 0 || team >= scenario.teams.size() ? 0x7b8190 : palette[team % palette.size()];
}

} // namespace sandtable
