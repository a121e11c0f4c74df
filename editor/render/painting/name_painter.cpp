#include "render/painting/name_painter.h"

#include "base/lists.h"
#include "base/tr.h"
#include "render/placing/paths.h"
#include <QFontMetricsF>

namespace sandtable::render {
namespace {

/// No wider than `width`, also where it ends in an ellipsis.
QStringList shortened(const QString& text, double width, int mostLines, TextStyle style = TextStyle::Far) {
    // Widths in steps, since the breaks are remembered for each.
    QStringList rows = wrapped(text, style, std::max(8.0, std::floor(width / 4) * 4), mostLines);
    if (!rows.isEmpty() && (mostLines == 1 || textWidth(rows.last(), style) > width))
        rows.last() =
            QFontMetricsF(fontFor(style)).elidedText(mostLines == 1 ? text : rows.last(), Qt::ElideRight, width);
    return rows;
}

/// The largest style in which a name fits, in two lines if it must. Or else its beginning, if there is room for some.
std::pair<TextStyle, QStringList> fitted(const QString& name, QSizeF room) {
    if (room.height() < 9 || room.width() < 14)
        return {TextStyle::Small, {}};
    for (const TextStyle style : {TextStyle::Name, TextStyle::Heading, TextStyle::Small}) {
        const bool isLast = style == TextStyle::Small;
        if (textWidth(name, style) <= room.width() && (isLast || lineHeight(style) <= room.height()))
            return {style, {name}};
        if (room.height() < 2 * lineHeight(style) - 7 || !name.contains(' '))
            continue;
        if (const QStringList rows = shortened(name, room.width(), 2, style); isLast || rows.join(' ') == name)
            return {style, rows};
    }
    // A few letters tell nothing.
    return {TextStyle::Small, room.width() < 38 ? QStringList() : shortened(name, room.width(), 1, TextStyle::Small)};
}

} // namespace

NamePainter::NamePainter(QPainter& painter, const Scene& scene)
    : Pen(painter, scene), m_view(painter.worldTransform()) {
    painter.save();
    painter.setWorldTransform({});
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(1);
    if (!scene.isOnScreen)
        m_edges = grown(painter.hasClipping() ? painter.clipBoundingRect() : QRectF(painter.window()), -3);
}

NamePainter::~NamePainter() {
    m_painter.restore();
}

bool NamePainter::claim(const QRectF& area) {
    if ((m_edges && area.width() > m_edges->width()) || !m_taken.touching(grown(area, -1), 1).empty())
        return false;
    m_taken.add(area, 0);
    return true;
}

QRectF NamePainter::keptInside(QRectF area) const {
    if (m_edges)
        area.moveTopLeft(
            clampedTo({m_edges->topLeft(), (m_edges->size() - area.size()).expandedTo({0, 0})}, area.topLeft()));
    return area;
}

QRectF NamePainter::name(const QRectF& room, const QString& name, const QColor& color, Qt::Alignment alignment) {
    const auto [style, rows] = fitted(name, room.size());
    QRectF covered;
    const double height = lineHeight(style) - 3;
    QRectF row(room.left(), room.center().y() - height * countOf(rows) / 2, room.width(), height);
    for (const QString& part : rows) {
        text(row, part, style, color, alignment);
        const double spare = row.width() - textWidth(part, style);
        covered |=
            alignment == Qt::AlignLeft ? row.adjusted(0, 0, -spare, 0) : row.adjusted(spare / 2, 0, -spare / 2, 0);
        row.translate(0, height);
    }
    return covered;
}

void NamePainter::state(StateId id) {
    const StateShape& shape = m_figure.states[id];
    QRectF box = m_view.mapRect(shape.box);
    const QColor ink = id == rootState ? m_theme.muted : themeOn(id).text;
    const bool isListed = shape.isStacked && !shape.isRegion;
    const QString title = isListed ? QString::number(shape.rank) + ". " + shape.title : shape.title;
    if (shape.isGlyph()) {
        m_taken.add(box, 0);
        QRectF caption(0, 0, textWidth(shape.title, TextStyle::Small) + 2, 13);
        const QPointF out = unitVector(shape.textRects()[0].center() - shape.box.center());
        caption.moveCenter(box.center() + out * (box.width() / 2 + reachOf(caption, out) + 2));
        caption = keptInside(caption);
        if (box.width() >= 7 && claim(caption))
            text(caption, shape.title, TextStyle::Small, m_theme.text, Qt::AlignHCenter);
    } else if (!shape.isOpen) {
        box = widened(id, box);
        m_taken.add(box, 0);
        // Steps are all set alike, whatever their height.
        const double tallest = shape.isStep ? rowHeight * m_scale : box.height();
        const double spare = std::max(0.0, box.height() - std::max(13.0, tallest)) / 2;
        name(box.adjusted(isListed ? 6 : 2, spare + (shape.isStep ? 0 : 3 * m_scale), -2, -spare), title, ink,
             isListed ? Qt::AlignLeft : Qt::AlignHCenter);
    } else if (const double header = (shape.bodyRect().bottom() - shape.box.top()) * m_scale; header >= 10) {
        m_taken.add(
            name({box.left() + 6, box.top() + 2 + 3 * m_scale, box.width() - 10, std::min(header - 3 * m_scale, 20.0)},
                 title, ink, Qt::AlignLeft),
            0);
    } else {
        group(id);
    }
    if (box.height() >= 10)
        marks(id, box);
}

/// A box that is a little too small for its name grows, where nothing is beside it.
QRectF NamePainter::widened(StateId id, const QRectF& box) {
    const StateShape& shape = m_figure.states[id];
    const double lacking = textWidth(shape.title, TextStyle::Small) + 8 - box.width();
    const QRectF wider = keptInside(box.adjusted(-lacking / 2, 0, lacking / 2, 0));
    if (shape.isStacked || lacking <= 4 || lacking > 0.5 * box.width() || box.height() < 12 ||
        fitted(shape.title, box.size() - QSizeF(4, 3 * m_scale)).second.join(' ') == shape.title)
        return box;
    const auto isOther = [&](StateId other) { return other != id && !isInside(m_machine, id, other); };
    if (std::ranges::any_of(m_figure.statesIn(m_view.inverted().mapRect(wider)), isOther) ||
        !m_taken.touching(wider, 1).empty())
        return box;
    const QColor color = id == rootState ? m_theme.line : faceColor(id);
    const bool isSelected = m_marks.selectedStates.contains(id);
    m_painter.setPen(QPen(isSelected ? m_theme.accent : color, isSelected ? 2 : 1));
    m_painter.setBrush(mixed(isActive(id) ? themeOn(id).window : m_theme.card, color, 0.1));
    m_painter.drawRoundedRect(wider, 4, 4);
    return wider;
}

void NamePainter::marks(StateId id, const QRectF& box) {
    const StateShape& shape = m_figure.states[id];
    if (m_live.breakpoints.contains({Part::State, id}))
        stopSign(box.bottomLeft());
    if (m_marks.stateProblems.contains(id))
        badge(box.bottomRight(), "!", colorOf(m_marks.stateProblems[id]));
    if (const int agents = m_live.agents.value(id); agents > (isActive(id) ? 1 : 0) && !shape.isOpen && id != rootState)
        badge(box.topRight(), QString::number(agents), isActive(id) ? faceColor(id) : m_theme.muted);
    if (const auto score = m_live.scores.constFind(id); score != m_live.scores.cend())
        m_painter.fillRect(
            QRectF(box.left() + 6, box.bottom() - (shape.isOpen ? 4.5 : 5.5), (box.width() - 12) * score->share, 2.5),
            isActive(id)     ? themeOn(id).text
            : score->applies ? m_theme.accent
                             : faded(m_theme.line, 0.4));
}

void NamePainter::group(StateId id) {
    const StateShape& shape = m_figure.states[id];
    const QRectF box = m_view.mapRect(shape.box);
    if (box.height() < 24 || box.width() < 24)
        return;
    QRectF place({}, badgeSizeFor(shape.title));
    place.moveCenter({box.center().x(), box.top()});
    if (place.width() > box.width() || !claim(place))
        return;
    // Square, since there may be hundreds and round corners take most of the time.
    m_painter.fillRect(place.toRect(), faceColor(id));
    m_painter.setFont(fontFor(TextStyle::Small));
    m_painter.setPen(inkOn(faceColor(id)));
    m_painter.drawText(place.toRect().bottomLeft() + QPoint(4, -3), shape.title);
}

void NamePainter::arrow(const ArrowShape& arrow) {
    const QPolygonF path = m_view.map(arrow.path);
    const double length = lengthOf(path);
    if (m_live.breakpoints.contains({Part::Transition, arrow.id}))
        stopSign(pointAlong(path, 8));
    const QString name = shortNameOf(m_machine, arrow.id);
    if (name.isEmpty() || m_scale < 0.2)
        return;
    const QRectF label = m_view.mapRect(arrow.label);
    for (const int mostLines : {2, 1}) {
        const QStringList rows = shortened(name, std::max(label.width() + 16, mostLines == 1 ? 60.0 : 96.0), mostLines);
        QRectF place(0, 0, 0, 13.0 * countOf(rows) + 2);
        for (const QString& row : rows)
            place.setWidth(std::max(place.width(), textWidth(row, TextStyle::Far) + 6));
        const QPointF foot = nearestOn(path, label);
        const QPointF out = unitVector(clampedTo(label, foot) - foot);
        for (const QPointF centre :
             {foot + out * (reachOf(place, out) + 1), label.center(), pointAlong(path, length / 2),
              pointAlong(path, length / 3), pointAlong(path, length * 2 / 3)}) {
            place.moveCenter(centre);
            place = keptInside(place);
            if (!claim(place))
                continue;
            const bool holds = m_live.conditions.value(arrow.id).holds.value_or(false);
            m_painter.fillPath(pathOf({grown(place, -5)}, 5),
                               holds ? mixed(m_theme.canvas, m_theme.good, 0.25) : faded(m_theme.canvas, 0.85));
            for (int row = 0; row < rows.size(); ++row)
                text({place.left(), place.top() + 1 + 13 * row, place.width(), 13}, rows[row], TextStyle::Far,
                     colorOf(arrow.id, m_theme.text), Qt::AlignHCenter);
            return;
        }
    }
}

/// As much of the beginning as fits.
void NamePainter::paragraph(const QList<Line>& lines, const QRectF& box) {
    QStringList words;
    for (const Line& line : lines)
        words << line.text;
    const int mostLines = static_cast<int>((box.height() - 4) / 13);
    m_taken.add(box, 0);
    if (mostLines < 1 || box.width() < 50)
        return;
    QRectF row(box.left() + 5, box.top() + 3, box.width() - 8, 13);
    for (const QString& part : shortened(words.join(' '), row.width(), mostLines)) {
        text(row, part, TextStyle::Far, m_theme.text);
        row.translate(0, 13);
    }
}

void NamePainter::comments() {
    if (!m_figure.note.isEmpty())
        paragraph(m_figure.note, m_view.mapRect(m_figure.noteRect));
    for (const CommentShape& comment : m_figure.comments) {
        const QRectF box = m_view.mapRect(comment.box);
        if (comment.isShown && !comment.isFrame)
            paragraph(comment.lines, box);
        else if (comment.isShown && !comment.lines.isEmpty())
            m_taken.add(name({box.left() + 6, box.top() + 2, box.width() - 10, 16}, comment.lines.first().text,
                             m_theme.muted, Qt::AlignLeft),
                        0);
    }
}

} // namespace sandtable::render
