// sandtable-layout: reads levels from its standard input and answers each with an arrangement.
// It never calls setlocale(), so Graphviz reads and writes numbers in the C locale.

#include "base/binary_streams.h"
#include "base/lists.h"
#include "layout/layers/layers.h"
#include "layout/pipe.h"

#include <QFile>
#include <QMap>
#include <QSet>
#include <QtEndian>

#include <gvc.h>

#include <csignal>
#include <cstdio>

using namespace sandtable;
using namespace sandtable::layout;

namespace {

constexpr double pointsPerInch = 72;

/// How much care a level gets. The time that `dot` takes explodes with the number of long edges.
enum class Effort { Full, Quick, Layers };

QByteArray& graphvizMessages() {
    static QByteArray messages;
    return messages;
}

void set(void* object, QByteArray name, QByteArray value) {
    QByteArray none;
    agsafeset(object, name.data(), value.data(), none.data());
}

/// Text is measured by the editor, so a label is an empty table of that size.
void reserveLabel(Agraph_t* graph, Agedge_t* edge, QSizeF size) {
    QByteArray table = QString("<TABLE BORDER=\"0\" FIXEDSIZE=\"TRUE\" WIDTH=\"%1\" HEIGHT=\"%2\" CELLPADDING=\"0\" "
                               "CELLSPACING=\"0\"><TR><TD></TD></TR></TABLE>")
                           .arg(qCeil(size.width()))
                           .arg(qCeil(size.height()))
                           .toUtf8();
    QByteArray name = "label";
    QByteArray none;
    char* html = agstrdup_html(graph, table.data());
    agsafeset(edge, name.data(), html, none.data());
}

/// How many of our units make one of Graphviz's points. `dot` cuts the distance between neighbours down to 16 bits and
/// carries on, so no two boxes together may be longer than that.
double unitFor(const Level& level) {
    constexpr double longest = 30'000;
    QSizeF largest(longest, longest);
    for (const QSizeF box : level.boxes)
        largest = largest.expandedTo(box);
    for (const Link& link : level.links)
        largest = largest.expandedTo(link.label);
    return std::max(largest.width(), largest.height()) / longest;
}

QPointF flipped(pointf point) {
    return {point.x, -point.y};
}

Curve curveOf(Agedge_t* edge, double unit, bool isReversed) {
    Curve curve;
    if (const textlabel_t* label = ED_label(edge); label && label->set) {
        curve.label = flipped(label->pos) * unit;
        curve.hasLabel = true;
    }
    if (!ED_spl(edge) || ED_spl(edge)->size < 1)
        return curve;
    const bezier& spline = ED_spl(edge)->list[0];
    const int count = static_cast<int>(spline.size);
    for (int at = 0; at + 3 < count; at += 3) {
        const auto control = [&](int offset) { return flipped(spline.list[at + offset]) * unit; };
        if (at > 0)
            curve.points << control(0);
        curve.points << (control(0) + 3 * control(1) + 3 * control(2) + control(3)) / 8;
    }
    if (isReversed)
        std::ranges::reverse(curve.points);
    return curve;
}

QList<int> ranksOf(const QList<Agnode_t*>& nodes) {
    QList<int> ranks;
    for (Agnode_t* node : nodes)
        ranks << ND_rank(node);
    return withoutGaps(ranks);
}

void configure(Agraph_t* graph, const Level& level, Effort effort) {
    set(graph, "rankdir", level.topToBottom ? "TB" : "LR");
    set(graph, "nodesep", QByteArray::number(level.boxGap / pointsPerInch));
    set(graph, "ranksep", QByteArray::number(level.rankGap / pointsPerInch));
    if (effort == Effort::Quick) {
        set(graph, "nslimit", "1");
        set(graph, "nslimit1", "1");
        set(graph, "mclimit", "0.1");
    }
}

/// Where ranks are given, an edge must lead down them, and along the order within one.
bool runsBackwards(const Level& level, const Link& link) {
    const auto placeOf = [&](int box) { return std::pair(level.ranks[box], level.order.indexOf(box)); };
    return !level.ranks.isEmpty() && placeOf(link.to) < placeOf(link.from);
}

/// Edges that are not drawn join the ranks that nothing else joins, and the neighbours within a rank.
void fixRanks(Agraph_t* graph, const Level& level, const QList<Agnode_t*>& nodes) {
    QSet<std::pair<int, int>> joinedRanks;
    QSet<std::pair<int, int>> joinedBoxes;
    for (const Link& link : level.links) {
        joinedRanks << std::minmax(level.ranks[link.from], level.ranks[link.to]);
        joinedBoxes << std::minmax(link.from, link.to);
    }
    const auto join = [&](int from, int to) {
        Agedge_t* edge = agedge(graph, nodes[from], nodes[to], nullptr, 1);
        set(edge, "weight", "0");
        set(edge, "dir", "none");
    };
    QMap<int, QList<int>> boxesByRank;
    for (int at = 0; at < nodes.size(); ++at)
        boxesByRank[level.ranks[level.order.value(at, at)]] << level.order.value(at, at);
    for (int rank = 0; rank < boxesByRank.size(); ++rank) {
        const QList<int> boxes = boxesByRank.value(rank);
        QByteArray name = "rank" + QByteArray::number(rank);
        Agraph_t* same = agsubg(graph, name.data(), 1);
        set(same, "rank", "same");
        for (int at = 0; at < boxes.size(); ++at) {
            agsubnode(same, nodes[boxes[at]], 1);
            if (at > 0 && !level.order.isEmpty() && !joinedBoxes.contains(std::minmax(boxes[at - 1], boxes[at])))
                join(boxes[at - 1], boxes[at]);
        }
        if (rank > 0 && !joinedRanks.contains({rank - 1, rank}))
            join(boxesByRank.value(rank - 1).constFirst(), boxes.first());
    }
}

Agedge_t* addEdge(Agraph_t* graph, const Level& level, const QList<Agnode_t*>& nodes, Link link) {
    if (runsBackwards(level, link))
        std::swap(link.from, link.to);
    Agedge_t* edge = agedge(graph, nodes[link.from], nodes[link.to], nullptr, 1);
    set(edge, "dir", "none");
    if (!level.ranks.isEmpty())
        set(edge, "minlen", QByteArray::number(std::max(1, level.ranks[link.to] - level.ranks[link.from])));
    return edge;
}

/// To label an edge within a rank, `dot` 2.42 makes that rank's array longer, and forgets its second pointer to it. It
/// then frees the old array again, which spoils the heap for this level or any later one, differently in each run.
void mendRanks(Agraph_t* graph) {
    for (int rank = GD_minrank(graph); GD_rank(graph) && rank <= GD_maxrank(graph); ++rank)
        GD_rank(graph)[rank].av = GD_rank(graph)[rank].v;
}

Arrangement arrange(GVC_t* context, const Level& level, Effort effort) {
    if (effort == Effort::Layers)
        return arrangeInLayers(level);
    QByteArray name = "level";
    Agraph_t* graph = agopen(name.data(), Agdirected, nullptr);
    configure(graph, level, effort);
    const double unit = unitFor(level);
    // `dot` breaks cycles by a search from its first node, so the flow starts there.
    QList<Agnode_t*> nodes(level.boxes.size());
    for (int step = 0; step < nodes.size(); ++step) {
        const int index = (step + std::max(level.first, 0)) % countOf(nodes);
        Agnode_t* node = nodes[index] = agnode(graph, QByteArray::number(index).data(), 1);
        set(node, "shape", "box");
        set(node, "label", "");
        set(node, "fixedsize", "true");
        set(node, "width", QByteArray::number(level.boxes[index].width() / unit / pointsPerInch));
        set(node, "height", QByteArray::number(level.boxes[index].height() / unit / pointsPerInch));
    }
    QList<Agedge_t*> edges;
    for (const Link& link : level.links) {
        edges << addEdge(graph, level, nodes, link);
        if (!link.label.isEmpty())
            reserveLabel(graph, edges.last(), link.label / unit);
    }
    if (!level.ranks.isEmpty())
        fixRanks(graph, level, nodes);

    Arrangement arrangement;
    graphvizMessages().clear();
    if (gvLayout(context, graph, "dot") != 0) {
        arrangement.failure = QString::fromUtf8(graphvizMessages()).simplified() + '.';
    } else {
        for (Agnode_t* node : nodes)
            arrangement.centres << flipped(ND_coord(node)) * unit;
        // Graphviz can report success and still have lost an edge. That one then finds its own way.
        for (int link = 0; link < edges.size(); ++link)
            arrangement.curves << curveOf(edges[link], unit, runsBackwards(level, level.links[link]));
        arrangement.ranks = ranksOf(nodes);
        mendRanks(graph);
        gvFreeLayout(context, graph);
    }
    agclose(graph);
    return arrangement;
}

/// The time that `dot` needs follows how many ranks the edges span, which distance in the list estimates.
Effort effortFor(const Level& level) {
    qint64 span = 0;
    for (const Link& link : level.links)
        span += std::abs(link.from - link.to);
    if (level.isHurried || span > 15'000 || level.boxes.size() > 1500 ||
        level.links.size() > 20 * level.boxes.size() + 100)
        return Effort::Layers;
    return span > 2500 || level.boxes.size() > 150 ? Effort::Quick : Effort::Full;
}

/// As QDataStream writes a block. QFile would not wait for all of a long one.
std::optional<QByteArray> nextQuestion() {
    quint32_be size{};
    if (std::fread(&size, sizeof size, 1, stdin) != 1)
        return std::nullopt;
    QByteArray block(size, Qt::Uninitialized);
    return std::fread(block.data(), size, 1, stdin) == 1 ? std::optional(block) : std::nullopt;
}

} // namespace

int main() {
    useBinaryStreams();
    // The editor lays a level out in another way if Graphviz crashes on it, so the system need not report that.
    for (const int crash : {SIGSEGV, SIGABRT})
        std::signal(crash, [](int /*signal*/) { std::_Exit(1); });
    agseterrf([](char* message) {
        graphvizMessages() += message;
        return 0;
    });
    GVC_t* context = gvContext();
    QFile output;
    if (!output.open(stdout, QIODevice::WriteOnly))
        return 1;
    QDataStream out(&output);
    for (std::optional<QByteArray> question; (question = nextQuestion()); output.flush()) {
        const auto level = unpacked<Level>(*question);
        out << packed(arrange(context, level, effortFor(level)));
    }
    return gvFreeContext(context) == 0 ? 0 : 1;
}
