#pragma once

#include "nav/cells.h"
#include "nav/plains.h"

#include <limits>

namespace sandtable::nav {

/// The cells that a line touches. Through a corner, that is all four.
class Line {
public:
    Line(QPointF from, QPointF to)
        : m_first(cellAt(from)), m_last(cellAt(to)), m_x(from.x(), to.x(), m_last.x()),
          m_y(from.y(), to.y(), m_last.y()) {}

    QPoint first() const { return m_first; }
    QPoint last() const { return m_last; }

    /// Whether `accepts` holds from one of its cells to a later one. It must go by a cell's terrain alone.
    template <class Accepts>
    bool all(QPoint from, QPoint to, const Plains& plains, const Accepts& accepts) const {
        constexpr int longestWalk = 16;
        if ((to - from).manhattanLength() <= longestWalk)
            return walk(from, to, accepts);
        if (plains.cover(from, to))
            return accepts(from);
        const QPoint middle = halfway(from, to);
        return all(from, middle, plains, accepts) && all(middle, to, plains, accepts);
    }

private:
    /// How it crosses the columns, or the rows.
    struct Axis {
        Axis(double from, double to, int end) : start(from), delta(to - from), step(delta > 0 ? 1 : -1), last(end) {}

        /// The share of the line after which it leaves one.
        double leaves(int index) const {
            return index == last ? std::numeric_limits<double>::infinity()
                                 : (index + (step > 0 ? 1 : 0) - start) / delta;
        }
        /// The one that it is in after a share, or else one just before that.
        int nearlyAt(double share, int from, int to) const {
            return std::clamp(static_cast<int>(start + share * delta) - step, std::min(from, to), std::max(from, to));
        }

        double start;
        double delta;
        int step;
        int last;
    };

    template <class Accepts>
    bool walk(QPoint cell, QPoint to, const Accepts& accepts) const {
        double leavesColumn = m_x.leaves(cell.x());
        double leavesRow = m_y.leaves(cell.y());
        while (accepts(cell)) {
            if (cell == to)
                return true;
            if (leavesColumn < leavesRow) {
                leavesColumn = m_x.leaves(cell.rx() += m_x.step);
                continue;
            }
            if (leavesColumn == leavesRow && !accepts(cell + QPoint(m_x.step, 0)))
                return false;
            leavesRow = m_y.leaves(cell.ry() += m_y.step);
        }
        return false;
    }

    /// Exactly a cell that walk() comes to, which at a corner changes the row first.
    QPoint halfway(QPoint from, QPoint to) const {
        int x = (from.x() + to.x()) / 2;
        int y = (from.y() + to.y()) / 2;
        if (std::abs(to.x() - from.x()) >= std::abs(to.y() - from.y())) {
            const double share = m_x.leaves(x - m_x.step);
            for (y = m_y.nearlyAt(share, from.y(), to.y()); m_y.leaves(y) <= share;)
                y += m_y.step;
        } else {
            const double share = m_y.leaves(y - m_y.step);
            for (x = m_x.nearlyAt(share, from.x(), to.x()); m_x.leaves(x) < share;)
                x += m_x.step;
        }
        return {x, y};
    }

    QPoint m_first;
    QPoint m_last;
    Axis m_x;
    Axis m_y;
};

} // namespace sandtable::nav
