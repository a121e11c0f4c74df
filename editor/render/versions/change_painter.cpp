#include "render/versions/change_painter.h"

#include "base/tr.h"
#include "render/painting/pen.h"
#include "render/placing/paths.h"

#include <QSet>

namespace sandtable::render {
namespace {

constexpr double signSize = 16;

class ChangePainter : public Pen {
public:
    using Pen::Pen;

    void halo(const ChangeShape& shape, bool isChosen) {
        const QColor color = inkOf(shape.sign);
        const double pixel = 1 / std::min(1.0, m_scale);
        const QPen band(faded(color, isChosen ? 0.4 : 0.25), (isChosen ? 9 : 6) * pixel, Qt::SolidLine, Qt::RoundCap,
                        Qt::RoundJoin);
        if (shape.isArrow()) {
            m_painter.setPen(band);
            m_painter.drawPolyline(shape.path);
            if (isNear() && !shape.label.isEmpty())
                m_painter.fillPath(pathOf({grown(shape.label, -4)}, 5), faded(color, isChosen ? 0.24 : 0.15));
            return;
        }
        if (isChosen)
            m_painter.strokePath(pathOf(shape.outline, 3 * pixel), band);
        if (!shape.isGhost())
            m_painter.strokePath(pathOf(shape.outline, pixel), QPen(color, 2.4 * pixel));
    }

    void ghostArrow(const ChangeShape& ghost) {
        paintArrowLine(m_painter, ghost.path, m_theme.error, 1.4 / std::min(1.0, m_scale), Qt::DotLine);
        if (!isNear() || ghost.label.isEmpty())
            return;
        m_painter.fillPath(pathOf({grown(ghost.label, -4)}, 4), faded(m_theme.canvas, 0.85));
        lines(ghost.lines, {ghost.label.topLeft() + QPointF(4, 1), QSizeF(1, 1)}, m_theme, {}, m_theme.error);
    }

    void ghostState(const ChangeShape& ghost) {
        const QRectF& box = ghost.outline.box;
        const double width = 1.4 / std::min(1.0, m_scale);
        if (!ghost.tie.isNull()) {
            m_painter.setPen(QPen(m_theme.error, width, Qt::DotLine));
            m_painter.drawLine(ghost.tie);
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(m_theme.error);
            m_painter.drawEllipse(ghost.tie.p1(), 2.2 * width, 2.2 * width);
        }
        m_painter.fillPath(pathOf(ghost.outline), faded(mixed(m_theme.canvas, m_theme.error, 0.06), 0.92));
        m_painter.strokePath(pathOf(ghost.outline), QPen(m_theme.error, width, Qt::DashLine));
        if (!isNear())
            return;
        const QRectF heading(box.left() + textInset, box.top() + 2, textWidth(ghost.title, TextStyle::Name),
                             nameHeight);
        text(heading, ghost.title, TextStyle::Name, m_theme.error);
        lines(ghost.lines, {heading.bottomLeft() - QPointF(0, 3), QSizeF(1, 1)}, m_theme, {}, m_theme.muted);
    }

    /// In pixels, with the names of ghosts from afar.
    void signs(const std::vector<const ChangeShape*>& shapes) {
        const QTransform view = m_painter.worldTransform();
        m_painter.setWorldTransform({});
        QSet<QPoint> cells;
        for (const ChangeShape* shape : shapes) {
            const QRectF box = view.mapRect(shape->outline.box);
            if (shape->isGhost() && !isNear() && box.width() > 30)
                text(box, wrapped(shape->title, TextStyle::Small, box.width() + 8, 1).value(0), TextStyle::Small,
                     m_theme.error, Qt::AlignHCenter);
            const QPointF centre = view.map(spotOf(*shape));
            if (const QPoint cell = (centre / signSize).toPoint(); !cells.contains(cell)) {
                cells << cell;
                sign(centre, *shape);
            }
        }
    }

private:
    bool isNear() const { return m_scale >= leastZoomForDetail; }

    QColor inkOf(ChangeSign sign) const {
        return sign == ChangeSign::Added ? m_theme.good : sign == ChangeSign::Removed ? m_theme.error : m_theme.warning;
    }

    /// The corners of a state are taken by its start marker, its agents, its problems and its breakpoint.
    QPointF spotOf(const ChangeShape& shape) const {
        const QRectF& box = shape.outline.box;
        const double half = signSize / 2 / m_scale;
        if (!shape.isArrow())
            return shape.outline.listInset > 0 ? QPointF(box.left() - half / 2, box.top() + rowHeight / 2)
                                               : QPointF(box.center().x(), box.top() - half / 4);
        const double length = lengthOf(shape.path);
        const QPointF middle = pointAlong(shape.path, length / 2);
        if (!isNear() || shape.label.isEmpty())
            return isNear() ? middle : pointAlong(shape.path, length / 4);
        for (const double share : {0.5, 0.3, 0.7, 0.15})
            if (const QPointF at = pointAlong(shape.path, length * share); !grown(shape.label, half - 3).contains(at))
                return at;
        return {shape.label.right() + half, shape.label.center().y()};
    }

    /// Square, as the badges that count are round.
    void sign(QPointF centre, const ChangeShape& shape) {
        const QString words = shape.hidden > 0 && isNear() ? Tr::tr("%1 inside").arg(shape.hidden) : QString();
        QRectF plate(0, 0, signSize + (words.isEmpty() ? 0 : textWidth(words, TextStyle::Small) + 6), signSize);
        plate.moveCenter(centre);
        const QColor ink = inkOn(inkOf(shape.sign));
        m_painter.setPen(QPen(m_theme.canvas, 1));
        m_painter.setBrush(inkOf(shape.sign));
        m_painter.drawRoundedRect(plate, 4, 4);
        text(plate.adjusted(signSize, 0, 0, 0), words, TextStyle::Small, ink);
        const QPointF middle(plate.left() + signSize / 2, centre.y());
        if (shape.sign == ChangeSign::Changed) {
            const QPolygonF pencil(QList<QPointF>{{-4.6, 4.6}, {-3.9, 1.4}, {2.2, -4.7}, {4.7, -2.2}, {-1.4, 3.9}});
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(ink);
            m_painter.drawPolygon(pencil.translated(middle));
            return;
        }
        m_painter.setPen(QPen(ink, 2, Qt::SolidLine, Qt::RoundCap));
        m_painter.drawLine(middle - QPointF(3.6, 0), middle + QPointF(3.6, 0));
        if (shape.sign == ChangeSign::Added)
            m_painter.drawLine(middle - QPointF(0, 3.6), middle + QPointF(0, 3.6));
    }
};

} // namespace

void paintChanges(QPainter& painter, const Scene& scene, const ChangeOverlay& overlay, const QRectF& visible,
                  int chosen) {
    // Among more, only the signs can be made out.
    constexpr int mostWithHalos = 250;
    std::vector<const ChangeShape*> shapes;
    for (const ChangeShape& shape : overlay.shapes)
        if (shape.bounds().intersects(grown(visible, 30)))
            shapes.push_back(&shape);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    ChangePainter pen(painter, scene);
    for (const ChangeShape* shape : shapes) {
        if (shape->isGhost())
            shape->isArrow() ? pen.ghostArrow(*shape) : pen.ghostState(*shape);
        const bool isChosen = shape->changes.contains(chosen);
        if (isChosen || (!shape->isGhost() && std::ssize(shapes) <= mostWithHalos))
            pen.halo(*shape, isChosen);
    }
    pen.signs(shapes);
    painter.restore();
}

} // namespace sandtable::render
