#pragma once

#include "sim/world.h"

namespace sandtable::sim {

/// The members of the groups that sensors have given. A group's value holds where they start, and how many they are.
class Groups {
public:
    std::span<const int> membersOf(Value group) const {
        return std::span(m_members).subspan(group.bits >> 32, group.index());
    }

    /// `fill` is given a function that adds a unit.
    template <class Fill>
    Value make(const Fill& fill) {
        const std::size_t first = m_members.size();
        fill([this](int unit) { m_members.push_back(unit); });
        return {std::uint64_t{first} << 32 | (m_members.size() - first)};
    }

    template <class Keep>
    Value filtered(Value group, const Keep& keep) {
        return make([&](const auto& add) {
            // By index, as adding may move the members.
            for (int index = 0; index < group.index(); ++index)
                if (const int unit = membersOf(group)[index]; keep(unit))
                    add(unit);
        });
    }

    /// The living units and troops of the agents in a state, as it was when this was first asked.
    Value unitsIn(const World& world, int machine, int state);

    /// Lists of spots are kept in the same way.
    std::span<const Value> spotsOf(Value list) const {
        return std::span(m_spots).subspan(list.bits >> 32, list.index());
    }

    /// `fill` is given a function that adds a position.
    template <class Fill>
    Value makeSpots(const Fill& fill) {
        const std::size_t first = m_spots.size();
        fill([this](QPointF spot) { m_spots.push_back(positionValue(spot)); });
        return {std::uint64_t{first} << 32 | (m_spots.size() - first)};
    }

    /// How much it holds.
    struct Extent {
        std::size_t members = 0;
        std::size_t spots = 0;
    };
    Extent extent() const { return {m_members.size(), m_spots.size()}; }
    /// Those that have been handed out since are void after this. None of them may be from unitsIn().
    void shrinkTo(Extent extent) {
        m_members.resize(extent.members);
        m_spots.resize(extent.spots);
    }

    /// Groups and spots that have been handed out are void after this.
    void clear() {
        m_members.clear();
        m_spots.clear();
        m_inStates.clear();
    }

private:
    struct InState {
        int machine;
        int state;
        Value group;
    };

    std::vector<int> m_members;
    std::vector<Value> m_spots;
    std::vector<InState> m_inStates;
};

} // namespace sandtable::sim
