#pragma once

#include "model/site.h"

#include <array>

/// A state's keys for tasks, outcomes, resuming and claims, which charts carry as text.
namespace sandtable {

struct ExpressionKey {
    const char* key;
    QString State::* member;
    Field field;
};

inline constexpr std::array<ExpressionKey, 7> taskExpressionKeys{{{"claim", &State::claim, Field::Claim},
                                                                  {"limit", &State::limit, Field::Limit},
                                                                  {"task", &State::task, Field::Task},
                                                                  {"until", &State::until, Field::Until},
                                                                  {"lasts", &State::lasts, Field::Lasts},
                                                                  {"failsIf", &State::failsIf, Field::FailsIf},
                                                                  {"timeout", &State::timeout, Field::Timeout}}};

/// Each key as a file spells it, with its value. That is empty where the state does not have the key.
QList<std::pair<QString, QString>> taskKeysOf(const State& state);
/// Does nothing for any other key.
void setTaskKey(State& state, const QString& key, const QString& value);

} // namespace sandtable
