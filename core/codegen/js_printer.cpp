#include "codegen/js_printer.h"

#include "base/text.h"
#include "codegen/js_text.h"

namespace sandtable::codegen {
namespace {

constexpr auto jsReserved =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false finally for function if implements import in instanceof interface let new null package private protected "
    "public return static super switch this throw true try typeof undefined var void while with yield "
    "Infinity Map Math NaN NEVER Object RangeError Set";

Syntax jsSyntax() {
    using enum Primitive;
    return {.let = "let $1$ = $2$",
            .forEachState = "for (const $1$ of parentOf.keys()) {",
            .forEachMember = "for (const $1$ of $2$ || []) {",
            .equal = "===",
            .notEqual = "!==",
            .primitives = {{Never, "NEVER"},
                           {Abs, "Math.abs($1$)"},
                           {Floor, "Math.floor($1$)"},
                           {Choose, "($(1)$ ? $2$ : $3$)"},
                           {Given, "given($1$, $2$)"},
                           {IsMissing, "$1$ == null"},
                           {ParentOf, "parentOf.get($1$)"},
                           {IsRegion, "regions.has($1$)"},
                           {KeyOf, "$1$ + $2$"},
                           {IsSame, "($1$ === $2$)"},
                           {IsSaved, "($1$.data[$2$] !== undefined)"},
                           {Put, "put($1$, $2$, $3$, $4$)"},
                           {PutThing, "putThing($1$, $2$, $3$, $4$)"},
                           {Take, "take($1$, $2$, $3$, $4$)"},
                           {TakeThing, "takeThing($1$, $2$, $5$)"},
                           {Refuse, "refuse($1$)"},
                           {Defer, "this.chosen.push($1$)"},
                           {FireChosen, "this.fireChosen()"}}};
}

QString jsMember(const QString& name) {
    return isAsciiIdentifier(name) ? '.' + name : '[' + jsString(name) + ']';
}

/// These two mean something else as a plain key in an object or a class.
QString jsKey(const QString& name) {
    return isAsciiIdentifier(name) && name != "__proto__" && name != "constructor" ? name : '[' + jsString(name) + ']';
}

} // namespace

QString jsString(const QString& text) {
    return quotedUtf16(text).replace("</", "<\\/");
}

JsPrinter::JsPrinter(const Module& module) : ClassPrinter(module, jsSyntax(), jsReserved, Letters::AnyScript) {}

QString JsPrinter::file() {
    return banner() + "//\n" +
           comment("  const machine = new " + className() + "(host);\n  machine.update(dt); // in every frame") +
           "//\n" + hostSummary() + '\n' + classCode() + "\nexport default " + className() + ";\n";
}

QString JsPrinter::casesOf(Family family, const QString& pattern) {
    QString cases;
    for (const Function* function : functionsOf(family))
        cases += filled(pattern, {{"name", jsString(function->name.subject)}, {"method", methodName(function->name)}});
    return cases;
}

QString JsPrinter::classCode() {
    QString parents;
    QStringList regions;
    for (const StateInfo& state : module().states) {
        parents += '[' + jsString(state.name) + ", " + jsString(state.parent) + "],\n";
        if (state.isRegion)
            regions << jsString(state.name);
    }
    const auto branching = [](const QString& value, const QString& cases) {
        return cases.isEmpty() ? cases : "switch (" + value + ") {\n" + indented(cases) + "}\n";
    };
    QString own = privateDefinitions() + definitions({Family::Receive}) +
                  dispatchers("$name$(state) {\n    switch (state) {\n        $cases$\n    }\n}\n",
                              "case $state$: return $call$;\n");
    if (module().uses(Primitive::FireChosen))
        own += jsFireChosen;
    return filled(
        jsClass,
        {{"Class", className()},
         {"parents", parents},
         {"regions", regions.join(", ")},
         {"name", print(text(module().name))},
         {"things", module().uses(Primitive::PutThing) ? jsThingSaving : ""},
         {"fields", fieldsCode()},
         {"defaults", defaultsCode()},
         {"public", definitions({Family::Public})},
         {"send", branching("event", casesOf(Family::Receive, "case $name$: return this.$method$(...values);\n"))},
         {"getShared", branching("name", sharedReadsCode("case $name$: return $question$;\n"))},
         {"setShared", branching("name", casesOf(Family::Share, "case $name$: return this.$method$(value);\n"))},
         {"private", own.trimmed()}});
}

QString JsPrinter::fieldsCode() {
    QString lines;
    for (const FieldCode& field : fieldsIn({}))
        lines += comment(field.note) + fieldCode({}, field.name) + " = " + print(field.initial) + ";\n";
    for (const QString& group : groupsWithInterface()) {
        QString entries;
        for (const FieldCode& field : fieldsIn(group))
            entries += comment(field.note) + jsKey(field.name) + ": " + print(field.initial) + ",\n";
        lines += "this." + group + (entries.isEmpty() ? " = {};\n" : " = {\n" + indented(entries) + "};\n");
    }
    for (const Expr& table : module().tables)
        lines += "this." + table.name + " = Object.create(null);\n";
    return module().uses(Primitive::FireChosen) ? lines + "this.chosen = [];\n" : lines;
}

QString JsPrinter::methodsToFillIn(const std::function<bool(const HostMethod&)>& isWanted) {
    QString methods;
    for (const HostMethod& method : distinctHostMethods()) {
        if (!isWanted(method))
            continue;
        QString body;
        if (method.role == Role::Random)
            body = "return Math.random();";
        else if (method.role == Role::GetShared)
            body = "return shared.get(name);";
        else if (method.role == Role::SetShared)
            body = "shared.set(name, value);";
        else if (method.result != Base::Nothing)
            body = "return " + print(module().zeroOf(method.result)) + ';';
        methods += comment(method.note) + jsKey(method.name) + '(' +
                   newScope().freshAll(method.parameterNames).join(", ") + ") {\n" + indented(body) + "}\n\n";
    }
    return methods.trimmed();
}

QString JsPrinter::literalCode(const Literal& value, Type /*type*/) {
    if (const auto* point = std::get_if<QPointF>(&value))
        return "{ x: " + numberText(point->x()) + ", y: " + numberText(point->y()) + " }";
    if (const auto* words = std::get_if<QString>(&value))
        return jsString(*words);
    return isUnset(value) ? "null" : literalText(value);
}

QString JsPrinter::fieldCode(const QString& group, const QString& name) {
    return (group.isEmpty() ? "this" : "this." + group) + jsMember(name);
}

QString JsPrinter::cellCode(const QString& table, const Expr& state) {
    return "this." + table +
           (state.form == Form::Literal ? jsMember(literalText(state.value)) : '[' + print(state) + ']');
}

QString JsPrinter::callCode(const FunctionName& name, const QStringList& arguments) {
    return referenceCode(name) + '(' + arguments.join(", ") + ')';
}

QString JsPrinter::dispatchCode(const QString& verb, const QString& state) {
    return "this." + dispatcherName(verb) + '(' + state + ')';
}

QString JsPrinter::hostCode(const Expr& call) {
    return "this.host" + jsMember(module().host[call.method].name) + '(' + operands(call).join(", ") + ')';
}

QString JsPrinter::heading(const Function& function) {
    return methodName(function.name) + '(' + parameterNames(function).join(", ") + ") {";
}

/// A missing unit may be null or undefined, so units are compared loosely.
QString JsPrinter::operationCode(const Expr& node) {
    const Type compared = node.operands[0].type;
    if (compared != Base::Unit && compared != Base::Army)
        return Printer::operationCode(node);
    return operands(node).join(node.operation == Operator::Equal ? " == " : " != ");
}

} // namespace sandtable::codegen
