#include "nav/path_tree.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

/// The words about spots, sight and ways.
class MapWordsTest : public QObject {
    Q_OBJECT

    static inline const QStringList yard{"........~..", //
                                         "........~..", //
                                         "...#....~..", //
                                         "...#....~..", //
                                         "........~..", //
                                         "........~.."};

    /// "U" stands at 1.5, 2.5, and its input "it" is the expression.
    static Document asking(const QString& expression, const QString& type) {
        return test::documentWith(QString(R"('kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'controls': 'unit',
                'inputs': [{'name': 'it', 'type': '%1', 'preview': '%2'}], 'states': [{'name': 'S'}]}])")
                                      .arg(type, expression),
                                  R"('pieces': [{'name': 'U', 'kind': 'K', 'at': [1.5, 2.5], 'machine': 'M'},
                {'name': 'Round', 'is': 'route', 'at': [1, 1], 'points': [[2, 1], [2, 4]]}])",
                                  yard);
    }

    static QList<QPointF> spots(const QString& list) {
        const Trial trial(asking("count(" + list + ")", "number"));
        const engine::Program& program = *trial.simulation.programOf(0);
        sim::AgentSenses senses(trial.simulation.context());
        senses.setAgent(0);
        engine::Evaluator evaluator(program);
        evaluator.bindForWatching(trial.simulation.memoryOf(0), senses, 0);
        const sim::Value all = *evaluator.watch(program.code[program.code[program.inputs[0].preview].operands.first]);
        QList<QPointF> found;
        while (senses.spot(all, countOf(found)) != sim::Value())
            found << sim::positionIn(senses.spot(all, countOf(found)));
        return found;
    }

    static QString answer(const QString& expression, const QString& type) {
        return Trial(asking(expression, type)).value("U", "it");
    }

private slots:
    void listsOfSpots() {
        using Spots = QList<QPointF>;
        QCOMPARE(spots("points(`Round`)"), (Spots{{1, 1}, {2, 1}, {2, 4}}));
        QCOMPARE(spots("ring(position, 2, 4)"), (Spots{{1.5, 4.5}, {1.5, 0.5}}));
        QCOMPARE(spots("ring(point(6, 3), 1, 4.9)"), (Spots{{7, 3}, {6, 4}, {5, 3}, {6, 2}}));
        QCOMPARE(spots("ring(point(6, 3), 1, 6)").value(1).x(), 6.5);
        QCOMPARE(spots("ring(point(6, 3), 1, 7)").value(2).y(),
                 static_cast<float>(3 + std::sin(103 * std::numbers::pi / 180)));
        QCOMPARE(spots("ring(nowhere, 1, 4)") + spots("ring(position, 1, -1)") + spots("cover(-1)"), Spots());
        QCOMPARE(spots("cover(99)"), (Spots{{3.5, 1.5}, {2.5, 2.5}, {4.5, 2.5}, {2.5, 3.5}, {4.5, 3.5}, {3.5, 4.5}}));
        QCOMPARE(spots("cover(1)"), (Spots{{2.5, 2.5}}));
    }

    void sightAndWays() {
        QCOMPARE(answer("inSight(position, point(5, 2.5))", "bool"), "false");
        QCOMPARE(answer("inSight(point(5, 1), point(10, 1))", "bool"), "true");
        QCOMPARE(answer("inSight(position, nowhere)", "bool"), "false");
        QCOMPARE(answer("pathLength(position)", "number"), "0");
        QCOMPARE(answer("pathLength(point(1.5, 5.5))", "number"), "3");
        const double round = answer("pathLength(point(5.5, 2.5))", "number").toDouble();
        QVERIFY(round > 4.3 && round < 4.9);
        for (const char* goal : {"point(10, 1)", "point(3.5, 2.5)", "point(-5, 1)", "nowhere"})
            QCOMPARE(answer(QString("pathLength(%1)").arg(goal), "number"), "∞");
    }

    void nearGoalsShareOneSearchWhateverTheOrder() {
        Random random{5};
        std::vector<std::uint8_t> cells(std::size_t{60} * 60);
        for (int cell = 0; cell < 60 * 60; ++cell)
            cells[cell] = random.next() < 0.2 && cell != 30 * 60 + 30 ? 0 : 1;
        const nav::Grid grid(60, cells, {{.cost = 0}, {.cost = 1}});
        nav::PathTree shared(grid);
        const QPointF from(30.5, 30.5);
        int reached = 0;
        for (int goal = 0; goal < 200; ++goal) {
            const QPointF to = from + QPointF(random.next() * 20 - 10, random.next() * 20 - 10);
            const double length = shared.length(from, to);
            QVERIFY(length == nav::PathTree(grid).length(from, to));
            reached += std::isfinite(length) ? 1 : 0;
        }
        QVERIFY(reached > 100);
        QVERIFY(shared.cellsSearched() < 1500);
    }

    void agentsInGivesTheStatesAtTheStartOfTheTick() {
        Trial trial(test::documentWith(
            R"('kinds': [{'name': 'K'}], 'machines': [{'name': 'M', 'controls': 'unit',
                'variables': [{'name': 'seen', 'value': -1}], 'inputs': [{'name': 'now', 'type': 'number', 'preview': 'count(agentsIn(`B`))'}],
                'states': [{'name': 'A', 'transitions': [{'after': 1, 'to': 'B'}]},
                           {'name': 'B', 'enter': ['seen = choose(xOf(position) > 2, count(agentsIn(`A`)), 0)']}]},
                {'name': 'Other', 'states': [{'name': 'A'}]}])",
            R"('pieces': [{'name': 'U', 'kind': 'K', 'at': [1, 1], 'machine': 'M'},
                {'name': 'V', 'kind': 'K', 'at': [5, 1], 'machine': 'M'}, {'name': 'W', 'kind': 'K', 'at': [9, 1], 'machine': 'Other'}])"));
        trial.run(1.1);
        QCOMPARE(trial.value("V", "seen"), "2");
        QCOMPARE(trial.value("V", "now"), "2");
        trial.setHealth("U", 0);
        QCOMPARE(trial.value("V", "now"), "1");
    }
};

SANDTABLE_TEST(MapWordsTest)
#include "map_words_test.moc"
