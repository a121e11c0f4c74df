#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/run_animation.h"
#include "debug/replays.h"
#include "debug/why/log_line.h"
#include "model/field_info.h"
#include "render/pictures.h"
#include "sim/hash.h"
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
    const QString text = debug::logLine(simulation, happening);
    if (text.isEmpty() || (happening.kind == Happening::Kind::Action && !call.has("actions")))
        return;
    const QString agent = happening.agent == engine::none ? "" : simulation.nameOf(happening.agent) + ": ";
    call.print(QString::number(toSeconds(happening.time), 'f', 2).rightJustified(8) + " s  " + agent + text);
}

/// Prints a run as it goes, or collects it for JSON.
class RunReport {
public:
    explicit RunReport(const Call& call) : m_call(call) {}

    void afterTick(const sim::Simulation& simulation) {
        for (const Happening& happening : simulation.happenings()) {
            if (!m_call.wantsJson())
                logHappening(m_call, simulation, happening);
            else if (happening.kind == Happening::Kind::Change)
                m_changes.push_back(changeJson(simulation, happening));
        }
    }

    /// `more` is added to the JSON.
    void finish(const sim::Simulation& simulation, int seed, const Json& more = Json::object()) const {
        if (m_call.has("picture") && !RunAnimation::isWanted(m_call))
            m_call.save("picture", render::runPicture(simulation));
        const QString name = simulation.setup().scenario.name;
        const QString hash = sim::hashOf(simulation.world());
        const double seconds = toSeconds(simulation.now());
        Json json{{"scenario", toJson(name)},
                  {"seed", seed},
                  {"hash", toJson(hash)},
                  {"seconds", toJson(seconds)},
                  {"changes", m_changes}};
        json.update(more);
        if (m_call.wantsJson())
            printJson(m_call, json);
        else
            m_call.print(Tr::tr("Ran “%1” for %2 s with seed %3. Hash: %4")
                             .arg(name, numberText(seconds), QString::number(seed), hash));
    }

private:
    const Call& m_call;
    Json m_changes = Json::array();
};

int checkReplay(const Call& call, const Document& document) {
    for (const char* option : {"seed", "seconds", "scenario", "machine"})
        if (call.has(option))
            throw Error(Tr::tr("A replay is run as it was recorded, so it takes no --%1.").arg(option), 0, call.file());
    debug::Recording recording(inFile(call.file(), [&] { return debug::recipeOf(document, document.replay); }), 0);
    std::optional<RunAnimation> animation;
    if (RunAnimation::isWanted(call))
        animation.emplace(call, document, recording.simulation(), document.replay.ticks);
    RunReport report(call);
    const std::optional<debug::Tick> tick = debug::firstMismatch(
        recording, document.replay, [&](const sim::Simulation& simulation) { report.afterTick(simulation); });
    for (const QString& line : recording.omissions())
        call.remark(line);
    if (animation)
        call.save("picture", animation->gifOf(recording, recording.tick()));
    const QString note = tick ? debug::whyItMayDiffer(document.replay) : debug::whyNotCompared(document.replay);
    Json verdict{{"matches", tick || note.isEmpty() ? Json(!tick) : Json()},
                 {"differsAt", tick ? Json(*tick) : Json()}};
    if (!note.isEmpty())
        verdict["note"] = toJson(note);
    report.finish(recording.simulation(), document.replay.seed, verdict);
    if (!call.wantsJson())
        call.print(tick ? Tr::tr("It differs from the recording at tick %1. %2").arg(*tick).arg(note).trimmed()
                   : !note.isEmpty() ? note
                                     : Tr::tr("All %1 ticks match the recording.").arg(document.replay.ticks));
    return tick ? ProblemsFound : Success;
}

} // namespace

int runCommand(Call& call) {
    const QList<QCommandLineOption> options{
        {"seed", Tr::tr("The seed, instead of the scenario's."), "N"},
        {"seconds", Tr::tr("How long to simulate, instead of the scenario's time."), "S"},
        {"picture", Tr::tr("Draw the map at the end as OUT.png, or the whole run as OUT.gif."), "OUT"},
        {"actions", Tr::tr("Also list each call of a machine's own actions.")},
        scenarioOption(),
        blockedOption(),
        {"machine", Tr::tr("Take the first scenario that runs this machine."), "NAME"}};
    call.parse(Call::Files::One, options + animationOptions());
    Document document = call.open();
    if (document.replay != Replay())
        return checkReplay(call, document);
    const int chosen = call.scenarioIn(document);
    const Scenario scenario = document.scenarios[chosen];
    const int seed = call.whole("seed", scenario.seed);
    const Milliseconds end = toMilliseconds(call.number("seconds", scenario.seconds, fromZero.low, fromZero.high));
    const sim::SetupResult made = sim::makeSetup(document, scenario);
    if (!made.setup)
        return refuse(call, document, made.errors);

    sim::Simulation simulation(made.setup, seed);
    if (RunAnimation::isWanted(call)) {
        const debug::Tick last = (end * scenario.ticksPerSecond + 999) / 1000;
        const RunAnimation animation(call, document, simulation, last);
        call.save("picture", animation.gifOf(debug::Recording({made.setup, seed}), last));
    }
    RunReport report(call);
    while (simulation.now() < end) {
        simulation.step();
        report.afterTick(simulation);
    }
    report.finish(simulation, seed);
    return Success;
}

} // namespace sandtable::cli
