#include "compiler/scenario_check.h"
#include "sim/hash.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

/// Required levels, buffs and transformations.
class SkillsTest : public QObject {
    Q_OBJECT

    /// "Me", of level 1, does `first` at the start and `then` in every think. "Foe" stands 1 away, and "Friend" 2.
    static Document lord(const QString& first, const QString& then = {}) {
        return test::documentWith(
            R"('machines': [{'name': 'M', 'controls': 'unit', 'interval': 1, 'inputs': [
                {'name': 'own', 'type': 'bool', 'preview': 'hasBuff(`Rage`)'},
                {'name': 'friends', 'type': 'bool', 'preview': 'hasBuff(`Rage`, unit(`Friend`))'},
                {'name': 'wild', 'type': 'bool', 'preview': 'hasBuff(`Shift`) and isHero'},
                {'name': 'open', 'type': 'bool', 'preview': 'canLearn'}],
                'states': [{'name': 'S', 'enter': [)" +
                first + "], 'do': [" + then + R"(]}]}],
            'kinds': [{'name': 'Lord', 'hero': true, 'mana': 100, 'skills': ['Rage', 'Shift', 'Hide']},
                      {'name': 'Dummy', 'health': 1000, 'speed': 0},
                      {'name': 'Bear', 'health': 400, 'speed': 1, 'damage': 50}, {'name': 'Tree', 'health': 10, 'speed': 0}],
            'skills': [{'name': 'Rage', 'target': 'none', 'effect': 'buff', 'boosts': 'damage', 'amount': 4, 'duration': 3},
                       {'name': 'Shift', 'target': 'none', 'effect': 'transform', 'becomes': 'Bear', 'duration': 3},
                       {'name': 'Hide', 'target': 'none', 'effect': 'transform', 'becomes': 'Tree', 'duration': 5}])",
            R"('pieces': [{'name': 'Me', 'kind': 'Lord', 'team': 'A', 'at': [2.5, 5.5], 'machine': 'M', 'respawn': 1},
            {'name': 'Foe', 'kind': 'Dummy', 'team': 'B', 'at': [3.5, 5.5]}, {'name': 'Friend', 'kind': 'Dummy', 'team': 'A', 'at': [2.5, 7.5]}])");
    }

    static constexpr auto rage = "'learn(`Rage`)', 'cast(`Rage`)'";
    static constexpr auto shift = "'learn(`Shift`)', 'cast(`Shift`)'";

    static QString kindOf(const Trial& trial) { return trial.simulation.setup().kinds[trial.unit("Me").kind].name; }

private slots:
    void aSkillIsLearnedFromItsLevelOn() {
        Document document = lord("'learn(`Shift`)'", "'learn()'");
        document.skills[0].level = 3;
        document.skills[1].level = 2;
        document.kinds[0].skills.removeLast();
        const auto learnedAt = [&](int level) {
            document.scenarios[0].pieces[0].level = level;
            Trial trial(document);
            trial.run(6);
            return trial.log.filter("learns").join(", ").remove("Me: learns ") + ' ' + trial.value("Me", "open");
        };
        QCOMPARE(learnedAt(1), " false");
        QCOMPARE(learnedAt(2), "Shift false");
        QCOMPARE(learnedAt(4), "Shift, Rage, Rage, Rage false");
    }

    void aBuffAddsToItsStatUntilItWearsOff_data() {
        QTest::addColumn<Stat>("stat");
        QTest::addColumn<QString>("order");
        QTest::addColumn<QList<double>>("after"); // Five seconds: own health, the foe's, and the way that it has gone.
        QTest::newRow("damage") << Stat::Damage << "'attack(unit(`Foe`))'"
                                << QList<double>{10, 1000 - 3 * 14 - 2 * 10, 0};
        QTest::newRow("armour") << Stat::Armour << "" << QList<double>{60 - 3 * 6 - 2 * 10, 1000, 0};
        QTest::newRow("regeneration") << Stat::Regeneration << "" << QList<double>{10 + 3 * 4, 1000, 0};
        QTest::newRow("speed") << Stat::Speed << "'moveTo(point(39.5, 5.5))'" << QList<double>{10, 1000, 3 * 7 + 2 * 3};
    }
    void aBuffAddsToItsStatUntilItWearsOff() {
        QFETCH(Stat, stat);
        QFETCH(QString, order);
        QFETCH(QList<double>, after);
        Document document = lord(rage, order);
        document.skills[0].boosts = stat;
        document.kinds[0].range = document.kinds[1].range = 50;
        document.scenarios[0].pieces[1].at = {2.5, 1.5};
        Trial trial(document);
        trial.setHealth("Me", 60);
        trial.command({.kind = sim::Command::Kind::Attack, .agent = 1, .value = trial.world().valueOf(0)});
        trial.run(5);
        const QList<double> found{trial.unit("Me").health, trial.unit("Foe").health,
                                  trial.unit("Me").position.x() - 2.5};
        for (int index = 0; index < 3; ++index)
            QCOMPARE(std::round(found[index] * 1000) / 1000, after[index]);
        QCOMPARE(trial.log.filter("wears off"), QStringList{"Me: Rage wears off"});
    }

    void aBuffReachesAlliesAndIsRenewedButNotDoubled() {
        Document document = lord("'learn(`Rage`)'", "'cast(`Rage`)'");
        Trial alone(document);
        alone.run(1);
        QCOMPARE(alone.value("Me", "own") + alone.value("Me", "friends") + alone.value("Me", "wild"), "truefalsefalse");
        document.skills[0].radius = 3;
        Trial trial(document);
        trial.run(10);
        QCOMPARE(trial.value("Me", "own") + trial.value("Me", "friends"), "truetrue");
        QCOMPARE(trial.world().buffs.size(), 2U);
        QCOMPARE(trial.log.filter("wears off"), QStringList());
    }

    void aTransformedUnitHasTheOtherKindsStatsAndItsOwnSkills() {
        Document document = lord(shift + QString(", 'attack(unit(`Foe`))'"), "'learn(`Rage`)'");
        document.scenarios[0].pieces[0].level = 6;
        Trial trial(document);
        trial.setHealth("Me", 75);
        trial.run(2.5);
        const auto stats = [&] {
            const sim::Unit& me = trial.unit("Me");
            return QString("%1 %2/%3 %4 %5")
                .arg(kindOf(trial))
                .arg(me.health)
                .arg(me.maxHealth)
                .arg(me.speed)
                .arg(me.mana);
        };
        QCOMPARE(stats(), "Bear 300/600 1 150");
        QCOMPARE(trial.unit("Foe").health, 1000 - 3 * 75);
        QCOMPARE(trial.value("Me", "wild"), "true");
        QCOMPARE(trial.log.filter("learns Rage").size(), 3);
        trial.setHealth("Me", 4);
        trial.run(0.5);
        QCOMPARE(stats(), "Lord 1/150 3 150");
        QCOMPARE(trial.value("Me", "wild"), "false");
    }

    void aTransformationReplacesAnotherAndTheOrderGoesOn() {
        Document document = lord(shift + QString(", 'learn(`Hide`)', 'moveTo(point(2.5, 0.5))', 'cast(`Hide`)'"));
        document.scenarios[0].pieces[0].level = 2;
        Trial trial(document);
        trial.run(4);
        QCOMPARE(kindOf(trial), "Tree");
        QCOMPARE(trial.unit("Me").position, QPointF(2.5, 5.5));
        trial.run(4);
        QCOMPARE(kindOf(trial), "Lord");
        QCOMPARE(trial.unit("Me").position, QPointF(2.5, 0.5));
    }

    void deathEndsThem() {
        Trial trial(lord(shift));
        trial.run(0.5);
        trial.setHealth("Me", 0);
        trial.run(0.5);
        QVERIFY(!trial.unit("Me").isAlive() && trial.world().buffs.empty());
        QVERIFY(trial.runUntil([&] { return trial.unit("Me").isAlive(); }, 1));
        QCOMPARE(kindOf(trial), "Lord");
        QCOMPARE(trial.unit("Me").health, 100);
    }

    void inTurnModeTheyLastRounds() {
        Document document = lord(shift, "'endTurn()'");
        document.scenarios[0].turns = true;
        Trial trial(document);
        QVERIFY(trial.runUntil([&] { return kindOf(trial) == "Bear"; }, 1));
        QVERIFY(trial.runUntil([&] { return kindOf(trial) == "Lord"; }, 9));
        QCOMPARE(trial.world().turn.round, 3);
    }

    void theyAreHashedRewoundAndKeptThroughAnEdit() {
        const auto hashWith = [](double amount, double duration) {
            Document document = lord(rage);
            document.skills[0].amount = amount;
            document.skills[0].duration = duration;
            Trial trial(document);
            trial.run(1);
            return sim::hashOf(trial.world());
        };
        QCOMPARE((QSet{hashWith(4, 3), hashWith(5, 3), hashWith(4, 2)}).size(), 3);

        // A unit of a wave runs its own kind's machine, whatever it has become.
        Document document = lord(shift);
        document.kinds[0].machine = "M";
        document.scenarios[0].waveTeam = "A";
        document.scenarios[0].waves = {{0, {"Me"}, {"Goal"}, {{"Lord"}}}};
        document.scenarios[0].pieces << Piece{.id = 9, .name = "Goal", .type = PieceType::Place, .at = {30, 5}};
        Trial trial(document);
        trial.run(1);
        const sim::World before = trial.world();
        trial.run(3);
        const QString later = sim::hashOf(trial.world());
        trial.simulation.restore(before);
        QCOMPARE(kindOf(trial), "Bear");
        document.machines[0].note = "Edited";
        trial.adopt(document);
        QCOMPARE(trial.world().buffs.size(), 2U);
        QCOMPARE(trial.world().agents.back().machine, 0);
        trial.run(3);
        QCOMPARE(sim::hashOf(trial.world()), later);
        document.skills[1].duration = 9;
        QVERIFY(!sim::canAdopt(trial.simulation.setup(), document));
    }

    void aSkillThatCannotWorkIsNamed_data() {
        QTest::addColumn<Skill>("skill");
        QTest::addColumn<QString>("problem");
        using enum SkillEffect;
        QTest::newRow("no duration") << Skill{.effect = Buff} << "error: The skill “Rage” needs a duration";
        QTest::newRow("no stat") << Skill{.effect = Buff, .amount = 1, .duration = 1}
                                 << "warning: The skill “Rage” adds its amount to nothing";
        QTest::newRow("no kind") << Skill{.effect = Transform, .duration = 1}
                                 << "error: The skill “Rage” transforms, so it needs a kind";
        QTest::newRow("a misspelt kind")
            << Skill{.effect = Transform, .duration = 1, .becomes = "Baer"}
            << "error: The skill “Rage” turns a unit into “Baer”, but there is no such kind. Did you mean “Bear”?";
        QTest::newRow("an unused duration")
            << Skill{.effect = Stun, .duration = 1} << "warning: The skill “Rage” has a duration";
        QTest::newRow("an unused kind") << Skill{.becomes = "Bear"} << "warning: The skill “Rage” has a kind";
    }
    void aSkillThatCannotWorkIsNamed() {
        QFETCH(Skill, skill);
        QFETCH(QString, problem);
        Document document = lord({});
        skill.name = "Rage";
        document.skills[0] = skill;
        const std::vector<Problem> problems = checkScenario(document, document.scenarios[0]);
        QCOMPARE(problems.size(), 1U);
        const QString found = (problems[0].severity == Severity::Error ? "error: " : "warning: ") + problems[0].message;
        QCOMPARE(found.left(problem.size()), problem);
    }

    void theExampleUsesThem() {
        Trial trial(test::example("hero"));
        trial.run(120);
        QCOMPARE(
            trial.log.filter("Metamorphosis").mid(0, 3),
            (QStringList{"Gorm: learns Metamorphosis", "Gorm: casts Metamorphosis", "Gorm: Metamorphosis wears off"}));
        QVERIFY(!trial.log.filter("Divine Shield wears off").isEmpty());
    }
};

SANDTABLE_TEST(SkillsTest)
#include "skills_test.moc"
