#include "codegen/gdscript/gdscript_classes.h"

#include "base/lists.h"
#include "base/text.h"
#include "codegen/gdscript/gdscript_syntax.h"
#include "codegen/runtime_file.h"
#include "codegen/whole/folders.h"

#include <QDir>
#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

/// It is shared with the single files, which Godot 3 must read too, so it cannot have all of Godot 4's types.
QString recorderCode() {
    return "extends RefCounted\n@warning_ignore_start(\"untyped_declaration\", \"unsafe_call_argument\", \"unsafe_method_access\")\n"
           "@warning_ignore_start(\"unsafe_property_access\", \"return_value_discarded\", \"inferred_declaration\")\n" +
           runtimeFile("gdscript/recorder.gd");
}

using namespace classes;

/// Stands for runtime.gd among the types that a file uses.
constexpr int nativesFile = -1;

QString inGodotsStyle(const QString& name, Naming what) {
    return what == Naming::Type                                ? name
           : what == Naming::Value || what == Naming::Constant ? snakeCase(name).toUpper()
                                                               : snakeCase(name);
}

Dialect gdscriptDialect() {
    Syntax syntax = gdscriptSyntax();
    syntax.reserved = gdscriptKeywords + (' ' + wordsIn("gdscript/global_functions.txt").join(' '));
    syntax.declare = "var $1$: $3$ = $2$";
    syntax.discard = "Runtime.discard($1$)";
    syntax.discardsResults = true;
    syntax.forEachMember = "for $1$: $3$ in $2$:";
    syntax.floor = "floorf($1$)";
    syntax.abs = "absf($1$)";
    syntax.min = "minf($1$, $2$)";
    syntax.max = "maxf($1$, $2$)";
    syntax.xOf = "$1$.x";
    syntax.yOf = "$1$.y";
    return {.syntax = syntax,
            .reservedTypes = wordsIn("gdscript/global_types.txt").join(' ') + " Runtime Sandtable",
            .reservedMembers = wordsIn("gdscript/object_members.txt").join(' '),
            .styled = inGodotsStyle,
            .privatePrefix = "_",
            .missingPosition = "Vector2.INF",
            .missingCallback = "Callable()",
            .infinity = "INF",
            .notANumber = "NAN",
            .string = gdString,
            .types = {.number = "float",
                      .text = "String",
                      .position = "Vector2",
                      .list = "Array[$1$]",
                      .map = "Dictionary",
                      .callback = [](const QStringList& /*parameters*/, const QString& /*result*/) -> QString {
                          return "Callable";
                      }}};
}

} // namespace

GdScriptClasses::GdScriptClasses(const Package& package) : ClassPrinter(package, gdscriptDialect()) {
    Identifiers names;
    m_paths[nativesFile] = "runtime/runtime.gd";
    for (const QString& file : fileNames())
        for (const Type type : typesIn(file, TypeDefinition::Kind::Class)) {
            const int base = package[type].base;
            const QString baseName = base == none ? QString() : package.types[base].name;
            const QString folder = baseName == "Machine" ? "machines/"
                                   : file == "data"      ? "data/"
                                   : file == "host"      ? ""
                                                         : "runtime/";
            m_paths[type.enumIndex] = folder + names.fresh(snakeCase(nameOf(type))) + ".gd";
        }
}

QString GdScriptClasses::pathOf(Type type) const {
    return m_paths[type.enumIndex];
}

std::vector<File> GdScriptClasses::files() {
    std::vector<File> all;
    QString enums;
    for (const Type type : typesIn("runtime", TypeDefinition::Kind::Enum))
        enums += enumCode(type);
    all.push_back({m_paths[nativesFile],
                   withTabs(banner() + fillTemplate(runtimeFile("gdscript/natives.gd"), {{"enums", enums}}))});
    for (int index = 0; index < countOf(package().types); ++index)
        if (m_paths.contains(index))
            all.push_back({m_paths[index], withTabs(banner() + (package().types[index].file == classes::recorderFile
                                                                    ? recorderCode()
                                                                    : classCode(typeAt(index))))});
    for (int index = nativesFile; index < countOf(package().types); ++index)
        if (m_paths.contains(index))
            noteUse(typeAt(index));
    all.push_back(
        {"sandtable.gd", banner() +
                             "extends RefCounted\n## All classes of the export. Preload this script to name them.\n\n" +
                             preloadsCode("sandtable.gd")});
    return all;
}

/// Godot goes through all of an enum's values wherever its type is named, which is slow for a large machine's.
bool GdScriptClasses::isPlainInt(Type type) const {
    constexpr int mostValues = 100;
    return isKind(type, TypeDefinition::Kind::Enum) && package()[type].owner != none &&
           valuesOf(type).size() > mostValues;
}

QString GdScriptClasses::print(const Expr& expression) {
    return expression.form == Form::Constant && isPlainInt(expression.type)
               ? QString::number(expression.constant.index())
               : ClassPrinter::print(expression);
}

QString GdScriptClasses::typeCode(Type type) {
    return isPlainInt(type) ? "int" : ClassPrinter::typeCode(type);
}

QString GdScriptClasses::referenceTo(Type type) {
    const int outer = package()[type].owner;
    if (outer != none)
        return outer == owner().enumIndex ? nameOf(type) : referenceTo(typeAt(outer)) + '.' + nameOf(type);
    const bool isEnum = isKind(type, TypeDefinition::Kind::Enum);
    noteUse(isEnum ? typeAt(nativesFile) : type);
    return (isEnum ? "Runtime." : "") + nameOf(type);
}

Spelling GdScriptClasses::spellingOf(Builtin which, const Expr& node) {
    const Type first = node.operands.empty() ? Type(Base::Nothing) : node.operands[0].type;
    const bool isCallback = isKind(first, TypeDefinition::Kind::Callback);
    const QString test = first == Base::Position ? "$(1)$.is_finite()" : isCallback ? "$(1)$.is_valid()" : "";
    const auto namesOfEnum = [&] {
        const Type type = node.operands.back().type;
        return referenceTo(type).chopped(nameOf(type).size()) + namesConstant(type);
    };
    switch (which) {
    case Builtin::This: return "self";
    case Builtin::New: return "$T$.new($all$)";
    case Builtin::NewList: return "[]";
    case Builtin::NewMap: return "{}";
    case Builtin::Lambda: {
        const Type result = node.operands.back().type;
        return "func($parameters$) -> " + typeCode(result) + (result == Base::Nothing ? ": $body$" : ": return $body$");
    }
    case Builtin::Invoke: return "$1$.call($rest$)";
    case Builtin::Length: return "float($1$.size())";
    case Builtin::Push: return "$1$.append($2$)";
    case Builtin::RemoveAt: return "$1$.remove_at(int($2$))";
    case Builtin::Has: return "$1$.has($2$)";
    case Builtin::Get: return "$1$[$2$]";
    case Builtin::Set: return "$1$[$2$] = $3$";
    case Builtin::Delete: return "Runtime.discard($1$.erase($2$))";
    case Builtin::Join: return {"$(1)$ + $(2)$", Operator::Add};
    case Builtin::IsMissing: return test.isEmpty() ? Spelling("$(1)$ == null", Operator::Equal) : "not " + test;
    case Builtin::Exists: return test.isEmpty() ? Spelling("$(1)$ != null", Operator::Equal) : test;
    case Builtin::Given: return "$1$";
    case Builtin::Named: return "(Runtime.enum_named(" + namesOfEnum() + ", $1$, $2$) as $E$)";
    case Builtin::Require: return {};
    case Builtin::NameOf: return namesOfEnum() + "[$1$]";
    case Builtin::Cos: return "cos($1$)";
    case Builtin::IsANumber: return "not is_nan($1$)";
    case Builtin::RandomFraction: return "Runtime.random_fraction()";
    case Builtin::TextOf: return "Runtime.text_of($1$)";
    case Builtin::NumberIn: return "Runtime.number_in($1$)";
    case Builtin::HeightOf: return "NAN";
    case Builtin::Raised: return "Runtime.raised($1$, $2$)";
    case Builtin::Refuse: break;
    }
    return "Runtime.refuse($1$)";
}

QString GdScriptClasses::listLiteral(Type /*type*/, const QStringList& elements) {
    return listCode("[", elements, "]");
}

/// With an underscore, Godot does not mind that it is unused.
QString GdScriptClasses::parameterCode(const Expr& parameter, bool isUsed) {
    return (isUsed ? "" : "_") + print(parameter) + ": " + typeCode(parameter.type);
}

QString GdScriptClasses::switchCode(const Statement& switching) {
    QString cases;
    for (const ir::Arm& arm : switching.arms)
        cases += print(arm.when) + ":\n" + indented(nested(arm.body));
    if (!switching.body.empty())
        cases += "_:\n" + indented(nested(switching.body));
    return "match " + print(switching.value) + ":\n" + indented(cases);
}

QString GdScriptClasses::docComment(const QString& text) {
    QString lines;
    for (const QString& line : linesOf(comment(text)))
        lines += '#' + line + '\n';
    return lines;
}

QString GdScriptClasses::preloadsCode(const QString& path, int base) {
    std::set<int> known = base == none ? std::set<int>() : m_preloaded[base];
    std::set<int> used = takeUsedTypes();
    used.insert(nativesFile);
    QString code;
    for (const int type : used)
        if (known.insert(type).second)
            code += "const " + (type == nativesFile ? "Runtime" : nameOf(typeAt(type))) + " := preload(" +
                    stringCode(relativePath(path, m_paths[type])) + ")\n";
    m_lastPreloaded = std::move(known);
    return code;
}

QString GdScriptClasses::namesConstant(Type enumeration) const {
    return inGodotsStyle(nameOf(enumeration), Naming::Constant) + "_NAMES";
}

QString GdScriptClasses::enumCode(Type type) {
    return docComment(package()[type].comment) + "enum " + nameOf(type) + ' ' + listCode("{ ", valuesOf(type), " }") +
           "\nconst " + namesConstant(type) +
           ": Array[String] = " + listCode("[", quoted(package()[type].values), "]") + "\n\n";
}

QString GdScriptClasses::fieldsCode(Type type) {
    QString code;
    for (const int index : membersOf(type, Symbol::Kind::Field)) {
        const Symbol& field = symbol(index);
        code += docComment(field.comment) + (field.isStatic ? "const " : "var ") + nameOf(index) + ": " +
                typeCode(field.type) + " = " + print(field.initial) + '\n';
    }
    return code;
}

QString GdScriptClasses::classCode(Type type) {
    const TypeDefinition& own = package()[type];
    const QString parameters = beginConstructor(type);
    const QString construction = constructionCode(type, [](const Symbol& /*field*/) { return false; });
    QString code;
    for (const Type inner : typesIn(type, TypeDefinition::Kind::Enum))
        code += enumCode(inner);
    for (const Type inner : typesIn(type, TypeDefinition::Kind::Record))
        code += "class " + nameOf(inner) + ":\n" +
                indented(package()[inner].members.empty() ? "pass" : fieldsCode(inner)) + '\n';
    code = (code + fieldsCode(type)).trimmed();
    if (!construction.isEmpty())
        code += "\n\n\nfunc _init(" + parameters + ") -> void:\n" + indented(construction).chopped(1);
    for (const int index : membersOf(type, Symbol::Kind::Method)) {
        const Symbol& method = symbol(index);
        const QString heading = (method.isStatic ? "static func " : "func ") + nameOf(index) + '(' +
                                parametersCode(index) + ") -> " + typeCode(method.type) + ":\n";
        code += "\n\n\n" + docComment(method.comment) + heading + indented(bodyCode(index)).chopped(1);
    }
    const QString path = pathOf(type);
    const QString preloads = preloadsCode(path, own.base);
    m_preloaded[type.enumIndex] = m_lastPreloaded;
    return "extends " + (own.base == none ? "RefCounted" : stringCode(relativePath(path, m_paths[own.base]))) + '\n' +
           docComment(own.comment) + '\n' + (preloads + '\n' + code).trimmed() + '\n';
}

QString relativePath(const QString& fromFile, const QString& toFile) {
    return QFileInfo('/' + fromFile).dir().relativeFilePath('/' + toFile);
}

QString withTabs(const QString& code) {
    static const QRegularExpression indentation("^(?: {4})+", QRegularExpression::MultilineOption);
    return withEachReplaced(code, indentation, [](const QRegularExpressionMatch& match) {
        return QString(match.capturedLength() / 4, '\t');
    });
}

std::unique_ptr<ClassPrinter> gdscriptClasses(const Package& package, const QString& /*nameSpace*/) {
    return std::make_unique<GdScriptClasses>(package);
}

} // namespace sandtable::codegen
