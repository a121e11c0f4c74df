// What an export records, the engine plays again: to the same states, actions and variables.

#include "arena.h"
#include "base/failure.h"
#include "base/lists.h"
#include "codegen/generate.h"
#include "codegen/tuning.h"
#include "compiler/compile.h"
#include "debug/log/log_reader.h"
#include "debug/log/log_run.h"
#include "debug/log/log_trace.h"
#include "formats/open_file.h"
#include "random_worlds.h"
#include "recorded_tapes.h"
#include "support/files.h"
#include "support/random_machine.h"
#include "support/test.h"

using namespace sandtable;

namespace {

using test::TapedMachine;

/// Its run is long enough for a ring to turn over.
TapedMachine taped(const Document& document, int seed, const codegen::Style& style) {
    const auto program = engine::compile(document, document.machines[0]).program;
    std::vector<codegen::Cue> cues = codegen::randomCues(*program, 60, seed);
    for (int think = 0; think < countOf(cues); ++think)
        cues[think].time += Milliseconds{200'000} * (think / 16);
    return {document, program, codegen::record(*program, cues, seed, style)};
}

/// It calls all that it can by the names of what the recorder adds.
Machine machineWithRecordersNames() {
    return test::machineFrom(R"j("controls": "unit",
        "enums": [{"name": "Recorder", "values": ["open"]}, {"name": "Recording", "values": ["ring"]}, {"name": "PARTS", "values": ["part"]}],
        "parameters": [{"name": "recorder", "value": 2}, {"name": "logicHash", "type": "Recorder"}, {"name": "options", "type": "PARTS"}],
        "variables": [{"name": "line", "value": 0}, {"name": "seenLine", "value": 1}, {"name": "parts", "type": "Recording"}],
        "inputs": [{"name": "record", "type": "bool"}, {"name": "think", "type": "number"}, {"name": "sets", "type": "number"}],
        "actions": [{"name": "flush"}, {"name": "change"}, {"name": "dump"}, {"name": "tune"}, {"name": "reload"}],
        "functions": [{"name": "snapshot", "parameters": [{"name": "kind", "type": "number"}], "value": "kind * think + sets * kind - recorder"},
                      {"name": "resumeLog", "value": "snapshot(line) + snapshot(seenLine)"}, {"name": "recorderFor", "value": "resumeLog * resumeLog"}],
        "events": [{"name": "watch"}],
        "states": [{"name": "Recorder", "do": ["flush()", "change()", "line = recorderFor % 7"], "transitions": [{"when": "record", "to": "takeTuning"}]},
                   {"name": "takeTuning", "enter": ["dump()", "tune()", "reload()", "seenLine = recorderFor % 5"], "transitions": [{"on": "watch", "to": "Recorder"}]}])j");
}

std::vector<TapedMachine> tapedMachines(int seeds, const codegen::Style& style) {
    QList<Document> documents{{{test::awkwardMachine()}},
                              {{machineWithRecordersNames()}},
                              openFile(test::sourcePath("tests/data/exports/places.sandtable")).document};
    for (const QString& name : seeds > 10 ? test::exampleNames() : QStringList())
        documents << test::example(name);
    for (int seed = 1; seed <= seeds + qEnvironmentVariableIntValue("SANDTABLE_MORE_MACHINES"); ++seed)
        documents << Document{{test::randomMachine(seed)}} << Document{{test::randomTaskMachine(seed)}};
    std::vector<TapedMachine> all;
    for (const Document& document : documents)
        all.push_back(taped(document, countOf(all) + 1, style));
    return all;
}

/// Truths, numbers and texts. Units and places have other names on a tape than in a log.
QString plainText(const Literal& value) {
    const auto* number = std::get_if<double>(&value);
    return number ? QString::number(*number + 0.0, 'g', 8) : literalText(value);
}

/// For the start and each think: the states, and the plain variables that the machine has to itself.
struct Outcome {
    QStringList active;
    QMap<QString, QString> variables;
    int calls = 0;
};

std::vector<Outcome> outcomesOn(const TapedMachine& machine) {
    std::vector<Outcome> all;
    int calls = 0;
    for (const codegen::TapeRow& row : machine.tape) {
        const QString first = row.values.empty() ? QString() : literalText(row.values[0].value);
        calls += row.kind == "do" && QString(first).remove('_').toLower() != "setshared" ? 1 : 0;
        if (row.kind == "active") {
            all.push_back({.calls = std::exchange(calls, 0)});
            for (const codegen::TapeValue& state : row.values)
                all.back().active << literalText(state.value);
        } else if (row.kind == "variable" && !engine::isOpaque(row.values[1].type)) {
            all.back().variables[first] = plainText(row.values[1].value);
        }
    }
    return all;
}

/// Empty if the log replays to the end of the tape as the tape says. `thinks` is given how many it has.
QString differenceOfReplay(const TapedMachine& machine, const QString& text, int& thinks) {
    const auto log = logs::readLog(text.toUtf8());
    const auto versions = std::make_shared<logs::Versions>(log, machine.document);
    if (!versions->notes().isEmpty())
        return versions->notes().first();
    std::vector<TraceLine> lines;
    const auto keep = [&](const TraceLine& line) { lines.push_back(line); };
    if (const auto end = logs::traceOf(logs::Source::of(log, versions), 0, true, keep))
        return end->differing.sentence(*log) + '\n' + end->differing.game.join('\n');
    const std::vector<Outcome> outcomes = outcomesOn(machine);
    thinks = countOf(lines) - 1;
    if (lines.empty() || lines.size() > outcomes.size())
        return QString("%1 lines").arg(lines.size());
    const bool beginsAtStart = log->tracks[0]->steps[0].is == logs::Step::Is::Start;
    for (const TraceLine& line : lines) {
        const Outcome& outcome = outcomes[outcomes.size() - lines.size() + line.think];
        if (line.active != outcome.active)
            return QString("think %1 is in %2").arg(line.think).arg(line.active.join(", "));
        if ((line.think > 0 || beginsAtStart) && line.actions.size() != outcome.calls)
            return QString("think %1 has %2 actions, not %3")
                .arg(line.think)
                .arg(line.actions.size())
                .arg(outcome.calls);
        for (const auto& [name, value] : line.variables)
            if (!line.unknown.contains(name) && outcome.variables.value(name, plainText(value)) != plainText(value))
                return QString("think %1 has %2 = %3").arg(line.think).arg(name, plainText(value));
    }
    return {};
}

/// "time|agent|state" for each state that an agent with a name has entered.
QStringList entriesInReplay(const std::shared_ptr<logs::Log>& log, const QList<Document>& documents) {
    const auto versions = std::make_shared<logs::Versions>(log, documents.first());
    versions->add(documents.last());
    QStringList entries = versions->notes();
    logs::LogRun run(logs::Source::of(log, versions));
    run.extend(run.source().tickOf(log->latest), [&](const sim::Debuggee& past) {
        for (const sim::Happening& change : past.happenings())
            if (change.kind == sim::Happening::Kind::Change && change.second > 0)
                entries << QString("%1|%2|%3")
                               .arg(change.time)
                               .arg(past.nameOf(change.agent), past.programOf(change.agent)->nameOf(change.second));
    });
    if (run.difference())
        entries.prepend(run.difference()->summary + '\n' + run.difference()->before.join('\n'));
    return entries;
}

Document withOtherNumbers(Document document) {
    for (Machine& machine : document.machines) {
        for (Declaration& parameter : machine.parameters)
            if (const auto* number = std::get_if<double>(&parameter.value))
                parameter.value = *number + 1.5;
        for (Curve& curve : machine.curves)
            curve.points << curve.points.last() + QPointF(1, 0.25);
    }
    return document;
}

} // namespace

class RecorderTest : public QObject {
    Q_OBJECT

    static void addRuntimes(const QStringList& runtimes) {
        QTest::addColumn<QString>("runtime");
        for (const QString& runtime : runtimes)
            QTest::newRow(qPrintable(runtime)) << runtime;
    }

    /// The lines that the arena has printed for one scenario.
    static void checkCrewsLog(const QStringList& lines, const QList<Document>& documents, int& entered) {
        QByteArray text;
        QSet<QString> wanted;
        for (const QString& line : lines) {
            QVERIFY(!line.endsWith("needs a rebuild"));
            if (line.startsWith("log|"))
                text += line.mid(4).toUtf8() + '\n';
            else if (line.count('|') == 3 && line.contains('>') && !line.endsWith('>'))
                wanted << line.section('|', 1, 2) + '|' + line.section('>', -1);
        }
        QVERIFY2(!text.isEmpty(), qPrintable(lines.join('\n').left(900)));
        const auto log = logs::readLog(text);
        const QStringList replayed = entriesInReplay(log, documents);
        for (const QString& entry : replayed)
            QVERIFY2(wanted.contains(entry), qPrintable(entry));
        // A late snapshot has the time of the think before it.
        const auto isLogged = [&](const QString& entry) {
            const int agent = log->trackNamed(entry.section('|', 1, 1));
            if (agent < 0)
                return log->tracks[0]->steps[0].is == logs::Step::Is::Start;
            return entry.section('|', 0, 0).toInt() >=
                   log->tracks[agent]->steps[0].timeAt(0) +
                       (log->tracks[agent]->steps[0].is == logs::Step::Is::Start ? 0 : 1);
        };
        for (const QString& entry : wanted)
            QVERIFY2(replayed.contains(entry) || !isLogged(entry), qPrintable("missed " + entry));
        entered += countOf(replayed);
    }

private slots:
    void randomMachinesReplayFromTheStartAndFromARing_data() { addRuntimes(test::arenaRuntimes() << "godot3"); }
    void randomMachinesReplayFromTheStartAndFromARing() {
        QFETCH(QString, runtime);
        if (!test::hasArenaRuntime(runtime))
            QSKIP("It is not installed. Let ./dev test fetch it.");
        const std::vector<TapedMachine> all = tapedMachines(runtime == "luajit" ? 40
                                                            : runtime == "g++"  ? 4
                                                                                : 8,
                                                            test::styleOfRuntime(runtime));
        const QString output = test::recordTapes(runtime, all);
        const QStringList texts = ('\n' + output).split("\nbegin\n").mid(1);
        QVERIFY2(texts.size() == 2 * countOf(all), qPrintable(output.right(900)));
        int fromTheMiddle = 0;
        for (int index = 0; index < texts.size(); ++index) {
            int thinks = 0;
            QString difference;
            if (const auto failure =
                    attempt([&] { difference = differenceOfReplay(all[index / 2], texts[index] + '\n', thinks); }))
                difference =
                    failure->message() + '\n' + texts[index].section('\n', failure->line - 1, failure->line - 1);
            QVERIFY2(difference.isEmpty(), qPrintable(QString("log %1: %2").arg(index).arg(difference)));
            QVERIFY2(index % 2 == 0 ? thinks == 60 : thinks < 60,
                     qPrintable(QString("log %1 has %2 thinks").arg(index).arg(thinks)));
            fromTheMiddle += thinks >= 8 && texts[index].startsWith(R"({"sandlog":1,"snapshot":"check")") ? 1 : 0;
        }
        QCOMPARE_GE(fromTheMiddle, countOf(all) / 2);
    }

    void aCrewsLogReplaysAcrossATuning_data() { addRuntimes({"lua5.1", "node", "g++", "mono", "godot4"}); }
    void aCrewsLogReplaysAcrossATuning() {
        QFETCH(QString, runtime);
        if (!test::hasArenaRuntime(runtime))
            QSKIP("It is not installed. Let ./dev test fetch it.");
        const int more = qEnvironmentVariableIntValue("SANDTABLE_MORE_MACHINES");
        QList<Document> documents{test::randomMachineWorlds((runtime == "g++" ? 5 : 9) + more)};
        if (runtime != "g++")
            documents << test::busyWorlds(2 + more) << test::sensingWorlds(2 + more);
        for (const char* name : {"Recorder", "Recording", "Handover", "reloading"}) {
            Machine& added = documents[0].machines.emplace_back(machineWithRecordersNames());
            added.name = name;
            added.id = countOf(documents[0].machines);
        }
        int entered = 0;
        for (const Document& document : documents) {
            const Document tuned = withOtherNumbers(document);
            const QString output = test::recordInExport(document, runtime, codegen::tuningOf(tuned).code).join('\n');
            const QStringList runs = ('\n' + output).split("\nbegin\n").mid(1);
            QVERIFY2(runs.size() == 2 * document.scenarios.size(), qPrintable(output.left(900)));
            for (int index = 0; index < runs.size() && !QTest::currentTestFailed(); ++index)
                checkCrewsLog(runs[index].split('\n'), {document, tuned}, entered);
        }
        QCOMPARE_GE(entered, 100);
    }

    void withoutTheFlagNoTraceOfItIsInTheCode() {
        static const QRegularExpression trace("record|sandlog|\\breload|tuning",
                                              QRegularExpression::CaseInsensitiveOption);
        const Document document = test::example("village");
        for (const codegen::Target& target : codegen::targets())
            if (target.isGeneral) {
                QVERIFY2(!codegen::generate(target.name, document, 0).code.contains(trace), qPrintable(target.name));
                QVERIFY(codegen::generate(target.name, document, 0, 0, {.records = true}).code.contains("sandlog"));
            }
        for (const codegen::FolderTarget& target : codegen::folderTargets())
            for (const codegen::File& file : codegen::generateFolder(target.name, document).files)
                QVERIFY2(!file.text.contains("recorder", Qt::CaseInsensitive) && !file.text.contains("sandlog") &&
                             !file.text.contains("tuning"),
                         qPrintable(file.path));
    }
};

SANDTABLE_TEST(RecorderTest)
#include "recorder_test.moc"
