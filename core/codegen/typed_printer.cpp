#include "codegen/typed_printer.h"

#include "base/lists.h"

namespace sandtable::codegen {

TypedPrinter::TypedPrinter(const Module& module, Syntax syntax, const QString& reserved, QString scoping)
    : ClassPrinter(module, std::move(syntax), reserved + " Army Position Saved State Unit", Letters::AnyScript),
      m_scoping(std::move(scoping)) {
    const auto use = [this](Type type) {
        if (!usesType(type))
            m_usedTypes.push_back(type);
    };
    for (const FieldCode& field : module.fields)
        use(field.initial.type);
    for (const Function& function : module.functions)
        forEachExpr(function.body, [&](const Expr& node) { use(node.type); });
    if (usesType(Base::Group))
        use(Base::Unit);
    for (const Enum& declared : module.enums.first(module.enums.size() - 1))
        m_enumNames << members().fresh(capitalised(declared.name));
    m_enumNames << "State";
    // Given out now, so that they are the same in the machine, its host and its self-test.
    for (const HostMethod& method : distinctHostMethods())
        hostName(method);
    for (const FieldCode& field : module.fields)
        fieldName(field.group, field.name);
    for (int index = 0; index < module.enums.size(); ++index)
        for (const QString& value : module.enums[index].values)
            enumValue({Base::Enum, index}, value);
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
    return group.isEmpty() ? name : scope(group).of(name);
}

QString TypedPrinter::hostName(const HostMethod& method) {
    return scope("host").of(method.name);
}

void TypedPrinter::nameSenders() {
    for (const Function* function : functionsOf(Family::Receive))
        methodName(function->name);
}

QString TypedPrinter::literalCode(const Literal& value, Type type) {
    if (type.base == Base::Enum)
        return typeCode(type) + m_scoping + enumValue(type, literalText(value));
    if (type == Base::Text)
        return stringCode(literalText(value));
    if (const auto* amount = std::get_if<double>(&value))
        return floatText(*amount);
    if (const auto* point = std::get_if<QPointF>(&value))
        return thingCode(type, floatText(point->x()) + ", " + floatText(point->y()));
    return isUnset(value) ? thingCode(type, {}) : literalText(value);
}

QString TypedPrinter::fieldCode(const QString& group, const QString& name) {
    return group.isEmpty() ? name : group + '.' + fieldName(group, name);
}

QString TypedPrinter::callCode(const FunctionName& name, const QStringList& arguments) {
    return methodName(name) + '(' + arguments.join(", ") + ')';
}

QString TypedPrinter::dispatchCode(const QString& verb, const QString& state) {
    return dispatcherName(verb) + '(' + state + ')';
}

QString TypedPrinter::hostCode(const Expr& call) {
    return "host." + hostName(module().host[call.method]) + '(' + operands(call).join(", ") + ')';
}

QString TypedPrinter::typeCode(Type type) {
    const QString owner = m_qualified ? className() + m_scoping : QString();
    if (type.base == Base::Enum)
        return owner + m_enumNames[type.enumIndex];
    if (type == Base::Position || type == Base::Unit || type == Base::Army)
        return owner + capitalised(typeName(type));
    return filled(plainTypeCode(type), {{"Unit", owner + "Unit"}});
}

QString TypedPrinter::enumsCode(const QString& pattern) {
    QString code;
    for (int index = 0; index < module().enums.size(); ++index) {
        const Type type(Base::Enum, index);
        const QStringList& declared = module().enums[index].values;
        QString values;
        QString names;
        for (const QString& value : declared.isEmpty() ? QStringList{QString()} : declared) {
            values += enumValue(type, value) + ",\n";
            names += stringCode(value) + ",\n";
        }
        if (usesType(type))
            code += filled(pattern, {{"Enum", typeCode(type)}, {"values", values}, {"names", names}});
    }
    return code;
}

QString TypedPrinter::handlesCode(const QString& pattern) {
    QString code;
    for (const Base base : {Base::Unit, Base::Army})
        if (usesType(base))
            code += filled(pattern, {{"Thing", typeCode(base)}, {"thing", typeName(base)}});
    return code;
}

QString TypedPrinter::thingsCode(const QString& pattern) {
    const QString position = filled(pattern, {{"Thing", typeCode(Base::Position)}, {"thing", "position"}});
    return handlesCode(pattern) + (usesType(Base::Position) ? position : QString());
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
    std::ranges::sort(methods, {},
                      [](const HostMethod& one) { return std::tuple(one.role, one.name, one.parameterTypes.size()); });
    QString code;
    for (const HostMethod& method : methods) {
        const QStringList names = newScope(m_enumNames.join(' ') + ' ' + className()).freshAll(method.parameterNames);
        QStringList parameters;
        for (int index = 0; index < names.size(); ++index)
            parameters << parameterCode(method.parameterTypes[index], names[index]);
        code += filled(pattern, {{"type", typeCode(method.result)},
                                 {"name", hostName(method)},
                                 {"parameters", parameters.join(", ")},
                                 {"note", comment(method.note)},
                                 {"body", body ? body(method, names) : QString()}});
    }
    return code;
}

QString TypedPrinter::statesCode(const QString& pattern) {
    QString code;
    std::vector<StateInfo> states = module().states;
    states.emplace(states.begin());
    for (const StateInfo& state : states)
        code += filled(pattern, {{"state", literalCode(state.name, module().stateType())},
                                 {"parent", literalCode(state.parent, module().stateType())},
                                 {"isRegion", literalText(state.isRegion)}});
    return code;
}

QString TypedPrinter::eventsCode(const QString& pattern) {
    QString code;
    for (const FieldCode& field : fieldsIn("pending"))
        code += filled(pattern, {{"name", stringCode(field.name)}, {"pending", fieldCode(field.group, field.name)}});
    return code;
}

QString TypedPrinter::variablesCode(const QString& pattern) {
    QString code;
    for (const FieldCode& field : fieldsIn("variables"))
        code += filled(pattern, {{"key", stringCode(field.name)}, {"field", fieldCode(field.group, field.name)}});
    return code;
}

QString TypedPrinter::sendsCode(const QString& pattern, const QString& read) {
    QString code;
    for (const Function* function : functionsOf(Family::Receive)) {
        QString reads;
        for (const Expr& parameter : function->parameters)
            reads += filled(read, {{"type", typeCode(parameter.type)}, {"name", parameter.name}});
        if (!reads.isEmpty())
            code += filled(pattern, {{"name", stringCode(function->name.subject)},
                                     {"method", methodName(function->name)},
                                     {"reads", reads},
                                     {"arguments", parameterNames(*function).join(", ")}});
    }
    return code;
}

QString TypedPrinter::flatTapeCode(const Tape& tape, const QString& close, const QString& infinity,
                                   const QString& notANumber) {
    Tape marked = tape;
    for (TapeRow& row : marked)
        if (row.kind == "do" || row.kind == "ask" || row.kind == "draw" || row.kind == "know")
            row.values.insert(row.values.end() - (row.kind == "do" ? 0 : 1), {Base::Text, QString("=")});
    return tapeCode(marked, {}, close, [&](const TapeValue& value) -> QString {
        if (value.type == Base::Group)
            return QString::number(value.members.size()) + (value.members.isEmpty() ? "" : ", " + memberList(value));
        if (value.type == Base::Position)
            return isUnset(value.value) ? "0, 0, 0" : "1, " + literalText(value.value);
        if (const auto* words = std::get_if<QString>(&value.value))
            return stringCode(*words);
        if (const auto* amount = std::get_if<double>(&value.value))
            return unusualNumber(value, infinity, notANumber).value_or(floatText(*amount));
        return value.value == Literal(true) ? "1" : "0";
    });
}

} // namespace sandtable::codegen
