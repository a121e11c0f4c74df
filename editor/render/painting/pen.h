#pragma once

#include "render/figure_painter.h"

#include <QPainter>
#include <QPainterPath>

namespace sandtable::render {

inline constexpr double cornerRadius = 9;
inline constexpr double mutedOpacity = 0.35;

QPainterPath pathOf(const Outline& outline, double grow = 0);

/// The text and the small signs that states, arrows and comments all have.
class Pen {
public:
    Pen(QPainter& painter, const Scene& scene);

protected:
    QColor colorOf(Severity severity) const { return severity == Severity::Error ? m_theme.error : m_theme.warning; }
    QColor colorOf(TransitionId id, const QColor& usual) const;
    /// Steps have their sequence's colour unless they are given one, so that they read as one list.
    QColor faceColor(StateId id) const;
    bool isActive(StateId id) const { return id != rootState && m_live.active.contains(id); }
    /// The theme in which a state's own face and text are drawn.
    const Theme& themeOn(StateId id) const;

    void text(const QRectF& rect, const QString& text, TextStyle style, const QColor& color,
              Qt::Alignment alignment = Qt::AlignLeft);
    static QSizeF badgeSizeFor(const QString& content);
    void badge(QPointF centre, const QString& content, const QColor& color);
    void stopSign(QPointF centre);
    /// `failing` are parts of the text to underline.
    void lines(const QList<Line>& lines, const QRectF& rect, const Theme& theme, const QStringList& failing = {},
               std::optional<QColor> ink = {});

    QPainter& m_painter;
    const Machine& m_machine;
    const Figure& m_figure;
    const Theme& m_theme;
    const Live& m_live;
    const Marks& m_marks;
    double m_scale;
    /// In a large diagram lines are a pixel wide, which Qt draws several times faster than any other width.
    bool m_isThin;

private:
    void underline(const Line& line, const QRectF& rect, const QStringList& parts, const QColor& color);
};

} // namespace sandtable::render
