#include "debug/history/lane.h"

#include "base/lists.h"

namespace sandtable::debug {

int Lane::phaseAt(Tick tick) const {
    return static_cast<int>(std::ranges::upper_bound(phases, tick, {}, &Phase::from) - phases.begin()) - 1;
}

void Lane::thin(Sampling sampling) {
    const auto sampleFrom = [&](Tick tick) { return (tick + sampling.step - 1) / sampling.step * sampling.step; };
    const int last = phaseAt(sampling.until);
    int kept = 0;
    for (int phase = 0; phase < last; ++phase)
        if (sampleFrom(phases[phase].from) < phases[phase + 1].from)
            phases[kept++] = phases[phase];
    phases.erase(phases.begin() + kept, phases.begin() + std::max(last, 0));

    Tick marked = -1;
    std::erase_if(marks, [&](const Mark& mark) {
        return mark.kind == Mark::Kind::Event && mark.tick <= sampling.until &&
               std::exchange(marked, sampleFrom(mark.tick)) == sampleFrom(mark.tick);
    });

    QHash<StateId, Tick> lastEntries;
    for (const Entry entry : searchingEntries)
        if (entry.tick <= sampling.until)
            lastEntries[entry.state] = entry.tick;
    std::erase_if(searchingEntries, [&](Entry entry) { return entry.tick < lastEntries.value(entry.state); });
}

void Lane::forgetAfter(Tick tick) {
    std::erase_if(phases, [&](Phase phase) { return phase.from > tick; });
    std::erase_if(marks, [&](const Mark& mark) { return mark.tick > tick; });
    std::erase_if(searchingEntries, [&](Entry entry) { return entry.tick > tick; });
}

void Lane::catchUp(const Lane& later) {
    name = later.name;
    appendMissing(phases, later.phases);
    appendMissing(searchingEntries, later.searchingEntries);
    // A breakpoint can be hit in the past, and its mark then moves the later ones.
    if (const std::size_t known = marks.size();
        known > 0 && known < later.marks.size() &&
        (marks.back().tick != later.marks[known - 1].tick || marks.back().text != later.marks[known - 1].text))
        marks.clear();
    appendMissing(marks, later.marks);
}

} // namespace sandtable::debug
