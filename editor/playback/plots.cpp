#include "playback/plots.h"

#include "base/lists.h"

namespace sandtable::ui {
namespace {

std::vector<Plots::Series> readSeries(std::vector<Plots::Series> all, const debug::Segment& segment, int agent,
                                      Tick after, const std::atomic<bool>& cancelled) {
    std::vector<debug::Probe> probes;
    probes.reserve(all.size());
    for (const Plots::Series& series : all)
        probes.push_back(series.rule == noId ? debug::Probe(series.title) : debug::Probe(series.rule));
    segment.play({}, [&](const sim::Debuggee& debuggee) {
        for (int index = 0; index < countOf(all) && debuggee.tick() > after; ++index)
            all[index].values.push_back(static_cast<float>(probes[index].read(debuggee, agent).value_or(NAN)));
        return !cancelled;
    });
    return all;
}

} // namespace

Plots::Plots(Playback& playback) : m_playback(playback) {
    connect(&playback, &Playback::rewritten, this, &Plots::forgetAfter);
}

QString Plots::add(const QString& expression) {
    QString mistake = m_playback.debuggee()
                          ? debug::Probe(expression).mistakeFor(*m_playback.debuggee(), m_playback.followed())
                      : m_playback.waitsToBeAsked() ? Playback::howToPrepare()
                                                    : tr("The machine cannot run yet.");
    if (mistake.isEmpty() && !m_expressions.contains(expression))
        m_expressions << expression;
    catchUp();
    return mistake;
}

void Plots::remove(const QString& expression) {
    m_expressions.removeAll(expression);
    catchUp();
}

void Plots::setShowsScores(bool shows) {
    m_showsScores = shows;
    catchUp();
}

std::vector<Plots::Series> Plots::wanted() const {
    std::vector<Series> all;
    for (const QString& expression : m_expressions)
        all.push_back({expression});
    const engine::Program* program = m_playback.followedProgram();
    for (int state = 0; m_showsScores && program && state < countOf(program->states); ++state)
        if (program->states[state].isRule)
            all.push_back({program->nameOf(state), program->states[state].id});
    return all;
}

void Plots::forgetAfter(Tick tick) {
    m_job.cancel();
    m_hasFailed = false;
    for (Series& series : m_series)
        series.values.resize(std::clamp<Tick>(tick, 0, std::ssize(series.values)));
}

void Plots::catchUp() {
    const std::vector<Series> fresh = wanted();
    const auto isSame = [](const Series& a, const Series& b) { return a.title == b.title && a.rule == b.rule; };
    if (std::exchange(m_agent, m_playback.followed()) != m_playback.followed() ||
        !std::ranges::equal(fresh, m_series, isSame)) {
        m_job.cancel();
        m_hasFailed = false;
        m_series = fresh;
        emit changed();
    }
    const debug::Run* run = m_playback.run();
    if (!run || m_series.empty() || m_hasFailed || m_job.isRunning() ||
        std::ssize(m_series.front().values) >= run->end())
        return;
    const Tick known = std::ssize(m_series.front().values);
    m_job.start([fresh, segment = run->segment(known, run->end()), agent = m_agent,
                 known](const auto& cancelled) { return readSeries(fresh, segment, agent, known, cancelled); },
                [this](const std::vector<Series>& more) {
                    for (int index = 0; index < countOf(more); ++index)
                        std::ranges::copy(more[index].values, std::back_inserter(m_series[index].values));
                    emit changed();
                },
                [=, this](const QString& cause) {
                    forgetAfter(known);
                    m_hasFailed = true;
                    emit failed(tr("The plots are incomplete. %1").arg(cause));
                });
}

} // namespace sandtable::ui
