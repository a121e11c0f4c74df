#include "render/theme.h"

#include "model/team_color.h"
#include "render/fonts.h"

#include <QFontMetricsF>
#include <QHash>
#include <QTextLayout>
#include <QThreadStorage>

namespace sandtable::render {
namespace {

QFont makeFont(int pixels, QFont::Weight weight, bool italic = false) {
    QFont font(textFamilies());
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setItalic(italic);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

/// What a thread keeps between calls.
struct TextCache {
    const QFont name = makeFont(14, QFont::DemiBold);
    const QFont body = makeFont(12, QFont::Normal);
    const QFont label = makeFont(12, QFont::Medium);
    const QFont heading = makeFont(12, QFont::DemiBold);
    const QFont note = makeFont(11, QFont::Normal, true);
    const QFont tiny = makeFont(11, QFont::DemiBold);
    const QFont distant = makeFont(11, QFont::Normal);
    QHash<std::pair<QString, std::pair<int, int>>, QStringList> lines;
    QHash<std::pair<QString, int>, double> widths;
};

TextCache& textCache() {
    // MinGW runs the destructor of a thread_local after it has freed its memory.
    static QThreadStorage<TextCache> cache;
    return cache.localData();
}

constexpr qsizetype mostRemembered = 200'000;

QStringList brokenUp(const QString& paragraph, TextStyle style, double width) {
    auto& known = textCache().lines;
    if (known.size() > mostRemembered)
        known.clear();
    QStringList& lines = known[{paragraph, {static_cast<int>(style), qRound(width)}}];
    if (!lines.isEmpty())
        return lines;
    QTextLayout layout(paragraph, fontFor(style));
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(qRound(width));
        lines << paragraph.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

} // namespace

const Theme& Theme::light() {
    static const Theme theme{false,    0xf1f2f5, 0xfbfbfc, 0xffffff, 0xcfd3da, 0x1d2330, 0x636b7a,
                             0x697182, 0x1f6fd6, 0xe08600, 0x00875f, 0xa86a00, 0xcc3a1b, 0xfff6d6};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{true,     0x23262d, 0x191b20, 0x2b2f38, 0x414753, 0xe6e8ec, 0x9aa2b1,
                             0x8d96a7, 0x5aa2ff, 0xffb52e, 0x3ccf9d, 0xf0b849, 0xff7a5c, 0x383424};
    return theme;
}

const Theme& Theme::opposite() const {
    return isDark ? light() : dark();
}

QColor mixed(const QColor& a, const QColor& b, double shareOfB) {
    const auto mix = [&](int x, int y) { return qRound(x + (y - x) * shareOfB); };
    return {mix(a.red(), b.red()), mix(a.green(), b.green()), mix(a.blue(), b.blue())};
}

QColor faded(QColor color, double opacity) {
    color.setAlphaF(static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
    return color;
}

QColor inkOn(const QColor& background) {
    return 0.3 * background.redF() + 0.59 * background.greenF() + 0.11 * background.blueF() > 0.55 ? QColor(0x14171c)
                                                                                                   : QColor(Qt::white);
}

QColor stateColor(const Machine& machine, StateId state) {
    // Amber is left out, as it marks what has just happened.
    constexpr std::array<QRgb, shadeCount> palette{0x009e73, 0xd55e00, 0x56b4e9, 0xcc79a7, 0x9c7148, 0x0072b2,
                                                   0xd9cc2a, 0x8a63d2, 0x7f8c9b, 0x8fb339, 0xb0524a};
    const QColor own(machine.diagram.placements[state].color);
    return own.isValid() ? own : QColor(palette[shadeOf(machine.diagram, state) - 1]);
}

QColor teamColor(const Scenario& scenario, int team) {
    const QColor own(scenario.teams.value(team).color);
    return own.isValid() ? own : QColor(usualTeamColor(scenario, team));
}

const QFont& fontFor(TextStyle style) {
    const TextCache& fonts = textCache();
    switch (style) {
    case TextStyle::Name: return fonts.name;
    case TextStyle::Label: return fonts.label;
    case TextStyle::Heading: return fonts.heading;
    case TextStyle::Note: return fonts.note;
    case TextStyle::Small: return fonts.tiny;
    case TextStyle::Far: return fonts.distant;
    case TextStyle::Body: break;
    }
    return fonts.body;
}

double lineHeight(TextStyle style) {
    return fontFor(style).pixelSize() + 5;
}

double textWidth(const QString& text, TextStyle style) {
    auto& widths = textCache().widths;
    if (widths.size() > mostRemembered)
        widths.clear();
    double& width = widths[{text, static_cast<int>(style)}];
    if (width == 0)
        width = std::ceil(QFontMetricsF(fontFor(style)).horizontalAdvance(text));
    return width;
}

QStringList wrapped(const QString& text, TextStyle style, double width, int mostLines) {
    QStringList lines;
    for (const QString& paragraph : text.left(400 * qsizetype{mostLines}).split('\n', Qt::SkipEmptyParts))
        lines += textWidth(paragraph, style) <= width ? QStringList{paragraph} : brokenUp(paragraph, style, width);
    if (lines.size() > mostLines) {
        lines.resize(mostLines);
        lines.last() += "…";
    }
    return lines;
}

} // namespace sandtable::render
