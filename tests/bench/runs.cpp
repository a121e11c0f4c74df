// Whole runs: crowds, rewinding and sweeps.

#include "bench/bench.h"

#include "base/parallel.h"
#include "base/random.h"
#include "bench/growth.h"
#include "bench/program.h"
#include "debug/recording.h"
#include "render/map_painter.h"
#include "support/files.h"
#include "support/shapes.h"
#include "trials/sweep_tables.h"

#include <QElapsedTimer>
#include <QPainter>

namespace sandtable::bench {
namespace {

constexpr int crowdTicks = 600;

/// The crowd on so many of its five fields, with so many units to a side on each, at the same density.
Document crowdOf(int fields, int side) {
    Document document = test::example("crowd");
    QList<Piece>& pieces = document.scenarios[0].pieces;
    pieces.resize(3 * fields);
    for (Piece& piece : pieces) {
        piece.radius *= std::sqrt(side / 1000.0);
        piece.count = piece.isAgent() ? side : 1;
    }
    return document;
}

/// The whole battle ten times, on a map of five by two of its own.
Document tenfoldCrowd() {
    constexpr int columns = 5;
    constexpr int rows = 2;
    Document document = test::example("crowd");
    const Scenario one = document.scenarios[0];
    Scenario& all = document.scenarios[0];
    all.pieces.clear();
    all.map.rows.clear();
    for (int copy = 0; copy < columns * rows; ++copy) {
        const QString suffix = QString(" of %1").arg(copy);
        for (Piece piece : one.pieces) {
            piece.id = countOf(all.pieces);
            piece.name += suffix;
            piece.at += QPoint(copy % columns * one.map.width(), copy / columns * one.map.height());
            for (Literal& field : piece.parameters)
                field = std::get<QString>(field) + suffix;
            all.pieces << piece;
        }
    }
    for (int row = 0; row < rows * one.map.height(); ++row)
        all.map.rows << one.map.rows[row % one.map.height()].repeated(columns);
    return document;
}

std::shared_ptr<const sim::Setup> setupOf(const Document& document) {
    return sim::makeSetup(document, document.scenarios[0]).setup;
}

Work marching(int fields, int side, int threads) {
    return [=, setup = setupOf(crowdOf(fields, side))] {
        const ThreadCount cores(threads);
        sim::Simulation simulation(setup, 1);
        while (simulation.world().tick < crowdTicks)
            simulation.step();
        require(std::ranges::count_if(simulation.world().units, &sim::Unit::isAlive) <
                    std::ssize(simulation.world().units),
                "there is a fight");
    };
}

/// As the window plays: of two copies of the recording, each in turn catches up with the other and makes a tick.
Work playingWithRewinding(const Document& document) {
    return [setup = setupOf(document)] {
        const ThreadCount cores(2);
        debug::Recording shown({setup, 1});
        debug::Recording spare = shown;
        while (shown.tick() < crowdTicks) {
            spare.catchUp(shown);
            spare.step();
            std::swap(shown, spare);
        }
        require(shown.bytes() <= debug::defaultRewindBytes, "it keeps to its budget");
    };
}

/// A crowd of two hostile teams, in which all do this.
Document crowdDoing(const QString& statement, int units) {
    Document document = test::shapes::crowd(units);
    document.machines[0].states.edit(1).act = {statement};
    Piece& first = document.scenarios[0].pieces[0];
    first.count /= 2;
    Piece second = first;
    ++second.id;
    second.name = "V";
    second.team = "B";
    document.scenarios[0].pieces << second;
    return document;
}

Work running(const Document& document) {
    return [setup = setupOf(document)] {
        sim::Simulation simulation(setup, 1);
        while (simulation.now() < toMilliseconds(setup->scenario.seconds))
            simulation.step();
    };
}

double megabytesOfCrowd() {
    return runProgram({"run", test::sourcePath("resources/examples/crowd.sandtable"), "--json"}).megabytes;
}

/// Of one agent, whose machine has about a million transitions.
double megabytesOfDenseMachine() {
    Document document = test::shapes::dense(1000);
    document.scenarios << Scenario{.name = "S", .pieces = {{.name = "A", .machine = document.machines[0].name}}};
    return runProgram({"run", fileOf(document), "--json"}).megabytes;
}

Work crowdFrame() {
    const auto document = std::make_shared<Document>(test::example("crowd"));
    const auto simulation = std::make_shared<sim::Simulation>(setupOf(*document), 1);
    while (simulation->world().tick < 250)
        simulation->step();
    const auto image = std::make_shared<QImage>(1920, 1080, QImage::Format_RGB32);
    return [=, map = std::make_shared<render::MapPainter>()] {
        QPainter painter(image.get());
        map->paint(painter, {*document, document->scenarios[0], simulation.get()}, render::Theme::light(),
                   render::viewFitting(document->scenarios[0].map, image->size(), 0), image->size());
    };
}

/// 200 units of the crowd, who come back when they fall.
Document endlessBattle() {
    Document document = crowdOf(1, 100);
    for (Piece& piece : document.scenarios[0].pieces)
        piece.respawn = piece.isAgent() ? 5 : 0;
    return document;
}

/// The worst of 200 seeks.
double slowestSeek(const Document& document, int minutes) {
    debug::Recording run({setupOf(document), 1});
    run.seek(60L * minutes * document.scenarios[0].ticksPerSecond);
    require(run.bytes() <= debug::defaultRewindBytes, "it keeps to its budget");
    Random random = Random::stream(1, 0);
    qint64 slowest = 0;
    for (int seek = 0; seek < 200; ++seek) {
        QElapsedTimer timer;
        timer.start();
        run.seek(static_cast<debug::Tick>(random.next() * static_cast<double>(run.end())));
        slowest = std::max(slowest, timer.nsecsElapsed());
    }
    return static_cast<double>(slowest) / 1e9;
}

Work sweeping(int threads) {
    const Document document = test::example("waves");
    const auto plan = std::make_shared<trials::SweepPlan>(document, document.sweeps[0]);
    require(tableOfRuns(*plan, plan->run({1})) == tableOfRuns(*plan, plan->run({2})), "threads change no result");
    return [=] { plan->run({threads}); };
}

} // namespace

void addRuns() {
    for (const QString statement : {"attack(nearest(enemies(10000)))", R"(signal("help", signalStrength("help") + 1))"})
        tenTimes("all: " + statement + ", %1 units", 2000,
                 [=](int units) { return running(crowdDoing(statement, units)); });
    time("crowd: a tick of 10,000", [] { return marching(5, 1000, 1); }, crowdTicks, Clock::Processor);
    time("crowd: a tick of 10,000 on two cores", [] { return marching(5, 1000, 2); }, crowdTicks);
    time("crowd: a tick of 100,000 with rewinding", [] { return playingWithRewinding(tenfoldCrowd()); }, crowdTicks);
    time("pile: 4,000", [] { return running(test::shapes::pile(4000)); }, 1, Clock::Processor);
    time("pile: 1,000", [] { return running(test::shapes::pile(1000)); }, 1, Clock::Processor);
    time("crowd: a tick of 1,000", [] { return marching(1, 500, 1); }, crowdTicks, Clock::Processor);
    figure("crowd: megabytes", megabytesOfCrowd);
    figure("dense: megabytes for a million transitions", megabytesOfDenseMachine);
    time("frame: 10,000 units", crowdFrame);
    figure("rewind: the slowest seek in ten minutes", [] { return slowestSeek(endlessBattle(), 10); });
    figure("rewind: the slowest seek in eight hours of a battle", [] { return slowestSeek(endlessBattle(), 8 * 60); });
    figure("rewind: the slowest seek in eight hours of restless units",
           [] { return slowestSeek(test::shapes::restless(200, 0.2), 8 * 60); });
    time("sweep: processor time, two threads", [] { return sweeping(2); }, 1, Clock::Processor);
    time("sweep: processor time, one thread", [] { return sweeping(1); }, 1, Clock::Processor);
    time("sweep: waiting time, two threads", [] { return sweeping(2); });
    bench::target("crowd: a tick of 10,000", "crowd: a tick of 1,000", 12);
    bench::target("crowd: a tick of 10,000", {}, 0.005);
    bench::target("crowd: a tick of 10,000 on two cores", {}, 0.005);
    bench::target("crowd: a tick of 100,000 with rewinding", {}, 0.05);
    bench::target("pile: 4,000", "pile: 1,000", 6);
    bench::target("crowd: megabytes", {}, 200);
    bench::target("dense: megabytes for a million transitions", {}, 1500);
    bench::target("frame: 10,000 units", {}, 0.016);
    bench::target("rewind: the slowest seek in ten minutes", {}, 0.1);
    bench::target("rewind: the slowest seek in eight hours of a battle", {}, 0.5);
    bench::target("rewind: the slowest seek in eight hours of restless units", {}, 0.5);
    bench::target("sweep: processor time, two threads", "sweep: processor time, one thread", 1.1);
    bench::target("sweep: waiting time, two threads", "sweep: processor time, two threads", 0.6);
}

} // namespace sandtable::bench
