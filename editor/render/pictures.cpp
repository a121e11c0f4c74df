#include "render/pictures.h"

#include "base/error.h"
#include "base/tr.h"
#include "base/xml.h"
#include "render/auto_layout.h"
#include "render/dense_machines.h"
#include "render/figure_painter.h"
#include "render/map_painter.h"
#include "render/position_plot.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QtMath>

namespace sandtable::render {
namespace {

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    // An image for which there was no memory is null.
    if (!image.save(&buffer, "PNG"))
        throw Error(Tr::tr("There is not enough memory for the picture."));
    return buffer.data();
}

class Page {
public:
    explicit Page(const Machine& machine) : m_machine(machine), m_figure(makeFigure(machine, Purpose::Picture)) {
        const QRectF area = m_figure.bounds.adjusted(-24, -24, 24, 24);
        m_rect = {QPointF(std::floor(area.left()), std::floor(area.top())),
                  QPointF(std::ceil(area.right()), std::ceil(area.bottom()))};
    }

    Exported png() const {
        // Qt's painter ends at 32,767 pixels and many viewers at half of that. Qt reads no image of over 128 MiB.
        constexpr double longestSide = 16'000;
        constexpr double mostPixels = 32e6;
        // Otherwise twice the size, for sharp text.
        const double scale =
            std::min({2.0, longestSide / length(), std::sqrt(mostPixels / (m_rect.width() * m_rect.height()))});
        QImage image((m_rect.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        image.fill(Qt::white);
        paint(image, scale);
        return {pngOf(image), noticesAt(scale, Tr::tr("Small text is lost; SVG and PDF keep it."))};
    }

    /// Qt holds several copies of all that it has written, so a large picture is joined from small ones.
    Exported svg() const {
        QByteArray all;
        QBuffer buffer;
        std::optional<QSvgGenerator> svg;
        QPainter painter;
        const auto beginPart = [&] {
            buffer.open(QIODevice::WriteOnly | QIODevice::Truncate);
            describe(svg.emplace());
            svg->setOutputDevice(&buffer);
            begin(painter, *svg, 1);
        };
        const auto endPart = [&] {
            painter.end();
            buffer.close();
            const QByteArray part = xmlText(QString::fromUtf8(buffer.data())).toUtf8();
            if (!all.isEmpty())
                all.truncate(all.lastIndexOf("</svg>"));
            all += all.isEmpty() ? part : part.mid(part.indexOf("<defs>"));
        };
        beginPart();
        paint(painter, [&] {
            endPart();
            beginPart();
        });
        endPart();
        return {all};
    }

    Exported pdf() const {
        // The sides that the PDF standard gives a page, in points.
        constexpr int shortestSide = 3;
        constexpr int longestSide = 14'400;
        constexpr double pointsPerInch = 72;
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        QPdfWriter pdf(&buffer);
        // A scaled painter would leave out small text, which a reader of a PDF can zoom in on.
        pdf.setResolution(qCeil(pointsPerInch * std::max(1.0, length() / longestSide)));
        const double scale = pointsPerInch / pdf.resolution();
        const auto side = [&](double pixels) { return std::clamp(qCeil(pixels * scale), shortestSide, longestSide); };
        pdf.setPageSize(QPageSize(QSize(side(m_rect.width()), side(m_rect.height())), {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(xmlText(m_machine.name));
        paint(pdf, 1);
        return {buffer.data(), noticesAt(scale, Tr::tr("Zoom in to read it."))};
    }

private:
    double length() const { return std::max(m_rect.width(), m_rect.height()); }

    static QStringList noticesAt(double scale, const QString& advice) {
        if (scale >= 1)
            return {};
        return {Tr::tr("The diagram is too large for this format, so it is drawn at %1% of its size. %2")
                    .arg(QString::number(std::floor(scale * 1e4) / 100), advice)};
    }

    void describe(QSvgGenerator& svg) const {
        svg.setResolution(96);
        svg.setSize((m_rect.size() * std::min(1.0, std::numeric_limits<int>::max() / (2 * length()))).toSize());
        svg.setViewBox(QRectF({}, m_rect.size()));
        // Qt 6.4 writes the title as it is given.
        svg.setTitle(QT_VERSION < QT_VERSION_CHECK(6, 5, 0) ? m_machine.name.toHtmlEscaped() : m_machine.name);
        svg.setDescription({});
    }

    void begin(QPainter& painter, QPaintDevice& device, double scale) const {
        painter.begin(&device);
        painter.scale(scale, scale);
        painter.translate(-m_rect.topLeft());
    }

    void paint(QPaintDevice& device, double scale) const {
        QPainter painter;
        begin(painter, device, scale);
        paint(painter, {});
    }

    void paint(QPainter& painter, const std::function<void()>& pause) const {
        Theme theme = Theme::light();
        theme.canvas = Qt::white;
        painter.fillRect(m_rect, theme.canvas);
        // Only a diagram that has had to shrink a long way has text too small for any pixel.
        constexpr double leastScaleForText = 0.28;
        if (painter.transform().m11() > leastScaleForText)
            paintFigureInParts(painter, {m_machine, m_figure, theme, {}, {}}, m_rect, pause);
        else
            paintFigureFromAfar(painter, {m_machine, m_figure, theme, {}, {}}, m_rect);
    }

    const Machine& m_machine;
    Figure m_figure;
    QRectF m_rect;
};

QByteArray positionsPicture(const sim::Simulation& simulation) {
    const engine::Program* program = simulation.programOf(0);
    if (!program || !hasPositions(*program))
        throw Error(Tr::tr("“%1” has no map and no position to draw.").arg(simulation.setup().scenario.name));
    debug::Trail trail;
    trail.note(simulation, 0);
    QImage image(1200, 600, QImage::Format_RGB32);
    QPainter painter(&image);
    paintPositions(painter, image.rect(), *program, trail, Theme::light());
    return pngOf(image);
}

} // namespace

Exported diagramPicture(const Machine& original, PictureFormat format) {
    Machine machine = original;
    if (needsLayout(machine)) {
        layout::Graphviz graphviz;
        machine.diagram = layOut(machine, graphviz);
    }
    const Page page(machine);
    Exported picture = format == PictureFormat::Png   ? page.png()
                       : format == PictureFormat::Svg ? page.svg()
                                                      : page.pdf();
    if (isDense(machine))
        picture.notices.prepend(Tr::tr("%1 The picture shows only its states.").arg(densityNotice(machine)));
    return picture;
}

QByteArray runPicture(const sim::Simulation& simulation) {
    const sim::Setup& setup = simulation.setup();
    if (!setup.scenario.hasMap())
        return positionsPicture(simulation);
    Document document{.kinds = setup.kinds};
    for (const auto& program : setup.programs)
        document.machines << (program ? program->machine : Machine());
    const auto& agents = simulation.world().agents;
    const auto first =
        std::ranges::find_if(agents, [](const sim::Agent& agent) { return agent.machine != engine::none; });
    const MapScene scene{document, setup.scenario, &simulation, 1, first == agents.end() ? engine::none : first->piece};
    const QSize size =
        boundsOf(setup.scenario.map).size().scaled(1200, 900, Qt::KeepAspectRatio).toSize() + QSize(24, 24);
    QImage image(size, QImage::Format_RGB32);
    QPainter painter(&image);
    MapPainter().paint(painter, scene, Theme::light(), viewFitting(setup.scenario.map, size, 12), size);
    return pngOf(image);
}

} // namespace sandtable::render
