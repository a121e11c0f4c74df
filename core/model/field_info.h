#pragma once

#include "base/tr.h"
#include "model/bounds.h"

#include <limits>
#include <optional>
#include <stdexcept>

/// Each record's `listFields()` describes its members once, in the order in which the file has them. The file's reader,
/// writer and schema, the tables, the forms and the sweeps all read that. They stand in `*_fields.h`.
namespace sandtable {

/// Includes its ends.
struct NumberRange {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool contains(double number) const { return number >= low && number <= high; }
    bool operator==(const NumberRange&) const = default;
};

/// No length, time or amount is larger, so that sums and products of them stay finite.
inline constexpr double largestAmount = largestCoordinate;
inline constexpr NumberRange fromZero{0, largestAmount};
inline constexpr NumberRange fromOne{1, largestAmount};
inline constexpr NumberRange aboveZero{0.001, largestAmount};
inline constexpr NumberRange anySeed{0, std::numeric_limits<int>::max()};

/// How a field stands in the file.
enum class Storage {
    Optional, ///< Left out while it has its default.
    Required,
    Expression, ///< Optional, and may be a bare number or truth value.
    SymbolRows, ///< A map's, plain or packed.
    TileRows,
};

struct FieldInfo {
    const char* key = "";
    const char* label = ""; ///< Untranslated, it is also the column's heading in the tables of kinds and waves.
    const char* help = "";
    NumberRange range;
    Storage storage = Storage::Optional;
    std::optional<NumberRange> fileRange; ///< Where a file may hold more than can be typed.

    QString translatedLabel() const { return Tr::tr(label); }
    QString translatedHelp() const { return Tr::tr(help); }
};

inline FieldInfo requiredField(FieldInfo info) {
    info.storage = Storage::Required;
    return info;
}

inline FieldInfo expressionField(FieldInfo info) {
    info.storage = Storage::Expression;
    return info;
}

inline FieldInfo withFileRange(NumberRange range, FieldInfo info) {
    info.fileRange = range;
    return info;
}

/// Chooses among the overloads of `listFields()`.
template <class Record>
struct Of {};

/// Calls `visit(member, info)` with a pointer to each member.
template <class Record, class Visit>
void forEachField(const Visit& visit) {
    listFields(Of<Record>(), visit);
}

/// The same, for the members of one type.
template <class Record, class T, class Visit>
void forEachFieldOfType(const Visit& visit) {
    forEachField<Record>([&]<class Member>([[maybe_unused]] Member member, [[maybe_unused]] const FieldInfo& info) {
        if constexpr (std::is_same_v<Member, T Record::*>)
            visit(member, info);
    });
}

template <class Record, class T>
FieldInfo infoOf(T Record::* member) {
    std::optional<FieldInfo> found;
    forEachFieldOfType<Record, T>([&](T Record::* listed, const FieldInfo& info) {
        if (listed == member)
            found = info;
    });
    if (!found)
        throw std::logic_error("A member is missing from its record's listFields().");
    return *found;
}

} // namespace sandtable
