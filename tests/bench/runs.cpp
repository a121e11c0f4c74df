// Whole runs: crowds, rewinding and sweeps.

#include "bench/bench.h"

#include "base/random.h"
#include "bench/program.h"
#include "debug/recording.h"
#include "render/map_painter.h"
#include "support/files.h"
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

std::shared_ptr<const sim::Setup> setupOf(const Document& document) {
    return sim::makeSetup(document, document.scenarios[0]).setup;
}

Work marching(int fields, int side) {
    return [setup = setupOf(crowdOf(fields, side))] {
        sim::Simulation simulation(setup, 1);
        while (simulation.world().tick < crowdTicks)
            simulation.step();
        require(std::ranges::count_if(simulation.world().units, &sim::Unit::isAlive) <
                    std::ssize(simulation.world().units),
                "there is a fight");
    };
}

double megabytesOfCrowd() {
    return runProgram({"run", test::sourcePath("resources/examples/crowd.sandtable"), "--json"}).megabytes;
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

/// The worst of 200 seeks in ten minutes of 200 units, who come back when they fall.
double slowestSeek() {
    Document document = crowdOf(1, 100);
    for (Piece& piece : document.scenarios[0].pieces)
        piece.respawn = piece.isAgent() ? 5 : 0;
    debug::Recording run({setupOf(document), 1});
    run.seek(600L * document.scenarios[0].ticksPerSecond);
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
    time("crowd: a tick of 10,000", [] { return marching(5, 1000); }, crowdTicks);
    time("crowd: a tick of 1,000", [] { return marching(1, 500); }, crowdTicks);
    figure("crowd: megabytes", megabytesOfCrowd);
    time("frame: 10,000 units", crowdFrame);
    figure("rewind: the slowest seek", slowestSeek);
    time("sweep: processor time, two threads", [] { return sweeping(2); }, 1, Clock::Processor);
    time("sweep: processor time, one thread", [] { return sweeping(1); }, 1, Clock::Processor);
    time("sweep: waiting time, two threads", [] { return sweeping(2); });
    bench::target("crowd: a tick of 10,000", "crowd: a tick of 1,000", 12);
    bench::target("crowd: a tick of 10,000", {}, 0.05 / 5);
    bench::target("crowd: megabytes", {}, 200);
    bench::target("frame: 10,000 units", {}, 0.016);
    bench::target("rewind: the slowest seek", {}, 0.1);
    bench::target("sweep: processor time, two threads", "sweep: processor time, one thread", 1.1);
    bench::target("sweep: waiting time, two threads", "sweep: processor time, two threads", 0.6);
}

} // namespace sandtable::bench
