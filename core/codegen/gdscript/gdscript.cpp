#include "codegen/gdscript/gdscript_syntax.h"
#include "codegen/languages.h"
#include "codegen/printing/printer.h"
#include "codegen/runtime_file.h"

#include <QLocale>

namespace sandtable::codegen {
namespace {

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
            recordingCode("gdscript/recorder.gd") |
                QHash<QString, QString>{
                    {"banner", banner() + "#\n" + hostSummary([this](const QString& name) { return hostName(name); })},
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
