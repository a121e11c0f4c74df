#pragma once

#include "model/document.h"

namespace sandtable::test {

/// A lamp that is Off for `wait` seconds, then On (in Dim or, by chance, Bright) for one, and then Burnt. It also goes
/// on for the input `Pressed`. A walker heads for a place behind a wall, and a blinker changes state at every think.
Document testRange();

} // namespace sandtable::test
