#include "codegen/lua_printer.h"

#include "base/text.h"
#include "codegen/lua_text.h"

namespace sandtable::codegen {
namespace {

Syntax luaSyntax() {
    using enum Primitive;
    return {.comment = "--",
            .terminator = {},
            .let = "local $1$ = $2$",
            .ifThen = "if $1$ then",
            .elseIf = "elseif $1$ then",
            .otherwise = "else",
            .whileDo = "while $1$ do",
            .forEachState = "for _, $1$ in ipairs(stateNames) do",
            .forEachMember = "for _, $1$ in ipairs($2$ or {}) do",
            .end = "end",
            .logicalOr = "or",
            .logicalAnd = "and",
            .logicalNot = "not ",
            .notEqual = "~=",
            .primitives = {{Never, "NEVER"},
                           {Abs, "math.abs($1$)"},
                           {Floor, "(math.floor($1$) + 0.0)"},
                           {Choose, "($(1)$ and $2$ or $3$)"},
                           {Given, "given($1$, $2$)"},
                           {IsMissing, "$1$ == nil"},
                           {ParentOf, "parentOf[$1$]"},
                           {IsRegion, "isRegion[$1$]"},
                           {KeyOf, "$1$ .. $2$"},
                           {IsSame, "($1$ == $2$)"},
                           {IsSaved, "($1$.data[$2$] ~= nil)"},
                           {Put, "put($1$, $2$, $3$, $4$)"},
                           {PutThing, "putThing($1$, $2$, $3$, $4$)"},
                           {Take, "take($1$, $2$, $3$, $4$)"},
                           {TakeThing, "takeThing($1$, $2$, $5$)"},
                           {Refuse, "refuse($1$)"},
                           {Defer, "table.insert(self.chosen, $1$)"},
                           {FireChosen, "fireChosen(self)"}}};
}

bool isLuaName(const QString& name) {
    static const QStringList keywords = QString(luaKeywords).split(' ');
    return isAsciiIdentifier(name) && !keywords.contains(name);
}

} // namespace

LuaPrinter::LuaPrinter(const Module& module)
    : Printer(module, luaSyntax()),
      m_className(Identifiers("NEVER").fresh(capitalised(Identifiers().fresh(module.name)))) {}

QString LuaPrinter::file() {
    return banner() + "--\n" +
           comment("  local machine = " + m_className + ".new(host)\n  machine:update(dt) -- in every frame") + "--\n" +
           hostSummary() + '\n' + classCode() + "\nreturn " + m_className + '\n';
}

QString LuaPrinter::classCode() {
    QStringList helpers{"given", "refuse", "put", "take", "run"};
    QString support;
    if (module().uses(Primitive::FireChosen)) {
        helpers << "fireChosen";
        support += luaFireChosen;
    }
    if (module().uses(Primitive::PutThing)) {
        helpers << "putThing" << "takeThing";
        support += luaThingSaving;
    }
    for (const Function& function : module().functions)
        if (function.name.family <= Family::Runtime)
            helpers << function.name.verb;
    QString fields = fieldEntries();
    for (const QString& group : groupsWithInterface())
        if (!module().groups().contains(group))
            fields += entry(group, "{}");
    QString variables;
    for (const FieldCode& field : fieldsIn("variables"))
        variables += entry(field.name, "true");
    const bool shares = module().shares();
    return filled(
        luaClass,
        {{"Class", m_className},
         {"name", stringCode(module().name)},
         {"stateTables", stateTables("local ")},
         {"variables", variables},
         {"shareTable", shares ? "local share = {} -- These write shared variables." : ""},
         {"support", support},
         {"helpers", helpers.join(", ")},
         {"someDigits", stringCode("%.14g")},
         {"allDigits", stringCode("%.17g")},
         {"states", definitions({Family::State})},
         {"functions", definitions({Family::Read, Family::Share, Family::Receive, Family::Helper, Family::Runtime})},
         {"fields", fields},
         {"defaults", defaultsCode()},
         {"public", definitions({Family::Public})},
         {"getShared", sharedReadsCode("if name == $name$ then\n    return $question$\nend\n")},
         {"setShared", shares ? "if share[name] then\n    return share[name](self, value)\nend\n" : ""}});
}

QString LuaPrinter::hostSkeleton() {
    QString methods;
    for (const HostMethod& method : distinctHostMethods()) {
        const QStringList parameters = Identifiers(QString(luaKeywords) + " self").freshAll(method.parameterNames);
        QString body;
        if (method.role == Role::Random)
            body = "return math.random()";
        else if (method.role == Role::GetShared)
            body = "return shared[name]";
        else if (method.role == Role::SetShared)
            body = "shared[name] = value";
        else if (method.result != Base::Nothing)
            body = "return " + print(module().zeroOf(method.result));
        methods += comment(method.note) +
                   (isLuaName(method.name) ? "function Host:" + method.name + '(' + parameters.join(", ")
                                           : "Host" + index(method.name) + " = function(" +
                                                 (QStringList{"self"} + parameters).join(", ")) +
                   ")\n" + indented(body) + "end\n\n";
    }

    return comment(hostBanner(module())) + "\nlocal Host = {}\nHost.__index = Host\n" +
           (module().shares() ? "\nlocal shared = {}\n" : "") +
           "\nfunction Host.new()\n    return setmetatable({}, Host)\nend\n\n" + methods + "return Host\n";
}

QString LuaPrinter::stateTables(const QString& prefix) {
    QString names;
    QString parents;
    QString regions;
    for (const StateInfo& state : module().states) {
        names += literalCode(state.name, module().stateType()) + ",\n";
        parents += entry(state.name, literalCode(state.parent, module().stateType()));
        if (state.isRegion)
            regions += entry(state.name, "true");
    }
    const auto table = [&](const QString& name, const QString& lines) {
        return prefix + name + (lines.isEmpty() ? " = {}\n" : " = {\n" + indented(lines) + "}\n");
    };
    return table("stateNames", names) + table("parentOf", parents) +
           (module().uses(Primitive::IsRegion) ? table("isRegion", regions) : QString());
}

QString LuaPrinter::fieldEntries() {
    const auto entries = [this](const QString& group) {
        QString lines;
        for (const FieldCode& field : fieldsIn(group))
            lines += comment(field.note) + entry(field.name, print(field.initial));
        return lines;
    };
    QString lines = entries({});
    for (const QString& group : module().groups())
        lines += group + " = {\n" + indented(entries(group)) + "},\n";
    for (const Expr& table : module().tables)
        lines += table.name + " = {},\n";
    return module().uses(Primitive::FireChosen) ? lines + "chosen = {},\n" : lines;
}

QString LuaPrinter::index(const QString& name) {
    const QString key = keyFor(name);
    return isLuaName(key) ? '.' + key : '[' + stringCode(key) + ']';
}

QString LuaPrinter::entry(const QString& name, const QString& value) {
    const QString key = index(name);
    return (key.startsWith('.') ? key.mid(1) : key) + " = " + value + ",\n";
}

QString LuaPrinter::literalCode(const Literal& value, Type type) {
    if (const auto* point = std::get_if<QPointF>(&value))
        return "{ x = " + numberText(point->x()) + ", y = " + numberText(point->y()) + " }";
    if (const auto* name = std::get_if<QString>(&value))
        return stringCode(type == module().stateType() ? keyFor(*name) : *name);
    // Lua 5.3 would read the digits of a large whole number as an integer, which is not the same value.
    if (const auto* amount = std::get_if<double>(&value); amount && std::abs(*amount) > 1e15)
        return floatText(*amount);
    return isUnset(value) ? "nil" : literalText(value);
}

QString LuaPrinter::fieldCode(const QString& group, const QString& name) {
    return (group.isEmpty() ? "self" : "self." + group) + index(name);
}

QString LuaPrinter::cellCode(const QString& table, const Expr& state) {
    return "self." + table + (state.form == Form::Literal ? index(literalText(state.value)) : '[' + print(state) + ']');
}

QString LuaPrinter::referenceCode(const FunctionName& name) {
    switch (name.family) {
    case Family::State: return "states" + index(name.subject) + '.' + name.verb;
    case Family::Read: return "read" + index(name.subject);
    case Family::Receive: return "receive" + index(name.subject);
    case Family::Share: return "share" + index(name.subject);
    default: return name.verb;
    }
}

QString LuaPrinter::callCode(const FunctionName& name, const QStringList& arguments) {
    return referenceCode(name) + '(' +
           (name.family == Family::Helper ? arguments : QStringList{"self"} + arguments).join(", ") + ')';
}

QString LuaPrinter::dispatchCode(const QString& verb, const QString& state) {
    return "run(self, " + state + ", \"" + verb + "\")";
}

QString LuaPrinter::hostCode(const Expr& call) {
    const HostMethod& method = module().host[call.method];
    const QStringList arguments = operands(call);
    if (isLuaName(method.name))
        return "self.host:" + method.name + '(' + arguments.join(", ") + ')';
    return "self.host" + index(method.name) + '(' + (QStringList{"self.host"} + arguments).join(", ") + ')';
}

QString LuaPrinter::heading(const Function& function) {
    const FunctionName& name = function.name;
    if (name.family == Family::Public)
        return "function " + m_className + ':' + name.verb + '(' + parameterNames(function).join(", ") + ')';
    const QString signature = callCode(name, parameterNames(function));
    const QString reference = referenceCode(name);
    if (reference.contains('['))
        return reference + " = function" + signature.mid(reference.size());
    return "function " + signature;
}

/// Since 5.3, Lua works with integers where it can, and those wrap round. One real operand keeps it from that.
QString LuaPrinter::operationCode(const Expr& node) {
    const auto isReal = [](const Expr& part) {
        return part.form == Form::Operation &&
               (part.operation == Operator::Divide || (part.mayBeLarge && part.operation != Operator::Negate));
    };
    if (!node.mayBeLarge || node.operation > Operator::Multiply || std::ranges::any_of(node.operands, isReal))
        return Printer::operationCode(node);
    Expr real = node;
    const auto constant = std::ranges::find(real.operands, Form::Literal, &Expr::form);
    if (constant != real.operands.end())
        *constant = local(floatText(std::get<double>(constant->value)), Base::Number);
    else
        real.operands[0] = operation(Operator::Multiply, {local("1.0", Base::Number), node.operands[0]});
    return Printer::operationCode(real);
}

} // namespace sandtable::codegen
