#pragma once

#include <QColor>
#include <QHash>

namespace sandtable::design {

/// The colours of a page, each as it is in the light and in the dark theme. Markup knows them only by their classes.
class Palette {
public:
    QString fill(const QColor& light, const QColor& dark);
    QString stroke(const QColor& light, const QColor& dark);
    /// For an element of HTML that stands for something in this colour, in either theme.
    QString swatch(const QColor& color);

    /// The classes, and the colours of the window's themes by their names. On the face of an active state the other
    /// theme holds, as in the window.
    QString css() const;

private:
    QString classFor(const QString& property, QRgb light, QRgb dark);
    QString variables(bool isDark) const;

    QList<std::pair<QRgb, QRgb>> m_colors;
    QHash<std::pair<QRgb, QRgb>, int> m_positions;
    QMap<QString, QString> m_rules; ///< By class.
};

} // namespace sandtable::design
