#include "debug/transcript.h"

namespace sandtable::debug {
namespace {

TranscriptLine lineOfEntry(const LogEntry& entry) {
    using Kind = sim::Happening::Kind;
    return {entry.tick, entry.time,
            entry.kind == Kind::Change                                  ? TranscriptLine::Kind::Change
            : entry.kind == Kind::Action || entry.kind == Kind::Message ? TranscriptLine::Kind::Action
                                                                        : TranscriptLine::Kind::Remark,
            entry.name, entry.text};
}

TranscriptLine lineOfEvent(const Intervention& sent, const sim::Setup& setup) {
    QStringList values;
    for (const Literal& value : sent.values)
        values << literalText(value);
    return {sent.tick, setup.timeAt(sent.tick), TranscriptLine::Kind::Event, sent.agent,
            values.isEmpty() ? sent.name : sent.name + '(' + values.join(", ") + ')'};
}

/// The items around a tick, of a list that is in the order of its ticks.
template <class List>
auto itemsAround(const List& list, Tick now, std::ptrdiff_t before, std::ptrdiff_t after) {
    const auto next =
        std::partition_point(list.begin(), list.end(), [=](const auto& item) { return item.tick <= now; });
    return std::ranges::subrange(next - std::min<std::ptrdiff_t>(before, next - list.begin()),
                                 next + std::min<std::ptrdiff_t>(after, list.end() - next));
}

} // namespace

QList<TranscriptLine> transcriptOf(const Recording& recording, int before, int after) {
    const Tick now = recording.tick();
    QList<TranscriptLine> lines;
    for (const LogEntry& entry : itemsAround(recording.history().log(), now, before, after))
        lines << lineOfEntry(entry);
    QList<Intervention> sent;
    std::ranges::copy_if(recording.recipe().orders, std::back_inserter(sent), [&](const Intervention& order) {
        return order.kind == CommandKind::Send && order.tick <= recording.end();
    });
    for (const Intervention& order : itemsAround(sent, now, before, after))
        lines << lineOfEvent(order, recording.simulation().setup());
    // An event is sent after its tick's think.
    std::ranges::stable_sort(lines, {}, [](const TranscriptLine& line) {
        return std::tuple(line.tick, line.kind == TranscriptLine::Kind::Event,
                          line.kind != TranscriptLine::Kind::Change);
    });
    const auto shown = itemsAround(lines, now, before, after);
    return {shown.begin(), shown.end()};
}

} // namespace sandtable::debug
