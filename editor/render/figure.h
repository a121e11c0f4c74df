#pragma once

#include "model/site.h"
#include "render/captions.h"
#include "render/outcomes.h"

#include <QPolygonF>

namespace sandtable::render {

inline constexpr double nameHeight = 30;
inline constexpr double textInset = 12;
inline constexpr double badgeSize = 16;
inline constexpr double scoreWidth = 92;
inline constexpr double rowHeight = 30;

/// The outline that arrows end on.
struct Outline {
    enum class Form { Box, Circle, Diamond };

    QRectF box;
    Form form = Form::Box;
    double listInset = 0; ///< How far its sides are from those of the lists that it is stacked in.
    bool isStep = false;  ///< Its arrows leave sideways, so as not to cross the other steps.

    bool contains(QPointF point) const;
};

struct StateShape : Outline {
    bool isShown = false; ///< False inside a folded state, and for "Any state" while nothing starts there.
    bool isOpen = false;  ///< Whether states are drawn inside it.
    bool isInitial = false;
    bool isStacked = false; ///< A rule, region or step, which its parent places.
    int rank = 0;           ///< Among its siblings, from 1.
    QPointF origin;         ///< What its children's positions are relative to.
    QRectF extent;          ///< With its start marker and any text outside the box.
    QString title;
    QList<Line> body;
    QString kindLabel;     ///< What stands opposite its name.
    double bodyIndent = 0; ///< Only in a step's row, whose body stands beside its name,
    QString timing;        ///< and which ends with this.
    bool offersStep = false;

    bool isListRow() const { return bodyIndent > 0; }
    bool isGlyph() const { return form != Form::Box; }
    QRectF titleRect() const;
    QRectF bodyRect() const;
    /// Where the body shows a key, or else where the body begins.
    QRectF lineRect(Field field) const;
    QRectF timingRect() const;
    /// The last row of a sequence, where a click adds a step. Null for other states.
    QRectF addStepRect() const;
};

/// The frame that a Route's points are given in.
struct Frame {
    QPointF origin;
    QPointF axis{100, 0};

    QPointF toFigure(QPointF point) const;
    QPointF fromFigure(QPointF point) const;
};

struct ArrowShape {
    TransitionId id = noId;
    StateId from = noId; ///< The state that is drawn: a folded one stands for what is inside it.
    StateId to = noId;
    StateId level = rootState; ///< The state inside which it runs.
    int priority = 0;          ///< From 1; 0 when its source has no other.
    int sibling = 0;           ///< Its place among the arrows between the same two states,
    int siblings = 1;          ///< and their number.
    QList<Line> lines;
    QRectF label; ///< Of no size if there is nothing to say.
    Frame frame;
    QList<QPointF> bends;
    QPolygonF path;                  ///< From outline to outline.
    Outcome outcome = Outcome::None; ///< That it waits for.
};

/// A machine's diagram, measured and placed.
struct Figure {
    std::vector<StateShape> states; ///< By id. The root's is "Any state".
    QList<StateId> order;           ///< Those shown, each before what is inside it.
    std::vector<ArrowShape> arrows;
    QList<Line> note;
    QRectF noteRect;
    QRectF bounds;

    const ArrowShape* arrowOf(TransitionId id) const;
    /// Where an item is drawn; null if it is not.
    QRectF rectOf(const Machine& machine, Item item) const;
};

/// A picture has no room for what is only there to be clicked.
enum class Purpose { Editing, Picture };

/// States without a position are put in rows under the others.
Figure makeFigure(const Machine& machine, Purpose purpose = Purpose::Editing);

/// Moves states with everything in them, and lets the arrows follow. Their parents stay as they are.
void shiftStates(Figure& figure, const Machine& machine, const QList<StateId>& states, QPointF by);

/// Writes down where the figure has put the states that have no position, so that later edits do not move them.
void pinPositions(Machine& machine, const Figure& figure);

} // namespace sandtable::render
