#include "codegen/languages.h"
#include "codegen/printing/printer.h"
#include "codegen/runtime_file.h"

#include <QLocale>
#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

/// Keywords and built-in functions of Godot 3 and 4, and the methods of an Object that a host must not replace.
constexpr auto gdscriptReserved =
    "and as assert await break breakpoint case class class_name const continue do elif else enum export extends "
    "false for func if in is master mastersync match namespace not null onready or pass preload puppet puppetsync "
    "remote remotesync return self setget signal slave static super switch sync tool trait true var void when while "
    "yield PI TAU INF NAN bool int float String Array Dictionary Object Color Vector2 Vector3 Rect2 Plane Quat "
    "Basis Transform abs acos asin atan atan2 ceil char clamp convert cos cosh decimals dectime ease exp floor fmod "
    "fposmod funcref hash len lerp load log max min ord posmod pow print printerr prints printt randf randi "
    "randomize range round seed sign sin sinh smoothstep sqrt stepify str tan tanh typeof weakref call connect "
    "disconnect free get new notification set tr enter_tree exit_tree";

/// Godot 3 has no static variables, and the hosts of other machines find this one too.
constexpr auto gdscriptClaims = R"(if not Engine.has_meta("claims"):
    Engine.set_meta("claims", {})
return Engine.get_meta("claims"))";

Spelling inGdScript(Foreign which) {
    switch (which) {
    case Foreign::Literal: break;
    case Foreign::Given: return "_given($1$, $2$)";
    case Foreign::GivenTime: return {"$1$ if $1$ else 0.0", Operator::Or};
    case Foreign::Truth: return {"true if $1$ else false", Operator::Or};
    case Foreign::IsANumber: return "not is_nan($1$)";
    case Foreign::IsMissing: return {"$(1)$ == null", Operator::Equal};
    case Foreign::Exists: return {"$(1)$ != null", Operator::Equal};
    case Foreign::IsSame: return "_is_same($1$, $2$)";
    case Foreign::States: return "STATES";
    case Foreign::Leaves: return "LEAVES";
    case Foreign::ParentOf: return "PARENTS[$1$]";
    case Foreign::RequireState:
        return "$1$ = str($1$)\nif not PARENTS.has($1$):\n    _refuse(\"there is no state \" + $1$)\n    return false";
    case Foreign::KeyOf: return "$1$ + $2$";
    case Foreign::KeyAt: return "$1$ + str(int($2$))";
    case Foreign::IsSaved: return "$1$.data.has($2$)";
    case Foreign::Put: return "_put($1$, $2$, $3$)";
    case Foreign::PutThing: return "_put_thing($1$, $2$, $3$, $4$)";
    case Foreign::Take: return "_take($1$, $2$, $3$, $4$)";
    case Foreign::TakeThing: return "_take_thing($1$, $2$, $5$)";
    case Foreign::Refuse: return "_refuse($1$)";
    case Foreign::Sines: return "SINES";
    case Foreign::Holders: return "float($1$.get(_claim_key($2$, $3$), []).size())";
    case Foreign::HoldersInTeam: return "float($1$.get(_claim_key($2$, $3$), []).count($4$))";
    case Foreign::AddHolder: return "_add_holder($1$, _claim_key($2$, $3$), $4$)";
    case Foreign::RemoveHolder: return "_remove_holder($1$, _claim_key($2$, $3$), $4$)";
    }
    return {};
}

Syntax gdscriptSyntax() {
    return {.reserved = gdscriptReserved,
            .letters = Letters::Ascii,
            .comment = "#",
            .terminator = {},
            .declare = "var $1$ = $2$",
            .discard = "_discard($1$)",
            .ifThen = "if $1$:",
            .elseIf = "elif $1$:",
            .otherwise = "else:",
            .whileDo = "while $1$:",
            .forEachState = "for $1$ in $2$:",
            .forEachMember = "for $1$ in _given($2$, []):",
            .end = {},
            .emptyBlock = "pass",
            .hasSwitch = false,
            .logicalOr = "or",
            .logicalAnd = "and",
            .logicalNot = "not ",
            .never = "NEVER",
            .choose = {"$(2)$ if $(1)$ else $(3)$", Operator::Or},
            .floor = "floor($1$)",
            .abs = "abs($1$)",
            .min = "_smaller($1$, $2$)",
            .max = "_larger($1$, $2$)",
            .sqrt = "sqrt($1$)",
            .xOf = "float($1$.x)",
            .yOf = "float($1$.y)",
            .pointAt = "Vector2($1$, $2$)",
            .element = "$1$[int($2$)]",
            .newArray = "_new_array($1$)",
            .claimsType = "Dictionary",
            .random = "return randi() % 1000000 / 1000000.0",
            .getShared = "return _shared.get($1$)",
            .setShared = "_shared[$1$] = $2$",
            .claims = gdscriptClaims,
            .foreign = inGdScript};
}

QString snakeCase(QString name) {
    static const QRegularExpression hump("([a-z0-9])([A-Z])");
    return name.replace(hump, "\\1_\\2").toLower();
}

/// Godot 3 has no escape for what lies beyond 16 bits, so that stays as it is.
QString gdString(const QString& text) {
    return quotedUtf16(text, true);
}

QString gdEntry(const QString& name, const QString& value) {
    return gdString(name) + ": " + value;
}

bool isNodesOwn(const QString& name) {
    static const QStringList members = wordsIn("gdscript/node_members.txt");
    return members.contains(name);
}

bool mentions(const Block& block, const Expr& variable) {
    bool found = false;
    ir::forEachExpr(block, [&](const Expr& node) { found |= isSamePlace(node, variable); });
    return found;
}

/// Keeps to what Godot 3 and 4 share.
class GdScriptPrinter : public Printer {
public:
    explicit GdScriptPrinter(const Module& module) : Printer(module, gdscriptSyntax()), m_hostNames(newScope()) {
        for (const HostMethod& method : distinctHostMethods())
            m_hostNames.of(method.name);
    }

    QString file() {
        QString send;
        for (const int sender : module().senders) {
            QStringList values;
            while (values.size() < std::ssize(function(sender).parameters))
                values << QString("padded[%1]").arg(values.size());
            send += "if event == " + gdString(module().program->events[function(sender).subject].name) + ":\n" +
                    indented(callCode(sender, values));
        }
        QSet<QString> needed = features();
        if (std::ranges::any_of(module().host,
                                [this](const HostMethod& method) { return isNodesOwn(m_hostNames.of(method.name)); }))
            needed << "aliases";
        return fillTemplate(
            runtimeFile("gdscript/machine.gd"),
            {{"banner", banner() + "#\n" + hostSummary([this](const QString& name) { return hostName(name); })},
             {"tables", "const STATES = " + listCode("[", statesCode(false), "]") +
                            "\nconst LEAVES = " + listCode("[", statesCode(true), "]") +
                            "\nconst PARENTS = " + listCode("{", parentEntries(gdEntry), "}")},
             {"sines", sinesCode()},
             {"fields", fieldsCode()},
             {"public", definitions([this](int index) { return isInterface(index); })},
             {"send", send},
             {"Name", gdString(module().name)},
             {"getShared", sharedCode("if key == $name$:\n    return $question$\n")},
             {"setShared", sharedCode("if key == $name$:\n    $write$\n    return\n")},
             {"private", definitions([this](int index) { return !isInterface(index); })}},
            needed);
    }

    QString hostSkeleton(const QString& /*file*/) {
        const auto body = std::bind_front(&GdScriptPrinter::skeletonBody, this);
        return fillTemplate(
            runtimeFile("gdscript/host.gd"),
            {{"banner", comment(hostBanner(module()))}, {"methods", hostMethods(" = null", body).trimmed()}},
            features());
    }

    QString selfTest(const QString& /*file*/, const Tape& tape) {
        const auto body = [&](const HostMethod& method, const QStringList& parameters) -> QString {
            if (method.role == Role::Claims)
                return "return _claims";
            if (method.role == Role::GetShared)
                return "return _shared.get(" + parameters[0] + ", " + parameters[2] + ')';
            const QString call =
                "return _answer([" + (QStringList{gdString(method.name)} + parameters).join(", ") + "])";
            return method.role == Role::SetShared ? "_shared[" + parameters[0] + "] = " + parameters[1] + '\n' + call
                                                  : call;
        };
        const TapeSpelling value = [&](const TapeValue& one) -> QString {
            if (expr::isList(one.type.base))
                return '[' + memberList(one, value) + ']';
            if ((one.type == Base::Unit || one.type == Base::Army) && !isUnset(one.value))
                return literalText(one.value);
            return unusualNumber(one, "INF", "NAN").value_or(literalCode(one.value, one.type));
        };
        return fillTemplate(runtimeFile("gdscript/self_test.gd"),
                            {{"banner", comment(selfTestBanner(module()))},
                             {"tape", tapeCode(tape, "[", "],", value)},
                             {"methods", hostMethods(" = \"(left out)\"", body)}},
                            features());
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

    QString privateName(const QString& name) const override { return '_' + snakeCase(name); }
    QString memberCode(const QString& identifier) override { return identifier; }
    QString entryCode(const FieldCode& field) override {
        return groupName(field.group) + '[' + gdString(field.name) + ']';
    }

    /// With an underscore, Godot does not mind that a parameter of the designer's is unused.
    QString heading(int index) override {
        QStringList names = parameterNames(index);
        for (int at = 0; at < names.size() && function(index).role == ir::Role::OwnFunction; ++at)
            if (!mentions(function(index).body, function(index).parameters[at]))
                names[at].prepend('_');
        return "func " + callCode(index, names) + ':';
    }

    QString callCode(int index, const QStringList& arguments) override {
        return (isInterface(index) ? "" : "_") + functionName(index) + '(' + arguments.join(", ") + ')';
    }

    QString hostCode(const Expr& call) override {
        const HostMethod& method = module().host[call.index];
        const QString plain = m_hostNames.of(method.name);
        const QString either = "_either(" + gdString(hostName(method.name)) + ", " + gdString(plain) + ')';
        const QString code = isNodesOwn(plain) ? "_host.call(" + (QStringList{either} + operands(call)).join(", ") + ')'
                                               : "_host." + plain + '(' + operands(call).join(", ") + ')';
        // A sensor may answer with an int or a StringName. Inputs and shared variables come with a fallback already.
        const bool needsType = method.role == Role::Sensor && call.type != Base::Bool && !engine::isOpaque(call.type);
        return needsType ? "_given(" + code + ", " + zeroCode(call.type) + ')' : code;
    }

private:
    /// A node cannot have a method of the same name as one of its own members.
    QString hostName(const QString& name) {
        const QString plain = m_hostNames.of(name);
        return isNodesOwn(plain) ? m_hostNames.of("alias " + name, plain + '_') : plain;
    }

    /// With an underscore, Godot does not mind that they are unused, and they hide nothing.
    QStringList hostParameters(const HostMethod& method) const {
        QStringList names =
            newScope(QString(module().hasClaims() ? "claims " : "") + "shared calls failure same part answer check")
                .freshAll(method.parameterNames);
        for (QString& name : names)
            name = '_' + name + (isNodesOwn('_' + name) || name == "init" ? "_" : "");
        return names;
    }

    QString groupName(const QString& group) const {
        return group == "parameters" || group == "variables" ? group : privateName(group);
    }

    QString fieldsCode() {
        QString lines;
        for (const auto& [group, entries] : groupsCode(gdEntry))
            lines += "var " + groupName(group) + " = " + listCode("{", entries, "}") + '\n';
        for (const Member& member : privateMembers())
            lines += "var " + member.identifier + " = " + member.initial + '\n';
        return lines;
    }

    /// `optional` follows each parameter that some call leaves out.
    QString hostMethods(const QString& optional,
                        const std::function<QString(const HostMethod&, const QStringList&)>& body) {
        QString methods;
        for (const HostMethod& method : distinctHostMethods()) {
            const QStringList names = hostParameters(method);
            qsizetype required = names.size();
            for (const HostMethod& other : module().host)
                if (other.name == method.name)
                    required = std::min(required, other.parameterNames.size());
            QStringList parameters = names;
            for (; required < names.size(); ++required)
                parameters[required] += optional;
            methods += comment(method.note) + "func " + hostName(method.name) + '(' + parameters.join(", ") + "):\n" +
                       indented(body(method, names)) + '\n';
        }
        return methods;
    }

    Identifiers m_hostNames;
};

} // namespace

const Language gdscript = printedBy<GdScriptPrinter>({.stopsAtErrors = false, .hasFloatPositions = true});

} // namespace sandtable::codegen
