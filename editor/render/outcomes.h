#pragma once

#include "render/theme.h"
#include "vm/memory.h"

class QPainter;

/// How success and failure are drawn: a tick and a cross, so that they differ without their colours.
namespace sandtable::render {

using engine::Outcome;

/// "succeeded" or "failed".
QString wordFor(Outcome outcome);
/// The outcome of its source without which a transition cannot fire. None where the machine has its own `failed`.
Outcome outcomeAwaitedBy(const Machine& machine, const Transition& transition);

QColor colorOf(Outcome outcome, const Theme& theme);
Qt::PenStyle lineStyleOf(Outcome outcome);

/// The tick or the cross alone, to fit a disc of this radius.
void paintOutcomeStrokes(QPainter& painter, Outcome outcome, QPointF centre, double radius, const QColor& color);
/// The same on a disc, which is filled or else only outlined.
void paintOutcomeSign(QPainter& painter, Outcome outcome, QPointF centre, double radius, const Theme& theme,
                      bool isFilled = true);

} // namespace sandtable::render
