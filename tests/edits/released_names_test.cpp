#include "analysis/analysis.h"
#include "debug/interventions.h"
#include "edits/named.h"
#include "edits/rename.h"
#include "formats/sandtable/document_file.h"
#include "support/files.h"
#include "support/test.h"
#include "trials/sweeping.h"
#include "trials/testing.h"

#include <QDir>

using namespace sandtable;

namespace {

struct Named {
    edits::Symbol symbol;
    QString name;
};

/// With a few of each crowd, since its bulk adds no names.
Document released(const QString& file) {
    Document document = test::documentAt("released/566fde1/" + file);
    for (Scenario& scenario : document.scenarios)
        for (Piece& piece : scenario.pieces)
            piece.count = std::min(piece.count, 3);
    return document;
}

/// One for each thing, however often it is declared.
QList<Named> namedThings(const Document& document) {
    const edits::References references(document);
    QSet<edits::Symbol> seen;
    QList<Named> things;
    for (const edits::Reference& one : references.all()) {
        const bool isDeclared = one.role == edits::Role::Declaration && !one.text.isEmpty();
        if ((isDeclared || one.symbol.sort == edits::Sort::Event) && !seen.contains(one.symbol)) {
            things << Named{one.symbol, isDeclared ? one.text : one.symbol.name};
            seen += references.sameAs(one.symbol);
        }
    }
    return things;
}

QList<int> problemCodes(const Document& document) {
    QList<int> codes;
    for (const Problem& problem : checkDocument(document))
        codes << static_cast<int>(problem.code);
    for (const ScenarioTest& test : document.tests)
        codes << trials::mistakeIn(document, test).isEmpty();
    for (const Sweep& sweep : document.sweeps)
        trials::SweepPlan(document, sweep);
    return codes;
}

/// Where every unit is, how it is, and which states it is in, at each tick of each scenario. No name is part of it.
QList<double> runsOf(const Document& document, int ticks) {
    QList<double> seen;
    for (const Scenario& scenario : document.scenarios) {
        sim::Simulation simulation(sim::makeSetup(document, scenario).setup, scenario.seed);
        for (int tick = 0; tick < ticks; ++tick) {
            if (scenario.name == document.replay.scenario)
                debug::intervene(simulation, document.replay.interventions);
            simulation.step();
            for (const sim::Unit& unit : simulation.world().units)
                seen << unit.position.x() << unit.position.y() << unit.health << unit.mana;
            for (int agent = 0; agent < countOf(simulation.world().agents); ++agent)
                if (const engine::Program* program = simulation.programOf(agent))
                    for (const int state : engine::activeLeaves(*program, simulation.memoryOf(agent)))
                        seen << state;
        }
    }
    return seen;
}

bool isSentByMakeNoise(const Named& thing) {
    return thing.symbol.sort == edits::Sort::Event && thing.name == "noise";
}

} // namespace

class ReleasedNamesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("file");
        for (const QString& file : QDir(test::sourcePath("tests/data/released/566fde1")).entryList({"*.sand*"}))
            QTest::newRow(qPrintable(file)) << file;
    }

    void eachNameCanBeChangedAndChangedBack() {
        QFETCH_GLOBAL(QString, file);
        constexpr int ticks = 30;
        const Document original = released(file);
        const QByteArray bytes = writeDocument(original);
        const QList<int> problems = problemCodes(original);
        const QList<double> runs = runsOf(original, ticks);
        const QList<Named> things = namedThings(original);
        QVERIFY(things.size() > 15);
        for (Named thing : things) {
            Document document = original;
            const QString why = edits::rename(document, thing.symbol, "Ж2");
            if (isSentByMakeNoise(thing)) {
                QVERIFY2(why.contains("built-in action sends"), qPrintable(why));
                continue;
            }
            QVERIFY2(why.isEmpty() && document != original, qPrintable(thing.name + ": " + why));
            QVERIFY2(problemCodes(document) == problems && runsOf(document, ticks) == runs, qPrintable(thing.name));
            if (!thing.symbol.name.isEmpty())
                thing.symbol.name = "Ж2";
            QCOMPARE(edits::rename(document, thing.symbol, thing.name), "");
            QVERIFY2(writeDocument(document) == bytes, qPrintable(thing.name));
        }
    }

    /// A use that was missed may matter only late in a run, so this one is long.
    void withEveryNameChangedItRunsAndTestsAlike() {
        QFETCH_GLOBAL(QString, file);
        constexpr int ticks = 1200;
        const Document original = released(file);
        Document document = original;
        int number = 0;
        for (const Named& thing : namedThings(original))
            if (!isSentByMakeNoise(thing))
                QCOMPARE(edits::rename(document, thing.symbol, QString("n%1").arg(++number)), "");
        QVERIFY(runsOf(document, ticks) == runsOf(original, ticks));
        QCOMPARE(trials::runTests(document, document.tests).passed(),
                 trials::runTests(original, original.tests).passed());
    }
};

SANDTABLE_TEST(ReleasedNamesTest)
#include "released_names_test.moc"
