#pragma once

#include <QList>
#include <QSharedDataPointer>

#include <utility>

namespace sandtable {

/// Values by id. Copies share every value that neither has edited, which is what makes a whole document cheap
/// enough to keep for each undo step.
template <class T>
class Store {
public:
    bool contains(int id) const { return id >= 0 && id < m_entries.size() && m_entries[id]; }

    /// One past the highest id ever used.
    int end() const { return static_cast<int>(m_entries.size()); }

    /// A default value for an id that is not there.
    const T& operator[](int id) const {
        static const T absent{};
        return contains(id) ? m_entries[id]->value : absent;
    }

    /// Creates the value if it is not there. The reference survives later additions.
    T& edit(int id) {
        if (id >= end())
            m_entries.resize(id + 1);
        if (!std::as_const(m_entries)[id])
            m_entries[id].reset(new Entry);
        return m_entries[id]->value;
    }

    int add(T value) {
        const int id = end();
        edit(id) = std::move(value);
        return id;
    }

    void remove(int id) {
        if (contains(id))
            m_entries[id].reset();
    }

    /// The ids, rising, that only one of the two has or whose values differ. What they share is not looked into.
    QList<int> differences(const Store& other) const {
        QList<int> ids;
        if (m_entries.isSharedWith(other.m_entries))
            return ids;
        for (int id = 0; id < std::max(end(), other.end()); ++id) {
            const T& mine = (*this)[id];
            if (&mine != &other[id] && (contains(id) != other.contains(id) || !(mine == other[id])))
                ids << id;
        }
        return ids;
    }

    bool operator==(const Store& other) const {
        if (m_entries.isSharedWith(other.m_entries))
            return true;
        for (int id = 0; id < std::max(end(), other.end()); ++id) {
            const T& mine = (*this)[id];
            if (&mine != &other[id] && !(mine == other[id]))
                return false;
        }
        return true;
    }

private:
    struct Entry : QSharedData {
        T value;
    };
    QList<QSharedDataPointer<Entry>> m_entries;
};

} // namespace sandtable
