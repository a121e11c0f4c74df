#include "base/error.h"
#include "base/text.h"
#include "base/tr.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/trace_output.h"
#include "compiler/compile.h"
#include "debug/log/log_file.h"
#include "debug/log/log_trace.h"

namespace sandtable::cli {
namespace {

int agentIn(const Call& call, const logs::Log& log) {
    const int agent = call.has("agent") ? log.trackNamed(call.value("agent")) : 0;
    if (agent >= 0)
        return agent;
    constexpr int mostNamed = 20;
    QStringList names;
    for (int other = 0; other < std::min(log.tracks.size(), mostNamed); ++other)
        names << log.tracks[other]->name;
    throw Error(Tr::tr("The log has no agent “%1”, only: %2.")
                    .arg(call.value("agent"), names.join(", ") + (log.tracks.size() > mostNamed ? ", …" : "")));
}

void printDifference(const Call& call, const logs::Log& log, const logs::TraceEnd& end) {
    QStringList lines{
        Tr::tr("Think %1 differs from the log. %2").arg(QString::number(end.think), end.differing.sentence(log))};
    for (const QString& reason : end.reasons)
        lines << Tr::tr("  Now: %1").arg(reason);
    for (const QString& fact : end.differing.game)
        lines << Tr::tr("  Before: %1").arg(fact);
    // Standard output stays what `trace` would print.
    call.remark(lines.join('\n'));
}

} // namespace

int replayCommand(Call& call) {
    call.parse(Call::Files::One, {{"log", Tr::tr("What a game's recorder has written."), "LOG"},
                                  {"agent", Tr::tr("Whose thinks to play. Default: the log's first."), "NAME"},
                                  {"why", Tr::tr("Say why each transition and rule did or did not happen.")}});
    logs::LogFile file(call.required("log"));
    const Document document = call.open();
    file.readAll();
    const std::shared_ptr<logs::Log> log = file.log();
    const int agent = agentIn(call, *log);
    const auto versions = std::make_shared<logs::Versions>(log, document);

    QSet<QString> noted;
    const logs::AppendOnly<logs::Step>& steps = log->tracks[agent]->steps;
    for (int index = 0; index < steps.size(); ++index) {
        const logs::Heading& heading = *steps[index].heading;
        const QString note = steps[index].isSnapshot() ? versions->noteOn(heading) : QString();
        if (note.isEmpty() || noted.contains(note))
            continue;
        noted << note;
        if (versions->find(heading))
            call.remark(Tr::tr("note: %1").arg(note));
        else if (const Machine* machine = findNamed(document.machines, heading.machine))
            return refuse(call, document, engine::compile(document, *machine).problems);
        else
            throw Error(note, 0, file.path());
    }
    if (const QString note = file.reader().noteOnOrphans(); !note.isEmpty())
        call.remark(Tr::tr("note: %1").arg(note));

    const std::optional<logs::TraceEnd> end = logs::traceOf(logs::Source::of(log, versions), agent, call.has("why"),
                                                            [&](const TraceLine& line) { printTraceLine(call, line); });
    if (end)
        printDifference(call, *log, *end);
    return end ? ProblemsFound : Success;
}

} // namespace sandtable::cli
