#include "edits/rename.h"

#include "base/lists.h"
#include "base/tr.h"
#include "edits/replacing.h"
#include "edits/trial_names.h"
#include "vocabulary/scope.h"

namespace sandtable::edits {
namespace {

using expr::Refers;
using expr::SymbolKind;

void forEachDeclaration(Machine& machine, const std::function<void(Declaration&)>& visit) {
    for (QList<Declaration>* list : {&machine.parameters, &machine.variables, &machine.inputs})
        std::ranges::for_each(*list, visit);
    for (Action& action : machine.actions)
        std::ranges::for_each(action.parameters, visit);
    for (Event& event : machine.events)
        std::ranges::for_each(event.parameters, visit);
}

void forEachAgentOf(QList<Scenario>& scenarios, const QString& machine, const std::function<void(Piece&)>& visit) {
    for (Scenario& scenario : scenarios)
        for (Piece& piece : scenario.pieces)
            if (piece.machine == machine)
                visit(piece);
}

/// In the declarations of these types, and in what agents override them with.
void replaceValues(Machine& machine, QList<Scenario>& scenarios, const QStringList& types, const QString& from,
                   const QString& to) {
    forEachDeclaration(machine, [&](Declaration& declaration) {
        if (types.contains(declaration.type) && declaration.value == Literal(from))
            declaration.value = to;
    });
    forEachAgentOf(scenarios, machine.name, [&](Piece& piece) {
        for (const Declaration& parameter : std::as_const(machine.parameters))
            if (types.contains(parameter.type) && piece.parameters.value(parameter.name) == Literal(from))
                piece.parameters[parameter.name] = to;
    });
}

/// Visits each state of the document that has this machine inside.
void forEachUse(Document& document, const QString& machine, const std::function<void(Machine&, StateId)>& visit) {
    for (Machine& user : document.machines)
        for (const StateId state : statesInside(user))
            if (user.states[state].machine == machine)
                visit(user, state);
}

/// Where machines name a state, or one inside it, by its qualified name: "Phase 2/Chase".
void replaceQualified(Document& document, Machine& machine, const QString& from, const QString& to, int depth = 0) {
    const auto followed = [&](const QString& name) {
        const QString lead = name.startsWith(donePrefix) ? donePrefix.toString() : QString();
        const QString state = name.mid(lead.size());
        const bool isMeant = state.startsWith(from + '/') || (depth > 0 && state == from);
        return isMeant && findState(machine, state) == noId ? lead + to + state.mid(from.size()) : name;
    };
    replaceInSources(machine, namesOf(document.kinds),
                     [&](const Site&, const expr::Node& tree, std::vector<Replacement>& found) {
                         forEachReference(tree, [&](Refers what, const expr::Node& text) {
                             if (what == Refers::State && followed(text.text) != text.text)
                                 found.push_back({text.span, expr::quoted(followed(text.text))});
                         });
                     });
    for (const TransitionId id : allTransitions(machine)) {
        Transition transition = machine.transitions[id];
        transition.unknownTarget = followed(transition.unknownTarget);
        if (transition.on.startsWith(donePrefix))
            transition.on = followed(transition.on);
        if (transition != machine.transitions[id])
            machine.transitions.edit(id) = transition;
    }
    // A name is seldom reached through more machines than this, and machines that include each other must end.
    constexpr int deepest = 3;
    if (depth < deepest)
        forEachUse(document, machine.name, [&](Machine& user, StateId host) {
            const QString prefix = user.states[host].name + '/';
            replaceQualified(document, user, prefix + from, prefix + to, depth + 1);
        });
}

/// In the arguments that are given to a machine, and in those with which it hands its parameter on.
void replaceArguments(Document& document, Machine& machine, const QString& from, const QString& to) {
    forEachUse(document, machine.name, [&](Machine& user, StateId host) {
        if (QMap<QString, Literal>& arguments = user.states.edit(host).arguments; arguments.contains(from))
            arguments.insert(to, arguments.take(from));
    });
    for (const StateId state : statesInside(machine))
        for (const QString& parameter : machine.states[state].arguments.keys(Literal(from)))
            machine.states.edit(state).arguments[parameter] = to;
}

void renameState(Machine& machine, const QStringList& kinds, StateId state, const QString& name) {
    const QString old = machine.states[state].name;
    replaceReferences(machine, kinds, Refers::State, old, name);
    replaceEvent(machine, kinds, doneEvent(old), doneEvent(name));
    rewriteFurtherTargets(machine, [&](const QString& target) { return target == old ? name : target; });
    machine.states.edit(state).name = name;
    // What named a missing state may have found it now, as it would after saving and opening.
    for (const TransitionId id : allTransitions(machine))
        if (machine.transitions[id].unknownTarget == name) {
            machine.transitions.edit(id).target = state;
            machine.transitions.edit(id).unknownTarget.clear();
        }
}

/// The built-in words and enum values that the machine uses, which a name of its own would hide, and the parameters
/// of actions that would hide that name.
QSet<QString> wordsUsed(const Machine& machine, const QStringList& kinds, Item except) {
    const MachineScope scope(machine, kinds);
    QSet<QString> used;
    forEachSource(machine, [&](const Site& site, const QString& source) {
        const Checked checked = scope.check(site, source);
        expr::forEachNode(checked.tree, [&](const expr::Node& node) {
            const bool seesPastIt =
                site.item == except || (except.part == Part::Action && site.field == Field::Preview);
            const SymbolKind kind = node.binding.kind;
            const bool isBareValue = kind == SymbolKind::EnumValue && node.kind == expr::Kind::Name;
            if ((kind == SymbolKind::Builtin || isBareValue) && !seesPastIt)
                used << node.text;
            if (site.item.part == Part::Action && !seesPastIt && node.text == nameOf(machine, except))
                for (const Declaration& parameter : machine.actions[site.item.id].parameters)
                    used << parameter.name;
        });
    });
    return used;
}

} // namespace

QString nameOf(const Machine& machine, Item item) {
    switch (item.part) {
    case Part::Machine: return machine.name;
    case Part::State: return machine.states[item.id].name;
    case Part::Transition: return {};
    case Part::Parameter: return machine.parameters[item.id].name;
    case Part::Variable: return machine.variables[item.id].name;
    case Part::Input: return machine.inputs[item.id].name;
    case Part::Action: return machine.actions[item.id].name;
    case Part::Event: return machine.events[item.id].name;
    case Part::Enum: return machine.enums[item.id].name;
    }
    return {};
}

QString whyNotNamed(const Document& document, const Machine& machine, Item item, const QString& name) {
    if (name == nameOf(machine, item))
        return {};
    if (name.trimmed().isEmpty())
        return Tr::tr("A name cannot be empty.");
    QStringList taken = namesOf(machine.parameters + machine.variables + machine.inputs) + namesOf(machine.actions);
    if (item.part == Part::Machine)
        taken = namesOf(document.machines);
    else if (item.part == Part::State)
        taken = stateNames(machine);
    else if (item.part == Part::Event)
        taken = namesOf(machine.events);
    else if (item.part == Part::Enum)
        taken = namesOf(machine.enums) + expr::baseTypeNames();
    if (taken.contains(name))
        return Tr::tr("The name “%1” is taken.").arg(name);
    if (item.part == Part::Machine || item.part == Part::State ||
        (item.part == Part::Event && machine.events[item.id].parameters.isEmpty()))
        return {};
    if (!expr::isName(name))
        return Tr::tr("“%1” cannot be written in an expression. Use letters, digits and underscores.").arg(name);
    if (item.part <= Part::Action && wordsUsed(machine, namesOf(document.kinds), item).contains(name))
        return Tr::tr("“%1” already means something else in this machine's expressions.").arg(name);
    return {};
}

void rename(Document& document, int machineIndex, Item item, const QString& name) {
    Machine& machine = document.machines[machineIndex];
    const QStringList kinds = namesOf(document.kinds);
    const QString old = nameOf(machine, item);
    followItem(document, machineIndex, item, old, name);
    const LentExpressions lent(document);
    const auto declared = [&](SymbolKind kind, auto& list) {
        replaceName(machine, kinds, {kind, item.id}, name);
        list[item.id].name = name;
    };
    switch (item.part) {
    case Part::Machine:
        forEachAgentOf(document.scenarios, old, [&](Piece& piece) { piece.machine = name; });
        forEachUse(document, old, [&](Machine& user, StateId host) { user.states.edit(host).machine = name; });
        for (UnitKind& kind : document.kinds)
            kind.machine = kind.machine == old && !old.isEmpty() ? name : kind.machine;
        machine.name = name;
        break;
    case Part::State:
        replaceQualified(document, machine, old, name);
        renameState(machine, kinds, item.id, name);
        break;
    case Part::Transition: break;
    case Part::Parameter:
        declared(SymbolKind::Parameter, machine.parameters);
        replaceArguments(document, machine, old, name);
        forEachAgentOf(document.scenarios, machine.name, [&](Piece& piece) {
            if (piece.parameters.contains(old))
                piece.parameters.insert(name, piece.parameters.take(old));
        });
        break;
    case Part::Variable: declared(SymbolKind::Variable, machine.variables); break;
    case Part::Input: declared(SymbolKind::Input, machine.inputs); break;
    case Part::Action: declared(SymbolKind::Action, machine.actions); break;
    case Part::Event: renameEvent(document, old, name); break;
    case Part::Enum:
        replaceOwner(machine, kinds, SymbolKind::EnumValue, old, name);
        forEachDeclaration(machine, [&](Declaration& declaration) {
            if (declaration.type == old)
                declaration.type = name;
        });
        machine.enums[item.id].name = name;
        break;
    }
}

void renameEvent(Document& document, const QString& from, const QString& to) {
    const LentExpressions lent(document);
    for (Machine& machine : document.machines)
        replaceEvent(machine, namesOf(document.kinds), from, to);
}

void renameParameter(Document& document, int machineIndex, Item owner, int index, const QString& name) {
    Machine& machine = document.machines[machineIndex];
    const LentExpressions lent(document);
    if (owner.part == Part::Action) {
        replaceName(machine, namesOf(document.kinds), {SymbolKind::Argument, index}, name, owner);
        machine.actions[owner.id].parameters[index].name = name;
    } else {
        // Machines that tell each other an event each declare it.
        const Event event = machine.events[owner.id];
        for (Machine& other : document.machines) {
            const int same = &other == &machine ? owner.id : indexNamed(other.events, event.name);
            if (same < 0 || other.events[same].parameters.value(index).name != event.parameters[index].name)
                continue;
            replaceName(other, namesOf(document.kinds), {SymbolKind::EventValue, same, index}, name);
            other.events[same].parameters[index].name = name;
        }
    }
}

void renameMember(Document& document, int machineIndex, StateId rule, const QString& name) {
    Machine& machine = document.machines[machineIndex];
    if (!name.isEmpty())
        replaceName(machine, namesOf(document.kinds), {SymbolKind::Member, rule}, name);
    machine.states.edit(rule).rule.each.name = name;
}

void renameEnumValue(Document& document, int machineIndex, int enumIndex, int value, const QString& name) {
    Machine& machine = document.machines[machineIndex];
    const Enum declared = machine.enums[enumIndex];
    const LentExpressions lent(document);
    replaceName(machine, namesOf(document.kinds), {SymbolKind::EnumValue, kindEnum + 1 + enumIndex, value}, name);
    replaceValues(machine, document.scenarios, {declared.name}, declared.values[value], name);
    machine.enums[enumIndex].values[value] = name;
}

void renamePiece(Document& document, int scenario, int piece, const QString& name) {
    const QString old = document.scenarios[scenario].pieces[piece].name;
    if (old.isEmpty() || name.isEmpty()) {
        document.scenarios[scenario].pieces[piece].name = name;
        return;
    }
    const LentExpressions lent(document);
    followPiece(document, scenario, old, name);
    document.scenarios[scenario].pieces[piece].name = name;
    // A kind's machine is run by whatever appears during a run, in any scenario.
    const auto runs = [&](const Scenario& where, const Machine& machine) {
        return indexWhere(where.pieces, &Piece::machine, machine.name) >= 0 ||
               indexWhere(document.kinds, &UnitKind::machine, machine.name) >= 0;
    };
    QSet<int> affected{scenario};
    for (Machine& machine : document.machines) {
        if (!runs(document.scenarios[scenario], machine))
            continue;
        const Machine before = machine;
        replaceReferences(machine, namesOf(document.kinds), Refers::Piece, old, name);
        QList<Scenario> noScenarios;
        replaceValues(machine, noScenarios, {"position", "unit", "army"}, old, name);
        for (int other = 0; other < document.scenarios.size(); ++other)
            if (machine != before && runs(document.scenarios[other], machine))
                affected << other;
    }
    for (const int index : affected) {
        QList<Scenario> one{document.scenarios[index]};
        if (const int namesake = indexNamed(one[0].pieces, old); namesake >= 0 && indexNamed(one[0].pieces, name) < 0) {
            followPiece(document, index, old, name);
            one[0].pieces[namesake].name = name;
        }
        const auto follow = [&](QString& use) { use = use == old ? name : use; };
        const auto followPlaces = [&](auto& waveOrGroup) {
            std::ranges::for_each(waveOrGroup.start, follow);
            std::ranges::for_each(waveOrGroup.goal, follow);
        };
        for (Wave& wave : one[0].waves) {
            followPlaces(wave);
            std::ranges::for_each(wave.groups, followPlaces);
        }
        std::ranges::for_each(one[0].pieces, follow, &Piece::graph);
        std::ranges::for_each(one[0].pieces, follow, &Piece::home);
        for (Machine machine : std::as_const(document.machines))
            replaceValues(machine, one, {"position", "unit", "army"}, old, name);
        document.scenarios[index] = one[0];
    }
}

void renameTeam(Scenario& scenario, int team, const QString& name) {
    const QString old = std::exchange(scenario.teams[team].name, name);
    const auto follow = [&](QString& use) { use = use == old ? name : use; };
    for (Piece& piece : scenario.pieces)
        follow(piece.team);
    for (Relation& relation : scenario.diplomacy) {
        follow(relation.team);
        follow(relation.other);
    }
    follow(scenario.waveTeam);
}

void renameTeam(Document& document, int scenario, int team, const QString& name) {
    followTeam(document, scenario, document.scenarios[scenario].teams[team].name, name);
    renameTeam(document.scenarios[scenario], team, name);
}

void renameScenario(Document& document, int scenario, const QString& name) {
    followScenario(document, std::exchange(document.scenarios[scenario].name, name), name);
}

void renameKind(Document& document, int kind, const QString& name) {
    const QString old = document.kinds[kind].name;
    followKind(document, old, name);
    const LentExpressions lent(document);
    for (Machine& machine : document.machines) {
        replaceName(machine, namesOf(document.kinds), {SymbolKind::EnumValue, kindEnum, kind}, name);
        replaceValues(machine, document.scenarios, {kindEnumName.toString()}, old, name);
    }
    const auto follow = [&](QString& use) { use = use == old ? name : use; };
    document.kinds[kind].name = name;
    for (UnitKind& other : document.kinds)
        follow(other.trainedAt);
    for (Scenario& scenario : document.scenarios) {
        for (Piece& piece : scenario.pieces) {
            if (piece.type != PieceType::Item)
                follow(piece.kind);
            std::ranges::for_each(piece.troops, follow);
        }
        for (Wave& wave : scenario.waves)
            std::ranges::for_each(wave.groups, follow, &WaveGroup::kind);
    }
}

} // namespace sandtable::edits
