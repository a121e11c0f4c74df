#include "playback/witness_player.h"

#include "analysis/proofs.h"
#include "base/lists.h"
#include "compiler/compile.h"

namespace sandtable::ui {

WitnessPlayer::WitnessPlayer(OpenDocument& document, Playback& playback) : m_document(document), m_playback(playback) {
    connect(&m_timer, &QTimer::timeout, this, &WitnessPlayer::showNext);
    // Once the designer moves the clock, it is theirs.
    connect(&playback, &Playback::jumped, &m_timer, &QTimer::stop);
    connect(&playback, &Playback::playingChanged, &m_timer, &QTimer::stop);
}

void WitnessPlayer::start(const Witness& witness) {
    constexpr int longestShow = 12'000;
    m_witness = witness;
    const engine::Compiled compiled = engine::compile(m_document.value(), m_document.machine());
    m_playback.showLog(OpenLog::ofDryRun(tr("the example"), *compiled.program, tableOf(m_witness), m_document.value()));
    m_next = 0;
    m_timer.setInterval(std::min(1000, longestShow / (countOf(m_witness.rows) + 1)));
    showNext();
}

QString WitnessPlayer::inputsOf(int think) const {
    QStringList inputs;
    const QList<Literal> row = m_witness.rows.value(std::max(0, think - 1));
    for (int column = 0; column < row.size(); ++column)
        if (const QString value = literalText(row[column]); !value.isEmpty())
            inputs << m_witness.columns[column] + " = " + value;
    return inputs.join(", ");
}

void WitnessPlayer::showNext() {
    // A snapshot, the start, and a line for each think.
    const logs::AppendOnly<logs::Step>& steps = m_playback.log()->log().tracks[0]->steps;
    const int thinks = steps.size() - 2;
    m_playback.seek(m_playback.log()->run().source().tickOf(steps[m_next + 1].timeAt(0)));
    const QString moment = m_next == 0 ? tr("At the start") : tr("Think %1 of %2").arg(m_next).arg(thinks);
    const QStringList active = m_playback.followedProgram() ? m_playback.debuggee()->activeNames(0) : QStringList();
    emit m_document.messageWanted(tr("%1, in %2: %3").arg(moment, active.join(", "), inputsOf(m_next)));
    if (++m_next <= thinks && m_playback.log())
        m_timer.start();
}

} // namespace sandtable::ui
