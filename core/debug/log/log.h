#pragma once

#include "compiler/log_format.h"
#include "debug/log/append_only.h"
#include "debug/log/things.h"

#include <QRectF>

#include <limits>
#include <memory_resource>
#include <span>

/// What a game's recorder has written, and how the editor plays that again.
namespace sandtable::logs {

using engine::Value;

/// What a number in a line stands for.
struct Term {
    Kind kind = Kind::Think;
    Value name;        ///< A text.
    std::string types; ///< A letterOf() for each value.
};

/// A question with its answer, an action, or whatever else a line says.
struct Entry {
    const Term* term = nullptr;
    const Value* values = nullptr;

    int count() const { return static_cast<int>(term->types.size()); }
    Value last() const { return values[count() - 1]; }
};

/// A group or a list of spots is the address of its length, which its members follow. The empty one is 0.
inline std::span<const Value> membersOf(Value list) {
    const auto* first = std::bit_cast<const Value*>(static_cast<std::uintptr_t>(list.bits));
    return first ? std::span(first + 1, first->index()) : std::span<const Value>();
}

/// What a snapshot says of its agent, which holds until the next.
struct Heading {
    QString machine;
    QString hash;
    bool isInCrew = false;          ///< Then previews run, and the host is asked where a unit is.
    bool hasFloatPositions = false; ///< Coordinates have only 32 bits.
    Milliseconds offset = 0;        ///< From the agent's clock to the log's.
    std::vector<const Term*> terms;
};

/// A line.
struct Step {
    enum class Is : std::uint8_t {
        Think,
        Repeat, ///< Thinks like the one before.
        Start,  ///< A snapshot, after which the machine starts.
        Join,   ///< A snapshot of a machine that was loaded or reloaded, or given a recorder late.
        Check,  ///< A snapshot that the thinks before it lead to.
        End,
    };

    const Heading* heading = nullptr;
    const Value* entries = nullptr; ///< For each, the address of its term and then its values.
    double clock = 0;               ///< In milliseconds. For a Repeat, that of the think before its first.
    double every = 0;
    Milliseconds notBefore = 0; ///< A line that comes late is played after what has been played already.
    int size = 0;
    int count = 1;
    Is is = Is::Think;

    bool isSnapshot() const { return is == Is::Start || is == Is::Join || is == Is::Check; }
    /// On the agent's clock, for each of `count`. The recorder rounds in the same way.
    Milliseconds clockAt(int index) const {
        return static_cast<Milliseconds>(std::floor(clock + (index + 1) * every + 0.500001));
    }
    Milliseconds timeAt(int index) const { return heading->offset + clockAt(index); }

    template <class Visit>
    void forEachEntry(const Visit& visit) const {
        for (const Value* at = entries; at < entries + size;) {
            const Entry entry{std::bit_cast<const Term*>(static_cast<std::uintptr_t>(at->bits)), at + 1};
            visit(entry);
            at += 1 + entry.count();
        }
    }
};

/// All lines of one agent.
struct Track {
    QString name;
    AppendOnly<Step> steps;
};

/// Its reader adds to it while other threads play it.
struct Log {
    AppendOnly<std::unique_ptr<Track>> tracks;
    mutable Things things;

    // The rest is only for the reader's thread.
    Milliseconds earliest = std::numeric_limits<Milliseconds>::max();
    Milliseconds latest = 0;
    Milliseconds latestDue = 0;                                          ///< The same, counting Step::notBefore.
    Milliseconds shortestGap = std::numeric_limits<Milliseconds>::max(); ///< Between two thinks of an agent.
    Milliseconds playedUntil = -1;
    std::optional<QRectF> bounds; ///< Of all places.
    std::deque<Term> terms;
    std::deque<Heading> headings;
    std::pmr::monotonic_buffer_resource values;

    int trackNamed(const QString& name) const {
        for (int agent = 0; agent < tracks.size(); ++agent)
            if (tracks[agent]->name == name)
                return agent;
        return -1;
    }
};

} // namespace sandtable::logs
