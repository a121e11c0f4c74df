#pragma once

#include "panels/debug/region_lanes.h"
#include "playback/plots.h"

#include <QAbstractScrollArea>

namespace sandtable::ui {

/// Draws the timeline, and moves the clock. Only what is in view is looked at, however many agents there are.
class LaneView : public QAbstractScrollArea {
    Q_OBJECT

public:
    LaneView(OpenDocument& document, Playback& playback, Plots& plots);

    void refresh();
    /// About the present tick, or a pixel.
    void zoomBy(double factor, std::optional<double> x = {});
    double xOf(Tick tick) const;
    /// The middle of one of an agent's lanes, or of where it would be if it were scrolled to.
    int yOf(int agent, int lane = 0) const;
    /// The state and the marks there, under the name of the agent and its region.
    QString tipAt(QPoint pixel) const;

signals:
    /// New plots would take the room of lanes, unless the view grows by this much.
    void roomWanted(int pixels);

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

    /// An agent has one for each of its machine's regions.
    struct Row {
        int agent = engine::none;
        int lane = 0;
        const RegionLanes* regions = nullptr;
    };

    /// What a row shows for a while.
    struct Stay {
        int machine = noId;
        StateId state = noId;
        QString title;

        bool operator==(const Stay&) const = default;
    };

    void listRows();
    const RegionLanes& regionsOf(int agent);
    Stay stayOf(const Row& row, int phase) const;
    void askForRoom();
    double wholeSpan() const;
    double span() const { return m_span.value_or(wholeSpan()); }
    Tick tickAt(double x) const;
    Row rowAt(int y) const;
    std::vector<Chart> charts() const;
    QRect lanesRect() const;
    QColor colorOf(int machine, StateId state) const;

    // In lane_painting.cpp.
    void paintRuler(QPainter& painter) const;
    void paintLane(QPainter& painter, const Row& row, const QRect& rect) const;
    void paintLaneTitle(QPainter& painter, const Row& row, const QRect& rect) const;
    void paintStay(QPainter& painter, const Stay& stay, const QRectF& box) const;
    void paintMarks(QPainter& painter, const debug::Lane& lane, const QRect& rect) const;
    void paintSampledPart(QPainter& painter, const QRect& lanes) const;
    void paintChart(QPainter& painter, const Chart& chart) const;
    void paintClock(QPainter& painter) const;

    static constexpr int gutter = 128;
    static constexpr int rulerHeight = 20;
    static constexpr int laneHeight = 20;
    static constexpr int leastChartHeight = 44;

    OpenDocument& m_document;
    Playback& m_playback;
    Plots& m_plots;
    std::optional<double> m_span; ///< The ticks in view, unless that is all of them.
    std::vector<Row> m_rows;
    std::map<int, RegionLanes> m_regions; ///< By the machine's id,
    std::weak_ptr<const void> m_programs; ///< as these have it.
    int m_shownCharts = 0;
    Tick m_shownTick = 0;
    int m_shownAgent = engine::none;
};

} // namespace sandtable::ui
