#include "design_document/markup/svg_recorder.h"

#include <QBuffer>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

namespace sandtable::design {
namespace {

/// A path, a text or an image, as it was drawn in one theme.
struct Drawn {
    const char* name = "path";
    Attributes attributes;
    Html content;
    QRectF bounds;
    QColor fill;
    QColor stroke;
    QImage image;
};

QString pathData(const QPainterPath& path) {
    QString data;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element at = path.elementAt(index);
        data += at.isMoveTo() ? 'M' : at.isLineTo() ? 'L' : at.isCurveTo() ? 'C' : ' ';
        data += svgNumber(at.x) + ' ' + svgNumber(at.y);
    }
    return data;
}

class RecordingEngine : public QPaintEngine {
public:
    RecordingEngine() : QPaintEngine(AllFeatures) {}

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    Type type() const override { return User; }

    void drawPath(const QPainterPath& path) override { add(path, painter()->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode)
            path.closeSubpath();
        add(path, mode == PolylineMode ? QBrush() : painter()->brush());
    }

    void drawPixmap(const QRectF& rect, const QPixmap& pixmap, const QRectF& part) override {
        drawImage(rect, pixmap.toImage(), part, {});
    }

    void drawImage(const QRectF& rect, const QImage& image, const QRectF& part,
                   Qt::ImageConversionFlags /*flags*/) override {
        drawn.push_back({.bounds = painter()->transform().mapRect(rect), .image = image.copy(part.toRect())});
    }

    /// The text is fitted to the width that it has here, since the reader may have another font.
    void drawTextItem(const QPointF& origin, const QTextItem& item) override {
        const QPointF at = painter()->transform().map(origin);
        const QFont font = item.font();
        drawn.push_back({.name = "text",
                         .attributes = {{"x", svgNumber(at.x())},
                                        {"y", svgNumber(at.y())},
                                        {"font-size", QString::number(font.pixelSize())},
                                        {"font-weight", font.weight() == 400 ? "" : QString::number(font.weight())},
                                        {"font-style", font.italic() ? "italic" : ""},
                                        {"textLength", svgNumber(item.width())},
                                        {"lengthAdjust", "spacingAndGlyphs"}},
                         .content = item.text(),
                         .bounds = {at, QSizeF(item.width(), 1)},
                         .fill = shown(painter()->pen().color())});
    }

    std::vector<Drawn> drawn;

private:
    QColor shown(const QColor& color) const { return render::faded(color, color.alphaF() * painter()->opacity()); }

    void add(const QPainterPath& path, const QBrush& brush) {
        const QPainterPath placed = painter()->transform().map(path);
        Drawn shape{.attributes = {{"d", pathData(placed)}}, .bounds = placed.controlPointRect()};
        if (brush.style() != Qt::NoBrush)
            shape.fill = shown(brush.color());
        if (const QPen pen = painter()->pen(); pen.style() != Qt::NoPen) {
            const double width = pen.widthF() > 0 ? pen.widthF() * painter()->transform().m11() : 1;
            QStringList dashes;
            for (const double length : pen.dashPattern())
                dashes << svgNumber(length * width);
            shape.stroke = shown(pen.color());
            shape.attributes.emplace_back("stroke-width", svgNumber(width));
            shape.attributes.emplace_back("stroke-dasharray", dashes.join(' '));
            shape.attributes.emplace_back("stroke-linecap", pen.capStyle() == Qt::RoundCap ? "round" : "");
        }
        drawn.push_back(std::move(shape));
    }
};

class RecordingDevice : public QPaintDevice {
public:
    QPaintEngine* paintEngine() const override { return &engine; }

    mutable RecordingEngine engine;

protected:
    int metric(PaintDeviceMetric metric) const override {
        constexpr int dotsPerInch = 96;
        constexpr int side = 1 << 24;
        if (metric == PdmDevicePixelRatio || metric == PdmDevicePixelRatioScaled)
            return metric == PdmDevicePixelRatio ? 1 : static_cast<int>(devicePixelRatioFScale());
        return metric == PdmWidth || metric == PdmHeight ? side : metric == PdmDepth ? 32 : dotsPerInch;
    }
};

} // namespace

std::vector<Stroke> recordStrokes(Palette& palette, const std::function<void(QPainter&, const render::Theme&)>& paint) {
    const auto drawnIn = [&](const render::Theme& theme) {
        RecordingDevice device;
        QPainter painter(&device);
        paint(painter, theme);
        return std::move(device.engine.drawn);
    };
    std::vector<Drawn> light = drawnIn(render::Theme::light());
    const std::vector<Drawn> dark = drawnIn(render::Theme::dark());
    std::vector<Stroke> strokes;
    for (std::size_t index = 0; index < light.size(); ++index) {
        Drawn& drawn = light[index];
        // A theme changes colours and nothing else.
        const Drawn& twin = dark.at(index);
        QStringList classes;
        if (drawn.fill.isValid())
            classes << palette.fill(drawn.fill, twin.fill);
        if (drawn.stroke.isValid())
            classes << palette.stroke(drawn.stroke, twin.stroke);
        drawn.attributes.emplace_back("class", classes.join(' '));
        strokes.push_back({!drawn.image.isNull()     ? svgImage(drawn.image, drawn.bounds)
                           : drawn.content.isEmpty() ? voidElement(drawn.name, drawn.attributes)
                                                     : element(drawn.name, drawn.attributes, drawn.content),
                           drawn.bounds});
    }
    return strokes;
}

Html recordSvg(Palette& palette, const std::function<void(QPainter&, const render::Theme&)>& paint) {
    Html all;
    for (const Stroke& stroke : recordStrokes(palette, paint))
        all += stroke.markup;
    return all;
}

Html svgImage(const QImage& image, const QRectF& rect, const QString& classes) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return voidElement("image", {{"class", classes},
                                 {"x", svgNumber(rect.x())},
                                 {"y", svgNumber(rect.y())},
                                 {"width", svgNumber(rect.width())},
                                 {"height", svgNumber(rect.height())},
                                 {"href", "data:image/png;base64," + QString::fromLatin1(buffer.data().toBase64())}});
}

} // namespace sandtable::design
