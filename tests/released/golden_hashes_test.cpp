#include "base/lists.h"
#include "formats/open_file.h"
#include "released/released_files.h"
#include "sim/hash.h"
#include "sim/simulation.h"
#include "support/test.h"

#include <QCryptographicHash>

using namespace sandtable;

namespace {

struct Golden {
    const char* file;
    const char* scenario;
    double seconds;      ///< The scenario's own, but for the crowd, which would take too long.
    const char* changes; ///< Of the changes of state: see changeLine(). The release's own, but for the crowd.
    const char* hash;    ///< As `sandtable run FILE --scenario NAME --seconds S` prints it.
};

// A failure here means that users' documents no longer run as they did, which is a fault unless it is the very purpose
// of the change. Reorganising the engine, its memory or the world's records is never a reason to pin afresh, nor is
// another compiler, library or processor.
//
// When a rule of the world or of machines is changed on purpose, raise sim::rulesVersion. When hashOf() is to cover
// something else, raise sim::hashVersion; `changes` must then stay as they are. Either way saved runs will say that
// they are older: see debug/replays.cpp. Then copy the new values from this test's failures, and put the
// reason here and in the commit.
//
// Hash version 2: what can be observed, instead of the bytes of the world.
// Rules version 2: our own sine and cosine, exact percentages, and 0 for arithmetic without an answer.
// Rules version 3: paths on large maps, and pushing in dense crowds. Only the crowd has a large map, and changed.
constexpr std::pair pinnedVersions{2, 3};
const std::vector<Golden> goldens{
    {"566fde1/army.sandtable", "Two mines", 600, "b6b36e6fc45b7619", "cd761be64e9bb54a"},
    {"566fde1/army.sandtable", "The castle falls", 300, "7a61215fbddfa164", "abf54dce171f8f2c"},
    {"566fde1/boss.sandtable", "The lair", 45, "8b074da360834edb", "713cbc53cceb1fb8"},
    {"566fde1/crowd.sandtable", "Five fields", 10, "ff72cad800fc7d68", "69e4810fb10748d5"},
    {"566fde1/guard.sandtable", "The jewel", 40, "9419d53c63b20182", "a8a9cfd4aa4fd57f"},
    {"566fde1/hero.sandtable", "Three against three", 120, "2a58073f5ca153b4", "992e1f92111078f9"},
    {"566fde1/monster.sandtable", "The monster flees", 14, "58a5f55eae5119af", "f942fe0e234a54ba"},
    {"566fde1/monster.sandtable", "The player falls", 20, "815b35659a6ce3d9", "9f231211eafe8f5b"},
    {"566fde1/offensive-army.sandtable", "Peace, then war", 600, "dd6a252bb738c563", "71f2bc4e1061f3a3"},
    {"566fde1/squad.sandtable", "Arena", 60, "75cf286851f9951e", "b4d15548049ed99c"},
    {"566fde1/steering.sandtable", "Direct and steering", 40, "aebb48d02a9b5d77", "dca98716654ab15d"},
    {"566fde1/steering.sandtable", "A crowd", 20, "400d06ac1ee4a120", "1a43b362a3c10f32"},
    {"566fde1/tactics.sandtable", "The U-shaped wall", 16, "de036bbf1b2e1be7", "1a3b4ecd36da5951"},
    {"566fde1/tactics.sandtable", "Skirmish", 40, "db5fa2724a3157c2", "b78d4e4bb28a6db7"},
    {"566fde1/tactics.sandtable", "Boxed in", 3, "b45e4928d0315093", "4d914101eb29aee5"},
    {"566fde1/villager.sandtable", "Arena", 60, "ec972908de860a25", "2094b39b5ceabc8b"},
    {"566fde1/waves.sandtable", "Hold the road", 60, "91b46189c97646e9", "e65d7d749d8d6692"},
    {"566fde1/waves.sandtable", "No time to lose", 60, "15946a35bc91ddbf", "048fbb46a6b50dee"},
};

QString changeLine(const sim::Simulation& simulation, const sim::Happening& change) {
    const auto name = [&](int state) {
        return state == engine::none ? QString() : simulation.programOf(change.agent)->nameOf(state);
    };
    return QStringList{QString::number(change.time), simulation.nameOf(change.agent), name(change.first),
                       name(change.second)}
               .join('\t') +
           '\n';
}

} // namespace

class GoldenHashesTest : public QObject {
    Q_OBJECT

private slots:
    void everyReleasedScenarioIsPinned() {
        QCOMPARE(std::pair(sim::hashVersion, sim::rulesVersion), pinnedVersions);
        QStringList released;
        for (const QString& file : test::releasedFiles({"*.sandtable"}))
            for (const QString& scenario : namesOf(openFile(test::releasedPath(file)).document.scenarios))
                released << file + ": " + scenario;
        QStringList pinned;
        for (const Golden& golden : goldens)
            pinned << QString(golden.file) + ": " + golden.scenario;
        QCOMPARE(pinned, released);
    }

    void runsAsPinned_data() {
        QTest::addColumn<int>("row");
        for (int row = 0; row < countOf(goldens); ++row)
            QTest::addRow("%s: %s", goldens[row].file, goldens[row].scenario) << row;
    }

    void runsAsPinned() {
        QFETCH(int, row);
        const Golden& golden = goldens[row];
        const Document document = openFile(test::releasedPath(golden.file)).document;
        const Scenario& scenario = *findNamed(document.scenarios, golden.scenario);
        const sim::SetupResult made = sim::makeSetup(document, scenario);
        QVERIFY(made.setup);
        sim::Simulation simulation(made.setup, scenario.seed);
        QCryptographicHash changes(QCryptographicHash::Sha256);
        while (simulation.now() < toMilliseconds(golden.seconds)) {
            simulation.step();
            for (const sim::Happening& happening : simulation.happenings())
                if (happening.kind == sim::Happening::Kind::Change)
                    changes.addData(changeLine(simulation, happening).toUtf8());
        }
        QCOMPARE(changes.result().left(8).toHex(), golden.changes);
        QCOMPARE(sim::hashOf(simulation.world()), golden.hash);
    }
};

SANDTABLE_TEST(GoldenHashesTest)
#include "golden_hashes_test.moc"
