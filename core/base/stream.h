#pragma once

#include <functional>

namespace sandtable {

/// Gives whether to go on.
template <class T>
using Visitor = std::function<bool(const T&)>;

/// A sequence that may be too long to keep. Each call goes through it from its start.
template <class T>
using Stream = std::function<void(const Visitor<T>&)>;

/// The container must outlast it.
template <class Container>
Stream<typename Container::value_type> streamOf(const Container& items) {
    return [&items](const auto& visit) {
        for (const auto& item : items)
            if (!visit(item))
                return;
    };
}

template <class Container, class T>
Container collected(const Stream<T>& stream) {
    Container items;
    stream([&](const T& item) {
        items.push_back(item);
        return true;
    });
    return items;
}

} // namespace sandtable
