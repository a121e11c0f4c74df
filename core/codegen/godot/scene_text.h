#pragma once

#include <QHash>
#include <QPointF>
#include <QStringList>

namespace sandtable::codegen::godot {

/// Names with their values, as a scene file spells those.
using Properties = QList<std::pair<QString, QString>>;

/// Writes Godot's text format for scenes.
class SceneText {
public:
    /// Each gives the value by which a property refers to it. A file is listed once, however often it is asked for.
    QString file(const QString& type, const QString& path);
    QString resource(const QString& type, const Properties& properties);
    /// The first node is the root. `type` is a class, or a scene from file(). An empty parent is the root.
    /// Gives the name that it has got, which is one that Godot allows and no sibling has.
    QString node(const QString& wanted, const QString& type, const Properties& properties, const QString& parent = {});
    /// Adds to the last node.
    void set(const QString& property, const QString& value);
    QString text() const;

private:
    QHash<QString, QString> m_references; ///< By path.
    QHash<QString, int> m_lastNumbers;    ///< By a node's path.
    QString m_files;
    QString m_resources;
    int m_resourceCount = 0;
    QString m_nodes;
};

/// Unlike a script, a scene or a project's settings cannot have an escape for what lies beyond ASCII.
QString stringText(const QString& text);
QString vectorText(QPointF point);
QString packedText(const QList<QPointF>& points);
QString dictionaryText(const Properties& entries);
/// A document's "#rgb" or "#rrggbb" as 0xRRGGBB.
std::uint32_t colorIn(const QString& text, std::uint32_t fallback);
QString colorText(std::uint32_t color, double alpha = 1);

} // namespace sandtable::codegen::godot
