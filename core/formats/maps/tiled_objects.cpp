#include "formats/maps/tiled_objects.h"

#include "base/geometry.h"
#include "base/tr.h"
#include "base/trigonometry.h"

#include <QFileInfo>
#include <QRectF>

namespace sandtable::tiled {
namespace {

Element withTemplate(Element object, QStringList& notices) {
    const QString name = object["template"];
    if (name.isEmpty())
        return object;
    if (!QFileInfo(object.fileIn("template")).isFile()) {
        notices << Tr::tr("The template “%1” is missing, so its objects have lost their shapes.").arg(name);
        return object;
    }
    const Element file = readElements(object.fileIn("template"));
    if (const Element* model = file.child("object")) {
        QHash<QString, QString> attributes = model->attributes;
        attributes.insert(object.attributes);
        object.attributes = attributes;
        object.children.insert(object.children.end(), model->children.begin(), model->children.end());
    }
    return object;
}

QList<QPointF> pointsOf(const Element& shape) {
    QList<QPointF> points;
    Element point = shape;
    for (const QString& pair : shape["points"].simplified().split(' ')) {
        point.attributes = {{"x", pair.section(',', 0, 0)}, {"y", pair.section(',', 1)}};
        points << QPointF(point.number("x"), point.number("y"));
    }
    return points;
}

QList<QPointF> ellipseIn(const QRectF& box) {
    constexpr int corners = 16;
    QList<QPointF> points;
    for (int corner = 0; corner < corners; ++corner) {
        const QPointF direction = directionAt(360.0 * corner / corners);
        points << box.center() + QPointF(direction.x() * box.width(), direction.y() * box.height()) / 2;
    }
    return points;
}

double inHundredths(double number) {
    return std::round(number * 100) / 100;
}

} // namespace

Piece pieceFrom(const Element& instance, const Frame& frame, QStringList& notices) {
    const Element object = withTemplate(instance, notices);
    const QRectF box(0, 0, object.number("width"), object.number("height"));
    Piece piece{.type = PieceType::Zone};
    for (const char* key : {"type", "class", "name"})
        if (!object[key].trimmed().isEmpty())
            piece.name = object[key].simplified();

    QList<QPointF> points;
    if (const Element* line = object.child("polyline")) {
        piece.type = PieceType::Route;
        points = pointsOf(*line);
    } else if (const Element* outline = object.child("polygon")) {
        points = pointsOf(*outline);
    } else if (const bool isTile = !object["gid"].isEmpty(); isTile || box.isEmpty() || object.child("text")) {
        // A tile stands on its position; everything else hangs from it.
        piece.type = PieceType::Place;
        points = {box.center() - QPointF(0, isTile ? box.height() : 0)};
    } else if (!object.child("ellipse")) {
        points = {box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()};
    } else if (box.width() / frame.cell.width() == box.height() / frame.cell.height()) {
        piece.radius = inHundredths(box.width() / 2 / frame.cell.width());
        points = {box.center()};
    } else {
        points = ellipseIn(box);
    }

    const QPointF turn = directionAt(object.number("rotation"));
    const QPointF origin = QPointF(object.number("x"), object.number("y")) + frame.offset;
    for (QPointF& point : points) {
        point = origin + point * turn.x() + perpendicular(point) * turn.y();
        point = {inHundredths(point.x() / frame.cell.width()), inHundredths(point.y() / frame.cell.height())};
    }
    piece.at = points.takeFirst();
    piece.points = points;
    return piece;
}

} // namespace sandtable::tiled
