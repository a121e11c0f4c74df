#include "random_host.h"
#include "rig.h"
#include "support/random_machine.h"
#include "support/test.h"

using namespace sandtable;

namespace {

/// A think that is observed takes no shortcut.
struct Bystander : engine::Observer {
    void began(engine::ConstMemory /*memory*/, engine::Evaluator& /*evaluator*/, Milliseconds /*now*/) override {}
    void examined(int /*transition*/, bool /*lacksEvent*/, bool /*isEnabled*/) override {}
    void bid(const Bid& /*bid*/, int /*busyRule*/) override {}
    void picked(int /*rule*/, engine::Value /*member*/) override {}
    void dropped(int /*transition*/) override {}
    void ended() override {}
};

/// Runs a machine with and without shortcuts. Gives how many thinks took one, or -1 if the two ever differ.
int shortcutsTaken(const Machine& machine, int thinks) {
    const auto program = engine::compile(machine).program;
    const engine::Shortcuts shortcuts(*program);
    engine::Runner runner(*program);
    Bystander bystander;
    test::RandomHost quick(*program);
    test::RandomHost full(*program);
    full.watcher = &bystander;
    std::vector<engine::Value> ofQuick = test::freshMemory(*program);
    std::vector<engine::Value> ofFull = ofQuick;
    runner.start(ofQuick, quick, 0);
    runner.start(ofFull, full, 0);
    int taken = 0;
    for (int think = 0; think < thinks; ++think) {
        runner.setMuted(think % countOf(program->states), think % 7 == 0);
        test::postSometimes(*program, ofQuick, think);
        test::postSometimes(*program, ofFull, think);
        taken += shortcuts.starts.at(std::bit_width(ofQuick[0].bits)).bits == ofQuick[0].bits ? 1 : 0;
        runner.think(ofQuick, quick, think * 100);
        runner.think(ofFull, full, think * 100);
        if (ofQuick != ofFull || quick.source.state != full.source.state)
            return -1;
    }
    return taken;
}

QString regions(const QStringList& names) {
    return QString(
               R"j("states": [{"name": "P", "kind": "parallel", "do": ["say('in')"], "states": [{"name": "%1"}]}])j")
        .arg(names.join(R"("}, {"name": ")"));
}

QString nested(int levels) {
    QString states = R"j({"name": "Leaf", "do": ["say('in')"]})j";
    for (int level = 1; level < levels; ++level)
        states = QString(R"({"name": "L%1", "states": [%2]})").arg(level).arg(states);
    return states;
}

} // namespace

class ShortcutsTest : public QObject {
    Q_OBJECT

private slots:
    void theyDoWhatTheGeneralRulesDo() {
        int taken = 0;
        for (int seed = 1; seed <= 600; ++seed) {
            const int own = shortcutsTaken(test::anyRandomMachine(seed), 60);
            QVERIFY2(own >= 0, qPrintable(QString("seed %1").arg(seed)));
            taken += own;
        }
        QVERIFY2(taken > 2000, qPrintable(QString::number(taken)));
    }

    void atEverySizeAroundTheEndOfAWord_data() {
        QTest::addColumn<int>("states");
        for (const int end : {64, 128, 192})
            for (int states = end - 10; states <= end + 2; ++states)
                QTest::addRow("%d", states) << states;
    }
    void atEverySizeAroundTheEndOfAWord() {
        QFETCH(int, states);
        using enum test::Recipe::Filling;
        for (const auto filling : {Siblings, Regions, Levels}) {
            for (int seed = 1; seed <= 6; ++seed) {
                const Machine machine = test::randomMachine(
                    states * 10 + seed, {.isPlain = seed > 2, .states = states, .filling = filling});
                QCOMPARE(statesInside(machine).size(), states);
                QVERIFY(engine::compile(machine).runs());
                QVERIFY2(shortcutsTaken(machine, 30) >= 0, qPrintable(QString("seed %1").arg(seed)));
            }
        }
    }

    void aWholeWordOfRegionsRuns() {
        for (int count = 60; count <= 130; ++count) {
            QStringList names;
            for (int region = 0; region < count; ++region)
                names << 'R' + QString::number(region);
            test::Rig rig(regions(names));
            QCOMPARE(rig.think(), "in > " + names.join(' '));
        }
    }

    void aWholeWordOfLevelsRuns() {
        for (int levels = 60; levels <= limits::stateLevels; ++levels)
            QCOMPARE(test::Rig("\"states\": [" + nested(levels) + ']').thinks({"", ""}), "in > Leaf | in > Leaf");
    }
};

SANDTABLE_TEST(ShortcutsTest)
#include "shortcuts_test.moc"
