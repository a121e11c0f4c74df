#include "base/files.h"
#include "compiler/compile.h"
#include "formats/dot/dot.h"
#include "formats/dot/dot_graph.h"
#include "formats/open_file.h"
#include "formats/outline.h"
#include "support/corpus.h"
#include "support/test.h"

using namespace sandtable;

/// Other people's DOT files, against the counts that Graphviz gave.
class PublishedGraphsTest : public QObject {
    Q_OBJECT

private slots:
    void graphs_data() { test::addCorpusRows("dot/"); }

    void graphs() {
        QFETCH(QString, path);
        const dot::Graph graph = dot::parse(decodeText(readFile(path)));
        QTEST(static_cast<int>(graph.nodes.size()), "states");
        QTEST(static_cast<int>(graph.edges.size()), "transitions");
        const Machine machine = openFile(path).document.machines.first();
        QVERIFY(engine::compile(machine).runs());
        QCOMPARE(test::statesOf(readDot(writeDot(machine).bytes, "M").document.machines.first()),
                 test::statesOf(machine));
    }
};

SANDTABLE_TEST(PublishedGraphsTest)
#include "published_graphs_test.moc"
