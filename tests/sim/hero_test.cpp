#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

class HeroTest : public QObject {
    Q_OBJECT

    /// "Me" does `first` at the start and `then` in every think. Two foes stand 10 and 11 away, and a friend 2.
    static Document duel(const QString& first, const QString& then = {}) {
        return test::documentWith(
            "'machines': [{'name': 'M', 'controls': 'unit', 'interval': 1, 'states': [{'name': 'S', 'enter': [" +
                first + "], 'do': [" + then + R"(]}]}],
            'kinds': [{'name': 'Lord', 'hero': true, 'mana': 100, 'sight': 20, 'skills': ['Bolt', 'Rain', 'Wave', 'Mend', 'Stomp']},
                      {'name': 'Dummy', 'speed': 0, 'damage': 0}],
            'skills': [{'name': 'Bolt', 'amount': 10, 'cost': 30, 'cooldown': 4}, {'name': 'Mend', 'effect': 'heal', 'amount': 15},
                       {'name': 'Rain', 'target': 'area', 'amount': 20, 'radius': 2}, {'name': 'Wave', 'target': 'pointOrUnit', 'amount': 30},
                       {'name': 'Stomp', 'target': 'none', 'effect': 'stun', 'amount': 2, 'radius': 10.5}],
            'items': [{'name': 'Potion', 'amount': 25}, {'name': 'Axe', 'category': 'weapon', 'amount': 5, 'skill': 'Bolt'},
                      {'name': 'Mail', 'category': 'armour', 'amount': 4}])",
            R"('pieces': [{'name': 'Me', 'kind': 'Lord', 'team': 'A', 'at': [2, 5], 'machine': 'M'},
            {'name': 'Foe', 'kind': 'Dummy', 'team': 'B', 'at': [12, 5], 'level': 1}, {'name': 'Next', 'kind': 'Dummy', 'team': 'B', 'at': [13, 5]},
            {'name': 'Friend', 'kind': 'Dummy', 'team': 'A', 'at': [2, 7]}, {'is': 'item', 'kind': 'Potion', 'at': [2, 3], 'respawn': 9},
            {'is': 'item', 'kind': 'Axe', 'at': [4, 3]}, {'is': 'item', 'kind': 'Mail', 'at': [6, 3]}])");
    }

    /// The example's Aldric beside a wolf, with Borin far off among the three ogres.
    static Document ambush() {
        Document document = test::example("hero");
        QList<Piece>& pieces = document.scenarios[0].pieces;
        pieces.removeIf([](const Piece& piece) { return piece.team == "Red" || piece.type == PieceType::Item; });
        pieces[0].at = {11.5, 3.5};
        for (UnitKind& kind : document.kinds)
            kind.health *= 10;
        return document;
    }

private slots:
    void aCastIsAimedByItsTargetType_data() {
        QTest::addColumn<QString>("cast");
        QTest::addColumn<QList<double>>("health"); // Of Foe, Next and Friend.
        const auto row = [](const QString& skill, const QString& target, const QList<double>& health) {
            QTest::newRow(qPrintable(skill + target))
                << QString("'learn(`%1`)', 'cast(`%1`, %2)'").arg(skill, target) << health;
        };
        row("Bolt", "unit(`Foe`)", {90, 100, 50});
        row("Bolt", "place(`Foe`)", {100, 100, 50});
        row("Bolt", "unit(`Friend`)", {100, 100, 50});
        row("Rain", "unit(`Foe`)", {80, 80, 50});
        row("Rain", "point(14.5, 5)", {100, 80, 50});
        row("Wave", "unit(`Next`)", {100, 70, 50});
        row("Wave", "place(`Foe`)", {70, 100, 50});
        row("Mend", "unit(`Friend`)", {100, 100, 65});
    }

    void aCastIsAimedByItsTargetType() {
        QFETCH(QString, cast);
        Trial trial(duel(cast));
        trial.setHealth("Friend", 50);
        trial.run(5);
        QTEST((QList<double>{trial.unit("Foe").health, trial.unit("Next").health, trial.unit("Friend").health}),
              "health");
        QVERIFY(distance(trial.unit("Me").position, trial.unit("Foe").position) > 3);
    }

    void aSkillWithoutTargetStunsAllAroundAtOnce() {
        Trial trial(duel("'learn(`Stomp`)', 'cast(`Stomp`)'"));
        trial.step();
        const sim::Context& context = trial.simulation.context();
        QVERIFY(context.isStunned(trial.unit("Foe")) && !context.isStunned(trial.unit("Next")) &&
                !context.isStunned(trial.unit("Friend")));
        QVERIFY(trial.runUntil([&] { return !context.isStunned(trial.unit("Foe")); }, 3));
        QCOMPARE(trial.seconds(), 2);
    }

    void castingTakesLearningManaAndACooldown() {
        Trial ignorant(duel("", "'cast(`Bolt`, unit(`Foe`))'"));
        ignorant.run(5);
        QCOMPARE(ignorant.unit("Foe").health, 100);
        Trial trial(duel("'learn()'", "'cast(`Bolt`, unit(`Foe`))'"));
        trial.run(5);
        QCOMPARE(trial.unit("Foe").health, 90);
        trial.run(30);
        QCOMPARE(trial.unit("Foe").health, 70);
        QCOMPARE(trial.unit("Me").mana, 10);
    }

    void killsBringLevelsAndEachLevelTheNextSkill() {
        Trial trial(duel("", "'learn()'"));
        trial.setHealth("Foe", 0);
        trial.run(3);
        QCOMPARE(trial.log.filter("learns"), QStringList{"Me: learns Bolt"});
        trial.setHealth("Next", 0);
        trial.run(3);
        QCOMPARE(trial.unit("Me").level, 2);
        QCOMPARE(trial.unit("Me").maxHealth, 110);
        QCOMPARE(trial.log.filter("learns"), (QStringList{"Me: learns Bolt", "Me: learns Rain"}));
    }

    void itemsAreCarriedUsedAndComeBack() {
        Trial potion(duel("'pickUp(nearestItem(`health`))'", "'useItem(`health`)'"));
        potion.setHealth("Me", 50);
        potion.run(8);
        QCOMPARE(potion.unit("Me").health, 75);
        QCOMPARE(potion.world().pieceStates[4].taken, 1);
        potion.run(2);
        QCOMPARE(potion.world().pieceStates[4].taken, 0);

        Trial axe(duel("'pickUp(nearestItem(`weapon`))'", "'useItem(`weapon`, unit(`Foe`))'"));
        axe.run(5);
        QCOMPARE(axe.unit("Foe").health, 90);
        QCOMPARE(axe.unit("Me").mana, 100);
        axe.simulation.command({.kind = sim::Command::Kind::Attack, .value = axe.world().valueOf(1)});
        QVERIFY(axe.runUntil([&] { return axe.unit("Foe").health < 90; }, 5));
        QCOMPARE(axe.unit("Foe").health, 75);
    }

    void armourTakesItsAmountOffEachHit() {
        Document document = duel("'pickUp(nearestItem(`armour`))'");
        document.kinds[1].damage = 10;
        document.kinds[1].range = 20;
        Trial trial(document);
        trial.run(3);
        trial.simulation.command({.kind = sim::Command::Kind::Attack, .agent = 1, .value = trial.world().valueOf(0)});
        trial.step();
        QCOMPARE(trial.unit("Me").health, 94);
    }

    void aRescueBeatsALesserErrandAndEndsWithTheCall() {
        Trial trial(ambush());
        trial.run(1.5);
        QCOMPARE(trial.state("Aldric"), "Hunt");
        trial.place("Borin", {19.5, 12.5});
        trial.run(1);
        QCOMPARE(trial.state("Borin") + ' ' + trial.state("Aldric"), "Escape Hunt");
        trial.run(1);
        QCOMPARE(trial.state("Aldric"), "Rescue");
        trial.place("Borin", {3.5, 12.5});
        trial.run(2);
        QVERIFY(trial.state("Aldric") != "Rescue");
    }

    void aRescueDoesNotBeatTheHerosOwnDanger() {
        Trial trial(ambush());
        trial.place("Aldric", {19.5, 12.5});
        trial.setHealth("Borin", 1000);
        trial.place("Borin", {13.5, 4.5});
        trial.run(1.5);
        QCOMPARE(trial.value("Borin", "danger") + ' ' + trial.value("Aldric", "danger"), "60 100");
        QCOMPARE(trial.state("Aldric"), "Escape");
        QCOMPARE(trial.state("Borin"), "Rescue");
    }

    void aRescueHappensInTheExample() {
        Trial trial(test::example("hero"));
        trial.run(120);
        for (const char* deed :
             {"→ Rescue", "→ Escape", "→ Finish off", "→ Duel", "casts", "reaches level", "takes", "uses"})
            QVERIFY2(!trial.log.filter(deed).isEmpty(), deed);
    }
};

SANDTABLE_TEST(HeroTest)
#include "hero_test.moc"
