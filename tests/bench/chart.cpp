#include "bench/bench.h"

#include "base/random.h"

#include <QSizeF>

namespace sandtable::bench {
namespace {

/// Gives the room that the state needs.
QSizeF placeInGrid(Machine& machine, StateId state) {
    constexpr int columns = 4;
    const QSizeF leaf(320, 180);
    const QList<StateId> children = machine.states[state].children;
    QSizeF cell;
    for (const StateId child : children)
        cell = cell.expandedTo(placeInGrid(machine, child));
    QPointF corner;
    for (int index = 0; index < children.size(); ++index) {
        const QPoint at(index % columns, index / columns);
        const QPointF position(at.x() * cell.width(), at.y() * cell.height());
        machine.diagram.placements.edit(children[index]).position = position;
        corner = {std::max(corner.x(), position.x() + cell.width()), position.y() + cell.height()};
    }
    return leaf + QSizeF(corner.x(), corner.y());
}

} // namespace

Machine chart(int states, int fanOut, double farShare) {
    constexpr int inputs = 8;
    Random random = Random::stream(1, 0);
    const auto upTo = [&](qsizetype count) { return static_cast<int>(random.next() * static_cast<double>(count)); };
    Machine machine;
    machine.name = "Chart";
    for (int input = 0; input < inputs; ++input)
        machine.inputs << Declaration{
            .name = QString("level%1").arg(input), .type = expr::Base::Number, .range = {0, 100}};
    for (int state = 0; state < states; ++state)
        addState(machine, state / fanOut, QString("State %1").arg(state + 1));
    for (StateId state = 1; state <= states; ++state) {
        const QList<StateId> siblings = machine.states[machine.states[state].parent].children;
        for (const int ahead : {1, 2 + upTo(3)}) {
            const StateId near = siblings[(siblings.indexOf(state) + ahead) % siblings.size()];
            addTransition(
                machine,
                {.source = state,
                 .target = random.next() < farShare ? 1 + upTo(states) : near,
                 .when = QString("level%1 %2 %3").arg(upTo(inputs)).arg(ahead == 1 ? '<' : '>').arg(20 + upTo(60))});
        }
    }
    return machine;
}

Machine gridChart(int states) {
    Machine machine = chart(states, 10, 0.02);
    placeInGrid(machine, rootState);
    return machine;
}

} // namespace sandtable::bench
