// DiagramView's comments and frames.

#include "diagram/diagram_view.h"

#include "base/lists.h"
#include "diagram/in_place.h"
#include "render/placing/paths.h"
#include "render/placing/room.h"

namespace sandtable::ui {

/// Where it is asked for, or else in spare room. In a group that has been entered, near enough to be shown with it.
QPointF DiagramView::placeFor(std::optional<QPointF> wanted, QSizeF size) const {
    if (!wanted && !visibleArea().contains(figure().bounds))
        wanted = freeSpot();
    const QPointF place = wanted ? *wanted : render::spareRoom(render::areasTakenIn(figure()), {size}).topLeft();
    return (m_top == rootState ? place : render::clampedTo(render::grown(figure().roomForComments(), -2), place))
        .toPoint();
}

void DiagramView::addComment(std::optional<QPointF> at) {
    if (m_drawing.defers([=, this] { addComment(at); }))
        return;
    editComment(countOf(drawn().diagram.comments), {.position = placeFor(at, {240, 50})});
}

void DiagramView::addFrame(std::optional<QPointF> at) {
    if (m_drawing.defers([=, this] { addFrame(at); }))
        return;
    constexpr QSizeF usualFrame(320, 200);
    QRectF area;
    for (const Item item : at ? QList<Item>() : m_document.selection().items)
        area |= figure().rectOf(drawn(), item);
    const QRect frame =
        (area.isNull() ? QRectF(placeFor(at, usualFrame), usualFrame) : area.adjusted(-18, -44, 18, 18)).toRect();
    const Comment comment{tr("Frame"), frame.topLeft(), QPointF(frame.width(), frame.height())};
    const int index = countOf(drawn().diagram.comments);
    holdStill();
    m_document.editMachine(tr("Add a frame"), [&](Machine& edited) { edited.diagram.comments << comment; });
    editComment(index, comment);
}

/// At the end of the list it is a new one.
void DiagramView::editComment(int index, const Comment& comment) {
    const auto apply = [=, this](const QString& text) {
        m_document.editMachine(tr("Edit a comment"), [&](Machine& edited) {
            QList<Comment>& comments = edited.diagram.comments;
            if (index >= comments.size())
                comments << comment;
            const qsizetype at = std::min<qsizetype>(index, comments.size() - 1);
            comments[at].text = text;
            if (text.isEmpty() && !comment.size)
                comments.removeAt(at);
        });
    };
    m_document.selectItems({});
    m_marks.selectedComment = index;
    InPlace* field = InPlace::forText(this, comment.text, apply);
    open(field, comment.position + QPointF(field->width() / 2.0, 17) / zoom());
}

bool DiagramView::hasSelectedComment() const {
    return m_marks.selectedComment >= 0 && m_marks.selectedComment < m_document.machine().diagram.comments.size();
}

} // namespace sandtable::ui
