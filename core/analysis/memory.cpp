#include "analysis/memory.h"

#include <ranges>

namespace sandtable::proof {

Memory::Memory(int size, std::function<Symbolic(int place)> makeFirst)
    : m_size(size), m_first(std::make_shared<First>(First{std::move(makeFirst)})) {}

const Symbolic& Memory::firstAt(int place) const {
    const auto found = m_first->made.find(place);
    return (found != m_first->made.end() ? found : m_first->made.emplace(place, m_first->make(place)).first)->second;
}

const Symbolic& Memory::operator[](int place) const {
    const auto found = m_changed.find(place);
    return found != m_changed.end() ? found->second : firstAt(place);
}

Symbolic& Memory::operator[](int place) {
    const auto found = m_changed.find(place);
    return (found != m_changed.end() ? found : m_changed.emplace(place, firstAt(place)).first)->second;
}

std::vector<int> Memory::used() const {
    const auto places = std::views::keys(m_first->made);
    return {places.begin(), places.end()};
}

} // namespace sandtable::proof
