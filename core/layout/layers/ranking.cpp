#include "base/lists.h"
#include "layout/layers/layers.h"

#include <QHash>

namespace sandtable::layout::layers {
namespace {

constexpr double lineRoom = 9;

/// Breadth first from the first box, along the links, and then from each that is left.
std::vector<int> flowOrder(const Level& level) {
    const int count = countOf(level.boxes);
    std::vector<std::vector<int>> targets(count);
    for (const Link& link : level.links)
        targets[link.from].push_back(link.to);
    std::vector<int> order;
    std::vector<bool> isSeen(count);
    const auto see = [&](int box) {
        if (!isSeen[box])
            order.push_back(box);
        isSeen[box] = true;
    };
    for (int start = 0, next = 0; start < count; ++start)
        for (see((start + std::max(level.first, 0)) % count); next < countOf(order); ++next)
            std::ranges::for_each(targets[order[next]], see);
    return order;
}

/// Each box comes after its neighbours that are earlier in the flow, in the first rank that has room. So that a rank is
/// no longer than the whole is wide, it has room for a few times the root of their number.
std::vector<int> ranksOf(const Level& level, const std::vector<std::vector<int>>& neighbours) {
    const int room = qCeil(2.2 * std::sqrt(countOf(level.boxes) / aspectOf(level)));
    std::vector<int> ranks(level.boxes.size(), -1);
    std::vector<int> filled(level.boxes.size() + 1);
    for (const int box : flowOrder(level)) {
        int rank = 0;
        for (const int other : neighbours[box])
            rank = std::max(rank, ranks[other] + 1);
        while (filled[rank] == room)
            ++rank;
        ++filled[ranks[box] = rank];
    }
    return ranks;
}

class GraphMaker {
public:
    explicit GraphMaker(const Level& level) : m_level(level), m_neighbours(level.boxes.size()) {
        for (const Link& link : level.links) {
            m_neighbours[link.from].push_back(link.to);
            m_neighbours[link.to].push_back(link.from);
        }
    }

    Graph run() {
        const std::vector<int> ranks = ranksOf(m_level, m_neighbours);
        for (int box = 0; box < countOf(ranks); ++box) {
            const QSizeF size = inFlow(m_level, m_level.boxes[box]);
            const double half = (size.height() + m_level.boxGap) / 2;
            add({2 * ranks[box], size.width(), half, half});
        }
        for (const Link& link : m_level.links)
            m_graph.ways.push_back(link.from == link.to ? Way() : wayOf(link));
        return std::move(m_graph);
    }

private:
    int add(const Node& node) {
        m_graph.layers.resize(std::max(countOf(m_graph.layers), node.layer + 1));
        m_graph.nodes.push_back(node);
        return m_graph.layers[node.layer].emplace_back(countOf(m_graph.nodes) - 1);
    }

    int addLine(int layer, QSizeF label = {0, 0}) {
        const QSizeF size = inFlow(m_level, label);
        return add({layer, size.width(), size.height() + lineRoom, lineRoom});
    }

    void join(int earlier, int later) {
        m_graph.nodes[earlier].later.push_back(later);
        m_graph.nodes[later].earlier.push_back(earlier);
    }

    int layerOf(int node) const { return m_graph.nodes[node].layer; }
    int linksAt(int box) const { return countOf(m_neighbours[box]); }

    Way wayOf(const Link& link) {
        constexpr int nearRanks = 6;
        constexpr int fewLinks = 16;
        Way way{.isReversed = layerOf(link.to) < layerOf(link.from)};
        const int first = way.isReversed ? link.to : link.from;
        const int last = way.isReversed ? link.from : link.to;
        const int ranks = (layerOf(last) - layerOf(first)) / 2;
        if (ranks > (std::max(linksAt(first), linksAt(last)) > fewLinks ? 1 : nearRanks))
            return goingRound(link, first, last, way);
        const int labelLayer = layerOf(first) + (ranks | 1);
        way.nodes = {first};
        for (int layer = layerOf(first) + 1; layer < layerOf(last); ++layer)
            way.nodes.push_back(layer == labelLayer ? way.label = addLine(layer, link.label) : addLine(layer));
        way.nodes.push_back(last);
        for (std::size_t at = 1; at < way.nodes.size(); ++at)
            join(way.nodes[at - 1], way.nodes[at]);
        return way;
    }

    /// Its label stands beside the end that has fewer links, where it is plain whose it is.
    Way goingRound(const Link& link, int first, int last, Way way) {
        const int quieter = linksAt(link.to) < linksAt(link.from) ? link.to : link.from;
        const auto beside = [&](int box, QSizeF label) {
            const int node = addLine(layerOf(box) + (box == first ? 1 : -1), label);
            box == first ? join(box, node) : join(node, box);
            return node;
        };
        const int busier = quieter == first ? last : first;
        int& port = m_ports[{busier, busier == first}];
        way.port = port = port > 0 ? port : beside(busier, {0, 0});
        way.label = beside(quieter, link.label);
        way.nodes = {first, quieter == first ? way.label : way.port, quieter == first ? way.port : way.label, last};
        return way;
    }

    const Level& m_level;
    std::vector<std::vector<int>> m_neighbours;
    QHash<std::pair<int, bool>, int> m_ports; ///< By box, and whether it is after that.
    Graph m_graph;
};

} // namespace

Graph graphOf(const Level& level) {
    return GraphMaker(level).run();
}

} // namespace sandtable::layout::layers
