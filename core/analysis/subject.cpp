#include "analysis/subject.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/rules/lower.h"

namespace sandtable::proof {
namespace {

constexpr QStringView probePrefix = u"_probed_condition_";

QString probeName(int index) {
    return probePrefix.toString() + QString::number(index);
}

} // namespace

Subject::Subject(const Machine& machine, const Program& withProbes, Solver& sharedSolver, Subject* twin)
    : m_common(twin ? twin->m_common : std::make_shared<Common>(Common{Numbers(sharedSolver)})), program(withProbes),
      module(ir::lower(program, {ir::Marks::Reasons}, {.post = true},
                       [&](std::size_t bytes) { sharedSolver.allowance().takeForCode(bytes); })),
      solver(sharedSolver) {
    m_common->isPair = twin != nullptr;
    hasCoordinates |= indexWhere(module.functions, &ir::Function::role, ir::Role::PositionWord) >= 0;
    for (const ir::Function& function : module.functions) {
        m_functions.try_emplace({function.role, function.subject}, &function - module.functions.data());
        ir::forEachStatement(function.body, [this](const ir::Statement& statement) {
            if (isPick(statement.target) && statement.value.form != ir::Form::Constant)
                m_copies << statement.target.index;
        });
        ir::forEachExpr(function.body, [this](const ir::Expr& node) {
            if (node.form == ir::Form::Mark && node.mark == ir::Mark::Examined)
                tests[node.index] = node.operands.data();
        });
    }
    // They get their numbers now, since an example could take one that is still free for something else.
    for (const std::vector<engine::Datum>* data : {&program.parameters, &program.variables, &program.eventValues})
        for (const engine::Datum& datum : *data) {
            numberFor(datum.initial, datum.type);
            if (std::holds_alternative<QPointF>(datum.initial) && !m_firstPositions.contains(datum.initial))
                m_firstPositions << datum.initial;
        }
    for (int input = 0; input < countOf(program.inputs); ++input)
        if (!isProbe(program.inputs[input]))
            inputs.push_back(input);
    for (int probe = 0; probe < machine.assume.size() + machine.never.size(); ++probe)
        (probe < machine.assume.size() ? assumptions : nevers).push_back(probeIn(program, probe));
}

int Subject::functionFor(ir::Role role, int subject) const {
    const auto found = m_functions.find({role, subject});
    return found == m_functions.end() ? none : found->second;
}

const ir::Module& Subject::watchOf(int node) {
    if (!m_watches.contains(node))
        m_watches[node] = ir::lowerWatch(program, {ir::Marks::Log}, program.code[node]);
    return m_watches[node];
}

Machine Subject::probed(Machine machine) {
    const QStringList conditions = machine.assume + machine.never;
    for (int probe = 0; probe < conditions.size(); ++probe)
        machine.inputs << Declaration{.name = probeName(probe), .type = expr::Base::Bool, .preview = conditions[probe]};
    return machine;
}

int Subject::probeIn(const Program& withProbes, int probe) {
    return withProbes.inputs[indexNamed(withProbes.inputs, probeName(probe))].preview;
}

bool Subject::isProbe(const engine::Datum& input) {
    return input.name.contains(probePrefix);
}

double Subject::numberFor(const Literal& literal, expr::Type type) {
    if (engine::isOpaque(type)) {
        if (!m_things.contains(literal))
            m_things << literal;
        return static_cast<double>(m_things.indexOf(literal));
    }
    const engine::Value value = engine::plainValue(literal, *program.texts);
    return type == expr::Base::Bool ? value.truth() : type == expr::Base::Number ? value.number() : value.index();
}

Term Subject::termFor(const Literal& literal, expr::Type type) {
    const double number = numberFor(literal, type);
    return type == expr::Base::Bool ? solver.truth(number != 0) : solver.number(number);
}

void Subject::placeFirstPositions() {
    if (!hasCoordinates)
        return;
    for (const Literal& position : std::as_const(m_firstPositions)) {
        const Term thing = termFor(position, expr::Base::Position);
        const QPointF point = std::get<QPointF>(position);
        // The preview keeps only the digits that a float has.
        for (const auto& [isX, value] : {std::pair(true, point.x()), std::pair(false, point.y())})
            if (const Term isThere = same(coordinateOf(thing, isX), solver.number(value));
                static_cast<float>(value) == value || numbers.isIdeal())
                solver.require(isThere);
            else
                solver.prefer(isThere);
    }
}

Literal Subject::literalFor(const Term& term, expr::Type type) const {
    const double value = solver.valueOf(term);
    if (type == expr::Base::Bool)
        return value != 0;
    if (type == expr::Base::Number)
        return value;
    // An empty cell would keep the last value. Readings knows of the members of lists.
    if (engine::isOpaque(type) && (value == 0 || expr::isList(type.base)))
        return QString("none");
    if (type == expr::Base::Position && value >= countOf(m_things))
        return unknownPosition(term);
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
    return keptApart(value, type);
}

Term Subject::keptApart(const Term& value, expr::Type type) const {
    if (type == expr::Base::Position && hasCoordinates && hasTwin())
        solver.prefer(same(coordinateOf(value, true), value * solver.number(10)));
    return value;
}

Term Subject::anyThing() const {
    const Term thing = solver.anyCount();
    solver.require(solver.number(0) < thing);
    return thing;
}

Term Subject::coordinateOf(const Term& position, bool isX) const {
    constexpr double readable = 1e6;
    const Term coordinate = solver.make({.code = Code::Coordinate, .a = position.id, .c = isX ? 0 : 1});
    solver.require(isWithin(coordinate, infinity));
    solver.prefer(isWithin(coordinate, readable));
    return coordinate;
}

/// Where coordinates do not matter, its number tells it from the others.
QString Subject::unknownPosition(const Term& position) const {
    const auto text = [&](int axis) {
        return numberText(solver.valueOf(solver.make({.code = Code::Coordinate, .a = position.id, .c = axis})));
    };
    return hasCoordinates ? '(' + text(0) + ", " + text(1) + ')' : '(' + numberText(solver.valueOf(position)) + ", 0)";
}

bool placesOnlyStrongArmies(const Document& document) {
    const auto isPlacedWithout = [](const Piece& piece) { return piece.type == PieceType::Army && piece.strength < 1; };
    return std::ranges::none_of(document.scenarios, [&](const Scenario& scenario) {
        return std::ranges::any_of(scenario.pieces, isPlacedWithout);
    });
}

bool keepsStrength(const Program& program) {
    return std::ranges::none_of(program.code, [&](const Instruction& code) {
        if (code.op != engine::Op::Order || code.word != Word::SetStrength)
            return false;
        const Instruction& amount = program.code[code.operands.first];
        return amount.op != engine::Op::Constant || amount.constant.number() < 1;
    });
}

bool isCrowded(const Program& program, int state) {
    constexpr int mostInside = 24;
    const engine::StateCode& code = program.states[state];
    return (code.kind == StateKind::Priority || code.kind == StateKind::Parallel) && code.end - state > mostInside;
}

} // namespace sandtable::proof
