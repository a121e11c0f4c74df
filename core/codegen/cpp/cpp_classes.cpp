// C++17: a header and a source for each file, and sandtable.h, which includes all headers. Objects are shared pointers.

#include "codegen/cpp/cpp_syntax.h"
#include "codegen/runtime_file.h"
#include "codegen/whole/folders.h"

#include <QScopedValueRollback>

namespace sandtable::codegen {
namespace {

using namespace classes;

QString cppCallback(const QStringList& parameters, const QString& result) {
    return "std::function<" + result + '(' + parameters.join(", ") + ")>";
}

Dialect cppDialect() {
    Syntax syntax = cppSyntax();
    syntax.reserved = QString(cppKeywords) + " native shared_from_this";
    syntax.forEachMember = "for (const $3$& $1$ : $2$) {";
    return {.syntax = syntax,
            .reservedTypes = "Ref",
            .reservedMembers = "Position Ref",
            .field = "$1$->$2$",
            .method = "$1$->$2$($3$)",
            .scoping = "::",
            .missing = "$1$()",
            .missingPosition = "Position()",
            .infinity = "HUGE_VAL",
            .notANumber = "std::nan(\"\")",
            .string = cppString,
            .types = {.text = "std::string",
                      .list = "std::vector<$1$>",
                      .map = "std::map<std::string, $1$>",
                      .object = "Ref<$1$>",
                      .callback = cppCallback}};
}

class CppClasses : public ClassPrinter {
public:
    CppClasses(const Package& package, const QString& nameSpace)
        : ClassPrinter(package, cppDialect()),
          m_nameSpace(namespaceCode(nameSpace.isEmpty() ? "sandtable" : nameSpace, "::")),
          m_guard(macroGuardFor(allNames())) {}

    std::vector<File> files() override {
        std::vector<File> all;
        QString includes;
        for (const QString& file : fileNames()) {
            all.push_back({file + ".h", banner() + headerCode(file)});
            if (file != classes::recorderFile)
                all.push_back(
                    {file + ".cpp", banner() + "\n#include \"sandtable.h\"\n\n" + inNamespace(sourceCode(file))});
            includes += "#include \"" + file + ".h\"\n";
        }
        all.push_back(
            {"sandtable.h",
             banner() + "// Include this, and compile all sources beside it.\n\n#pragma once\n\n" + includes});
        return all;
    }

protected:
    Spelling spellingOf(Builtin which, const Expr& node) override {
        const bool isPosition = !node.operands.empty() && node.operands[0].type == Base::Position;
        switch (which) {
        case Builtin::This: return "shared_from_this()";
        case Builtin::New: return "std::make_shared<$T$>($all$)";
        case Builtin::NewList:
        case Builtin::NewMap: return "{}";
        case Builtin::Lambda: return lambdaPattern(node);
        case Builtin::Invoke: return "$1$($rest$)";
        case Builtin::Length: return "static_cast<double>($1$.size())";
        case Builtin::Push: return "$1$.push_back($2$)";
        case Builtin::RemoveAt: return "$1$.erase($1$.begin() + static_cast<std::ptrdiff_t>($2$))";
        case Builtin::Has: return {"$1$.count($2$) > 0", Operator::Equal};
        case Builtin::Get: return "$1$.at($2$)";
        case Builtin::Set: return "$1$[$2$] = $3$";
        case Builtin::Delete: return "$1$.erase($2$)";
        case Builtin::Join: return {"$(1)$ + $(2)$", Operator::Add};
        case Builtin::IsMissing: return isPosition ? "!$(1)$.exists()" : Spelling("$(1)$ == nullptr", Operator::Equal);
        case Builtin::Exists: return isPosition ? "$(1)$.exists()" : Spelling("$(1)$ != nullptr", Operator::Equal);
        case Builtin::Given: return "$1$";
        case Builtin::Named: return "native::enumNamed($E$Names, $1$, $2$)";
        case Builtin::Require: return {};
        case Builtin::NameOf: return "$E$Names[static_cast<std::size_t>($1$)]";
        case Builtin::Cos: return "std::cos($1$)";
        case Builtin::IsANumber: return "!std::isnan($1$)";
        case Builtin::RandomFraction: return "native::randomFraction()";
        case Builtin::TextOf: return "native::textOf($1$)";
        case Builtin::NumberIn: return "native::numberIn($1$)";
        case Builtin::HeightOf: return "$1$.z";
        case Builtin::Raised: return "native::raised($1$, $2$)";
        case Builtin::Refuse: break;
        }
        return "native::refuse($1$)";
    }

    /// Two bare literals would be taken for pointers.
    Spelling spellingOf(const Expr& node) override {
        const bool choosesText =
            node.form == Form::Primitive && node.primitive == ir::Primitive::Choose && node.type == Base::Text;
        return choosesText ? "std::string($(1)$ ? $(2)$ : $(3)$)" : ClassPrinter::spellingOf(node);
    }

    QString listLiteral(Type type, const QStringList& elements) override {
        return typeCode(type) + listCode("{", elements, "}");
    }
    QString recordLiteral(Type /*type*/) override { return "{}"; }
    QString referenceTo(Type type) override { return nameOf(type); }
    QString commentLine(const QString& line) override { return cppCommentLine(line); }

    /// A pointer is passed by value, since a call may change the place that it came from.
    QString parameterCode(const Expr& parameter, bool isUsed) override {
        const bool isLarge = parameter.type == Base::Text || isKind(parameter.type, TypeDefinition::Kind::List) ||
                             isKind(parameter.type, TypeDefinition::Kind::Map);
        const QString type = isLarge ? "const " + typeCode(parameter.type) + '&' : typeCode(parameter.type);
        return type + (isUsed || m_isDeclaring ? ' ' + print(parameter) : " /*" + print(parameter) + "*/");
    }

private:
    QString lambdaPattern(const Expr& lambda) {
        QStringList captures;
        ir::forEachNode(lambda.operands.back(), [&](const Expr& node) {
            const auto isIt = [&](const Expr& parameter) { return isSamePlace(parameter, node); };
            if (builtinOf(node) == Builtin::This)
                captures.prepend("this");
            else if (node.form == Form::Variable && std::ranges::none_of(lambda.operands, isIt))
                captures << print(node);
        });
        captures.removeDuplicates();
        return '[' + captures.join(", ") + "]($parameters$) { return $body$; }";
    }

    QString inNamespace(const QString& code) const {
        return m_guard.hiding + "namespace " + m_nameSpace + " {\n\n" + code.trimmed() + "\n\n} // namespace " +
               m_nameSpace + '\n' + m_guard.showing;
    }

    QString headerCode(const QString& file) {
        if (file == classes::recorderFile)
            return "\n#pragma once\n\n#include \"runtime.h\"\n\n" + runtimeFile("cpp/recorder_includes.hpp") + '\n' +
                   inNamespace(runtimeFile("cpp/recorder.hpp"));
        QString code;
        QStringList includes{"runtime"};
        for (const Type type : typesIn(file, TypeDefinition::Kind::Enum))
            code += enumCode(type, "inline");
        for (const Type type : typesIn(file, TypeDefinition::Kind::Class)) {
            code += classCode(type);
            if (const int base = package()[type].base; base != none && !includes.contains(package().types[base].file))
                includes << package().types[base].file;
        }
        includes.removeAll(file);
        if (file != "runtime")
            return "\n#pragma once\n\n#include \"" + includes.join(".h\"\n#include \"") + ".h\"\n\n" +
                   inNamespace(code);
        QString ahead;
        for (const QString& other : fileNames())
            for (const Type type : typesIn(other, TypeDefinition::Kind::Class))
                ahead += "class " + nameOf(type) + ";\n";
        return fillTemplate(runtimeFile("cpp/natives.hpp"),
                            {{"Namespace", m_nameSpace}, {"code", inNamespace(ahead + '\n' + code)}});
    }

    QString enumCode(Type type, const QString& storage) {
        return comment(package()[type].comment) + "enum class " + nameOf(type) + ' ' +
               listCode("{ ", valuesOf(type), " }") + ";\n" + storage + " const std::vector<std::string> " +
               nameOf(type) + "Names" + listCode("{", quoted(package()[type].values), "}") + ";\n\n";
    }

    /// Other classes are not complete in a header, so what makes or calls one waits for the constructor.
    bool isSetByConstructor(const Symbol& field) const {
        return !isKind(field.type, TypeDefinition::Kind::Record) && ir::anyNode(field.initial, [](const Expr& node) {
            return node.form == Form::Call || builtinOf(node) == Builtin::New;
        });
    }

    QString construction(Type type) {
        return constructionCode(type, [this](const Symbol& field) { return isSetByConstructor(field); });
    }

    QString memberDeclaration(int index) {
        const Symbol& member = symbol(index);
        if (member.kind == Symbol::Kind::Field) {
            const bool isEmpty =
                isSetByConstructor(member) || (member.type.base == Base::Unknown && member.initial.operands.empty() &&
                                               !isKind(member.type, TypeDefinition::Kind::Enum));
            return (member.isStatic ? "static inline const " : "") + typeCode(member.type) + ' ' + nameOf(index) +
                   (isEmpty ? QString() : " = " + print(member.initial)) + ";\n";
        }
        const bool isVirtual = package().types[member.owner].isOpen && member.access <= Access::Protected &&
                               member.overrides == none && !member.isStatic;
        return (member.isStatic ? "static "
                : isVirtual     ? "virtual "
                                : "") +
               typeCode(member.type) + ' ' + nameOf(index) + '(' + parametersCode(index) +
               (member.overrides != none ? ") override;\n"
                : member.isRequired      ? ") = 0;\n"
                                         : ");\n");
    }

    QString membersCode(Type type, Access lowest, Access highest) {
        QString code;
        for (const Symbol::Kind kind : {Symbol::Kind::Field, Symbol::Kind::Method})
            for (const int member : membersOf(type, kind))
                if (symbol(member).access >= lowest && symbol(member).access <= highest)
                    code += comment(symbol(member).comment) + memberDeclaration(member);
        return code;
    }

    QString classCode(Type type) {
        const TypeDefinition& own = package()[type];
        const QScopedValueRollback declaring(m_isDeclaring, true);
        QString open;
        for (const Type inner : typesIn(type, TypeDefinition::Kind::Enum))
            open += enumCode(inner, "static inline");
        for (const Type inner : typesIn(type, TypeDefinition::Kind::Record))
            open += "struct " + nameOf(inner) + " {\n" + indented(membersCode(inner, Access::Public, Access::Public)) +
                    "};\n\n";
        if (const QString parameters = beginConstructor(type); !construction(type).isEmpty())
            open += (parameters.isEmpty() ? "" : "explicit ") + nameOf(type) + '(' + parameters + ");\n";
        if (own.isOpen && own.base == none)
            open += "virtual ~" + nameOf(type) + "() = default;\n";
        const auto section = [](const char* access, const QString& members) {
            return members.isEmpty() ? members : access + indented(members);
        };
        const QString base = own.base != none     ? " : public " + nameOf(typeAt(own.base))
                             : passesItself(type) ? " : public std::enable_shared_from_this<" + nameOf(type) + '>'
                                                  : QString();
        return comment(own.comment) + "class " + nameOf(type) + base + " {\n" +
               section("public:\n", open + membersCode(type, Access::Public, Access::Internal)) +
               section("\nprotected:\n", membersCode(type, Access::Protected, Access::Protected)) +
               section("\nprivate:\n", membersCode(type, Access::Private, Access::Private)) + "};\n\n";
    }

    bool passesItself(Type type) const {
        int uses = 0;
        for (const int member : package()[type].members)
            ir::forEachExpr(symbol(member).body, [&](const Expr& node) {
                const bool isOwnMember = (node.form == Form::Slot || node.form == Form::Call) &&
                                         !symbol(node.index).isStatic && builtinOf(node.operands[0]) == Builtin::This;
                uses += builtinOf(node) == Builtin::This ? 1 : isOwnMember ? -1 : 0;
            });
        return uses > 0;
    }

    QString sourceCode(const QString& file) {
        QString code;
        for (const Type type : typesIn(file, TypeDefinition::Kind::Class)) {
            const QString scope = nameOf(type) + "::";
            const QString parameters = beginConstructor(type);
            if (const QString body = construction(type); !body.isEmpty())
                code += scope + nameOf(type) + '(' + parameters + ") {\n" + indented(body) + "}\n\n";
            for (const int method : membersOf(type, Symbol::Kind::Method))
                if (!symbol(method).isRequired)
                    code += methodCode(scope, method);
        }
        return code;
    }

    /// After the name, the result can be a type that is nested in the class.
    QString methodCode(const QString& scope, int method) {
        const Type result = symbol(method).type;
        const Type inner = isKind(result, TypeDefinition::Kind::List) ? package()[result].parts[0] : result;
        const bool isNested = inner.base == Base::Unknown && package()[inner].owner != none;
        const QString heading = scope + nameOf(method) + '(' + parametersCode(method) + ')';
        return (isNested ? "auto " + heading + " -> " + typeCode(result) : typeCode(result) + ' ' + heading) + " {\n" +
               indented(bodyCode(method)) + "}\n\n";
    }

    QString m_nameSpace;
    MacroGuard m_guard;
    bool m_isDeclaring = false;
};

} // namespace

std::unique_ptr<ClassPrinter> cppClasses(const Package& package, const QString& nameSpace) {
    return std::make_unique<CppClasses>(package, nameSpace);
}

} // namespace sandtable::codegen
