#pragma once

#include "codegen/generate.h"

/// The parameters and curves of a document as data, which a running game in C++ or C# can take without a rebuild.
namespace sandtable::codegen {

/// In a whole document's export. It changes with every machine, so it also tells a game when to reload.
inline constexpr auto tuningFileName = "sandtable.tuning";
/// A running game has room for so many, or for as many as the curve had when it was exported.
inline constexpr int tunedCurvePoints = 32;

inline QString curveKey(const Curve& curve) {
    return "curves." + curve.name;
}

/// A line for each value: "Monster/parameters.speed:number", a tab, and the value.
Generated tuningOf(const Document& document);

} // namespace sandtable::codegen
