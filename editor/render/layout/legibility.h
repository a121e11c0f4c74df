#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// How badly a figure reads when it is fitted into a pane. A difference of 0.1 is worth a tenth of its size.
double costOfReading(const Machine& machine, const Figure& figure, QSizeF pane);

/// How far siblings have turned about each other, from 0 to 1. States for which `wasPlaced` is false do not count.
double unlikeness(const Machine& machine, const Figure& figure, const Figure& earlier,
                  const std::function<bool(StateId)>& wasPlaced);

} // namespace sandtable::render
