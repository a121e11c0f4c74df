#include "design_document/figures.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "design_document/markup/svg_recorder.h"
#include "render/auto_layout.h"
#include "render/painting/arrow_painter.h"
#include "render/painting/comment_painter.h"
#include "render/painting/state_painter.h"
#include "render/piece_painter.h"

namespace sandtable::design {
namespace {

/// States and transitions: of all diagrams together, and of one that has to be laid out first.
constexpr int mostDrawn = 5000;
constexpr int mostLaidOut = 1000;
constexpr int mostDrawnPieces = 400;

Html zoomableSvg(const QString& anchor, const QString& label, const QRectF& area, const Html& content) {
    // The most that it is enlarged to fill the page, whose text is larger than the window's.
    constexpr double scale = 1.15;
    const QStringList box{svgNumber(area.x()), svgNumber(area.y()), svgNumber(area.width()), svgNumber(area.height())};
    return styled("figure", "zoomable",
                  element("svg",
                          {{"id", anchor},
                           {"class", "drawing"},
                           {"role", "group"},
                           {"aria-label", label},
                           {"viewBox", box.join(' ')},
                           {"width", svgNumber(area.width() * scale)},
                           {"height", svgNumber(area.height() * scale)}},
                          content));
}

class DiagramWriter {
public:
    DiagramWriter(Page& page, int position, Machine placed)
        : m_page(page), m_position(position), m_machine(std::move(placed)),
          m_figure(render::makeFigure(m_machine, render::Purpose::Picture)) {}

    Html write() {
        Html content;
        for (const StateId id : m_figure.order)
            content += state(id);
        content += joinedStrokes(record<render::CommentPainter>([](render::CommentPainter& painter) {
            painter.boxes();
            painter.details();
        }));
        for (const render::ArrowShape& arrow : m_figure.arrows)
            content += element("g", {{"data-transition", numberOf({Part::Transition, arrow.id})}},
                               joinedStrokes(record<render::ArrowPainter>([&](auto& pen) { pen.line(arrow); })));
        for (const render::ArrowShape& arrow : m_figure.arrows)
            content += joinedStrokes(record<render::ArrowPainter>([&](auto& pen) { pen.details(arrow); }));
        return zoomableSvg(Page::anchorOf(m_position) + "-diagram", Tr::tr("Diagram of %1").arg(m_machine.name),
                           m_figure.bounds.adjusted(-20, -20, 20, 20), content);
    }

private:
    QString numberOf(Item item) const { return QString::number(m_page.numberOf(m_position, item)); }

    template <class Painter>
    std::vector<Stroke> record(const std::function<void(Painter&)>& paint) {
        return recordStrokes(m_page.palette, [&](QPainter& into, const render::Theme& theme) {
            Painter painter(into, {m_machine, m_figure, theme, m_live, m_marks});
            paint(painter);
        });
    }

    static Html joinedStrokes(const std::vector<Stroke>& strokes) {
        Html all;
        for (const Stroke& stroke : strokes)
            all += stroke.markup;
        return all;
    }

    /// While it is active, the player turns its face to the other theme, or shows its outline if it has no face.
    Html state(StateId id) {
        const render::StateShape& shape = m_figure.states[id];
        Html face;
        Html rest;
        const auto paint = [&](render::StatePainter& painter) {
            painter.box(id);
            painter.details(id);
        };
        for (const Stroke& stroke : record<render::StatePainter>(paint)) {
            const bool isOnFace = !shape.isOpen && !shape.isRegion && shape.box.contains(stroke.bounds.center());
            (isOnFace ? face : rest) += stroke.markup;
        }
        const Html outline = voidElement("rect", {{"class", shape.isOpen ? "outline" : "outline halo"},
                                                  {"x", svgNumber(shape.box.x())},
                                                  {"y", svgNumber(shape.box.y())},
                                                  {"width", svgNumber(shape.box.width())},
                                                  {"height", svgNumber(shape.box.height())},
                                                  {"rx", shape.isGlyph() ? "99" : svgNumber(render::cornerRadius)}});
        return element("a",
                       {{"href", m_page.describes(m_position, id) ? '#' + m_page.anchorOf(m_position, id) : QString()},
                        {"aria-label", displayName(m_machine, id)},
                        {"data-state", numberOf({Part::State, id})}},
                       styled("g", "face", face) + rest + outline);
    }

    Page& m_page;
    int m_position;
    Machine m_machine;
    render::Figure m_figure;
    render::Live m_live;
    render::Marks m_marks;
};

/// A scenario whose map is that of an earlier one refers to its images.
Html terrainOf(const Document& document, int scenario) {
    const Map& map = document.scenarios[scenario].map;
    const int first = indexWhere(document.scenarios, &Scenario::map, map);
    const QString anchor = Page::scenarioAnchor(first) + "-terrain";
    if (first < scenario)
        return voidElement("use", {{"href", '#' + anchor}});
    constexpr int pixelRatio = 2;
    const QSize size = mapFigureSize(map);
    const Scenario bare{.map = map};
    Html images;
    for (const render::Theme* theme : {&render::Theme::light(), &render::Theme::dark()}) {
        QImage image(size * pixelRatio, QImage::Format_RGB32);
        image.setDevicePixelRatio(pixelRatio);
        QPainter painter(&image);
        render::MapPainter().paint(painter, {document, bare}, *theme, mapFigureView(map), size);
        painter.end();
        images += svgImage(image.convertToFormat(QImage::Format_Indexed8, Qt::ThresholdDither), QRectF({}, size),
                           theme->isDark ? "in-dark" : "in-light");
    }
    return element("g", {{"id", anchor}}, images);
}

} // namespace

Html diagramFigure(Page& page, int machine, const TimeLimit& forLayout) {
    Machine placed = page.document.machines[machine];
    const qsizetype states = statesInside(placed).size();
    if (states == 0)
        return {};
    const int parts = static_cast<int>(states) + countOf(allTransitions(placed));
    if (page.drawnParts + parts > mostDrawn)
        return page.leaveOut(
            Tr::tr("The diagram of “%2” is left out, as a page draws %1 states and transitions at most.")
                .arg(QString::number(mostDrawn), placed.name));
    if (render::needsLayout(placed) && parts > mostLaidOut)
        return page.leaveOut(
            Tr::tr("The diagram of “%1” is left out, as it is large and has not been laid out yet.").arg(placed.name));
    page.drawnParts += parts;
    // It stands above the figure.
    placed.note.clear();
    try {
        if (layout::Graphviz graphviz({.cancelled = &forLayout.flag()}); render::needsLayout(placed))
            placed.diagram = render::layOut(placed, graphviz);
    } catch (const Error& error) {
        return page.leaveOut(
            Tr::tr("The diagram of “%1” is left out. %2")
                .arg(placed.name, forLayout.isOver() ? Tr::tr("Laying it out takes too long.") : error.cause));
    }
    return DiagramWriter(page, machine, placed).write();
}

Html mapFigure(Page& page, int scenario) {
    Scenario shown = page.document.scenarios[scenario];
    if (!shown.hasMap())
        return {};
    const QSize size = mapFigureSize(shown.map);
    const auto layer = [&](const QString& name) {
        Scenario few = shown;
        few.pieces = shown.pieces.mid(0, mostDrawnPieces);
        return styled("g", name, recordSvg(page.palette, [&](QPainter& painter, const render::Theme& theme) {
                          render::paintPieces(painter, {page.document, few}, theme, mapFigureView(shown.map), size);
                      }));
    };
    const Html cut = shown.pieces.size() <= mostDrawnPieces
                         ? Html()
                         : page.leaveOut(Tr::tr("The map of “%2” shows only its first %1 pieces.")
                                             .arg(QString::number(mostDrawnPieces), shown.name));
    Html content = terrainOf(page.document, scenario) + layer("placed");
    // The player shows this in place of that, and draws what moves itself.
    shown.pieces.removeIf([](const Piece& piece) { return piece.isAgent() || piece.type == PieceType::Item; });
    content += layer("landmarks");
    return zoomableSvg(Page::scenarioAnchor(scenario) + "-map", Tr::tr("Map of %1").arg(shown.name), QRectF({}, size),
                       content) +
           cut;
}

QSize mapFigureSize(const Map& map) {
    return QSize(map.width(), map.height()).scaled(600, 520, Qt::KeepAspectRatio).expandedTo({120, 120});
}

QTransform mapFigureView(const Map& map) {
    return render::viewFitting(map, mapFigureSize(map), 0);
}

Html zoomTools() {
    const auto tool = [](const char* name, const QString& sign, const QString& help) {
        return element("button", {{"type", "button"}, {"data-zoom", name}, {"title", help}, {"aria-label", help}},
                       sign);
    };
    return element("template", {{"id", "zoom-tools"}},
                   styled("div", "zoom-tools",
                          tool("out", "−", Tr::tr("Zoom out (−)")) +
                              tool("in", "+", Tr::tr("Zoom in (+, or Ctrl and the wheel)")) +
                              tool("fit", Tr::tr("Fit"), Tr::tr("Show all of it (0)"))));
}

} // namespace sandtable::design
