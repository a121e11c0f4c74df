#pragma once

#include "vm/evaluator.h"

namespace sandtable::debug {

/// How a value is written for people.
using Spelling = std::function<QString(engine::Value, expr::Type)>;

/// The value that the evaluator has just worked out, or why there is none.
QString recalledText(engine::Evaluator& evaluator, const engine::Instruction& code, const Spelling& spelling);

/// Why a condition is true, or false.
struct Account {
    QString text;        ///< "OwnHealth is 31, needs < 25"
    QStringList failing; ///< The parts that fail, as they were typed.
    double gap = 0;      ///< How far it is from holding: 0 if it does, and 1 for a plain "no".
    QStringList details; ///< What a function that it compares is made of; see factorsOf().
};

/// `node` is the compiled form of `source`. Looks again at what the evaluator has just worked out, and draws nothing.
Account accountFor(engine::Evaluator& evaluator, int node, const QString& source, const Spelling& spelling);

/// What each term or factor of a number contributes, a line to each: "× 0.8 from Rested(energy) at 0.3". It
/// goes on inside functions, indented. Empty for a plain number or name.
QStringList factorsOf(engine::Evaluator& evaluator, int node, const QString& source, const Spelling& spelling);

/// While it lasts, the evaluator looks at the inside of a function, as this call of it would.
class InsideCall {
public:
    InsideCall(engine::Evaluator& evaluator, int function, std::vector<engine::Value> locals)
        : m_evaluator(evaluator), m_outer(evaluator.setLocals({{.function = function}, std::move(locals)})) {}
    InsideCall(engine::Evaluator& evaluator, const engine::Instruction& call);
    InsideCall(const InsideCall&) = delete;
    ~InsideCall() { m_evaluator.setLocals(std::move(m_outer)); }

private:
    engine::Evaluator& m_evaluator;
    engine::Evaluator::Locals m_outer;
};

/// The function that an instruction calls, unless that is a query or its result depends on a number not yet drawn.
const engine::FunctionCode* functionToLookInto(engine::Evaluator& evaluator, const engine::Instruction& node);

/// From 0 for equal numbers towards 1.
double gapBetween(double a, double b);

} // namespace sandtable::debug
