#include "codegen/csharp/csharp_syntax.h"
#include "codegen/languages.h"
#include "codegen/printing/typed_printer.h"
#include "codegen/runtime_file.h"

namespace sandtable::codegen {
namespace {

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
            recordingCode("csharp/Recorder.cs") |
                QHash<QString, QString>{
                    {"banner", banner()},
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
                    {"saving",
                     enumsCode(fileAt("csharp/EnumSaving.cs")) + handlesCode(fileAt("csharp/HandleSaving.cs"))},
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
