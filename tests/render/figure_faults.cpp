#include "render/figure_faults.h"

#include "base/geometry.h"

#include <QLineF>
#include <QRandomGenerator>

namespace sandtable::test {
namespace {

using render::ArrowShape;
using render::Figure;
using render::StateShape;

QRectF within(const QRectF& box, double by) {
    return box.adjusted(by, by, -by, -by);
}

bool isOnOutline(const render::Outline& outline, QPointF point) {
    constexpr double off = 1.5;
    return render::Outline{within(outline.box, -off), outline.form}.contains(point) &&
           !render::Outline{within(outline.box, off), outline.form}.contains(point);
}

/// A point for every two pixels.
QList<QPointF> samplesOf(const QPolygonF& path) {
    QList<QPointF> points;
    for (qsizetype at = 1; at < path.size(); ++at)
        for (int step = 0, steps = 1 + qRound(distance(path[at - 1], path[at]) / 2); step < steps; ++step)
            points << between(path[at - 1], path[at], 1.0 * step / steps);
    return points;
}

bool passesThrough(const QList<QPointF>& samples, const QRectF& area) {
    return !area.isEmpty() && std::ranges::any_of(samples, [&](QPointF point) { return area.contains(point); });
}

QList<QRectF> textOf(const StateShape& shape) {
    QRectF name = shape.titleRect();
    if (!shape.isGlyph())
        name = {name.left() + render::textInset, name.center().y() - 8,
                render::textWidth(shape.title, render::TextStyle::Name), 16};
    return {within(name, 2), within(shape.bodyRect(), 2)};
}

void checkStates(const Machine& machine, const Figure& figure, QStringList& faults) {
    for (const StateId a : figure.order) {
        for (const StateId b : figure.order) {
            const QRectF inner = within(figure.states[b].box, 0.5);
            const bool holds = a != rootState && isInside(machine, b, a);
            const bool isHeld = b != rootState && isInside(machine, a, b);
            if (a != b &&
                (holds ? !figure.states[a].box.contains(inner) : !isHeld && figure.states[a].box.intersects(inner)))
                faults << QString("states %1 and %2 overlap").arg(a).arg(b);
        }
        if (figure.states[a].box.intersects(figure.noteRect))
            faults << QString("the note is on state %1").arg(a);
    }
}

/// As the share of one that lies on the other.
double sharedCourse(const QList<QPointF>& a, const QList<QPointF>& b) {
    const auto isOnB = [&](QPointF point) {
        return std::ranges::any_of(b, [&](QPointF other) { return distance(point, other) < 3; });
    };
    return static_cast<double>(std::ranges::count_if(a, isOnB)) / static_cast<double>(a.size());
}

QStringList faultsOfArrow(const Figure& figure, const ArrowShape& arrow) {
    QStringList faults;
    const QList<QPointF> samples = samplesOf(arrow.path);
    if (!isOnOutline(figure.states[arrow.from], arrow.path.first()) ||
        !isOnOutline(figure.states[arrow.to], arrow.path.last()))
        faults << "is off its states";
    const QSizeF size = arrow.path.boundingRect().size();
    if (arrow.from == arrow.to &&
        std::max(size.width(), size.height()) > 60 + figure.states[arrow.from].listInset + 12 * arrow.sibling)
        faults << "is a large loop";
    for (const StateId state : figure.order) {
        const StateShape& shape = figure.states[state];
        for (const QRectF& text : textOf(shape)) {
            if (passesThrough(samples, text))
                faults << QString("runs through the text of %1").arg(state);
            if (!text.isEmpty() && text.intersects(arrow.label))
                faults << QString("has its label on the text of %1").arg(state);
        }
        if (shape.box.intersects(arrow.label) && !(shape.isOpen && shape.box.contains(arrow.label)))
            faults << QString("has its label on state %1").arg(state);
    }
    if (arrow.label.intersects(figure.noteRect) || passesThrough(samples, figure.noteRect))
        faults << "is on the note";
    for (const ArrowShape& other : figure.arrows) {
        if (other.id < arrow.id && other.label.intersects(arrow.label))
            faults << QString("has its label on that of %1").arg(other.id);
        if (other.id < arrow.id && other.from == arrow.to && other.to == arrow.from &&
            sharedCourse(samples, samplesOf(other.path)) > 0.5)
            faults << QString("lies on %1").arg(other.id);
    }
    return faults;
}

} // namespace

Machine randomChart(int seed) {
    QRandomGenerator random(seed);
    Machine machine;
    machine.diagram.direction = seed % 2 == 0 ? Direction::LeftToRight : Direction::TopToBottom;
    machine.note = QString("What it is for. ").repeated(seed % 3 * 8);
    const int count = 2 + random.bounded(24);
    for (int state = 1; state <= count; ++state) {
        StateId parent = random.bounded(3) == 0 ? rootState : random.bounded(state);
        parent = isContainer(machine.states[parent].kind) ? parent : machine.states[parent].parent;
        const auto kind = static_cast<StateKind>(random.bounded(3) == 0 ? random.bounded(8) : 0);
        addState(machine, parent, QString(1 + random.bounded(14), 'W') + QString::number(state), kind);
        machine.states.edit(state).enter = QStringList(random.bounded(3), "wave(1, 2)");
        machine.diagram.placements.edit(state).folded = random.bounded(12) == 0;
    }
    for (int arrow = 0; arrow < count * 3 / 2; ++arrow) {
        Transition transition{.source = random.bounded(count + 1)};
        transition.target = 1 + random.bounded(count);
        transition.when = QString("seen and ").repeated(random.bounded(4));
        addTransition(machine, transition);
    }
    return machine;
}

QStringList faultsOf(const Machine& machine, const Figure& figure) {
    QStringList faults;
    checkStates(machine, figure, faults);
    for (const ArrowShape& arrow : figure.arrows)
        for (const QString& fault : faultsOfArrow(figure, arrow))
            faults << QString("arrow %1 from %2 to %3 %4").arg(arrow.id).arg(arrow.from).arg(arrow.to).arg(fault);
    return faults;
}

int crossingsIn(const Figure& figure) {
    const auto cross = [](const QPolygonF& a, const QPolygonF& b) {
        for (qsizetype i = 1; i < a.size(); ++i)
            for (qsizetype j = 1; j < b.size(); ++j)
                if (QLineF(a[i - 1], a[i]).intersects({b[j - 1], b[j]}) == QLineF::BoundedIntersection)
                    return true;
        return false;
    };
    int count = 0;
    for (const ArrowShape& a : figure.arrows)
        for (const ArrowShape& b : figure.arrows)
            count += a.id < b.id && cross(a.path, b.path) ? 1 : 0;
    return count;
}

int linesThroughLabelsIn(const Figure& figure) {
    int count = 0;
    for (const ArrowShape& line : figure.arrows)
        for (const QList<QPointF> samples = samplesOf(line.path); const ArrowShape& other : figure.arrows)
            count += passesThrough(samples, within(other.label, 3)) ? 1 : 0;
    return count;
}

} // namespace sandtable::test
