#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace sandtable::nav {

/// Begins as zero bytes without being written, so the system spends memory only on the parts that are used.
template <class T>
class ZeroedArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    ZeroedArray() = default;
    explicit ZeroedArray(std::size_t size) : m_items(static_cast<T*>(std::calloc(size, sizeof(T)))) {
        if (!m_items)
            throw std::bad_alloc();
    }

    explicit operator bool() const { return m_items != nullptr; }
    T& operator[](int index) { return m_items.get()[index]; }
    const T& operator[](int index) const { return m_items.get()[index]; }

private:
    struct Free {
        void operator()(T* items) const { std::free(items); }
    };

    std::unique_ptr<T, Free> m_items;
};

} // namespace sandtable::nav
