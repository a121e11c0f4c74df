#pragma once

#include "playback/plots.h"

#include <QAbstractScrollArea>

namespace sandtable::ui {

/// Draws the timeline, and moves the clock. Only what is in view is looked at, however many agents there are.
class LaneView : public QAbstractScrollArea {
    Q_OBJECT

public:
    LaneView(const OpenDocument& document, Playback& playback, Plots& plots);

    void refresh();
    /// About the present tick, or a pixel.
    void zoomBy(double factor, std::optional<double> x = {});
    double xOf(Tick tick) const;
    /// The middle of an agent's lane, or of where it would be if it were scrolled to.
    int yOf(int agent) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    /// The series that share one frame.
    struct Chart {
        QString title;
        std::span<const Plots::Series> series;
        QRect rect;
    };

    double wholeSpan() const;
    double span() const { return m_span.value_or(wholeSpan()); }
    Tick tickAt(double x) const;
    int agentAt(int y) const;
    std::vector<Chart> charts() const;
    QRect lanesRect() const;
    QColor colorOf(int machine, StateId state) const;
    QString tipAt(QPoint pixel) const;

    // In lane_painting.cpp.
    void paintRuler(QPainter& painter) const;
    void paintLane(QPainter& painter, int agent, const QRect& rect) const;
    void paintMarks(QPainter& painter, const debug::Lane& lane, const QRect& rect) const;
    void paintChart(QPainter& painter, const Chart& chart) const;
    void paintClock(QPainter& painter) const;

    static constexpr int gutter = 128;
    static constexpr int rulerHeight = 20;
    static constexpr int laneHeight = 20;

    const OpenDocument& m_document;
    Playback& m_playback;
    Plots& m_plots;
    std::optional<double> m_span; ///< The ticks in view, unless that is all of them.
    std::vector<int> m_agents;    ///< Those that have a lane.
    Tick m_shownTick = 0;
    int m_shownAgent = engine::none;
};

} // namespace sandtable::ui
