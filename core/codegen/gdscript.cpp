#include "codegen/class_printer.h"
#include "codegen/gdscript_text.h"
#include "codegen/languages.h"

#include <QLocale>
#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

Syntax gdscriptSyntax() {
    using enum Primitive;
    return {.comment = "#",
            .terminator = {},
            .let = "var $1$ = $2$",
            .ifThen = "if $1$:",
            .elseIf = "elif $1$:",
            .otherwise = "else:",
            .whileDo = "while $1$:",
            .forEachState = "for $1$ in PARENT_OF:",
            .forEachMember = "for $1$ in _given($2$, []):",
            .end = {},
            .emptyBlock = "pass",
            .logicalOr = "or",
            .logicalAnd = "and",
            .logicalNot = "not ",
            .primitives = {{Never, "NEVER"},
                           {Abs, "abs($1$)"},
                           {Floor, "floor($1$)"},
                           {Choose, "($(2)$ if $(1)$ else $(3)$)"},
                           {Given, "_given($1$, $2$)"},
                           {IsMissing, "$1$ == null"},
                           {ParentOf, "PARENT_OF.get($1$, \"\")"},
                           {IsRegion, "REGIONS.has($1$)"},
                           {KeyOf, "$1$ + $2$"},
                           {IsSame, "_is_same($1$, $2$)"},
                           {IsSaved, "$1$.data.has($2$)"},
                           {Put, "_put($1$, $2$, $3$, $4$)"},
                           {PutThing, "_put_thing($1$, $2$, $3$, $4$)"},
                           {Take, "_take($1$, $2$, $3$, $4$)"},
                           {TakeThing, "_take_thing($1$, $2$, $5$)"},
                           {Refuse, "_refuse($1$)"},
                           {Defer, "_chosen.append($1$)"},
                           {FireChosen, "_fire_chosen()"}}};
}

QString snakeCase(QString name) {
    static const QRegularExpression hump("([a-z0-9])([A-Z])");
    return name.replace(hump, "\\1_\\2").toLower();
}

/// Godot 3 has no escape for what lies beyond 16 bits, so that stays as it is.
QString gdString(const QString& text) {
    return quotedUtf16(text, true);
}

/// Keeps to what Godot 3 and 4 share.
class GdScriptPrinter : public ClassPrinter {
public:
    explicit GdScriptPrinter(const Module& module)
        : ClassPrinter(module, gdscriptSyntax(), gdscriptReserved, Letters::Ascii), m_hostNames(newScope()) {
        for (const Function& function : module.functions)
            if (function.name.family <= Family::Public)
                members().fresh(snakeCase(function.name.verb));
        for (const HostMethod& method : distinctHostMethods())
            m_hostNames.of(method.name);
    }

    QString file() {
        QString parents;
        QStringList regions;
        for (const StateInfo& state : module().states) {
            parents += gdString(state.name) + ": " + gdString(state.parent) + ",\n";
            if (state.isRegion)
                regions << gdString(state.name);
        }
        QString send;
        for (const Function* function : functionsOf(Family::Receive)) {
            QStringList values;
            while (values.size() < std::ssize(function->parameters))
                values << QString("padded[%1]").arg(values.size());
            send +=
                "if event == " + gdString(function->name.subject) + ":\n" + indented(callCode(function->name, values));
        }
        QString setShared;
        for (const Function* function : functionsOf(Family::Share))
            setShared += "if key == " + gdString(function->name.subject) + ":\n" +
                         indented(callCode(function->name, {"value"}) + "\nreturn");
        return filled(
            gdscriptClass,
            {{"banner", banner() + "#\n" + hostSummary([this](const QString& name) { return m_hostNames.of(name); })},
             {"parents", parents},
             {"regions", regions.join(", ")},
             {"fields", fieldsCode()},
             {"public", definitions({Family::Public})},
             {"send", send.isEmpty() ? "pass" : "var padded = values.duplicate()\npadded.resize(16)\n" + send},
             {"name", gdString(module().name)},
             {"getShared", sharedReadsCode("if key == $name$:\n    return $question$\n")},
             {"setShared", setShared},
             {"things", module().uses(Primitive::PutThing) ? gdscriptThingSaving : ""},
             {"private",
              privateDefinitions() + definitions({Family::Receive}) +
                  dispatchers("func _$name$(state):\n    match state:\n        $cases$\n", "$state$:\n    $call$\n")}});
    }

    QString hostSkeleton() {
        const auto body = [&](const HostMethod& method, const QStringList& parameters) -> QString {
            if (method.role == Role::Random)
                return "return randi() % 1000000 / 1000000.0";
            if (method.role == Role::GetShared)
                return "return _shared.get(" + parameters[0] + ')';
            if (method.role == Role::SetShared)
                return "_shared[" + parameters[0] + "] = " + parameters[1];
            return method.result == Base::Nothing ? "pass" : "return " + print(module().zeroOf(method.result));
        };
        return filled(gdscriptHost, {{"banner", comment(hostBanner(module()))},
                                     {"shared", module().shares() ? "var _shared = {}" : ""},
                                     {"methods", hostMethods(" = null", body).trimmed()}});
    }

    QString selfTest(const Tape& tape) {
        const auto body = [&](const HostMethod& method, const QStringList& parameters) -> QString {
            if (method.role == Role::GetShared)
                return "return _shared.get(" + parameters[0] + ", " + parameters[2] + ')';
            const QString call =
                "return _answer([" + (QStringList{gdString(method.name)} + parameters).join(", ") + "])";
            return method.role == Role::SetShared ? "_shared[" + parameters[0] + "] = " + parameters[1] + '\n' + call
                                                  : call;
        };
        const auto value = [&](const TapeValue& one) -> QString {
            if (one.type == Base::Group)
                return '[' + memberList(one) + ']';
            if ((one.type == Base::Unit || one.type == Base::Army) && !isUnset(one.value))
                return literalText(one.value);
            return unusualNumber(one, "INF", "NAN").value_or(literalCode(one.value, one.type));
        };
        return filled(gdscriptSelfTest, {{"banner", comment(selfTestBanner(module()))},
                                         {"tape", tapeCode(tape, "[", "],", value)},
                                         {"methods", hostMethods(" = \"(left out)\"", body)}});
    }

protected:
    QString styled(const QString& name) const override { return snakeCase(name); }

    QString literalCode(const Literal& value, Type /*type*/) override {
        if (const auto* point = std::get_if<QPointF>(&value))
            return "Vector2(" + floatText(point->x()) + ", " + floatText(point->y()) + ')';
        if (const auto* amount = std::get_if<double>(&value))
            return std::abs(*amount) < 1e15 ? floatText(*amount)
                                            : QString::number(*amount, 'e', QLocale::FloatingPointShortest);
        if (const auto* words = std::get_if<QString>(&value))
            return gdString(*words);
        return isUnset(value) ? "null" : literalText(value);
    }

    static QString memberName(const QString& name) {
        return name == "parameters" || name == "variables" ? name : '_' + snakeCase(name);
    }

    QString fieldCode(const QString& group, const QString& name) override {
        return group.isEmpty() ? memberName(name) : memberName(group) + '[' + gdString(name) + ']';
    }

    QString cellCode(const QString& table, const Expr& state) override {
        return memberName(table) + '[' + print(state) + ']';
    }
    QString referenceCode(const FunctionName& name) override { return gdString('_' + methodName(name)); }
    QString dispatchCode(const QString& verb, const QString& state) override {
        return '_' + dispatcherName(verb) + '(' + state + ')';
    }
    QString heading(const Function& function) override {
        return "func " + callCode(function.name, parameterNames(function)) + ':';
    }

    QString callCode(const FunctionName& name, const QStringList& arguments) override {
        return (name.family == Family::Public ? "" : "_") + methodName(name) + '(' + arguments.join(", ") + ')';
    }

    QString hostCode(const Expr& call) override {
        const HostMethod& method = module().host[call.method];
        const QString code = "_host." + m_hostNames.of(method.name) + '(' + operands(call).join(", ") + ')';
        // A sensor may answer with an int or a StringName. Inputs and shared variables come with a fallback already.
        const bool needsType = method.role == Role::Sensor && call.type != Base::Bool && !engine::isOpaque(call.type);
        return needsType ? "_given(" + code + ", " + print(module().zeroOf(call.type)) + ')' : code;
    }

private:
    QString fieldsCode() {
        QString lines;
        for (const QString& group : groupsWithInterface()) {
            QString entries;
            for (const FieldCode& field : fieldsIn(group))
                entries += comment(field.note) + gdString(field.name) + ": " + print(field.initial) + ",\n";
            lines +=
                "var " + memberName(group) + (entries.isEmpty() ? " = {}\n" : " = {\n" + indented(entries) + "}\n");
        }
        for (const FieldCode& field : fieldsIn({}))
            lines += comment(field.note) + "var " + memberName(field.name) + " = " + print(field.initial) + '\n';
        for (const Expr& table : module().tables)
            lines += "var " + memberName(table.name) + " = {}\n";
        return lines;
    }

    /// `optional` follows each parameter that some call leaves out.
    QString hostMethods(const QString& optional,
                        const std::function<QString(const HostMethod&, const QStringList&)>& body) {
        QString methods;
        for (const HostMethod& method : distinctHostMethods()) {
            const QStringList names = newScope().freshAll(method.parameterNames);
            qsizetype required = names.size();
            for (const HostMethod& other : module().host)
                if (other.name == method.name)
                    required = std::min(required, other.parameterNames.size());
            QStringList parameters = names;
            for (; required < names.size(); ++required)
                parameters[required] += optional;
            methods += comment(method.note) + "func " + m_hostNames.of(method.name) + '(' + parameters.join(", ") +
                       "):\n" + indented(body(method, names)) + '\n';
        }
        return methods;
    }

    Identifiers m_hostNames;
};

} // namespace

const Language gdscript{
    [](const Module& module) { return GdScriptPrinter(module).file(); },
    [](const Module& module, const QString& /*file*/) { return GdScriptPrinter(module).hostSkeleton(); },
    [](const Module& module, const QString& /*file*/, const Tape& tape) {
        return GdScriptPrinter(module).selfTest(tape);
    }};

} // namespace sandtable::codegen
