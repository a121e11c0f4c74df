#include "codegen/cpp_printer.h"

#include "base/lists.h"
#include "codegen/cpp_test_text.h"
#include "codegen/cpp_text.h"

namespace sandtable::codegen {
namespace {

Syntax cppSyntax() {
    using enum Primitive;
    return {.let = "$3$ $1$ = $2$",
            .forEachState = "for (State $1$ : allStates) {",
            .forEachMember = "for (Unit $1$ : $2$) {",
            .primitives = {{Never, "never"},
                           {Abs, "std::fabs($1$)"},
                           {Floor, "std::floor($1$)"},
                           {Choose, "($(1)$ ? $2$ : $3$)"},
                           {Given, "$1$"},
                           {IsMissing, "!$1$.exists()"},
                           {ParentOf, "parentOf[index($1$)]"},
                           {IsRegion, "isRegion[index($1$)]"},
                           {KeyOf, "$1$ + nameOf($2$)"},
                           {IsSame, "($1$ == $2$)"},
                           {IsSaved, "isSaved($1$, $2$)"},
                           {Put, "put($1$, $2$, $3$)"},
                           {PutThing, "put($1$, $2$, $3$)"},
                           {Take, "take($1$, $2$, $3$, $4$)"},
                           {TakeThing, "take($1$, $2$, $3$, $4$)"},
                           {Refuse, "refuseWith($1$)"},
                           {Defer, "chosen.push_back($1$)"},
                           {FireChosen, "fireChosen()"}}};
}

QString patternVerb(const QString& verb) {
    return verb.startsWith("act") ? "Execute" + verb.mid(3) : capitalised(verb);
}

bool callsRuntime(const Statement& statement, const QString& verb) {
    const Expr& value = statement.value;
    return value.form == Form::Call && value.function.family == Family::Runtime && value.function.verb == verb;
}

void useChangeState(Block& block, const QSet<QString>& parents) {
    for (std::size_t at = 0; at < block.size(); ++at) {
        useChangeState(block[at].body, parents);
        useChangeState(block[at].otherwise, parents);
        if (at == 0 || !callsRuntime(block[at - 1], "leave"))
            continue;
        Expr& entry = block[at].value;
        if (callsRuntime(block[at], "begin") ||
            (callsRuntime(block[at], "enter") && !parents.contains(literalText(entry.operands[0].value)))) {
            entry.function.verb = "ChangeState";
            block.erase(block.begin() + static_cast<std::ptrdiff_t>(--at));
        }
    }
}

} // namespace

Module withChangeState(Module module) {
    QSet<QString> parents;
    for (const StateInfo& state : module.states)
        parents << state.parent;
    for (Function& function : module.functions)
        useChangeState(function.body, parents);
    return module;
}

CppPrinter::CppPrinter(const Module& module, bool hasClasses)
    : TypedPrinter(module, cppSyntax(), cppReserved, "::"), m_hasClasses(hasClasses),
      m_virtualVerbs(module.dispatchedVerbs()) {
    if (!hasClasses)
        return;
    syntax().primitives[Primitive::Defer] = "self.chosen.push_back($1$)";
    for (const char* verb : {"act", "enter", "exit"})
        if (!m_virtualVerbs.contains(verb))
            m_virtualVerbs << verb;
}

QString CppPrinter::file() {
    nameSenders();
    const bool settles =
        std::ranges::any_of(module().functions, [](const Function& one) { return one.name.verb == "settleChoices"; });
    const QString host = hostMethodsCode("$note$\nvirtual $type$ $name$($parameters$) = 0;\n");
    QString own = m_hasClasses
                      ? stateClasses() + definitions({Family::Read, Family::Share, Family::Helper, Family::Runtime})
                      : privateDefinitions() + dispatchers(cppDispatcher, "case $state$: return $call$;\n");
    if (module().uses(Primitive::FireChosen))
        own += filled(cppFireChosen, {{"call", m_hasClasses ? "fire(*this)" : "(this->*fire)()"}});
    return filled(
        cppHeader,
        {{"banner", banner()},
         {"Class", className()},
         {"types", enumsCode("enum class $Enum$ {\n    $values$\n};\n\n") + handlesCode(cppHandle) +
                       (usesType(Base::Position) ? cppPosition : "")},
         {"name", stringCode(module().name)},
         {"host", host},
         {"converters", thingsCode("std::function<$Thing$($Thing$)> $thing$;\n")},
         {"parameters", fieldsCode("parameters", "$type$ $name$ = $value$;\n")},
         {"variables", fieldsCode("variables", "$type$ $name$ = $value$;\n")},
         {"public", definitions({Family::Public, Family::Receive}) +
                        (m_hasClasses ? filled(cppOwner, {{"settle", settles ? "settleChoices();" : ""}}) : QString())},
         {"send", eventsCode("$pending$ = $pending$ || event == $name$;\n")},
         {"private", own},
         {"saving", enumsCode(cppEnumNames) + (thingsCode("$thing$").isEmpty() ? "" : cppConverting) +
                        handlesCode(cppHandleSaving) + (usesType(Base::Position) ? cppPositionSaving : "")},
         {"allStates", statesCode("$state$,\n").section('\n', 1)},
         {"parents", statesCode("$parent$,\n")},
         {"regions", statesCode("$isRegion$, ").trimmed()},
         {"data", dataCode()}});
}

QString CppPrinter::dataCode() {
    QString code = fieldsCode({}, "$type$ $name$ = $value$;\n");
    for (const QString& group : module().groups())
        if (group != "parameters" && group != "variables")
            code += "struct {\n" + indented(fieldsCode(group, "$type$ $name$ = $value$;\n")) + "} " + group + ";\n";
    for (const Expr& table : module().tables)
        code += QString("%1 %2[%3] = {};\n").arg(typeCode(table.type), table.name).arg(module().states.size() + 1);
    if (module().uses(Primitive::FireChosen))
        code += filled(m_hasClasses ? "std::vector<void (*)($Class$&)> chosen;\n"
                                    : "std::vector<void ($Class$::*)()> chosen;\n",
                       {{"Class", className()}});
    return code;
}

QString CppPrinter::stateClasses() {
    QString verbs;
    for (const QString& verb : m_virtualVerbs)
        verbs += "virtual void " + patternVerb(verb) + '(' + className() + "&) const {}\n";
    m_inStateClass = true;
    QHash<QString, QString> methods;
    for (const Function* function : functionsOf(Family::State))
        methods[function->name.subject] += definition(*function) + '\n';
    m_inStateClass = false;
    QString classes;
    QString cases;
    for (const StateInfo& state : module().states) {
        const QHash<QString, QString> parts{{"note", comment(state.note)},
                                            {"State", stateClass(state.name)},
                                            {"value", literalCode(state.name, module().stateType())},
                                            {"methods", methods[state.name].trimmed()}};
        classes += filled("$note$\nclass $State$ final : public StateBase {\npublic:\n    $methods$\n};\n\n", parts);
        cases += filled("case $value$: return instance<$State$>();\n", parts);
    }
    return filled(cppStateClasses, {{"verbs", verbs}, {"classes", classes}, {"cases", cases}});
}

QString CppPrinter::hostSkeleton(const QString& file) {
    setQualified(true);
    m_marksParameters = true;
    const auto body = [&](const HostMethod& method, const QStringList& /*parameters*/) -> QString {
        if (method.role == Role::Random)
            return "return std::rand() / (RAND_MAX + 1.0);";
        if (method.role == Role::GetShared)
            return "return initial;";
        return method.result == Base::Nothing ? QString() : "return " + print(module().zeroOf(method.result)) + ';';
    };
    return filled(
        cppHost,
        {{"banner", comment(hostBanner(module()))},
         {"file", file},
         {"Class", className()},
         {"methods",
          hostMethodsCode("$note$\n$type$ $name$($parameters$) override {\n    $body$\n}\n\n", body).trimmed()}});
}

QString CppPrinter::selfTest(const QString& file, const Tape& tape) {
    nameSenders();
    setQualified(true);
    m_marksParameters = true;
    const auto body = [&](const HostMethod& method, const QStringList& parameters) {
        const QString call = "test_.answer(" + (QStringList{stringCode(method.name)} + parameters).join(", ") + ')';
        const QString next = ".next<" + typeCode(method.result) + ">();";
        if (method.role == Role::GetShared)
            return "return test_.sharedValue(name, initial)" + next;
        if (method.role == Role::SetShared)
            return "test_.shared[name] = rowOf(value);\n" + call + ';';
        return method.result == Base::Nothing ? call + ';' : "return " + call + next;
    };
    QString things = handlesCode(cppHandleTokens);
    if (usesType(Base::Position))
        things += filled(cppPositionTokens, {{"Position", typeCode(Base::Position)}});
    return filled(
        cppSelfTest,
        {{"banner",
          comment(selfTestBanner(module()) + "\n  const std::string failure = " + className() + "SelfTest::run();")},
         {"file", file},
         {"Class", className()},
         {"tape", flatTapeCode(tape, ", {},", "HUGE_VAL", "NAN")},
         {"things", things},
         {"methods", hostMethodsCode("$type$ $name$($parameters$) override {\n    $body$\n}\n", body)},
         {"sends", sendsCode("if (name == $name$) {\n    $reads$\n    machine->$method$($arguments$);\n}\n",
                             "const auto $name$ = reader.next<$type$>();\n")},
         {"variables", variablesCode("if (name == $key$) {\n    actual = rowOf(name, machine->$field$);\n}\n")}});
}

QString CppPrinter::fieldCode(const QString& group, const QString& name) {
    return owner() + TypedPrinter::fieldCode(group, name);
}

QString CppPrinter::cellCode(const QString& table, const Expr& state) {
    return owner() + table + "[index(" + print(state) + ")]";
}

QString CppPrinter::callCode(const FunctionName& name, const QStringList& arguments) {
    if (!m_hasClasses || name.family != Family::State)
        return (name.family == Family::Helper ? QString() : owner()) + TypedPrinter::callCode(name, arguments);
    return stateClass(name.subject) + (m_virtualVerbs.contains(name.verb) ? "()." : "::") + patternVerb(name.verb) +
           '(' + (QStringList{m_inStateClass ? "self" : "*this"} + arguments).join(", ") + ')';
}

QString CppPrinter::referenceCode(const FunctionName& name) {
    return '&' + (m_hasClasses ? patternVerb(name.verb) : className() + "::" + methodName(name));
}

QString CppPrinter::dispatchCode(const QString& verb, const QString& state) {
    if (!m_hasClasses)
        return TypedPrinter::dispatchCode(verb, state);
    return "classOf(" + state + ")." + patternVerb(verb) + (m_inStateClass ? "(self)" : "(*this)");
}

QString CppPrinter::asString(const Expr& value) {
    const bool mayBeBare =
        value.form == Form::Literal || (value.form == Form::Primitive && value.primitive == Primitive::Choose);
    return value.type == Base::Text && mayBeBare ? "std::string(" + print(value) + ')' : print(value);
}

QString CppPrinter::hostCode(const Expr& call) {
    const HostMethod& method = module().host[call.method];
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

QString CppPrinter::heading(const Function& function) {
    const FunctionName& name = function.name;
    QSet<QString> used;
    bool usesOwner = false;
    forEachExpr(function.body, [&](const Expr& node) {
        if (node.form == Form::Local)
            used << node.name;
        usesOwner |= node.form == Form::Field || node.form == Form::Cell || node.form == Form::Host ||
                     node.form == Form::Reference ||
                     (node.form == Form::Call && node.function.family != Family::Helper);
    });
    QStringList parameters;
    if (m_inStateClass)
        parameters << className() + (usesOwner ? "& self" : "&");
    for (const Expr& parameter : function.parameters) {
        const bool isRead = parameter.type == savedType && name.verb == "restore";
        parameters << (isRead ? "const " : "") +
                          parameterCode(parameter.type, used.contains(parameter.name) ? parameter.name : "").trimmed();
    }
    const bool isVirtual = m_inStateClass && m_virtualVerbs.contains(name.verb);
    const bool isStatic = name.family == Family::Helper || (m_inStateClass && !isVirtual);
    return (isStatic ? "static " : "") + typeCode(function.result) + ' ' +
           (m_inStateClass ? patternVerb(name.verb) : methodName(name)) + '(' + parameters.join(", ") +
           (isVirtual              ? ") const override {"
            : name.verb == "store" ? ") const {"
                                   : ") {");
}

QString CppPrinter::operationCode(const Expr& node) {
    if (node.operands[0].type != Base::Text)
        return Printer::operationCode(node);
    return asString(node.operands[0]) + (node.operation == Operator::Equal ? " == " : " != ") + print(node.operands[1]);
}

/// A backslash at the end would make the next line part of the comment.
QString CppPrinter::commentLine(const QString& line) {
    return line.endsWith('\\') || line.endsWith("?\?/") ? line + " ." : line;
}

QString CppPrinter::stringCode(const QString& text) const {
    return quotedUtf8(text, 8, Letters::AnyScript, text.contains("??") ? u"?" : u"");
}

QString CppPrinter::plainTypeCode(Type type) const {
    switch (type.base) {
    case Base::Bool: return "bool";
    case Base::Number: return "double";
    case Base::Text: return "std::string";
    case Base::Group: return "std::vector<$Unit$>";
    case savedType: return "SavedGame&";
    default: return "void";
    }
}

QString CppPrinter::parameterCode(Type type, const QString& name) {
    const bool isLarge = type == Base::Text || type == Base::Group;
    return (m_marksParameters ? "[[maybe_unused]] " : "") +
           (isLarge ? "const " + typeCode(type) + "& " : typeCode(type) + ' ') + name;
}

} // namespace sandtable::codegen
