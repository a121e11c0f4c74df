#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

namespace sandtable::nav {

/// A queue for keys that only rise, and mostly by little. It hands out all the items of the lowest key together.
template <class Item>
class BucketQueue {
public:
    /// A key below the one that was taken last counts as that.
    [[gnu::always_inline]] void push(std::int64_t key, Item item) {
        key = std::max(key, m_present);
        if (key - m_present >= ringSize) [[unlikely]] {
            putOff(key, item);
            return;
        }
        const auto bucket = static_cast<unsigned>(key) % ringSize;
        m_ring[bucket].push_back(item);
        m_filled |= std::uint64_t{1} << bucket;
    }

    /// Replaces `items` with those of the lowest key. False only if every key is above `most`.
    bool takeLowest(std::int64_t most, std::vector<Item>& items) {
        const std::int64_t inRing =
            m_filled == 0 ? noKey : m_present + std::countr_zero(std::rotr(m_filled, m_present % ringSize));
        const std::int64_t later = m_later.empty() ? noKey : m_later.front().first;
        const std::int64_t lowest = std::min(inRing, later);
        if (lowest == noKey || lowest > std::max(most, m_present))
            return false;
        m_present = lowest;
        if (lowest == later)
            drawNearer();
        items.clear();
        items.swap(m_ring[lowest % ringSize]);
        m_filled &= ~(std::uint64_t{1} << lowest % ringSize);
        return true;
    }

    /// Replaces `items` with all, after which keys may begin again from 0.
    void takeAll(std::vector<Item>& items) {
        items.clear();
        for (; m_filled != 0; m_filled &= m_filled - 1) {
            std::vector<Item>& bucket = m_ring[std::countr_zero(m_filled)];
            items.insert(items.end(), bucket.begin(), bucket.end());
            bucket.clear();
        }
        for (const auto& [key, item] : m_later)
            items.push_back(item);
        m_later.clear();
        m_present = 0;
    }

private:
    using Keyed = std::pair<std::int64_t, Item>;

    static constexpr int ringSize = 64;
    static constexpr std::int64_t noKey = std::numeric_limits<std::int64_t>::max();

    [[gnu::noinline]] void putOff(std::int64_t key, Item item) {
        m_later.emplace_back(key, item);
        std::ranges::push_heap(m_later, std::greater(), &Keyed::first);
    }

    void drawNearer() {
        while (!m_later.empty() && m_later.front().first - m_present < ringSize) {
            std::ranges::pop_heap(m_later, std::greater(), &Keyed::first);
            push(m_later.back().first, m_later.back().second);
            m_later.pop_back();
        }
    }

    std::array<std::vector<Item>, ringSize> m_ring; ///< By key, for those from the present one on.
    std::uint64_t m_filled = 0;                     ///< A bit for each of those.
    std::int64_t m_present = 0;
    std::vector<Keyed> m_later; ///< A heap of what did not fit into the ring.
};

} // namespace sandtable::nav
