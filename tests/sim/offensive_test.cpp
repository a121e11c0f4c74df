#include "base/lists.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

/// The example against the game's TickOffensiveAIController: each row of its table, with its effect on the army.
class OffensiveTest : public QObject {
    Q_OBJECT

    static constexpr double base = 2400;
    static constexpr double outer = 4000;
    static constexpr QPointF home{5000, 7800};
    static constexpr QPointF castle{21800, 7800};

    /// Nobody moves or hits, so the test alone decides the army's numbers. A tick is a think.
    void begin(int leaders, const QMap<QString, Literal>& parameters = {{"pulse", false}}, bool refreshing = false) {
        Document document = test::example("offensive-army");
        document.machines[0].inputs[0].preview.clear();
        document.machines[0].interval = 1;
        for (UnitKind& kind : document.kinds) {
            kind.speed = kind.damage = 0;
            kind.trainedAt.clear();
            kind.cost = kind.soldierCost = {};
            kind.training = 1000;
        }
        Scenario& scenario = document.scenarios[0];
        scenario.ticksPerSecond = 1;
        scenario.pieces.removeIf(
            [](const Piece& piece) { return !QStringList{"Host", "Castle", "Targets"}.contains(piece.name); });
        Piece& host = scenario.pieces[0];
        host.troops.resize(leaders);
        host.radius = leaders > 3 ? 1 : outer;
        host.respawn = 0;
        host.parameters = parameters;
        if (refreshing)
            document.machines[0].transitions.edit(0).actions << "buyTroop(Sword)";
        m_trial = std::make_unique<Trial>(document);
        m_trial->step();
    }

    void allowAttack(bool allowed) {
        m_trial->simulation.command({.kind = sim::Command::Kind::SetInput, .value = sim::Value::ofTruth(allowed)});
    }

    void cutTo(std::size_t leaders) {
        while (m_trial->troops("Host").size() > leaders)
            m_trial->simulation.command({.kind = sim::Command::Kind::SetHealth,
                                         .unit = m_trial->world().valueOf(m_trial->troops("Host").back())});
    }

    static QString said(const QString& state, QPointF anchor, double radius, double range) {
        return QString("%1 at %2, %3, radius %4, range %5")
            .arg(state)
            .arg(anchor.x())
            .arg(anchor.y())
            .arg(radius)
            .arg(range);
    }

    QString now() const {
        const sim::Army& army = m_trial->army("Host");
        return said(m_trial->state("Host"), army.anchor, army.radius, army.range);
    }

    QString next() {
        m_trial->step();
        return now();
    }

    double deadline() const { return m_trial->value("Host", "deadline").toDouble(); }

    std::unique_ptr<Trial> m_trial;

private slots:
    void aWeakArmyShrinksToTheBaseAndDefendsIt() {
        begin(3);
        QCOMPARE(now(), said("Defensive", home, base, base));
        m_trial->place("Castle", home + QPointF(2000, 0));
        QCOMPARE(next(), said("Defensive", home + QPointF(2000, 0), base, base));
    }

    void aStrongArmyGuardsTheOuterRangeFromTheFirstCall() {
        begin(4);
        QCOMPARE(now(), said("Offensive defence", home, outer, outer));
        m_trial->place("Castle", home + QPointF(3000, 0));
        QCOMPARE(next(), said("Offensive defence", home + QPointF(3000, 0), outer, outer));
        cutTo(3);
        QCOMPARE(next(), said("Defensive", home + QPointF(3000, 0), base, base));
    }

    void aRefreshingArmyStaysDefensive() {
        begin(5, {}, true);
        // Its first think does not yet see the purchase that the start has ordered.
        m_trial->run(200);
        QCOMPARE(now(), said("Offensive defence", home, outer, outer));
        cutTo(3);
        QCOMPARE(next(), said("Defensive", home, base, base));

        sim::World world = m_trial->world();
        sim::spawnTroop(*world.setup, world, 0, 0, home);
        m_trial->simulation.restore(world);
        QCOMPARE(next(), said("Defensive", home, base, base));
        world.trainings.clear();
        m_trial->simulation.restore(world);
        QCOMPARE(next(), said("Offensive defence", home, outer, outer));
    }

    void onlyAFullArmyAttacks() {
        begin(7);
        allowAttack(true);
        QCOMPARE(next(), said("Offensive defence", home, outer, outer));
    }

    void anAttackStartsAtATargetThenAdvances() {
        begin(8);
        QSet<double> targets;
        for (int attack = 0; attack < 12; ++attack) {
            allowAttack(true);
            const QString started = next();
            const QPointF anchor = m_trial->army("Host").anchor;
            targets << anchor.y();
            QCOMPARE(started, said("Attack", anchor, 0, outer));
            QCOMPARE(m_trial->value("Host", "attacking"), "true");
            QCOMPARE(next(), said("Attack", anchor, distance(anchor, castle), outer));
            allowAttack(false);
            QCOMPARE(next(), said("Offensive defence", home, outer, outer));
            QCOMPARE(m_trial->value("Host", "attacking"), "false");
        }
        QCOMPARE(targets, (QSet<double>{4200, 11400}));
    }

    void anAttackWithoutTargetsStartsFromHomeAndEndsWithLosses() {
        begin(8, {{"pulse", false}, {"targets", QString()}});
        allowAttack(true);
        QCOMPARE(next(), said("Attack", home, outer, outer));
        cutTo(3);
        QCOMPARE(next(), said("Defensive", home, base, base));
        QCOMPARE(m_trial->value("Host", "attacking"), "false");
    }

    void aPulseComesAfterItsDeadlineAndIgnoresLosses() {
        begin(8, {});
        m_trial->step();
        const double due = deadline();
        QVERIFY(due >= 1 + 61 && due <= 1 + 120);
        m_trial->run(due - 1);
        QCOMPARE(now(), said("Offensive defence", home, outer, outer));
        m_trial->place("Castle", home + QPointF(3000, 0));
        QCOMPARE(next(), said("Pulse start", home + QPointF(3000, 0), outer, outer));
        QCOMPARE(deadline(), 0);
        m_trial->place("Castle", castle);
        QCOMPARE(next(), said("Pulse running", castle, outer, outer));
        const double length = deadline() - (due + 2);
        QVERIFY(length >= 11 && length <= 20);
        cutTo(1);
        m_trial->run(length);
        QCOMPARE(now(), said("Pulse running", castle, outer, outer));
        QCOMPARE(next(), said("Offensive defence", home, outer, outer));
        QCOMPARE(deadline(), 0);
    }

    void theScenarioShowsEveryState() {
        Trial trial(test::example("offensive-army"));
        QVERIFY(trial.runUntil([&] { return trial.log.contains("Host: Attack → Defensive"); }, 600));
        QVERIFY(trial.log.contains("Host: Pulse running → Offensive defence"));
    }
};

SANDTABLE_TEST(OffensiveTest)
#include "offensive_test.moc"
