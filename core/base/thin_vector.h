#pragma once

#include "base/arena.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <utility>

namespace sandtable {

/// Like std::vector, but as small as one pointer, since its size is kept with its items. That suits the nodes of a
/// tree, whose lists are mostly empty. Its memory is from the Arena, if there is one. Moving an item must not throw.
template <class Item>
class ThinVector {
public:
    using value_type = Item;
    using iterator = Item*;
    using const_iterator = const Item*;

    ThinVector() = default;
    ThinVector(std::initializer_list<Item> items) : ThinVector(items.begin(), items.end()) {}
    template <std::input_iterator Iterator>
    ThinVector(Iterator first, Iterator last) : ThinVector() {
        insert(end(), first, last);
    }
    ThinVector(const ThinVector& other) : ThinVector(other.begin(), other.end()) {}
    ThinVector(ThinVector&& other) noexcept : m_head(std::exchange(other.m_head, nullptr)) {}
    ThinVector& operator=(ThinVector other) noexcept {
        std::swap(m_head, other.m_head);
        return *this;
    }
    ~ThinVector() {
        if (m_head)
            release(m_head);
    }

    std::size_t size() const { return m_head ? m_head->size : 0; }
    std::size_t capacity() const { return m_head ? m_head->capacity : 0; }
    bool empty() const { return size() == 0; }
    /// What it takes beyond itself, leaving out what its items do.
    std::size_t bytes() const { return m_head ? Arena::overhead + bytesFor(m_head->capacity) : 0; }

    Item* data() { return m_head ? itemsOf(m_head) : nullptr; }
    const Item* data() const { return m_head ? itemsOf(m_head) : nullptr; }
    Item* begin() { return data(); }
    const Item* begin() const { return data(); }
    Item* end() { return data() + size(); }
    const Item* end() const { return data() + size(); }
    Item& operator[](std::size_t at) { return itemsOf(m_head)[at]; }
    const Item& operator[](std::size_t at) const { return itemsOf(m_head)[at]; }
    Item& front() { return (*this)[0]; }
    const Item& front() const { return (*this)[0]; }
    Item& back() { return (*this)[m_head->size - 1]; }
    const Item& back() const { return (*this)[m_head->size - 1]; }

    void reserve(std::size_t count) {
        if (count <= capacity())
            return;
        auto* larger = new (Arena::allocate(bytesFor(count)))
            Head{static_cast<std::uint32_t>(size()), static_cast<std::uint32_t>(count)};
        std::uninitialized_move(begin(), end(), itemsOf(larger));
        if (Head* old = std::exchange(m_head, larger))
            release(old);
    }

    Item& push_back(Item item) {
        makeRoomFor(1);
        return *new (itemsOf(m_head) + m_head->size++) Item(std::move(item));
    }
    Item* insert(const Item* before, Item item) {
        return insert(before, std::move_iterator(&item), std::move_iterator(&item + 1));
    }
    /// They must not be its own, and it must be possible to go through them twice.
    template <std::input_iterator Iterator>
    Item* insert(const Item* before, Iterator first, Iterator last) {
        const std::ptrdiff_t at = before - begin();
        const std::size_t old = size();
        makeRoomFor(std::distance(first, last));
        for (; first != last; ++first, ++m_head->size)
            new (itemsOf(m_head) + m_head->size) Item(*first);
        std::rotate(begin() + at, begin() + old, end());
        return begin() + at;
    }

    void pop_back() { truncate(size() - 1); }
    void clear() { truncate(0); }
    void erase(Item* item) { erase(item, item + 1); }
    void erase(Item* first, Item* last) {
        if (first != last)
            truncate(std::move(last, end(), first) - begin());
    }
    template <class Test>
    void removeIf(const Test& test) {
        truncate(std::remove_if(begin(), end(), test) - begin());
    }
    void resize(std::size_t count) {
        reserve(count);
        while (size() < count)
            push_back({});
        truncate(count);
    }

private:
    /// The items follow it.
    struct Head {
        std::uint32_t size;
        std::uint32_t capacity;
    };

    static std::size_t bytesFor(std::size_t count) { return sizeof(Head) + count * sizeof(Item); }
    static Item* itemsOf(Head* head) {
        static_assert(alignof(Item) <= sizeof(Head));
        return reinterpret_cast<Item*>(head + 1);
    }
    static void release(Head* head) {
        std::destroy_n(itemsOf(head), head->size);
        Arena::release(head, bytesFor(head->capacity));
    }

    void makeRoomFor(std::size_t more) {
        if (size() + more > capacity())
            reserve(size() + std::max(size(), more));
    }
    void truncate(std::size_t count) {
        while (size() > count)
            std::destroy_at(itemsOf(m_head) + --m_head->size);
    }

    Head* m_head = nullptr;
};

} // namespace sandtable
