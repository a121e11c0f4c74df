#include "panels/debug/log_pane.h"

#include "panels/debug/log_map.h"
#include "widgets/look.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace sandtable::ui {

LogPane::LogPane(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback), m_status(hintLabel()), m_notes(hintLabel()), m_coverage(hintLabel()),
      m_backToLive(new QPushButton(icon("broadcast", &render::Theme::accent), tr("Back to live"))),
      m_toDifference(new QPushButton(icon("signpost-split"), tr("Go to the difference"))),
      m_backToLog(new QPushButton(tr("Stop comparing"))), m_terrain(new QCheckBox(tr("Terrain"))),
      m_map(new LogMap(document, playback)) {
    m_status->setAccessibleName(tr("Log status"));
    m_status->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_notes->setAccessibleName(tr("Log notes"));
    m_notes->setProperty("role", "error");
    m_coverage->setAccessibleName(tr("Log coverage"));
    for (QLabel* label : {m_notes, m_coverage})
        label->setContentsMargins(8, 3, 8, 4);
    m_terrain->setChecked(true);
    m_terrain->setToolTip(tr("Draw the scenario's map under the dots. The game's may be another."));
    QWidget* close = iconButton("x-lg", tr("Close the log"), [this] { m_playback.closeLog(); });
    stack({rowOf({m_status, m_backToLive, m_toDifference, m_backToLog, m_terrain, close}), m_notes, m_map, m_coverage},
          m_map);

    // All at once, as before the first refresh, they would widen the panel.
    for (QWidget* button : {m_backToLive, m_toDifference, m_backToLog})
        button->hide();

    connect(m_backToLive, &QPushButton::clicked, &playback, &Playback::backToLive);
    connect(m_backToLog, &QPushButton::clicked, &playback, &Playback::stopComparing);
    connect(m_toDifference, &QPushButton::clicked, &playback, &Playback::goToDifference);
    connect(m_terrain, &QCheckBox::toggled, m_map, &LogMap::setShowsTerrain);
    const auto recount = [this] {
        m_counted.reset();
        invalidate();
    };
    document.onChange(Section::Logic, this, recount);
    connect(&playback, &Playback::logChanged, this, recount);
    connect(&playback, &Playback::playingChanged, this, [this] { invalidate(); });
    connect(&playback, &Playback::logGrew, this, [this] { invalidate(true); });
    connect(&playback, &Playback::advanced, this, [this] { invalidate(m_playback.isPlaying()); });
}

QString LogPane::status() const {
    const OpenLog& log = *m_playback.log();
    const debug::Run& run = log.run();
    const auto seconds = [&](Tick from) {
        return QString::number(toSeconds(run.present().timeAt(run.end()) - run.present().timeAt(from)), 'f', 1);
    };
    if (log.hasWhatIf())
        return tr("What if: %1 with your edits").arg(log.title());
    if (!log.file())
        return tr("A dry run of %1").arg(log.title());
    if (log.log().tracks.size() == 0)
        return tr("Waiting for %1").arg(log.title());
    if (m_playback.isLive())
        return tr("● Live: %1").arg(log.title());
    if (log.isLive())
        return tr("%1 s behind the game").arg(seconds(run.tick()));
    return (log.log().tracks.size() == 1 ? tr("%1: %2 s, %3 agent") : tr("%1: %2 s, %3 agents"))
        .arg(log.title(), seconds(1), QString::number(log.log().tracks.size()));
}

QString LogPane::coverage() const {
    constexpr int mostNamed = 6;
    const trials::Coverage reached =
        trials::coverageOf(m_document.value(), m_playback.log()->visits()).value(m_document.selection().machine);
    QStringList counts;
    QStringList missed;
    for (const auto& [tally, words] : {std::pair{reached.states, tr("%1 of %2 states")},
                                       {reached.rules, tr("%1 of %2 rules")},
                                       {reached.transitions, tr("%1 of %2 transitions")},
                                       {reached.outcomes, tr("%1 of %2 outcomes")}})
        if (tally.total > 0) {
            counts << words.arg(tally.covered()).arg(tally.total);
            missed += tally.missedNames;
        }
    m_coverage->setToolTip(missed.size() > mostNamed ? plainTip(missed.join('\n')) : QString());
    if (missed.size() > mostNamed)
        missed = missed.first(mostNamed) << "…";
    const QString sentence = tr("%1 reaches %2.").arg(reached.machine, counts.join(", "));
    return missed.isEmpty() ? sentence : tr("%1 Never: %2").arg(sentence, missed.join(", "));
}

void LogPane::refresh() {
    const OpenLog* log = m_playback.log();
    if (!log)
        return;
    m_status->setText(status());
    m_notes->setText(log->notes().join('\n'));
    m_notes->setVisible(!m_notes->text().isEmpty());
    m_backToLive->setVisible(log->isLive() && !m_playback.isLive() && !log->hasWhatIf());
    m_toDifference->setVisible(log->difference() && log->difference()->tick != log->run().tick());
    m_backToLog->setVisible(log->hasWhatIf());
    // It counts what the game did, which says nothing of the edits.
    m_coverage->setVisible(log->log().tracks.size() > 0 && !log->hasWhatIf());
    m_terrain->setVisible(m_map->fitsTerrain());
    const std::pair counted(m_document.selection().machine, log->visits().count());
    if (std::exchange(m_counted, counted) != counted)
        m_coverage->setText(coverage());
}

} // namespace sandtable::ui
