#include "formats/dot/dot_graph.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/charts/chart.h"
#include "formats/dot/dot_labels.h"
#include "formats/dot/dot_source.h"
#include "formats/labels/label_reader.h"

#include <QBuffer>
#include <QRegularExpression>

#include <cgraph.h>

#include <mutex>

namespace sandtable::dot {
namespace {

using Handle = std::unique_ptr<Agraph_t, decltype(&agclose)>;

constexpr int mostEdges = chart::mostArrows;

/// What is gathered while one file is read.
struct Reading {
    QByteArray messages;
    QHash<void*, QString> percentNames; ///< cgraph takes these for its own, and forgets them at the graph's end.
    qint64 edges = 0;
    qint64 attributeBytes = 0;
};

/// cgraph reports through bare functions, and its parser is one for the whole process.
Reading& reading() {
    static Reading current;
    return current;
}

/// A default is written once, and then copied to every node or edge.
void countAttribute(const char* name, const char* value) {
    constexpr qint64 mostMebibytes = 128;
    reading().attributeBytes += static_cast<qint64>(qstrlen(name) + qstrlen(value));
    if (reading().attributeBytes > mostMebibytes << 20)
        throw Error(Tr::tr("The graph's attributes, counted at each use, are larger than the limit of %1 MiB.")
                        .arg(mostMebibytes));
}

QString idOf(void* object) {
    return reading().percentNames.value(object, QString::fromUtf8(agnameof(object)));
}

Escapes escapesOf(Agraph_t* root, void* object, int kind) {
    Escapes escapes{{'G', idOf(kind == AGRAPH ? object : root)}};
    if (kind == AGEDGE) {
        escapes['T'] = idOf(agtail(static_cast<Agedge_t*>(object)));
        escapes['H'] = idOf(aghead(static_cast<Agedge_t*>(object)));
        escapes['E'] = escapes['T'] + (agisdirected(root) != 0 ? "->" : "--") + escapes['H'];
    } else {
        escapes['N'] = idOf(object);
    }
    return escapes;
}

Element elementOf(Agraph_t* root, void* object, int kind) {
    Element element{kind == AGEDGE ? QString() : idOf(object)};
    QHash<QString, Label> labels{{"label", {kind == AGNODE ? "\\N" : ""}}};
    for (Agsym_t* symbol = agnxtattr(root, kind, nullptr); symbol; symbol = agnxtattr(root, kind, symbol)) {
        char* value = agxget(object, symbol);
        countAttribute(symbol->name, value);
        const QString name = QString::fromUtf8(symbol->name);
        if (*value != '\0')
            element.attributes.insert(name, QString::fromUtf8(value));
        if (name == "label" || (*value != '\0' && (name == "xlabel" || name == "taillabel" || name == "headlabel")))
            labels[name] = {QString::fromUtf8(value), aghtmlstr(value) != 0 ? Markup::Html : Markup::Plain};
    }
    Label label = labels.take("label");
    if (label.markup == Markup::Plain && element["shape"].endsWith("record"))
        label.markup = Markup::Record;
    const Escapes escapes = escapesOf(root, object, kind);
    element.label = sectionsOf(label, escapes);
    element.ports = portsOf(label, escapes);
    for (const auto& [name, outer] : labels.asKeyValueRange())
        element.outerLabels[name] = linesOf(sectionsOf(outer, escapes)).join('\n');
    return element;
}

template <class T>
void sortBySequence(std::vector<T*>& objects) {
    std::ranges::sort(objects, {}, [](T* object) { return static_cast<unsigned long>(AGSEQ(object)); });
}

/// By Graphviz's rule for truth values.
bool isCluster(const Element& subgraph) {
    const QString flag = subgraph["cluster"].toLower();
    return subgraph.id.startsWith("cluster", Qt::CaseInsensitive) || flag == "true" || flag == "yes" ||
           flag.toUInt() != 0;
}

/// A subgraph inherits the label of the graph around it, and then has no declaration of its own.
bool hasOwnLabel(Agraph_t* subgraph) {
    QByteArray label = "label";
    return agattr(subgraph, AGRAPH, label.data(), nullptr) != agattr(agparent(subgraph), AGRAPH, label.data(), nullptr);
}

/// As "cluster_0" is not.
bool isNamed(const Element& cluster) {
    static const QRegularExpression name("^(?i:cluster)?+.*\\pL");
    return cluster.id.contains(name);
}

void collectClusters(Agraph_t* within, int cluster, int depth, const QHash<Agnode_t*, int>& nodes, Graph& graph) {
    checkStateLevels(depth);
    std::vector<Agraph_t*> subgraphs;
    for (Agraph_t* subgraph = agfstsubg(within); subgraph; subgraph = agnxtsubg(subgraph))
        subgraphs.push_back(subgraph);
    sortBySequence(subgraphs);
    for (Agraph_t* subgraph : subgraphs) {
        Element element = elementOf(agroot(within), subgraph, AGRAPH);
        if (!isCluster(element)) {
            collectClusters(subgraph, cluster, depth + 1, nodes, graph);
            continue;
        }
        if (!hasOwnLabel(subgraph) && isNamed(element) &&
            element.label == (cluster < 0 ? graph.top : graph.clusters[cluster]).label)
            element.label.clear();
        element.cluster = cluster;
        const int index = countOf(graph.clusters);
        graph.clusters.push_back(element);
        for (Agnode_t* node = agfstnode(subgraph); node; node = agnxtnode(subgraph, node))
            if (graph.nodes[nodes[node]].cluster == cluster)
                graph.nodes[nodes[node]].cluster = index;
        collectClusters(subgraph, index, depth + 1, nodes, graph);
    }
}

Graph valueOf(Agraph_t* root) {
    Graph graph{
        .top = elementOf(root, root, AGRAPH), .directed = agisdirected(root) != 0, .strict = agisstrict(root) != 0};
    QHash<Agnode_t*, int> nodes;
    std::vector<Agedge_t*> edges;
    for (Agnode_t* node = agfstnode(root); node; node = agnxtnode(root, node)) {
        nodes.insert(node, countOf(graph.nodes));
        graph.nodes.push_back(elementOf(root, node, AGNODE));
        for (Agedge_t* edge = agfstout(root, node); edge; edge = agnxtout(root, edge))
            edges.push_back(edge);
    }
    sortBySequence(edges);
    for (Agedge_t* edge : edges)
        graph.edges.push_back({elementOf(root, edge, AGEDGE), nodes[agtail(edge)], nodes[aghead(edge)]});
    collectClusters(root, -1, 0, nodes, graph);
    return graph;
}

/// Takes the line's number out of a message of cgraph's. 0 if it has none.
int takeLine(QString& message) {
    static const QRegularExpression where("\\s*in line (\\d+)( of input)?");
    const int line = where.match(message).captured(1).toInt();
    message.remove(where);
    return line;
}

[[noreturn]] void throwParserError() {
    QString message = QString::fromUtf8(reading().messages).section("Error:", -1).trimmed().section('\n', 0, 0);
    const int line = takeLine(message);
    throw Error(message.isEmpty() ? Tr::tr("There is no graph in this file.")
                                  : Tr::tr("This is not valid DOT: %1.").arg(message),
                std::max(line, 1));
}

QStringList parserWarnings() {
    constexpr qsizetype mostListed = 20;
    QStringList messages = QString::fromUtf8(reading().messages).split("Warning: ", Qt::SkipEmptyParts);
    messages.removeDuplicates();
    QStringList notices;
    for (QString message : messages.mid(0, mostListed)) {
        const int line = takeLine(message);
        notices << (line > 0 ? Tr::tr("Line %1: Graphviz warns: %2.").arg(QString::number(line), message.simplified())
                             : Tr::tr("Graphviz warns: %1.").arg(message.simplified()));
    }
    if (messages.size() > mostListed)
        notices << Tr::tr("Further warnings from Graphviz: %1.").arg(messages.size() - mostListed);
    return notices;
}

void rememberName(void* /*state*/, int kind, void* object) {
    const QString name = kind == AGNODE || kind == AGRAPH ? QString::fromUtf8(agnameof(object)) : QString();
    const bool isAnonymous = kind == AGRAPH && name == '%' + QString::number(AGID(object));
    if (name.startsWith('%'))
        reading().percentNames.insert(object, isAnonymous ? QString() : name);
}

/// Reads from a QBuffer.
Agdisc_t* discipline() {
    static Agiodisc_t input = AgIoDisc;
    input.afread = [](void* channel, char* buffer, int size) {
        return static_cast<int>(static_cast<QBuffer*>(channel)->read(buffer, size));
    };
    static Agiddisc_t ids = AgIdDisc;
    ids.idregister = rememberName;
    // One statement joins every node of a subgraph to every node of another. An edge that gets no id is not made.
    ids.map = [](void* state, int kind, char* name, IDTYPE* id, int creates) {
        return kind == AGEDGE && creates != 0 && ++reading().edges > mostEdges
                   ? 0
                   : AgIdDisc.map(state, kind, name, id, creates);
    };
    static Agdisc_t all = AgDefaultDisc;
    all.io = &input;
    all.id = &ids;
    return &all;
}

Handle readGraph(QByteArray text) {
    QBuffer source(&text);
    source.open(QIODevice::ReadOnly);
    Handle graph(agread(&source, discipline()), agclose);
    // Reading to the very end leaves nothing in the parser to spoil the next file.
    while (graph && Handle(agread(&source, discipline()), agclose)) {
    }
    return graph;
}

} // namespace

Graph parse(const QString& text) {
    static std::mutex parser;
    const std::scoped_lock lock(parser);
    reading() = {};
    agseterrf([](char* message) {
        reading().messages += message;
        return 0;
    });
    agreseterrors();
    // Nodes then have a label by default, so that an empty one can be told from none.
    QByteArray label = "label";
    QByteArray ownName = "\\N";
    agattr(nullptr, AGNODE, label.data(), ownName.data());

    const QByteArrayList sources = preparedSources(text);
    const Handle first = readGraph(sources.first());
    int further = 0;
    while (first && further + 1 < sources.size() && readGraph(sources[further + 1]))
        ++further;
    if (reading().edges > mostEdges)
        throw Error(Tr::tr("The graph has more edges than the limit of %1.").arg(mostEdges));
    if (!first || agerrors() >= AGERR)
        throwParserError();
    Graph graph = valueOf(first.get());
    graph.furtherGraphs = further;
    graph.warnings = parserWarnings();
    return graph;
}

} // namespace sandtable::dot
