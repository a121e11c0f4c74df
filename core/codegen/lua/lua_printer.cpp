#include "codegen/lua/lua_printer.h"

#include "base/lists.h"
#include "base/text.h"
#include "codegen/languages.h"
#include "codegen/runtime_file.h"
#include "compiler/ir/build.h"

#include <QScopedValueRollback>

namespace sandtable::codegen {
namespace {

bool isLuaName(const QString& name) {
    static const QStringList keywords = QString(luaKeywords).split(' ');
    return isAsciiIdentifier(name) && !keywords.contains(name);
}

} // namespace

/// A function can have 200 locals, and in Lua 5.1 see 60 of those around it.
LuaPrinter::LuaPrinter(const Module& module)
    : Printer(module, luaSyntax()), m_hasManyFunctions(functions().size() > 40) {}

QString LuaPrinter::file() {
    // The class can have many megabytes, which each + would copy.
    return QStringList{
        banner(),
        "--\n",
        comment("Make one with " + className() + ".new(host), and call machine:update(dt) in every frame."),
        hostSummary(),
        "\n",
        classCode(),
        "\nreturn " + className() + '\n'}
        .join(QString());
}

QString LuaPrinter::tablesCode() {
    QString code =
        "local STATES = " + listCode("{ ", statesCode(false), " }") + "\nlocal PARENTS = " + parentsCode() + '\n';
    if (!module().isFlat())
        code += "local LEAVES = " + listCode("{ ", statesCode(true), " }") + '\n';
    QStringList variables;
    for (const FieldCode& field : fieldsIn("variables"))
        variables << entry(field.name, "true");
    if (!variables.isEmpty())
        code += "local VARIABLES = " + listCode("{ ", variables, " }") + '\n';
    return code + (module().senders.empty() ? "" : "local receive = {} -- By event.\n") +
           (m_hasManyFunctions ? "local private = {}\n" : "");
}

QString LuaPrinter::classCode() {
    const bool isStartCalled = module().usage.isCalled[module().start];
    QString code;
    for (const int index : functions())
        if ((isPublic(index) && index != module().finished) || !function(index).isRoot ||
            (index == module().start && isStartCalled) || index == module().snapshot || index == module().abandon)
            code += definition(index) + '\n';
    const QString instance = "setmetatable(" +
                             listCode("{ ", fieldEntries({"host = host, onChange = false, catchUp = 1000"}), " }") +
                             ", " + className() + ")\n";
    QSet<QString> needed = features();
    if (module().usage.fallsBackOnTruth ||
        std::ranges::any_of(module().sharedVariables, fallsBackOnTruth, &SharedVariable::question))
        needed << "given";
    return fillTemplate(
        runtimeFile("lua/machine.lua"),
        recordingCode("lua/recorder.lua") |
            QHash<QString, QString>{
                {"Class", className()},
                {"Name", stringCode(module().name)},
                {"NewParameters", module().records() ? "parameters, options" : "parameters"},
                {"Prefix", stringCode(module().name + ": ")},
                {"tables", tablesCode()},
                {"SomeDigits", stringCode("%.14g")},
                {"AllDigits", stringCode("%.17g")},
                {"sines", sinesCode()},
                {"functions", code},
                {"finished",
                 "function " + className() + ":finished() " + bodyCode(module().finished).trimmed() + " end"},
                {"create", defaultsCode().isEmpty() ? "return " + instance
                                                    : "local self = " + instance + defaultsCode() + "return self"},
                {"getShared", sharedCode("if name == $name$ then return $question$ end\n")},
                {"setShared", sharedCode("if name == $name$ then return $write$ end\n")},
                {"start", bodyCode(module().start)},
                {"store", bodyCode(module().store)},
                {"restore", bodyCode(module().restore)}},
        needed);
}

QString LuaPrinter::selfTest(const QString& file, const Tape& tape) {
    const TapeSpelling spell = [&](const TapeValue& value) -> QString {
        if (expr::isList(value.type.base))
            return "{ " + memberList(value, spell) + " }";
        if (isUnset(value.value))
            return "MISSING";
        return unusualNumber(value, "1 / 0", "0 / 0").value_or(literalCode(value.value, value.type));
    };
    return fillTemplate(runtimeFile("lua/self_test.lua"),
                        {{"banner", comment(selfTestBanner(module()))},
                         {"File", file},
                         {"tape", tapeCode(tape, "{ ", " },", spell)},
                         {"GetShared", literalCode(module().hostName(Role::GetShared), Base::Text)},
                         {"SetShared", literalCode(module().hostName(Role::SetShared), Base::Text)},
                         {"Claims", textCode(module().hostName(Role::Claims))}},
                        features());
}

QString LuaPrinter::hostSkeleton(const QString& /*file*/) {
    QString methods;
    for (const HostMethod& method : distinctHostMethods()) {
        const QStringList parameters = Identifiers(QString(luaKeywords) + " self").freshAll(method.parameterNames);
        methods += comment(method.note) +
                   (isLuaName(method.name) ? "function Host:" + method.name + '(' + parameters.join(", ")
                                           : "Host" + index(method.name) + " = function(" +
                                                 (QStringList{"self"} + parameters).join(", ")) +
                   ")\n" + indented(skeletonBody(method, parameters)) + "end\n\n";
    }
    return fillTemplate(runtimeFile("lua/host.lua"), {{"banner", comment(hostBanner(module()))}, {"methods", methods}},
                        features());
}

QString LuaPrinter::parentsCode() {
    return listCode("{ ", parentEntries(std::bind_front(&LuaPrinter::entry, this)), " }");
}

QStringList LuaPrinter::fieldEntries(QStringList entries) {
    const auto add = [&](const QString& one) {
        constexpr int widest = 100;
        if (entries.last().size() + one.size() > widest || (entries.last() + one).contains('\n'))
            entries << one;
        else
            entries.last() += ", " + one;
    };
    for (const Member& member : privateMembers())
        if (member.initial != "nil")
            add(member.identifier + " = " + member.initial);
    for (const auto& [group, fields] : groupsCode(std::bind_front(&LuaPrinter::entry, this)))
        add(group + " = " + listCode("{ ", fields, " }"));
    return entries;
}

QString LuaPrinter::index(const QString& name) {
    const QString key = keyFor(name);
    return isLuaName(key) ? '.' + key : '[' + stringCode(key) + ']';
}

QString LuaPrinter::entry(const QString& name, const QString& value) {
    const QString key = index(name);
    return (key.startsWith('.') ? key.mid(1) : key) + " = " + value;
}

QString LuaPrinter::literalCode(const Literal& value, Type type) {
    if (const auto* point = std::get_if<QPointF>(&value))
        return "{ x = " + numberText(point->x()) + ", y = " + numberText(point->y()) + " }";
    if (const auto* name = std::get_if<QString>(&value))
        return stringCode(type == ir::stateType && !name->isEmpty() ? keyFor(*name) : *name);
    // Lua 5.3 would read the digits of a large whole number as an integer, which is not the same value.
    if (const auto* amount = std::get_if<double>(&value); amount && std::abs(*amount) > 1e15)
        return floatText(*amount);
    return isUnset(value) ? "nil" : literalText(value);
}

bool LuaPrinter::isMethod(int index) const {
    return isInterface(index);
}

QString LuaPrinter::functionCode(int index) {
    if (isPublic(index) && !isMethod(index))
        return "receive" + this->index(module().program->events[function(index).subject].name);
    return (function(index).isPure ? QString() : privatePrefix()) + functionName(index);
}

QString LuaPrinter::callCode(int index, const QStringList& arguments) {
    if (isMethod(index))
        return "self:" + functionName(index) + '(' + arguments.join(", ") + ')';
    return functionCode(index) + '(' +
           (function(index).isPure ? arguments : QStringList{"self"} + arguments).join(", ") + ')';
}

QString LuaPrinter::hostCode(const Expr& call) {
    const HostMethod& method = module().host[call.index];
    const QStringList arguments = operands(call);
    const QString host = m_hasLocalHost ? "host" : "self.host";
    if (isLuaName(method.name))
        return host + ':' + method.name + '(' + arguments.join(", ") + ')';
    return host + index(method.name) + '(' + (QStringList{host} + arguments).join(", ") + ')';
}

QString LuaPrinter::heading(int index) {
    const QString signature = callCode(index, parameterNames(index));
    if (signature.startsWith("self:"))
        return "function " + className() + signature.mid(4);
    const QString name = functionCode(index);
    if (name.contains('['))
        return name + " = function" + signature.mid(name.size());
    return (name.contains('.') ? "function " : "local function ") + signature;
}

/// `new` and `load` are given the host.
QString LuaPrinter::bodyCode(int index) {
    int hostCalls = 0;
    ir::forEachExpr(function(index).body, [&](const Expr& node) { hostCalls += node.form == Form::Service ? 1 : 0; });
    const bool isGiven = index == module().start || index == module().restore;
    if (isGiven || index == module().store)
        beginFunction();
    m_hasLocalHost = isGiven || hostCalls > 1;
    const QString body = print(function(index).body);
    return (std::exchange(m_hasLocalHost, false) && !isGiven && body.contains("host") ? "local host = self.host\n"
                                                                                      : "") +
           body;
}

QString LuaPrinter::definition(int index) {
    beginFunction();
    const QString opening = comment(function(index).comment) + heading(index) + '\n';
    const QString body = indented(bodyCode(index));
    return std::exchange(m_switchTables, {}) + opening + body + "end\n";
}

/// Assignments of plain values share a line.
QString LuaPrinter::print(const Block& block) {
    const auto isPlain = [this](const Statement& one) {
        return one.does == Does::Assign && (one.target.form == Form::Slot || one.value.form == Form::Constant) &&
               (one.value.form == Form::Constant ||
                (one.value.form == Form::Variable && module().code.variables[one.value.index].isLocal));
    };
    const QScopedValueRollback outerSubjects(m_subjects);
    QString lines;
    for (auto next = block.begin(); next != block.end();) {
        QStringList targets;
        QStringList values;
        for (; next != block.end() && isPlain(*next) && targets.join(", ").size() < 50 &&
               !targets.contains(print(next->target));
             ++next) {
            targets << print(next->target);
            values << print(next->value);
        }
        lines += targets.isEmpty() ? statement(*next++) : targets.join(", ") + " = " + values.join(", ") + '\n';
    }
    return lines;
}

QString LuaPrinter::switchCode(const Statement& switching) {
    const QString subject = print(switching.value);
    if (countOf(switching.arms) > mostArmsInAChain &&
        std::ranges::all_of(switching.arms, isPlainCall, &ir::Arm::body)) {
        QStringList entries;
        for (const ir::Arm& arm : switching.arms)
            entries << '[' + print(arm.when) + "] = " + functionCode(arm.body[0].value.index);
        const QString table = privatePrefix() + members().fresh("by " + subject.section('.', -1));
        m_switchTables +=
            (table.contains('.') ? "" : "local ") + table + " = " + listCode("{ ", entries, " }") + "\n\n";
        const QString found = table + '[' + subject + ']';
        return branchesCode({{found, found + "(self)\n"}}, nested(switching.body));
    }
    if (switching.value.form == Form::Variable && module().code.variables[switching.value.index].isLocal)
        return Printer::switchCode(switching);
    const QString name = ownLocal(switching.value.form == Form::Foreign ? "parent" : subject.section('.', -1));
    const QString reading = (m_subjects.contains(name) ? "" : "local ") + name + " = " + subject + '\n';
    m_subjects << name;
    QList<Branch> branches;
    for (const ir::Arm& arm : switching.arms)
        branches << Branch(name + " == " + print(arm.when), nested(arm.body));
    return reading + branchesCode(branches, nested(switching.body));
}

Spelling LuaPrinter::spellingOf(const Expr& node) {
    // `or` would pass over false.
    return fallsBackOnTruth(node) ? "given($1$, $2$)" : Printer::spellingOf(node);
}

QString LuaPrinter::operationCode(const Expr& node) {
    if (node.operation == Operator::Not && is(node.operands[0], Foreign::IsSaved))
        return print(node.operands[0]).chopped(6) + "== nil";
    return Printer::operationCode(node);
}

const Language lua = printedBy<LuaPrinter>(luaStyle);

} // namespace sandtable::codegen
