#include "base/error.h"
#include "base/files.h"
#include "base/random.h"
#include "layout/layers/layers.h"
#include "render/auto_layout.h"
#include "render/figure.h"
#include "render/placing/paths.h"
#include "support/files.h"
#include "support/platform.h"
#include "support/shapes.h"
#include "support/test.h"

using namespace sandtable;

namespace {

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

QRectF rectAt(QPointF centre, QSizeF size) {
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

/// Links to the next box, to any box, and from the first one, in shares that differ by the seed.
layout::Level randomLevel(int seed) {
    Random random = Random::stream(seed, 0);
    const auto below = [&](int limit) { return static_cast<int>(random.next() * limit); };
    layout::Level level{.first = below(3) - 1, .topToBottom = seed % 2 == 1};
    const int count = 2 + below(90);
    const std::array shares{random.next() * 2, std::pow(random.next(), 3), std::pow(random.next(), 3)};
    for (int box = 0; box < count; ++box) {
        level.boxes << QSizeF(30 + below(200), 30 + below(100));
        const std::array<layout::Link, 3> links{{{box, (box + 1) % count}, {box, below(count)}, {0, box}}};
        for (int kind = 0; kind < 3; ++kind)
            if (random.next() < shares[kind] && links[kind].from != links[kind].to)
                level.links << layout::Link{links[kind].from, links[kind].to, QSizeF(20 + below(150), 20 + below(40))};
    }
    return level;
}

/// How many times a label lies on a box or on another label, or a line runs over one that is not at its ends.
int overlapsIn(const layout::Level& level, const layout::Arrangement& arrangement) {
    QList<QRectF> taken;
    for (int box = 0; box < level.boxes.size(); ++box)
        taken << rectAt(arrangement.centres[box], level.boxes[box]);
    qsizetype overlaps = 0;
    for (int link = 0; link < level.links.size(); ++link) {
        const QRectF label = rectAt(arrangement.curves[link].label, level.links[link].label);
        overlaps += std::ranges::count_if(taken, [&](const QRectF& other) { return other.intersects(label); });
        taken << label;
    }
    for (int link = 0; link < level.links.size(); ++link) {
        const auto [from, to, label] = level.links[link];
        const QPolygonF line =
            QList{arrangement.centres[from]} + arrangement.curves[link].points + QList{arrangement.centres[to]};
        for (int area = 0; area < taken.size(); ++area)
            overlaps += area != from && area != to && render::crosses(taken[area], line) ? 1 : 0;
    }
    return static_cast<int>(overlaps);
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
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
        test::skipOnWindows("It needs a POSIX shell.");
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

    void inLayersNothingLiesOnAnythingElse() {
        for (int seed = 0; seed < 40; ++seed) {
            const layout::Level level = randomLevel(seed);
            const layout::Arrangement arrangement = layout::arrangeInLayers(level);
            QVERIFY2(areApart(level, arrangement), qPrintable(QString::number(seed)));
            QVERIFY2(overlapsIn(level, arrangement) == 0, qPrintable(QString::number(seed)));
        }
    }

    void aLongFlowIsFoldedWithShortArrows() {
        Machine machine = test::shapes::flat(2000).machines[0];
        layout::Graphviz graphviz;
        machine.diagram = render::layOut(machine, graphviz);
        const render::Figure figure = render::makeFigure(machine);
        const double aspect = figure.bounds.width() / figure.bounds.height();
        QVERIFY2(aspect > 1 && aspect < 2, qPrintable(QString::number(aspect)));
        // That one closes the ring.
        const auto isLong = [](const render::ArrowShape& arrow) { return render::lengthOf(arrow.path) > 2000; };
        QCOMPARE(std::ranges::count_if(figure.arrows, isLong), 1);
    }

    void labelsWithinARankLeaveGraphvizWhole() {
        layout::Level level{.boxes = QList<QSizeF>(4, {90, 40}), .ranks = {0, 0, 0, 0}};
        for (const auto& [from, to] : {std::pair(0, 1), {1, 2}, {2, 3}, {3, 1}, {0, 3}, {0, 2}})
            level.links << layout::Link{from, to, {150, 60}};
        layout::Graphviz graphviz;
        for (int round = 0; round < 20; ++round)
            QVERIFY(graphviz.tryToArrange(level));
    }

    void tallListsAreApart() {
        Machine machine;
        const StateId start = addState(machine, rootState, "Start");
        for (const QString name : {"A", "B"}) {
            const StateId group = addState(machine, rootState, name, StateKind::Sequence);
            addTransition(machine, {.source = start, .target = group});
            for (int step = 0; step < 2000; ++step)
                addState(machine, group, name + QString::number(step));
        }
        layout::Graphviz graphviz;
        machine.diagram = render::layOut(machine, graphviz);
        const render::Figure figure = render::makeFigure(machine);
        const QRectF first = figure.states[findState(machine, "A")].box;
        QVERIFY(first.height() > 65'535);
        QVERIFY(!first.intersects(figure.states[findState(machine, "B")].box));
    }
};

SANDTABLE_TEST(LayoutTest)
#include "layout_test.moc"
