#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <vector>

namespace sandtable::logs {

/// A list that one thread adds to while others read what is there. Its items never move.
template <class Item>
class AppendOnly {
public:
    int size() const { return m_size.load(std::memory_order_acquire); }
    const Item& operator[](int index) const { return m_blocks[blockOf(index)][placeOf(index)]; }
    const Item& back() const { return (*this)[size() - 1]; }

    void append(Item item) {
        const int index = size();
        std::vector<Item>& block = m_blocks[blockOf(index)];
        block.reserve(std::size_t{firstBlock} << blockOf(index));
        block.push_back(std::move(item));
        m_size.store(index + 1, std::memory_order_release);
    }

private:
    /// Each block is twice as long as the one before.
    static constexpr unsigned firstBlock = 8;
    static int blockOf(int index) {
        return static_cast<int>(std::bit_width(static_cast<unsigned>(index) / firstBlock + 1)) - 1;
    }
    static unsigned placeOf(int index) { return index + firstBlock - (firstBlock << blockOf(index)); }

    std::array<std::vector<Item>, 26> m_blocks;
    std::atomic<int> m_size = 0;
};

} // namespace sandtable::logs
