#include "animation/frame_painter.h"

#include "base/failure.h"
#include "base/text.h"
#include "base/tr.h"
#include "render/auto_layout.h"
#include "render/figure_painter.h"
#include "render/lingering.h"
#include "render/position_plot.h"

#include <QPainter>

#include <ranges>

namespace sandtable::animation {
namespace {

constexpr int paneMargin = 12;
constexpr int captionHeight = 36;
/// A small diagram is not blown up further.
constexpr double mostDiagramZoom = 1.25;

double zoomFitting(QSizeF content, QSizeF pane) {
    return std::min((pane.width() - 2 * paneMargin) / content.width(),
                    (pane.height() - 2 * paneMargin) / content.height());
}

QRectF areaOf(const render::Figure& figure) {
    // With room for the glow of an active state.
    return figure.bounds.adjusted(-8, -8, 8, 8);
}

} // namespace

FramePainter::FramePainter(Subject subject, double speed) : m_subject(std::move(subject)), m_speed(speed) {
    if (m_subject.showing != Showing::Map) {
        Machine& machine = *m_subject.machine;
        if (render::needsLayout(machine)) {
            layout::Graphviz graphviz;
            machine.diagram = render::layOut(machine, graphviz);
        }
        m_figure = render::makeFigure(machine, render::Purpose::Picture);
    }
    arrange();
}

void FramePainter::arrange() {
    const int width = m_subject.width;
    const QSizeF ground = m_subject.ground;
    const QSizeF diagram = areaOf(m_figure).size();
    int groundWidth = m_subject.showing == Showing::Map ? width : 0;
    if (m_subject.showing == Showing::Both) {
        // They are to be equally tall, unless the diagram can show its text with somewhat more room.
        constexpr double leastShare = 0.36;
        const double even = 1 / (1 + ground.width() / ground.height() * diagram.height() / diagram.width());
        const double legible = (diagram.width() * render::leastZoomForDetail + 2 * paneMargin + 1) / width;
        const double share = legible <= 1 - leastShare ? std::max(even, legible) : even;
        groundWidth = qRound(width * (1 - std::clamp(share, leastShare, 1 - leastShare)));
    }
    const auto heightOf = [&](QSizeF content, int paneWidth, double mostZoom) {
        const double zoom = std::min(mostZoom, zoomFitting(content, QSizeF(paneWidth, width - captionHeight)));
        return paneWidth == 0 ? 0 : qCeil(content.height() * zoom) + 2 * paneMargin;
    };
    const int height = std::max({heightOf(ground, groundWidth, qInf()),
                                 heightOf(diagram, width - groundWidth, mostDiagramZoom), 3 * captionHeight});
    m_ground = {0, 0, groundWidth, std::min(height, width - captionHeight)};
    m_diagram = {groundWidth, 0, width - groundWidth, m_ground.height()};
    m_caption = {0, m_ground.height(), width, captionHeight};
}

const engine::Program* FramePainter::programIn(const sim::Debuggee& debuggee) const {
    const engine::Program* program = debuggee.programOf(m_subject.agent);
    return program && program->machine.id == m_subject.machine->id ? program : nullptr;
}

void FramePainter::noteTick(const sim::Debuggee& debuggee) {
    noteFirings(debuggee);
    if (m_ground.isEmpty())
        return;
    const sim::Simulation& simulation = *debuggee.simulation();
    if (simulation.setup().scenario.hasMap())
        render::updateEffects(m_effects, simulation, simulation.happenings());
    else
        m_trail.note(simulation, m_subject.agent);
}

void FramePainter::noteFirings(const sim::Debuggee& debuggee) {
    if (const engine::Program* program = programIn(debuggee))
        for (const sim::Happening& happening : debuggee.happenings())
            if (happening.kind == sim::Happening::Kind::Fired && happening.agent == m_subject.agent)
                m_firings[program->transitions[happening.first].id] = debuggee.tick();
}

QImage FramePainter::paint(const sim::Debuggee& debuggee) {
    // With an alpha channel, text gets no coloured fringes that suit only one screen.
    QImage image(size(), QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw outOfMemory();
    image.fill(m_subject.theme->canvas);
    QPainter painter(&image);
    painter.setFont(render::fontFor(render::TextStyle::Body));
    if (!m_ground.isEmpty())
        paintGround(painter, *debuggee.simulation());
    if (!m_diagram.isEmpty())
        paintDiagram(painter, debuggee);
    paintCaption(painter, debuggee);
    // The lines also set it off from a page of the same colour.
    painter.setPen(m_subject.theme->border);
    for (const QRect& pane : {image.rect().adjusted(0, 0, -1, -1), m_ground, m_diagram})
        painter.drawRect(pane);
    return image;
}

void FramePainter::paintGround(QPainter& painter, const sim::Simulation& simulation) {
    const Scenario& scenario = simulation.setup().scenario;
    const engine::Program* program = simulation.programOf(m_subject.agent);
    painter.save();
    painter.setClipRect(m_ground);
    if (scenario.hasMap()) {
        const render::MapScene scene{.document = m_subject.document,
                                     .scenario = scenario,
                                     .simulation = &simulation,
                                     .followed =
                                         program ? simulation.world().agents[m_subject.agent].piece : engine::none,
                                     .effects = m_effects,
                                     .followedAgent = program ? m_subject.agent : engine::none};
        m_map.paint(painter, scene, *m_subject.theme, render::viewFitting(scenario.map, m_ground.size(), paneMargin),
                    m_ground.size());
    } else if (program) {
        m_trail.note(simulation, m_subject.agent);
        render::paintPositions(painter, m_ground, *program, m_trail, *m_subject.theme);
    }
    painter.restore();
}

void FramePainter::paintDiagram(QPainter& painter, const sim::Debuggee& debuggee) const {
    render::Live live;
    if (programIn(debuggee) && debuggee.tick() > 0) {
        live = render::liveView(debuggee, m_subject.agent);
        live.flashes =
            render::flashesAt(debuggee.tick(), m_firings, render::ticksOfFlash(debuggee.ticksPerSecond(), m_speed));
    }
    const QRectF area = areaOf(m_figure);
    const double zoom = std::min(mostDiagramZoom, zoomFitting(area.size(), m_diagram.size()));
    painter.save();
    painter.setClipRect(m_diagram);
    painter.translate(QRectF(m_diagram).center());
    painter.scale(zoom, zoom);
    painter.translate(-area.center());
    (zoom >= render::leastZoomForDetail ? render::paintFigure : render::paintFigureFromAfar)(
        painter, {*m_subject.machine, m_figure, *m_subject.theme, live, {}}, area);
    painter.restore();
}

void FramePainter::paintCaption(QPainter& painter, const sim::Debuggee& debuggee) const {
    using render::TextStyle;
    const render::Theme& theme = *m_subject.theme;
    painter.fillRect(m_caption, theme.window);
    QRectF room = m_caption.adjusted(paneMargin, 0, -paneMargin, 0);
    const auto write = [&](const QString& text, TextStyle style, const QColor& color, Qt::Alignment side) {
        painter.setFont(render::fontFor(style));
        painter.setPen(color);
        painter.drawText(room, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, qFloor(room.width())));
    };
    const QString seconds = Tr::tr("%1 s").arg(toSeconds(debuggee.now()), 0, 'f', 1);
    // A slot for each character, since digits differ in width and would make the line shake.
    for (const QChar character : std::views::reverse(seconds)) {
        write(character, TextStyle::Name, theme.muted, Qt::AlignRight);
        room.setRight(room.right() - render::textWidth(character.isDigit() ? QChar(u'0') : character, TextStyle::Name));
    }
    if (m_speed != 1) {
        const QString speed = Tr::tr("%1× speed").arg(numberText(m_speed));
        room.setRight(room.right() - paneMargin);
        write(speed, TextStyle::Label, theme.muted, Qt::AlignRight);
        room.setRight(room.right() - render::textWidth(speed, TextStyle::Label));
    }
    room.setRight(room.right() - paneMargin);
    if (!debuggee.programOf(m_subject.agent))
        return;
    const QString name = debuggee.nameOf(m_subject.agent);
    write(name, TextStyle::Name, theme.muted, Qt::AlignLeft);
    room.setLeft(room.left() + render::textWidth(name, TextStyle::Name) + paneMargin);
    if (room.width() > 0)
        write(debuggee.activeNames(m_subject.agent).join(", "), TextStyle::Name, theme.text, Qt::AlignLeft);
}

} // namespace sandtable::animation
