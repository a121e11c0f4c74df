#pragma once

#include "base/random.h"
#include "nav/grid.h"

#include <QSize>

namespace sandtable::test {

/// Ground of cost 1, with `boxes` random boxes of up to `largest` cells across. Each has one of `costs`.
nav::Grid gridWithBoxes(Random& random, QSize size, int boxes, int largest, const std::vector<float>& costs);
/// Of the step to a neighbouring cell, worked out plainly; 0 if that is blocked or cuts a corner.
double costOfStep(const nav::Grid& grid, QPoint from, QPoint step);
QPoint randomCell(Random& random, const nav::Grid& grid);

} // namespace sandtable::test
