#include "render/painting/state_painter.h"

#include "base/tr.h"

namespace sandtable::render {

void StatePainter::details(StateId id) {
    const StateShape& shape = m_figure.states[id];
    title(id, shape);
    if (shape.offersStep)
        addStepRow(shape.addStepRect(), m_marks.addingStep == id);
    if (m_live.progress.contains(id) && !m_live.heat)
        progress(shape, m_live.progress[id]);
    if (!shape.isStep)
        outcome(id, shape.isStacked ? shape.box.topLeft() + QPointF(2, 3) : shape.box.topRight() + QPointF(-26, 1));
    const QRectF body(shape.bodyRect().topLeft(),
                      QSizeF(std::max(1.0, shape.box.width() - 2 * textInset - shape.bodyIndent), 1));
    lines(shape.body, body, shape.isGlyph() ? m_theme : themeOn(id), m_live.failingInRules.value(id));
    if (m_live.breakpoints.contains({Part::State, id}))
        stopSign(shape.box.bottomLeft() + QPointF(2, -2));
    if (m_live.heat && id != rootState && !traitsOf(m_machine.states[id].kind).isTransient) {
        const double share = m_live.heat->shares.value(id);
        badge({shape.box.center().x(), shape.box.bottom()},
              share == 0 ? Tr::tr("never") : Tr::tr("%1%").arg(std::max(1, qRound(share * 100))),
              share == 0 ? m_theme.accent : m_theme.error);
    }
    if (m_marks.stateProblems.contains(id))
        badge(shape.box.bottomRight() - QPointF(3, 3), "!", colorOf(m_marks.stateProblems[id]));
    // Beside a step's own number, a count of one would only confuse.
    if (const int agents = m_live.agents.value(id);
        agents > (shape.isStep && isActive(id) ? 1 : 0) && !shape.isOpen && id != rootState)
        badge(shape.box.topRight() + (shape.isListRow()
                                          ? QPointF(-1, rowHeight / 2)
                                          : QPointF(4 - badgeSizeFor(QString::number(agents)).width() / 2, 2)),
              QString::number(agents), isActive(id) ? faceColor(id) : m_theme.muted);
}

void StatePainter::title(StateId id, const StateShape& shape) {
    const State& state = m_machine.states[id];
    const Theme& theme = shape.isGlyph() ? m_theme : themeOn(id);
    QRectF rect = shape.isGlyph() ? shape.titleRect() : shape.titleRect().adjusted(textInset, 0, -textInset, 0);
    if (id != rootState && !state.children.isEmpty()) {
        const QPointF centre = foldButtonOf(shape).center();
        const QPointF wing = shape.isOpen ? QPointF(4, 0) : QPointF(0, 4);
        const QPointF tip = shape.isOpen ? QPointF(0, 2) : QPointF(2, 0);
        m_painter.setPen(QPen(theme.muted, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.drawPolyline(QList{centre - wing - tip, centre + tip, centre + wing - tip});
        rect.setRight(foldButtonOf(shape).left());
    }
    if (isRule(m_machine, id)) {
        badge({rect.left() + badgeSize / 2, rect.center().y()}, QString::number(shape.rank), theme.line);
        score(id, {rect.right() - scoreWidth, rect.center().y() - 7, scoreWidth, 14});
        rect.adjust(badgeSize + 6, 0, -scoreWidth - 6, 0);
    }
    if (shape.isStep) {
        if (const QPointF centre(rect.left() + badgeSize / 2, rect.center().y()); !outcome(id, centre))
            badge(centre, QString::number(shape.rank), isActive(id) ? theme.text : mixed(theme.card, theme.line, 0.25));
        rect.adjust(badgeSize + 6, 0, 0, 0);
    }
    if (!shape.timing.isEmpty())
        text(shape.timingRect(), shape.timing, TextStyle::Small, theme.muted);
    if (!shape.kindLabel.isEmpty())
        text(rect, shape.kindLabel, TextStyle::Note, theme.muted, Qt::AlignRight);
    const bool standsAlone = shape.body.isEmpty() && state.children.isEmpty() && !shape.isStacked &&
                             shape.kindLabel.isEmpty() && state.kind == StateKind::Plain;
    text(rect, shape.title, TextStyle::Name, id == rootState ? theme.muted : theme.text,
         shape.isGlyph() || standsAlone || id == rootState ? Qt::AlignHCenter : Qt::AlignLeft);
}

void StatePainter::score(StateId rule, const QRectF& rect) {
    const Theme& theme = themeOn(rule);
    const Live::Score score = m_live.scores.value(rule);
    const QRectF track(rect.left() + 32, rect.center().y() - 4, rect.width() - 32, 8);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(faded(theme.line, 0.2));
    m_painter.drawRoundedRect(track, 4, 4);
    if (!m_live.scores.contains(rule))
        return;
    m_painter.setBrush(isActive(rule) ? theme.text : score.applies ? theme.accent : faded(theme.line, 0.4));
    m_painter.drawRoundedRect(QRectF(track.topLeft(), QSizeF(track.width() * score.share, track.height())), 4, 4);
    if (!m_machine.states[rule].rule.score.isEmpty())
        text({rect.topLeft(), QSizeF(28, rect.height())}, score.value ? QString::number(*score.value, 'g', 3) : "?",
             TextStyle::Small, score.applies ? theme.text : theme.muted, Qt::AlignRight);
}

void StatePainter::addStepRow(const QRectF& rect, bool isHovered) {
    const QColor color = isHovered ? m_theme.accent : m_theme.muted;
    if (isHovered)
        m_painter.fillPath(pathOf({rect}), faded(m_theme.accent, 0.12));
    const QPointF centre(rect.left() + textInset + badgeSize / 2, rect.center().y());
    m_painter.setPen(QPen(color, 1.4, Qt::SolidLine, Qt::RoundCap));
    for (const QPointF arm : {QPointF(4, 0), QPointF(0, 4)})
        m_painter.drawLine(centre - arm, centre + arm);
    text(rect.adjusted(textInset + badgeSize + 6, 0, 0, 0), Tr::tr("Add step"), TextStyle::Body, color);
}

/// Along the bottom, or under the heading of an open state: `lasts` fills up, and `timeout` runs out.
void StatePainter::progress(const StateShape& shape, const Live::Progress& progress) {
    const double bottom = shape.isOpen ? std::max(shape.bodyRect().bottom() + 5, shape.titleRect().bottom() + 1)
                                       : shape.box.bottom() - 2.5;
    QRectF track(shape.box.left() + textInset, bottom, shape.box.width() - 2 * textInset, 0);
    m_painter.setPen(Qt::NoPen);
    const auto bar = [&](double height, double share, const QColor& color) {
        track = {track.left(), track.top() - height, track.width(), height};
        m_painter.setBrush(faded(color, 0.22));
        m_painter.drawRoundedRect(track, height / 2, height / 2);
        m_painter.setBrush(color);
        m_painter.drawRoundedRect(QRectF(track.topLeft(), QSizeF(track.width() * share, height)), height / 2,
                                  height / 2);
    };
    if (progress.timeout)
        bar(1.5, 1 - *progress.timeout, m_theme.error);
    if (progress.lasts)
        bar(progress.timeout ? 3 : 3.5, *progress.lasts, m_theme.live);
}

/// Filled while it counts, and outlined where it is how a state ended that has been left.
bool StatePainter::outcome(StateId id, QPointF centre) {
    if (!m_live.outcomes.contains(id) || m_live.heat)
        return false;
    const bool counts = m_live.active.contains(isStep(m_machine, id) ? m_machine.states[id].parent : id);
    paintOutcomeSign(m_painter, m_live.outcomes[id], centre, badgeSize / 2 + 0.5, m_theme, counts);
    return true;
}

QRectF foldButtonOf(const StateShape& shape) {
    return {shape.box.right() - 28, shape.box.top() + 9, 20, 20};
}

} // namespace sandtable::render
