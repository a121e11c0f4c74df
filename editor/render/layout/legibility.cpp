#include "render/layout/legibility.h"

#include "base/lists.h"
#include "render/layout/plan.h"
#include "render/placing/label_placing.h"
#include "render/placing/obstacles.h"
#include "render/placing/paths.h"

#include <QLineF>
#include <numbers>

namespace sandtable::render {
namespace {

double angleBetween(QPointF a, QPointF b) {
    return std::acos(std::clamp(QPointF::dotProduct(unitVector(a), unitVector(b)), -1.0, 1.0));
}

/// Nearly the logarithm of how far it must shrink, but smooth, so that a gain on the shorter side counts a little.
/// What fits with room to spare gains nothing from being smaller still.
double costOfSize(QSizeF size, QSizeF pane) {
    constexpr double margin = 48;
    constexpr double sharpness = 8;
    return std::log(std::pow((size.width() + margin) / pane.width(), sharpness) +
                    std::pow((size.height() + margin) / pane.height(), sharpness) + std::pow(0.85, sharpness)) /
           sharpness;
}

int crossingsOf(const QPolygonF& a, const QPolygonF& b) {
    int count = 0;
    for (qsizetype i = 1; i < a.size(); ++i) {
        const QRectF around = QRectF(a[i - 1], a[i]).normalized();
        for (qsizetype j = 1; j < b.size(); ++j)
            if (!passesBy(b[j - 1], b[j], around, 1) &&
                QLineF(a[i - 1], a[i]).intersects({b[j - 1], b[j]}) == QLineF::BoundedIntersection)
                ++count;
    }
    return count;
}

double costOfCloseness(const Samples& a, const QPolygonF& b) {
    return !runTogether(a, b, 12) ? 0 : runTogether(a, b) ? 0.06 : 0.015;
}

double costOfArrow(const Machine& machine, const Figure& figure, const std::vector<QPolygonF>& paths, int index) {
    const ArrowShape& arrow = figure.arrows[index];
    const QPolygonF& path = paths[index];
    const double length = lengthOf(path);
    double cost = length / 25'000 + (length < 24 ? 0.03 : 0);
    for (qsizetype at = 2; at < path.size(); ++at) {
        const double turn = angleBetween(path[at - 1] - path[at - 2], path[at] - path[at - 1]);
        cost += 0.004 * turn + 0.04 * std::max(0.0, turn - 0.6);
    }
    if (Obstacles(figure, machine, arrow).block(arrow.path))
        cost += 0.3;
    for (const StateId state : figure.statesIn(arrow.bounds()))
        if (figure.states[state].isInitial && crosses(figure.states[state].startMarkerRect(), path))
            cost += 0.03;
    const bool hasLabel = !arrow.label.isEmpty();
    const double gap = hasLabel ? distanceBetween(path, arrow.label) : 0;
    cost += std::min(0.15, std::max(0.0, gap - 10) / 400);
    const Samples samples = samplesOf(path);
    for (const int other : figure.arrowIndex.touching(grown(arrow.bounds(), 12))) {
        if (other < index)
            cost += 0.05 * crossingsOf(path, paths[other]) + costOfCloseness(samples, paths[other]);
        if (hasLabel && other < index && grown(arrow.label, 10).intersects(figure.arrows[other].label))
            cost += 0.01; // They could be read as one.
        if (hasLabel && crosses(grown(arrow.label, -0.5), paths[other]))
            cost += 0.12;
        else if (hasLabel && other != index && !passesBy(paths[other], arrow.label, gap + 7) &&
                 distanceBetween(paths[other], arrow.label) < gap + 6)
            cost += 0.012; // It could be taken for that arrow's.
    }
    return cost;
}

/// Text is easier to read in fewer lines, and must not be cut off.
double costOfText(const Figure& figure) {
    int lines = 10;
    int cut = 0;
    const auto add = [&](const QList<Line>& text) {
        lines += countOf(text);
        cut += static_cast<int>(std::ranges::count_if(text, [](const Line& line) { return line.text.endsWith(u'…'); }));
    };
    for (const StateId state : figure.order)
        add(figure.states[state].body);
    for (const ArrowShape& arrow : figure.arrows)
        add(arrow.lines);
    return 0.2 * std::log(lines) + 0.2 * cut;
}

/// Reading begins at the top left.
double costOfStart(const Machine& machine, const Figure& figure) {
    double cost = 0;
    for (const StateId state : figure.order) {
        if (!figure.states[state].isInitial)
            continue;
        const StateId level = machine.states[state].parent;
        const QPointF start = figure.states[state].box.topLeft();
        double before = 0;
        const QList<StateId>& siblings = machine.states[level].children;
        for (const StateId sibling : siblings) {
            const QRectF& box = figure.states[sibling].box;
            before += (box.right() < start.x() + 20 ? 1 : 0) + (box.bottom() < start.y() + 10 ? 1 : 0);
        }
        cost += (level == rootState ? 0.1 : 0.04) * before / countOf(siblings);
    }
    return cost;
}

} // namespace

double costOfReading(const Machine& machine, const Figure& figure, QSizeF pane) {
    std::vector<QPolygonF> paths;
    paths.reserve(figure.arrows.size());
    for (const ArrowShape& arrow : figure.arrows)
        paths.emplace_back(simplified(arrow.path, 1.5));
    double ofArrows = 0;
    for (int arrow = 0; arrow < countOf(paths); ++arrow)
        ofArrows += costOfArrow(machine, figure, paths, arrow);
    // In a tangle, one crossing more matters less than the size does.
    const double weight = std::min(1.0, 10.0 / std::max(1, countOf(paths)));
    return costOfSize(figure.bounds.size(), pane) + weight * ofArrows + costOfText(figure) +
           costOfStart(machine, figure);
}

double unlikeness(const Machine& machine, const Figure& figure, const Figure& earlier,
                  const std::function<bool(StateId)>& wasPlaced) {
    double turned = 0;
    int pairs = 0;
    for (const StateId level : levelsOf(machine)) {
        QList<StateId> states = boxesOf(machine, level);
        states.removeIf(std::not_fn(wasPlaced));
        for (int a = 0; a < states.size(); ++a) {
            for (int b = 0; b < a; ++b, ++pairs) {
                const auto step = [&](const Figure& in) {
                    return in.states[states[a]].box.center() - in.states[states[b]].box.center();
                };
                turned += angleBetween(step(figure), step(earlier)) / std::numbers::pi;
            }
        }
    }
    return turned / std::max(1, pairs);
}

} // namespace sandtable::render
