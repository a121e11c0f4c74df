#include "render/map_waves.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "render/emblems.h"

#include <QPainter>

namespace sandtable::render {
namespace {

struct WaveStrip {
    QPainter& painter;
    const Document& document;
    const Theme& theme;
    QRectF lane;
    double perSecond;

    double xOf(double seconds) const { return lane.left() + seconds * perSecond; }

    void label(double x, double y, double width, const QString& text, const QColor& color) const {
        painter.setPen(color);
        if (textWidth(text, TextStyle::Small) <= width)
            painter.drawText(QRectF(x, y, width, 14), Qt::AlignVCenter, text);
    }

    void axis(double total) const {
        double step = 0.1;
        for (int turn = 0; step * perSecond < 44; ++turn)
            step *= turn % 3 == 1 ? 2.5 : 2;
        for (int mark = 0; mark * step <= total; ++mark) {
            const double x = xOf(mark * step);
            painter.fillRect(QRectF(x, lane.bottom(), 1, 4), theme.muted);
            label(x + 3, lane.bottom() + 1, lane.right() + 10 - x,
                  Tr::tr("%1 s").arg(numberText(std::round(mark * step * 10) / 10)), theme.muted);
        }
    }

    void group(const WaveGroup& group, double start) const {
        const int kind = indexNamed(document.kinds, group.kind);
        const QColor color = teamColor({}, std::max(kind, 0));
        const QRectF span(xOf(start), lane.top(), group.count * group.interval * perSecond, lane.height());
        painter.fillRect(span, faded(color, 0.2));
        const double gap = group.interval * perSecond;
        const int stride = gap * group.count < 1 ? group.count : static_cast<int>(std::ceil(1 / gap));
        for (int unit = 0; unit < group.count; unit += stride)
            painter.fillRect(QRectF(span.left() + unit * gap, span.bottom() - 10, 2, 10), color);
        if (span.width() < 18)
            return;
        const QRectF face(span.left() + 2, span.top() + 2, 16, 16);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawEllipse(face);
        paintEmblem(painter, document.kinds.value(kind).emblem, face.adjusted(2, 2, -2, -2));
        const QString full = QString("%1 × %2").arg(group.count).arg(group.kind);
        const double room = span.width() - 22;
        label(face.right() + 3, face.top() + 1, room,
              textWidth(full, TextStyle::Small) <= room ? full : QString::number(group.count), theme.text);
    }
};

} // namespace

void paintWaveStrip(QPainter& painter, const QRectF& area, const Document& document, const Scenario& scenario,
                    const Theme& theme, std::optional<double> now) {
    double total = 0;
    for (const Wave& wave : scenario.waves)
        total += wave.duration();
    total = std::max(total, 1.0);
    const QRectF lane = area.adjusted(10, 16, -10, -16);
    const WaveStrip strip{painter, document, theme, lane, std::max(1.0, lane.width()) / total};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontFor(TextStyle::Small));
    painter.fillRect(area, theme.window);
    painter.fillRect(lane, theme.canvas);
    strip.axis(total);
    double time = 0;
    int number = 0;
    for (const Wave& wave : scenario.waves) {
        time += wave.delay;
        strip.label(strip.xOf(time), area.top() + 1, (wave.duration() - wave.delay) * strip.perSecond,
                    Tr::tr("Wave %1").arg(++number), theme.text);
        for (const WaveGroup& group : wave.groups) {
            strip.group(group, time);
            time += group.count * group.interval;
        }
    }
    if (now)
        painter.fillRect(QRectF(strip.xOf(std::clamp(*now, 0.0, total)) - 1, lane.top() - 3, 2.5, lane.height() + 6),
                         theme.text);
}

} // namespace sandtable::render
