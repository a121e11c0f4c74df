#include "base/files.h"
#include "base/fingerprint.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "formats/libraries/libraries.h"
#include "formats/sandtable/document_file.h"
#include "formats/tables/csv.h"
#include "model/field_info.h"
#include "model/keywords.h"
#include "trials/shards.h"

#include <QRegularExpression>

namespace sandtable::cli {
namespace {

QList<QCommandLineOption> sweepOptions() {
    return {{"sweep", Tr::tr("Which of the document's sweeps."), "NAME"},
            scenarioOption(),
            {"seeds", Tr::tr("How many seeds for each combination of values."), "N"},
            {"seed", Tr::tr("The first seed."), "N"},
            {"seconds", Tr::tr("How long a run lasts."), "S"},
            {"until", Tr::tr("A condition that ends a run."), "CONDITION"},
            {"agent", Tr::tr("In whose terms the expressions are written."), "NAME"},
            {"vary", Tr::tr("Such as Tower.range=2:6:0.5 or Monster.sight=3,6. May be repeated."), "OF.NAME=VALUES"},
            {"measure",
             Tr::tr("Such as lost=leaks. NAME:TAKE says how: %1. May be repeated.").arg(keywordsOf<Take>().join(", ")),
             "NAME=EXPRESSION"},
            {"summary", Tr::tr("A row for each combination of values, with confidence intervals.")},
            {"shard", Tr::tr("Do only the I-th of N parts."), "I/N"},
            {"merge", Tr::tr("Run nothing, but join the shards' files, which follow the document.")},
            threadsOption(),
            outputOption(Tr::tr("The CSV file to write, instead of standard output."))};
}

Axis axisFrom(const QString& text) {
    static const QRegularExpression form(R"(^(.+)\.([^.=]+)=([^=]+)$)");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        throw Error(Tr::tr("--vary takes something like Tower.range=2:6, not “%1”.").arg(text));
    return {match.captured(1), match.captured(2).trimmed(), trials::parseValues(match.captured(3))};
}

/// An expression alone is its own name.
Measure measureFrom(const QString& text) {
    static const QRegularExpression form(R"(^([^=:<>!~("]+)(?::(\w+))?=(?!=)(.+)$)");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return {text, {}, text};
    const std::optional<Take> take =
        match.captured(2).isEmpty() ? Take::Last : enumeratorNamed<Take>(match.captured(2));
    if (!take)
        throw Error(Tr::tr("“%1” is not one of: %2.").arg(match.captured(2), keywordsOf<Take>().join(", ")));
    return {match.captured(1).trimmed(), {}, match.captured(3), *take};
}

Sweep describedSweep(const Call& call, const Document& document) {
    const int chosen = call.has("sweep") ? indexNamed(document.sweeps, call.value("sweep")) : 0;
    if (chosen < 0)
        throw Error(Tr::tr("There is no sweep “%1”.").arg(call.value("sweep")) +
                    didYouMean(call.value("sweep"), namesOf(document.sweeps)));
    Sweep sweep = document.sweeps.value(chosen);
    for (const auto& [option, member] :
         {std::pair{"scenario", &Sweep::scenario}, {"until", &Sweep::until}, {"agent", &Sweep::agent}})
        if (call.has(option))
            sweep.*member = call.value(option);
    sweep.seeds = call.whole("seeds", sweep.seeds);
    sweep.firstSeed = call.whole("seed", sweep.firstSeed);
    sweep.seconds = call.number("seconds", sweep.seconds, fromZero.low, fromZero.high);
    if (call.has("vary"))
        sweep.axes.clear();
    if (call.has("measure"))
        sweep.measures.clear();
    std::ranges::transform(call.values("vary"), std::back_inserter(sweep.axes), axisFrom);
    std::ranges::transform(call.values("measure"), std::back_inserter(sweep.measures), measureFrom);
    return sweep;
}

trials::Shard shardOf(const Call& call) {
    if (!call.has("shard"))
        return {};
    const QStringList parts = call.value("shard").split('/');
    const trials::Shard shard{parts.value(0).toInt() - 1, parts.value(1).toInt()};
    if (parts.size() != 2 || shard.index < 0 || shard.index >= shard.count)
        throw Error(Tr::tr("--shard takes I/N with I from 1 to N, such as 2/8, not “%1”.").arg(call.value("shard")));
    return shard;
}

trials::SweepSettings settingsFor(const Document& document, const trials::SweepPlan& plan) {
    return trials::settingsOf(plan, fingerprintOf(writeDocument(selfContained(behaviourOf(document)))).left(16));
}

QList<trials::SweepRun> mergedShards(const Call& call, const Document& document, const trials::SweepPlan& plan) {
    trials::SweepSettings settings = settingsFor(document, plan);
    // These do not shape the table, so the merge need not be told them.
    settings.remove("rules");
    for (const char* option : {"scenario", "seconds", "until", "agent"})
        if (!call.has(option) && !call.has("sweep"))
            settings.remove(option);
    trials::ShardMerger merger(plan, settings);
    for (const QString& file : call.files().mid(1))
        inFile(file, [&] { merger.add(file, call.table(file)); });
    const QList<trials::SweepRun> runs = merger.runs();
    for (const QString& file : merger.unlabelled())
        call.remark(
            Tr::tr(
                "note: %1 does not say what it was run with, so only its columns, seeds, values and times are checked.")
                .arg(file));
    return runs;
}

Json tableJson(const QList<QStringList>& table) {
    Json rows = Json::array();
    for (const QStringList& cells : table.mid(1)) {
        Json row = Json::object();
        for (int column = 0; column < cells.size(); ++column) {
            const std::optional<double> number = parseNumber(cells[column]);
            row[table[0][column].toStdString()] = number                    ? toJson(*number)
                                                  : cells[column].isEmpty() ? Json()
                                                                            : toJson(cells[column]);
        }
        rows.push_back(row);
    }
    return rows;
}

} // namespace

int sweepCommand(Call& call) {
    call.parse(Call::Files::Many, sweepOptions());
    if (call.has("merge") == (call.files().size() == 1))
        throw Error(Tr::tr("A sweep takes one document. With --merge, the shards' files follow it."));
    const trials::Shard shard = shardOf(call);
    const trials::Control control{.threads = call.threads()};
    const Document document = withScenario(call.open());
    const Sweep sweep = describedSweep(call, document);
    const int scenario = inFile(call.file(), [&] { return trials::scenarioNamed(document, sweep.scenario); });
    if (const sim::SetupResult made = sim::makeSetup(document, document.scenarios[scenario]); !made.setup)
        return refuse(call, document, made.errors);
    const trials::SweepPlan plan = inFile(call.file(), [&] { return trials::SweepPlan(document, sweep); });
    const QList<trials::SweepRun> runs =
        call.has("merge") ? mergedShards(call, document, plan) : plan.run(control, shard);

    const QList<QStringList> byRun = trials::tableOfRuns(plan, runs);
    const QList<QStringList> summary = trials::tableOfSummary(plan, runs);
    const QByteArray csv = writeRows(call.has("summary") ? summary
                                     : call.has("shard") && !call.has("merge")
                                         ? trials::tableOfShard(plan, runs, shard, settingsFor(document, plan))
                                         : byRun)
                               .toUtf8();
    if (call.has("output"))
        call.save("output", csv);
    if (call.wantsJson())
        printJson(call, {{"runs", tableJson(byRun)}, {"summary", tableJson(summary)}});
    else if (!call.has("output"))
        call.write(csv);
    return Success;
}

} // namespace sandtable::cli
