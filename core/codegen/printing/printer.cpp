#include "codegen/printing/printer.h"

#include "base/lists.h"
#include "base/trigonometry.h"

#include "codegen/runtime_file.h"
#include "compiler/logic_hash.h"
#include "model/site.h"

namespace sandtable::codegen {
namespace {

/// The members that the runtime files have, or that released ones had, in both cases that languages give them. A
/// machine or enum of such a name is numbered, and its name must stay as it is.
QString ownMembers(const Module& module) {
    QStringList names =
        QString("parameters variables isOverridden send fireChosen converters savedGame isSaved refuseWith "
                "savedValue convertThing convertThingBack start step think update store restore milliseconds "
                "clear enter begin leave revive mend")
            .split(' ');
    if (module.hasClaims())
        names += QString("retire claimKey claimCounts countHolders addHolder removeHolder").split(' ');
    if (module.records())
        names +=
            QString(
                "recorder recording recorderFor record flush dump parts PARTS reload resumeLog watch tune takeTuning "
                "snapshot abandon recorder_for resume_log")
                .split(' ');
    if (module.uses(Foreign::Sines))
        names += {"sines", "SINES"};
    QStringList all = names;
    std::ranges::transform(names, std::back_inserter(all), capitalised);
    // These came later, so they must not take the name of a class or an enum, which begins with a capital.
    return all.join(' ') + " onChange catchUp announce finished";
}

Syntax withOptionalTypes(Syntax syntax, const Module& module) {
    if (module.hasClaims())
        syntax.reserved += " Claims ClaimKey ClaimComparer";
    if (module.records())
        syntax.reserved += " Recorder Recording recorder";
    return syntax;
}

} // namespace

QString hostBanner(const Module& module) {
    return "The game's side of " + module.name + ". This file is yours to fill in.";
}

Printer::Printer(const Module& module, Syntax syntax)
    : CodePrinter(withOptionalTypes(std::move(syntax), module)), m_module(module),
      m_members(newScope(ownMembers(module))),
      m_noLocals(newScope("self host divide modulo between milliseconds orZero")), m_locals(newScope()),
      m_className(m_members.fresh(capitalised(Identifiers().fresh(module.name)))) {}

QString Printer::print(const Expr& expression) {
    if (const std::optional<Literal> value = m_module.valueOf(expression))
        return *value == Literal(engine::never) ? syntax().never : literalCode(*value, expression.type);
    if (is(expression, Foreign::Record))
        return numbered(spellingOf(expression).pattern, {styled(literalText(*m_module.valueOf(expression.operands[0]))),
                                                         operands(expression).mid(1).join(", ")});
    switch (expression.form) {
    case Form::Slot: {
        const FieldCode& field = m_module.fields[expression.index];
        return field.group.isEmpty() ? memberCode(fieldIdentifier(expression.index)) : entryCode(field);
    }
    case Form::Variable: return variableCode(expression.index);
    case Form::Call: return callCode(expression.index, operands(expression));
    case Form::Operation: return operationCode(expression);
    case Form::Service: return hostCode(expression);
    case Form::Primitive:
    case Form::Foreign: return spelled(expression);
    case Form::Constant:
    case Form::Once:
    case Form::Mark: break;
    }
    throw std::logic_error("a pass should have removed this");
}

QString Printer::identifierOf(const ir::Variable& variable, const QString& key, Identifiers& scope, bool isPrivate) {
    const auto spell = [&](const QString& words) {
        const QString name = Identifiers({}, syntax().letters).fresh(words);
        return isPrivate ? name : styled(name).left(1).toLower() + styled(name).mid(1);
    };
    QString name = scope.known(key);
    if (name.isNull()) {
        const bool isClear = variable.owner.isEmpty() || (!isPrivate && scope.isFree(spell(variable.name)));
        name = scope.of(key, spell(isClear ? variable.name : variable.name + " of " + variable.owner));
    }
    return isPrivate ? privateName(name) : name;
}

QString Printer::fieldIdentifier(int field) {
    return identifierOf({m_module.fields[field].name}, "field " + QString::number(field), m_members, true);
}

QString Printer::variableCode(int index) {
    const ir::Variable& variable = m_module.code.variables[index];
    const QString key = "variable " + QString::number(index);
    return variable.isLocal ? identifierOf(variable, key, m_locals, false)
                            : memberCode(identifierOf(variable, key, m_members, true));
}

QStringList Printer::statesCode(bool onlyLeaves) {
    QStringList names;
    for (const int state : m_module.states())
        if (!onlyLeaves || m_module.program->isLeaf(state))
            names << stateCode(state);
    return names.isEmpty() ? QStringList{stateCode(0)} : names;
}

bool Printer::isPublic(int index) const {
    return function(index).isRoot && !m_module.isInternal(index);
}

QString Printer::functionName(int index) {
    const Function& own = function(index);
    const QString name = styled(Identifiers({}, syntax().letters).fresh(own.name));
    if (index == m_module.finished && name != own.name)
        return m_members.of("function finished", name);
    return (own.isRoot && !isSender(index)) || (own.isPure && own.role == ir::Role::Foreign) || own.name == "revive"
               ? name
               : m_members.of("function " + QString::number(index), name);
}

void Printer::beginFunction() {
    m_locals = m_noLocals;
}

QStringList Printer::parameterNames(int index) {
    QStringList names;
    for (const Expr& parameter : function(index).parameters)
        names << print(parameter);
    return names;
}

QString Printer::definition(int index) {
    beginFunction();
    const QString opening = comment(function(index).comment) + heading(index) + '\n';
    const QString body = print(function(index).body);
    return opening + indented(body.isEmpty() ? syntax().emptyBlock : body) + ending();
}

QString Printer::definitions(const std::function<bool(int)>& isWanted) {
    std::vector<int> wanted;
    std::ranges::copy_if(functions(), std::back_inserter(wanted), isWanted);
    std::ranges::stable_sort(wanted, {},
                             [this](int index) { return std::pair(function(index).isPure, function(index).state); });
    QString lines;
    for (const int index : wanted)
        lines += definition(index) + '\n';
    return lines;
}

std::vector<Printer::Member> Printer::privateMembers() {
    std::vector<Member> all;
    for (int index = 0; index < countOf(m_module.fields); ++index)
        if (const FieldCode& field = m_module.fields[index]; field.isUsed && field.group.isEmpty())
            all.push_back({fieldIdentifier(index), field.initial.type,
                           field.length == 0 ? print(field.initial)
                                             : numbered(syntax().newArray,
                                                        {QString::number(field.length), typeCode(field.initial.type)}),
                           field.length});
    for (const int index : m_module.usage.variables)
        if (const ir::Variable& variable = m_module.code.variables[index]; !variable.isLocal)
            all.push_back({identifierOf(variable, "variable " + QString::number(index), m_members, true), variable.type,
                           zeroCode(variable.type)});
    return all;
}

std::vector<FieldCode> Printer::fieldsIn(const QString& group) const {
    std::vector<FieldCode> found;
    std::ranges::copy_if(m_module.fields, std::back_inserter(found),
                         [&](const FieldCode& field) { return field.group == group; });
    return found;
}

QList<std::pair<QString, QStringList>> Printer::groupsCode(const Entry& entry) {
    QList<std::pair<QString, QStringList>> groups;
    for (const QString group : {"parameters", "variables", "isOverridden", "defaultOf"}) {
        QStringList entries;
        for (const FieldCode& field : fieldsIn(group))
            entries << comment(field.note) + entry(field.name, print(field.initial));
        if (!entries.isEmpty() || group != "defaultOf")
            groups.emplace_back(group, entries);
    }
    return groups;
}

QStringList Printer::parentEntries(const Entry& entry) {
    QStringList entries{entry(m_module.program->topName, literalCode(QString(), ir::stateType))};
    for (const int state : m_module.states())
        entries << entry(m_module.program->nameOf(state), stateCode(m_module.program->states[state].parent));
    return entries;
}

QString Printer::skeletonBody(const HostMethod& method, const QStringList& parameters) {
    if (method.role == Role::Random)
        return syntax().random;
    if (method.role == Role::Claims)
        return numbered(syntax().claims, {m_className});
    if (method.role == Role::GetShared || method.role == Role::SetShared)
        return numbered(method.role == Role::GetShared ? syntax().getShared : syntax().setShared, parameters);
    return method.result == Base::Nothing ? syntax().emptyBlock
                                          : "return " + zeroCode(method.result) + syntax().terminator;
}

QString Printer::sinesCode() {
    constexpr int inALine = 5;
    QString lines;
    for (int degrees = 0; degrees <= 90; ++degrees)
        lines += literalCode(sineOfWholeDegrees(degrees), Base::Number) + ((degrees + 1) % inALine == 0 ? ",\n" : ", ");
    return lines.trimmed();
}

QSet<QString> Printer::features() const {
    const auto isNever = [this](const Expr& node) { return m_module.valueOf(node) == Literal(engine::never); };
    const std::map<QString, bool> all{
        {"flat", m_module.isFlat()},
        {"events", !m_module.senders.empty()},
        {"variables", !fieldsIn("variables").empty()},
        {"shares", !m_module.sharedVariables.empty()},
        {"draws", !m_module.hostName(Role::Random).isEmpty()},
        {"things", m_module.uses(Foreign::PutThing)},
        {"discards", m_module.usage.discards},
        {"records", m_module.records()},
        {"claims", m_module.hasClaims()},
        {"sines", m_module.uses(Foreign::Sines)},
        {"arrays", std::ranges::any_of(m_module.fields, [](const FieldCode& field) { return field.length > 0; })},
        {"coordinates", m_module.uses(ir::Primitive::XOf) || m_module.uses(ir::Primitive::YOf)},
        {"timers", m_module.usage.hasNever || std::ranges::any_of(m_module.fields, isNever, &FieldCode::initial)}};
    QSet<QString> needed;
    for (const auto& [name, isNeeded] : all)
        if (isNeeded)
            needed << name;
    for (const Type type : m_module.types)
        if (engine::isOpaque(type))
            needed << typeName(type) << "hostTypes";
    return needed;
}

QHash<QString, QString> Printer::recordingCode(const QString& recorderFile) {
    if (!m_module.records())
        return {};
    beginFunction();
    const Expr isRecording = ir::nodeOf(Form::Foreign, Base::Bool, static_cast<int>(Foreign::IsRecording));
    QHash<QString, QString> code{
        {"recorder", runtimeFile(recorderFile)},
        {"Parts", textCode(engine::LogicHash(*m_module.program).parts().join(' '))},
        {"join", branchesCode({{print(isRecording),
                                callCode(m_module.snapshot, {textCode("join")}) + syntax().terminator + '\n'}},
                              {})}};
    if (m_module.abandon != none)
        code["abandon"] = callCode(m_module.abandon, {"saved"}) + syntax().terminator;
    return code;
}

QString Printer::stateNotes() const {
    const Machine& machine = m_module.machine();
    QString notes;
    for (const StateId state : statesInside(machine))
        if (!machine.states[state].note.isEmpty())
            notes += '\n' + machine.states[state].name + ": " + machine.states[state].note;
    for (const TransitionId id : allTransitions(machine))
        if (const Transition& transition = machine.transitions[id]; !(transition.name + transition.note).isEmpty())
            notes += '\n' + describe(machine, {Part::Transition, id}) +
                     (transition.note.isEmpty() ? "" : ": " + transition.note);
    return notes;
}

QString Printer::banner() {
    return comment(m_module.name + ", exported from Sandtable. Change the machine there and export it again.") +
           comment(m_module.machine().note) + comment(stateNotes());
}

std::vector<HostMethod> Printer::distinctHostMethods() const {
    std::vector<HostMethod> methods;
    QHash<QString, int> positions;
    for (const HostMethod& method : m_module.host) {
        const int known = positions[method.name] = positions.value(method.name, countOf(methods));
        if (known == countOf(methods))
            methods.push_back(method);
        else if (method.parameterNames.size() > methods[known].parameterNames.size())
            methods[known] = method;
    }
    std::ranges::sort(methods, {}, [](const HostMethod& method) { return std::pair(method.role, method.name); });
    return methods;
}

QString Printer::typeName(Type type) const {
    if (type == claimsType)
        return syntax().claimsType;
    return type.base == Base::Enum ? m_module.program->enums[type.enumIndex].name : expr::baseTypeName(type.base);
}

QString Printer::hostSummary(const std::function<QString(const QString&)>& spell) {
    QStringList lines;
    std::optional<Role> sharing; // Those of one role that have no note share a line.
    for (const HostMethod& method : distinctHostMethods()) {
        const bool hasOneType = method.result != Base::Nothing && method.role != Role::GetShared;
        const QString signature = (spell ? spell(method.name) : method.name) + '(' + method.parameterNames.join(", ") +
                                  ')' + (hasOneType ? " -> " + typeName(method.result) : QString());
        if (method.note.isEmpty() && sharing == method.role)
            lines.last() += ", " + signature;
        else
            lines << "  " + signature + (method.note.isEmpty() ? QString() : ": " + method.note);
        sharing = method.note.isEmpty() ? std::optional(method.role) : std::nullopt;
    }
    return lines.isEmpty() ? QString() : comment("The host has these methods:\n" + lines.join('\n'));
}

QString Printer::sharedCode(const QString& pattern) {
    QString code;
    for (const SharedVariable& variable : m_module.sharedVariables) {
        beginFunction();
        code += filled(pattern, {{"name", textCode(variable.name)},
                                 {"question", print(variable.question)},
                                 {"write", print(variable.write)}});
    }
    return code;
}

QString Printer::defaultsCode() {
    QString code;
    for (const FieldCode& field : fieldsIn("defaultOf"))
        if (!isUnset(*m_module.valueOf(field.initial)))
            code += entryCode({"parameters", field.name}) + " = " + entryCode(field) + syntax().terminator + '\n';
    return code;
}

} // namespace sandtable::codegen
