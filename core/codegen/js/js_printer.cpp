#include "codegen/js/js_printer.h"

#include "base/text.h"
#include "codegen/languages.h"
#include "codegen/runtime_file.h"

namespace sandtable::codegen {
namespace {

constexpr auto jsReserved =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false finally for function if implements import in instanceof interface let new null package private protected "
    "public return static super switch this throw true try typeof undefined var void while with yield "
    "Infinity Map Math NaN NEVER Object RangeError Set STATES LEAVES PARENTS";

Spelling inJs(Foreign which) {
    switch (which) {
    case Foreign::Literal: break;
    case Foreign::Given: return "given($1$, $2$)";
    case Foreign::GivenTime: return {"$1$ || 0", Operator::Or};
    case Foreign::Truth: return "Boolean($1$)";
    case Foreign::IsANumber: return "!isNaN($1$)";
    case Foreign::IsMissing: return {"$(1)$ == null", Operator::Equal};
    case Foreign::Exists: return {"$(1)$ != null", Operator::Equal};
    case Foreign::IsSame: return {"$1$ === $2$", Operator::Equal};
    case Foreign::States: return "STATES";
    case Foreign::Leaves: return "LEAVES";
    case Foreign::ParentOf: return "PARENTS.get($1$)";
    case Foreign::RequireState: return "if (!PARENTS.has($1$)) {\n    refuse(\"there is no state \" + $1$);\n}\n";
    case Foreign::KeyOf:
    case Foreign::KeyAt: return "$1$ + $2$";
    case Foreign::IsSaved: return {"$1$.data[$2$] !== undefined", Operator::Equal};
    case Foreign::Put: return "put($1$, $2$, $3$)";
    case Foreign::PutThing: return "putThing($1$, $2$, $3$, $4$)";
    case Foreign::Take: return "take($1$, $2$, $3$, $4$)";
    case Foreign::TakeThing: return "takeThing($1$, $2$, $5$)";
    case Foreign::Refuse: return "refuse($1$)";
    case Foreign::Sines: return "SINES";
    case Foreign::Holders: return "countHolders($1$, $2$, $3$)";
    case Foreign::HoldersInTeam: return "countHolders($1$, $2$, $3$, $4$)";
    case Foreign::AddHolder: return "addHolder($1$, $2$, $3$, $4$)";
    case Foreign::RemoveHolder: return "removeHolder($1$, $2$, $3$, $4$)";
    }
    return {};
}

Syntax jsSyntax() {
    return {.reserved = jsReserved,
            .declare = "let $1$ = $2$",
            .discard = "void ($1$)",
            .forEachState = "for (const $1$ of $2$) {",
            .forEachMember = "for (const $1$ of $2$ || []) {",
            .equal = "===",
            .notEqual = "!==",
            .never = "NEVER",
            .floor = "Math.floor($1$)",
            .abs = "Math.abs($1$)",
            .min = "Math.min($1$, $2$)",
            .max = "Math.max($1$, $2$)",
            .sqrt = "Math.sqrt($1$)",
            .pointAt = "{ x: $1$, y: $2$ }",
            .element = "$1$[$2$]",
            .newArray = "[]",
            .claimsType = "Map",
            .random = "return Math.random();",
            .getShared = "return shared.get($1$);",
            .setShared = "shared.set($1$, $2$);",
            .claims = "return claims;",
            .foreign = inJs};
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

JsPrinter::JsPrinter(const Module& module) : Printer(module, jsSyntax()) {}

QString JsPrinter::file() {
    return banner() + "//\n" +
           comment("  const machine = new " + className() + "(host);\n  machine.update(dt); // in every frame") +
           "//\n" + hostSummary() + '\n' + classCode() + "\nexport default " + className() + ";\n";
}

QString JsPrinter::tablesCode() {
    const QStringList parents = parentEntries(
        [](const QString& name, const QString& parent) { return '[' + jsString(name) + ", " + parent + ']'; });
    return "const STATES = " + listCode("[", statesCode(false), "];") +
           "\nconst LEAVES = " + listCode("[", statesCode(true), "];") + "\nconst PARENTS = new Map(" +
           listCode("[", parents, "]") + ");";
}

QString JsPrinter::classCode() {
    const auto branching = [](const QString& value, const QString& cases) {
        return cases.isEmpty() ? cases : "switch (" + value + ") {\n" + indented(cases) + "}\n";
    };
    QString sends;
    for (const int sender : module().senders)
        sends += "case " + textCode(module().program->events[function(sender).subject].name) + ": return " +
                 callCode(sender, {"...values"}) + ";\n";
    return fillTemplate(
        runtimeFile("js/machine.js"),
        {{"Class", className()},
         {"Name", textCode(module().name)},
         {"tables", tablesCode()},
         {"sines", sinesCode()},
         {"helpers", definitions([this](int index) { return function(index).isPure; })},
         {"fields", fieldsCode()},
         {"defaults", defaultsCode()},
         {"public", definitions([this](int index) { return isInterface(index); })},
         {"send", branching("event", sends)},
         {"getShared", branching("name", sharedCode("case $name$: return $question$;\n"))},
         {"setShared", branching("name", sharedCode("case $name$: return $write$;\n"))},
         {"private", definitions([&](int index) { return !isInterface(index) && !function(index).isPure; }).trimmed()}},
        features());
}

QString JsPrinter::fieldsCode() {
    QString lines;
    for (const Member& member : privateMembers())
        lines += memberCode(member.identifier) + " = " + member.initial + ";\n";
    const auto entry = [](const QString& name, const QString& value) { return jsKey(name) + ": " + value; };
    for (const auto& [group, entries] : groupsCode(entry))
        lines += memberCode(group) + " = " + listCode("{ ", entries, " }") + ";\n";
    return lines;
}

QString JsPrinter::selfTest(const QString& /*file*/, const Tape& tape) {
    const TapeSpelling spell = [&](const TapeValue& value) -> QString {
        if (expr::isList(value.type.base))
            return '[' + memberList(value, spell) + ']';
        return unusualNumber(value, "Infinity", "NaN").value_or(literalCode(value.value, value.type));
    };
    return fillTemplate(runtimeFile("js/self_test.js"),
                        {{"banner", comment(selfTestBanner(module()) + "\n  selfTest(" + className() + ");")},
                         {"tape", tapeCode(tape, "[", "],", spell)},
                         {"GetShared", jsString(module().hostName(Role::GetShared))},
                         {"SetShared", jsString(module().hostName(Role::SetShared))},
                         {"Claims", jsString(module().hostName(Role::Claims))}},
                        features());
}

QString JsPrinter::hostSkeleton(const QString& /*file*/) {
    QString methods;
    for (const HostMethod& method : distinctHostMethods()) {
        const QStringList parameters = newScope().freshAll(method.parameterNames);
        methods += comment(method.note) + jsKey(method.name) + '(' + parameters.join(", ") + ") {\n" +
                   indented(skeletonBody(method, parameters)) + "}\n\n";
    }
    return fillTemplate(runtimeFile("js/host.js"),
                        {{"banner", comment(hostBanner(module()))}, {"methods", methods.trimmed()}}, features());
}

QString JsPrinter::literalCode(const Literal& value, Type /*type*/) {
    if (const auto* point = std::get_if<QPointF>(&value))
        return "{ x: " + numberText(point->x()) + ", y: " + numberText(point->y()) + " }";
    if (const auto* words = std::get_if<QString>(&value))
        return jsString(*words);
    return isUnset(value) ? "null" : literalText(value);
}

QString JsPrinter::entryCode(const FieldCode& field) {
    return memberCode(field.group) + jsMember(field.name);
}

QString JsPrinter::callCode(int index, const QStringList& arguments) {
    return (function(index).isPure ? "" : "this.") + functionName(index) + '(' + arguments.join(", ") + ')';
}

QString JsPrinter::hostCode(const Expr& call) {
    return "this.host" + jsMember(module().host[call.index].name) + '(' + operands(call).join(", ") + ')';
}

QString JsPrinter::heading(int index) {
    return (function(index).isPure ? "function " : "") + functionName(index) + '(' + parameterNames(index).join(", ") +
           ") {";
}

/// A missing unit may be null or undefined, so units are compared loosely.
QString JsPrinter::operationCode(const Expr& node) {
    const Type compared = node.operands[0].type;
    if (compared != Base::Unit && compared != Base::Army)
        return Printer::operationCode(node);
    const int precedence = expr::precedenceOf(Operator::Equal) + 1;
    return operand(node.operands[0], precedence) + (node.operation == Operator::Equal ? " == " : " != ") +
           operand(node.operands[1], precedence);
}

const Language js = printedBy<JsPrinter>({});

} // namespace sandtable::codegen
