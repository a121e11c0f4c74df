#include "codegen/js/js_printer.h"

#include "base/text.h"
#include "codegen/languages.h"
#include "codegen/runtime_file.h"

namespace sandtable::codegen {
namespace {

QString jsMember(const QString& name) {
    return isAsciiIdentifier(name) ? '.' + name : '[' + jsString(name) + ']';
}

/// These two mean something else as a plain key in an object or a class.
QString jsKey(const QString& name) {
    return isAsciiIdentifier(name) && name != "__proto__" && name != "constructor" ? name : '[' + jsString(name) + ']';
}

} // namespace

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
        recordingCode("js/recorder.js") |
            QHash<QString, QString>{{"Class", className()},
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
                                    {"private", definitions([&](int index) {
                                                    return !isInterface(index) && !function(index).isPure;
                                                }).trimmed()}},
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
