#include "base/files.h"
#include "base/lists.h"
#include "formats/maps/maps.h"
#include "sim/economy.h"
#include "sim/waves.h"
#include "support/files.h"
#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

class WaveTest : public QObject {
    Q_OBJECT

    using Appearance = std::pair<QString, Milliseconds>;

    static QList<Appearance> appearances(Trial& trial, double seconds) {
        QList<Appearance> seen;
        trial.runUntil(
            [&] {
                for (const sim::Happening& happening : trial.simulation.happenings())
                    if (happening.kind == sim::Happening::Kind::Appeared)
                        seen << Appearance(
                            trial.simulation.setup().kinds[trial.world().units[happening.first].kind].name,
                            happening.time);
                return false;
            },
            seconds);
        return seen;
    }

private slots:
    void eachUnitAppearsAtItsTime_data() {
        QTest::addColumn<int>("rate");
        for (const int rate : {1, 7, 20, 50})
            QTest::addRow("%d ticks a second", rate) << rate;
    }

    void eachUnitAppearsAtItsTime() {
        QFETCH(int, rate);
        Document document = test::example("waves");
        document.scenarios[0].ticksPerSecond = rate;
        Trial trial(document);
        QList<Appearance> wanted;
        for (const int loop : {0, 16'800})
            for (const auto& [kind, count, first, interval] : {std::tuple("Jeep", 5, 1000, 600),
                                                               {"Soldier", 10, 4000, 200},
                                                               {"Jeep", 4, 9000, 600},
                                                               {"Tank", 3, 11'400, 1400},
                                                               {"Jeep", 2, 15'600, 600}})
                for (int unit = 0; unit < count; ++unit) {
                    const int tick = ((loop + first + unit * interval) * rate + 999) / 1000;
                    wanted << Appearance(kind, tick * 1000 / rate);
                }
        QCOMPARE(appearances(trial, 34), wanted);
        QVERIFY(std::abs(sim::secondsIntoWaves(trial.simulation.context()) - 0.4) < 1e-9 || rate == 1);
    }

    void anEndlessLoopHoldsSteadyMemory() {
        Document document = test::example("waves");
        document.kinds[0].machine = "Tower";
        document.kinds[0].sight = 0;
        Trial trial(document);
        trial.run(84);
        const sim::World early = trial.world();
        trial.run(168);
        const sim::WaveProgress& waves = trial.world().waves;
        QCOMPARE(waves.appeared, 15 * 24);
        QVERIFY(waves.kills > 100 && waves.leaks > 10 && waves.onTheMap() < 30);
        QVERIFY(trial.world().units.size() <= early.units.size() + 4);
        QVERIFY(trial.world().agents.size() <= early.agents.size() + 4);
    }

    void towersPlacedDuringTheRunCostGoldAndStopLeaks() {
        Trial without(test::example("waves"));
        Trial trial(test::example("waves"));
        const int gun = indexNamed(trial.simulation.setup().kinds, "Gun tower");
        const auto why = [&](QPointF point) { return sim::whyNotBuilt(trial.simulation.context(), gun, 0, point); };
        QCOMPARE(why({3.5, 8.5}), "Nothing can be built on Road.");
        QCOMPARE(why({11.2, 12.2}), "Something stands there.");
        for (const double y : {5.5, 7.5, 9.5, 10.5})
            trial.simulation.command({.kind = sim::Command::Kind::Build, .point = {11.2, y}, .index = gun});
        QCOMPARE(why({11.5, 10.5}), "There is not enough gold.");
        QCOMPARE(trial.world().units.size(), 5U);
        trial.run(15);
        trial.simulation.command({.kind = sim::Command::Kind::Build, .point = {24, 11}, .index = gun});
        trial.run(30);
        without.run(45);
        QVERIFY(trial.world().waves.leaks * 2 < without.world().waves.leaks);
        QVERIFY(trial.world().resources[0] > 100);
    }

    void aMachineStartsTheNextWaveEarly() {
        Trial trial(test::example("waves"), 1);
        QVERIFY(trial.runUntil([&] { return trial.world().waves.begun == 2; }, 20));
        QCOMPARE(trial.world().waves.kills, 8);
    }

    void wavesAreEditedDuringARun() {
        Document document = test::example("waves");
        Trial trial(document);
        trial.run(2);
        document.scenarios[0].waves = {{.start = {"West"}, .goal = {"Base"}, .groups = {{"Jeep", 1}, {"Tank", 2, 1}}}};
        document.scenarios[0].loopWaves = false;
        QVERIFY(sim::canAdopt(trial.simulation.setup(), document));
        trial.simulation.command(sim::Command::adopting(sim::remakeSetup(trial.simulation.setup(), document).setup));
        QCOMPARE(appearances(trial, 20), (QList<Appearance>{{"Tank", 2200}, {"Tank", 3200}}));
    }

    void aLoopThatTakesNoTimeDoesNotHang() {
        Document document = test::example("waves");
        document.scenarios[0].waves = {Wave()};
        Trial trial(document);
        trial.run(1);
        QVERIFY(trial.world().waves.begun >= 20);
    }

    void aHeroAndAnArmyHoldAnImportedMapAgainstWaves() {
        const QTemporaryDir folder;
        QString tiles;
        for (int cell = 0; cell < 30 * 11; ++cell)
            tiles += cell % 30 == 12 && std::abs(cell / 30 - 5) > 1 ? "1," : "0,";
        writeFile(
            folder.filePath("pass.tmx"),
            ("<map orientation='orthogonal' width='30' height='11' tilewidth='8' tileheight='8'>"
             "<layer name='Cliffs' width='30' height='11'><data encoding='csv'>" +
             tiles +
             "</data></layer><objectgroup>"
             "<object name='Camp' x='12' y='12'/><object name='Village' x='216' y='24' width='16' height='40'/>"
             "<object name='NorthRound' x='120' y='30'><polyline points='0,0 0,30'/></object></objectgroup></map>")
                .toUtf8());
        Document document = test::example("hero");
        Scenario scenario = importMap(folder.filePath("pass.tmx"), {"Cliffs"}).document.scenarios[0];
        Machine guard = test::machineFrom(R"("controls": "army", "states": [{"name": "Hold", "do": ["defend"]}])");
        guard.id = nextId(document.machines);
        document.machines << guard;
        scenario.teams = {{"Blue"}, {"Raiders"}};
        scenario.diplomacy = {{"Blue", "Raiders", Stance::NeutralHostile}};
        scenario.waveTeam = "Raiders";
        scenario.waves = {{1, {"Camp"}, {"Village"}, {{"Wolf", 8, 3}}}};
        scenario.pieces
            << Piece{.id = 3, .name = "Mira", .kind = "Mage", .team = "Blue", .at = {18, 5}, .machine = "Hero"}
            << Piece{.id = 4,
                     .name = "Guard",
                     .type = PieceType::Army,
                     .team = "Blue",
                     .at = {19, 5},
                     .radius = 5,
                     .machine = "M",
                     .strength = 4,
                     .troops = QStringList(4, "Ogre")};
        document.scenarios = {scenario};
        Trial trial(document);
        QSet<bool> hitters;
        QVERIFY(trial.runUntil(
            [&] {
                for (const sim::Happening& happening : trial.simulation.happenings())
                    if (happening.kind == sim::Happening::Kind::Hit)
                        hitters << (trial.world().units[happening.first].army == 0);
                return trial.world().waves.kills + trial.world().waves.leaks == 8;
            },
            60));
        QVERIFY(trial.world().waves.kills >= 4);
        QCOMPARE(hitters.size(), 2);
        QVERIFY(trial.log.contains("Mira: casts Blizzard") && trial.unit("Mira").level > 1);
    }
};

SANDTABLE_TEST(WaveTest)
#include "wave_test.moc"
