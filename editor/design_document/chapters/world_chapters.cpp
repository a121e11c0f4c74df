#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "design_document/chapters/chapters.h"
#include "design_document/figures.h"
#include "model/keywords.h"
#include "model/world_fields.h"

namespace sandtable::design {
namespace {

constexpr int mostListed = 40; ///< Of a scenario's agents, and of the changes in its run.

template <class T>
QString cellText(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? Tr::tr("yes") : Tr::tr("no");
    } else if constexpr (std::is_arithmetic_v<T>) {
        return numberText(value);
    } else if constexpr (std::is_enum_v<T>) {
        return keywordFor(value);
    } else if constexpr (std::is_same_v<T, QStringList>) {
        return value.join(", ");
    } else if constexpr (std::is_same_v<T, Resources>) {
        QStringList amounts;
        for (const auto& [name, amount] : value.asKeyValueRange())
            amounts << name + ' ' + numberText(amount);
        return amounts.join(", ");
    } else {
        return value;
    }
}

/// With the columns in which some record has other than the default, and those that are named.
template <class Record>
Html recordTable(const QList<Record>& records, const QStringList& alwaysShown) {
    QStringList headings;
    QList<QList<Html>> rows(records.size());
    const Record usual;
    forEachField<Record>([&](auto member, const FieldInfo& info) {
        if (!alwaysShown.contains(info.key) &&
            std::ranges::all_of(records, [&](const Record& record) { return record.*member == usual.*member; }))
            return;
        headings << info.translatedLabel();
        for (int row = 0; row < records.size(); ++row)
            rows[row] << cellText(records[row].*member);
    });
    if constexpr (requires { usual.library; })
        for (int row = 0; row < records.size(); ++row)
            rows[row][0] = joined({rows[row][0], libraryTag(records[row].library)});
    return tableOf(headings, rows);
}

Html restNote(qsizetype count) {
    return count > mostListed ? styled("p", "aside", Tr::tr("And %1 more.").arg(count - mostListed)) : Html();
}

Html castTable(const Page& page, const Scenario& scenario) {
    QList<Piece> agents = scenario.pieces;
    agents.removeIf([](const Piece& piece) { return !piece.isAgent(); });
    QList<QList<Html>> rows;
    for (const Piece& piece : agents.mid(0, mostListed)) {
        QList<Html> settings;
        for (const auto& [name, value] : piece.parameters.asKeyValueRange())
            settings << codeOf(name + " = " + literalText(value));
        rows << QList<Html>{piece.count > 1 ? piece.name + " × " + QString::number(piece.count) : piece.name,
                            piece.type == PieceType::Army ? Tr::tr("army") : piece.kind, piece.team,
                            page.machineLink(piece.machine), joined(settings)};
    }
    return tableOf({Tr::tr("Who"), Tr::tr("Kind"), Tr::tr("Team"), Tr::tr("Machine"), Tr::tr("Parameters")}, rows) +
           restNote(agents.size());
}

Html waveTable(const Scenario& scenario) {
    QList<QList<Html>> rows;
    for (const Wave& wave : scenario.waves) {
        QStringList groups;
        for (const WaveGroup& group : wave.groups)
            groups << QString::number(group.count) + " × " + group.kind;
        rows << QList<Html>{countOf(rows) + 1, secondsText(wave.delay), groups.join(", ")};
    }
    return tableOf({Tr::tr("Wave"), Tr::tr("Delay"), Tr::tr("Units")}, rows);
}

/// The changes of the agent that is followed first, for those who do not play the run.
Html story(const RecordedRun& run) {
    if (run.followed < 0)
        return {};
    const RecordedAgent& agent = run.agents[run.followed];
    QList<QList<Html>> rows;
    for (const RecordedPhase& phase : agent.phases.mid(0, mostListed)) {
        QList<Html> causes;
        for (const debug::Reason& reason : phase.reasons)
            if (reason.happened)
                causes << reason.sentence;
        rows << QList<Html>{secondsText(toSeconds(phase.time)), run.situations[phase.situation].title,
                            joined(causes, "; ")};
    }
    return element("details", element("summary", Tr::tr("What %1 does, and why").arg(agent.name)) +
                                  tableOf({Tr::tr("Time"), Tr::tr("State"), Tr::tr("Why")}, rows) +
                                  restNote(agent.phases.size()));
}

Html runsOfScenario(const QList<RecordedRun>& runs, int scenario) {
    Html all;
    for (int index = 0; index < runs.size(); ++index) {
        const RecordedRun& run = runs[index];
        if (run.scenario != scenario || run.test >= 0)
            continue;
        const QString length = secondsText(toSeconds(run.end));
        all += element("p", joined({run.isSaved
                                        ? Tr::tr("The saved run lasts %1, with the seed %2.").arg(length).arg(run.seed)
                                        : Tr::tr("Its run lasts %1, with the seed %2.").arg(length).arg(run.seed),
                                    playLink(index)})) +
               story(run);
    }
    return all;
}

} // namespace

Chapter scenarioChapter(Page& page, const QList<RecordedRun>& runs) {
    Chapter chapter{"scenarios", Tr::tr("Scenarios")};
    const int count = countOf(page.document.scenarios);
    if (count > mostShownScenarios)
        chapter.body += page.leaveOut(
            Tr::tr("Only the first %1 of the %2 scenarios are shown.").arg(mostShownScenarios).arg(count));
    if (!page.subject.hasOwnScenario)
        chapter.body += element("p", Tr::tr("The document has no scenario for %1, so this one was made to show it.")
                                         .arg(page.document.machines[page.subject.machines.first()].name));
    for (int index = 0; index < std::min(count, mostShownScenarios); ++index) {
        const Scenario& scenario = page.document.scenarios[index];
        const Html played = runsOfScenario(runs, index);
        chapter.entries << linkTo(Page::scenarioAnchor(index), scenario.name);
        chapter.body += element("h3", {{"id", Page::scenarioAnchor(index)}}, scenario.name) + noteOf(scenario.note);
        chapter.body += styled("div", "beside",
                               styled("div", {}, mapFigure(page, index)) +
                                   styled("div", {}, castTable(page, scenario) + waveTable(scenario)));
        chapter.body += played.isEmpty() ? styled("p", "cut", Tr::tr("There is no run of it.")) : played;
    }
    return chapter;
}

Chapter kindChapter(const Page& page) {
    const Document& document = page.document;
    return {"kinds", Tr::tr("Kinds of unit"),
            recordTable(document.kinds, {"name", "health", "speed", "sight", "range", "damage", "reload"}) +
                titled(Tr::tr("Skills"), recordTable(document.skills, {"name", "target", "effect", "range"})) +
                titled(Tr::tr("Items"), recordTable(document.items, {"name", "category"}))};
}

} // namespace sandtable::design
