#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "render/pictures.h"
#include "sim/watcher.h"

namespace sandtable::cli {
namespace {

using sim::Happening;

Json changeJson(const sim::Simulation& simulation, const Happening& change) {
    const auto stateName = [&](int state) {
        return toJson(state == engine::none ? QString() : simulation.programOf(change.agent)->nameOf(state));
    };
    return {{"time", toJson(toSeconds(change.time))},
            {"agent", toJson(simulation.nameOf(change.agent))},
            {"from", stateName(change.first)},
            {"to", stateName(change.second)}};
}

void logHappening(const Call& call, const sim::Simulation& simulation, const Happening& happening) {
    const QString text = sim::describe(simulation, happening);
    if (text.isEmpty() || (happening.kind == Happening::Kind::Action && !call.has("actions")))
        return;
    const QString agent = happening.agent == engine::none ? "" : simulation.nameOf(happening.agent) + ": ";
    call.print(QString::number(toSeconds(happening.time), 'f', 2).rightJustified(8) + " s  " + agent + text);
}

} // namespace

int runCommand(Call& call) {
    call.parse(Call::Files::One, {{"seed", Tr::tr("The seed, instead of the scenario's."), "N"},
                                  {"seconds", Tr::tr("How long to simulate, instead of the scenario's time."), "S"},
                                  {"picture", Tr::tr("Draw the map as it is at the end."), "OUT.png"},
                                  {"actions", Tr::tr("Also list each call of a machine's own actions.")},
                                  scenarioOption(),
                                  blockedOption(),
                                  {"machine", Tr::tr("Take the first scenario that runs this machine."), "NAME"}});
    Document document = call.open();
    const int chosen = call.scenarioIn(document);
    const Scenario scenario = document.scenarios[chosen];
    const int seed = call.whole("seed", scenario.seed);
    const Milliseconds end = toMilliseconds(call.number("seconds", scenario.seconds, 0, 1e9));
    const sim::Staged staged = sim::makeStage(document, scenario);
    if (!staged.stage)
        return refuse(call, document, staged.errors);

    sim::Simulation simulation(staged.stage, seed);
    Json changes = Json::array();
    while (simulation.now() < end) {
        simulation.step();
        for (const Happening& happening : simulation.happenings()) {
            if (!call.wantsJson())
                logHappening(call, simulation, happening);
            else if (happening.kind == Happening::Kind::Change)
                changes.push_back(changeJson(simulation, happening));
        }
    }
    if (call.has("picture"))
        call.save("picture", render::runPicture(simulation));

    const QString hash = sim::hashOf(simulation.world());
    const double seconds = toSeconds(simulation.now());
    if (call.wantsJson())
        printJson(call, {{"scenario", toJson(scenario.name)},
                         {"seed", seed},
                         {"hash", toJson(hash)},
                         {"seconds", toJson(seconds)},
                         {"changes", changes}});
    else
        call.print(Tr::tr("Ran “%1” for %2 s with seed %3. Hash: %4")
                       .arg(scenario.name, numberText(seconds), QString::number(seed), hash));
    return Success;
}

} // namespace sandtable::cli
