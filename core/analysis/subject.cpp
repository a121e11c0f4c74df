#include "analysis/subject.h"

#include "base/lists.h"
#include "base/tr.h"
#include "compiler/rules/lower.h"

namespace sandtable::proof {
namespace {

constexpr QStringView probePrefix = u"_probed_condition_";

QString probeName(int index) {
    return probePrefix.toString() + QString::number(index);
}

} // namespace

Subject::Subject(const Machine& machine, const Program& withProbes, Solver& sharedSolver)
    : program(withProbes), module(ir::lower(program, {ir::Marks::Reasons})), solver(sharedSolver) {
    for (const ir::Function& function : module.functions)
        ir::forEachExpr(function.body, [this](const ir::Expr& node) {
            if (node.form == ir::Form::Mark && node.mark == ir::Mark::Examined)
                tests[node.index] = node.operands.data();
        });
    for (int input = 0; input < countOf(program.inputs); ++input)
        if (!program.inputs[input].name.contains(probePrefix))
            inputs.push_back(input);
    for (int probe = 0; probe < machine.assume.size() + machine.never.size(); ++probe)
        (probe < machine.assume.size() ? assumptions : nevers)
            .push_back(program.inputs[indexNamed(program.inputs, probeName(probe))].preview);
}

const ir::Expr& Subject::expressionOf(int node) {
    if (!m_expressions.contains(node))
        m_expressions[node] =
            ir::lowerWatch(program, {ir::Marks::Log}, program.code[node]).functions.back().body[0].value;
    return m_expressions[node];
}

Machine Subject::probed(Machine machine) {
    const QStringList conditions = machine.assume + machine.never;
    for (int probe = 0; probe < conditions.size(); ++probe)
        machine.inputs << Declaration{.name = probeName(probe), .type = expr::Base::Bool, .preview = conditions[probe]};
    return machine;
}

Term Subject::termFor(const Literal& literal, expr::Type type) {
    if (engine::isOpaque(type)) {
        if (!m_things.contains(literal))
            m_things << literal;
        return solver.number(static_cast<double>(m_things.indexOf(literal)));
    }
    const engine::Value value = engine::plainValue(literal, *program.texts);
    if (type == expr::Base::Bool)
        return solver.truth(value.truth());
    return solver.number(type == expr::Base::Number ? value.number() : value.index());
}

Literal Subject::literalFor(const Term& term, expr::Type type) const {
    const double value = solver.valueOf(term);
    if (type == expr::Base::Bool)
        return value != 0;
    if (type == expr::Base::Number)
        return value;
    // An empty cell would keep the last value. The members of a group are not followed.
    if (engine::isOpaque(type) && (value == 0 || type == expr::Base::Group))
        return QString("none");
    if (value >= (engine::isOpaque(type) ? countOf(m_things) : program.texts->count()))
        return Tr::tr("other %1").arg(value);
    return engine::isOpaque(type) ? m_things[static_cast<int>(value)] : (*program.texts)[static_cast<int>(value)];
}

Term Subject::anyNumber(double low, double high) const {
    constexpr double readable = 1e12;
    const Term number = solver.anyNumber();
    solver.require(solver.number(low) <= number && number <= solver.number(high));
    if (std::max(-low, high) > readable)
        solver.prefer(isWithin(number, readable));
    return number;
}

Term Subject::anyValue(expr::Type type) const {
    if (type == expr::Base::Bool)
        return solver.anyTruth();
    if (type == expr::Base::Number)
        return anyNumber(-infinity, infinity);
    const Term value = solver.anyCount();
    if (type.base == expr::Base::Enum && !program.enums[type.enumIndex].values.isEmpty()) {
        std::vector<Term> options;
        for (const QString& name : program.enums[type.enumIndex].values)
            options.push_back(same(value, solver.number(program.texts->intern(name))));
        solver.require(solver.anyOf(options));
    }
    return value;
}

bool Subject::reads(int node, const std::function<bool(const Instruction&)>& test) const {
    if (node == none)
        return false;
    const Instruction& instruction = program.code[node];
    for (int operand = instruction.operands.first; operand < instruction.operands.end(); ++operand)
        if (reads(operand, test))
            return true;
    return test(instruction);
}

bool Subject::readsWord(int node, std::initializer_list<Word> words) const {
    return reads(node, [&](const Instruction& part) {
        return part.op == engine::Op::Language && std::ranges::count(words, part.word) > 0;
    });
}

bool Subject::readsMemory(int node) const {
    using enum engine::Op;
    return readsWord(node, {Word::InState, Word::TimeInState, Word::Time, Word::Random, Word::Chance}) ||
           reads(node, [](const Instruction& part) {
               constexpr std::array steady{Constant, Parameter, Input, Operation, Language, Sensor, Locate};
               return std::ranges::count(steady, part.op) == 0;
           });
}

} // namespace sandtable::proof
