#include "debug/recording.h"
#include "support/files.h"
#include "support/memory_hash.h"
#include "support/test.h"

#include <QDir>

using namespace sandtable;
using debug::Recording;
using debug::Tick;

class RecordingTest : public QObject {
    Q_OBJECT

    static debug::Recipe recipeOf(const Document& document) {
        return {sim::makeSetup(document, document.scenarios[0]).setup, 1};
    }
    static QString hashOf(const Recording& run) { return test::memoryHashOf(run.simulation().world()); }

private slots:
    void anyTickIsRestoredAndRunsOnAsBefore_data() {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples")).entryInfoList({"*.sandtable"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

    void anyTickIsRestoredAndRunsOnAsBefore() {
        QFETCH(QString, name);
        Recording run(recipeOf(test::example(name)));
        const int ticks = run.simulation().world().units.size() > 1000 ? 45 : 250;
        QStringList hashes{hashOf(run)};
        while (run.tick() < ticks) {
            run.step();
            if (run.tick() % 40 == 0)
                run.command({.kind = sim::Command::Kind::Move, .point = {5.5, static_cast<double>(run.tick()) / 40}});
            hashes << hashOf(run);
        }
        for (Tick tick = ticks - 1; tick >= 0; --tick) {
            run.seek(tick);
            QCOMPARE(hashOf(run), hashes[tick]);
            run.step();
            QCOMPARE(hashOf(run), hashes[tick + 1]);
        }
        run.seek(ticks);
        QCOMPARE(hashOf(run), hashes.last());
    }

    void theBudgetHoldsAndEveryTickCanStillBeReached() {
        const debug::Recipe recipe = recipeOf(test::example("hero"));
        const std::size_t budget = 12 * sim::bytesOf(Recording(recipe).simulation().world());
        Recording run(recipe, budget);
        QStringList hashes{hashOf(run)};
        while (run.tick() < 1500) {
            run.step();
            hashes << hashOf(run);
            QVERIFY(run.tick() % 20 != 0 || run.bytes() <= budget);
        }
        for (const Tick tick : {1499, 3, 777, 1200}) {
            run.seek(tick);
            QCOMPARE(hashOf(run), hashes[tick]);
        }
    }

    void anOrderInThePastReplacesTheFuture() {
        const debug::Recipe recipe = recipeOf(test::example("monster"));
        const sim::Command kill{.kind = sim::Command::Kind::SetHealth, .agent = 1};
        Recording run(recipe);
        run.seek(200);
        run.command({.kind = sim::Command::Kind::Move, .point = {3, 3}});
        run.seek(30);
        run.command(kill);
        QCOMPARE(run.end(), 30);
        QCOMPARE(run.history().lanes()[0].phases.size(), 1U);
        run.seek(250);
        Recording straight(recipe);
        straight.seek(30);
        straight.command(kill);
        straight.seek(250);
        QCOMPARE(hashOf(run), hashOf(straight));
        Recording byNames(run.recipe());
        byNames.seek(250);
        QCOMPARE(hashOf(byNames), hashOf(straight));
    }
};

SANDTABLE_TEST(RecordingTest)
#include "recording_test.moc"
