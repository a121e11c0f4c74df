#include "codegen/js/js_declarations.h"

#include "base/lists.h"
#include "codegen/js/js_syntax.h"
#include "codegen/runtime_file.h"
#include "vocabulary/vocabulary.h"

namespace sandtable::codegen {
namespace {

using namespace classes;

QString orNull(const ClassPrinter& printer, Type type, const QStringList& names = {}) {
    const QString code = typeScriptType(printer, type, names);
    if (printer.package().is(type, TypeDefinition::Kind::Callback))
        return '(' + code + ") | null";
    return printer.package().is(type, TypeDefinition::Kind::Class) || type == Base::Position ? code + " | null" : code;
}

QString docComment(const QString& text) {
    QStringList lines = commentLines(QString(text).replace("*/", "* /"));
    if (lines.size() <= 1)
        return lines.isEmpty() ? QString() : "/** " + lines[0] + " */\n";
    for (QString& line : lines)
        line.prepend(line.isEmpty() ? " *" : " * ");
    return "/**\n" + lines.join('\n') + "\n */\n";
}

class Declarations {
public:
    explicit Declarations(ClassPrinter& printer) : m_printer(printer), m_package(printer.package()) {
        for (int index = 0; index < countOf(m_package.types); ++index)
            if (const TypeDefinition& type = m_package.types[index];
                isDocuments(type) || type.name == "Crew" || type.name == "Geometry")
                reach(typeAt(index));
        for (const int index : m_reached)
            m_nested[m_package.types[index].owner].push_back(typeAt(index));
    }

    QString code() {
        QString all = runtimeFile("js/natives.d.ts");
        for (const int index : m_reached)
            if (const TypeDefinition& type = m_package.types[index]; type.owner == none && !type.name.isEmpty())
                all += '\n' + (type.kind == TypeDefinition::Kind::Enum ? enumCode(typeAt(index), "export declare ")
                                                                       : classCode(typeAt(index)));
        return all;
    }

private:
    static bool isDocuments(const TypeDefinition& type) { return !type.otherName.isEmpty() || type.file == "data"; }
    static bool isDeclared(const Symbol& member) {
        return member.access == Access::Public || (member.access == Access::Protected && member.name == "usePreview");
    }

    void reach(Type type) {
        if (type.base != Base::Unknown || !m_reached.insert(type.enumIndex).second)
            return;
        const TypeDefinition& own = m_package[type];
        if (own.base != none)
            reach(typeAt(own.base));
        for (const Type part : own.parts)
            reach(part);
        for (const int index : own.members)
            if (const Symbol& member = m_package.symbols[index]; isDeclared(member)) {
                reach(member.type);
                for (const Expr& parameter : member.parameters)
                    reach(parameter.type);
            }
    }

    /// Whether its units and positions are a machine's values, any of which may be missing.
    bool isDesigners(const Symbol& member) const {
        const TypeDefinition& owner = m_package.types[member.owner];
        return owner.owner != none || !owner.otherName.isEmpty() || owner.name == "Host";
    }

    /// Of a field or a result.
    bool isAlwaysThere(const Symbol& member) const {
        const bool hasPositions =
            m_package.symbols[m_package.member(m_package.typeNamed("Body"), "position")].isRequired;
        const bool isMade = member.kind == Symbol::Kind::Field
                                ? member.initial.form != Form::Constant && member.type != Base::Position
                                : member.isStatic && member.type == typeAt(member.owner);
        return isMade || member.tags.contains("present") || (hasPositions && member.tags.contains("placed"));
    }

    /// A word takes a machine's values. Anything else takes null only if it looks for it.
    bool takesNull(const Symbol& method, const Expr& parameter) const {
        const QString& owner = m_package.types[method.owner].name;
        const bool isWord = (owner == "Body" || owner == "Words") && findWord(method.tags.value("word", method.name));
        bool takes = isWord || isDesigners(method) || owner == "Value" || method.name == "run";
        ir::forEachExpr(method.body, [&](const Expr& node) {
            takes |= (builtinOf(node) == Builtin::IsMissing || builtinOf(node) == Builtin::Exists) &&
                     node.operands[0].form == Form::Variable && node.operands[0].index == parameter.index;
        });
        return takes;
    }

    QString valueType(const Symbol& member) const {
        static const QHash<QString, QStringList> callbacks{{"spawn", {"piece", "at"}},
                                                           {"onChange", {"host", "from", "to"}}};
        return isAlwaysThere(member) ? typeScriptType(m_printer, member.type)
                                     : orNull(m_printer, member.type, callbacks.value(member.name));
    }

    QString parametersCode(int index) {
        const Symbol& method = m_package.symbols[index];
        QStringList parameters = m_printer.parameterNames(index);
        for (int at = 0; at < parameters.size(); ++at) {
            const Type type = method.parameters[at].type;
            const QString plain = typeScriptType(m_printer, type);
            const QString code = takesNull(method, method.parameters[at]) ? orNull(m_printer, type) : plain;
            const bool isOptional = method.kind == Symbol::Kind::Constructor && parameters.size() == 1 && code != plain;
            parameters[at] += (isOptional ? "?: " : ": ") + code;
        }
        return '(' + parameters.join(", ") + ')';
    }

    QString memberCode(int index) {
        const Symbol& member = m_package.symbols[index];
        const QString head = docComment(member.comment) + (member.access == Access::Protected ? "protected " : "") +
                             (member.isStatic ? "static " : "") + (member.isRequired ? "abstract " : "");
        if (member.kind == Symbol::Kind::Constructor)
            return head + "constructor" + parametersCode(index) + ";\n";
        if (member.kind == Symbol::Kind::Method)
            return head + m_printer.nameOf(index) + parametersCode(index) + ": " + valueType(member) + ";\n";
        const bool isFixed = member.isStatic || m_package.is(member.type, TypeDefinition::Kind::Record);
        return head + (isFixed ? "readonly " : "") + m_printer.nameOf(index) + ": " + valueType(member) + ";\n";
    }

    QString membersCode(Type type) {
        QString members;
        for (const int member : m_package[type].members)
            if (isDeclared(m_package.symbols[member]))
                members += memberCode(member);
        return members.isEmpty() ? " {}\n" : " {\n" + indented(members) + "}\n";
    }

    QString enumCode(Type type, const QString& prefix) const {
        QStringList entries;
        for (int index = 0; index < m_package[type].values.size(); ++index)
            entries << "readonly " + m_printer.valuesOf(type)[index] + ": " + jsString(m_package[type].values[index]);
        return docComment(m_package[type].comment) +
               numbered("$1$const $2$: $3$;\nexport type $2$ = (typeof $2$)[keyof typeof $2$];\n",
                        {prefix, m_printer.nameOf(type), listCode("{ ", entries, " }")});
    }

    QString classCode(Type type) {
        const TypeDefinition& own = m_package[type];
        QString inner;
        for (const Type nested : m_nested.value(type.enumIndex))
            inner += m_package.is(nested, TypeDefinition::Kind::Enum)
                         ? enumCode(nested, "export ")
                         : "export interface " + m_printer.nameOf(nested) + membersCode(nested);
        const QString& name = m_printer.nameOf(type);
        return docComment(own.comment) + "export declare " + (own.isAbstract ? "abstract " : "") + "class " + name +
               (own.base == none ? QString() : " extends " + m_printer.nameOf(typeAt(own.base))) + membersCode(type) +
               (inner.isEmpty() ? QString() : "export declare namespace " + name + " {\n" + indented(inner) + "}\n");
    }

    ClassPrinter& m_printer;
    const Package& m_package;
    std::set<int> m_reached;
    QHash<int, std::vector<Type>> m_nested; ///< Those reached, by their owner.
};

} // namespace

QString typeScriptType(const ClassPrinter& printer, Type type, const QStringList& names) {
    static const QHash<Base, QString> plain{{Base::Bool, "boolean"},
                                            {Base::Number, "number"},
                                            {Base::Text, "string"},
                                            {Base::Position, "Position"},
                                            {Base::Nothing, "void"}};
    if (type.base != Base::Unknown)
        return plain[type.base];
    const TypeDefinition& definition = printer.package()[type];
    if (definition.kind == TypeDefinition::Kind::List)
        return typeScriptType(printer, definition.parts[0]) + "[]";
    if (definition.kind == TypeDefinition::Kind::Map)
        return "Record<string, " + typeScriptType(printer, definition.parts[0]) + '>';
    if (definition.kind != TypeDefinition::Kind::Callback)
        return (definition.owner == none ? QString() : printer.nameOf(typeAt(definition.owner)) + '.') +
               printer.nameOf(type);
    const int count = countOf(definition.parts) - 1;
    QStringList parameters;
    for (int index = 0; index < count; ++index)
        parameters << names.value(names.size() - count + index, "value" + QString::number(index + 1)) + ": " +
                          typeScriptType(printer, definition.parts[index]);
    return '(' + parameters.join(", ") + ") => " + orNull(printer, definition.parts.back());
}

QString typeScriptDeclarations(ClassPrinter& printer) {
    return Declarations(printer).code();
}

} // namespace sandtable::codegen
