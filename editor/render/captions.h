#pragma once

#include "model/site.h"
#include "render/theme.h"

namespace sandtable::render {

/// A line of text in a state or on an arrow.
struct Line {
    QString key; ///< Such as "do", drawn dimmer in front of the text.
    QString text;
    TextStyle style = TextStyle::Body;
    TransitionId transition = noId; ///< For one that has no arrow, such as a reaction.
    double indent = 0;
    Field field = Field::None; ///< The one key of its state that it shows, if that can be typed in place.
};

/// What a state says under its name. In a dense machine it gives the number of its transitions, and lists no reactions.
QList<Line> bodyOf(const Machine& machine, StateId state, bool isDense = false);
/// "5 s · timeout 20 s", for the end of a step's row. Empty where its body says that instead.
QString timingOf(const Machine& machine, StateId state);
/// Whether it is a step with nothing inside, whose body stands beside its name.
bool isListRow(const Machine& machine, StateId state);
/// What an arrow says.
QList<Line> labelOf(const Machine& machine, TransitionId transition);
/// What stands for it from afar: its name, or else the main thing that it waits for.
QString shortNameOf(const Machine& machine, TransitionId transition);

QSizeF sizeOf(const QList<Line>& lines);

} // namespace sandtable::render
