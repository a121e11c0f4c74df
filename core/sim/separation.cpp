#include "sim/separation.h"

#include "base/parallel.h"
#include "base/prefetch.h"
#include "sim/locomotion.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

using Entry = Neighbours::Entry;

/// The others that may overlap a unit. In a pile they are a sample, or a tick would grow with the square of its size.
class Overlaps {
public:
    Overlaps(const Neighbours& neighbours, const Entry& own, double room) : m_own(own), m_circle(own.position, room) {
        std::size_t near = 0;
        neighbours.forEachRunNear(own.position, room, [&](Neighbours::Entries run) {
            near += run.size();
            if (near <= mostNear)
                for (const Entry& other : run)
                    consider(other);
        });
        if (near <= mostNear)
            return;
        m_count = 0;
        m_stride = (near + sample - 1) / sample;
        // Each takes another sample, so that all are felt.
        std::size_t at = own.unit % m_stride;
        neighbours.forEachRunNear(own.position, room, [&](Neighbours::Entries run) {
            for (; at < run.size(); at += m_stride)
                consider(run[at]);
            at -= run.size();
        });
    }

    std::span<const Entry* const> found() const { return std::span(m_found).first(m_count); }
    /// For how many each of them stands.
    double weight() const { return static_cast<double>(m_stride); }

private:
    /// Four buckets hold no more unless they are as small as they get, so a sample is always of units that are close.
    static constexpr std::size_t mostNear = 4 * Neighbours::crowdedBucket;
    static constexpr std::size_t sample = 64;

    /// Without a branch, which could not be predicted.
    void consider(const Entry& other) {
        m_found[m_count] = &other;
        m_count += int{m_circle.mayHold(other.position)} & int{other.canMove} & int{&other != &m_own};
    }

    const Entry& m_own;
    Neighbours::Circle m_circle;
    std::array<const Entry*, mostNear> m_found;
    std::size_t m_count = 0;
    std::size_t m_stride = 1;
};

/// A walker also steps aside, so that two who meet head-on pass.
QPointF pushOn(const World& world, int index, const Overlaps& overlaps, double room) {
    const Unit& unit = world.units[index];
    const bool walks = !world.paths[index].empty();
    const QPointF side = perpendicular(unit.facing);
    QPointF push;
    for (const Entry* other : overlaps.found()) {
        const double overlap = room - distance(other->position, unit.position);
        if (overlap < 0)
            continue;
        QPointF away = unitVector(unit.position - other->position);
        if (away.isNull())
            away = unitVector({index < other->unit ? -1.0 : 1.0, (index + other->unit) % 3 - 1.0});
        push += away * overlap / 4;
        // Looked up, as no branch could predict it.
        const std::array aside{0.0, 0.0, overlap, -overlap};
        const int isAhead = int{walks} & int{QPointF::dotProduct(away, unit.facing) < 0};
        push += side * aside[2 * isAhead + int{QPointF::dotProduct(away, side) < 0}] / 4;
    }
    return push * overlaps.weight();
}

/// It reads the others from their entries, so they may move meanwhile.
void separate(Context& context, const Entry& own) {
    const Setup& setup = context.setup;
    const double room = unitSpacing * setup.cell();
    const Overlaps overlaps(context.neighbours, own, room);
    Unit& unit = context.world.units[own.unit];
    if (overlaps.found().empty() || movesOnGrid(setup, unit))
        return;
    const QPointF push = pushOn(context.world, own.unit, overlaps, room);
    // Less than a stride, so that two who meet in a narrow passage squeeze past instead of standing for ever.
    const double most = 0.75 * unit.speed / setup.scenario.ticksPerSecond /
                        std::max(setup.grid.cost(setup.cellOf(unit.position)), 1.0F);
    if (!push.isNull())
        slide(setup, unit, lengthOf(push) > most ? unitVector(push) * most : push);
}

} // namespace

void separateUnits(Context& context) {
    context.neighbours.rebuild(context.setup, context.world);
    const Neighbours::Entries entries = context.neighbours.entries();
    inParallelBatches(countOf(entries), [&](int index) {
        // The units are met in the order of their places, which the processor cannot foresee.
        const int soon = entries[std::min(index + 4, countOf(entries) - 1)].unit;
        prefetch(&context.world.units[soon].kind);
        prefetch(&context.world.units[soon].facing);
        prefetch(&context.world.paths[soon]);
        if (entries[index].canMove)
            separate(context, entries[index]);
    });
}

} // namespace sandtable::sim
