#pragma once

#include "render/theme.h"

namespace sandtable::render {

/// A line of text in a state or on an arrow.
struct Line {
    QString key; ///< Such as "do", drawn dimmer in front of the text.
    QString text;
    TextStyle style = TextStyle::Body;
    TransitionId transition = noId; ///< For one that has no arrow, such as a reaction.
    double indent = 0;
};

/// What a state says under its name.
QList<Line> bodyOf(const Machine& machine, StateId state);
/// What an arrow says.
QList<Line> labelOf(const Machine& machine, TransitionId transition);
QSizeF sizeOf(const QList<Line>& lines);

} // namespace sandtable::render
