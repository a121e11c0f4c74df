#include "playback/witness_player.h"

#include "analysis/proofs.h"
#include "base/lists.h"
#include "base/random.h"

namespace sandtable::ui {

WitnessPlayer::WitnessPlayer(OpenDocument& document, Playback& playback) : m_document(document), m_playback(playback) {
    connect(&m_timer, &QTimer::timeout, this, &WitnessPlayer::showNext);
    document.onChange(Section::Logic, this, [this] { m_timer.stop(); });
    connect(&playback, &Playback::ticked, &m_timer, &QTimer::stop);
    connect(&playback, &Playback::jumped, &m_timer, &QTimer::stop);
}

void WitnessPlayer::start(const Problem& problem) {
    constexpr int longestShow = 12'000;
    m_playback.pause();
    m_witness = problem.witness;
    Random random = Random::stream(1, 0);
    m_lines = dryRun(*engine::compile(m_document.value(), m_document.machine()).program, tableOf(m_witness),
                     [&] { return random.next(); });
    m_next = 0;
    m_timer.start(std::min(1000, longestShow / countOf(m_lines)));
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
    const Machine& machine = m_document.machine();
    const TraceLine& line = m_lines[m_next];
    render::Live live;
    for (const QString& name : line.active) {
        // What is inside an inner machine lights the state that holds it.
        StateId state = findState(machine, name);
        for (QString outer = name; state == noId && outer.contains('/'); state = findState(machine, outer))
            outer = outer.section('/', 0, -2);
        for (; state > rootState; state = machine.states[state].parent)
            live.active << state;
    }
    for (const TransitionId transition : line.fired)
        live.flashes[transition] = 1;
    m_playback.showInstead(live);
    const QString moment = m_next == 0 ? tr("At the start") : tr("Think %1 of %2").arg(m_next).arg(m_lines.size() - 1);
    emit m_document.messageWanted(tr("%1, in %2: %3").arg(moment, line.active.join(", "), inputsOf(m_next)));
    if (++m_next == countOf(m_lines))
        m_timer.stop();
}

} // namespace sandtable::ui
