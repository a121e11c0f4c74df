#include "codegen/languages.h"
#include "codegen/printing/typed_printer.h"
#include "codegen/runtime_file.h"

namespace sandtable::codegen {
namespace {

constexpr auto csharpReserved =
    "abstract as base bool break byte case catch char checked class const continue decimal default delegate do "
    "double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface "
    "internal is lock long namespace new null object operator out override params private protected public readonly "
    "ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint "
    "ulong unchecked unsafe ushort using virtual void volatile while System UnityEngine List IList Dictionary "
    "IDictionary Queue IHost Active AllLeaves AllStates Equals Finalize GetHashCode GetType IsIn IsRegion Load "
    "MemberwiseClone NameOf NamesOf Never Next ParentOf Put RowOf Save Take ToString";

Spelling inCSharp(Foreign which) {
    switch (which) {
    case Foreign::Literal:
    case Foreign::RequireState: break;
    case Foreign::Given:
    case Foreign::GivenTime:
    case Foreign::Truth: return "$1$";
    case Foreign::IsANumber: return "!double.IsNaN($1$)";
    case Foreign::IsMissing: return "!$(1)$.Exists";
    case Foreign::Exists: return "$(1)$.Exists";
    case Foreign::IsSame: return "$1$.Equals($2$)";
    case Foreign::States: return "AllStates";
    case Foreign::Leaves: return "AllLeaves";
    case Foreign::ParentOf: return "ParentOf[(int)$1$]";
    case Foreign::KeyOf: return "$1$ + NameOf($2$)";
    case Foreign::KeyAt: return "$1$ + (int)$2$";
    case Foreign::IsSaved: return "IsSaved($1$, $2$)";
    case Foreign::Put:
    case Foreign::PutThing: return "Put($1$, $2$, $3$)";
    case Foreign::Take:
    case Foreign::TakeThing: return "Take($1$, $2$, $3$, $4$)";
    case Foreign::Refuse: return "RefuseWith($1$)";
    case Foreign::Sines: return "Sines";
    case Foreign::Holders: return "CountHolders($1$, ClaimKey($3$, null))";
    case Foreign::HoldersInTeam: return R"(CountHolders($1$, ClaimKey($3$, $4$ ?? "")))";
    case Foreign::AddHolder: return R"(AddHolder($1$, ClaimKey($3$, $4$ ?? ""), 1))";
    case Foreign::RemoveHolder: return R"(AddHolder($1$, ClaimKey($3$, $4$ ?? ""), -1))";
    }
    return {};
}

Syntax csharpSyntax() {
    return {.reserved = csharpReserved,
            .declare = "$3$ $1$ = $2$",
            .discard = "Discard($1$)",
            .forEachState = "foreach (State $1$ in $2$) {",
            // A foreach over an interface would allocate.
            .forEachMember = "for (int index = 0; index < $2$.Count; ++index) {\n    $3$ $1$ = $2$[index];",
            .never = "Never",
            .floor = "System.Math.Floor($1$)",
            .abs = "System.Math.Abs($1$)",
            .min = "System.Math.Min($1$, $2$)",
            .max = "System.Math.Max($1$, $2$)",
            .sqrt = "System.Math.Sqrt($1$)",
            .xOf = "$1$.X",
            .yOf = "$1$.Y",
            .pointAt = "new Position($1$, $2$)",
            .element = "$1$[(int)($2$)]",
            .newArray = "new $2$[$1$]",
            .random = "return dice.NextDouble();",
            .claims = "return sharedClaims;",
            .foreign = inCSharp};
}

/// Keeps to C# 4, which every Unity and Mono reads.
class CSharpPrinter : public TypedPrinter {
public:
    explicit CSharpPrinter(const Module& module)
        : TypedPrinter(module, csharpSyntax(),
                       {".", "string", "IList<$1$>", "SavedGame", "$2$[]", "IDictionary<string, object>"}) {
        for (const int sender : module.senders)
            functionName(sender);
    }

    QString file() {
        const auto table = [](const QString& name, const QStringList& states) {
            return "static readonly State[] " + name + " = " + listCode("{ ", states, " };") + '\n';
        };
        return fillTemplate(
            runtimeFile("csharp/Machine.cs"),
            {{"banner", banner()},
             {"Class", className()},
             {"types", enumsCode(pattern("public enum $Enum$ {\n    $values$\n}\n\n")) +
                           handlesCode(fileAt("csharp/Handle.cs"))},
             {"Name", stringCode(module().name)},
             {"host", hostMethodsCode("$note$\n$type$ $name$($parameters$);\n")},
             {"converters", thingsCode(pattern("public System.Func<$Thing$, $Thing$> $Kind$;\n"))},
             {"parameters", fieldsCode("parameters", publicField)},
             {"variables", fieldsCode("variables", publicField)},
             {"public", definitions([this](int index) { return isPublic(index); })},
             {"send", eventsCode("$pending$ |= name == $name$;\n", "if (name == $name$) $send$;\n")},
             {"private", movesCode(pattern("enum $Enum$ {\n    $values$\n}\n\n")) +
                             definitions([this](int index) { return !isPublic(index); })},
             {"saving", enumsCode(fileAt("csharp/EnumSaving.cs")) + handlesCode(fileAt("csharp/HandleSaving.cs"))},
             {"sines", sinesCode()},
             {"tables", tablesCode(table)},
             {"data", membersCode("$type$ $name$ = $value$;\n")}},
            features());
    }

    QString hostSkeleton(const QString& /*file*/) {
        setQualified(true);
        const auto body = std::bind_front(&CSharpPrinter::skeletonBody, this);
        return fillTemplate(runtimeFile("csharp/Host.cs"),
                            {{"banner", comment(hostBanner(module()))},
                             {"Class", className()},
                             {"methods", hostMethodsCode("$note$\n" + implementation() + '\n', body).trimmed()}},
                            features());
    }

    QString selfTest(const QString& /*file*/, const Tape& tape) {
        setQualified(true);
        const auto body = [&](const HostMethod& method, const QStringList& parameters) {
            const QString call = "this.Answer(" + (QStringList{stringCode(method.name)} + parameters).join(", ") + ')';
            const QString next = "return Next<" + typeCode(method.result) + ">(";
            if (method.role == Role::Claims)
                return QString("return this.sharedClaims;");
            if (method.role == Role::GetShared)
                return next + "this.shared.ContainsKey(name) ? RowOf(this.shared[name]) : RowOf(initial));";
            if (method.role == Role::SetShared)
                return "this.shared[name] = value;\n" + call + ';';
            return method.result == Base::Nothing ? call + ';' : next + call + ");";
        };
        const QString adds =
            handlesCode(pattern("if (value is $Thing$) return RowOf((($Thing$)value).Id);\n")) +
            enumsCode(pattern("if (value is $Enum$) return RowOf(" + className() + ".NameOf(($Enum$)value));\n"));
        const QString reads =
            handlesCode(pattern("if (type == typeof($Thing$)) return new $Thing$((long)Next<double>(row));\n")) +
            enumsCode(pattern("if (type == typeof($Enum$)) return Named<$Enum$>(row, " + className() + ".NameOf);\n"));
        return fillTemplate(
            runtimeFile("csharp/SelfTest.cs"),
            {{"banner", comment(selfTestBanner(module()) + "\n  " + className() + "SelfTest.Run();")},
             {"Class", className()},
             {"tape", flatTapeCode(tape, ", null,", "double.PositiveInfinity", "double.NaN")},
             {"adds", adds},
             {"reads", reads},
             {"methods", hostMethodsCode(implementation(), body)},
             {"sends",
              sendsCode("if (name == $name$) {\n    $reads$\n    machine.$method$($arguments$);\n    return;\n}\n",
                        "var $name$ = Next<$type$>(row);\n")},
             {"variables",
              variablesCode(
                  "if (whole[1].Equals($key$)) Check(RowOf(machine.$field$).SequenceEqual(row), $key$ + \" differs\");\n")}},
            features());
    }

protected:
    QString styled(const QString& name) const override { return capitalised(name); }
    QString privateName(const QString& name) const override { return '_' + name; }
    QString stringCode(const QString& text) const override { return quotedUtf16(text); }
    QString parameterCode(Type type, const QString& name) override { return typeCode(type) + ' ' + name; }

    QString parameterName(const QString& wanted, const QString& free) const override {
        const bool isKeyword = wanted.isLower() && free == wanted + '2' && !newScope().isFree(wanted);
        return isKeyword ? '@' + wanted : free;
    }

    QString thingCode(Type type, const QString& arguments) override {
        // The machine sets a group before it reads it.
        return expr::isList(type.base)
                   ? (isQualified() ? "new " + typeCode(expr::memberTypeOf(type.base)) + "[0]" : "null")
                   : "new " + typeCode(type) + '(' + arguments + ')';
    }

    QString heading(int index) override {
        QStringList parameters;
        for (const Expr& parameter : function(index).parameters)
            parameters << parameterCode(parameter.type, print(parameter));
        const QString access = isPublic(index) ? "public " : function(index).isPure ? "static " : "";
        return access + typeCode(function(index).result) + ' ' + callCode(index, parameters) + " {";
    }

private:
    static constexpr auto publicField = "public $type$ $name$ = $value$;\n";

    /// Explicit, so that no name of the designer's meets one of the class's own.
    QString implementation() const {
        return "$type$ " + className() + ".IHost.$name$($parameters$) {\n    $body$\n}\n";
    }
};

} // namespace

const Language csharp = printedBy<CSharpPrinter>({.isTyped = true});

} // namespace sandtable::codegen
