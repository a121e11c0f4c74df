// ES modules in ECMAScript 2017.

#include "codegen/js/js_declarations.h"
#include "codegen/js/js_syntax.h"
#include "codegen/runtime_file.h"
#include "codegen/tuning.h"
#include "codegen/whole/folders.h"
#include <QCryptographicHash>
#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

using namespace classes;

/// What js/natives.js exports.
constexpr auto jsNatives = "given enumNamed requireValue hasKey heightOf raised refuse";

Dialect jsDialect() {
    Syntax syntax = jsSyntax();
    syntax.reserved = QString(jsKeywords) + " Number String " + jsNatives;
    syntax.forEachMember = "for (const $1$ of $2$) {";
    return {.syntax = syntax,
            .reservedTypes = "Record",
            .reservedMembers = "constructor prototype",
            .isTyped = false,
            .infinity = "Infinity",
            .notANumber = "NaN",
            .string = jsString};
}

class JsClasses : public ClassPrinter {
public:
    explicit JsClasses(const Package& package) : ClassPrinter(package, jsDialect()) {}

    std::vector<File> files() override {
        std::vector<File> all;
        QString index;
        for (const QString& file : fileNames()) {
            all.push_back({file + ".js", banner() + '\n' + fileCode(file)});
            index += "export * from \"./" + file + ".js\";\n";
        }
        const bool records = fileNames().contains(classes::recorderFile);
        if (records) {
            all.push_back({"reloading.js",
                           banner() + '\n' +
                               fillTemplate(runtimeFile("js/reloading.js"), {{"Tuning", jsString(tuningFileName)}})});
            index += "export * from \"./reloading.js\";\n";
        }
        all.push_back({"index.js", banner() + '\n' + index});
        if (records)
            versionImports(all);
        all.push_back({"index.d.ts", banner() + '\n' + typeScriptDeclarations(*this) +
                                         (records ? '\n' + runtimeFile("js/reloading.d.ts") : QString())});
        all.push_back(
            {"package.json", "{ \"type\": \"module\", \"main\": \"index.js\", \"types\": \"index.d.ts\" }\n", true});
        return all;
    }

    QString typeCode(Type type) override { return typeScriptType(*this, type); }

protected:
    Spelling spellingOf(Builtin which, const Expr& /*node*/) override {
        switch (which) {
        case Builtin::This: return "this";
        case Builtin::New: return "new $T$($all$)";
        case Builtin::NewList: return "[]";
        case Builtin::NewMap: return "Object.create(null)";
        case Builtin::Lambda: return "($parameters$) => $body$";
        case Builtin::Invoke: return "$1$($rest$)";
        case Builtin::Length: return "$1$.length";
        case Builtin::Push: return "$1$.push($2$)";
        case Builtin::RemoveAt: return "$1$.splice($2$, 1)";
        case Builtin::Has: return "hasKey($1$, $2$)";
        case Builtin::Get: return "$1$[$2$]";
        case Builtin::Set: return "$1$[$2$] = $3$";
        case Builtin::Delete: return "delete $1$[$2$]";
        case Builtin::Join: return {"$(1)$ + $(2)$", Operator::Add};
        case Builtin::IsMissing: return {"$(1)$ == null", Operator::Equal};
        case Builtin::Exists: return {"$(1)$ != null", Operator::Equal};
        case Builtin::Given: return "given($1$, $2$)";
        case Builtin::Named: return "enumNamed($E$, $1$, $2$)";
        case Builtin::Require: return "requireValue($E$, $1$)";
        case Builtin::NameOf: return "$1$";
        case Builtin::Cos: return "Math.cos($1$)";
        case Builtin::IsANumber: return "!Number.isNaN($1$)";
        case Builtin::RandomFraction: return "Math.random()";
        case Builtin::TextOf: return "String($1$)";
        case Builtin::NumberIn: return "Number($1$)";
        case Builtin::HeightOf: return "heightOf($1$)";
        case Builtin::Raised: return "raised($1$, $2$)";
        case Builtin::Refuse: break;
        }
        return "refuse($1$)";
    }

    QString listLiteral(Type /*type*/, const QStringList& elements) override { return listCode("[", elements, "]"); }

    QString referenceTo(Type type) override {
        noteUse(package()[type].owner == none ? type : typeAt(package()[type].owner));
        return typeCode(type);
    }

    QString recordLiteral(Type type) override {
        return "Object.seal(" + listCode("{ ", entriesOf(type, "$1$: $2$"), " }") + ')';
    }

private:
    /// A browser never imports one URL twice, so a newer export must have other ones.
    static void versionImports(std::vector<File>& files) {
        static const QRegularExpression import(R"(( from "\./\w+\.js)(";)$)", QRegularExpression::MultilineOption);
        QCryptographicHash version(QCryptographicHash::Sha256);
        for (const File& file : files)
            version.addData(file.text.toUtf8());
        for (File& file : files)
            file.text.replace(import, "\\1?v=" + version.result().left(4).toHex() + "\\2");
    }

    QString fileCode(const QString& file) {
        if (file == classes::recorderFile)
            return runtimeFile("js/recorder.js") + "\nexport { Recorder };\n";
        QString code;
        for (const Type type : typesIn(file, TypeDefinition::Kind::Enum))
            code +=
                comment(package()[type].comment) + "export const " + nameOf(type) + " = " + enumCode(type) + ";\n\n";
        for (const Type type : typesIn(file, TypeDefinition::Kind::Class))
            code += classCode(type);
        QMap<QString, QStringList> imports;
        for (const int type : takeUsedTypes())
            imports[package().types[type].file] << nameOf(typeAt(type));
        for (const QString& native : QString(jsNatives).split(' '))
            if (code.contains(native + '('))
                imports["runtime"] << native;
        imports.remove(file);
        QString head = file == "runtime" ? runtimeFile("js/natives.js") : QString();
        for (const auto [other, names] : imports.asKeyValueRange())
            head += "import " + listCode("{ ", names, " }") + " from \"./" + other + ".js\";\n";
        return head + '\n' + code.trimmed() + '\n';
    }

    QString enumCode(Type type) { return "Object.freeze(" + listCode("{ ", entriesOf(type, "$1$: $2$"), " }") + ')'; }

    QString classCode(Type type) {
        const int base = package()[type].base;
        const QString parameters = beginConstructor(type);
        const QString construction = constructionCode(type);
        QString methods = construction.isEmpty()
                              ? QString()
                              : "constructor(" + parameters + ") {\n" +
                                    indented((base == none ? "" : "super();\n") + construction) + "}\n\n";
        for (const int method : membersOf(type, Symbol::Kind::Method)) {
            const QString heading =
                (symbol(method).isStatic ? "static " : "") + nameOf(method) + '(' + parametersCode(method) + ") {\n";
            methods += comment(symbol(method).comment) + heading + indented(bodyCode(method)) + "}\n\n";
        }
        QString statics;
        for (const Type inner : typesIn(type, TypeDefinition::Kind::Enum))
            statics += typeCode(inner) + " = " + enumCode(inner) + ";\n";
        for (const int field : membersOf(type, Symbol::Kind::Field))
            if (symbol(field).isStatic)
                statics += comment(symbol(field).comment) + nameOf(type) + '.' + nameOf(field) + " = " +
                           print(symbol(field).initial) + ";\n";
        return comment(package()[type].comment) + "export class " + nameOf(type) +
               (base == none ? QString() : " extends " + referenceTo(typeAt(base))) + " {\n" +
               indented(methods.trimmed()) + "}\n" + statics + '\n';
    }
};

} // namespace

std::unique_ptr<ClassPrinter> jsClasses(const Package& package, const QString& /*nameSpace*/) {
    return std::make_unique<JsClasses>(package);
}

} // namespace sandtable::codegen
