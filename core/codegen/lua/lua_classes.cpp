// Lua 5.1 to 5.4 and LuaJIT. The files put their classes into one table, which init.lua gives.

#include "base/lists.h"
#include "codegen/lua/lua_syntax.h"
#include "codegen/runtime_file.h"
#include "codegen/tuning.h"
#include "codegen/whole/folders.h"
#include "compiler/ir/build.h"

namespace sandtable::codegen {
namespace {

using namespace classes;

Dialect luaDialect() {
    Syntax syntax = luaSyntax();
    syntax.reserved = QString(luaKeywords) + " self sandtable math table ipairs";
    syntax.forEachMember = "for _, $1$ in ipairs($2$) do";
    return {.syntax = syntax,
            .reservedMembers = "new init",
            .method = "$1$:$2$($3$)",
            .isTyped = false,
            .missing = "nil",
            .missingPosition = "nil",
            .infinity = "math.huge",
            .notANumber = "(0 / 0)",
            .string = luaString};
}

class LuaClasses : public ClassPrinter {
public:
    explicit LuaClasses(const Package& package) : ClassPrinter(package, luaDialect()) {}

    std::vector<File> files() override {
        std::vector<File> all;
        QString others;
        for (const QString& file : fileNames()) {
            all.push_back({file + ".lua", banner() + '\n' + fileCode(file)});
            others += file == "runtime" ? QString() : "require(folder .. \"" + file + "\")\n";
        }
        if (fileNames().contains(classes::recorderFile)) {
            QStringList modules;
            for (const QString& file : fileNames() + QStringList{"init", "reloading"})
                modules << '[' + stringCode(file) + "] = true";
            all.push_back(
                {"reloading.lua",
                 banner() + '\n' +
                     fillTemplate(runtimeFile("lua/reloading.lua"),
                                  {{"Tuning", stringCode(tuningFileName)},
                                   {"Modules", indented(listCode("({ ", modules, " })"), "            ").trimmed()}})});
            others += "require(folder .. \"reloading\")\n";
        }
        all.push_back({"init.lua", banner() + fillTemplate(runtimeFile("lua/init.lua"), {{"requires", others}})});
        return all;
    }

protected:
    Spelling spellingOf(Builtin which, const Expr& node) override {
        switch (which) {
        case Builtin::This: return "self";
        case Builtin::New: return "$T$.new($all$)";
        case Builtin::NewList:
        case Builtin::NewMap: return "{}";
        case Builtin::Lambda:
            return node.operands.back().type == Base::Nothing ? "function($parameters$) $body$ end"
                                                              : "function($parameters$) return $body$ end";
        case Builtin::Invoke: return "$1$($rest$)";
        case Builtin::Length: return "#$1$";
        case Builtin::Push: return "$1$[#$1$ + 1] = $2$";
        case Builtin::RemoveAt: return "table.remove($1$, $2$ + 1)";
        case Builtin::Has: return {"$1$[$2$] ~= nil", Operator::Equal};
        case Builtin::Get: return "$1$[$2$]";
        case Builtin::Set: return "$1$[$2$] = $3$";
        case Builtin::Delete: return "$1$[$2$] = nil";
        case Builtin::Join: return "$(1)$ .. $(2)$";
        case Builtin::IsMissing: return {"$(1)$ == nil", Operator::Equal};
        case Builtin::Exists: return {"$(1)$ ~= nil", Operator::Equal};
        case Builtin::Given: return "sandtable.given($1$, $2$)";
        case Builtin::Named: return "sandtable.enumNamed($E$, $1$, $2$)";
        case Builtin::Require: return "sandtable.requireValue($E$, $1$)";
        case Builtin::NameOf: return "$1$";
        case Builtin::Cos: return "math.cos($1$)";
        case Builtin::IsANumber: return "sandtable.isANumber($1$)";
        case Builtin::RandomFraction: return "math.random()";
        case Builtin::TextOf: return "sandtable.textOf($1$)";
        case Builtin::NumberIn: return "(tonumber($1$) or 0 / 0)";
        case Builtin::HeightOf: return "($1$.z or 0 / 0)";
        case Builtin::Raised: return "sandtable.raised($1$, $2$)";
        case Builtin::Refuse: break;
        }
        return "sandtable.refuse($1$)";
    }

    QString recordLiteral(Type type) override {
        QStringList names;
        std::ranges::transform(package()[type].members, std::back_inserter(names),
                               [this](int field) { return nameOf(field); });
        return "sandtable.record(" + stringCode(nameOf(type)) + ", " + listCode("{ ", quoted(names), " }") + ", " +
               listCode("{ ", entriesOf(type, "$1$ = $2$"), " }") + ')';
    }

    QString listLiteral(Type /*type*/, const QStringList& elements) override { return listCode("{ ", elements, " }"); }

    /// Never a local, of which a file can have only 200.
    QString referenceTo(Type type) override {
        if (package()[type].owner != none)
            return referenceTo(typeAt(package()[type].owner)) + '.' + nameOf(type);
        return "sandtable." + nameOf(type);
    }

    /// Many arms that each call a method are looked up in a table.
    QString switchCode(const Statement& switching) override {
        const auto callsOwn = [](const ir::Arm& arm) {
            const Expr& call = arm.body.size() == 1 ? arm.body[0].value : arm.when;
            return call.form == Form::Call && arm.body[0].does == Does::Evaluate && call.operands.size() == 1 &&
                   builtinOf(call.operands[0]) == Builtin::This;
        };
        if (countOf(switching.arms) <= mostArmsInAChain || !std::ranges::all_of(switching.arms, callsOwn))
            return ClassPrinter::switchCode(switching);
        QStringList entries;
        for (const ir::Arm& arm : switching.arms)
            entries << '[' + print(arm.when) + "] = " + referenceTo(owner()) + '.' + nameOf(arm.body[0].value.index);
        m_switches << listCode("{ ", entries, " }");
        const QString found = "SWITCHES[" + QString::number(m_switches.size()) + "][" + print(switching.value) + ']';
        return branchesCode({{found, found + "(self)\n"}}, nested(switching.body));
    }

private:
    QString fileCode(const QString& file) {
        QString code;
        QStringList needed{"runtime"};
        for (const Type type : typesIn(file, TypeDefinition::Kind::Enum))
            code += enumCode(type);
        for (const Type type : typesIn(file, TypeDefinition::Kind::Class)) {
            code += classCode(type);
            if (const int base = package()[type].base; base != none && !needed.contains(package().types[base].file))
                needed << package().types[base].file;
        }
        if (file == classes::recorderFile)
            code = runtimeFile("lua/recorder.lua") + "\nsandtable.Recorder = Recorder";
        if (file == "runtime")
            return fillTemplate(runtimeFile("lua/natives.lua"), {{"code", code}, {"AllDigits", stringCode("%.17g")}});
        needed.removeAll(file);
        QString head = "local folder = (...):match(\"(.-)[^./]*$\")\nlocal sandtable = ";
        for (const QString& other : std::as_const(needed))
            head += "require(folder .. \"" + other + "\")\n";
        return head + '\n' + code.trimmed() + '\n';
    }

    QString enumCode(Type type) {
        return comment(package()[type].comment) + referenceTo(type) + " = sandtable.enum(" + stringCode(nameOf(type)) +
               ", " + listCode("{ ", entriesOf(type, "$1$ = $2$"), " }") + ")\n\n";
    }

    QString classCode(Type type) {
        const QString name = referenceTo(type);
        const int base = package()[type].base;
        beginMethod(type);
        QString head = comment(package()[type].comment) + name + " = sandtable.class(" +
                       (base == none ? QString() : referenceTo(typeAt(base))) + ")\n\n";
        for (const Type inner : typesIn(type, TypeDefinition::Kind::Enum))
            head += enumCode(inner);
        for (const int field : membersOf(type, Symbol::Kind::Field))
            if (symbol(field).isStatic)
                head += comment(symbol(field).comment) + name + '.' + nameOf(field) + " = " +
                        print(symbol(field).initial) + "\n\n";
        QString methods = constructorCode(type);
        for (const int method : membersOf(type, Symbol::Kind::Method)) {
            const QString heading = "function " + name + (symbol(method).isStatic ? '.' : ':') + nameOf(method) + '(' +
                                    parametersCode(method) + ")\n";
            methods += comment(symbol(method).comment) + heading + indented(bodyCode(method)) + "end\n\n";
        }
        const QStringList tables = std::exchange(m_switches, {});
        return tables.isEmpty()
                   ? head + methods
                   : head + "local SWITCHES\n\n" + methods + "SWITCHES = " + listCode("{ ", tables, " }") + "\n\n";
    }

    QString constructorCode(Type type) {
        const QString parameters = beginConstructor(type);
        const int base = package()[type].base;
        const QString body = constructionCode(type);
        if (body.isEmpty())
            return {};
        return "function " + referenceTo(type) + ":init(" + parameters + ")\n" +
               indented((base == none ? QString() : referenceTo(typeAt(base)) + ".init(self)\n") + body) + "end\n\n";
    }

    QStringList m_switches;
};

} // namespace

std::unique_ptr<ClassPrinter> luaClasses(const Package& package, const QString& /*nameSpace*/) {
    return std::make_unique<LuaClasses>(package);
}

} // namespace sandtable::codegen
