#include "grids.h"
#include "support/test.h"

using namespace sandtable;

class LinesTest : public QObject {
    Q_OBJECT

    /// Cell by cell, however long the line is.
    static bool isOpenPlainly(const nav::Grid& grid, QPointF from, QPointF to) {
        const QPoint last = nav::cellAt(to);
        const QPointF delta = to - from;
        const QPoint stepX(delta.x() > 0 ? 1 : -1, 0);
        const QPoint stepY(0, delta.y() > 0 ? 1 : -1);
        for (QPoint cell = nav::cellAt(from); grid.isFree(cell);) {
            if (cell == last)
                return true;
            const double toX = cell.x() == last.x() ? qInf() : (cell.x() + (delta.x() > 0) - from.x()) / delta.x();
            const double toY = cell.y() == last.y() ? qInf() : (cell.y() + (delta.y() > 0) - from.y()) / delta.y();
            if (toX == toY && !grid.isFree(cell + stepX))
                return false;
            cell += toX < toY ? stepX : stepY;
        }
        return false;
    }

private slots:
    void skippingPlainsChangesNoAnswer() {
        Random random{1};
        int open = 0;
        constexpr int rounds = 30;
        constexpr int lines = 3000;
        for (int round = 0; round < rounds; ++round) {
            const nav::Grid grid = test::gridWithBoxes(random, {150, 101}, 10 + 8 * round, 1 + round % 3, {0, 0, 2});
            for (int line = 0; line < lines; ++line) {
                // Lines between middles and corners of cells go exactly through other corners.
                const auto within = [&] { return line % 3 == 0 ? random.next() : line % 3 == 1 ? 0.5 : 0; };
                const QPointF from = test::randomCell(random, grid) + QPointF{within(), within()};
                const QPointF to = line % 2 == 0 ? test::randomCell(random, grid) + QPointF{within(), within()}
                                                 : from + nav::steps[line / 2 % 8] * (line % 70);
                QCOMPARE(grid.isOpen(from, to), isOpenPlainly(grid, from, to));
                QCOMPARE(grid.canSee(from, to), grid.isOpen(from, to));
                open += grid.isOpen(from, to) ? 1 : 0;
            }
        }
        QVERIFY(open > rounds * lines / 4 && open < rounds * lines * 3 / 4);
    }

    void nothingIsOpenOutside() {
        const nav::Grid grid(40, std::vector<std::uint8_t>(1600), {{}});
        for (const QPointF outside : {QPointF(-0.1, 3), QPointF(3, 40), QPointF(qInf(), qInf()), QPointF(qQNaN(), 1)})
            QVERIFY(!grid.isOpen({1, 1}, outside) && !grid.isOpen(outside, outside) && !grid.canSee(outside, {1, 1}));
    }
};

SANDTABLE_TEST(LinesTest)
#include "lines_test.moc"
