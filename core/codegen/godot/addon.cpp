#include "codegen/godot/addon.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "codegen/gdscript/gdscript_syntax.h"
#include "codegen/runtime_file.h"

#include "codegen/tuning.h"
#include <QRegularExpression>

namespace sandtable::codegen::godot {
namespace {

/// Those that a machine's node has before the document adds any.
Identifiers namesOfNode(const Whole& whole) {
    return Identifiers((wordsIn("gdscript/node_members.txt") + wordsIn("gdscript/global_functions.txt") +
                        membersOfScript("nodes/unit.gd", whole.records()) +
                        membersOfScript("machine_node.gd", whole.records()) +
                        QStringList{gdscriptKeywords, "script value state event"})
                           .join(' '));
}

void addProperties(const Addon& addon, const MachineClass& machine, MachineNode& node) {
    Identifiers& names = node.members;
    for (const int sender : machine.senders)
        names.fresh(addon.printer.nameOf(sender));
    for (const QString& name : addon.actionSignals)
        names.fresh(name);
    for (int index = 0; index < countOf(machine.program->parameters); ++index) {
        const engine::Datum& parameter = machine.program->parameters[index];
        const Base base = parameter.type.base;
        if (base == Base::Group || base == Base::Spots)
            continue;
        const QString wanted = snakeCase(Identifiers().fresh(parameter.name));
        const QString name = freshOr(names, wanted, wanted + "_parameter");
        node.properties.push_back({name, base == Base::Position ? names.fresh(name + "_place") : QString(),
                                   addon.whole.package[machine.parameters].members[index], &parameter});
    }
}

/// Also takes the names of the fixed classes.
Identifiers classNamesBeside(const QString& prefix) {
    Identifiers names(wordsIn("gdscript/global_types.txt").join(' ') + ' ' + gdscriptKeywords);
    for (const char* fixed : {"Crew", "Unit", "Body2D", "Map", "Token", "Item", "Zone"}) {
        if (!names.isFree(prefix + fixed))
            throw Error(Tr::tr("Choose another namespace, since Godot has a class named “%1”.").arg(prefix + fixed));
        names.fresh(prefix + fixed);
    }
    return names;
}

} // namespace

Addon addonOf(Whole& whole, GdScriptClasses& printer, const QString& nameSpace) {
    const QString prefix = nameSpace.isEmpty() ? "Sandtable" : capitalised(Identifiers().fresh(nameSpace));
    Addon addon{whole, printer, prefix, snakeCase(prefix)};
    Identifiers signalNames = namesOfNode(whole);
    for (const MachineClass& machine : whole.machines)
        for (const int sender : machine.senders)
            signalNames.of(printer.nameOf(sender));
    for (const int method : whole.package[whole.package.typeNamed("Host")].members)
        if (const classes::Symbol& action = whole.package.symbols[method];
            action.type == Base::Nothing && !action.tags.contains("task"))
            addon.actionSignals[method] = signalNames.fresh(printer.nameOf(method) + "_requested");
    Identifiers classNames = classNamesBeside(prefix);
    addon.machines.reserve(whole.machines.size());
    for (const MachineClass& machine : whole.machines) {
        const QString wanted = prefix + capitalised(Identifiers().fresh(machine.program->machine.name));
        addon.machines.push_back({freshOr(classNames, wanted, wanted + "Machine"),
                                  "nodes/" + printer.pathOf(machine.type),
                                  {},
                                  namesOfNode(whole)});
        addProperties(addon, machine, addon.machines.back());
    }
    return addon;
}

QString scriptFrom(const Addon& addon, const QString& path, QHash<QString, QString> values,
                   const QSet<QString>& features) {
    static const QRegularExpression beforeFunction(R"(\n\n+((?:#.*\n)*(?:static )?func ))");
    values.insert({{"Prefix", addon.prefix}, {"Folder", addon.folder}, {"Tuning", gdString(tuningFileName)}});
    const QString code = fillTemplate(runtimeFile("godot/" + path), values,
                                      addon.whole.records() ? features + QSet<QString>{"records"} : features);
    return addon.printer.comment(generatedFileNote) + withTabs(code).replace(beforeFunction, "\n\n\n\\1");
}

QStringList membersOfScript(const QString& path, bool records) {
    static const QRegularExpression ofRecorder(R"(^# \{\{if records\}\}$.*?^# \{\{end\}\}$)",
                                               QRegularExpression::MultilineOption |
                                                   QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression member(R"(^(?:@\S.*? |static )?(?:func|var|const|signal|enum) (\w+))",
                                           QRegularExpression::MultilineOption);
    QStringList names;
    const QString script = records ? runtimeFile("godot/" + path) : runtimeFile("godot/" + path).remove(ofRecorder);
    for (const QRegularExpressionMatch& match : member.globalMatch(script))
        names << match.captured(1);
    return names;
}

std::vector<int> leftToCharacter(const Addon& addon, const QSet<int>& methods) {
    const QStringList answered = membersOfScript("glue/node_host.gd");
    std::vector<int> left;
    std::ranges::copy_if(addon.whole.needs.required, std::back_inserter(left), [&](int method) {
        return methods.contains(method) && !answered.contains(addon.printer.nameOf(method));
    });
    return left;
}

QString freshOr(Identifiers& names, const QString& wanted, const QString& other) {
    return names.fresh(names.isFree(wanted) ? wanted : other);
}

std::vector<int> ownMethodsOf(const Addon& addon, const MachineClass& machine) {
    const classes::Package& package = addon.whole.package;
    const QSet<int> reached = reachedFrom(package, package[machine.type].members);
    std::vector<int> own;
    std::ranges::copy_if(package[package.typeNamed("Host")].members, std::back_inserter(own),
                         [&](int method) { return reached.contains(method); });
    return own;
}

} // namespace sandtable::codegen::godot
