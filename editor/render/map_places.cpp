#include "render/map_places.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "base/tr.h"
#include "render/map_overlays.h"
#include "sim/claims.h"
#include "sim/watcher.h"

#include <QPainter>

namespace sandtable::render {
namespace {

using debug::Candidate;
using debug::Search;
using engine::none;
using engine::Value;

/// Past this many, claims would only hide the map.
constexpr int mostShown = 60;

/// Colours go by rank, so that a few candidates far off the mark do not make all others look alike.
struct ScoreScale {
    explicit ScoreScale(const Search& search) {
        for (const Candidate& candidate : search.candidates)
            if (candidate.score)
                scores.push_back(*candidate.score);
        rejected = countOf(search.candidates) - countOf(scores);
        std::ranges::sort(scores);
        scores.erase(std::unique(scores.begin(), scores.end()), scores.end());
    }

    QColor colorOf(double score) const {
        const auto rank = static_cast<double>(std::ranges::lower_bound(scores, score) - scores.begin());
        return scoreColor(scores.size() > 1 ? rank / (countOf(scores) - 1) : 1);
    }

    std::vector<double> scores; ///< Rising, and each once.
    int rejected = 0;
};

/// A value and all who hold it.
struct Holding {
    expr::Type type;
    Value value;
    std::vector<int> holders;
};

/// Those of the followed agent's team, or of all if it has a claim on the whole world. None if it claims nothing.
std::vector<Holding> holdingsAround(const MapScene& scene) {
    const sim::World& world = scene.simulation->world();
    const int followed = followedAgentOf(scene);
    const engine::Program* program = world.programOf(followed);
    if (!program || program->claims.empty())
        return {};
    const bool isForAll = std::ranges::any_of(
        program->claims, [&](int state) { return program->states[state].claim.scope == ClaimScope::World; });
    std::vector<Holding> all;
    const auto addThoseOf = [&](int agent) {
        sim::forEachClaim(world, agent, [&](int state, Value value) {
            const expr::Type type = sim::claimTypeOf(*world.programOf(agent), state);
            const auto known = std::ranges::find_if(
                all, [&](const Holding& other) { return other.type == type && other.value == value; });
            if (known != all.end())
                known->holders.push_back(agent);
            else if (countOf(all) < mostShown || agent == followed)
                all.push_back({type, value, {agent}});
        });
    };
    for (int agent = 0; agent < countOf(world.agents); ++agent)
        if (isForAll || world.agents[agent].team == world.agents[followed].team)
            addThoseOf(agent);
    return all;
}

/// Nothing for a missing unit or position, and for any other type.
std::optional<QPointF> pixelOfPlace(const MapScene& scene, const QTransform& view, expr::Type type, Value value) {
    if (type == expr::Base::Position && value != Value())
        return view.map(sim::positionIn(value));
    const sim::Unit* unit = type == expr::Base::Unit ? scene.simulation->world().findAlive(value) : nullptr;
    return unit ? std::optional(view.map(drawnAt(scene, *unit))) : std::nullopt;
}

/// A unit's mark must show around its token.
double markRadius(const MapScene& scene, const QTransform& view, expr::Type type) {
    const double cellPixels = scene.scenario.map.scale * view.m11();
    return type == expr::Base::Unit ? tokenRadius(cellPixels) + 4 : std::clamp(cellPixels * 0.3, 3.0, 12.0);
}

void paintCross(QPainter& painter, const Theme& theme, QPointF at, double size) {
    painter.setPen(QPen(faded(theme.text, 0.5), 1.4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines({QLineF(at - QPointF(size, size), at + QPointF(size, size)),
                       QLineF(at - QPointF(size, -size), at + QPointF(size, -size))});
}

struct PlacePainter {
    QPainter& painter;
    const MapScene& scene;
    const Theme& theme;
    const QTransform& view;
    MapTags& tags;

    void candidates(const Search& search) const {
        const ScoreScale scale(search);
        const double radius = markRadius(scene, view, search.memberType);
        for (const Candidate& candidate : search.candidates) {
            const std::optional<QPointF> at = pixelOfPlace(scene, view, search.memberType, candidate.member);
            if (at && !candidate.score) {
                paintCross(painter, theme, *at, radius * (search.memberType == expr::Base::Unit ? 0.85 : 0.45));
            } else if (at) {
                painter.setPen(QPen(faded(theme.text, 0.6), 1));
                painter.setBrush(scale.colorOf(*candidate.score));
                painter.drawEllipse(*at, radius, radius);
            }
            if (!at || !candidate.hasWon)
                continue;
            painter.setPen(QPen(theme.text, 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(*at, radius + 3.5, radius + 3.5);
            // On a small map the agents' names need the room, and the legend says the same.
            if (constexpr double smallestNamed = 6; radius >= smallestNamed)
                tags.add({*at + QPointF(0, radius + 7), search.name, debug::scoreText(candidate.score.value_or(0)),
                          scale.colorOf(candidate.score.value_or(0)), 1});
        }
    }

    void variables(int agent) const {
        const engine::Program& program = *scene.simulation->programOf(agent);
        for (int index = 0; index < countOf(program.variables); ++index) {
            const engine::Datum& variable = program.variables[index];
            if (variable.type != expr::Base::Position)
                continue;
            const Value value = sim::Watcher(*scene.simulation, agent).variable(index).value_or(Value());
            if (value == Value())
                continue;
            const QPointF at = view.map(sim::positionIn(value));
            const double size = markRadius(scene, view, variable.type) + 2;
            painter.setPen(QPen(theme.canvas, 1.2));
            painter.setBrush(theme.accent);
            painter.drawPolygon(QPolygonF({{0, -size}, {size, 0}, {0, size}, {-size, 0}}).translated(at));
            tags.add({at + QPointF(0, size + 3), {}, variable.name, theme.accent, 1});
        }
    }

    /// Corners in the team's colour, with a line to each holder that is not there.
    void claim(const Holding& holding) const {
        const std::optional<QPointF> at = pixelOfPlace(scene, view, holding.type, holding.value);
        if (!at)
            return;
        const sim::World& world = scene.simulation->world();
        const double size = markRadius(scene, view, expr::Base::Unit);
        const QColor color =
            mixed(teamColor(scene.scenario, world.agents[holding.holders[0]].team), theme.text, theme.isDark ? 0.3 : 0);
        painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const double x : {-size, size})
            for (const double y : {-size, size})
                painter.drawPolyline(QPolygonF({{x / 2, y}, {x, y}, {x, y / 2}}).translated(*at));
        painter.setPen(QPen(color, 1.3, Qt::DashLine));
        for (const int holder : std::span(holding.holders).first(std::min(countOf(holding.holders), mostShown)))
            if (const QPointF from = view.map(sim::positionOfAgent(world, holder)); distance(from, *at) > size)
                painter.drawLine(from, *at + unitVector(from - *at) * size);
    }
};

/// A line of the legend: a name, perhaps a scale between two texts, and a rest.
struct LegendRow {
    QString name;
    QString low;
    QString high;
    QString rest;
};

std::vector<LegendRow> legendRows(const MapScene& scene) {
    constexpr std::size_t mostRows = 8;
    std::vector<LegendRow> rows;
    for (const Search& search : scene.searches) {
        const ScoreScale scale(search);
        rows.push_back({search.name, scale.scores.size() > 1 ? debug::scoreText(scale.scores.front()) : QString(),
                        scale.scores.empty() ? QString() : debug::scoreText(scale.scores.back()),
                        scale.rejected > 0 ? Tr::tr("· %1 rejected").arg(scale.rejected) : QString()});
    }
    for (const Holding& holding : holdingsAround(scene))
        if (holding.type == expr::Base::Text)
            rows.push_back({.name = sim::valueText(*scene.simulation, holding.value, holding.type),
                            .rest = Tr::tr("held by %1").arg(sim::agentsText(*scene.simulation, holding.holders))});
    rows.resize(std::min(rows.size(), mostRows));
    return rows;
}

constexpr double cardPadding = 7;
constexpr double cardLine = 17;

void paintCard(QPainter& painter, const Theme& theme, const QRectF& rect) {
    painter.setPen(QPen(theme.border, 1));
    painter.setBrush(faded(theme.card, 0.94));
    painter.drawRoundedRect(rect, 5, 5);
    painter.setFont(fontFor(TextStyle::Small));
}

/// Gives its width. Without a painter it only measures.
double layOutRow(QPainter* painter, const Theme& theme, const LegendRow& row, QPointF start) {
    constexpr double space = 6;
    double x = start.x();
    const auto write = [&](const QString& text, const QColor& color) {
        const double width = textWidth(text, TextStyle::Small);
        if (painter) {
            painter->setPen(color);
            painter->drawText(QRectF(x, start.y(), width, cardLine), Qt::AlignVCenter | Qt::TextDontClip, text);
        }
        x += text.isEmpty() ? 0 : width + space;
    };
    write(row.name, theme.text);
    write(row.low, theme.muted);
    if (!row.high.isEmpty()) {
        const QRectF bar(x, start.y() + cardLine / 2 - 4, row.low.isEmpty() ? 8 : 44, 8);
        QLinearGradient ramp(bar.topLeft(), bar.topRight());
        for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
            ramp.setColorAt(share, scoreColor(row.low.isEmpty() ? 1 : share));
        if (painter) {
            painter->setPen(QPen(faded(theme.text, 0.4), 1));
            painter->setBrush(ramp);
            painter->drawRoundedRect(bar, 4, 4);
        }
        x += bar.width() + space;
    }
    write(row.high, theme.muted);
    write(row.rest, theme.muted);
    return x - space - start.x();
}

} // namespace

QColor scoreColor(double share) {
    // Viridis, without its darkest part.
    const std::array<QColor, 5> stops{QColor(0x46327e), QColor(0x31688e), QColor(0x21a585), QColor(0x7ad151),
                                      QColor(0xfde725)};
    const double place = (share > 0 ? std::min(share, 1.0) : 0) * 4;
    const int below = std::min(static_cast<int>(place), 3);
    return mixed(stops[below], stops[below + 1], place - below);
}

void paintPlaces(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, MapTags& tags) {
    const int agent = followedAgentOf(scene);
    if (!scene.simulation->programOf(agent))
        return;
    const PlacePainter places{painter, scene, theme, view, tags};
    for (const Search& search : scene.searches)
        places.candidates(search);
    for (const Holding& holding : holdingsAround(scene))
        places.claim(holding);
    places.variables(agent);
}

void paintPlacesLegend(QPainter& painter, const MapScene& scene, const Theme& theme, QSize size, MapTags& tags) {
    const std::vector<LegendRow> rows = legendRows(scene);
    if (rows.empty())
        return;
    double width = 0;
    for (const LegendRow& row : rows)
        width = std::max(width, layOutRow(nullptr, theme, row, {}));
    const double height = countOf(rows) * cardLine + cardPadding;
    const QRectF card(6.5, size.height() - height - 6.5, width + 2 * cardPadding, height);
    paintCard(painter, theme, card);
    tags.keepClear(card);
    for (int row = 0; row < countOf(rows); ++row)
        layOutRow(&painter, theme, rows[row], card.topLeft() + QPointF(cardPadding, cardPadding / 2 + row * cardLine));
}

QStringList linesAboutPlace(const MapScene& scene, const QTransform& view, QPointF pixel) {
    if (!scene.simulation)
        return {};
    QStringList lines;
    for (const Search& search : scene.searches) {
        const Candidate* nearest = nullptr;
        double within = markRadius(scene, view, search.memberType) + 4;
        for (const Candidate& candidate : search.candidates)
            if (const auto at = pixelOfPlace(scene, view, search.memberType, candidate.member);
                at && distance(*at, pixel) < within) {
                within = distance(*at, pixel);
                nearest = &candidate;
            }
        if (!nearest)
            continue;
        const QString which =
            search.name + " (" + sim::valueText(*scene.simulation, nearest->member, search.memberType) + ')';
        lines << (!nearest->score   ? Tr::tr("%1 was rejected: %2").arg(which, nearest->rejection)
                  : nearest->hasWon ? Tr::tr("%1 won with %2").arg(which, debug::scoreText(*nearest->score))
                                    : Tr::tr("%1 scored %2").arg(which, debug::scoreText(*nearest->score)));
    }
    for (const Holding& holding : holdingsAround(scene))
        if (const auto at = pixelOfPlace(scene, view, holding.type, holding.value);
            at && distance(*at, pixel) < markRadius(scene, view, expr::Base::Unit))
            lines << Tr::tr("Claimed by %1").arg(sim::agentsText(*scene.simulation, holding.holders));
    return lines;
}

void paintPlaceCard(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size,
                    QPointF pixel) {
    QStringList lines;
    for (const QString& line : linesAboutPlace(scene, view, pixel))
        lines += wrapped(line, TextStyle::Small, std::min(230.0, size.width() - 4 * cardPadding), 4);
    if (lines.isEmpty())
        return;
    double width = 0;
    for (const QString& line : std::as_const(lines))
        width = std::max(width, textWidth(line, TextStyle::Small));
    QRectF card(pixel + QPointF(12, 16), QSizeF(width + 2 * cardPadding, countOf(lines) * cardLine + cardPadding));
    card.moveRight(std::min(card.right(), size.width() - 3.0));
    if (card.bottom() > size.height())
        card.moveBottom(pixel.y() - 12);
    paintCard(painter, theme, card);
    for (int row = 0; row < countOf(lines); ++row)
        layOutRow(&painter, theme, {lines[row]},
                  card.topLeft() + QPointF(cardPadding, cardPadding / 2 + row * cardLine));
}

} // namespace sandtable::render
