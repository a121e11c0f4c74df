// The host of a Godot node: each word that the machines use goes to the character's script, if that answers it.

#include "base/lists.h"
#include "codegen/godot/addon.h"
#include "codegen/printing/text.h"

namespace sandtable::codegen::godot {
namespace {

using classes::Symbol;
using TypeKind = classes::TypeDefinition::Kind;

constexpr auto hostScriptPath = "glue/character_host.gd";

constexpr auto overridePattern = R"(

func $name$($parameters$) -> $result$:
    $announcing$
    if _character.$test$:
        $asking$
    $otherwise$
)";

class CharacterHostWriter {
public:
    explicit CharacterHostWriter(const Addon& addon)
        : m_addon(addon), m_package(addon.whole.package), m_printer(addon.printer),
          m_host(m_package.typeNamed("Host")) {}

    QString code() {
        std::vector<int> roots = m_package[m_package.typeNamed("Body")].members;
        for (const MachineClass& machine : m_addon.whole.machines)
            std::ranges::copy(m_package[machine.type].members, std::back_inserter(roots));
        const QSet<int> reached = reachedFrom(m_package, roots);
        QString methods;
        for (const char* owner : {"Body", "Words", "Host"})
            for (const int member : m_package[m_package.typeNamed(owner)].members)
                if (reached.contains(member) && isForCharacter(member))
                    methods += overrideOf(member);
        return m_printer.comment(generatedFileNote) + "extends \"node_host.gd\"\n" +
               m_printer.docComment("Each word that the machines use goes to the character, if that answers it.") +
               '\n' + m_printer.preloadsCode(hostScriptPath, m_host.enumIndex) + withTabs(methods).mid(1);
    }

private:
    /// The rest serve the crew, or take what only the crew knows.
    bool isForCharacter(int member) const {
        const Symbol& method = m_package.symbols[member];
        const QStringList crews{"here", "locate", "positionOf", "me", "run", "removed", "tell", "tellAll"};
        return method.kind == Symbol::Kind::Method && method.access == classes::Access::Public &&
               (method.owner == m_host.enumIndex || !crews.contains(method.name));
    }

    /// A variable such as `target` or `home` seldom means what the word does.
    bool mayBeVariable(const Symbol& method) const {
        const QStringList words{"health", "maxHealth", "mana", "maxMana", "isStunned"};
        return method.parameters.empty() && method.type != Base::Nothing &&
               (method.owner == m_host.enumIndex || words.contains(method.name));
    }

    QString askingOf(const Symbol& method, const QString& question) {
        const Type type = method.type;
        if (type == Base::Nothing)
            return "_character.order(" + question + ')';
        if (m_package.is(type, TypeKind::Enum))
            return "return _character.ask_choice(" + question + ", " + QString::number(m_package[type].values.size()) +
                   ") as " + m_printer.typeCode(type);
        const bool isHeading = method.name == "heading" && method.owner != m_host.enumIndex;
        const QString what = type == Base::Bool                           ? "truth"
                             : type == Base::Number                       ? "number"
                             : type == Base::Text                         ? "text"
                             : type == Base::Position                     ? (isHeading ? "direction" : "position")
                             : type == m_host                             ? "unit"
                             : m_package[type].parts[0] == Base::Position ? "spots"
                                                                          : "units";
        return "return _character.ask_" + what + '(' + question + ')';
    }

    QString fallbackOf(int member, const QString& arguments) {
        const Symbol& method = m_package.symbols[member];
        const bool gives = method.type != Base::Nothing;
        if (!method.isAbstract || m_answered.contains(m_printer.nameOf(member)))
            return (gives ? "return super(" : "super(") + arguments + ')';
        return "_character.lacks(\"" + m_printer.signatureOf(member) + "\")" +
               (gives ? "\nreturn " + m_printer.print(classes::zeroOf(method.type)) : QString());
    }

    QString announcingOf(int member, const QString& arguments) const {
        static const QHash<QString, QString> ofWords{{"message", "said"}, {"hit", "struck"}};
        const Symbol& method = m_package.symbols[member];
        const QString name =
            method.owner == m_host.enumIndex ? m_addon.actionSignals.value(member) : ofWords.value(method.name);
        return name.isEmpty() ? name : "_character.announce(&\"" + name + "\", [" + arguments + "])";
    }

    QString overrideOf(int member) {
        const Symbol& method = m_package.symbols[member];
        // The document's own methods have names without an underscore, so no parameter hides one.
        QStringList names = m_printer.parameterNames(member);
        QStringList parameters;
        for (int index = 0; index < names.size(); ++index)
            parameters << names[index].prepend("_given_") + ": " + m_printer.typeCode(method.parameters[index].type);
        const QString arguments = names.join(", ");
        const QString word = "&\"" + m_printer.nameOf(member) + '"';
        const QString fallback = fallbackOf(member, arguments);
        return filled(overridePattern,
                      {{"name", m_printer.nameOf(member)},
                       {"parameters", parameters.join(", ")},
                       {"result", m_printer.typeCode(method.type)},
                       {"announcing", announcingOf(member, arguments)},
                       {"test", mayBeVariable(method) ? "knows(" + word + ')'
                                                      : "answers(" + word + ", " + QString::number(names.size()) + ')'},
                       {"asking", askingOf(method, word + ", [" + arguments + ']')},
                       {"otherwise", method.type == Base::Nothing ? "else:\n" + indented(fallback) : fallback}});
    }

    const Addon& m_addon;
    const classes::Package& m_package;
    GdScriptClasses& m_printer;
    Type m_host;
    QStringList m_answered = membersOfScript("glue/node_host.gd");
};

} // namespace

QString characterHostCode(const Addon& addon) {
    return CharacterHostWriter(addon).code();
}

} // namespace sandtable::codegen::godot
