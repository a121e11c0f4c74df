#include "design_document/markup/palette.h"

#include "base/lists.h"
#include "render/theme.h"

namespace sandtable::design {
namespace {

QString cssColor(QRgb color) {
    const QString opaque = QColor(color).name();
    return qAlpha(color) == 255 ? opaque : opaque + QString::number(qAlpha(color), 16).rightJustified(2, '0');
}

QString themeVariables(const render::Theme& theme) {
    const std::initializer_list<std::pair<const char*, QColor>> named{
        {"window", theme.window}, {"canvas", theme.canvas}, {"card", theme.card}, {"border", theme.border},
        {"text", theme.text},     {"muted", theme.muted},   {"line", theme.line}, {"accent", theme.accent},
        {"live", theme.live},     {"good", theme.good},     {"note", theme.note}, {"warning", theme.warning},
        {"error", theme.error}};
    QString css;
    for (const auto& [name, color] : named)
        css += QString("--%1:%2;").arg(name, color.name());
    return css;
}

} // namespace

QString Palette::fill(const QColor& light, const QColor& dark) {
    return classFor("fill", light.rgba(), dark.rgba());
}

QString Palette::stroke(const QColor& light, const QColor& dark) {
    return classFor("stroke", light.rgba(), dark.rgba());
}

QString Palette::swatch(const QColor& color) {
    return classFor("background", color.rgb(), color.rgb());
}

QString Palette::classFor(const QString& property, QRgb light, QRgb dark) {
    const std::pair pair{light, dark};
    if (!m_positions.contains(pair)) {
        m_positions[pair] = countOf(m_colors);
        m_colors << pair;
    }
    const QString number = QString::number(m_positions[pair]);
    const QString name = property.front() + number;
    if (!m_rules.contains(name))
        m_rules[name] = QString(".%1{%2:var(--c%3)}").arg(name, property, number);
    return name;
}

QString Palette::variables(bool isDark) const {
    QString css = themeVariables(isDark ? render::Theme::dark() : render::Theme::light());
    for (int index = 0; index < m_colors.size(); ++index)
        css += QString("--c%1:%2;").arg(index).arg(cssColor(isDark ? m_colors[index].second : m_colors[index].first));
    return css;
}

QString Palette::css() const {
    return QString(":root{%1}\n.active>.face{%2}\n"
                   "@media screen and (prefers-color-scheme:dark){\n:root{%2}\n.active>.face{%1}\n}\n")
               .arg(variables(false), variables(true)) +
           m_rules.values().join(QString()) + '\n';
}

} // namespace sandtable::design
