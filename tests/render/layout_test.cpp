#include "base/error.h"
#include "base/files.h"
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

bool areApart(const layout::Level& level, const layout::Arrangement& arrangement) {
    for (int a = 0; a < level.boxes.size(); ++a) {
        for (int b = 0; b < a; ++b) {
            const QPointF step = arrangement.centres[a] - arrangement.centres[b];
            const QSizeF needed = (level.boxes[a] + level.boxes[b]) / 2;
            if (std::abs(step.x()) < needed.width() && std::abs(step.y()) < needed.height())
                return false;
        }
    }
    return true;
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

    void hugeGroupsAreApart_data() {
        QTest::addColumn<bool>("topToBottom");
        QTest::newRow("right") << false;
        QTest::newRow("down") << true;
    }

    void hugeGroupsAreApart() {
        QFETCH(bool, topToBottom);
        const QSizeF huge(200'000, 150'000);
        const layout::Level level{
            {{96, 38}, huge, huge, {96, 38}}, {{0, 1, {40, 20}}, {0, 2, {90'000, 70'000}}, {0, 3}}, 0, topToBottom};
        const layout::Arrangement arrangement = layout::Graphviz().arrange(level);
        QVERIFY(areApart(level, arrangement));
        // It is still a layout in ranks, with room for the labels.
        QVERIFY(arrangement.curves[1].hasLabel);
        const QPointF step = arrangement.centres[2] - arrangement.centres[0];
        QVERIFY(topToBottom ? step.y() > 145'000 : step.x() > 190'000);
    }

    void boxesAreApartWhenGraphvizCutsADistance() {
        // The loops ask for more room beside each box than 16 bits hold.
        layout::Level level{
            .boxes = QList<QSizeF>(4, {20'000, 40}), .links = {{0, 1}, {0, 2}, {0, 3}}, .topToBottom = true};
        for (const int box : {1, 2, 3})
            level.links += QList<layout::Link>(5, {box, box, {25'000, 20}});
        QVERIFY(areApart(level, layout::Graphviz().arrange(level)));
    }

    void aLevelOnWhichGraphvizCrashesIsBegunAgain() {
        const QTemporaryDir folder;
        const QString program = folder.filePath("crashes-once");
        const QString real = QCoreApplication::applicationDirPath() + "/sandtable-layout";
        writeFile(program, QString("#!/bin/sh\nmkdir \"$0.tried\" && kill -KILL $$\nexec '%1'\n").arg(real).toUtf8());
        QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
        const layout::Level level{.boxes = QList<QSizeF>(3, {90, 40}), .links = {{0, 1}, {1, 2}}};
        QVERIFY(areApart(level, layout::Graphviz({.program = program}).arrange(level)));
        QVERIFY(QFileInfo::exists(program + ".tried"));
        QVERIFY_THROWS_EXCEPTION(Error, layout::Graphviz({.program = "/bin/false"}).arrange(level));
    }

    void tallListsOfRulesAreApart() {
        Machine machine;
        const StateId start = addState(machine, rootState, "Start");
        for (const QString name : {"A", "B"}) {
            const StateId group = addState(machine, rootState, name, StateKind::Priority);
            addTransition(machine, {.source = start, .target = group});
            for (int rule = 0; rule < 1800; ++rule)
                addState(machine, group, name + QString::number(rule));
        }
        layout::Graphviz graphviz;
        machine.diagram = render::layOut(machine, graphviz);
        const render::Figure figure = render::makeFigure(machine);
        const QRectF first = figure.states[findState(machine, "A")].box;
        QVERIFY(first.height() > 65'535);
        QVERIFY(!first.intersects(figure.states[findState(machine, "B")].box));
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
