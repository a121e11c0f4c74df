#include "codegen/ir.h"

namespace sandtable::codegen {
namespace {

bool anyExpr(const Module& module, const std::function<bool(const Expr&)>& matches) {
    bool found = false;
    for (const Function& function : module.functions)
        forEachExpr(function.body, [&](const Expr& node) { found = found || matches(node); });
    return found;
}

} // namespace

Expr Module::zeroOf(Type type) const {
    switch (type.base) {
    case Base::Bool: return truth(false);
    case Base::Number: return number(0);
    case Base::Text: return text({});
    case Base::Enum: return literal(enums[type.enumIndex].values.value(0), type);
    default: return literal({}, type);
    }
}

QString Module::hostName(Role role) const {
    const auto found = std::ranges::find(host, role, &HostMethod::role);
    return found == host.end() ? QString() : found->name;
}

QStringList Module::groups() const {
    QStringList found;
    for (const FieldCode& field : fields)
        if (!field.group.isEmpty() && !found.contains(field.group))
            found << field.group;
    return found;
}

bool Module::uses(Primitive primitive) const {
    return anyExpr(*this,
                   [&](const Expr& node) { return node.form == Form::Primitive && node.primitive == primitive; });
}

QStringList Module::dispatchedVerbs() const {
    QStringList verbs;
    for (const Function& function : functions)
        forEachExpr(function.body, [&](const Expr& node) {
            if (node.form == Form::Dispatch && !verbs.contains(node.name))
                verbs << node.name;
        });
    return verbs;
}

void forEachExpr(const Block& block, const std::function<void(const Expr&)>& visit) {
    for (const Statement& statement : block) {
        expr::forEachNode(statement.value, visit);
        expr::forEachNode(statement.target, visit);
        forEachExpr(statement.body, visit);
        forEachExpr(statement.otherwise, visit);
    }
}

Expr literal(const Literal& value, Type type) {
    return {.type = type, .value = value};
}

Expr truth(bool value) {
    return literal(value, Base::Bool);
}

Expr number(double value) {
    return literal(value, Base::Number);
}

Expr text(const QString& value) {
    return literal(value, Base::Text);
}

Expr local(const QString& name, Type type) {
    return {.form = Form::Local, .type = type, .name = name};
}

Expr compound(Form form, Type type, std::vector<Expr> operands) {
    const bool draws = std::ranges::any_of(operands, &Expr::draws);
    return {.form = form, .type = type, .operands = std::move(operands), .draws = draws};
}

Expr operation(Operator operation, std::vector<Expr> operands) {
    Expr result =
        compound(Form::Operation, operation <= Operator::GreaterEqual ? Base::Bool : Base::Number, std::move(operands));
    result.operation = operation;
    return result;
}

Expr primitive(Primitive primitive, Type type, std::vector<Expr> operands) {
    Expr result = compound(Form::Primitive, type, std::move(operands));
    result.primitive = primitive;
    return result;
}

Expr call(const FunctionName& function, std::vector<Expr> arguments, Type result) {
    Expr made = compound(Form::Call, result, std::move(arguments));
    made.function = function;
    return made;
}

Expr equal(const Expr& a, const Expr& b) {
    return operation(Operator::Equal, {a, b});
}

Expr both(const Expr& a, const Expr& b) {
    if (isLiteral(a, false) || isLiteral(b, true))
        return a;
    return isLiteral(a, true) ? b : operation(Operator::And, {a, b});
}

Expr either(const Expr& a, const Expr& b) {
    if (isLiteral(a, true) || isLiteral(b, false))
        return a;
    return isLiteral(a, false) ? b : operation(Operator::Or, {a, b});
}

Expr negated(const Expr& condition) {
    if (condition.form == Form::Literal)
        return truth(isLiteral(condition, false));
    if (condition.form == Form::Operation && condition.operation == Operator::Equal)
        return operation(Operator::NotEqual, condition.operands);
    return operation(Operator::Not, {condition});
}

bool isLiteral(const Expr& expression, const Literal& value) {
    return expression.form == Form::Literal && expression.value == value;
}

Block evaluate(const Expr& call) {
    return {{Does::Evaluate, call}};
}

Block let(const Expr& local, const Expr& value) {
    return {{Does::Let, value, local}};
}

Block assign(const Expr& target, const Expr& value) {
    return {{Does::Assign, value, target}};
}

Block when(const Expr& condition, const Block& body, const Block& otherwise) {
    if (condition.form == Form::Literal)
        return isLiteral(condition, true) ? body : otherwise;
    if (body.empty() && !otherwise.empty())
        return {{Does::If, negated(condition), {}, otherwise}};
    return {{Does::If, condition, {}, body, otherwise}};
}

Block loop(Does kind, const Expr& value, const Expr& variable, const Block& body) {
    return {{kind, value, variable, body}};
}

Block give(const Expr& value) {
    return {{Does::Return, value}};
}

Block& operator+=(Block& block, const Block& more) {
    block.insert(block.end(), more.begin(), more.end());
    return block;
}

Block operator+(Block block, const Block& more) {
    block += more;
    return block;
}

} // namespace sandtable::codegen
