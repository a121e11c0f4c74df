// Keeps to C# 4, which every Unity and Mono reads.

#include "codegen/csharp/csharp_syntax.h"
#include "codegen/runtime_file.h"
#include "codegen/whole/folders.h"

namespace sandtable::codegen {
namespace {

using namespace classes;

QString csharpCallback(const QStringList& parameters, const QString& result) {
    if (result != "void")
        return "System.Func<" + (parameters + QStringList{result}).join(", ") + '>';
    return parameters.isEmpty() ? "System.Action" : "System.Action<" + parameters.join(", ") + '>';
}

Dialect csharpDialect() {
    Syntax syntax = csharpSyntax();
    syntax.reserved = QString(csharpKeywords) + " Native";
    syntax.discard = "Native.Discard($1$)";
    syntax.forEachMember = "foreach ($3$ $1$ in $2$) {";
    const auto styled = [](const QString& name, Naming what) {
        return what == Naming::Field || what == Naming::Local ? name : capitalised(name);
    };
    return {
        .syntax = syntax,
        .reservedTypes = "Sandtable",
        .styled = styled,
        .missingPosition = "default(Position)",
        .infinity = "double.PositiveInfinity",
        .notANumber = "double.NaN",
        .string = [](const QString& text) { return quotedUtf16(text); },
        .types = {.text = "string", .list = "List<$1$>", .map = "Dictionary<string, $1$>", .callback = csharpCallback}};
}

class CSharpClasses : public ClassPrinter {
public:
    CSharpClasses(const Package& package, const QString& nameSpace)
        : ClassPrinter(package, csharpDialect()),
          m_nameSpace(namespaceCode(nameSpace.isEmpty() ? "Sandtable" : nameSpace, ".")) {}

    std::vector<File> files() override {
        std::vector<File> all;
        for (const QString& file : fileNames()) {
            QString code = file == "runtime" ? runtimeFile("csharp/Natives.cs") + '\n' : QString();
            for (const Type type : typesIn(file, TypeDefinition::Kind::Enum))
                code += enumCode(type);
            for (const Type type : typesIn(file, TypeDefinition::Kind::Class))
                code += file == classes::recorderFile ? runtimeFile("csharp/Recorder.cs") : classCode(type);
            all.push_back({capitalised(Identifiers().fresh(QString(file).replace('_', ' '))) + ".cs",
                           fillTemplate(runtimeFile("csharp/File.cs"),
                                        {{"banner", banner()}, {"Namespace", m_nameSpace}, {"code", code.trimmed()}})});
        }
        return all;
    }

protected:
    Spelling spellingOf(Builtin which, const Expr& node) override {
        const bool isPosition = !node.operands.empty() && node.operands[0].type == Base::Position;
        switch (which) {
        case Builtin::This: return "this";
        case Builtin::New:
        case Builtin::NewList:
        case Builtin::NewMap: return "new " + typeCode(node.type) + "($all$)";
        case Builtin::Lambda: return "($parameters$) => $body$";
        case Builtin::Invoke: return "$1$($rest$)";
        case Builtin::Length: return "(double)$1$.Count";
        case Builtin::Push: return "$1$.Add($2$)";
        case Builtin::RemoveAt: return "$1$.RemoveAt((int)($2$))";
        case Builtin::Has: return "$1$.ContainsKey($2$)";
        case Builtin::Get: return "$1$[$2$]";
        case Builtin::Set: return "$1$[$2$] = $3$";
        case Builtin::Delete: return "$1$.Remove($2$)";
        case Builtin::Join: return {"$(1)$ + $(2)$", Operator::Add};
        case Builtin::IsMissing: return isPosition ? "!$(1)$.Exists" : Spelling("$(1)$ == null", Operator::Equal);
        case Builtin::Exists: return isPosition ? "$(1)$.Exists" : Spelling("$(1)$ != null", Operator::Equal);
        case Builtin::Given: return "$1$";
        case Builtin::Named: return "Native.EnumNamed($E$Names.All, $1$, $2$)";
        case Builtin::Require: return {};
        case Builtin::NameOf: return "$E$Names.All[(int)$(1)$]";
        case Builtin::Cos: return "System.Math.Cos($1$)";
        case Builtin::IsANumber: return "!double.IsNaN($1$)";
        case Builtin::RandomFraction: return "Native.Dice.NextDouble()";
        case Builtin::TextOf: return "Native.TextOf($1$)";
        case Builtin::NumberIn: return "Native.NumberIn($1$)";
        case Builtin::HeightOf: return "$1$.Z";
        case Builtin::Raised: return "Native.Raised($1$, $2$)";
        case Builtin::Refuse: break;
        }
        return "Native.Refuse($1$)";
    }

    QString listLiteral(Type type, const QStringList& elements) override {
        return "new " + typeCode(type) + (elements.isEmpty() ? "()" : ' ' + listCode("{ ", elements, " }"));
    }

    QString recordLiteral(Type type) override { return "new " + nameOf(type) + "()"; }

    QString referenceTo(Type type) override {
        const int outer = package()[type].owner;
        return (outer == none || outer == owner().enumIndex ? QString() : nameOf(typeAt(outer)) + '.') + nameOf(type);
    }

    QString parameterCode(const Expr& parameter, bool /*isUsed*/) override {
        return typeCode(parameter.type) + ' ' + print(parameter);
    }

private:
    QString summary(const QString& text) {
        const QStringList lines = commentLines(text.toHtmlEscaped().replace("&quot;", "\""));
        return lines.size() > 1  ? "/// <summary>\n/// " + lines.join("\n/// ") + "\n/// </summary>\n"
               : lines.isEmpty() ? QString()
                                 : "/// <summary>" + lines[0] + "</summary>\n";
    }

    QString enumCode(Type type) {
        return summary(package()[type].comment) + "public enum " + nameOf(type) + ' ' +
               listCode("{ ", valuesOf(type), " }") + "\n\npublic static class " + nameOf(type) + "Names {\n" +
               indented("public static readonly string[] All = " +
                        listCode("{ ", quoted(package()[type].values), " };")) +
               "}\n\n";
    }

    QString headOf(const Symbol& member) {
        static const QHash<Access, QString> access{{Access::Public, "public "},
                                                   {Access::Internal, "internal "},
                                                   {Access::Protected, "protected "},
                                                   {Access::Private, "private "}};
        return summary(member.comment) + access[member.access] + (member.isStatic ? "static " : "");
    }

    QString fieldsCode(Type type) {
        QString code;
        for (const int index : membersOf(type, Symbol::Kind::Field)) {
            const Symbol& field = symbol(index);
            const bool isFixed = field.isStatic || isKind(field.type, TypeDefinition::Kind::Record);
            code += headOf(field) + (isFixed ? "readonly " : "") + typeCode(field.type) + ' ' + nameOf(index) + " = " +
                    print(field.initial) + ";\n";
        }
        return code;
    }

    QString methodCode(int index) {
        const Symbol& method = symbol(index);
        const bool isVirtual =
            package().types[method.owner].isOpen && method.access != Access::Private && !method.isStatic;
        const QString heading = headOf(method) +
                                (method.overrides != none ? "override "
                                 : method.isRequired      ? "abstract "
                                 : isVirtual              ? "virtual "
                                                          : "") +
                                typeCode(method.type) + ' ' + nameOf(index) + '(' + parametersCode(index) + ')';
        return heading + (method.isRequired ? ";\n\n" : " {\n" + indented(bodyCode(index)) + "}\n\n");
    }

    QString classCode(Type type) {
        const TypeDefinition& own = package()[type];
        const QString parameters = beginConstructor(type);
        const QString construction = constructionCode(type, [](const Symbol& /*field*/) { return false; });
        QString body;
        for (const Type inner : typesIn(type, TypeDefinition::Kind::Enum))
            body += enumCode(inner);
        for (const Type inner : typesIn(type, TypeDefinition::Kind::Record))
            body += "public sealed class " + nameOf(inner) + " {\n" + indented(fieldsCode(inner)) + "}\n\n";
        body += fieldsCode(type) + '\n';
        if (!construction.isEmpty())
            body += "public " + nameOf(type) + '(' + parameters + ") {\n" + indented(construction) + "}\n\n";
        for (const int method : membersOf(type, Symbol::Kind::Method))
            body += methodCode(method);
        return summary(own.comment) + "public " +
               (own.isAbstract ? "abstract "
                : own.isOpen   ? ""
                               : "sealed ") +
               "class " + nameOf(type) + (own.base == none ? QString() : " : " + nameOf(typeAt(own.base))) + " {\n" +
               indented(body.trimmed()) + "}\n\n";
    }

    QString m_nameSpace;
};

} // namespace

std::unique_ptr<ClassPrinter> csharpClasses(const Package& package, const QString& nameSpace) {
    return std::make_unique<CSharpClasses>(package, nameSpace);
}

} // namespace sandtable::codegen
