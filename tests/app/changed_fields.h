#pragma once

#include "app/designer.h"
#include "base/text.h"
#include "document/titles.h"
#include "model/keywords.h"
#include "model/machine_fields.h"
#include "model/trial_fields.h"
#include "model/world_fields.h"

namespace sandtable::test {

/// What is typed or chosen for a value. Nothing for one that takes more than a field, such as a list of points.
template <class T>
std::optional<QString> typedText([[maybe_unused]] const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? "yes" : "no";
    } else if constexpr (std::is_arithmetic_v<T>) {
        return numberText(value);
    } else if constexpr (requires { ui::titleOf(value); }) {
        return ui::titleOf(value);
    } else if constexpr (std::is_enum_v<T>) {
        return keywordFor(value);
    } else if constexpr (std::is_same_v<T, DeclaredType>) {
        return value.name();
    } else if constexpr (std::is_same_v<T, QStringList>) {
        return value.join('\n');
    } else if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, QPointF> || std::is_same_v<T, Literal>) {
        return literalText(value);
    } else if constexpr (std::is_same_v<T, QList<int>> || std::is_same_v<T, QList<double>> ||
                         std::is_same_v<T, QList<Literal>>) {
        QStringList parts;
        for (const auto& part : value)
            parts << *typedText(part);
        return parts.join(std::is_same_v<T, QList<Literal>> ? "; " : ", ");
    } else {
        return std::nullopt;
    }
}

/// The labelled fields in which two records differ, with what to give them.
template <class Record>
Designer::Fields changedFields(const Record& wanted, const Record& present) {
    Designer::Fields fields;
    forEachField<Record>([&]<class T>(T Record::* member, [[maybe_unused]] const FieldInfo& info) {
        if constexpr (std::is_same_v<T, Rule> || std::is_same_v<T, Each>)
            fields += changedFields(wanted.*member, present.*member);
        else if (const std::optional<QString> text = typedText(wanted.*member);
                 text && *info.label && wanted.*member != present.*member)
            fields.emplace_back(info.translatedLabel(), *text);
    });
    return fields;
}

} // namespace sandtable::test
