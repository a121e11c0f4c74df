#include "panels/debug/lane_view.h"

#include "base/lists.h"
#include "playback/choosing_agents.h"
#include "widgets/look.h"

#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

namespace sandtable::ui {

LaneView::LaneView(OpenDocument& document, Playback& playback, Plots& plots)
    : m_document(document), m_playback(playback), m_plots(plots) {
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setMinimumHeight(rulerHeight + 2 * laneHeight);
    connect(&playback, &Playback::rewritten, this, [this](Tick after) { m_span = after < 0 ? std::nullopt : m_span; });
}

/// In steps, so that the picture holds still while the run grows.
double LaneView::wholeSpan() const {
    const debug::Run* run = m_playback.run();
    double ticks = run ? 10.0 * run->present().ticksPerSecond() : 1;
    while (run && ticks < static_cast<double>(run->end()))
        ticks *= 1.5;
    return ticks;
}

double LaneView::xOf(Tick tick) const {
    return gutter +
           static_cast<double>(tick - horizontalScrollBar()->value()) * (viewport()->width() - gutter - 8) / span();
}

Tick LaneView::tickAt(double x) const {
    return horizontalScrollBar()->value() +
           std::lround((x - gutter) * span() / std::max(1, viewport()->width() - gutter - 8));
}

int LaneView::yOf(int agent, int lane) const {
    const auto row = static_cast<int>(std::ranges::lower_bound(m_rows, agent, {}, &Row::agent) - m_rows.begin()) + lane;
    return rulerHeight + (row - verticalScrollBar()->value()) * laneHeight + laneHeight / 2;
}

LaneView::Row LaneView::rowAt(int y) const {
    const int row = verticalScrollBar()->value() + (y - rulerHeight) / laneHeight;
    return y >= rulerHeight && y <= lanesRect().bottom() && row < countOf(m_rows) ? m_rows[row] : Row();
}

/// As its program has them, which includes those of the machines that its states run.
const RegionLanes& LaneView::regionsOf(int agent) {
    const debug::History& history = m_playback.run()->history();
    const std::vector<debug::Lane::Phase>& phases = history.lanes()[agent].phases;
    const auto last =
        std::find_if(phases.rbegin(), phases.rend(), [](auto phase) { return phase.configuration != engine::none; });
    const int id = last == phases.rend() ? noId : history.configuration(last->configuration).machine;
    if (!m_regions.contains(id)) {
        const engine::Program* program = m_playback.debuggee()->programOf(agent);
        const QList<Machine>& machines = m_document.value().machines;
        m_regions.emplace(id, program && program->machine.id == id ? program->machine
                                                                   : machines.value(indexWithId(machines, id)));
    }
    return m_regions.at(id);
}

void LaneView::listRows() {
    const debug::Run* run = m_playback.run();
    m_rows.clear();
    if (!run)
        return;
    if (const auto programs = run->present().programs(); std::exchange(m_programs, programs).lock() != programs)
        m_regions.clear();
    for (int agent = 0; agent < countOf(run->history().lanes()); ++agent) {
        if (const debug::Lane& past = run->history().lanes()[agent]; past.phases.empty() && past.marks.empty())
            continue;
        const RegionLanes& regions = regionsOf(agent);
        for (int lane = 0; lane < regions.count(); ++lane)
            m_rows.push_back({agent, lane, &regions});
    }
}

LaneView::Stay LaneView::stayOf(const Row& row, int phase) const {
    const debug::History& history = m_playback.run()->history();
    const int index = history.lanes()[row.agent].phases[phase].configuration;
    if (index == engine::none)
        return {};
    const debug::Configuration& configuration = history.configuration(index);
    const StateId state = row.regions->stateIn(row.lane, configuration);
    const debug::Origin origin = configuration.inner.value(state, {configuration.machine, {Part::State, state}});
    return {origin.machine, origin.item.id,
            row.regions->count() == 1 ? configuration.title : row.regions->nameOf(state)};
}

void LaneView::askForRoom() {
    const int count = static_cast<int>(charts().size());
    const int before = std::exchange(m_shownCharts, count);
    // Before a run there is no telling how many lanes it will have.
    const int spare =
        m_rows.empty() ? 0
                       : viewport()->height() - rulerHeight - countOf(m_rows) * laneHeight - before * leastChartHeight;
    if (const int missing = (count - before) * leastChartHeight - std::max(0, spare); missing > 0)
        emit roomWanted(missing);
}

std::vector<LaneView::Chart> LaneView::charts() const {
    const std::span series(m_plots.series());
    std::vector<Chart> all;
    for (std::size_t index = 0; index < series.size(); index += all.back().series.size())
        all.push_back(series[index].rule == noId ? Chart{series[index].title, series.subspan(index, 1)}
                                                 : Chart{tr("Rule scores"), series.subspan(index)});
    // Plots get what the lanes leave. If that is too little, they take up to half of the room.
    const int room = viewport()->height() - rulerHeight;
    const int taken =
        std::max(room - countOf(m_rows) * laneHeight, std::min(countOf(all) * leastChartHeight, room / 2));
    const int height = all.empty() ? 0 : std::clamp(taken / countOf(all), 1, 120);
    for (int index = 0; index < countOf(all); ++index)
        all[index].rect = {0, viewport()->height() - (countOf(all) - index) * height, viewport()->width(), height};
    return all;
}

QRect LaneView::lanesRect() const {
    const std::vector<Chart> below = charts();
    return {0, rulerHeight, viewport()->width(),
            (below.empty() ? viewport()->height() : below.front().rect.top()) - rulerHeight};
}

QColor LaneView::colorOf(int machine, StateId state) const {
    const int index = indexWithId(m_document.value().machines, machine);
    return index >= 0 && m_document.value().machines[index].states.contains(state)
               ? render::stateColor(m_document.value().machines[index], state)
               : theme().line;
}

void LaneView::refresh() {
    const debug::Run* run = m_playback.run();
    listRows();
    askForRoom();
    const int rows = std::max(1, lanesRect().height() / laneHeight);
    verticalScrollBar()->setRange(0, std::max(0, countOf(m_rows) - rows));
    verticalScrollBar()->setPageStep(rows);
    horizontalScrollBar()->setRange(0, static_cast<int>(std::max(0.0, wholeSpan() - span())));
    horizontalScrollBar()->setPageStep(static_cast<int>(span()));
    const Tick now = run ? run->tick() : 0;
    if (std::exchange(m_shownTick, now) != now && (xOf(now) < gutter || xOf(now) > viewport()->width()))
        horizontalScrollBar()->setValue(static_cast<int>(static_cast<double>(now) - span() / 4));
    const int followed = m_rows.empty() ? engine::none : m_playback.followed();
    if (std::exchange(m_shownAgent, followed) != followed && followed != engine::none &&
        rowAt(yOf(followed)).agent == engine::none)
        verticalScrollBar()->setValue(verticalScrollBar()->value() + (yOf(followed) - rulerHeight) / laneHeight -
                                      rows / 2);
    viewport()->update();
}

void LaneView::zoomBy(double factor, std::optional<double> x) {
    constexpr double fewestTicks = 10;
    const double pivot = x.value_or(xOf(m_shownTick));
    const Tick held = tickAt(pivot);
    const double wanted = std::max(fewestTicks, span() / factor);
    m_span = wanted < wholeSpan() ? std::optional(wanted) : std::nullopt;
    refresh();
    horizontalScrollBar()->setValue(static_cast<int>(horizontalScrollBar()->value() + held - tickAt(pivot)));
}

void LaneView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !m_playback.run())
        return;
    for (const Chart& chart : charts())
        if (chart.series[0].rule == noId && QRect(0, chart.rect.top(), 20, 20).contains(event->pos())) {
            m_plots.remove(chart.title);
            return;
        }
    const int agent = rowAt(event->pos().y()).agent;
    if (event->pos().x() >= gutter)
        m_playback.seek(tickAt(event->position().x()));
    if (agent != engine::none && agent < m_playback.debuggee()->agentCount())
        chooseAgent(m_document, m_playback, agent);
}

void LaneView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton) && event->pos().x() >= gutter - 8)
        m_playback.seek(tickAt(event->position().x()));
}

void LaneView::wheelEvent(QWheelEvent* event) {
    if (event->position().x() < gutter || event->angleDelta().y() == 0)
        QAbstractScrollArea::wheelEvent(event);
    else
        zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0), event->position().x());
}

void LaneView::keyPressEvent(QKeyEvent* event) {
    const QHash<int, Tick> goals{{Qt::Key_Left, m_shownTick - 1},
                                 {Qt::Key_Right, m_shownTick + 1},
                                 {Qt::Key_Home, 0},
                                 {Qt::Key_End, std::numeric_limits<Tick>::max()}};
    if (goals.contains(event->key()))
        m_playback.seek(goals[event->key()]);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void LaneView::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

QString LaneView::tipAt(QPoint pixel) const {
    const Row row = rowAt(pixel.y());
    const int agent = row.agent;
    const debug::Run* run = m_playback.run();
    if (!run || agent == engine::none || agent >= countOf(run->history().lanes()))
        return {};
    const debug::Lane& lane = run->history().lanes()[agent];
    const QString region = row.regions->titleOf(row.lane);
    QStringList lines{region.isEmpty() ? lane.name : lane.name + ", " + region};
    const int phase = lane.phaseAt(tickAt(pixel.x()));
    if (phase >= 0 && tickAt(pixel.x()) <= run->end() && stayOf(row, phase).state != noId)
        lines << stayOf(row, phase).title;
    for (const debug::Lane::Mark& mark : lane.marks)
        if (std::abs(xOf(mark.tick) - pixel.x()) <= 4 && !lines.contains(mark.text))
            lines << mark.text;
    if (const debug::Sampling sampling = run->history().sampling();
        pixel.x() >= gutter && tickAt(pixel.x()) < sampling.until)
        lines << tr("To save memory, the pale part shows the states only every %1 s. Go there to see them exactly.")
                     .arg(static_cast<double>(sampling.step) / run->present().ticksPerSecond(), 0, 'g', 3);
    return lines.join('\n');
}

bool LaneView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(tipAt(help->pos())), this);
    return true;
}

} // namespace sandtable::ui
