// The proofs.

#include "bench/bench.h"

#include "analysis/proofs.h"
#include "bench/program.h"
#include "support/shapes.h"

namespace sandtable::bench {
namespace {

/// Random conditions flicker all over, and each flicker costs a search for its witness. A `for` cures them.
Work proving(bool flickers) {
    Machine machine = chart(200, 8, 0.1);
    for (const TransitionId id : allTransitions(machine))
        machine.transitions.edit(id).heldFor = flickers ? "" : "1";
    return [document = Document{{machine}}, flickers] {
        const std::vector<Problem> problems = checkThoroughly(document).problems;
        require(std::ranges::count(problems, ProblemCode::Undecided, &Problem::code) == 0, "all is decided");
        require(!flickers || std::ranges::count(problems, ProblemCode::Flicker, &Problem::code) > 20, "it flickers");
    };
}

/// `sandtable check` must find no problem, and so leave nothing undecided.
Usage cleanCheckOf(const QString& file) {
    Usage usage = runProgram({"check", file});
    require(usage.output == "No problems.\n", "there is no problem");
    return usage;
}

/// The program and its solver run side by side, and neither holds more than the larger of the two.
double megabytesAtMost(const Usage& usage) {
    return 2 * usage.megabytes;
}

void addRules(int count) {
    const QString name = QString("check: %1 rules").arg(count);
    time(name, [=] { return [file = fileOf(test::shapes::rules(count))] { cleanCheckOf(file); }; });
    figure(name + ", megabytes", [=] { return megabytesAtMost(cleanCheckOf(fileOf(test::shapes::rules(count)))); });
    bench::target(name, {}, 1);
    bench::target(name + ", megabytes", {}, 300);
}

void addGrowth(const QString& parts, Document (*shape)(int)) {
    const auto nameFor = [&](int count) { return QString("check: proofs of %1 %2").arg(count).arg(parts); };
    for (const int count : {100, 1000})
        time(nameFor(count), [=] { return [file = fileOf(shape(count))] { cleanCheckOf(file); }; });
    bench::target(nameFor(1000), nameFor(100), 12);
}

} // namespace

void addChecks() {
    time("check: 200 states", [] { return proving(false); });
    time("check: 200 states that flicker", [] { return proving(true); });
    bench::target("check: 200 states", {}, 1);
    bench::target("check: 200 states that flicker", {}, 1);
    addRules(100);
    addRules(1000);
    addGrowth("machines", test::shapes::machines);
    addGrowth("hosts", test::shapes::hosts);
}

} // namespace sandtable::bench
