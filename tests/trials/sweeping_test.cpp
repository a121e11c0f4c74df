#include "formats/failure.h"
#include "formats/tables/csv.h"
#include "support/test.h"
#include "trials/range.h"
#include "trials/shards.h"

using namespace sandtable;
using namespace sandtable::trials;

class SweepingTest : public QObject {
    Q_OBJECT

    const Document m_document = test::testRange();
    const Sweep m_sweep{.seeds = 5,
                        .axes = {{"Lamp", "wait", {0.5, 2.5, 9}}, {"Thing", "health", {10, 20}}},
                        .measures = {{"lit at", {}, "inState(\"On\")", Take::TimeUntil},
                                     {"lit for", {}, "inState(\"On\")", Take::TimeWhile},
                                     {"bright", {}, "inState(\"Bright\")", Take::Highest},
                                     {"=debt", {}, "-health / 3"},
                                     {"share", {}, "inState(\"Off\")", Take::Mean},
                                     {"least", {}, "3 - time", Take::Lowest}}};

    static bool near(double a, double b) { return std::abs(a - b) < 1e-3; }

private slots:
    void measuresEveryCombination() {
        const SweepPlan plan(m_document, m_sweep);
        const QList<SweepPoint> points = plan.summary(plan.run());
        QCOMPARE(points.size(), 6);
        QCOMPARE(points[3].values, QList<double>({2.5, 20}));
        const auto means = [&](int measure) {
            QStringList texts;
            for (const SweepPoint& point : points)
                texts << QString::number(point.estimates[measure].mean, 'g', 3);
            return texts.join(' ');
        };
        QCOMPARE(means(0), "0.5 0.5 2.5 2.5 nan nan");
        QCOMPARE(means(1), "1 1 0.5 0.5 0 0");
        QCOMPARE(means(3), "-3.33 -6.67 -3.33 -6.67 -3.33 -6.67");
        QCOMPARE(means(4), "0.167 0.167 0.833 0.833 1 1");
        QCOMPARE(means(5), "0 0 0 0 0 0");
        QVERIFY(points[0].estimates[2].mean > 0 && points[0].estimates[2].mean < 1);
        QVERIFY(near(points[5].estimates[2].high, 0.4345));
    }

    void threadsAndShardsChangeNothing() {
        const SweepPlan plan(m_document, m_sweep);
        const QList<QStringList> whole = tableOfRuns(plan, plan.run({.threads = 1}));
        QCOMPARE(whole.size(), 31);
        QCOMPARE(tableOfRuns(plan, plan.run({.threads = 4})), whole);
        const SweepSettings settings = settingsOf(plan, "document");
        QStringList parts;
        for (int shard = 6; shard >= 0; --shard)
            parts << writeRows(tableOfShard(plan, plan.run({}, {shard, 7}), {shard, 7}, settings));
        const auto merged = [&](const QStringList& files) {
            ShardMerger merger(plan, settings);
            for (const QString& file : files)
                merger.add("part", readRows(file));
            return tableOfRuns(plan, merger.runs());
        };
        QCOMPARE(merged(parts), whole);
        QCOMPARE(merged({parts.join("")}), whole);
        QVERIFY(writeRows(whole).contains(",-3.33") && writeRows(whole).contains(",'=debt"));
        QVERIFY(test::failureOf([&] { merged(parts.mid(1)); }).endsWith("Run 7 is missing. It belongs to shard 7/7."));
        QCOMPARE(test::failureOf([&] { merged(parts + parts.mid(0, 1)); }),
                 "Run 7 is there twice. It belongs to shard 7/7.");
        Sweep other = m_sweep;
        other.firstSeed = 2;
        QVERIFY(
            test::failureOf([&] { runsFrom({m_document, other}, readRows(writeRows(whole))); }).startsWith("line 2: "));
    }

    void whatAWorkerThrowsReachesTheCaller() {
        std::atomic started = 0;
        const auto work = [&](int index) {
            ++started;
            if (index == 3)
                throw std::bad_alloc();
        };
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, inParallel(100, {.threads = 4}, work));
        started = 0;
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, inParallel(100, {.threads = 1}, work));
        QCOMPARE(started, 4);
        const Control failing{.progress = [](int /*done*/, int /*total*/) { throw std::length_error("progress"); }};
        QVERIFY_THROWS_EXCEPTION(std::length_error, inParallel(2, failing, [](int /*index*/) {}));
    }

    void progressAndCancel() {
        std::atomic cancelled = false;
        const auto progress = [&](int done, int total) { cancelled = done == 3 && total == 30; };
        QCOMPARE(SweepPlan(m_document, m_sweep).run({1, &cancelled, progress}).size(), 3);
    }

    void endsEarlyAndMeasuresStatesByDefault() {
        const SweepPlan plan(m_document,
                             {.seeds = 1, .until = "inState(\"Burnt\")", .axes = {{"Light", "wait", {0.2}}}});
        QCOMPARE(
            writeRows(tableOfRuns(plan, plan.run())),
            "run,seed,Light.wait,time in Off,time in On,time in Burnt,seconds,stuck,flickered\n1,1,0.2,0.2,1,0.05,1.25,,\n");
    }

    void namesTheStuckAndTheFlickering() {
        const SweepRun run = SweepPlan(m_document, {.scenario = "Cell", .seeds = 1}).run().first();
        QCOMPARE(run.stuck, QStringList{"Walker"});
        QCOMPARE(run.flickered, QStringList{"Blinker"});
    }

    void refusals() {
        const auto failure = [&](const Sweep& sweep) {
            return test::failureOf([&] { SweepPlan(m_document, sweep).runCount(); });
        };
        QVERIFY(failure({.axes = {{"Lamp", "wiat", {1}}}}).endsWith("Did you mean “Lamp.wait”?"));
        QCOMPARE(failure({.axes = {{"Thing", "speed", {1, -1}}}}), "Thing.speed cannot be -1.");
        QVERIFY(failure({.seeds = 600'000, .axes = {{"Lamp", "wait", {1, 2}}}}).contains("limit of 1000000"));
        QVERIFY(failure({.axes = {{"Lamp", "wait"}}}).contains("no runs"));
        QVERIFY(failure({.measures = {{"x", {}, "position"}}}).contains("neither a number nor a condition"));
    }

    void values() {
        QCOMPARE(parseValues("0.1:0.4:0.1"), QList<double>({0.1, 0.2, 0.3, 0.4}));
        QCOMPARE(parseValues("3:1:-1"), QList<double>({3, 2, 1}));
        QCOMPARE(parseValues("2, 3,-5"), QList<double>({2, 3, -5}));
        for (const char* bad : {"", "1:", "2:1", "1:2:0", "1:1:0", "0:1e9", "1:2:3:4"})
            QVERIFY2(test::failureOf([&] { parseValues(bad); }) != "accepted", bad);
    }

    void statistics() {
        const Estimate student = estimateOf({1, 2, 3, 4, 5, noValue}, false);
        QCOMPARE(student.count, 5);
        QVERIFY(near(student.low, 1.0368) && near(student.high, 4.9632));
        const Estimate wilson = estimateOf({1, 1, 1, 1, 1, 1, 1, 1, 0, 0}, true);
        QVERIFY(near(wilson.low, 0.4902) && near(wilson.high, 0.9433));
        QVERIFY(std::isnan(estimateOf({7}, false).low));
        const Histogram histogram = histogramOf({-3, 0, 1, 14}, 4);
        QCOMPARE(histogram.from, -5);
        QCOMPARE(histogram.counts, QList<int>({1, 2, 0, 1}));
        QCOMPARE(histogramOf({2.5, 2.5}).counts, QList<int>{2});
        QCOMPARE(histogramOf({2.5, 2.5}).from, 2.5);
        QVERIFY(histogramOf({0, 1, 1}).isExact && !histogram.isExact && !histogramOf({0, 0.5, 9}).isExact);
    }
};

SANDTABLE_TEST(SweepingTest)
#include "sweeping_test.moc"
