#include "render/pictures.h"

#include "render/auto_layout.h"
#include "render/figure_painter.h"
#include "render/map_painter.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace sandtable::render {
namespace {

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.save(&buffer, "PNG");
    return buffer.data();
}

void paintPage(QPaintDevice& device, const Machine& machine, const Figure& figure, const QRectF& page, double scale) {
    Theme theme = Theme::light();
    theme.canvas = Qt::white;
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-page.topLeft());
    painter.fillRect(page, theme.canvas);
    paintFigure(painter, machine, figure, theme, page);
}

} // namespace

QByteArray diagramPicture(const Machine& original, PictureFormat format) {
    Machine machine = original;
    if (needsLayout(machine)) {
        layout::Graphviz graphviz;
        machine.diagram = layOut(machine, graphviz);
    }
    const Figure figure = makeFigure(machine);
    const QRectF page = figure.bounds.adjusted(-24, -24, 24, 24).toAlignedRect();
    if (format == PictureFormat::Png) {
        // Twice the size for sharp text, unless that would pass what image viewers can open.
        const double scale = std::min(
            {2.0, 16'000 / std::max(page.width(), page.height()), std::sqrt(6e7 / (page.width() * page.height()))});
        QImage image((page.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        image.fill(Qt::white);
        paintPage(image, machine, figure, page, scale);
        return pngOf(image);
    }
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(96);
        svg.setSize(page.size().toSize());
        svg.setViewBox(QRectF({}, page.size()));
        // Qt 6.4 writes the title as it is given.
        svg.setTitle(QT_VERSION < QT_VERSION_CHECK(6, 5, 0) ? machine.name.toHtmlEscaped() : machine.name);
        svg.setDescription({});
        paintPage(svg, machine, figure, page, 1);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(page.size(), QPageSize::Point, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(machine.name);
        paintPage(pdf, machine, figure, page, 1);
    }
    return buffer.data();
}

QByteArray runPicture(const sim::Simulation& simulation) {
    const sim::Stage& stage = simulation.stage();
    Document document{.kinds = stage.kinds};
    for (const auto& program : stage.programs)
        document.machines << (program ? program->machine : Machine());
    const auto& agents = simulation.world().agents;
    const auto first =
        std::ranges::find_if(agents, [](const sim::Agent& agent) { return agent.machine != engine::none; });
    const MapScene scene{document, stage.scenario, &simulation, 1, first == agents.end() ? engine::none : first->piece};
    const QSize size =
        boundsOf(stage.scenario.map).size().scaled(1200, 900, Qt::KeepAspectRatio).toSize() + QSize(24, 24);
    QImage image(size, QImage::Format_RGB32);
    QPainter painter(&image);
    MapPainter().paint(painter, scene, Theme::light(), viewFitting(stage.scenario.map, size, 12), size);
    return pngOf(image);
}

} // namespace sandtable::render
