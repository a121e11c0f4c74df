#include "base/files.h"
#include "base/lists.h"
#include "codegen/generate.h"
#include "harness.h"
#include "sim/heroes.h"
#include "sim/simulation.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

namespace {

constexpr double warcraftScale = 128;

QString exactly(double number) {
    return QString::number(number, 'g', 17);
}

QString warcraftPoint(QPointF position) {
    return "x = " + exactly(position.x() * warcraftScale) + ", y = " + exactly(-position.y() * warcraftScale);
}

/// What the game would say of a unit. Carried items are numbered after those on the ground.
QString warcraftUnit(const sim::Simulation& run, const sim::Unit& unit) {
    const sim::Setup& setup = run.setup();
    const UnitKind& kind = setup.kinds[unit.kind];
    QString text = QString("{ code = '%1', owner = %2, %3, hero = %4, dead = %5, level = %6, busy = %7, ")
                       .arg(kind.code, QString::number(kind.hero ? unit.team : 24), warcraftPoint(unit.position),
                            literalText(kind.hero), literalText(!unit.isAlive()), QString::number(unit.level),
                            literalText(unit.order.task != sim::Task::Idle));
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

    test::Workshop m_workshop;

    /// `script` runs with `Mock`, `pictures` and the export at hand.
    QString run(const Document& document, const QString& pictures, const QString& script) const {
        const codegen::Generated generated = codegen::generate("warcraft3", document, 0);
        m_workshop.write("export.lua", generated.code);
        m_workshop.write("mock.lua", QString::fromUtf8(readFile(test::sourcePath("tests/data/games/warcraft3.lua"))));
        QString places;
        for (const Piece& piece : document.scenarios.value(0).pieces) {
            places += piece.type == PieceType::Route ? QString("HeroAI.places.%1 = {").arg(piece.name)
                                                     : QString("local _ = {");
            for (const QPointF point : piece.allPoints())
                places += '{' + warcraftPoint(point) + "}, ";
            places += "}\n";
        }
        m_workshop.write("main.lua", "local Mock = dofile('mock.lua')\ndofile('export.lua')\n" + places +
                                         "local pictures = {" + pictures + "}\n" + script);
        return m_workshop.run("lua5.3", {"main.lua"});
    }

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
            QCOMPARE(run(document, pictures, R"(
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

    void skillsAreAimedByTheirTargetType_data() {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("orders");
        QTest::newRow("unit") << "cast(\"Storm Bolt\", foe)" << "1 thunderbolt units 2";
        QTest::newRow("unit, at a point") << "cast(\"Storm Bolt\", home)" << "";
        QTest::newRow("a heal at an enemy") << "cast(\"Holy Light\", foe)" << "";
        QTest::newRow("area") << "cast(\"Blizzard\", foe)" << "1 blizzard point";
        QTest::newRow("point or unit, at a unit") << "cast(\"Shockwave\", foe)" << "1 shockwave units 2";
        QTest::newRow("point or unit, at a point") << "cast(\"Shockwave\", home)" << "1 shockwave point";
        QTest::newRow("none") << "cast(\"War Stomp\")|attack(foe)" << "1 stomp";
        QTest::newRow("the last order counts") << "attack(foe)|moveTo(foe)" << "1 851986 point";
        QTest::newRow("learning and items")
            << "learn()|useItem(\"health\")|attack(foe)" << "1 learn AOws;1 use phea;1 851983 units 2";
        QTest::newRow("picking up") << "pickUp(nearestItem)" << "1 851971 items 1";
    }

    void skillsAreAimedByTheirTargetType() {
        QFETCH(QString, statement);
        QFETCH(QString, orders);
        Document document = test::example("hero");
        document.machines = {test::machineFrom(R"json("controls": "unit", "states": [{"name": "A"}],
            "inputs": [{"name": "foe", "type": "unit", "preview": "nearest(enemies)"}])json")};
        document.machines[0].name = "Hero";
        document.machines[0].states.edit(1).enter = statement.split('|');
        const QString picture = R"({ items = { { code = 'phea', x = 9, y = 9, lies = true } }, units = {
            { code = 'Otch', owner = 0, x = 0, y = 0, hero = true, mana = 99, points = 1, pockets = { 1, 0, 0, 0, 0, 0 },
              skills = setmetatable({}, { __index = function() return { rank = 1, wait = 0, cost = 5 } end }) },
            { code = 'Hpal', owner = 1, x = 200, y = 0 } } })";
        QCOMPARE(
            run(document, picture,
                "Mock.show(pictures[1]) HeroAI.add(Mock.unit(1)) Mock.tick() print(table.concat(Mock.orders, ';'))"),
            orders);
    }

    void aUnitThinksAsSoonAsItIsAdded() {
        const Document document{{test::machineFrom(R"j("controls": "unit", "interval": 1,
            "actions": [{"name": "say", "parameters": [{"name": "x", "type": "number"}]}],
            "states": [{"name": "A", "do": ["say(time)"], "transitions": [{"on": "hello", "do": ["say(-1)"]}]}])j")}};
        QCOMPARE(run(document, {}, R"(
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
        QTest::newRow("cancelled") << move << "MAI.send(Mock.unit(1), 'quit')" << "Going Going Lost 1 851972";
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
        QCOMPARE(run(document, {},
                     R"(
            local me, foe = { code = 'Hpal', owner = 0, x = 0, y = -128 }, { code = 'Hpal', owner = 1, x = 99, y = 0 }
            local said, answer = {}, nil
            local function tick() Mock.tick() table.insert(said, MAI.statesOf(Mock.unit(1))[1]) end
            MAI.host.DigStatus = function() return answer end
            Mock.show({ units = { me, foe } }) MAI.add(Mock.unit(1)) tick()
            me.order = tonumber((Mock.orders[1] or ""):match(' (%d+)')) tick()
            Mock.orders = {} )" +
                         change + R"( tick()
            print(table.concat(said, " ") .. " " .. table.concat(Mock.orders)))"),
                 outcome);
    }

    void aClaimPassesOnWhenItsHolderDiesOrIsRemoved() {
        const Document document{{test::machineFrom(R"j("controls": "unit", "interval": 1, "states": [
            {"name": "Wait", "transitions": [{"to": "Fire"}]}, {"name": "Fire", "claim": "\u0022token\u0022"}])j")}};
        QCOMPARE(run(document, {}, R"(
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
        QVERIFY(run(document, {},
                    "Mock.show({ units = { { code = 'Hpal', owner = 0, x = 0, y = 0 } } }) "
                    "MAI.add(Mock.unit(1), { sigth = 1 }) Mock.tick()")
                    .endsWith("M: there is no parameter sigth"));
    }

    void usersTextStaysTextAndHasNoPercentSign() {
        Machine machine = test::awkwardMachine();
        machine.note += " 100% \n]] error('escaped')";
        const QString code = codegen::generate("warcraft3", {{machine}}, 0).code;
        QVERIFY(!code.isEmpty() && !code.contains('%'));
        QCOMPARE(run({{machine}}, {}, R"(
            Mock.show({ units = { { code = 'Hpal', owner = 0, x = 0, y = 0 } } })
            function GetRandomInt(low) return low end
            for name, value in pairs(_G) do
                if name:sub(-2) == "AI" then value.add(Mock.unit(1)) Mock.tick() Mock.tick() print(#value.statesOf(Mock.unit(1)) > 0) end
            end)"),
                 "true");
    }

    void whatTheGameLacksIsNamedWithItsState() {
        const Document document = test::example("hero");
        const std::vector<Problem> errors = codegen::generate("warcraft3", document, 1).errors;
        QCOMPARE(errors.size(), 1U);
        QVERIFY(errors[0].message.contains("“attacker”"));
        QCOMPARE(document.machines[1].states[errors[0].states.first()].name, "Guard");
    }
};

SANDTABLE_TEST(Warcraft3Test)
#include "warcraft3_test.moc"
