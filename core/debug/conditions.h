#pragma once

#include "vm/evaluator.h"

namespace sandtable::debug {

/// How a value is written for people.
using Spelling = std::function<QString(engine::Value, expr::Type)>;

/// Why a condition is true, or false.
struct Account {
    QString text;        ///< "OwnHealth is 31, needs < 25"
    QStringList failing; ///< The parts that fail, as they were typed.
    double gap = 0;      ///< How far it is from holding: 0 if it does, and 1 for a plain "no".
};

/// `node` is the compiled form of `source`. Looks again at what the evaluator has just worked out, and draws nothing.
Account accountFor(const engine::Program& program, engine::Evaluator& evaluator, int node, const QString& source,
                   const Spelling& spelling);

/// From 0 for equal numbers towards 1.
double gapBetween(double a, double b);

} // namespace sandtable::debug
