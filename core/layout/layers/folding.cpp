#include "base/geometry.h"
#include "base/lists.h"
#include "layout/layers/layers.h"

#include <QHash>

namespace sandtable::layout {
namespace layers {
namespace {

constexpr double radius = 12; ///< Of a corner.

/// Lines that run side by side. Where there are more ports than lanes, some share one.
class Lanes {
public:
    void add(int port) {
        if (!m_lanes.contains(port))
            m_lanes.insert(port, countOf(m_lanes) % most);
    }
    double width() const {
        return m_lanes.isEmpty() ? 0 : 2 * verge + spacing * (std::min(countOf(m_lanes), most) - 1);
    }
    double offsetOf(int port) const { return verge + spacing * m_lanes.value(port); }

private:
    static constexpr int most = 24;
    static constexpr double spacing = 7;
    static constexpr double verge = 12;

    QHash<int, int> m_lanes;
};

/// A layer, and the gap after it.
struct Column {
    double length = 0;
    double low = 0; ///< What it covers across the flow.
    double high = 0;
    double gap = 0;
    Lanes lanes; ///< In the middle of the gap.
    int row = 0;
    double start = 0;
};

/// Every other one is turned half round, so that the lines do not cross where they go on to the next.
struct Row {
    int sign = 1;
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    double end = 0;
    Lanes lanes; ///< Above it.
    double top = 0;

    double bottom() const { return top + high - low; }
    double yOf(double across) const { return top + (sign > 0 ? across - low : high - across); }
    /// The lines that turn at its end lie around each other.
    double turnAt(double y) const { return end + sign * (20 + (bottom() - y) / 4); }
};

/// The editor draws a curve through the points, which would swing wide of a sharp corner.
QList<QPointF> withCornersCut(const QList<QPointF>& points) {
    QList<QPointF> cut;
    for (qsizetype at = 1; at + 1 < points.size(); ++at) {
        const QPointF in = points[at] - points[at - 1];
        const QPointF out = points[at + 1] - points[at];
        const bool isSharp = QPointF::dotProduct(unitVector(in), unitVector(out)) < 0.5;
        if (isSharp && std::min(lengthOf(in), lengthOf(out)) > 2 * radius)
            cut << points[at] - unitVector(in) * radius << points[at] + unitVector(out) * radius;
        else if (!in.isNull())
            cut << points[at];
    }
    return cut;
}

class Folder {
public:
    Folder(const Level& level, Graph graph)
        : m_level(level), m_graph(std::move(graph)), m_columns(m_graph.layers.size()) {}

    Arrangement run() {
        measureColumns();
        cutIntoRows();
        keepLabelsAbove();
        stackRows();
        Arrangement arrangement;
        for (int box = 0; box < m_level.boxes.size(); ++box)
            arrangement.centres << drawn(placeOf(box));
        for (const Way& way : m_graph.ways)
            arrangement.curves << (way.nodes.empty() ? Curve() : curveOf(way));
        return arrangement;
    }

private:
    int layerOf(int node) const { return m_graph.nodes[node].layer; }
    /// The columns in whose gaps a link that goes round leaves and comes back.
    std::array<int, 2> gapsOf(const Way& way) const { return {layerOf(way.nodes[1]), layerOf(way.nodes[2]) - 1}; }
    const Row& rowOf(int layer) const { return m_rows[m_columns[layer].row]; }
    QPointF drawn(QPointF point) const { return m_level.topToBottom ? point.transposed() : point; }

    void measureColumns() {
        for (const Way& way : m_graph.ways)
            if (way.port >= 0)
                for (const int gap : gapsOf(way))
                    m_columns[gap].lanes.add(way.port);
        for (const Node& node : m_graph.nodes) {
            Column& column = m_columns[node.layer];
            column.length = std::max(column.length, node.length);
            column.low = std::min(column.low, node.y - node.above);
            column.high = std::max(column.high, node.y + node.below);
            // Steep lines need room to be told apart.
            for (const int next : node.later)
                column.gap = std::max(column.gap, std::min(std::abs(m_graph.nodes[next].y - node.y) / 8, 160.0));
        }
        for (Column& column : m_columns)
            column.gap = std::max(column.gap, column.lanes.width()) + m_level.rankGap;
    }

    /// A row ends with a layer of labels.
    void cutIntoRows() {
        double length = 0;
        double area = 0;
        for (const Column& column : m_columns) {
            length += column.length + column.gap;
            area += (column.length + column.gap) * (column.high - column.low + 3 * m_level.boxGap);
        }
        const double rowLength = length / std::max(1, qRound(length / std::sqrt(area * aspectOf(m_level))));
        m_rows.emplace_back();
        for (int layer = 0; layer < countOf(m_columns); ++layer) {
            if (const Row& full = m_rows.back();
                layer % 2 == 0 && (full.sign > 0 ? full.end > rowLength : full.end < 0))
                m_rows.push_back({.sign = -full.sign, .end = full.end});
            Row& row = m_rows.back();
            Column& column = m_columns[layer];
            column.row = countOf(m_rows) - 1;
            column.start = std::exchange(row.end, row.end + row.sign * (column.length + column.gap));
        }
    }

    void keepLabelsAbove() {
        for (Node& node : m_graph.nodes)
            if (rowOf(node.layer).sign < 0)
                std::swap(node.above, node.below);
        smooth(m_graph);
    }

    void stackRows() {
        for (const Node& node : m_graph.nodes) {
            Row& row = m_rows[m_columns[node.layer].row];
            row.low = std::min(row.low, node.y - node.above);
            row.high = std::max(row.high, node.y + node.below);
        }
        for (const Way& way : m_graph.ways) {
            if (way.port < 0)
                continue;
            const auto [out, back] = gapsOf(way);
            for (const int gap : {out, back})
                m_rows[m_columns[gap].row].lanes.add(way.port);
            if (m_columns[out].row != m_columns[back].row)
                m_marginLanes.add(way.port);
        }
        double y = 0;
        for (Row& row : m_rows) {
            row.top = y + row.lanes.width() + m_level.boxGap;
            y = row.bottom() + m_level.boxGap;
            m_margin = std::min(m_margin, row.turnAt(row.top) - m_level.rankGap);
        }
    }

    /// In the middle of its column, or with a `side` of -1 or 1 just before or after it, where a line can turn.
    QPointF placeOf(int node, int side = 0) const {
        const Column& column = m_columns[layerOf(node)];
        const Row& row = m_rows[column.row];
        return {column.start + row.sign * (column.length / 2 + side * (column.length / 2 + radius)),
                row.yOf(m_graph.nodes[node].y)};
    }

    double laneIn(int gap, int port) const {
        const Column& column = m_columns[gap];
        return column.start + rowOf(gap).sign * (column.length + (column.gap - column.lanes.width()) / 2 +
                                                 column.lanes.offsetOf(port));
    }

    QList<QPointF> cornersRound(const Way& way) const {
        const auto [out, back] = gapsOf(way);
        const auto above = [&](int gap) {
            return QPointF(laneIn(gap, way.port),
                           rowOf(gap).top - m_level.boxGap / 2 - rowOf(gap).lanes.offsetOf(way.port));
        };
        QList<QPointF> corners{{above(out).x(), placeOf(way.nodes[1]).y()}, above(out)};
        if (const double x = m_margin - m_marginLanes.offsetOf(way.port); &rowOf(out) != &rowOf(back))
            corners << QPointF(x, above(out).y()) << QPointF(x, above(back).y());
        return corners << above(back) << QPointF(above(back).x(), placeOf(way.nodes[2]).y());
    }

    QList<QPointF> cornersBetween(int node, int next) const {
        const Row& row = rowOf(layerOf(node));
        if (&row == &rowOf(layerOf(next)))
            return {};
        const double x = row.turnAt(placeOf(node).y());
        return {{x, placeOf(node).y()}, {x, placeOf(next).y()}};
    }

    /// Whether a straight line from a box would run over its neighbours before it has left their column.
    bool isSteep(int box, QPointF to) const {
        const QPointF step = to - placeOf(box);
        return std::abs(step.y()) * m_columns[layerOf(box)].length / 2 > std::abs(step.x()) * m_graph.nodes[box].above;
    }

    Curve curveOf(const Way& way) const {
        QList<QPointF> points{placeOf(way.nodes.front())};
        for (int at = 1; at < countOf(way.nodes); ++at) {
            const int node = way.nodes[at];
            points += way.port >= 0 && at == 2 ? cornersRound(way) : cornersBetween(way.nodes[at - 1], node);
            points += node == way.nodes.back() ? QList{placeOf(node)} : QList{placeOf(node, -1), placeOf(node, 1)};
        }
        if (isSteep(way.nodes.front(), points[1]))
            points.insert(1, placeOf(way.nodes.front(), 1));
        if (isSteep(way.nodes.back(), points[points.size() - 2]))
            points.insert(points.size() - 1, placeOf(way.nodes.back(), -1));
        const Node& label = m_graph.nodes[way.label];
        const QPointF toLabel(0, -std::abs(label.above - label.below) / 2 - 1);
        Curve curve{withCornersCut(points), drawn(placeOf(way.label) + toLabel), label.length > 0};
        for (QPointF& point : curve.points)
            point = drawn(point);
        if (way.isReversed)
            std::ranges::reverse(curve.points);
        return curve;
    }

    const Level& m_level;
    Graph m_graph;
    std::vector<Column> m_columns;
    std::vector<Row> m_rows;
    Lanes m_marginLanes; ///< From row to row.
    double m_margin = -40;
};

} // namespace

Arrangement folded(const Level& level, Graph graph) {
    return Folder(level, std::move(graph)).run();
}

} // namespace layers

Arrangement arrangeInLayers(const Level& level) {
    if (level.boxes.isEmpty())
        return {};
    layers::Graph graph = layers::graphOf(level);
    layers::placeAcross(graph);
    return layers::folded(level, std::move(graph));
}

} // namespace sandtable::layout
