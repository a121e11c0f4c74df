#include "base/files.h"
#include "engine/compile.h"
#include "formats/dot.h"
#include "formats/dot_graph.h"
#include "formats/failure.h"
#include "formats/open_file.h"
#include "formats/outline.h"
#include "support/files.h"
#include "support/test.h"

#include <QDir>
#include <QProcess>

using namespace sandtable;

class DotTest : public QObject {
    Q_OBJECT

    static Machine read(const QString& text) { return readDot(text, "M").document.machines.first(); }
    static QString initialOf(const Machine& machine) { return machine.states[initialChild(machine, rootState)].name; }

private slots:
    void startMarkers_data() {
        QTest::addColumn<QString>("marker");
        for (const char* marker :
             {"s [shape=point]; s", "s [label=\"\"]; s", "s [style=invis]; s", "s [shape=Mdiamond]; s",
              "__start0 [shape=none]; __start0", "ENTRY [style=filled, fillcolor=black]; ENTRY"})
            QTest::newRow(marker) << marker;
    }

    void startMarkers() {
        QFETCH(QString, marker);
        const Machine machine = read("digraph { A -> B; B -> A; " + marker + " -> B }");
        QCOMPARE(stateNames(machine), QStringList({"A", "B"}));
        QCOMPARE(initialOf(machine), "B");
    }

    void edgesKeepTheFilesOrder() {
        const Machine machine = read(R"(digraph { Z; Y; X; Z -> X [label="hp < 2"]; edge [label="is late"]; Z -> Y;
            Z -> X [label=<a &amp;&amp; <b>b</b>>]; Y -> X [style=invis]; X -> Y [label=back, dir=back] })");
        QCOMPARE(test::arrowsOf(machine),
                 QStringList({"Z -> X: hp < 2", "Z -> Y: on is late", "Z -> X: a && b", "Y -> X: back"}));
        QCOMPARE(initialOf(machine), "Z");
    }

    void clustersNest() {
        const Machine machine = read(R"(digraph { subgraph cluster_a { label="Outer"; subgraph cluster_b { B } A }
            A -> C [ltail=cluster_a, label=x]; C -> B [lhead=cluster_b, label=y] })");
        QCOMPARE(stateNames(machine), QStringList({"Outer", "b", "B", "A", "C"}));
        QCOMPARE(test::arrowsOf(machine), QStringList({"Outer -> C: x", "C -> b: y"}));
    }

    void namesThatDifferInCaseAreOneInput() {
        QCOMPARE(test::inputsOf(read("digraph { A -> B [label=Seen]; B -> A [label=\"not SEEN\"] }")),
                 QStringList{"Seen: bool"});
    }

    void refusalsLeaveTheParserUsable() {
        const auto failure = [](const QString& text) { return test::failureOf([&] { read(text); }); };
        for (const char* broken : {"digraph {\nA -> ;\n}", "digraph {\nA [label=\"x]; }", "digraph {\nA [label=<x]; }",
                                   "digraph { A }\n/* open", "digraph {\nA -> B"}) {
            const QString message = failure(broken);
            QVERIFY2(message.startsWith("line 2: This is not valid DOT"), qPrintable(message));
            QCOMPARE(test::arrowsOf(read("digraph { A -> B }")), QStringList{"A -> B:"});
        }
        QVERIFY(failure("").contains("no graph"));
        QVERIFY(failure("digraph {}").contains("no nodes"));
        QVERIFY(failure("digraph {" + QString("subgraph {").repeated(100) + "A" + QString(101, '}'))
                    .contains("limit of 64"));
    }

    void exportsImportBack() {
        QList<Machine> machines = test::example("monster").machines + test::example("hero").machines;
        const QDir cases(test::sourcePath("tests/data/semantics"));
        for (const QString& name : cases.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            machines << openFile(cases.filePath(name + "/machine.sandtable")).document.machines;
        machines << test::machineFrom(
            "\"states\": [{\"name\": \"a \\\"b\\\" \\\\N <i> &lt; 100%\\\\\", \"note\": \"x\\ny\", "
            "\"transitions\": [{\"on\": \"}\\\"; x -> y\", \"do\": [\"Say(\\\"\\\\\\\\\\\")\"], \"to\": \"猫\"}]}, {\"name\": \"猫\"}]");
        for (const Machine& machine : machines) {
            const QByteArray text = writeDot(machine).bytes;
            QCOMPARE(test::statesOf(read(text)), test::statesOf(machine));
            QProcess graphviz;
            graphviz.start("dot", {"-Tcanon"});
            graphviz.write(text);
            graphviz.closeWriteChannel();
            QVERIFY(graphviz.waitForFinished());
            QCOMPARE(graphviz.exitCode(), 0);
        }
    }

    void otherPeoplesGraphs() {
        if (test::corpusPath("dot").isEmpty())
            QSKIP("SANDTABLE_CORPUS is not set.");
        int files = 0;
        for (const QString& line : decodeText(readFile(test::corpusPath("EXPECTED.tsv"))).split('\n')) {
            const QStringList expected = line.split('\t');
            if (!line.startsWith("dot/"))
                continue;
            const dot::Graph graph = dot::parse(decodeText(readFile(test::corpusPath(expected[0]))));
            QCOMPARE(int(graph.nodes.size()), expected[1].toInt());
            QCOMPARE(int(graph.edges.size()), expected[2].toInt());
            const Machine machine = openFile(test::corpusPath(expected[0])).document.machines.first();
            QVERIFY2(engine::compile(machine).runs(), qPrintable(line));
            QCOMPARE(test::statesOf(read(writeDot(machine).bytes)), test::statesOf(machine));
            ++files;
        }
        QCOMPARE(files, QDir(test::corpusPath("dot")).entryList(QDir::Files).size());
    }
};

SANDTABLE_TEST(DotTest)
#include "dot_test.moc"
