#include "codegen/cpp/cpp_printer.h"

#include "base/lists.h"
#include "codegen/languages.h"
#include "codegen/runtime_file.h"

namespace sandtable::codegen {
namespace {

/// The method of a state's class that a function is, if any.
QString methodOf(const Function& function) {
    if (!function.isPinned || function.state == 0)
        return {};
    return function.role == ir::Role::Enter    ? "Enter"
           : function.role == ir::Role::Exit   ? "Exit"
           : function.role == ir::Role::Decide ? "Decide"
                                               : "Execute";
}

} // namespace

CppPrinter::CppPrinter(const Module& module)
    : TypedPrinter(module, cppSyntax(),
                   {"::", "std::string", "std::vector<$1$>", "SavedGame&", "std::array<$2$, $1$>", "$1$Claims&"}) {
    for (const int sender : module.senders)
        functionName(sender);
}

QString CppPrinter::fillFile(const QString& path, QHash<QString, QString> values) {
    const MacroGuard guard = macroGuardFor(publicNames());
    values.insert({{"Class", className()}, {"hideMacros", guard.hiding}, {"showMacros", guard.showing}});
    QSet<QString> needed = features();
    if (module().code.find(ir::Role::ChangeState) != none)
        needed << "classes";
    return fillTemplate(runtimeFile(path), values, needed);
}

QString CppPrinter::file() {
    const auto table = [](const QString& name, const QStringList& states) {
        return "static constexpr State " + name + "[] = " + listCode("{", states, "};") + '\n';
    };
    const Fill enumeration = pattern("enum class $Enum$ {\n    $values$\n};\n\n");
    QHash<QString, QString> parts{
        {"banner", banner()},
        {"types", enumsCode(enumeration) + handlesCode(fileAt("cpp/handle.hpp"))},
        {"Name", stringCode(module().name)},
        {"host", hostMethodsCode("$note$\nvirtual $type$ $name$($parameters$) = 0;\n")},
        {"converters", thingsCode(pattern("std::function<$Thing$($Thing$)> $Kind$;\n"))},
        {"parameters", fieldsCode("parameters", "$type$ $name$ = $value$;\n")},
        {"variables", fieldsCode("variables", "$type$ $name$ = $value$;\n")},
        {"public", definitions([this](int index) { return isPublic(index); })},
        {"send", eventsCode("$pending$ = $pending$ || event == $name$;\n", "if (event == $name$) {\n    $send$;\n}\n")},
        {"private", movesCode(enumeration) + definitions([this](int index) {
                        return !isPublic(index) && methodOf(function(index)).isEmpty();
                    })},
        {"saving", enumsCode(fileAt("cpp/enum_names.hpp")) + handlesCode(fileAt("cpp/handle_saving.hpp"))},
        {"sines", sinesCode()},
        {"tables", tablesCode(table)},
        {"data", membersCode("$type$ $name$ = $value$;\n")}};
    if (module().code.find(ir::Role::ChangeState) != none)
        parts.insert(stateClasses());
    parts.insert("includes", runtimeFile("cpp/recorder_includes.hpp"));
    return fillFile("cpp/machine.hpp", parts | recordingCode("cpp/recorder.hpp"));
}

QString CppPrinter::stateClass(int state) {
    return members().of("class " + QString::number(state), capitalised(module().program->nameOf(state)) + " State");
}

QHash<QString, QString> CppPrinter::stateClasses() {
    m_inStateClass = true;
    QHash<int, QString> methods;
    for (const int index : functions())
        if (!methodOf(function(index)).isEmpty())
            methods[function(index).state] += definition(index) + '\n';
    m_inStateClass = false;
    QString classes;
    QString cases;
    for (const int state : module().states()) {
        const QHash<QString, QString> parts{
            {"State", stateClass(state)}, {"value", stateCode(state)}, {"methods", methods[state].trimmed()}};
        classes += filled("class $State$ final : public StateBase {\npublic:\n    $methods$\n};\n\n", parts);
        cases += filled("case $value$: return instance<$State$>();\n", parts);
    }
    return {{"classes", classes}, {"cases", cases}};
}

QString CppPrinter::hostSkeleton(const QString& file) {
    setQualified(true);
    m_marksParameters = true;
    const auto body = std::bind_front(&CppPrinter::skeletonBody, this);
    return fillFile(
        "cpp/host.hpp",
        {{"banner", comment(hostBanner(module()))},
         {"File", file},
         {"methods",
          hostMethodsCode("$note$\n$type$ $name$($parameters$) override {\n    $body$\n}\n\n", body).trimmed()}});
}

QString CppPrinter::selfTest(const QString& file, const Tape& tape) {
    setQualified(true);
    m_marksParameters = true;
    const auto body = [&](const HostMethod& method, const QStringList& parameters) {
        const QString call = "test_.answer(" + (QStringList{stringCode(method.name)} + parameters).join(", ") + ')';
        const QString next = ".next<" + typeCode(method.result) + ">();";
        if (method.role == Role::Claims)
            return QString("return test_.claims;");
        if (method.role == Role::GetShared)
            return "return test_.sharedValue(name, initial)" + next;
        if (method.role == Role::SetShared)
            return "test_.shared[name] = rowOf(value);\n" + call + ';';
        return method.result == Base::Nothing ? call + ';' : "return " + call + next;
    };
    return fillFile(
        "cpp/self_test.hpp",
        {{"banner",
          comment(selfTestBanner(module()) + "\n  const std::string failure = " + className() + "SelfTest::run();")},
         {"File", file},
         {"tape", flatTapeCode(tape, ", {},", "HUGE_VAL", "NAN")},
         {"methods", hostMethodsCode("$type$ $name$($parameters$) override {\n    $body$\n}\n", body)},
         {"sends",
          sendsCode("if (name == $name$) {\n    $reads$\n    machine->$method$($arguments$);\n    return;\n}\n",
                    "const auto $name$ = reader.next<$type$>();\n")},
         {"variables", variablesCode("if (name == $key$) {\n    actual = rowOf(name, machine->$field$);\n}\n")}});
}

QString CppPrinter::callCode(int index, const QStringList& arguments) {
    if (const QString method = methodOf(function(index)); !method.isEmpty())
        return stateClass(function(index).state) + "()." + method + (m_inStateClass ? "(self)" : "(*this)");
    return (function(index).isPure ? QString() : owner()) + TypedPrinter::callCode(index, arguments);
}

/// One that calls the same method of each state's class is a virtual call.
QString CppPrinter::switchCode(const Statement& switching) {
    const auto methodIn = [this](const ir::Arm& arm) {
        const bool isOwn =
            isPlainCall(arm.body) && function(arm.body[0].value.index).state == arm.when.constant.index();
        return isOwn && arm.when.type == ir::stateType ? methodOf(function(arm.body[0].value.index)) : QString();
    };
    const QString method = methodIn(switching.arms[0]);
    if (method.isEmpty() || !switching.body.empty() ||
        !std::ranges::all_of(switching.arms, [&](const ir::Arm& arm) { return methodIn(arm) == method; }))
        return Printer::switchCode(switching);
    return "classOf(" + print(switching.value) + ")." + method + (m_inStateClass ? "(self);\n" : "(*this);\n");
}

Spelling CppPrinter::spellingOf(const Expr& node) {
    const bool isTake = is(node, Foreign::Take);
    if ((!isTake && !is(node, Foreign::Put)) || node.operands[2].type != Base::Text ||
        !module().valueOf(node.operands[2]))
        return Printer::spellingOf(node);
    return isTake ? "take<std::string>($1$, $2$, $3$, $4$)" : "put<std::string>($1$, $2$, $3$)";
}

QString CppPrinter::asString(const Expr& value) {
    const bool mayBeBare =
        module().valueOf(value) || (value.form == Form::Primitive && value.primitive == ir::Primitive::Choose);
    return value.type == Base::Text && mayBeBare ? "std::string(" + print(value) + ')' : print(value);
}

QString CppPrinter::hostCode(const Expr& call) {
    const HostMethod& method = module().host[call.index];
    QStringList arguments;
    for (int index = 0; index < countOf(call.operands); ++index) {
        const bool couldBeBool = std::ranges::any_of(module().host, [&](const HostMethod& other) {
            return other.name == method.name && index < countOf(other.parameterTypes) &&
                   other.parameterTypes[index] == Base::Bool;
        });
        arguments << (couldBeBool ? asString(call.operands[index]) : print(call.operands[index]));
    }
    return owner() + "host->" + hostName(method) + '(' + arguments.join(", ") + ')';
}

QString CppPrinter::heading(int index) {
    const Function& own = function(index);
    QSet<int> used;
    bool usesOwner = false;
    ir::forEachExpr(own.body, [&](const Expr& node) {
        const bool isLocal = node.form == Form::Variable && module().code.variables[node.index].isLocal;
        if (isLocal)
            used << node.index;
        usesOwner |= node.form == Form::Slot || node.form == Form::Service ||
                     (node.form == Form::Variable && !isLocal) ||
                     (node.form == Form::Call && !function(node.index).isPure);
    });
    if (m_inStateClass)
        return "void " + methodOf(own) + '(' + className() + (usesOwner ? "& self" : "&") + ") const override {";
    QStringList parameters;
    for (const Expr& parameter : own.parameters)
        parameters
            << (index == module().restore || index == module().takeTuning ? "const " : "") +
                   parameterCode(parameter.type, used.contains(parameter.index) ? print(parameter) : "").trimmed();
    return (own.isPure ? "static " : "") + typeCode(own.result) + ' ' + functionName(index) + '(' +
           parameters.join(", ") +
           (index == module().store || index == module().isIn || index == module().finished ? ") const {" : ") {");
}

QString CppPrinter::operationCode(const Expr& node) {
    if (node.operands[0].type != Base::Text)
        return Printer::operationCode(node);
    return asString(node.operands[0]) + (node.operation == Operator::Equal ? " == " : " != ") +
           operand(node.operands[1], expr::precedenceOf(Operator::Add));
}

QString CppPrinter::parameterCode(Type type, const QString& name) {
    const bool isLarge = type == Base::Text || expr::isList(type.base);
    return (m_marksParameters ? "[[maybe_unused]] " : "") +
           (isLarge ? "const " + typeCode(type) + "& " : typeCode(type) + ' ') + name;
}

const Language cpp = printedBy<CppPrinter>({.keepsOperandOrder = false, .isTyped = true});
const Language cppStatePattern =
    printedBy<CppPrinter>({.hasStateClasses = true, .keepsOperandOrder = false, .isTyped = true});

} // namespace sandtable::codegen
