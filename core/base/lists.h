#pragma once

#include <QStringList>

#include <algorithm>
#include <iterator>

namespace sandtable {

/// A container's size as the int that ids and rows are counted in.
template <class Container>
int countOf(const Container& container) {
    return static_cast<int>(std::size(container));
}

/// The position of the first item whose `member` equals `value`, or -1.
template <class Container, class Member, class Value>
int indexWhere(const Container& items, Member member, const Value& value) {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const auto& item) { return item.*member == value; });
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

template <class Container>
int indexNamed(const Container& items, const QString& name) {
    return indexWhere(items, &Container::value_type::name, name);
}

/// It is found at once where ids are positions, as they are in a document just opened.
template <class Container>
int indexWithId(const Container& items, int id) {
    if (id >= 0 && id < countOf(items) && items[id].id == id)
        return id;
    return indexWhere(items, &Container::value_type::id, id);
}

template <class Container>
const typename Container::value_type* findWithId(const Container& items, int id) {
    const int index = id < 0 ? -1 : indexWithId(items, id);
    return index < 0 ? nullptr : &items[index];
}

template <class Container>
const typename Container::value_type* findNamed(const Container& items, const QString& name) {
    const int index = indexNamed(items, name);
    return index < 0 ? nullptr : &items[index];
}

template <class Container>
QStringList namesOf(const Container& items) {
    QStringList names;
    for (const auto& item : items)
        names << item.name;
    return names;
}

/// An id that no item of the list has.
template <class Container>
int nextId(const Container& items) {
    int id = 0;
    for (const auto& item : items)
        id = std::max(id, item.id + 1);
    return id;
}

} // namespace sandtable
