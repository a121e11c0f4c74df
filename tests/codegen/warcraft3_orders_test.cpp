#include "base/lists.h"
#include "support/test.h"
#include "warcraft3_map.h"

using namespace sandtable;

/// What the game is told to do, given that it refuses some orders and that spells take time.
class Warcraft3OrdersTest : public QObject {
    Q_OBJECT

    /// The hero example's tables, and a machine that does the first of `thinks` in its first think, and so on.
    /// Statements are joined by |.
    static Document doing(const QStringList& thinks) {
        Document document = test::example("hero");
        document.items << ItemKind{"Wand", ItemCategory::Weapon, 0, "Mana Burn", "wand"}
                       << ItemKind{"Orb", ItemCategory::Armour, 0, "Blizzard", "orb1"};
        QStringList transitions;
        for (int think = 0; think < thinks.size(); ++think)
            if (!thinks[think].isEmpty())
                transitions << QString(R"({"when": "time == %1", "do": ["%2"]})")
                                   .arg(think)
                                   .arg(QString(thinks[think]).replace('|', R"(", ")").replace('`', '\''));
        document.machines = {test::machineFrom(R"j("controls": "unit", "interval": 1, "states": [{"name": "A"}],
            "inputs": [{"name": "foe", "type": "unit", "preview": "nearest(enemies(99))"},
                       {"name": "friend", "type": "unit", "preview": "nearest(allies)"}],
            "transitions": [)j" + transitions.join(',') +
                                               ']')};
        return document;
    }

    /// The orders of each think, with / between the thinks. The hero knows every skill.
    static QString ordersOf(const Document& document, int thinks, const QString& setUp) {
        return test::runInWarcraft(document, QString(R"(
            local me = { code = 'Otch', owner = 0, x = 0, y = 0, hero = true, level = 1, mana = 99, points = 1, pockets = { 1, 2, 3 },
                         skills = setmetatable({}, { __index = function(known, code)
                             known[code] = code:sub(1, 1) == "A" and { rank = 1, cost = 5 } or nil
                             return rawget(known, code)
                         end }) }
            local foe = { code = 'Hpal', owner = 1, x = 200, y = 0, maxMana = 50 }
            local friend = { code = 'Hpal', owner = 0, x = 0, y = 200, life = 100, maxLife = 100 }
            local items = { { code = 'phea', x = 9, y = 9, lies = true }, { code = 'wand', x = 0, y = 0 }, { code = 'orb1', x = 0, y = 0 } }
            %1
            Mock.show({ units = { me, foe, friend }, items = items })
            MAI.add(Mock.unit(1))
            local said = {}
            for think = 1, %2 do
                Mock.tick()
                said[think], Mock.orders = (table.concat(Mock.orders, ", "):gsub("%f[%w]1 ", "")), {}
            end
            print(table.concat(said, "/")))")
                                                 .arg(setUp, QString::number(thinks)));
    }

    static void addColumns() {
        QTest::addColumn<QString>("thinks"); // With / between them.
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("orders");
    }

    static void compareOrders() {
        QFETCH(QString, thinks);
        QFETCH(QString, setUp);
        QFETCH(QString, orders);
        QCOMPARE(ordersOf(doing(thinks.split('/')), countOf(orders.split('/')), setUp), orders);
    }

private slots:
    void skillsAreAimedByTheirTargetType_data() {
        addColumns();
        QTest::newRow("unit") << "cast(`Mana Burn`, foe)" << "" << "manaburn units 2";
        QTest::newRow("unit, at a point") << "cast(`Mana Burn`, home)" << "" << "";
        QTest::newRow("a heal at an enemy") << "cast(`Holy Light`, foe)" << "" << "";
        QTest::newRow("area") << "cast(`Blizzard`, foe)" << "" << "blizzard point";
        QTest::newRow("point or unit, at a unit") << "cast(`Shockwave`, foe)" << "" << "shockwave units 2";
        QTest::newRow("point or unit, at a point") << "cast(`Shockwave`, home)" << "" << "shockwave point";
        QTest::newRow("the last order counts") << "attack(foe)|moveTo(foe)" << "" << "move point";
        QTest::newRow("learning and items") << "learn()|useItem(`health`)|attack(foe)" << "me.level = 3"
                                            << "learn AOws, use phea, attack units 2";
        QTest::newRow("picking up") << "pickUp(nearestItem)" << "" << "smart items 1";
    }
    void skillsAreAimedByTheirTargetType() { compareOrders(); }

    void theOrderBeforeARefusedOneStands_data() {
        addColumns();
        const QString heal = "attack(foe)|cast(`Holy Light`, friend)";
        QTest::newRow("a heal that is needed") << heal << "friend.life = 50" << "holybolt units 3";
        QTest::newRow("a heal on an unhurt ally") << heal + '/' + heal << "" << "attack units 2/";
        QTest::newRow("of an earlier think") << "attack(foe)/cast(`Holy Light`, friend)/attack(foe)" << ""
                                             << "attack units 2//";
        QTest::newRow("two in a row") << "moveTo(foe)|attack(foe)|cast(`Mana Burn`, foe)" << "foe.buff = 'BHds'"
                                      << "move point";
        QTest::newRow("an item") << "moveTo(foe)|useItem(`weapon`, foe)" << "foe.buff = 'BHds'" << "move point";
        QTest::newRow("a skill without a target")
            << "attack(foe)|cast(`War Stomp`)" << "function IssueImmediateOrderById() return false end"
            << "attack units 2";
    }
    void theOrderBeforeARefusedOneStands() { compareOrders(); }

    void aSpellIsLeftToFinish_data() {
        addColumns();
        const QString blizzard = "cast(`Blizzard`, foe)/";
        QTest::newRow("orders in every think") << blizzard + "attack(foe)/attack(foe)/moveTo(foe)/attack(foe)" << ""
                                               << "blizzard point////attack units 2";
        QTest::newRow("an order that is given once")
            << blizzard + "moveTo(foe)" << "" << "blizzard point////move point/";
        QTest::newRow("a potion and a skill without a target")
            << blizzard + "useItem(`health`)|cast(`War Stomp`)/useItem(`health`)" << ""
            << "blizzard point////use phea, stomp/";
        QTest::newRow("an item's, at a unit")
            << "useItem(`weapon`, foe)/attack(foe)" << "" << "item wand//attack units 2";
        QTest::newRow("an item's, at a point")
            << "attack(foe)|useItem(`armour`, foe)/moveTo(foe)" << "" << "item orb1//move point";
        QTest::newRow("the map's own") << "attack(foe)"
                                       << "me.order, me.spell, me.spellEnds = 852089, { order = 'blizzard' }, 1.5"
                                       << "//attack units 2";
        QTest::newRow("beyond the range in the table") << blizzard + "attack(foe)" << "foe.x = 790 MAI.scale = 32"
                                                       << "blizzard point////attack units 2";
        QTest::newRow("but not the walk into range")
            << blizzard + "moveTo(home)" << "foe.x = 5000" << "blizzard point/move point";
        QTest::newRow("nor past a stop") << blizzard + "stop()|moveTo(home)" << ""
                                         << "blizzard point/breaks off blizzard, move point";
    }
    void aSpellIsLeftToFinish() { compareOrders(); }

    void theOrderGoesOnAfterASkillWithoutTarget_data() {
        addColumns();
        QTest::newRow("a later one") << "cast(`War Stomp`)|attack(foe)" << "" << "stomp/attack units 2/";
        QTest::newRow("a running one") << "attack(foe)/cast(`Metamorphosis`)" << ""
                                       << "attack units 2/metamorphosis//attack units 2/";
        QTest::newRow("two skills") << "cast(`War Stomp`)|cast(`Divine Shield`)|attack(foe)" << ""
                                    << "stomp/divineshield/attack units 2";
        QTest::newRow("as the machine sees it")
            << "cast(`War Stomp`)|attack(foe)/moveTo(choose(hasOrder and target == foe, home, nearestItem(`mana`)))"
            << ""
            << "stomp/move point";
    }
    void theOrderGoesOnAfterASkillWithoutTarget() { compareOrders(); }

    void aTaskWaitsForASpellAndItsEndDoesNotBreakIt() {
        Document document = doing({});
        document.machines = {test::machineFrom(R"j("controls": "unit", "interval": 1, "states": [
            {"name": "Cast", "enter": ["cast('Blizzard', home)"], "transitions": [{"after": 1, "to": "Walk"}]},
            {"name": "Walk", "task": "moveTo(offset(home, 5, 0))", "transitions": [
                {"when": "failed", "do": ["message('failed')"], "to": "Rest"}, {"after": 2, "to": "Rest"}]},
            {"name": "Rest"}])j")};
        QCOMPARE(ordersOf(document, 5, {}), "blizzard point////stop");
    }

    void anOrderThatTheGameLacksIsReported() {
        Document document = doing({"attack(foe)|cast(`Blizzard`, foe)"});
        document.skills[indexNamed(document.skills, "Blizzard")].order = "blizard";
        QCOMPARE(ordersOf(document, 1, {}),
                 "MAI: The game has no order \"blizard\" for the skill Blizzard\nattack units 2");
    }

    void theExamplesHeroesLearnAndCastTheirSkillsOnAStockMap() {
        const Document example = test::example("hero");
        for (const UnitKind& kind : example.kinds) {
            for (const QString& name : kind.skills) {
                const Skill& skill = *findNamed(example.skills, name);
                const QString cast = QString("cast(`%1`, %2)").arg(name, skill.isFriendly() ? "friend" : "foe");
                const QString orders = ordersOf(
                    doing({"learn()", "learn()", cast}), 3,
                    QString("me.code, me.level, me.points, me.skills, friend.life = '%1', 6, 6, {}, 1").arg(kind.code));
                QVERIFY2(orders.contains("learn " + skill.code) && orders.section('/', 2).startsWith(skill.order),
                         qPrintable(kind.name + ", " + name + ": " + orders));
            }
        }
    }

    void theExamplesHeroGetsNoFreeHealth() {
        QCOMPARE(test::runInWarcraft(test::example("hero"), R"(
            Mock.show({ items = {}, units = { { code = 'Hamg', owner = 0, x = 0, y = 0, hero = true, level = 1, points = 0,
                                                life = 30, maxLife = 100, mana = 0, maxMana = 100 } } })
            HeroAI.add(Mock.unit(1)) Mock.tick() Mock.tick() Mock.tick()
            print(HeroAI.statesOf(Mock.unit(1))[1], table.concat(Mock.orders, ", ")))"),
                 "Recover\t1 move point");
    }

    void learningWaitsForTheLevel_data() {
        addColumns();
        const QString ask = "moveTo(choose(canLearn, home, nearestItem(`mana`)))";
        const QString hunter = "me.code, me.skills, me.points, me.level = 'Edem', {}, 9, ";
        QTest::newRow("below it") << "learn()/learn()/learn()/learn()/" + ask << hunter + '5'
                                  << "learn AEmb/learn AEmb/learn AEmb//";
        QTest::newRow("at it") << "learn()/learn()/learn()/" + ask << hunter + '6'
                               << "learn AEmb/learn AEme/learn AEmb/move point";
        QTest::newRow("while transformed")
            << "learn()" << "me.code, me.skills, me.level = 'Edmm', { AEme = { rank = 1 } }, 7"
            << "learn AEmb";
    }
    void learningWaitsForTheLevel() { compareOrders(); }

    void aSkillThatTheHeroLacksIsReportedOnce() {
        Document document = doing({"learn()", "learn()"});
        document.kinds[indexNamed(document.kinds, "Warrior")].skills = {"Blizzard"};
        QCOMPARE(ordersOf(document, 2, "me.skills = {}"),
                 "MAI: The game does not let Warrior learn Blizzard. Check the skill's code and level.\n/");
    }

    void buffsAndTransformationsAreSensed() {
        const QString say =
            "message(choose(hasBuff(`Divine Shield`), `shield`, choose(hasBuff(`Metamorphosis`), `demon`, "
            "choose(hasBuff(`Divine Shield`, foe), `foe`, `none`))))";
        QCOMPARE(ordersOf(doing({say + "|cast(`Divine Shield`)", say}), 2, {}), "none\nshield\ndivineshield/");
        QCOMPARE(ordersOf(doing({"cast(`Metamorphosis`)", say, say}), 3, {}), "none\ndemon\nmetamorphosis//");
        QCOMPARE(ordersOf(doing({say}), 1, "foe.buff = 'BHds'"), "foe");

        Document document = doing({say});
        QCOMPARE(codegen::generate("warcraft3", document, 0).notices, QStringList());
        document.skills[indexNamed(document.skills, "Divine Shield")].buffCode.clear();
        document.kinds[indexNamed(document.kinds, "Demon")].code = "Edem";
        const QStringList notices = codegen::generate("warcraft3", document, 0).notices;
        QCOMPARE(notices.filter("Buff code").size(), 2);
        QCOMPARE(ordersOf(document, 1, "me.code = 'Edem'"), "none");
    }
};

SANDTABLE_TEST(Warcraft3OrdersTest)
#include "warcraft3_orders_test.moc"
