#pragma once

#include "trials/sweeping.h"

#include <QWidget>

namespace sandtable::ui {

struct SweepOutcome {
    std::shared_ptr<const trials::SweepPlan> plan; ///< Null before the first sweep.
    QList<trials::SweepRun> runs;
    QList<trials::SweepPoint> points;
};

/// "4, 0.5"
QString valuesText(const trials::SweepPoint& point);

/// A measure over a sweep's parameters: a curve with its confidence band for one, a heat map for more. Beyond the
/// second, parameters stay at the values of the chosen point.
class SweepChart : public QWidget {
    Q_OBJECT

public:
    SweepChart();

    void display(const SweepOutcome& outcome, int measure, int chosen);
    /// Where a point is drawn.
    QPointF placeOf(int point) const;

signals:
    void pointClicked(int point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QRectF frame() const;
    const trials::Estimate& estimateOf(int point) const { return m_points[point].estimates[m_measure]; }
    double yOf(double value) const;
    void paintCurve(QPainter& painter) const;
    void paintHeatMap(QPainter& painter) const;

    QList<Axis> m_axes;
    QList<trials::SweepPoint> m_points;
    QList<int> m_shown;
    QString m_title;
    int m_measure = 0;
    int m_chosen = 0;
    double m_low = 0;
    double m_high = 1;
};

/// A histogram.
class SpreadChart : public QWidget {
    Q_OBJECT

public:
    SpreadChart();

    void display(const QString& title, const trials::Histogram& histogram);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_title;
    trials::Histogram m_histogram;
};

} // namespace sandtable::ui
