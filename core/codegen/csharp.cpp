#include "codegen/csharp_text.h"
#include "codegen/languages.h"
#include "codegen/typed_printer.h"

namespace sandtable::codegen {
namespace {

Syntax csharpSyntax() {
    using enum Primitive;
    return {.let = "$3$ $1$ = $2$",
            .forEachState = "foreach (State $1$ in AllStates) {",
            .forEachMember = "foreach (Unit $1$ in $2$) {",
            .primitives = {{Never, "Never"},
                           {Abs, "System.Math.Abs($1$)"},
                           {Floor, "System.Math.Floor($1$)"},
                           {Choose, "($(1)$ ? $2$ : $3$)"},
                           {Given, "$1$"},
                           {IsMissing, "!$1$.Exists"},
                           {ParentOf, "ParentOf[(int)$1$]"},
                           {IsRegion, "IsRegion[(int)$1$]"},
                           {KeyOf, "$1$ + NameOf($2$)"},
                           {IsSame, "$1$.Equals($2$)"},
                           {IsSaved, "IsSaved($1$, $2$)"},
                           {Put, "Put($1$, $2$, $3$)"},
                           {PutThing, "Put($1$, $2$, $3$)"},
                           {Take, "Take($1$, $2$, $3$, $4$)"},
                           {TakeThing, "Take($1$, $2$, $3$, $4$)"},
                           {Refuse, "RefuseWith($1$)"},
                           {Defer, "chosen.Add($1$)"},
                           {FireChosen, "FireChosen()"}}};
}

/// Keeps to C# 4, which every Unity and Mono reads.
class CSharpPrinter : public TypedPrinter {
public:
    explicit CSharpPrinter(const Module& module) : TypedPrinter(module, csharpSyntax(), csharpReserved, ".") {}

    QString file() {
        nameSenders();
        const QString host = hostMethodsCode("$note$\n$type$ $name$($parameters$);\n");
        QString own = privateDefinitions() + dispatchers(csharpDispatcher, "case $state$: $call$; break;\n");
        if (module().uses(Primitive::FireChosen))
            own += csharpFireChosen;
        return filled(
            csharpClass,
            {{"banner", banner()},
             {"Class", className()},
             {"types", enumsCode("public enum $Enum$ {\n    $values$\n}\n\n") + handlesCode(csharpHandle) +
                           (usesType(Base::Position) ? csharpPosition : "")},
             {"name", stringCode(module().name)},
             {"host", host},
             {"converters", thingsCode("public System.Func<$Thing$, $Thing$> $thing$;\n")},
             {"parameters", fieldsCode("parameters", publicField)},
             {"variables", fieldsCode("variables", publicField)},
             {"public", definitions({Family::Public, Family::Receive})},
             {"send", eventsCode("$pending$ |= name == $name$;\n")},
             {"private", own},
             {"saving", enumsCode(csharpEnumSaving) + (thingsCode("$thing$").isEmpty() ? "" : csharpConverting) +
                            handlesCode(csharpHandleSaving) + (usesType(Base::Position) ? csharpPositionSaving : "")},
             {"allStates", statesCode("$state$,\n").section('\n', 1)},
             {"parents", statesCode("$parent$,\n")},
             {"regions", statesCode("$isRegion$, ").trimmed()},
             {"data", dataCode()}});
    }

    QString hostSkeleton() {
        setQualified(true);
        const auto body = [&](const HostMethod& method, const QStringList& /*parameters*/) -> QString {
            if (method.role == Role::Random)
                return "return dice.NextDouble();";
            if (method.role == Role::GetShared)
                return "return initial;";
            return method.result == Base::Nothing ? QString() : "return " + print(module().zeroOf(method.result)) + ';';
        };
        const bool draws = !module().hostName(Role::Random).isEmpty();
        return filled(csharpHost, {{"banner", comment(hostBanner(module()))},
                                   {"Class", className()},
                                   {"dice", draws ? "readonly System.Random dice = new System.Random();\n\n" : ""},
                                   {"methods", hostMethodsCode("$note$\n" + implementation() + '\n', body).trimmed()}});
    }

    QString selfTest(const Tape& tape) {
        nameSenders();
        setQualified(true);
        const auto body = [&](const HostMethod& method, const QStringList& parameters) {
            const QString call = "this.Answer(" + (QStringList{stringCode(method.name)} + parameters).join(", ") + ')';
            const QString next = "return Next<" + typeCode(method.result) + ">(";
            if (method.role == Role::GetShared)
                return next + "this.shared.ContainsKey(name) ? RowOf(this.shared[name]) : RowOf(initial));";
            if (method.role == Role::SetShared)
                return "this.shared[name] = value;\n" + call + ';';
            return method.result == Base::Nothing ? call + ';' : next + call + ");";
        };
        QString adds = handlesCode("if (value is $Thing$) return RowOf((($Thing$)value).Id);\n") +
                       enumsCode("if (value is $Enum$) return RowOf(" + className() + ".NameOf(($Enum$)value));\n");
        QString reads =
            handlesCode("if (type == typeof($Thing$)) return new $Thing$((long)Next<double>(row));\n") +
            enumsCode("if (type == typeof($Enum$)) return Named<$Enum$>(row, " + className() + ".NameOf);\n");
        const QHash<QString, QString> names{{"Class", className()}};
        if (usesType(Base::Position)) {
            adds += filled(csharpPositionAdd, names);
            reads += filled(csharpPositionRead, names);
        }
        if (usesType(Base::Group)) {
            adds += filled(csharpGroupAdd, names);
            reads += filled(csharpGroupRead, names);
        }
        return filled(
            csharpSelfTest,
            {{"banner", comment(selfTestBanner(module()) + "\n  " + className() + "SelfTest.Run();")},
             {"Class", className()},
             {"tape", flatTapeCode(tape, ", null,", "double.PositiveInfinity", "double.NaN")},
             {"adds", adds},
             {"reads", reads},
             {"methods", hostMethodsCode(implementation(), body)},
             {"sends", sendsCode("if (name == $name$) {\n    $reads$\n    machine.$method$($arguments$);\n}\n",
                                 "var $name$ = Next<$type$>(row);\n")},
             {"variables",
              variablesCode(
                  "if (whole[1].Equals($key$)) Check(RowOf(machine.$field$).SequenceEqual(row), $key$ + \" differs\");\n")}});
    }

protected:
    QString styled(const QString& name) const override { return capitalised(name); }
    QString cellCode(const QString& table, const Expr& state) override { return table + "[(int)" + print(state) + ']'; }
    QString referenceCode(const FunctionName& name) override { return methodName(name); }
    QString stringCode(const QString& text) const override { return quotedUtf16(text); }
    QString parameterCode(Type type, const QString& name) override { return typeCode(type) + ' ' + name; }

    QString thingCode(Type type, const QString& arguments) override {
        return type == Base::Group ? "new " + typeCode(Base::Unit) + "[0]"
                                   : "new " + typeCode(type) + '(' + arguments + ')';
    }

    QString plainTypeCode(Type type) const override {
        switch (type.base) {
        case Base::Bool: return "bool";
        case Base::Number: return "double";
        case Base::Text: return "string";
        case Base::Group: return "IList<$Unit$>";
        case savedType: return "SavedGame";
        default: return "void";
        }
    }

    QString heading(const Function& function) override {
        QStringList parameters;
        for (const Expr& parameter : function.parameters)
            parameters << parameterCode(parameter.type, parameter.name);
        const Family family = function.name.family;
        const QString access = family == Family::Public || family == Family::Receive ? "public "
                               : family == Family::Helper                            ? "static "
                                                                                     : "";
        return access + typeCode(function.result) + ' ' + methodName(function.name) + '(' + parameters.join(", ") +
               ") {";
    }

private:
    static constexpr auto publicField = "public $type$ $name$ = $value$;\n";

    /// Explicit, so that no name of the designer's meets one of the class's own.
    QString implementation() const {
        return "$type$ " + className() + ".IHost.$name$($parameters$) {\n    $body$\n}\n";
    }

    QString dataCode() {
        QString code = fieldsCode({}, "$type$ $name$ = $value$;\n");
        for (const Expr& table : module().tables)
            code += QString("readonly %1[] %2 = new %1[ParentOf.Length];\n").arg(typeCode(table.type), table.name);
        if (module().uses(Primitive::FireChosen))
            code += "readonly List<System.Action> chosen = new List<System.Action>();\n";
        for (const QString& group : module().groups())
            if (group != "parameters" && group != "variables")
                code += filled(
                    "\nsealed class $Group$ {\n    $fields$\n}\nreadonly $Group$ $group$ = new $Group$();\n",
                    {{"Group", capitalised(group)}, {"group", group}, {"fields", fieldsCode(group, publicField)}});
        return code;
    }
};

} // namespace

const Language csharp{
    [](const Module& module) { return CSharpPrinter(module).file(); },
    [](const Module& module, const QString& /*file*/) { return CSharpPrinter(module).hostSkeleton(); },
    [](const Module& module, const QString& /*file*/, const Tape& tape) {
        return CSharpPrinter(module).selfTest(tape);
    }};

} // namespace sandtable::codegen
