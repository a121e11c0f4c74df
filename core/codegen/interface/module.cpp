#include "codegen/interface/module.h"

#include "base/distinct_names.h"
#include "base/lists.h"
#include "codegen/interface/building.h"
#include "compiler/passes/passes.h"
#include "compiler/rules/lower.h"

namespace sandtable::codegen {
namespace {

QString nameOfQuestion(const engine::Program& program, int question) {
    const ir::Questions numbers{program};
    if (question < numbers.ofSensor(0))
        return program.inputs[question].name;
    if (question < numbers.ofShared(0))
        return program.calls[question - numbers.ofSensor(0)];
    return question < numbers.ofDraw(0) ? program.variables[question - numbers.ofShared(0)].name : "draw";
}

/// In the State pattern these are the methods of a state's class.
void pinStatesFunctions(ir::Module& code, bool areMethods) {
    using enum ir::Role;
    QSet<int> running;
    for (const Function& function : code.functions)
        if (areMethods && function.role == Run)
            running << function.state;
    for (Function& function : code.functions) {
        const bool hasStatements = function.role == Enter || function.role == Exit ||
                                   (function.role == Do && !running.contains(function.state));
        function.isPinned |=
            function.state != 0 && (hasStatements || (areMethods && (function.role == Run || function.role == Decide)));
    }
}

/// With a prefix, no name of the designer's is a keyword or hides anything.
void prefixOwnLocals(ir::Module& code) {
    QSet<int> locals;
    const auto note = [&](const Expr& node) {
        if (node.form == Form::Variable && code.variables[node.index].isLocal)
            locals << node.index;
    };
    for (const Function& function : code.functions)
        if (function.role == ir::Role::OwnFunction) {
            std::ranges::for_each(function.parameters, note);
            ir::forEachExpr(function.body, note);
        }
    for (const int local : std::as_const(locals))
        code.variables[local].name.prepend("the ");
}

} // namespace

Module moduleOf(std::shared_ptr<const engine::Program> program, const QString& name, const Style& style) {
    const Arena arena;
    const bool isInCrew = style.interface == Interface::InCrew;
    const ir::Options options{.previews = style.interface == Interface::WithPreviews ? ir::Previews::Always
                                          : isInCrew                                 ? ir::Previews::AfterTheHost
                                                                                     : ir::Previews::Never,
                              .isEditable = style.records};
    ir::Extras extras{.changeState = style.hasStateClasses,
                      .retire = style.interface != Interface::Bare && !isInCrew,
                      .post = true,
                      .marksTasks = style.interface != Interface::Full,
                      .marksChanges = style.interface == Interface::Full || isInCrew};
    if (style.interface != Interface::Bare)
        extras.carryOver = style.records ? ir::Gained::Depends : ir::Gained::IsEntered;
    ir::Module code = ir::lower(*program, options, extras);
    Module module{std::move(program), name, std::move(code)};
    makeDistinct(module.code.moves);
    prefixOwnLocals(module.code);
    if (style.hasStateClasses || style.keepsStatesApart)
        pinStatesFunctions(module.code, style.hasStateClasses);

    const Expr now = module.code.add(ir::Variable{"now", Base::Number});
    addFields(module, style);
    if (style.records)
        addAbandoning(module, style);
    if (extras.marksChanges)
        announceChanges(module, style);
    if (isInCrew) {
        joinCrew(module);
    } else {
        addHost(module);
        addClaims(module, style);
        if (extras.marksTasks)
            followTasks(module);
    }
    expandArithmetic(module, now);
    addInterface(module, style, now);
    // A crew's runtime has each of these once, for all machines.
    for (Function& function : module.code.functions)
        function.isPinned |= isInCrew && isArithmetic(function);

    ir::optimise(module.code, {.small = 14, .calledOnce = style.largestInlined});
    ir::analyseQuestions(module.code);
    ir::keepAnswersInVariables(module.code, [&](int question) { return nameOfQuestion(*module.program, question); });
    comparePositionsByCoordinates(module);
    outline(module, style);
    ir::makeVariablesLocal(module.code);
    if (style.records)
        addLogging(module, style);
    findUsage(module);
    return module;
}

std::optional<Literal> Module::valueOf(const Expr& node) const {
    if (is(node, Foreign::Literal))
        return literals[node.constant.index()];
    if (node.form != Form::Constant)
        return std::nullopt;
    if (node.type == ir::moveType)
        return code.moves[node.constant.index()];
    if (node.type == ir::stateType)
        return node.constant.index() == engine::noState ? QString() : program->nameOf(node.constant.index());
    // A variable that is not set yet is all zero, whatever its type.
    if (engine::isOpaque(node.type) || (node.type.base == Base::Enum && node.constant == engine::Value()))
        return zeroOf(node.type);
    return engine::plainLiteral(node.constant, node.type, *program->texts);
}

Literal Module::zeroOf(Type type) const {
    if (engine::isOpaque(type))
        return {};
    if (type.base == Base::Enum)
        return ir::isTag(type) ? QString() : program->enums[type.enumIndex].values.value(0);
    return engine::plainLiteral({}, type, *program->texts);
}

QString Module::hostName(Role role) const {
    const auto found = std::ranges::find(host, role, &HostMethod::role);
    return found == host.end() ? QString() : found->name;
}

std::vector<int> Module::states() const {
    std::vector<int> all;
    for (int state = 1; state < countOf(program->states); ++state)
        if (!isHistory(program->states[state].kind))
            all.push_back(state);
    return all;
}

bool Module::isFlat() const {
    return !states().empty() && std::ranges::all_of(states(), [this](int state) { return program->isLeaf(state); });
}

void Module::forEachExpr(const std::function<void(const Expr&)>& visit) const {
    for (const int function : usage.functions)
        ir::forEachExpr(code.functions[function].body, visit);
}

QList<Item> Users::inOrder() const {
    QList<Item> distinct;
    QSet<std::pair<int, int>> seen;
    for (const Item user : m_all)
        if (const std::pair key(static_cast<int>(user.part), user.id); !seen.contains(key)) {
            seen << key;
            distinct << user;
        }
    return distinct;
}

bool fallsBackOnTruth(const Expr& node) {
    return is(node, Foreign::Given) && node.type == Base::Bool && !ir::isTruth(node.operands[1], false);
}

bool isArithmetic(const Function& function) {
    using enum ir::Role;
    return function.isPure && (function.role == Foreign || function.role == PositionWord || function.role == Sine);
}

Expr literal(Module& module, const Literal& value, Type type) {
    if (const auto* amount = std::get_if<double>(&value))
        return ir::number(*amount);
    if (const auto* truth = std::get_if<bool>(&value))
        return ir::truth(*truth);
    Expr made = foreign(Foreign::Literal, type);
    made.constant = engine::Value::ofIndex(countOf(module.literals));
    module.literals.push_back(value);
    return made;
}

Expr foreign(Foreign which, Type type, ThinVector<Expr> operands) {
    return ir::nodeOf(Form::Foreign, type, static_cast<int>(which), std::move(operands));
}

Expr orElse(const Expr& value, const Expr& fallback) {
    return engine::isOpaque(value.type) ? value : foreign(Foreign::Given, value.type, {value, fallback});
}

Expr local(Module& module, const QString& name, Type type) {
    return module.code.add(ir::Variable{name, type, {}, true});
}

Block declare(const Expr& local, const Expr& value) {
    return {{Does::Declare, value, local}};
}

Expr fieldAt(const Module& module, int index) {
    return ir::nodeOf(Form::Slot, module.fields[index].initial.type, index);
}

Expr fieldNamed(const Module& module, const QString& name, const QString& group) {
    // From the end, since the designer's own come first.
    int index = countOf(module.fields) - 1;
    while (module.fields[index].name != name || module.fields[index].group != group)
        --index;
    return fieldAt(module, index);
}

Expr addField(Module& module, const FieldCode& field) {
    module.fields.push_back(field);
    return fieldAt(module, countOf(module.fields) - 1);
}

} // namespace sandtable::codegen
