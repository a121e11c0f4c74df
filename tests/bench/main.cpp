#include "bench/bench.h"

#include "base/error.h"

#include <QApplication>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

namespace sandtable::bench {
namespace {

std::vector<Target> targets;
QHash<QString, double> results;

class MedianKeeper : public benchmark::ConsoleReporter {
public:
    MedianKeeper() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.aggregate_name != "median")
                continue;
            const bool isFigure = run.counters.contains("figure");
            const double time =
                run.counters.contains("processor") ? run.GetAdjustedCPUTime() : run.GetAdjustedRealTime();
            results[QString::fromStdString(run.run_name.function_name)] =
                isFigure ? run.counters.at("figure").value : time / 1e3 / run.counters.at("parts");
            ConsoleReporter::ReportRuns({run});
        }
    }
};

void printTargets() {
    for (const Target& row : targets)
        if (results.contains(row.name) && (row.peer.isEmpty() || results.contains(row.peer)))
            report(row, Result{results[row.name], results.value(row.peer, 1)});
}

} // namespace

void time(const QString& name, const std::function<Work()>& prepare, double parts, Clock clock) {
    const auto run = [=](benchmark::State& state) {
        const Work work = prepare();
        for ([[maybe_unused]] const auto iteration : state)
            work();
        state.counters["parts"] = parts;
        if (clock == Clock::Processor)
            state.counters["processor"] = 1;
    };
    benchmark::RegisterBenchmark(qPrintable(name), run)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->MinTime(0.2)
        ->Repetitions(3);
}

void figure(const QString& name, const std::function<double()>& measure) {
    const auto run = [=, value = std::optional<double>()](benchmark::State& state) mutable {
        for ([[maybe_unused]] const auto iteration : state)
            value = value ? value : measure();
        state.counters["figure"] = *value;
    };
    benchmark::RegisterBenchmark(qPrintable(name), run)->Iterations(1)->Repetitions(2);
}

void target(const QString& name, const QString& peer, double most) {
    targets.push_back({name, peer, most});
}

} // namespace sandtable::bench

int main(int argc, char** argv) {
    using namespace sandtable::bench;
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    addPaths();
    addRuns();
    addChecks();
    addSizes();
    addDiagrams();
    addEdits();
    addStalls();
    addLogs();
    addVersions();
    MedianKeeper reporter;
    try {
        benchmark::RunSpecifiedBenchmarks(&reporter);
    } catch (const sandtable::Error& error) {
        qFatal("%s", qPrintable(error.message()));
    }
    printTargets();
}
