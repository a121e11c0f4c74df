#include "base/error.h"
#include "base/files.h"
#include "render/auto_layout.h"
#include "render/figure.h"
#include "support/files.h"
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
