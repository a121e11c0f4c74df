#include "base/lists.h"
#include "sim/buffs.h"
#include "sim/heroes.h"
#include "sim/simulation.h"
#include "support/test.h"
#include "warcraft3_map.h"

using namespace sandtable;
using test::runInWarcraft;
using test::warcraftPoint;

namespace {

QString exactly(double number) {
    return QString::number(number, 'g', 17);
}

/// What the game would say of a unit. Carried items are numbered after those on the ground.
QString warcraftUnit(const sim::Simulation& run, const sim::Unit& unit) {
    const sim::Setup& setup = run.setup();
    const UnitKind& kind = setup.kinds[unit.ownKind];
    QString text = QString("{ code = '%1', owner = %2, %3, hero = %4, dead = %5, level = %6, busy = %7, ")
                       .arg(setup.kinds[unit.kind].code, QString::number(kind.hero ? unit.team : 24),
                            warcraftPoint(unit.position), literalText(kind.hero), literalText(!unit.isAlive()),
                            QString::number(unit.level), literalText(unit.order.task != sim::Task::Idle));
    for (const sim::Buff& buff : sim::buffsOn(run.world(), unit))
        text += QString("buff = '%1', ").arg(setup.skills[buff.skill].buffCode);
    text += QString("life = %1, maxLife = %2, mana = %3, maxMana = %4, points = %5, skills = {")
                .arg(exactly(unit.health), exactly(unit.maxHealth), exactly(unit.mana), exactly(unit.maxMana),
                     QString::number(kind.hero ? unit.level - run.world().heroes[unit.hero].learned : 0));
    for (int place = 0; place < kind.skills.size(); ++place) {
        const Skill& skill = *findNamed(setup.skills, kind.skills[place]);
        const sim::Hero& hero = run.world().heroes[unit.hero];
        const bool waits = hero.skillsReadyAt[place] > run.now() || run.context().isStunned(unit);
        text += QString("%1 = { rank = %2, wait = %3, cost = %4 }, ")
                    .arg(skill.code)
                    .arg(hero.ranks[place])
                    .arg(waits)
                    .arg(skill.cost);
    }
    text += "}, pockets = {";
    for (int pocket = 0; kind.hero && pocket < sim::pocketCount; ++pocket) {
        const int row = run.world().heroes[unit.hero].pockets[pocket];
        text += QString::number(row == engine::none ? 0 : countOf(setup.itemPieces) + row + 1) + ", ";
    }
    return text + "} },\n";
}

QString warcraftPicture(const sim::Simulation& run) {
    const sim::Setup& setup = run.setup();
    QString text = "{ units = {\n";
    for (const sim::Unit& unit : run.world().units)
        text += warcraftUnit(run, unit);
    text += "}, items = {\n";
    for (const int piece : setup.itemPieces)
        text += QString("{ code = '%1', %2, lies = %3 },\n")
                    .arg(findNamed(setup.items, setup.piece(piece).kind)->code, warcraftPoint(setup.piece(piece).at),
                         literalText(run.world().pieceStates[piece].taken == 0));
    for (const ItemKind& item : setup.items)
        text += QString("{ code = '%1', x = 0, y = 0 },\n").arg(item.code);
    return text + "} },\n";
}

/// The states of the six heroes, who come first on the map.
QString heroStates(const sim::Simulation& run) {
    QStringList states;
    for (int agent = 0; agent < 6; ++agent)
        states << (run.world().agents[agent].stopped ? QString()
                                                     : run.programOf(agent)->nameOf(engine::activeLeaves(
                                                           *run.programOf(agent), run.memoryOf(agent))[0]));
    return states.join(',');
}

} // namespace

class Warcraft3Test : public QObject {
    Q_OBJECT

private slots:
    void heroesDecideAsInThePreview() {
        Document document = test::example("hero");
        // A revived hero's machine restarts between two seconds in the preview, and on the next in the game.
        for (Piece& piece : document.scenarios[0].pieces)
            piece.respawn = piece.machine == "Hero" ? Piece().respawn : piece.respawn;
        QSet<QString> seen;
        for (const int seed : {1, 2, 3}) {
            sim::Simulation simulation(sim::makeSetup(document, document.scenarios[0]).setup, seed);
            QString pictures;
            QStringList expected;
            while (simulation.now() < 120'000) {
                const bool thinks = simulation.now() % 1000 == 0;
                pictures += thinks ? warcraftPicture(simulation) : QString();
                simulation.step();
                if (thinks)
                    seen += QSet<QString>{expected.emplace_back(heroStates(simulation))};
            }
            QCOMPARE(runInWarcraft(document, "local pictures = {" + pictures + R"(}
                Mock.show(pictures[1])
                HeroAI.addHeroesOf(0)
                HeroAI.addHeroesOf(1)
                for _, picture in ipairs(pictures) do
                    Mock.show(picture)
                    Mock.tick()
                    local states = {}
                    for hero = 1, 6 do states[hero] = HeroAI.statesOf(Mock.unit(hero))[1] or "" end
                    print(table.concat(states, ","))
                end
                assert(Mock.objects == 3 and Mock.interval == 1, "it leaks"))")
                         .split('\n'),
                     expected);
        }
        for (const QString& rule : stateNames(document.machines[0]).mid(1))
            QVERIFY2(seen.values().join(',').contains(rule), qPrintable(rule));
    }

    void aUnitThinksAsSoonAsItIsAdded() {
        const Document document{{test::machineFrom(R"j("controls": "unit", "interval": 1,
            "actions": [{"name": "say", "parameters": [{"name": "x", "type": "number"}]}],
            "states": [{"name": "A", "do": ["say(time)"], "transitions": [{"on": "hello", "do": ["say(-1)"]}]}])j")}};
        QCOMPARE(runInWarcraft(document, R"(
            local said = {}
            MAI.host.say = function(agent, x) table.insert(said, (agent.unit == Mock.unit(1) and "a" or "b") .. string.format("%g", x)) end
            local function tick() local now = Mock.tick() print(string.format("%g:", now) .. table.concat(said, " ")) said = {} end
            Mock.show({ units = { { code = 'Hpal', owner = 0, x = 0, y = 0 }, { code = 'Hpal', owner = 0, x = 0, y = 0 } } })
            MAI.add(Mock.unit(1)) MAI.send(Mock.unit(1), "hello") tick() tick()
            Mock.wait(0.25) MAI.add(Mock.unit(2)) tick() tick() tick())"),
                 "0:a-1 a0\n1:a1\n1.25:b0\n2:a2 b0.75\n3:a3 b1.75");
    }

    void aTaskEndsWithItsOrder_data() {
        QTest::addColumn<QString>("task");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("outcome");
        const QString move = "moveTo(offset(position, 3, 1))";
        QTest::newRow("arrived") << move << "me.order, me.x, me.y = 0, 384, -256" << "Going Going Won";
        QTest::newRow("no way") << move << "me.order, me.x, me.y = 0, 384, 256" << "Going Going Lost";
        QTest::newRow("no goal") << "moveTo(nowhere)" << "" << "Lost Lost Lost";
        QTest::newRow("cancelled") << move << "MAI.send(Mock.unit(1), 'quit')" << "Going Going Lost 1 stop";
        QTest::newRow("replaced") << move << "MAI.send(Mock.unit(1), 'halt') Mock.tick() me.order = 0 Mock.orders = {}"
                                  << "Going Going Lost";
        QTest::newRow("the order of a preview") << "Kill()" << "foe.dead = true" << "Going Going Won";
        QTest::newRow("no order") << "Dig()" << "" << "Going Going Won";
        QTest::newRow("the script's answer") << "Dig()" << "answer = 'failed'" << "Going Going Lost";
    }
    void aTaskEndsWithItsOrder() {
        QFETCH(QString, task);
        QFETCH(QString, change);
        QFETCH(QString, outcome);
        const Document document{{test::machineFrom(QString(R"j("controls": "unit", "interval": 1,
            "actions": [{"name": "Dig", "previewSeconds": 2}, {"name": "Kill", "preview": ["attack(nearest(enemies))"]}],
            "states": [{"name": "Going", "task": "%1", "transitions": [{"when": "succeeded", "to": "Won"},
                          {"when": "failed", "to": "Lost"}, {"on": "quit", "to": "Lost"}, {"on": "halt", "do": ["stop()"]}]},
                       {"name": "Won"}, {"name": "Lost"}])j")
                                                       .arg(task))}};
        QCOMPARE(runInWarcraft(document,
                               R"(
            local me, foe = { code = 'Hpal', owner = 0, x = 0, y = -128 }, { code = 'Hpal', owner = 1, x = 99, y = 0 }
            local said, answer = {}, nil
            local function tick() Mock.tick() table.insert(said, MAI.statesOf(Mock.unit(1))[1]) end
            MAI.host.DigStatus = function() return answer end
            Mock.show({ units = { me, foe } }) MAI.add(Mock.unit(1)) tick()
            tick()
            Mock.orders = {} )" + change +
                                   R"( tick()
            print(table.concat(said, " ") .. " " .. table.concat(Mock.orders)))"),
                 outcome);
    }

    void aClaimPassesOnWhenItsHolderDiesOrIsRemoved() {
        const Document document{{test::machineFrom(R"j("controls": "unit", "interval": 1, "states": [
            {"name": "Wait", "transitions": [{"to": "Fire"}]}, {"name": "Fire", "claim": "\u0022token\u0022"}])j")}};
        QCOMPARE(runInWarcraft(document, R"(
            local units = {}
            for index = 1, 4 do units[index] = { code = 'Hpal', owner = index < 4 and 0 or 1, x = 0, y = 0 } end
            local function tick()
                Mock.tick()
                local said = ""
                for index = 1, 4 do said = said .. (MAI.statesOf(Mock.unit(index))[1] or "-"):sub(1, 1) end
                print(said)
            end
            Mock.show({ units = units })
            for index = 1, 4 do MAI.add(Mock.unit(index)) end
            tick() units[1].dead = true tick() MAI.remove(Mock.unit(2)) tick())"),
                 "FWWF\n-FWF\n--FF");
    }

    void aTaskThatTheGameCannotFollowIsNamed() {
        const Machine machine = test::machineFrom(R"j("controls": "unit",
            "actions": [{"name": "Run", "preview": ["fleeFrom(home)"]}], "states": [{"name": "A", "task": "Run()"}])j");
        const std::vector<Problem> errors = codegen::generate("warcraft3", {{machine}}, 0).errors;
        QCOMPARE(errors.size(), 1U);
        QVERIFY(errors[0].message.contains("“fleeFrom”") && errors[0].message.contains("“Run”"));
        QCOMPARE(machine.states[errors[0].states.first()].name, "A");
    }

    void aMisspeltParameterIsReported() {
        const Document document{{test::machineFrom(R"("states": [{"name": "A"}])")}};
        QVERIFY(runInWarcraft(document, "Mock.show({ units = { { code = 'Hpal', owner = 0, x = 0, y = 0 } } }) "
                                        "MAI.add(Mock.unit(1), { sigth = 1 }) Mock.tick()")
                    .endsWith("M: there is no parameter sigth"));
    }

    void usersTextStaysTextAndHasNoPercentSign() {
        Machine machine = test::awkwardMachine();
        machine.note += " 100% \n]] error('escaped')";
        const QString code = codegen::generate("warcraft3", {{machine}}, 0).code;
        QVERIFY(!code.isEmpty() && !code.contains('%'));
        QCOMPARE(runInWarcraft({{machine}}, R"(
            Mock.show({ units = { { code = 'Hpal', owner = 0, x = 0, y = 0 } } })
            function GetRandomInt(low) return low end
            for name, value in pairs(_G) do
                if name:sub(-2) == "AI" then value.add(Mock.unit(1)) Mock.tick() Mock.tick() print(#value.statesOf(Mock.unit(1)) > 0) end
            end)"),
                 "true");
    }

    void whatTheGameLacksIsNamedWithItsState() {
        const Machine machine = test::machineFrom(R"j("controls": "unit",
            "states": [{"name": "A"}, {"name": "B", "until": "pathLength(home) < 1"}])j");
        const std::vector<Problem> errors = codegen::generate("warcraft3", {{machine}}, 0).errors;
        QCOMPARE(errors.size(), 1U);
        QVERIFY(errors[0].message.contains("“pathLength”"));
        QCOMPARE(machine.states[errors[0].states.first()].name, "B");
    }

    void noEventIsLostBeforeAMachineStarts_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("the first unit") << "MAI.add(me) MAI.send(me, 'hello', 7)";
        QTest::newRow("a later unit") << "MAI.add(other) Mock.tick() MAI.add(me) MAI.send(me, 'hello', 7)";
        QTest::newRow("a revived unit")
            << "MAI.add(me) Mock.tick() units[1].dead = true Mock.tick() MAI.send(me, 'hello', 6) "
               "units[1].dead = false MAI.send(me, 'hello', 7)";
        QTest::newRow("from another machine") << "CrierAI.add(other) MAI.add(me) Mock.tick()";
    }
    void noEventIsLostBeforeAMachineStarts() {
        QFETCH(QString, script);
        const QString hello = R"j("controls": "unit", "interval": 1,
            "events": [{"name": "hello", "parameters": [{"name": "n", "type": "number"}]}], )j";
        Document document{
            {test::machineFrom(hello + R"j("states": [{"name": "A",
                               "transitions": [{"on": "hello", "when": "hello.n == 7", "to": "B"}]}, {"name": "B"}])j"),
             test::machineFrom(hello + R"j("states": [{"name": "A", "enter": ["tell(allies, 'hello', 7)"]}])j")}};
        document.machines[1].name = "Crier";
        QCOMPARE(runInWarcraft(document, R"(
            local units = { { code = 'Hpal', owner = 0, x = 0, y = 0 }, { code = 'Hpal', owner = 0, x = 0, y = 0 } }
            local me, other = Mock.unit(1), Mock.unit(2)
            Mock.show({ units = units }) )" + script +
                                             " Mock.tick() print(MAI.statesOf(me)[1])"),
                 "B");
    }

    void waitsKeepTheirLengthForHours_data() {
        QTest::addColumn<QString>("interval");
        QTest::addColumn<QString>("wait"); // Three intervals.
        QTest::newRow("whole milliseconds") << "0.701" << "2.103";
        QTest::newRow("thirds") << "0.6666666666666666" << "2";
    }
    void waitsKeepTheirLengthForHours() {
        QFETCH(QString, interval);
        QFETCH(QString, wait);
        const Document document{
            {test::machineFrom(QString(R"j("controls": "unit", "interval": %1, "actions": [{"name": "ring"}],
            "states": [{"name": "A", "transitions": [{"after": %2, "do": ["ring()"], "to": "A"}]}])j")
                                   .arg(interval, wait))}};
        QCOMPARE(runInWarcraft(document, R"(
            local thinks, last, right, wrong = 0, 0, 0, 0
            function MAI.host.ring()
                if thinks - last == 3 then right = right + 1 else wrong = wrong + 1 end
                last = thinks
            end
            Mock.show({ units = { { code = 'Hpal', owner = 0, x = 0, y = 0 } } })
            MAI.add(Mock.unit(1))
            while thinks <= 27000 do Mock.tick() thinks = thinks + 1 end
            print(right, wrong))"),
                 "9000\t0");
    }

    void theExamplesCreepsAnswerAnAttacker() {
        QCOMPARE(
            runInWarcraft(test::example("hero"), R"(
            local units = { { code = 'nwlf', owner = 24, x = 0, y = 0 }, { code = 'nwlf', owner = 24, x = -256, y = 0 },
                            { code = 'Hamg', owner = 0, x = 640, y = 0 }, { code = 'Hamg', owner = 0, x = 5000, y = 0 } }
            local function tick()
                Mock.tick()
                print(table.concat({ CreepAI.statesOf(Mock.unit(1))[1] or "-", CreepAI.statesOf(Mock.unit(2))[1], table.unpack(Mock.orders) }, " "))
                Mock.orders = {}
            end
            Mock.show({ units = units })
            CreepAI.add(Mock.unit(1)) CreepAI.add(Mock.unit(2)) tick()
            Mock.hit(2, 1, 0) Mock.hit(1, 3, 9) tick() -- A friend's spell, and a hit on someone else.
            Mock.hit(4, 1, 9) units[4].removed = true tick()
            Mock.hit(3, 1, 0) tick() tick()
            units[1].dead = true Mock.tick() units[1].dead = false tick()
            assert(Mock.objects == 4, "one trigger serves all"))"),
            "Guard Guard\nGuard Guard\nGuard Guard\nFight Guard\nFight Fight 1 attack units 3\nGuard Fight 2 attack units 3");
    }

    void onlyAMachineThatAsksForItsAttackerHasATrigger() {
        const Document document = test::example("hero");
        QVERIFY(codegen::generate("warcraft3", document, 0).code.contains("CreateTimer"));
        QVERIFY(!codegen::generate("warcraft3", document, 0).code.contains("Trigger"));
        QVERIFY(codegen::generate("warcraft3", document, 1).code.contains("CreateTrigger"));
    }

    void theMonsterAndItsPlayerFight() {
        QCOMPARE(
            runInWarcraft(test::example("monster"), R"(
            local monster = { code = 'nogr', owner = 1, x = 0, y = 0, life = 100 }
            local player = { code = 'hkni', owner = 0, x = 2000, y = 0 }
            local function tick()
                for _ = 1, 4 do Mock.tick() end -- Two thinks each.
                print(table.concat({ MonsterAI.statesOf(Mock.unit(1))[1], PlayerAI.statesOf(Mock.unit(2))[1] or "-", table.unpack(Mock.orders) }, " "))
                Mock.orders = {}
            end
            Mock.show({ units = { monster, player } })
            MonsterAI.units.Player = Mock.unit(2)
            MonsterAI.add(Mock.unit(1)) PlayerAI.add(Mock.unit(2)) tick()
            player.x = 100 tick()
            player.dead = true tick())"),
            "Patrol Explore 1 move point 2 move point\nGrrr!\nAttack Fight 1 attack units 2 2 attack units 1\nPatrol - 1 move point");
    }

    void namedThingsExistUntilTheyAreGone() {
        const Document document{{test::machineFrom(R"j("controls": "unit", "interval": 1,
            "actions": [{"name": "say", "parameters": [{"name": "there", "type": "bool"}, {"name": "away", "type": "number"}]}],
            "states": [{"name": "A", "do": ["say(exists('It'), min(99, distanceTo(place('It'))))"]}])j")}};
        QCOMPARE(codegen::generate("warcraft3", document, 0).notices.filter("`units`").size(), 1);
        QCOMPARE(
            runInWarcraft(document, R"(
            local unit, item = { code = 'Hpal', owner = 0, x = 128, y = 0 }, { code = 'phea', x = 256, y = 0, lies = true }
            function MAI.host.say(_, there, away) print(string.format("%s %g", there, away)) end
            Mock.show({ units = { { code = 'Hpal', owner = 0, x = 0, y = 0 }, unit }, items = { item } })
            MAI.add(Mock.unit(1)) Mock.tick()
            MAI.units.It = false Mock.tick()
            MAI.units.It = Mock.unit(2) Mock.tick() unit.dead = true Mock.tick() unit.removed = true Mock.tick()
            MAI.units.It, MAI.items.It = nil, Mock.item(1) Mock.tick() item.lies = false Mock.tick()
            MAI.items.It, MAI.places.It = nil, { { x = 384, y = 0 } } Mock.tick())"),
            "MAI: Nothing in units, items or places is called It\nfalse 99\ntrue 1\nfalse 1\nfalse 99\ntrue 2\nfalse 99\ntrue 3");
    }
};

SANDTABLE_TEST(Warcraft3Test)
#include "warcraft3_test.moc"
