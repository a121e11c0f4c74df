#pragma once

#include "codegen/gdscript/gdscript_classes.h"
#include "codegen/whole/whole.h"

/// The parts of a Godot 4 project. Their fixed text is in resources/runtimes/godot.
namespace sandtable::codegen::godot {

/// A machine's parameter, as its node shows it in the Inspector.
struct Property {
    QString name;
    QString placeName; ///< A position also has this one, for the name of a place.
    int field = none;  ///< Of the machine's record.
    const engine::Datum* parameter = nullptr;

    Base base() const { return parameter->type.base; }
};

struct MachineNode {
    QString className;
    QString path; ///< From the add-on's folder.
    std::vector<Property> properties;
    Identifiers members; ///< All that it has are taken.
};

/// What the parts have to agree on.
struct Addon {
    Whole& whole;
    GdScriptClasses& printer;
    QString prefix;
    QString folder;                    ///< In addons/.
    std::vector<MachineNode> machines; ///< In the document's order.
    QHash<int, QString> actionSignals; ///< By the host's method.
};

// addon.cpp

/// Gives out the names.
Addon addonOf(Whole& whole, GdScriptClasses& printer, const QString& nameSpace);
/// A script in resources/runtimes/godot, filled in, with the note that it is exported.
QString scriptFrom(const Addon& addon, const QString& path, QHash<QString, QString> values = {},
                   const QSet<QString>& features = {});
/// The functions, variables, constants and signals at the top level of such a script.
QStringList membersOfScript(const QString& path, bool records = false);
/// The host's methods among these that a character has to answer, since no node does.
std::vector<int> leftToCharacter(const Addon& addon, const QSet<int>& methods);
/// Takes the wanted name if it is free, or else one made from the other.
QString freshOr(Identifiers& names, const QString& wanted, const QString& other);

/// The host's methods for the inputs and actions of a machine's own.
std::vector<int> ownMethodsOf(const Addon& addon, const MachineClass& machine);

// character_host.cpp

/// The host that asks a character's script first.
QString characterHostCode(const Addon& addon);

// machine_node.cpp

QString machineNodeCode(const Addon& addon, int machine);

// scenario_scene.cpp

QString teamColorText(const Scenario& scenario, int team);
/// `files` has the scenes' file names, for all scenarios.
QString scenarioScene(const Addon& addon, const Document& document, int scenario, const QStringList& files);

} // namespace sandtable::codegen::godot
