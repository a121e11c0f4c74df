#include "base/geometry.h"
#include "base/lists.h"
#include "render/auto_layout.h"
#include "render/figure.h"
#include "support/files.h"
#include "support/test.h"

#include <QRandomGenerator>

using namespace sandtable;

namespace {

/// Any tree of any kinds with arrows between any two states: a chart need not be valid to be drawn.
Machine randomChart(int seed) {
    QRandomGenerator random(seed);
    Machine machine;
    machine.diagram.direction = seed % 2 == 0 ? Direction::LeftToRight : Direction::TopToBottom;
    const int count = 2 + random.bounded(24);
    for (int state = 1; state <= count; ++state) {
        StateId parent = random.bounded(3) == 0 ? rootState : random.bounded(state);
        parent = isContainer(machine.states[parent].kind) ? parent : machine.states[parent].parent;
        const auto kind = static_cast<StateKind>(random.bounded(3) == 0 ? random.bounded(7) : 0);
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

bool isOnOutline(const render::Outline& outline, QPointF point) {
    constexpr double off = 1.5;
    return render::Outline{outline.box.adjusted(-off, -off, off, off), outline.form}.contains(point) &&
           !render::Outline{outline.box.adjusted(off, off, -off, -off), outline.form}.contains(point);
}

QString faultOf(const Machine& machine, const render::Figure& figure) {
    for (const StateId a : figure.order) {
        for (const StateId b : figure.order) {
            const QRectF inner = figure.states[b].box.adjusted(0.5, 0.5, -0.5, -0.5);
            const bool holds = a != rootState && isInside(machine, b, a);
            const bool isHeld = b != rootState && isInside(machine, a, b);
            if (a != b &&
                (holds ? !figure.states[a].box.contains(inner) : !isHeld && figure.states[a].box.intersects(inner)))
                return QString("states %1 and %2 overlap").arg(a).arg(b);
        }
    }
    for (const render::ArrowShape& arrow : figure.arrows)
        if (!isOnOutline(figure.states[arrow.from], arrow.path.first()) ||
            !isOnOutline(figure.states[arrow.to], arrow.path.last()))
            return QString("the arrow from %1 to %2 is off their outlines").arg(arrow.from).arg(arrow.to);
    return {};
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void randomNestedChartsAreClean() {
        layout::Graphviz graphviz({.timeLimitMs = 800'000});
        QStringList faults;
        for (int seed = 0; seed < 500; ++seed) {
            Machine machine = randomChart(seed);
            machine.diagram = render::layOut(machine, graphviz);
            if (const QString fault = faultOf(machine, render::makeFigure(machine)); !fault.isEmpty())
                faults << QString("seed %1: %2").arg(seed).arg(fault);
        }
        QVERIFY2(faults.isEmpty(), qPrintable(QString::number(faults.size()) + '\n' + faults.mid(0, 12).join('\n')));
    }

    void noLabelOfAnExampleCoversAnotherOrAState() {
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList(QDir::Files)) {
            for (Machine machine : test::example(file.completeBaseName()).machines) {
                layout::Graphviz graphviz;
                if (render::needsLayout(machine))
                    machine.diagram = render::layOut(machine, graphviz);
                const render::Figure figure = render::makeFigure(machine);
                QCOMPARE(faultOf(machine, figure), QString());
                QList<QRectF> taken;
                for (const StateId state : figure.order)
                    if (!figure.states[state].isOpen)
                        taken << figure.states[state].box;
                for (const render::ArrowShape& arrow : figure.arrows) {
                    QVERIFY2(
                        std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(arrow.label); }),
                        qPrintable(file.fileName() + ": " + describe(machine, {Part::Transition, arrow.id})));
                    taken << arrow.label;
                }
            }
        }
    }
};

SANDTABLE_TEST(LayoutTest)
#include "layout_test.moc"
