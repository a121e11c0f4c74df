#include "codegen/godot/scene_text.h"

#include "base/text.h"
#include "codegen/generate.h"

#include <QRegularExpression>

namespace sandtable::codegen::godot {
namespace {

QString propertyLines(const Properties& properties) {
    QString lines;
    for (const auto& [name, value] : properties)
        lines += name + " = " + value + '\n';
    return lines;
}

} // namespace

QString SceneText::file(const QString& type, const QString& path) {
    if (!m_references.contains(path)) {
        const QString id = stringText(QString::number(m_references.size() + 1));
        m_files += "[ext_resource type=" + stringText(type) + " path=" + stringText(path) + " id=" + id + "]\n";
        m_references[path] = "ExtResource(" + id + ')';
    }
    return m_references[path];
}

QString SceneText::resource(const QString& type, const Properties& properties) {
    const QString id = stringText(type + '_' + QString::number(++m_resourceCount));
    m_resources += "\n[sub_resource type=" + stringText(type) + " id=" + id + "]\n" + propertyLines(properties);
    return "SubResource(" + id + ')';
}

QString SceneText::node(const QString& wanted, const QString& type, const Properties& properties,
                        const QString& parent) {
    static const QRegularExpression forbidden(R"([.:@/"%\\\p{Cc}\p{Zl}\p{Zp}])");
    const QString allowed = QString(wanted).replace(forbidden, "_").trimmed();
    const QString stem = allowed.isEmpty() ? "Node" : allowed;
    const bool isRoot = m_nodes.isEmpty();
    QString name = stem;
    while (m_lastNumbers.contains(parent + '/' + name))
        name = stem + ' ' + QString::number(++m_lastNumbers[parent + '/' + stem]);
    if (!isRoot)
        m_lastNumbers[parent + '/' + name] = 1;
    const bool isInstance = type.startsWith("ExtResource");
    m_nodes += "\n[node name=" + stringText(name) + (isInstance ? QString() : " type=" + stringText(type)) +
               (isRoot ? QString() : " parent=" + stringText(parent.isEmpty() ? "." : parent)) +
               (isInstance ? " instance=" + type : QString()) + "]\n" + propertyLines(properties);
    return name;
}

void SceneText::set(const QString& property, const QString& value) {
    m_nodes += propertyLines({{property, value}});
}

QString SceneText::text() const {
    return QString("[gd_scene format=4]\n; ") + generatedFileNote + "\n\n" + m_files + m_resources + m_nodes;
}

QString stringText(const QString& text) {
    QString result = "\"";
    for (const QChar character : text)
        result += character == '"' || character == '\\' ? '\\' + QString(character)
                  : character < ' ' ? QString("\\u%1").arg(int{character.unicode()}, 4, 16, QChar('0'))
                                    : QString(character);
    return result + '"';
}

QString vectorText(QPointF point) {
    return "Vector2(" + numberText(point.x()) + ", " + numberText(point.y()) + ')';
}

QString packedText(const QList<QPointF>& points) {
    QStringList numbers;
    for (const QPointF point : points)
        numbers << numberText(point.x()) << numberText(point.y());
    return "PackedVector2Array(" + numbers.join(", ") + ')';
}

QString dictionaryText(const Properties& entries) {
    QStringList lines;
    for (const auto& [key, value] : entries)
        lines << stringText(key) + ": " + value;
    return lines.isEmpty() ? "{}" : "{\n" + lines.join(",\n") + "\n}";
}

std::uint32_t colorIn(const QString& text, std::uint32_t fallback) {
    static const QRegularExpression hexadecimal(R"(\A#([[:xdigit:]]{3}){1,2}\z)");
    if (!text.contains(hexadecimal))
        return fallback;
    QString digits;
    for (const QChar digit : text.mid(1))
        digits += QString(text.size() == 4 ? 2 : 1, digit);
    return digits.toUInt(nullptr, 16);
}

QString colorText(std::uint32_t color, double alpha) {
    QString parts;
    for (const int shift : {16, 8, 0})
        parts += QString::number((color >> shift & 255) / 255.0, 'g', 4) + ", ";
    return "Color(" + parts + numberText(alpha) + ')';
}

} // namespace sandtable::codegen::godot
