#include "base/lists.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

class MovingTest : public QObject {
    Q_OBJECT

    /// Units "U" and "V" do their orders in every think.
    static Document walkers(const QString& first, const QString& second, const QString& pieces,
                            const QStringList& rows = {}) {
        return test::documentWith(
            "'kinds': [{'name': 'K', 'speed': 4}], 'machines': [{'name': 'M', 'controls': 'unit', 'states': [{'name': 'S', 'do': [" +
                first + "]}]}, {'name': 'N', 'controls': 'unit', 'states': [{'name': 'S', 'do': [" + second + "]}]}]",
            "'pieces': [" + pieces + "]", rows);
    }

    static QString piece(const char* name, const char* machine, QPointF at) {
        return QString("{'name': '%1', 'kind': 'K', 'machine': '%2', 'at': [%3, %4]}")
            .arg(name, machine)
            .arg(at.x())
            .arg(at.y());
    }

    static Document maze(Random& random, Moving moving) {
        QStringList rows(14, QString(14, '.'));
        for (QString& row : rows)
            for (QChar& cell : row)
                cell = QString("......,T##").at(static_cast<int>(random.bits() % 10));
        rows[0][0] = '.';
        Document document = walkers("", "", piece("U", "", {0.5, 0.5}), rows);
        document.kinds[0].moving = moving;
        document.kinds[0].speed = 2 + random.next() * 30;
        document.kinds[0].thrust = 2 + random.next() * 20;
        document.kinds[0].sideForce = 2 + random.next() * 20;
        return document;
    }

private slots:
    void noMoverOvershootsOrEntersAWall_data() {
        QTest::addColumn<int>("moving");
        QTest::newRow("direct") << 0;
        QTest::newRow("steering") << 1;
        QTest::newRow("grid") << 2;
    }

    void noMoverOvershootsOrEntersAWall() {
        QFETCH(int, moving);
        Random random{7};
        int journeys = 0;
        for (int round = 0; round < 60; ++round) {
            Trial trial(maze(random, static_cast<Moving>(moving)));
            const nav::Grid& grid = trial.simulation.setup().grid;
            const QPoint cell = grid.pointOf(static_cast<int>(random.bits() % grid.size()));
            if (!grid.connects({0, 0}, cell))
                continue;
            ++journeys;
            const QPointF goal = nav::middleOf(cell);
            const sim::Unit& unit = trial.unit("U");
            trial.simulation.command({.point = goal});
            while (unit.order.task != sim::Task::Idle) {
                trial.step();
                QVERIFY(trial.seconds() < 120);
                QVERIFY(grid.isFree(nav::cellAt(unit.position)));
                QVERIFY(distance(unit.previous, unit.position) <= unit.speed / 20 + 1e-9);
                QVERIFY(unit.position == goal || unit.previous == unit.position ||
                        distanceToSegment(goal, unit.previous, unit.position) > 1e-6);
            }
            trial.run(0.5);
            QCOMPARE(unit.position, goal);
        }
        QVERIFY(journeys > 25);
    }

    void aVehicleGathersSpeedTurnsGraduallyAndEasesOff() {
        Document document = walkers("'moveTo(point(8, 18))'", "", piece("U", "M", {8, 2}));
        document.kinds[0].moving = Moving::Steering;
        Trial trial(document);
        const sim::Unit& car = trial.unit("U");
        QList<double> paces{0};
        for (QPointF heading = car.facing; car.position != QPointF(8, 18); heading = car.facing) {
            trial.step();
            QVERIFY(trial.seconds() < 10);
            QVERIFY(distance(heading, car.facing) <= 6.0 / 20 / std::max(paces.last(), std::sqrt(3.0)) + 1e-9);
            QVERIFY(car.pace - paces.last() <= 4.0 / 20 + 1e-9);
            paces << car.pace;
        }
        QCOMPARE(std::ranges::max(paces), 4);
        QVERIFY(paces[paces.size() - 2] < 1);
    }

    void mudIsSlowAndIsWalkedRound() {
        Trial through(walkers("'moveTo(point(4.5, 0.5))'", "", piece("U", "M", {0.5, 0.5}), {".,,,."}));
        QVERIFY(through.runUntil([&] { return through.unit("U").position.x() == 4.5; }, 5));
        QVERIFY(std::abs(through.seconds() - 2.5) <= 0.1);
        Trial round(walkers("'moveTo(point(4.5, 0.5))'", "", piece("U", "M", {0.5, 0.5}), {".,,,.", "....."}));
        QVERIFY(round.runUntil([&] { return round.unit("U").position.x() == 4.5; }, 1.7));
    }

    void twoWhoMeetHeadOnPassEachOther() {
        for (const QStringList& rows :
             {QStringList(5, ".........."), QStringList{"##########", "##########", ".........."}}) {
            Trial trial(walkers("'moveTo(point(9.5, 2.5))'", "'moveTo(point(0.5, 2.5))'",
                                piece("U", "M", {0.5, 2.5}) + ',' + piece("V", "N", {9.5, 2.5}), rows));
            double closest = 9;
            QVERIFY(trial.runUntil(
                [&] {
                    closest = std::min(closest, distance(trial.unit("U").position, trial.unit("V").position));
                    return trial.unit("U").position.x() == 9.5 && trial.unit("V").position.x() == 0.5;
                },
                4));
            QVERIFY(closest > 0.3);
        }
    }

    void anUnreachableGoalIsSensedAndApproached() {
        Trial trial(walkers("'moveTo(point(5.5, 0.5))'", "", piece("U", "M", {0.5, 0.5}), {"...#.."}));
        trial.run(2);
        QVERIFY(trial.unit("U").blocked);
        QCOMPARE(trial.unit("U").position, QPointF(2.5, 0.5));
    }

    void theExampleTakesEveryoneRoundTheStops() {
        Trial trial(test::example("steering"));
        const Piece& roads = *findNamed(trial.simulation.setup().scenario.pieces, "Roads");
        trial.step();
        const auto cornersOnRoads = [&](const QString& name) {
            const std::vector<QPointF>& path = trial.world().paths[trial.world().agents[trial.agent(name)].unit];
            return std::all_of(path.begin() + 1, path.end(),
                               [&](QPointF corner) { return roads.allPoints().contains(corner); });
        };
        QVERIFY(cornersOnRoads("Car") && cornersOnRoads("Walker") && !cornersOnRoads("Rider"));
        trial.run(60);
        for (const char* name : {"Car", "Walker", "Rider"})
            QVERIFY2(trial.value(name, "trips").toInt() >= 4, name);
    }

    void aCrowdSharesOneFlowFieldAndAllArrive() {
        Trial trial(test::example("steering"), 1);
        QVERIFY(trial.runUntil([&] { return trial.log.filter("→ Arrived").size() == 40; }, 20));
        QCOMPARE(trial.simulation.context().flowFields.size(), 1U);
    }
};

SANDTABLE_TEST(MovingTest)
#include "moving_test.moc"
