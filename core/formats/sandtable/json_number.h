#pragma once

#include <nlohmann/json.hpp>

#include <cmath>

namespace sandtable {

/// A whole number is written without a point.
inline nlohmann::ordered_json numberJson(double number) {
    if (number == std::floor(number) && std::abs(number) < 1e15)
        return static_cast<std::int64_t>(number);
    return number;
}

} // namespace sandtable
