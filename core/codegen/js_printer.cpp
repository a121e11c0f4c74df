#include "codegen/js_printer.h"

#include "base/text.h"

namespace sandtable::codegen {
namespace {

constexpr auto jsReserved =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false finally for function if implements import in instanceof interface let new null package private protected "
    "public return static super switch this throw true try typeof undefined var void while with yield "
    "Infinity Map Math NaN NEVER Object Set";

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
                           {Put, "$1$[$2$] = $3$"},
                           {Take, "take($1$[$2$], $3$)"},
                           {TakeThing, "given($1$[$2$], null)"},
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

constexpr auto jsClass = R"js(const NEVER = -1e16; // A time so far back that every cooldown is over.

const parentOf = new Map([
    $parents$
]);
const regions = new Set([$regions$]);

function given(value, fallback) {
    return value == null ? fallback : value;
}

function take(saved, fallback) {
    return typeof saved === typeof fallback ? saved : fallback;
}

class $Class$ {
    // Starts the machine, at time 0. `parameters` overrides its parameters by name; `saved` is for load().
    constructor(host, parameters, saved) {
        this.host = host;
        $fields$
        Object.assign(this.parameters, parameters);
        if (saved) {
            this.restore(saved);
        } else {
            this.start();
        }
    }

    $public$
    // The event is visible in the next think. One that the machine does not know is ignored.
    send(event, ...values) {
        $send$
    }

    get(name) {
        $getShared$
        return Object.keys(this.variables).includes(name) ? this.variables[name] : this.parameters[name];
    }

    set(name, value) {
        $setShared$
        this.variables[name] = value;
    }

    // The innermost active states, in document order.
    active() {
        return [...parentOf.keys()].filter(state => this.isActive[state] && this.activeChild[state] === "");
    }

    // Plain data for a saved game.
    save() {
        const saved = {};
        this.store(saved);
        return saved;
    }

    static load(host, saved) {
        return new $Class$(host, {}, saved);
    }

    $private$
}
)js";

constexpr auto jsFireChosen = R"js(// Deciding has no side effects, so what it chose fires afterwards.
fireChosen() {
    while (this.chosen.length > 0) {
        this.chosen.shift().call(this);
    }
}
)js";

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
        cases += filled(pattern, {{"name", jsString(function->name.subject)},
                                  {"method", methodName(function->name)},
                                  {"read", methodName({Family::Read, "read", function->name.subject})}});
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
         {"fields", fieldsCode()},
         {"public", definitions({Family::Public})},
         {"send", branching("event", casesOf(Family::Receive, "case $name$: return this.$method$(...values);\n"))},
         // As the host has it now, while what a running think has read stays as it is.
         {"getShared",
          branching("name", casesOf(Family::Share, "case $name$: return this.$read$.call({ host: this.host, "
                                                   "thinks: 1, askedIn: {}, answers: {} });\n"))},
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
