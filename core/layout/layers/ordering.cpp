#include "base/lists.h"
#include "layout/layers/layers.h"

namespace sandtable::layout::layers {
namespace {

enum class Facing { Earlier, Later, Both };

/// The mean place of its neighbours.
double wishOf(const Graph& graph, const Node& node, Facing facing) {
    // Without it, a long flow would drift to one side.
    constexpr double towardMiddle = 0.97;
    double sum = 0;
    int count = 0;
    const auto add = [&](const std::vector<int>& neighbours) {
        for (const int other : neighbours)
            sum += graph.nodes[other].y;
        count += countOf(neighbours);
    };
    if (facing != Facing::Later)
        add(node.earlier);
    if (facing != Facing::Earlier)
        add(node.later);
    return count == 0 ? node.y : sum / count * towardMiddle;
}

/// Moves the nodes as little as it takes to part them in this order, by pooling those that press on each other.
void part(Graph& graph, const std::vector<int>& layer) {
    struct Pool {
        double sum = 0; ///< Of where each would have the layer begin.
        int count = 0;
        double start() const { return sum / count; }
    };
    std::vector<Pool> pools;
    double filled = 0;
    for (const int index : layer) {
        Node& node = graph.nodes[index];
        Pool pool{node.y - filled - node.above, 1};
        for (; !pools.empty() && pools.back().start() > pool.start(); pools.pop_back())
            pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
        pools.push_back(pool);
        node.y = filled + node.above;
        filled += node.above + node.below;
    }
    auto index = layer.begin();
    for (const Pool& pool : pools)
        for (int member = 0; member < pool.count; ++member)
            graph.nodes[*index++].y += pool.start();
}

void settle(Graph& graph, std::vector<int>& layer, Facing facing) {
    for (const int node : layer)
        graph.nodes[node].y = wishOf(graph, graph.nodes[node], facing);
    if (facing != Facing::Both)
        std::ranges::stable_sort(layer, {}, [&](int node) { return graph.nodes[node].y; });
    part(graph, layer);
}

void sweep(Graph& graph, int rounds, Facing forwards, Facing backwards) {
    for (int round = 0; round < rounds; ++round) {
        for (std::vector<int>& layer : graph.layers)
            settle(graph, layer, forwards);
        for (auto layer = graph.layers.rbegin(); layer != graph.layers.rend(); ++layer)
            settle(graph, *layer, backwards);
    }
}

} // namespace

void placeAcross(Graph& graph) {
    sweep(graph, 3, Facing::Earlier, Facing::Later);
    smooth(graph);
}

void smooth(Graph& graph) {
    sweep(graph, 4, Facing::Both, Facing::Both);
}

} // namespace sandtable::layout::layers
