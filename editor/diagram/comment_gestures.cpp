#include "diagram/gestures.h"

#include "base/geometry.h"
#include "render/layout/comments.h"

namespace sandtable::ui {
namespace {

class MoveComment : public Gesture {
public:
    MoveComment(Canvas canvas, int comment, QPointF from)
        : m_canvas(std::move(canvas)), m_machine(m_canvas.document.machine()),
          m_states(render::statesFramedBy(m_machine, *m_canvas.figure, comment)), m_from(from) {
        const std::vector<render::CommentShape>& shapes = m_canvas.figure->comments;
        for (int other = 0; other < std::ssize(shapes); ++other)
            if (other == comment || (shapes[comment].isFrame && shapes[comment].box.contains(shapes[other].box)))
                m_comments << other;
    }

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        const QPointF by = (point - m_from).toPoint();
        const QPointF step = by - std::exchange(m_by, by);
        if (!m_canvas.preview)
            m_canvas.preview = *m_canvas.figure;
        for (const int comment : std::as_const(m_comments)) {
            m_canvas.preview->comments[comment].box.translate(step);
            m_canvas.preview->comments[comment].text.translate(step);
        }
        if (!m_states.isEmpty())
            render::shiftStates(*m_canvas.preview, m_machine, m_states, step);
    }

    void finish() override {
        m_canvas.document.editMachine(OpenDocument::tr("Move"), [&](Machine& machine) {
            render::pinPositions(machine, *m_canvas.figure);
            shiftPositions(machine, *m_canvas.figure, m_states, m_by);
            for (const int comment : std::as_const(m_comments))
                machine.diagram.comments[comment].position += m_by;
        });
    }

private:
    Canvas m_canvas;
    Machine m_machine;
    QList<StateId> m_states;
    QList<int> m_comments;
    QPointF m_from;
    QPointF m_by;
};

class ResizeFrame : public Gesture {
public:
    ResizeFrame(Canvas canvas, int comment) : m_canvas(std::move(canvas)), m_comment(comment) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        if (!m_canvas.preview)
            m_canvas.preview = *m_canvas.figure;
        QRectF& box = m_canvas.preview->comments[m_comment].box;
        m_size = QPointF(std::max(60.0, point.x() - box.left()), std::max(40.0, point.y() - box.top())).toPoint();
        box.setBottomRight(box.topLeft() + m_size);
    }

    void finish() override {
        m_canvas.document.editMachine(OpenDocument::tr("Resize a frame"),
                                      [&](Machine& machine) { machine.diagram.comments[m_comment].size = m_size; });
    }

private:
    Canvas m_canvas;
    int m_comment;
    QPointF m_size;
};

} // namespace

std::unique_ptr<Gesture> moveComment(const Canvas& canvas, int comment, QPointF from) {
    return std::make_unique<MoveComment>(canvas, comment, from);
}

std::unique_ptr<Gesture> resizeFrame(const Canvas& canvas, int comment) {
    return std::make_unique<ResizeFrame>(canvas, comment);
}

} // namespace sandtable::ui
