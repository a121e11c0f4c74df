#include "diagram/drawing.h"

#include "render/figure_painter.h"
#include "widgets/look.h"

namespace sandtable::ui {
namespace {

constexpr int thumbnailSide = 360;
constexpr int sketchSide = 2400;

} // namespace

const QImage& Drawing::thumbnail() {
    if (m_shown.thumbnail.isNull())
        m_shown.thumbnail = render::sketchOf(machine(), *figure(), theme(), thumbnailSide);
    return m_shown.thumbnail;
}

void Drawing::show(const Machine& machine, StateId top) {
    // Up to here it takes a few milliseconds.
    constexpr int mostAtOnce = 400;
    if (machine.states.end() + machine.transitions.end() <= mostAtOnce) {
        m_job.cancel();
        m_wanted.reset();
        take({machine,
              std::make_shared<const render::Figure>(render::makeFigure(machine, render::Purpose::Editing, top))});
        return;
    }
    m_wanted.emplace(machine, top);
    // Not at once, as another version often follows within the same event.
    QMetaObject::invokeMethod(this, &Drawing::measureInBackground, Qt::QueuedConnection);
}

void Drawing::setChanges(const render::DiagramChanges& changes) {
    m_changes = changes;
    if (m_figure != m_shown.figure && !m_figure->isDense)
        m_shown.thumbnail = {};
    complete();
}

bool Drawing::select(const QList<Item>& items) {
    m_selection = items;
    if (arrowsWanted() == m_arrows)
        return false;
    complete();
    return true;
}

render::SelectedArrows Drawing::arrowsWanted() const {
    return m_shown.figure->isDense ? render::selectedArrows(machine(), m_selection) : render::SelectedArrows();
}

render::ChangeOverlay Drawing::overlayOn(const render::Figure& figure) const {
    const std::shared_ptr<const render::MachineChanges> changes = m_changes.value(machine().id);
    return changes ? render::overlayOf(*changes, machine(), figure) : render::ChangeOverlay();
}

/// Adds what does not follow from the machine alone.
void Drawing::complete() {
    m_arrows = arrowsWanted();
    m_figure =
        m_arrows.drawn.isEmpty()
            ? m_shown.figure
            : std::make_shared<const render::Figure>(render::withArrows(*m_shown.figure, machine(), m_arrows.drawn));
    m_overlay = overlayOn(*m_figure);
    // A large one would take long to copy, and its sketches are made for its bounds.
    if (m_figure->isLarge() || std::ranges::none_of(m_overlay.shapes, &render::ChangeShape::isGhost))
        return;
    m_figure = std::make_shared<const render::Figure>(render::withRoomFor(m_overlay, *m_figure));
    m_shown.thumbnail = {};
}

void Drawing::clear() {
    m_job.cancel();
    m_wanted.reset();
    m_deferred.clear();
    take({});
}

bool Drawing::defers(const std::function<void()>& work) {
    if (isWorking())
        m_deferred << work;
    return isBehind();
}

Drawing::Version Drawing::measured(const Machine& machine, StateId top, const Version& earlier,
                                   const render::Theme& theme) {
    constexpr int mostDrawnInAFrame = 1500;
    const bool isEdit = earlier.figure->isLarge() && earlier.figure->top == top;
    Version version{machine, std::make_shared<const render::Figure>(
                                 isEdit ? render::remakeFigure(machine, earlier.machine, *earlier.figure)
                                        : render::makeFigure(machine, render::Purpose::Editing, top))};
    if (version.figure->order.size() <= mostDrawnInAFrame) {
        version.thumbnail = render::sketchOf(machine, *version.figure, theme, thumbnailSide);
        return version;
    }
    version.sketch = render::sketchOf(machine, *version.figure, theme, sketchSide);
    version.thumbnail =
        version.sketch.scaled(thumbnailSide, thumbnailSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    return version;
}

void Drawing::measureInBackground() {
    if (!m_wanted || m_job.isRunning())
        return;
    const auto [machine, top] = *std::exchange(m_wanted, std::nullopt);
    // The thread lets go of the earlier version itself, as freeing a large one takes milliseconds.
    m_job.start([machine, top, earlier = std::make_shared<Version>(m_shown), colors = theme()](
                    const auto&) { return measured(machine, top, Version(std::move(*earlier)), colors); },
                [this](const Version& version) { take(version); },
                [this](const QString& cause) {
                    m_hasFailed = true;
                    m_wanted.reset();
                    m_deferred.clear();
                    emit failed(cause);
                });
}

void Drawing::take(const Version& version) {
    m_hasFailed = false;
    const auto earlier = std::make_shared<Version>(std::exchange(m_shown, version));
    complete();
    measureInBackground();
    emit changed();
    if (earlier->figure->isLarge())
        m_discarding.start([earlier](const auto&) { return Version(std::move(*earlier)).sketch.isNull(); }, [](bool) {},
                           [](const QString&) {});
    while (!m_deferred.isEmpty() && !isBehind())
        m_deferred.takeFirst()();
}

} // namespace sandtable::ui
