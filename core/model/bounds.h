#pragma once

namespace sandtable {

/// No coordinate or length in a document is larger.
inline constexpr double largestCoordinate = 1e9;

} // namespace sandtable
