#include "base/files.h"
#include "formats/dot/dot.h"
#include "formats/failure.h"
#include "formats/open_file.h"
#include "formats/outline.h"
#include "support/files.h"
#include "support/test.h"
#include "support/tool.h"

#include <QDir>

using namespace sandtable;

class DotTest : public QObject {
    Q_OBJECT

    static Machine read(const QString& text) { return readDot(text, "M").document.machines.first(); }
    static Imported fault(const QString& name) { return openFile(test::sourcePath("tests/data/faults/" + name)); }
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
            QVERIFY(test::runTool("dot", {"-Tcanon"}, text).succeeded);
        }
    }

    void longAndOddTextsAreDrawnAndComeBack_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("one word") << QString(70'000, 'W');
        QTest::newRow("pairs of surrogates") << 'x' + QString("🙂").repeated(9000);
        QTest::newRow("escapes") << QString("\\\"&%").repeated(5000) + '\\';
        QTest::newRow("lines") << QString("line\n").repeated(6000) + "end";
        QTest::newRow("control characters") << QString::fromUtf16(u"a\0b\v\f\x1b\u00a0\uffffz", 9);
    }

    void longAndOddTextsAreDrawnAndComeBack() {
        QFETCH(QString, text);
        Machine machine;
        machine.diagram.direction = Direction::TopToBottom;
        const StateId group = addState(machine, rootState, text);
        const StateId inner = addState(machine, group, text + '2');
        addState(machine, group, text + '3');
        machine.states.edit(group).note = machine.states.edit(inner).note = text;
        addTransition(machine, {.source = inner, .target = addState(machine, rootState, "B"), .on = text});
        const QByteArray bytes = writeDot(machine).bytes;
        QVERIFY(test::statesOf(read(decodeText(bytes))) == test::statesOf(machine));
        const test::ToolOutput drawn = test::runTool("dot", {"-Tsvg"}, bytes);
        QVERIFY2(drawn.succeeded, drawn.err.left(300));
        QVERIFY(test::runTool("xmllint", {"--noout", "--nonet", "-"}, drawn.out).succeeded);
    }

    void warningsBecomeNotices() {
        const Imported imported = fault("warn.dot");
        QCOMPARE(imported.notices,
                 QStringList{
                     "Line 1: Graphviz warns: syntax ambiguity - badly delimited number '2n' splits into two tokens."});
        QCOMPARE(readDot("digraph { A -> B }", "M").notices, QStringList());
        QString many;
        for (int node = 0; node < 30; ++node)
            many += QString("%1x;\n").arg(node);
        QCOMPARE(readDot("digraph {" + many + '}', "M").notices.mid(20),
                 QStringList{"Further warnings from Graphviz: 10."});
    }

    void namesMayBeginWithAPercentSign() {
        QCOMPARE(test::arrowsOf(fault("percent.dot").document.machines.first()),
                 QStringList{"%50 health -> %10 health: hit"});
        QCOMPARE(test::arrowsOf(read(
                     R"(digraph { subgraph "%g" { cluster=true; "%3" [label="at \N"] } "%" -> "%3" [lhead="%g"] })")),
                 QStringList{"% -> %g:"});
        QCOMPARE(stateNames(read(R"(digraph { "%3" [label="at \N"] })")), QStringList{"at %3"});
    }

    void clustersAreThoseThatDotDraws_data() {
        QTest::addColumn<QString>("flag");
        for (const char* flag : {"true", "True", "YES", "1", "2", "0", "false", "no", "maybe", "-1"})
            QTest::newRow(flag) << flag;
    }

    void clustersAreThoseThatDotDraws() {
        QFETCH(QString, flag);
        const QString text = "digraph { subgraph G { cluster=" + flag + "; A } }";
        const bool isDrawn = test::runTool("dot", {"-Tsvg"}, text.toUtf8()).out.contains("class=\"cluster\"");
        QCOMPARE(stateNames(read(text)), isDrawn ? QStringList({"G", "A"}) : QStringList{"A"});
    }

    void groupsAreNamedAsDrawn() {
        QCOMPARE(stateNames(fault("cluster-yes.dot").document.machines.first()), QStringList({"Fight", "A", "B", "C"}));
        QCOMPARE(stateNames(fault("samelabel.dot").document.machines.first()), QStringList({"Guard", "A", "B"}));
        QCOMPARE(stateNames(read("digraph { label=Guard; subgraph cluster_x { label=Guard; A } }")).first(), "Guard");
        QCOMPARE(stateNames(read("digraph { label=Guard; subgraph cluster_0 { A } }")).first(), "Guard");
        QCOMPARE(test::arrowsOf(read("digraph { { cluster=true; A } A -> B }")), QStringList{"A -> B:"});
        QCOMPARE(stateNames(read("digraph { { cluster=true; A } }")), QStringList({"Group", "A"}));
    }

    void longWordsDoNotSpoilMessages() {
        const QString word(3000, 'x');
        QVERIFY(test::failureOf([&] { read("digraph { A }\n" + word); }).startsWith("line 2: This is not valid DOT"));
        QVERIFY(
            test::failureOf([&] { read("# 7 \"" + word + "\"\ndigraph { -> }"); }).startsWith("line 2: This is not"));
        QCOMPARE(stateNames(read("digraph { " + word + " }")), QStringList{word});
    }

    void whatWouldExpandIsRefused() {
        QString nodes;
        QString attributes;
        for (int index = 0; index < 1000; ++index) {
            nodes += QString("n%1 ").arg(index);
            attributes += QString("a%1=1 ").arg(index);
        }
        const auto failure = [](const QString& body) {
            return test::failureOf([&] { read("digraph {" + body + '}'); });
        };
        QCOMPARE(failure('{' + nodes + "} -> {" + nodes + '}'), "The graph has more edges than the limit of 500000.");
        QVERIFY(failure(nodes + '[' + attributes + ']').contains("limit of 500."));
        QVERIFY(failure("edge [tooltip=\"" + QString(16'000, 'x') + "\"] {a b c d e f g h i} -> {" + nodes + '}')
                    .contains("limit of 128 MiB"));
        QCOMPARE(test::arrowsOf(read("digraph { A -> {B C} }")), QStringList({"A -> B:", "A -> C:"}));
    }
};

SANDTABLE_TEST(DotTest)
#include "dot_test.moc"
