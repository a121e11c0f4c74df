#include "render/figure_painter.h"

#include "base/geometry.h"
#include "base/text.h"
#include "base/tr.h"

#include <QPainter>
#include <QPainterPath>
#include <QtMath>

namespace sandtable::render {
namespace {

constexpr double cornerRadius = 9;
constexpr double mutedOpacity = 0.35;

QPainterPath pathOf(const Outline& outline, double grow = 0) {
    const QRectF box = outline.box.adjusted(-grow, -grow, grow, grow);
    QPainterPath path;
    if (outline.form == Outline::Form::Box) {
        path.addRoundedRect(box, cornerRadius + grow, cornerRadius + grow);
    } else if (outline.form == Outline::Form::Circle) {
        path.addEllipse(box);
    } else {
        const QPointF centre = box.center();
        path.addPolygon(QList<QPointF>{
            {centre.x(), box.top()}, {box.right(), centre.y()}, {centre.x(), box.bottom()}, {box.left(), centre.y()}});
        path.closeSubpath();
    }
    return path;
}

/// The coloured strip along a box's top.
QPainterPath bandOf(const QRectF& box) {
    constexpr double height = 5;
    const double angle = qRadiansToDegrees(std::asin(1 - height / cornerRadius));
    const QRectF corner(box.topLeft(), QSizeF(2 * cornerRadius, 2 * cornerRadius));
    QPainterPath band;
    band.arcMoveTo(corner, 180 - angle);
    band.arcTo(corner, 180 - angle, angle - 90);
    band.arcTo(corner.translated(box.width() - corner.width(), 0), 90, angle - 90);
    band.closeSubpath();
    return band;
}

/// The point that far from a path's start.
QPointF pointAlong(const QPolygonF& path, double length) {
    for (qsizetype at = 1; at < path.size(); ++at) {
        if (distance(path[at - 1], path[at]) >= length)
            return path[at - 1] + unitVector(path[at] - path[at - 1]) * length;
        length -= distance(path[at - 1], path[at]);
    }
    return path.last();
}

class FigurePainter {
public:
    /// In a large diagram lines are a pixel wide, which Qt draws several times faster than any other width.
    FigurePainter(QPainter& painter, const Machine& machine, const Theme& theme, const Live& live, const Marks& marks,
                  bool isLarge)
        : m_painter(painter), m_machine(machine), m_theme(theme), m_live(live), m_marks(marks),
          m_showsText(painter.transform().m11() > 0.28), m_isThin(isLarge || !m_showsText) {}

    /// From too far off to read anything else, the outermost groups are named at a size that does not shrink.
    void landmarks(const Figure& figure) {
        const QTransform view = m_painter.worldTransform();
        m_painter.setWorldTransform({});
        m_painter.setRenderHint(QPainter::Antialiasing);
        for (const StateId state : m_machine.states[rootState].children) {
            const StateShape& shape = figure.states[state];
            const QRectF box = view.mapRect(shape.box);
            if (shape.isOpen && box.height() >= 24 && textWidth(shape.title, TextStyle::Small) <= box.width())
                badge({box.center().x(), box.top()}, shape.title, stateColor(m_machine, state));
        }
        m_painter.setWorldTransform(view);
    }

    /// For a large diagram that is too far off to read: plain boxes and hairlines, which cost a fraction.
    void sketch(const Figure& figure, const QRectF& area) {
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        for (const StateId id : figure.order) {
            const StateShape& shape = figure.states[id];
            if (!shape.box.intersects(area))
                continue;
            const bool isMarked = m_marks.selectedStates.contains(id) || m_marks.dropTarget == id;
            const QColor color = m_live.active.contains(id) ? m_theme.live : stateColor(m_machine, id);
            m_painter.setPen(QPen(isMarked ? m_theme.accent : color, 0));
            m_painter.setBrush(shape.isOpen ? QBrush()
                                            : QBrush(mixed(m_theme.card, isMarked ? m_theme.accent : color, 0.6)));
            m_painter.drawRect(shape.box);
        }
        const double shortest = 3 / m_painter.transform().m11();
        QList<QLineF> lines;
        for (const ArrowShape& arrow : figure.arrows) {
            QPointF last = arrow.path.first();
            for (const QPointF point : arrow.path)
                if ((point - last).manhattanLength() > shortest || point == arrow.path.last())
                    lines << QLineF(std::exchange(last, point), point);
        }
        m_painter.setPen(QPen(mixed(m_theme.canvas, m_theme.line, 0.6), 0));
        m_painter.drawLines(lines);
    }

    bool showsText() const { return m_showsText; }

    void state(StateId id, const StateShape& shape) {
        const State& state = m_machine.states[id];
        const bool isActive = id != rootState && m_live.active.contains(id);
        m_painter.setOpacity(m_live.muted.contains({Part::State, id}) ? mutedOpacity : 1);
        if (m_machine.states[state.parent].kind == StateKind::Parallel)
            region(shape, isActive);
        else
            face(id, shape, isActive);
        if (shape.isGlyph())
            glyph(state, shape);
        if (shape.isInitial)
            startMarker(shape);
        if (m_marks.selectedStates.contains(id) || m_marks.dropTarget == id)
            m_painter.strokePath(pathOf(shape, 3),
                                 QPen(m_theme.accent, 2, m_marks.dropTarget == id ? Qt::DashLine : Qt::SolidLine));
        if (!m_showsText)
            return;
        title(id, shape);
        if (shape.offersStep)
            addStepRow(shape.addStepRect(), m_marks.addingStep == id);
        if (m_live.progress.contains(id) && !m_live.heat)
            progress(shape, m_live.progress[id]);
        if (!shape.isStep)
            outcome(id, shape.isStacked ? shape.box.topLeft() + QPointF(2, 3) : shape.box.topRight() + QPointF(-26, 1));
        m_failing = m_live.failingInRules.value(id);
        lines(shape.body, shape.bodyRect().topLeft(), shape.box.width() - 2 * textInset - shape.bodyIndent);
        if (m_live.breakpoints.contains({Part::State, id}))
            stopSign(shape.box.bottomLeft() + QPointF(2, -2));
        if (m_live.heat && id != rootState && !traitsOf(state.kind).isTransient) {
            const double share = m_live.heat->shares.value(id);
            badge({shape.box.center().x(), shape.box.bottom()},
                  share == 0 ? Tr::tr("never") : Tr::tr("%1%").arg(std::max(1, qRound(share * 100))),
                  share == 0 ? m_theme.accent : m_theme.error);
        }
        if (m_marks.stateProblems.contains(id))
            badge(shape.box.bottomRight() - QPointF(3, 3), "!", colorOf(m_marks.stateProblems[id]));
        // Beside a step's own number, a count of one would only confuse.
        if (const int agents = m_live.agents.value(id);
            agents > (shape.isStep && isActive ? 1 : 0) && !shape.isOpen && id != rootState)
            badge(shape.box.topRight() + (shape.isListRow() ? QPointF(-1, rowHeight / 2) : QPointF(-4, 2)),
                  QString::number(agents), isActive ? m_theme.live : m_theme.muted);
    }

    void arrow(const ArrowShape& arrow) {
        const double flash = m_live.flashes.value(arrow.id);
        const bool isSelected = m_marks.selectedTransitions.contains(arrow.id);
        m_painter.setOpacity(m_live.muted.contains({Part::Transition, arrow.id}) ? mutedOpacity : 1);
        if (m_live.heat) {
            const int firings = m_live.heat->firings.value(arrow.id);
            paintArrowLine(m_painter, arrow.path, firings == 0 ? m_theme.accent : m_theme.error,
                           firings == 0 ? 0.8 : std::min(6.0, 1.5 + std::log2(firings) / 2));
            return;
        }
        if (flash > 0) {
            m_painter.setPen(QPen(faded(m_theme.live, 0.35 * flash), 9, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            m_painter.drawPolyline(arrow.path);
        }
        const double usualWidth = arrow.outcome == Outcome::Succeeded ? 2
                                  : arrow.outcome == Outcome::Failed  ? 1.7
                                                                      : 1.4;
        paintArrowLine(m_painter, arrow.path,
                       mixed(colorOf(arrow.id, render::colorOf(arrow.outcome, m_theme)), m_theme.live, flash),
                       isSelected && m_showsText ? usualWidth + 0.8
                       : m_isThin                ? 0
                                                 : usualWidth + flash,
                       lineStyleOf(arrow.outcome));
        if (arrow.outcome != Outcome::None && m_showsText)
            paintOutcomeSign(m_painter, arrow.outcome, pointAlong(arrow.path, 8), 7, m_theme);
    }

    void label(const ArrowShape& arrow) {
        m_painter.setOpacity(m_live.muted.contains({Part::Transition, arrow.id}) ? mutedOpacity : 1);
        if (m_live.breakpoints.contains({Part::Transition, arrow.id}))
            stopSign(arrow.path.first() + unitVector(arrow.path[1] - arrow.path.first()) * 9);
        if (m_showsText && m_live.heat) {
            const int firings = m_live.heat->firings.value(arrow.id);
            badge(besideLabel(arrow), firings == 0 ? Tr::tr("never") : Tr::tr("%1×").arg(firings),
                  firings == 0 ? m_theme.accent : m_theme.error);
        }
        if (!m_showsText || arrow.label.isEmpty())
            return;
        m_failing = m_live.failing.value(arrow.id);
        if (arrow.outcome != Outcome::None)
            m_failing.removeAll(wordFor(arrow.outcome));
        m_painter.fillPath(pathOf({arrow.label.adjusted(5, 5, -5, -5)}, 4), faded(m_theme.canvas, 0.75));
        QPointF corner = arrow.label.topLeft() + QPointF(4, 1);
        if (arrow.priority > 0) {
            badge(corner + QPointF(badgeSize / 2 - 1, 8.5), QString::number(arrow.priority),
                  colorOf(arrow.id, m_theme.line));
            corner.rx() += badgeSize + 3;
        }
        lines(
            arrow.lines, corner, 0,
            colorOf(arrow.id, arrow.outcome == Outcome::None ? m_theme.text : render::colorOf(arrow.outcome, m_theme)));
        // The state itself shows its outcome, and a cross for "not yet" would read as a failure.
        const bool isOutcomeAlone =
            arrow.outcome != Outcome::None && m_machine.transitions[arrow.id].when == wordFor(arrow.outcome);
        if (m_live.conditions.contains(arrow.id) && !m_live.heat && !isOutcomeAlone)
            reading(arrow, m_live.conditions[arrow.id]);
    }

    void note(const Figure& figure) {
        m_painter.setPen(mixed(m_theme.note, m_theme.warning, 0.3));
        m_painter.setBrush(m_theme.note);
        m_painter.drawRoundedRect(figure.noteRect, 4, 4);
        if (m_showsText)
            lines(figure.note, figure.noteRect.topLeft() + QPointF(textInset, 8), 0);
    }

private:
    QColor colorOf(Severity severity) const { return severity == Severity::Error ? m_theme.error : m_theme.warning; }

    QColor colorOf(TransitionId id, const QColor& usual) const {
        if (m_marks.transitionProblems.contains(id))
            return colorOf(m_marks.transitionProblems[id]);
        return m_marks.selectedTransitions.contains(id) ? m_theme.accent : usual;
    }

    void text(const QRectF& rect, const QString& text, TextStyle style, const QColor& color,
              Qt::Alignment alignment = Qt::AlignLeft) {
        m_painter.setFont(fontFor(style));
        m_painter.setPen(color);
        m_painter.drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip | Qt::TextSingleLine,
                           text);
    }

    void badge(QPointF centre, const QString& content, const QColor& color) {
        QRectF rect(0, 0, std::max(badgeSize, textWidth(content, TextStyle::Small) + 8), badgeSize);
        rect.moveCenter(centre);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        m_painter.drawRoundedRect(rect, badgeSize / 2, badgeSize / 2);
        text(rect, content, TextStyle::Small, inkOn(color), Qt::AlignHCenter);
    }

    void stopSign(QPointF centre) {
        m_painter.setPen(QPen(m_theme.canvas, 1.5));
        m_painter.setBrush(m_theme.error);
        m_painter.drawEllipse(centre, 7, 7);
        m_painter.fillRect(QRectF(centre - QPointF(3.5, 1), QSizeF(7, 2)), m_theme.canvas);
    }

    void face(StateId id, const StateShape& shape, bool isActive) {
        const QPainterPath outline = pathOf(shape);
        const QColor color = faceColor(id);
        if (m_live.heat && id != rootState) {
            const double share = m_live.heat->shares.value(id);
            m_painter.fillPath(
                outline, share == 0 ? m_theme.canvas
                                    : mixed(m_theme.card, m_theme.error, shape.isOpen ? 0.04 : 0.08 + 0.45 * share));
            m_painter.strokePath(outline, share == 0 ? QPen(m_theme.accent, 1.6, Qt::DashLine)
                                                     : QPen(m_theme.error, isActive ? 2.6 : 1.2));
            return;
        }
        if (id == rootState) {
            m_painter.fillPath(outline, m_theme.canvas);
            m_painter.strokePath(outline, QPen(m_theme.line, 1.4, Qt::DashLine));
            return;
        }
        if (shape.isStep && !shape.isOpen) {
            stepFace(id, outline, isActive);
            return;
        }
        if (isActive && !shape.isOpen)
            for (const double grow : {9.0, 6.0, 3.0})
                m_painter.fillPath(pathOf(shape, shape.isStacked ? grow / 2 : grow), faded(m_theme.live, 0.16));
        const QColor ground = shape.isOpen ? mixed(m_theme.canvas, color, 0.05) : mixed(m_theme.card, color, 0.1);
        // Open states lie in layers over the whole view.
        if (!shape.isOpen || !m_isThin)
            m_painter.fillPath(outline, isActive && !shape.isOpen ? mixed(m_theme.card, m_theme.live, 0.2) : ground);
        if (!shape.isGlyph() && !shape.isStep && m_showsText)
            m_painter.fillPath(bandOf(shape.box), color);
        m_painter.strokePath(outline, isActive ? QPen(m_theme.live, 2.2)
                                               : QPen(m_machine.states[id].failure ? m_theme.error
                                                      : shape.isGlyph()            ? m_theme.text
                                                                                   : mixed(m_theme.border, color, 0.55),
                                                      m_isThin ? 0 : 1.3));
    }

    /// Steps have their sequence's colour unless they are given one, so that they read as one list.
    QColor faceColor(StateId id) const {
        while (isStep(m_machine, id) && m_machine.diagram.placements[id].color.isEmpty())
            id = m_machine.states[id].parent;
        return stateColor(m_machine, id);
    }

    void stepFace(StateId id, const QPainterPath& outline, bool isActive) {
        const bool hasFailed = m_live.outcomes.value(id) == Outcome::Failed;
        const QColor light = hasFailed ? m_theme.error : m_theme.live;
        m_painter.fillPath(outline, isActive    ? mixed(m_theme.card, light, 0.2)
                                    : hasFailed ? mixed(m_theme.card, light, 0.08)
                                                : m_theme.card);
        m_painter.strokePath(outline, isActive ? QPen(light, 2)
                                               : QPen(mixed(m_theme.border, faceColor(id), 0.25), m_isThin ? 0 : 1));
    }

    void addStepRow(const QRectF& rect, bool isHovered) {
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
    void progress(const StateShape& shape, const Live::Progress& progress) {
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
    bool outcome(StateId id, QPointF centre) {
        if (!m_live.outcomes.contains(id) || m_live.heat)
            return false;
        const bool counts = m_live.active.contains(isStep(m_machine, id) ? m_machine.states[id].parent : id);
        paintOutcomeSign(m_painter, m_live.outcomes[id], centre, badgeSize / 2 + 0.5, m_theme, counts);
        return true;
    }

    void region(const StateShape& shape, bool isActive) {
        m_painter.setPen(QPen(isActive ? m_theme.live : m_theme.line, 1.2, Qt::DashLine));
        m_painter.drawLine(shape.box.topLeft(), shape.box.topRight());
    }

    void glyph(const State& state, const StateShape& shape) {
        switch (state.kind) {
        case StateKind::Final:
            m_painter.fillPath(pathOf(shape, -5), state.failure ? m_theme.error : m_theme.text);
            if (state.failure)
                paintOutcomeStrokes(m_painter, Outcome::Failed, shape.box.center(), 10, m_theme.canvas);
            break;
        case StateKind::History: text(shape.box, "H", TextStyle::Name, m_theme.text, Qt::AlignHCenter); break;
        case StateKind::DeepHistory: text(shape.box, "H*", TextStyle::Name, m_theme.text, Qt::AlignHCenter); break;
        case StateKind::Plain:
        case StateKind::Parallel:
        case StateKind::Priority:
        case StateKind::Sequence:
        case StateKind::Choice: break;
        }
    }

    void startMarker(const StateShape& shape) {
        const QPointF dot = shape.box.topLeft() - QPointF(18, 16);
        const double inward = shape.form == Outline::Form::Diamond ? 7 : shape.isGlyph() ? 4 : 2;
        paintArrowLine(m_painter, QList{dot, shape.box.topLeft() + QPointF(inward, inward)}, m_theme.text, 1.4);
        m_painter.drawEllipse(dot, 5, 5);
    }

    void title(StateId id, const StateShape& shape) {
        const State& state = m_machine.states[id];
        QRectF rect = shape.isGlyph() ? shape.titleRect() : shape.titleRect().adjusted(textInset, 0, -textInset, 0);
        if (id != rootState && !state.children.isEmpty()) {
            const QPointF centre = foldButtonOf(shape).center();
            const QPointF wing = shape.isOpen ? QPointF(4, 0) : QPointF(0, 4);
            const QPointF tip = shape.isOpen ? QPointF(0, 2) : QPointF(2, 0);
            m_painter.setPen(QPen(m_theme.muted, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            m_painter.drawPolyline(QList{centre - wing - tip, centre + tip, centre + wing - tip});
            rect.setRight(foldButtonOf(shape).left());
        }
        if (isRule(m_machine, id)) {
            badge({rect.left() + badgeSize / 2, rect.center().y()}, QString::number(shape.rank), m_theme.line);
            score(id, {rect.right() - scoreWidth, rect.center().y() - 7, scoreWidth, 14});
            rect.adjust(badgeSize + 6, 0, -scoreWidth - 6, 0);
        }
        if (shape.isStep) {
            if (const QPointF centre(rect.left() + badgeSize / 2, rect.center().y()); !outcome(id, centre))
                badge(centre, QString::number(shape.rank),
                      m_live.active.contains(id) ? m_theme.live : mixed(m_theme.card, m_theme.line, 0.25));
            rect.adjust(badgeSize + 6, 0, 0, 0);
        }
        if (!shape.timing.isEmpty())
            text(shape.timingRect(), shape.timing, TextStyle::Small, m_theme.muted);
        if (!shape.kindLabel.isEmpty())
            text(rect, shape.kindLabel, TextStyle::Note, m_theme.muted, Qt::AlignRight);
        const bool standsAlone = shape.body.isEmpty() && state.children.isEmpty() && !shape.isStacked &&
                                 shape.kindLabel.isEmpty() && state.kind == StateKind::Plain;
        text(rect, shape.title, TextStyle::Name, id == rootState ? m_theme.muted : m_theme.text,
             shape.isGlyph() || standsAlone || id == rootState ? Qt::AlignHCenter : Qt::AlignLeft);
    }

    void score(StateId rule, const QRectF& rect) {
        const Live::Score score = m_live.scores.value(rule);
        const QRectF track(rect.left() + 32, rect.center().y() - 4, rect.width() - 32, 8);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(faded(m_theme.line, 0.2));
        m_painter.drawRoundedRect(track, 4, 4);
        if (!m_live.scores.contains(rule))
            return;
        m_painter.setBrush(m_live.active.contains(rule) ? m_theme.live
                           : score.applies              ? m_theme.accent
                                                        : faded(m_theme.line, 0.4));
        m_painter.drawRoundedRect(QRectF(track.topLeft(), QSizeF(track.width() * score.share, track.height())), 4, 4);
        if (!m_machine.states[rule].rule.score.isEmpty())
            text({rect.topLeft(), QSizeF(28, rect.height())}, score.value ? QString::number(*score.value, 'g', 3) : "?",
                 TextStyle::Small, score.applies ? m_theme.text : m_theme.muted, Qt::AlignRight);
    }

    void lines(const QList<Line>& lines, QPointF corner, double width, std::optional<QColor> ink = {}) {
        for (const Line& line : lines) {
            const QRectF rect(corner, QSizeF(std::max(width, 1.0), lineHeight(line.style)));
            if (const double flash = m_live.flashes.value(line.transition); flash > 0)
                m_painter.fillRect(rect, faded(m_theme.live, 0.4 * flash));
            text(rect, line.key, line.style, m_theme.muted);
            text(rect.translated(line.indent, 0), line.text, line.style,
                 line.style == TextStyle::Note ? m_theme.muted : ink.value_or(colorOf(line.transition, m_theme.text)));
            underline(line, rect, line.transition == noId ? m_failing : m_live.failing.value(line.transition));
            if (line.transition != noId && m_live.breakpoints.contains({Part::Transition, line.transition}))
                stopSign({rect.left() - 10, rect.center().y()});
            corner.ry() += rect.height();
        }
    }

    /// A part may be broken over lines, so a line that lies within one is marked too.
    void underline(const Line& line, const QRectF& rect, const QStringList& parts) {
        for (const QString& part : parts) {
            const qsizetype at = line.text.indexOf(part);
            if (at < 0 && !part.contains(line.text))
                continue;
            const double left = rect.left() + line.indent + (at > 0 ? textWidth(line.text.left(at), line.style) : 0);
            const QRectF marked(left, rect.top(), textWidth(at < 0 ? line.text : part, line.style), rect.height() - 1);
            m_painter.fillRect(marked, faded(m_theme.error, 0.12));
            m_painter.setPen(QPen(m_theme.error, 1.4));
            m_painter.drawLine(marked.bottomLeft(), marked.bottomRight());
        }
    }

    /// On the side of the label that is away from its arrow.
    static QPointF besideLabel(const ArrowShape& arrow) {
        const QPointF centre = arrow.label.center();
        const QPointF nearest =
            std::ranges::min(arrow.path, {}, [&](QPointF point) { return distance(point, centre); });
        const bool lineIsAbove =
            nearest.y() < arrow.label.top() + 2 && std::abs(nearest.x() - centre.x()) < arrow.label.width() / 2;
        return {centre.x(), lineIsAbove ? arrow.label.bottom() + 9 : arrow.label.top() - 9};
    }

    /// The tick and the cross say it without colour.
    void reading(const ArrowShape& arrow, const Live::Condition& condition) {
        const QString sign = !condition.holds ? "?" : *condition.holds ? "✓" : "✗";
        const bool isOneTruth = !condition.values.contains(',') &&
                                (condition.values.endsWith("= true") || condition.values.endsWith("= false"));
        const QString values = isOneTruth ? (condition.holds.value_or(false) ? "true" : "false") : condition.values;
        const QString content =
            wrapped((sign + ' ' + values).trimmed(), TextStyle::Small, std::max(arrow.label.width() + 20, 130.0), 1)
                .value(0);
        badge(besideLabel(arrow), content,
              condition.holds.value_or(false) ? m_theme.good : mixed(m_theme.canvas, m_theme.line, 0.28));
    }

    QPainter& m_painter;
    const Machine& m_machine;
    const Theme& m_theme;
    const Live& m_live;
    const Marks& m_marks;
    bool m_showsText;
    bool m_isThin;
    QStringList m_failing; ///< Of the state or arrow that is being drawn.
};

} // namespace

void paintFigure(QPainter& painter, const Machine& machine, const Figure& figure, const Theme& theme,
                 const QRectF& visible, const Live& live, const Marks& marks) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isLarge = figure.order.size() > 150;
    FigurePainter draw(painter, machine, theme, live, marks, isLarge);
    const QRectF area = visible.adjusted(-30, -30, 30, 30);
    if (!figure.note.isEmpty())
        draw.note(figure);
    if (isLarge && !draw.showsText()) {
        draw.sketch(figure, area);
        draw.landmarks(figure);
        painter.restore();
        return;
    }
    for (const StateId state : figure.order)
        if (figure.states[state].extent.intersects(area))
            draw.state(state, figure.states[state]);
    for (const ArrowShape& arrow : figure.arrows)
        if (arrow.path.boundingRect().adjusted(-1, -1, 1, 1).intersects(area))
            draw.arrow(arrow);
    for (const ArrowShape& arrow : figure.arrows)
        if (arrow.label.intersects(area))
            draw.label(arrow);
    if (!draw.showsText())
        draw.landmarks(figure);
    painter.restore();
}

void paintArrowLine(QPainter& painter, const QPolygonF& path, const QColor& color, double width, Qt::PenStyle style) {
    constexpr double headLength = 10;
    QPolygonF shaft = path;
    const QPointF tip = shaft.takeLast();
    while (shaft.size() > 1 && distance(shaft.last(), tip) < headLength)
        shaft.removeLast();
    const QPointF back = unitVector(shaft.last() - tip) * headLength;
    painter.setPen(QPen(color, width, style, style == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin));
    painter.drawPolyline(shaft << tip + back * 0.7);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    const QPointF wing = perpendicular(back) * 0.42;
    painter.drawPolygon(QList{tip, tip + back + wing, tip + back * 0.8, tip + back - wing});
}

QRectF foldButtonOf(const StateShape& shape) {
    return {shape.box.right() - 28, shape.box.top() + 9, 20, 20};
}

} // namespace sandtable::render
