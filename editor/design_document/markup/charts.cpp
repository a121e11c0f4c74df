#include "design_document/markup/charts.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::design {
namespace {

constexpr QRectF plotArea(46, 10, 280, 140);

/// From values to pixels, between round numbers.
class Scale {
public:
    Scale(const QList<double>& values, double from, double to, double leastStep = 0) : m_from(from), m_to(to) {
        const auto [low, high] = std::ranges::minmax(values);
        const double rough = std::max((high > low ? high - low : std::max(std::abs(low), 1.0)) / 5, leastStep);
        const double power = std::pow(10, std::floor(std::log10(rough)));
        m_step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
        m_low = std::floor(low / m_step + 1e-9) * m_step;
        const double steps = std::ceil((high - m_low) / m_step - 1e-9);
        m_steps = steps >= 1 && steps < 10 ? static_cast<int>(steps) : 1;
    }

    double operator()(double value) const { return m_from + (value - m_low) / (m_step * m_steps) * (m_to - m_from); }

    QList<double> marks() const {
        QList<double> marks;
        for (int step = 0; step <= m_steps; ++step)
            marks << m_low + step * m_step;
        return marks;
    }

private:
    double m_from;
    double m_to;
    double m_low = 0;
    double m_step = 1;
    int m_steps = 1;
};

QString pointData(char command, double x, double y) {
    return command + svgNumber(x) + ' ' + svgNumber(y);
}

Html chartPath(const QString& classes, const QString& data) {
    return data.isEmpty() ? Html() : voidElement("path", {{"class", classes}, {"d", data}});
}

Html chartText(double x, double y, const char* anchor, const QString& text) {
    return element("text", {{"x", svgNumber(x)}, {"y", svgNumber(y)}, {"text-anchor", anchor}}, text);
}

Html chartFigure(const Html& caption, const QString& across, const Scale& x, const Scale& y, const Html& plot,
                 const Html& legend = {}) {
    const auto markText = [](double mark) { return QString::number(mark + 0.0, 'g', 6); };
    QString grid;
    Html labels = chartText(plotArea.center().x(), plotArea.bottom() + 33, "middle", across);
    for (const double mark : y.marks()) {
        grid += pointData('M', plotArea.left(), y(mark)) + pointData('L', plotArea.right(), y(mark));
        labels += chartText(plotArea.left() - 8, y(mark) + 4, "end", markText(mark));
    }
    for (const double mark : x.marks()) {
        grid += pointData('M', x(mark), plotArea.bottom()) + "v4";
        labels += chartText(x(mark), plotArea.bottom() + 17, "middle", markText(mark));
    }
    const Html svg = element("svg", {{"viewBox", "0 0 344 190"}, {"role", "img"}, {"aria-label", Tr::tr("Chart")}},
                             chartPath("grid", grid) + labels + plot);
    return styled("figure", "chart", element("figcaption", caption) + svg + legend);
}

Html linePlot(const ChartLine& line, const Scale& x, const Scale& y) {
    constexpr int mostDots = 60;
    QString data;
    QString intervals;
    Html dots;
    bool goesOn = false;
    for (const auto& [at, value] : line.points) {
        if (const bool wasDrawn = std::exchange(goesOn, std::isfinite(value.mean)); goesOn)
            data += pointData(wasDrawn ? 'L' : 'M', x(at), y(value.mean));
        if (std::isfinite(value.high - value.low))
            intervals += pointData('M', x(at), y(value.low)) + pointData('L', x(at), y(value.high));
        if (goesOn && line.points.size() <= mostDots)
            dots += element("circle", {{"cx", svgNumber(x(at))}, {"cy", svgNumber(y(value.mean))}, {"r", "3"}},
                            element("title", shortNumber(at) + " → " + shortNumber(value.mean)));
    }
    return chartPath("interval", intervals) + chartPath("plot", data) + dots;
}

} // namespace

Html lineChart(const Html& caption, const QString& across, const QList<ChartLine>& lines) {
    QList<double> xs;
    QList<double> ys;
    for (const ChartLine& line : lines) {
        for (const ChartPoint& point : line.points) {
            xs << point.x;
            ys << point.y.mean << point.y.low << point.y.high;
        }
    }
    ys.removeIf([](double value) { return !std::isfinite(value); });
    if (ys.isEmpty())
        return {};
    const Scale x(xs, plotArea.left(), plotArea.right());
    const Scale y(ys, plotArea.bottom(), plotArea.top());
    Html plot;
    QList<Html> legend;
    for (int index = 0; index < lines.size(); ++index) {
        const QString series = "series" + QString::number(index);
        plot += styled("g", series, linePlot(lines[index], x, y));
        if (!lines[index].name.isEmpty())
            legend << element("svg", {{"class", series}, {"viewBox", "0 0 28 8"}}, chartPath("plot", "M0 4h28")) +
                          lines[index].name;
    }
    return chartFigure(caption, across, x, y, plot, listOf("ul", legend, "legend"));
}

Html barChart(const Html& caption, const QString& across, const trials::Histogram& histogram) {
    if (histogram.counts.isEmpty())
        return {};
    const double first = histogram.from - (histogram.isExact ? histogram.width / 2 : 0);
    const Scale x({first, first + histogram.width * countOf(histogram.counts)}, plotArea.left(), plotArea.right(),
                  histogram.width);
    const Scale y({0.0, static_cast<double>(std::ranges::max(histogram.counts))}, plotArea.bottom(), plotArea.top(), 1);
    QString bars;
    for (int bar = 0; bar < histogram.counts.size(); ++bar) {
        const double left = x(first + bar * histogram.width) + 1;
        const double right = x(first + (bar + 1) * histogram.width) - 1;
        const double top = y(histogram.counts[bar]);
        bars += pointData('M', left, y(0)) + pointData('L', left, top) + pointData('L', right, top) +
                pointData('L', right, y(0));
    }
    return chartFigure(caption, across, x, y, styled("g", "series0", chartPath("bars", bars)));
}

QString shortNumber(double number) {
    if (!std::isfinite(number))
        return "–";
    return numberText(std::abs(number) >= 100 ? std::round(number) : QString::number(number, 'g', 3).toDouble());
}

} // namespace sandtable::design
