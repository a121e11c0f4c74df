// The node that a designer puts under a character: a machine's parameters, signals and events in Godot's terms.

#include "base/lists.h"
#include "codegen/gdscript/gdscript_syntax.h"
#include "codegen/godot/addon.h"
#include "codegen/printing/text.h"

namespace sandtable::codegen::godot {
namespace {

using classes::Symbol;

constexpr auto propertyPattern = R"($note$
@export var $name$: $type$ = $value$:
    set(value):
        $name$ = value
        _apply_parameters()
)";

class MachineNodeWriter {
public:
    MachineNodeWriter(const Addon& addon, int machine)
        : m_addon(addon), m_package(addon.whole.package), m_printer(addon.printer),
          m_machine(addon.whole.machines[machine]), m_node(addon.machines[machine]),
          m_host(m_package.typeNamed("Host")), m_ownMethods(ownMethodsOf(addon, m_machine)) {}

    QString code() {
        m_printer.beginMethod(m_host);
        QString parameters;
        QString applying;
        for (const Property& property : m_node.properties) {
            parameters += declarationOf(property);
            applying += "machine.parameters." + m_printer.nameOf(property.field) + " = " + valueOf(property) + '\n';
        }
        QString senders;
        for (const int sender : m_machine.senders)
            senders += senderOf(sender);
        const Machine& machine = m_machine.program->machine;
        return scriptFrom(m_addon, "machine_node.gd",
                          {{"Class", m_node.className},
                           {"Logic", gdString(relativePath(m_node.path, m_printer.pathOf(m_machine.type)))},
                           {"Needs", needsCode()},
                           {"State", m_printer.isPlainInt(m_machine.states) ? "int" : "State"},
                           {"note", m_printer.docComment(noteOf(machine))},
                           {"signals", signalsCode()},
                           {"parameters", parameters},
                           {"applying", applying},
                           {"Defaults", indented(listCode("{ ", m_defaults, " }")).trimmed()},
                           {"senders", senders}},
                          machine.controls == Controls::Nothing ? QSet<QString>{"controlsNothing"} : QSet<QString>());
    }

private:
    QString noteOf(const Machine& machine) const {
        QString note = "Runs the machine “" + machine.name + "” for its parent.\n\n" + machine.note;
        QString own;
        for (const int method : m_ownMethods) {
            const QString& comment = m_package.symbols[method].comment;
            own += "\n[br]" + m_printer.signatureOf(method) + (comment.isEmpty() ? QString() : ": " + comment);
        }
        return own.isEmpty() ? note : note.trimmed() + "\n[br][br]The parent's script may answer:" + own;
    }

    QString needsCode() const {
        QStringList needs;
        for (const int method : leftToCharacter(m_addon, reachedFrom(m_package, m_package[m_machine.type].members)))
            needs << gdString(m_printer.signatureOf(method));
        return indented(listCode("[", needs, "]")).trimmed();
    }

    QString propertyCode(const QString& name, const QString& type, const QString& value, const QString& note) {
        m_defaults << gdString(name) + ": " + value;
        return filled(propertyPattern,
                      {{"name", name}, {"type", type}, {"value", value}, {"note", m_printer.docComment(note)}});
    }

    /// What is on the map goes by its name, which also finds it in another scene.
    QString declarationOf(const Property& property) {
        const Symbol& field = m_package.symbols[property.field];
        const Literal& first = property.parameter->initial;
        const QString named = gdString(std::holds_alternative<QString>(first) ? literalText(first) : QString());
        if (field.type == m_host)
            return propertyCode(property.name, "String", named, (field.comment + " By its name.").trimmed());
        const bool isPosition = property.base() == Base::Position;
        return propertyCode(property.name, m_printer.typeCode(field.type), m_printer.print(field.initial),
                            (field.comment + (isPosition ? " In the document's world units." : "")).trimmed()) +
               (isPosition ? propertyCode(property.placeName, "String", named,
                                          "The name of a node that gives " + property.name + " instead.")
                           : QString());
    }

    static QString valueOf(const Property& property) {
        if (property.base() == Base::Position)
            return numbered(R"($1$ if $2$ == "" else host.place($2$))", {property.name, property.placeName});
        if (property.base() == Base::Unit || property.base() == Base::Army)
            return (property.base() == Base::Unit ? "host.unit_named(" : "host.army_named(") + property.name + ')';
        return property.name;
    }

    /// As the game has it.
    QString typeOf(Type type) const {
        const bool isGroup =
            m_package.is(type, classes::TypeDefinition::Kind::List) && m_package[type].parts[0] == m_host;
        return type == m_host ? "Node" : isGroup ? "Array[Node]" : m_printer.typeCode(type);
    }

    /// None hides a member of the node.
    QStringList parameterNamesOf(const QStringList& wanted) const {
        Identifiers free = m_node.members;
        QStringList names;
        for (const QString& name : wanted) {
            const QString plain = snakeCase(Identifiers().fresh(name));
            names << freshOr(free, plain, "the_" + plain);
        }
        return names;
    }

    QString parametersCode(const Symbol& method, const QStringList& names) const {
        QStringList parameters;
        for (int index = 0; index < names.size(); ++index)
            parameters << names[index] + ": " + typeOf(method.parameters[index].type);
        return parameters.join(", ");
    }

    QString signalsCode() const {
        QString code;
        for (const int method : m_ownMethods) {
            if (!m_addon.actionSignals.contains(method))
                continue;
            const Symbol& action = m_package.symbols[method];
            const QStringList names = parameterNamesOf(m_printer.parameterNames(method));
            code += m_printer.docComment(("The machine does “" + action.name + "”. " + action.comment).trimmed()) +
                    "@warning_ignore(\"unused_signal\")\nsignal " + m_addon.actionSignals[method] +
                    (names.isEmpty() ? QString() : '(' + parametersCode(action, names) + ')') + '\n';
        }
        return code;
    }

    QString senderOf(int sender) const {
        const Symbol& method = m_package.symbols[sender];
        const auto event = std::ranges::find(m_machine.senders, sender) - m_machine.senders.begin();
        const engine::EventCode& code = m_machine.program->events[event];
        const QStringList names = parameterNamesOf(
            namesOf(std::span(m_machine.program->eventValues).subspan(code.values.first, code.values.count)));
        QStringList arguments;
        for (int index = 0; index < names.size(); ++index) {
            const Type type = method.parameters[index].type;
            arguments << (type == m_host           ? "_host_of(" + names[index] + ')'
                          : type == Base::Position ? "_in_world_units(" + names[index] + ')'
                                                   : names[index]);
        }
        return '\n' + m_printer.docComment("The event “" + code.name + "” is visible in the next think.") +
               numbered("func $1$($2$) -> void:\n    machine.$1$($3$)\n",
                        {m_printer.nameOf(sender), parametersCode(method, names), arguments.join(", ")});
    }

    const Addon& m_addon;
    const classes::Package& m_package;
    GdScriptClasses& m_printer;
    const MachineClass& m_machine;
    const MachineNode& m_node;
    Type m_host;
    std::vector<int> m_ownMethods;
    QStringList m_defaults; ///< An entry for each property so far.
};

} // namespace

QString machineNodeCode(const Addon& addon, int machine) {
    return MachineNodeWriter(addon, machine).code();
}

} // namespace sandtable::codegen::godot
