#include "formats/dot_graph.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/lists.h"
#include "base/tr.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <cgraph.h>

#include <mutex>

namespace sandtable::dot {
namespace {

using Handle = std::unique_ptr<Agraph_t, decltype(&agclose)>;

/// cgraph reports through a bare function, and its parser is one for the whole process.
QByteArray& parserMessages() {
    static QByteArray messages;
    return messages;
}

QString withEntitiesResolved(const QString& text) {
    static const QRegularExpression entity("&#?\\w+;");
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : entity.globalMatch(text)) {
        QXmlStreamReader reader("<a>" + match.captured().replace("&nbsp;", " ") + "</a>");
        reader.readNextStartElement();
        const QString resolved = reader.readElementText();
        result += text.mid(copied, match.capturedStart() - copied) + (reader.hasError() ? match.captured() : resolved);
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

constexpr char16_t sectionBreak = u'\f';

QString htmlAsText(const QString& html) {
    static const QRegularExpression lineEnd("<br[^>]*>", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression rowEnd("</tr\\s*>", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression cellEnd("</td\\s*>", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression tag("<[^>]*>");
    return html.simplified()
        .replace(lineEnd, "\n")
        .replace(rowEnd, QChar(sectionBreak))
        .replace(cellEnd, " ")
        .remove(tag);
}

QString escapesAsText(const QString& label, const QString& id, bool isRecord) {
    QString text;
    bool inPort = false;
    for (qsizetype at = 0; at < label.size(); ++at) {
        const QChar character = label[at];
        if (character == '\\' && at + 1 < label.size()) {
            const QChar escaped = label[++at];
            text += QStringView(u"nlr").contains(escaped) ? "\n" : escaped == 'N' || escaped == 'G' ? id : escaped;
        } else if (isRecord && (character == '<' || character == '>')) {
            inPort = character == '<';
        } else if (!inPort) {
            text += isRecord && QStringView(u"{|}").contains(character) ? QChar(sectionBreak) : character;
        }
    }
    return text;
}

QList<QStringList> sectionsOf(QString text) {
    static const QRegularExpression rule("^\\s*-{3,}\\s*$", QRegularExpression::MultilineOption);
    QList<QStringList> sections;
    for (const QString& section : text.replace(rule, QChar(sectionBreak)).split(sectionBreak)) {
        QStringList lines;
        for (const QString& line : section.split('\n'))
            lines << withEntitiesResolved(line).simplified();
        lines.removeAll(QString());
        if (!lines.isEmpty())
            sections << lines;
    }
    return sections;
}

Element elementOf(Agraph_t* root, void* object, int kind) {
    Element element{QString::fromUtf8(agnameof(object))};
    QString label = kind == AGNODE ? "\\N" : "";
    bool isHtml = false;
    for (Agsym_t* symbol = agnxtattr(root, kind, nullptr); symbol; symbol = agnxtattr(root, kind, symbol)) {
        char* value = agxget(object, symbol);
        const QString name = QString::fromUtf8(symbol->name);
        if (*value != '\0')
            element.attributes.insert(name, QString::fromUtf8(value));
        if (name == "label" || (name == "xlabel" && kind == AGEDGE && *value != '\0' && label.isEmpty())) {
            if (*value != '\0' || kind == AGNODE) {
                label = QString::fromUtf8(value);
                isHtml = aghtmlstr(value) != 0;
            }
        }
    }
    const bool isRecord = element["shape"].endsWith("record");
    element.label = sectionsOf(isHtml ? htmlAsText(label) : escapesAsText(label, element.id, isRecord));
    return element;
}

template <class T>
void sortBySequence(std::vector<T*>& objects) {
    std::ranges::sort(objects, {}, [](T* object) { return static_cast<unsigned long>(AGSEQ(object)); });
}

void collectClusters(Agraph_t* within, int cluster, int depth, const QHash<Agnode_t*, int>& nodes, Graph& graph) {
    if (depth > limits::stateLevels)
        throw Error(Tr::tr("States are nested deeper than the limit of %1 levels.").arg(limits::stateLevels));
    std::vector<Agraph_t*> subgraphs;
    for (Agraph_t* subgraph = agfstsubg(within); subgraph; subgraph = agnxtsubg(subgraph))
        subgraphs.push_back(subgraph);
    sortBySequence(subgraphs);
    for (Agraph_t* subgraph : subgraphs) {
        Element element = elementOf(agroot(within), subgraph, AGRAPH);
        if (!element.id.startsWith("cluster", Qt::CaseInsensitive) && element["cluster"] != "true") {
            collectClusters(subgraph, cluster, depth + 1, nodes, graph);
            continue;
        }
        // A subgraph inherits the label of the graph around it.
        if (element.label == (cluster < 0 ? graph.top : graph.clusters[cluster]).label)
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
    Graph graph{.top = elementOf(root, root, AGRAPH), .directed = agisdirected(root) != 0};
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

/// One past the end of the string, HTML label or comment that starts at `at`; -1 if it never ends.
qsizetype endOfToken(const QByteArray& text, qsizetype at) {
    const QByteArrayView rest = QByteArrayView(text).sliced(at);
    if (rest.startsWith("/*")) {
        const qsizetype end = text.indexOf("*/", at + 2);
        return end < 0 ? end : end + 2;
    }
    if (rest.startsWith("//") || rest.front() == '#')
        return text.indexOf('\n', at);
    if (rest.front() == '"') {
        for (++at; at < text.size(); at += text[at] == '\\' ? 2 : 1)
            if (text[at] == '"')
                return at + 1;
        return -1;
    }
    for (int depth = 0; at < text.size(); ++at)
        if (depth += text[at] == '<' ? 1 : text[at] == '>' && depth > 0 ? -1 : 0; depth == 0)
            return at + 1;
    return -1;
}

/// cgraph's scanner would stay inside an unfinished token, and misread every file after this one.
void refuseUnfinishedTokens(const QByteArray& text) {
    for (qsizetype at = 0; at < text.size();) {
        const qsizetype end = endOfToken(text, at);
        if (end < 0)
            throw Error(Tr::tr("This is not valid DOT: a quote, a < or a comment that opens here is never closed."),
                        static_cast<int>(text.left(at).count('\n')) + 1);
        at = end;
    }
}

[[noreturn]] void throwParserError() {
    static const QRegularExpression where("\\s*in line (\\d+)");
    QString message = QString::fromUtf8(parserMessages()).section("Error:", -1).trimmed().section('\n', 0, 0);
    const int line = where.match(message).captured(1).toInt();
    throw Error(message.isEmpty() ? Tr::tr("There is no graph in this file.")
                                  : Tr::tr("This is not valid DOT: %1.").arg(message.remove(where)),
                std::max(line, 1));
}

} // namespace

Graph parse(const QString& text) {
    static std::mutex parser;
    const std::scoped_lock lock(parser);
    parserMessages().clear();
    agseterrf([](char* message) {
        parserMessages() += message;
        return 0;
    });
    agreseterrors();
    agreadline(1);
    // Nodes then have a label by default, so that an empty one can be told from none.
    QByteArray label = "label";
    QByteArray ownName = "\\N";
    agattr(nullptr, AGNODE, label.data(), ownName.data());

    QBuffer source;
    source.setData(QString(text).replace(QChar::Nbsp, ' ').replace("\r\n", "\n").replace('\r', '\n').toUtf8());
    refuseUnfinishedTokens(source.data() + '\n');
    source.open(QIODevice::ReadOnly);
    static Agiodisc_t input = AgIoDisc;
    input.afread = [](void* channel, char* buffer, int size) {
        return static_cast<int>(static_cast<QBuffer*>(channel)->read(buffer, size));
    };
    static Agdisc_t discipline = AgDefaultDisc;
    discipline.io = &input;

    // Reading to the very end leaves nothing in the parser to spoil the next file.
    const Handle first(agread(&source, &discipline), agclose);
    int further = 0;
    while (first && Handle(agread(&source, &discipline), agclose))
        ++further;
    if (!first || parserMessages().contains("Error"))
        throwParserError();
    Graph graph = valueOf(first.get());
    graph.furtherGraphs = further;
    return graph;
}

} // namespace sandtable::dot
