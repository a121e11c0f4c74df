#pragma once

#include "model/site.h"
#include "render/captions.h"
#include "render/outcomes.h"

#include "render/placing/shape_index.h"
#include <QPolygonF>

namespace sandtable::render {

inline constexpr double nameHeight = 30;
inline constexpr double textInset = 12;
inline constexpr double badgeSize = 16;
inline constexpr double scoreWidth = 92;
inline constexpr double rowHeight = 30;
inline constexpr double addStepHeight = 22;
inline constexpr double listPadding = 8;
/// How far the mark of an initial state reaches from its corner.
inline constexpr double startMarkerSize = 19;

/// The outline that arrows end on.
struct Outline {
    enum class Form { Box, Circle, Diamond };

    QRectF box;
    Form form = Form::Box;
    double listInset = 0; ///< How far its sides are from those of the lists that it is stacked in.
    bool isStep = false;  ///< Its arrows leave sideways, so as not to cross the other steps.

    bool contains(QPointF point) const;
};

enum class Side { Bottom, Top, Right, Left };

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
    bool isRegion = false;
    bool isDisplaced = false;        ///< It is drawn beside its position, where another state was in the way.
    double cornerWidth = 0;          ///< Of all that stands opposite its name.
    Side captionSide = Side::Bottom; ///< Where the text of a glyph stands.

    bool isListRow() const { return bodyIndent > 0; }
    bool isGlyph() const { return form != Form::Box; }
    QRectF titleRect() const;
    QRectF bodyRect() const;
    /// Where the body shows a key, or else where the body begins.
    QRectF lineRect(Field field) const;
    QRectF timingRect() const;
    /// The last row of a sequence, where a click adds a step. Null for other states.
    QRectF addStepRect() const;
    /// All of its own text, and no more than that.
    std::array<QRectF, 2> textRects() const;
    /// Null unless it is an initial state.
    QRectF startMarkerRect() const;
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
    bool entersView = false;         ///< It comes from outside the state that is shown alone, and is cut short.
    bool leavesView = false;

    /// With its label.
    QRectF bounds() const;
};

struct CommentShape {
    QList<Line> lines;
    QRectF box;
    QRectF text; ///< All of the box, but for a frame.
    bool isFrame = false;
    bool isShown = true;
};

/// A machine's diagram, measured and placed.
struct Figure {
    std::vector<StateShape> states; ///< By id. The root's is "Any state".
    QList<StateId> order;           ///< Those shown, each before what is inside it.
    std::vector<ArrowShape> arrows;
    std::vector<CommentShape> comments;
    QList<Line> note;
    QRectF noteRect;
    QRectF bounds;
    StateId top = rootState; ///< Nothing outside it is shown.
    ShapeIndex stateIndex;   ///< Of positions in `order`.
    ShapeIndex arrowIndex;
    std::vector<int> arrowsById; ///< Positions in `arrows`, or -1.
    bool isDense = false;        ///< As its machine is. It has no arrows but those that withArrows() adds.

    /// Too large for each arrow and label to get full care.
    bool isLarge() const { return isDense || order.size() + std::ssize(arrows) > 600; }
    /// While `top` is not the root: where the comments lie that are shown with it.
    QRectF roomForComments() const { return states[top].box.adjusted(-120, -120, 120, 120); }
    /// Those whose extents touch the area, in the order in which they are drawn.
    QList<StateId> statesIn(const QRectF& area) const;
    const ArrowShape* arrowOf(TransitionId id) const;
    /// Where an item is drawn; null if it is not.
    QRectF rectOf(const Machine& machine, Item item) const;
};

enum class Purpose {
    Editing,
    Picture, ///< Without what is only there to be clicked.
    Sizes,   ///< As for editing, but only the states are placed.
};

/// States without a position are put in rows under the others, and states that overlap are moved apart.
/// Any thread may call it.
Figure makeFigure(const Machine& machine, Purpose purpose = Purpose::Editing, StateId top = rootState);

/// The same, taking from the figure of an earlier version all that the edits since have not touched.
Figure remakeFigure(const Machine& machine, const Machine& earlier, const Figure& earlierFigure);

/// A dense machine's figure with these transitions drawn. Its states and its bounds stay as they are.
Figure withArrows(Figure figure, const Machine& machine, const QList<TransitionId>& transitions);

/// Moves states with everything in them, and lets the arrows follow. Their parents stay as they are.
void shiftStates(Figure& figure, const Machine& machine, const QList<StateId>& states, QPointF by);

/// Writes down where the figure has put the states that have no position or were displaced, so that later edits do not
/// move them.
void pinPositions(Machine& machine, const Figure& figure);

} // namespace sandtable::render
