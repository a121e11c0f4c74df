#include "panels/trials/sweep_charts.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "widgets/look.h"
#include "widgets/scale.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable::ui {
namespace {

QRectF plotAreaOf(const QWidget& chart) {
    return QRectF(chart.rect()).adjusted(46, 30, -18, -40);
}

void paintCaption(QPainter& painter, QPointF at, Qt::Alignment side, const QString& text,
                  const QColor& color = theme().muted) {
    const double left = side == Qt::AlignRight ? -400 : side == Qt::AlignHCenter ? -200 : 0;
    painter.setPen(color);
    painter.drawText(QRectF(at + QPointF(left, -10), QSizeF(400, 20)),
                     static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine, text);
}

void beginChart(QPainter& painter, const QWidget& chart, const QString& title) {
    painter.fillRect(chart.rect(), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(render::fontFor(render::TextStyle::Label));
    paintCaption(painter, {8, 13}, Qt::AlignLeft, title, theme().text);
}

void paintLevels(QPainter& painter, const QRectF& frame, double low, double high, int most) {
    for (const double level : roundValues(low, high, std::min(most, qRound(frame.height() / 36)))) {
        const double y = frame.bottom() - (level - low) / (high - low) * frame.height();
        painter.setPen(render::faded(theme().border, 0.7));
        painter.drawLine(QLineF(frame.left(), y, frame.right(), y));
        paintCaption(painter, {frame.left() - 8, y}, Qt::AlignRight, shortNumber(level));
    }
}

} // namespace

QString valuesText(const trials::SweepPoint& point) {
    QStringList texts;
    std::ranges::transform(point.values, std::back_inserter(texts), shortNumber);
    return texts.isEmpty() ? SweepChart::tr("the document's values") : texts.join(", ");
}

SweepChart::SweepChart() {
    setAccessibleName(tr("Chart"));
    setMinimumSize(160, 130);
}

void SweepChart::display(const SweepOutcome& outcome, int measure, int chosen) {
    m_axes = outcome.plan->sweep().axes;
    m_title = outcome.plan->sweep().measures.value(measure).name;
    m_points = outcome.points;
    m_measure = measure;
    m_chosen = chosen;
    m_shown.clear();
    m_low = m_high = 0;
    for (int point = 0; point < m_points.size(); ++point) {
        if (m_points[point].values.mid(2) != m_points[chosen].values.mid(2) ||
            measure >= m_points[point].estimates.size())
            continue;
        m_shown << point;
        const trials::Estimate& estimate = estimateOf(point);
        m_low = std::fmin(m_low, m_axes.size() > 1 ? estimate.mean : std::fmin(estimate.mean, estimate.low));
        m_high = std::fmax(m_high, m_axes.size() > 1 ? estimate.mean : std::fmax(estimate.mean, estimate.high));
    }
    m_high = m_high > m_low ? m_high : m_low + 1;
    std::ranges::sort(m_shown, {}, [this](int point) { return m_points[point].values.value(0); });
    update();
}

QRectF SweepChart::frame() const {
    return plotAreaOf(*this);
}

double SweepChart::yOf(double value) const {
    return frame().bottom() - (std::isnan(value) ? 0 : (value - m_low) / (m_high - m_low)) * frame().height();
}

QPointF SweepChart::placeOf(int point) const {
    const QList<double>& values = m_points[point].values;
    const auto cell = [&](int axis) {
        return (static_cast<double>(m_axes[axis].values.indexOf(values[axis])) + 0.5) / countOf(m_axes[axis].values);
    };
    if (m_axes.size() > 1)
        return frame().bottomLeft() + QPointF(cell(0) * frame().width(), -cell(1) * frame().height());
    const auto [low, high] = std::ranges::minmax(m_axes.isEmpty() ? QList{0.0} : m_axes[0].values);
    return {frame().left() + (high > low ? (values[0] - low) / (high - low) : 0.5) * frame().width(),
            yOf(estimateOf(point).mean)};
}

void SweepChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    beginChart(painter, *this, m_axes.size() > 1 ? tr("%1, with %2 upwards").arg(m_title, m_axes[1].title()) : m_title);
    if (m_axes.size() > 1)
        paintHeatMap(painter);
    else
        paintCurve(painter);
    double taken = -100;
    for (const int point : std::as_const(m_shown))
        if (const double x = placeOf(point).x(); !m_axes.isEmpty() && std::abs(x - taken) >= 36)
            paintCaption(painter, {taken = x, frame().bottom() + 12}, Qt::AlignHCenter,
                         shortNumber(m_points[point].values[0]));
    if (!m_axes.isEmpty())
        paintCaption(painter, {frame().center().x(), frame().bottom() + 29}, Qt::AlignHCenter, m_axes[0].title(),
                     theme().text);
}

void SweepChart::paintCurve(QPainter& painter) const {
    paintLevels(painter, frame(), m_low, m_high, 8);
    QPolygonF means;
    QPolygonF band;
    for (const int point : m_shown) {
        const trials::Estimate& estimate = estimateOf(point);
        if (std::isnan(estimate.mean))
            continue;
        means << placeOf(point);
        band.append({means.last().x(), yOf(std::fmax(estimate.high, estimate.mean))});
        band.prepend({means.last().x(), yOf(std::fmin(estimate.low, estimate.mean))});
    }
    painter.setPen(QPen(render::faded(theme().accent, 0.2), means.size() == 1 ? 10 : 1));
    painter.setBrush(render::faded(theme().accent, 0.2));
    painter.drawPolygon(band);
    painter.setPen(QPen(theme().accent, 2));
    painter.drawPolyline(means);
    for (const int point : m_shown) {
        painter.setBrush(point == m_chosen ? theme().live : theme().canvas);
        if (const double radius = point == m_chosen ? 6 : 3.5; !std::isnan(estimateOf(point).mean))
            painter.drawEllipse(placeOf(point), radius, radius);
    }
}

void SweepChart::paintHeatMap(QPainter& painter) const {
    const QPointF half(frame().width() / countOf(m_axes[0].values) / 2,
                       frame().height() / countOf(m_axes[1].values) / 2);
    for (const int point : m_shown) {
        const QPointF middle = placeOf(point);
        const double mean = estimateOf(point).mean;
        const QColor color = render::mixed(theme().canvas, theme().accent,
                                           std::isnan(mean) ? 0 : 0.08 + 0.92 * (mean - m_low) / (m_high - m_low));
        painter.fillRect(QRectF(middle - half, middle + half).adjusted(0.5, 0.5, -0.5, -0.5), color);
        if (half.x() > 17 && half.y() > 7)
            paintCaption(painter, middle, Qt::AlignHCenter, shortNumber(mean), render::inkOn(color));
        if (m_points[point].values[0] == m_axes[0].values[0] && (half.y() > 7 || point == m_chosen))
            paintCaption(painter, {frame().left() - 8, middle.y()}, Qt::AlignRight,
                         shortNumber(m_points[point].values[1]));
    }
    painter.setPen(QPen(theme().live, 2.5));
    painter.drawRect(QRectF(placeOf(m_chosen) - half, placeOf(m_chosen) + half));
}

void SweepChart::mousePressEvent(QMouseEvent* event) {
    if (!m_shown.isEmpty())
        emit pointClicked(std::ranges::min(m_shown, {}, [&](int point) {
            return m_axes.size() > 1 ? distance(placeOf(point), event->position())
                                     : std::abs(placeOf(point).x() - event->position().x());
        }));
}

SpreadChart::SpreadChart() {
    setAccessibleName(tr("Histogram"));
    setMinimumSize(120, 130);
}

void SpreadChart::display(const QString& title, const trials::Histogram& histogram) {
    m_title = title;
    m_histogram = histogram;
    update();
}

void SpreadChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    beginChart(painter, *this, m_title);
    const QList<int>& counts = m_histogram.counts;
    if (counts.isEmpty())
        return;
    const QRectF frame = plotAreaOf(*this);
    const int most = std::max(1, std::ranges::max(counts));
    const double width = frame.width() / countOf(counts);
    paintLevels(painter, frame, 0, most, most);
    const bool isExact = m_histogram.isExact;
    const double gap = isExact ? std::max(1.0, width / 2 - 20) : 1;
    for (int bar = 0; bar < counts.size(); ++bar)
        painter.fillRect(QRectF(frame.left() + bar * width + gap, frame.bottom(), width - 2 * gap,
                                -frame.height() * counts[bar] / most),
                         theme().accent);
    // A value is written under its bar, and the ends of a range under its edges.
    for (int mark = 0; mark < counts.size() + (isExact ? 0 : 1); mark += qCeil(40 / std::max(width, 1.0)))
        paintCaption(painter, {frame.left() + (mark + (isExact ? 0.5 : 0)) * width, frame.bottom() + 12},
                     Qt::AlignHCenter, shortNumber(m_histogram.from + mark * m_histogram.width));
}

} // namespace sandtable::ui
