
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace __Namespace__ {

// Make every object with std::make_shared. A null pointer is the missing one.
template <class Class>
using Ref = std::shared_ptr<Class>;

// On the ground. One that is made without coordinates is missing. A 3D game's height, `z`, is carried along and counts
// in no distance; it is NaN in a position that the document or a machine has made.
struct Position {
    Position() = default;
    Position(double ofX, double ofY, double height = std::nan("")) : x(ofX), y(ofY), z(height) {}

    double x = std::nan("");
    double y = std::nan("");
    double z = std::nan("");

    bool exists() const { return !std::isnan(x); }
};

namespace native {

// Where exceptions are off, it prints why and aborts.
inline void refuse(const std::string& why) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw std::invalid_argument(why);
#else
    std::fprintf(stderr, "%s\n", why.c_str());
    std::abort();
#endif
}

template <class Enum>
Enum enumNamed(const std::vector<std::string>& names, const std::string& name, Enum fallback) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? fallback : static_cast<Enum>(found - names.begin());
}

inline double randomFraction() {
    thread_local std::mt19937 dice{std::random_device()()};
    return static_cast<double>(dice()) / 4294967296.0;
}

inline std::string textOf(double number) {
    char digits[32];
    return {digits, std::to_chars(digits, digits + sizeof digits, number, std::chars_format::general, 17).ptr};
}

inline double numberIn(const std::string& text) {
    double number = std::nan("");
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

inline Position raised(Position position, double height) {
    return {position.x, position.y, height};
}

} // namespace native
} // namespace __Namespace__

// {{code}}
