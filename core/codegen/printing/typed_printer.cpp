#include "codegen/printing/typed_printer.h"

#include "base/lists.h"
#include "codegen/runtime_file.h"
#include "compiler/ir/build.h"

namespace sandtable::codegen {
namespace {

Syntax withOwnTypes(Syntax syntax) {
    syntax.reserved += " Army Position Saved State Unit";
    return syntax;
}

/// Mono's compiler reads the shortest spelling of a few long numbers one bit off.
QString numberOnTape(double number) {
    constexpr int longestShort = 15;
    return floatText(number).size() > longestShort ? QString::number(number, 'e', 16) : floatText(number);
}

} // namespace

/// Public names are given out first, so that they are the same in the machine, its host and its self-test.
TypedPrinter::TypedPrinter(const Module& module, Syntax syntax, Types types)
    : Printer(module, withOwnTypes(std::move(syntax))), m_types(std::move(types)) {
    for (const Enum& declared : module.program->enums)
        m_enumNames << members().fresh(capitalised(declared.name));
    m_enumNames << "State";
    m_moveName = members().fresh("Move");
    for (const HostMethod& method : distinctHostMethods())
        hostName(method);
    for (const FieldCode& field : module.fields)
        if (!field.group.isEmpty())
            fieldName(field.group, field.name);
    for (const Type type : module.types)
        for (const QString& value : type.base == Base::Enum ? valuesOf(type) : QStringList())
            enumValue(type, value);
}

QStringList TypedPrinter::valuesOf(Type type) const {
    if (type == ir::moveType)
        return module().code.moves;
    if (type != ir::stateType)
        return module().program->enums[type.enumIndex].values;
    QStringList names{QString(), ir::nameOfState(*module().program, 0)};
    for (const int state : module().states())
        names << module().program->nameOf(state);
    return names;
}

/// A member with the name of a type would hide that type.
Identifiers& TypedPrinter::scope(const QString& name) {
    auto found = m_scopes.find(name);
    if (found == m_scopes.end())
        found =
            m_scopes.emplace(name, newScope(m_enumNames.join(' ') + ' ' + className() + ' ' + capitalised(name))).first;
    return found->second;
}

QString TypedPrinter::enumValue(Type type, const QString& value) {
    return scope(QString::number(type.enumIndex)).of(value, value.isEmpty() ? "Nothing" : value);
}

QString TypedPrinter::fieldName(const QString& group, const QString& name) {
    return scope(group).of(name);
}

QStringList TypedPrinter::publicNames() {
    QStringList names = m_enumNames + QStringList{className()};
    for (const HostMethod& method : module().host)
        names << hostName(method) << newScope().freshAll(method.parameterNames);
    for (const auto& [name, identifiers] : m_scopes)
        names << identifiers.given();
    return names;
}

QString TypedPrinter::hostName(const HostMethod& method) {
    return scope("host").of(method.name);
}

QString TypedPrinter::literalCode(const Literal& value, Type type) {
    if (type.base == Base::Enum)
        return typeCode(type) + m_types.scoping + enumValue(type, literalText(value));
    if (type == Base::Text)
        return stringCode(literalText(value));
    if (const auto* amount = std::get_if<double>(&value))
        return floatText(*amount);
    if (const auto* point = std::get_if<QPointF>(&value))
        return thingCode(type, floatText(point->x()) + ", " + floatText(point->y()));
    return isUnset(value) ? thingCode(type, {}) : literalText(value);
}

QString TypedPrinter::entryCode(const FieldCode& field) {
    if (field.group == "parameters" || field.group == "variables")
        return memberCode(field.group) + '.' + fieldName(field.group, field.name);
    return memberCode(privateName(members().of(field.group + ' ' + field.name)));
}

QString TypedPrinter::callCode(int index, const QStringList& arguments) {
    return functionName(index) + '(' + arguments.join(", ") + ')';
}

QString TypedPrinter::hostCode(const Expr& call) {
    return "host." + hostName(module().host[call.index]) + '(' + operands(call).join(", ") + ')';
}

QString TypedPrinter::typeCode(Type type) {
    const QString owner = m_qualified ? className() + m_types.scoping : QString();
    switch (type.base) {
    case Base::Bool: return "bool";
    case Base::Number: return "double";
    case Base::Text: return m_types.text;
    case Base::Group:
    case Base::Spots: return numbered(m_types.group, {typeCode(expr::memberTypeOf(type.base))});
    case Base::Position:
    case Base::Unit:
    case Base::Army: return owner + capitalised(typeName(type));
    case Base::Enum:
        return owner + (type == ir::stateType  ? "State"
                        : type == ir::moveType ? m_moveName
                                               : m_enumNames[type.enumIndex]);
    case savedType: return type == claimsType ? numbered(m_types.claims, {owner}) : m_types.saved;
    case Base::Nothing: break;
    }
    return "void";
}

TypedPrinter::Fill TypedPrinter::fileAt(const QString& path) {
    return [path](const QHash<QString, QString>& values) {
        return fillTemplate(runtimeFile(path), values).trimmed() + "\n\n";
    };
}

TypedPrinter::Fill TypedPrinter::pattern(const QString& text) {
    return [text](const QHash<QString, QString>& values) { return filled(text, values); };
}

QString TypedPrinter::enumCode(Type type, const Fill& fill) {
    QString values;
    QString names;
    for (const QString& value : valuesOf(type).isEmpty() ? QStringList{QString()} : valuesOf(type)) {
        values += enumValue(type, value) + ",\n";
        names += stringCode(value) + ",\n";
    }
    return fill({{"Enum", typeCode(type)}, {"values", values}, {"names", names}});
}

QString TypedPrinter::enumsCode(const Fill& fill) {
    QString code;
    for (int index = 0; index < module().program->enums.size(); ++index)
        if (usesType({Base::Enum, index}))
            code += enumCode({Base::Enum, index}, fill);
    return code + enumCode(ir::stateType, fill);
}

QString TypedPrinter::movesCode(const Fill& fill) {
    return module().usage.hasMoves ? enumCode(ir::moveType, fill) : QString();
}

QString TypedPrinter::handlesCode(const Fill& fill) {
    QString code;
    for (const Base base : {Base::Unit, Base::Army})
        if (usesType(base))
            code += fill({{"Thing", typeCode(base)}, {"Kind", typeName(base)}});
    return code;
}

QString TypedPrinter::thingsCode(const Fill& fill) {
    return handlesCode(fill) +
           (usesType(Base::Position) ? fill({{"Thing", typeCode(Base::Position)}, {"Kind", "position"}}) : QString());
}

QString TypedPrinter::membersCode(const QString& pattern) {
    std::vector<Member> all = privateMembers();
    for (const FieldCode& field : module().fields)
        if (field.group == "isOverridden" || field.group == "defaultOf")
            all.push_back({TypedPrinter::entryCode(field), field.initial.type, print(field.initial)});
    QString code;
    for (const Member& member : all) {
        const QString type = numbered(member.length == 0 ? "$2$" : m_types.array,
                                      {QString::number(member.length), typeCode(member.type)});
        code += filled(pattern, {{"type", type}, {"name", member.identifier}, {"value", member.initial}});
    }
    return code;
}

QString TypedPrinter::fieldsCode(const QString& group, const QString& pattern) {
    QString code;
    for (const FieldCode& field : fieldsIn(group))
        code += comment(field.note) + filled(pattern, {{"type", typeCode(field.initial.type)},
                                                       {"name", fieldName(group, field.name)},
                                                       {"value", print(field.initial)}});
    return code;
}

QString TypedPrinter::hostMethodsCode(const QString& pattern,
                                      const std::function<QString(const HostMethod&, const QStringList&)>& body) {
    std::vector<HostMethod> methods = module().host;
    std::ranges::stable_sort(
        methods, {}, [](const HostMethod& one) { return std::tuple(one.role, one.name, one.parameterTypes.size()); });
    QString code;
    for (const HostMethod& method : methods) {
        QStringList names = newScope(m_enumNames.join(' ') + ' ' + className()).freshAll(method.parameterNames);
        QStringList parameters;
        for (int index = 0; index < names.size(); ++index) {
            names[index] = parameterName(method.parameterNames[index], names[index]);
            parameters << parameterCode(method.parameterTypes[index], names[index]);
        }
        code += filled(pattern, {{"type", typeCode(method.result)},
                                 {"name", hostName(method)},
                                 {"parameters", parameters.join(", ")},
                                 {"note", comment(method.note)},
                                 {"body", body ? body(method, names) : QString()}});
    }
    return code;
}

QString TypedPrinter::tablesCode(const std::function<QString(const QString&, const QStringList&)>& table) {
    QStringList parents(2, literalCode(QString(), ir::stateType));
    for (const int state : module().states())
        parents << stateCode(module().program->states[state].parent);
    return table(styled("allStates"), statesCode(false)) + table(styled("allLeaves"), statesCode(true)) +
           (module().uses(Foreign::ParentOf) ? table(styled("parentOf"), parents) : QString());
}

QString TypedPrinter::eventsCode(const QString& pattern, const QString& queueing) {
    const engine::Program& program = *module().program;
    QString code;
    for (const int sender : module().senders) {
        const engine::EventCode& event = program.events[function(sender).subject];
        if (!event.isKept() && !module().records()) {
            code += filled(
                pattern, {{"name", stringCode(event.name)}, {"pending", print(ir::slot(program, event.pendingSlot))}});
            continue;
        }
        QStringList latest;
        for (int value = event.values.first; value < event.values.end(); ++value)
            latest << print(ir::slot(program, program.eventValues[value].slot + 1));
        code += filled(queueing, {{"name", stringCode(event.name)}, {"send", callCode(sender, latest)}});
    }
    return code;
}

QString TypedPrinter::variablesCode(const QString& pattern) {
    QString code;
    for (const FieldCode& field : fieldsIn("variables"))
        code += filled(pattern, {{"key", stringCode(field.name)}, {"field", entryCode(field)}});
    return code;
}

QString TypedPrinter::sendsCode(const QString& pattern, const QString& read) {
    QString code;
    for (const int sender : module().senders) {
        beginFunction();
        const QString method = functionName(sender);
        QString reads;
        for (const Expr& parameter : function(sender).parameters)
            reads += filled(read, {{"type", typeCode(parameter.type)}, {"name", print(parameter)}});
        if (!reads.isEmpty())
            code += filled(pattern, {{"name", stringCode(module().program->events[function(sender).subject].name)},
                                     {"method", method},
                                     {"reads", reads},
                                     {"arguments", parameterNames(sender).join(", ")}});
    }
    return code;
}

QString TypedPrinter::flatTapeCode(const Tape& tape, const QString& close, const QString& infinity,
                                   const QString& notANumber) {
    Tape marked = tape;
    for (TapeRow& row : marked)
        if (row.kind == "do" || row.kind == "ask" || row.kind == "draw" || row.kind == "know")
            row.values.insert(row.values.end() - (row.kind == "do" ? 0 : 1), {Base::Text, QString("=")});
    const TapeSpelling spell = [&](const TapeValue& value) -> QString {
        if (expr::isList(value.type.base))
            return QString::number(value.members.size()) +
                   (value.members.isEmpty() ? "" : ", " + memberList(value, spell));
        if (const auto* point = std::get_if<QPointF>(&value.value))
            return "1, " + numberOnTape(point->x()) + ", " + numberOnTape(point->y());
        if (value.type == Base::Position)
            return "0, 0, 0";
        if (const auto* words = std::get_if<QString>(&value.value))
            return stringCode(*words);
        if (const auto* amount = std::get_if<double>(&value.value))
            return unusualNumber(value, infinity, notANumber).value_or(numberOnTape(*amount));
        return value.value == Literal(true) ? "1" : "0";
    };
    return tapeCode(marked, {}, close, spell);
}

} // namespace sandtable::codegen
