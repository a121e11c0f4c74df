#include "document/still_picture.h"

#include "render/placing/paths.h"
#include "render/versions/change_painter.h"
#include "widgets/look.h"

#include <QPainter>
#include <QPainterPath>

namespace sandtable::ui {

StillPicture::StillPicture() : m_mapPainter([this](const Map&) { return m_shown->art; }) {
    setAccessibleName(tr("Picture"));
    setFocusPolicy(Qt::NoFocus);
}

StillPicture::Shown StillPicture::prepared(Shown shown, const render::Theme& colors) {
    constexpr int sketchSide = 1600;
    if (shown.document.machines.isEmpty()) {
        const Map& map = shown.scenario().map;
        shown.art = std::make_shared<render::MapArt>(map.art, QSize(map.width(), map.height()));
        if (!shown.art->isEmpty())
            shown.art->drawOverview();
        return shown;
    }
    render::Figure figure = render::makeFigure(shown.machine(), render::Purpose::Picture);
    if (shown.emphasis.changes)
        shown.overlay = render::overlayOf(*shown.emphasis.changes, shown.machine(), figure);
    shown.figure = std::make_shared<render::Figure>(render::withRoomFor(shown.overlay, std::move(figure)));
    if (shown.figure->isLarge())
        shown.sketch = render::sketchOf(shown.machine(), *shown.figure, colors, sketchSide);
    return shown;
}

void StillPicture::showPart(const Document& document, int index, const Emphasis& emphasis) {
    const auto take = [this](const Shown& shown) {
        const std::pair before(sceneBounds(), focusArea());
        m_shown = shown;
        // Whoever has zoomed in to compare two choices of walls stays there.
        std::pair(sceneBounds(), focusArea()) == before ? update() : frame();
    };
    m_job.start([=, colors = theme()](const auto&) { return prepared({document, index, emphasis}, colors); }, take,
                [this](const QString& cause) { showText(cause); });
    m_job.waitBriefly();
}

void StillPicture::showText(const QString& text) {
    m_job.cancel();
    m_shown.reset();
    m_text = text;
    update();
}

QRectF StillPicture::focusArea() const {
    if (!m_shown)
        return {};
    const Emphasis& emphasis = m_shown->emphasis;
    return std::accumulate(emphasis.areas.begin(), emphasis.areas.end(), m_shown->overlay.areaOf(emphasis.change),
                           std::bit_or());
}

/// All of the scene if that can be read, or else as much as can around the emphasis.
void StillPicture::frame() {
    constexpr double margin = 24;
    fit();
    const QRectF area = focusArea();
    if (area.isEmpty())
        return;
    const double legible = m_shown->figure ? 0.85 : naturalZoom() / 6;
    const double wanted = std::min({legible, (width() - margin) / area.width(), (height() - margin) / area.height()});
    if (zoom() >= std::min(wanted, 0.8 * legible))
        return;
    zoomBy(wanted / zoom());
    // No further out than the scene reaches, so that the room goes to what is around it.
    const QSizeF slack = (sceneBounds().size() - visibleArea().size()).expandedTo({0, 0});
    QRectF centres({}, slack);
    centres.moveCenter(sceneBounds().center());
    centreOn(render::clampedTo(centres, area.center()));
}

void StillPicture::resizeEvent(QResizeEvent* event) {
    focusArea().isNull() ? ZoomView::resizeEvent(event) : frame();
}

QRectF StillPicture::sceneBounds() const {
    if (!m_shown)
        return {};
    // The sign of a change can stand beside a label.
    const double margin = m_shown->overlay.shapes.empty() ? 8 : 24;
    return m_shown->figure ? render::grown(m_shown->figure->bounds, margin) : render::boundsOf(m_shown->scenario().map);
}

double StillPicture::naturalZoom() const {
    constexpr double widestCell = 48;
    return m_shown && !m_shown->figure ? widestCell / m_shown->scenario().map.scale : 1.25;
}

void StillPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (!m_shown) {
        painter.setPen(theme().muted);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_text);
    } else if (m_shown->figure) {
        paintDiagram(painter);
    } else {
        m_mapPainter.paint(painter, {m_shown->document, m_shown->scenario()}, theme(), view(), size());
        paintAreas(painter);
    }
}

void StillPicture::paintDiagram(QPainter& painter) const {
    painter.setTransform(view());
    painter.setRenderHint(QPainter::Antialiasing);
    const render::Live live;
    const render::Marks marks;
    const render::Scene scene{m_shown->machine(), *m_shown->figure, theme(), live, marks, true};
    if (zoom() >= render::leastZoomForDetail)
        render::paintFigure(painter, scene, visibleArea());
    else if (!m_shown->sketch.isNull() && scene.figure.bounds.width() * zoom() <= m_shown->sketch.width())
        render::paintSketch(painter, scene, m_shown->sketch, visibleArea());
    else
        render::paintFigureFromAfar(painter, scene, visibleArea());
    render::paintChanges(painter, scene, m_shown->overlay, visibleArea(), m_shown->emphasis.change);
}

/// Two lines, so that one of them stands out on any terrain.
void StillPicture::paintAreas(QPainter& painter) const {
    QRegion region;
    for (const QRectF& area : m_shown->emphasis.areas)
        region += view().mapRect(area).toAlignedRect().adjusted(-2, -2, 2, 2);
    QPainterPath outline;
    outline.addRegion(region);
    outline = outline.simplified();
    painter.strokePath(outline, QPen(render::Theme::light().text, 4));
    painter.strokePath(outline, QPen(render::Theme::dark().warning, 2));
}

} // namespace sandtable::ui
