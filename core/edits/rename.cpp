#include "edits/rename.h"

#include "base/lists.h"
#include "base/tr.h"
#include "expr/lexer.h"
#include "vocabulary/scope.h"

namespace sandtable::edits {
namespace {

using expr::Refers;
using expr::SymbolKind;

struct Replacement {
    expr::Span span;
    QString text;
};
using Finder = std::function<void(const Site&, const expr::Node&, std::vector<Replacement>&)>;

/// The names in a text that does not parse, each padded to where it stands: `a`, `a.b` or `a("text")`.
QStringList fragmentsOf(const QString& source) {
    using expr::TokenKind;
    std::vector<expr::Token> tokens;
    expr::Lexer lexer(source);
    for (expr::Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next())
        tokens.push_back(token);
    tokens.resize(tokens.size() + 2);
    QStringList fragments;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (tokens[at].kind != TokenKind::Name)
            continue;
        const int begin = tokens[at].span.begin;
        const bool isCall = tokens[at + 1].kind == TokenKind::Open && tokens[at + 2].kind == TokenKind::Text;
        if (isCall || (tokens[at + 1].kind == TokenKind::Dot && tokens[at + 2].kind == TokenKind::Name))
            at += 2;
        fragments << QString(begin, ' ') + source.mid(begin, tokens[at].span.end - begin) + (isCall ? ")" : "");
    }
    return fragments;
}

/// Changes only the words that `find` picks, so everything else stays as it was typed.
void replaceInSources(Machine& machine, const QStringList& kinds, const Finder& find) {
    const MachineScope scope(machine, kinds);
    rewriteSources(machine, [&](const Site& site, QString source) {
        std::vector<Replacement> replacements;
        if (const Checked checked = scope.check(site, source); checked.parses())
            find(site, checked.tree, replacements);
        else
            for (const QString& fragment : fragmentsOf(source))
                find(site, scope.check(site, fragment).tree, replacements);
        std::ranges::sort(replacements, std::greater(), [](const Replacement& one) { return one.span.begin; });
        for (const Replacement& one : replacements)
            source.replace(one.span.begin, one.span.end - one.span.begin, one.text);
        return source;
    });
}

void replaceName(Machine& machine, const QStringList& kinds, expr::Binding binding, const QString& name,
                 std::optional<Item> onlyIn = {}) {
    replaceInSources(machine, kinds, [&](const Site& site, const expr::Node& tree, std::vector<Replacement>& found) {
        expr::forEachNode(tree, [&](const expr::Node& node) {
            if (node.binding == binding && onlyIn.value_or(site.item) == site.item)
                found.push_back({node.nameSpan, name});
        });
    });
}

/// The part before the dot in `noise.where` or `Mood.Calm`.
void replaceOwner(Machine& machine, const QStringList& kinds, SymbolKind kind, const QString& from, const QString& to) {
    replaceInSources(machine, kinds, [&](const Site&, const expr::Node& tree, std::vector<Replacement>& found) {
        expr::forEachNode(tree, [&](const expr::Node& node) {
            if (node.kind == expr::Kind::Member && node.binding.kind == kind && node.text == from)
                found.push_back({{node.span.begin, node.span.begin + countOf(from)}, to});
        });
    });
}

void replaceReferences(Machine& machine, const QStringList& kinds, Refers refers, const QString& from,
                       const QString& to) {
    replaceInSources(machine, kinds, [&](const Site&, const expr::Node& tree, std::vector<Replacement>& found) {
        forEachReference(tree, [&](Refers what, const expr::Node& text) {
            if (what == refers && text.text == from)
                found.push_back({text.span, expr::quoted(to)});
        });
    });
}

void replaceEvent(Machine& machine, const QStringList& kinds, const QString& from, const QString& to) {
    replaceReferences(machine, kinds, Refers::Event, from, to);
    replaceOwner(machine, kinds, SymbolKind::EventValue, from, to);
    for (const TransitionId transition : allTransitions(machine))
        if (machine.transitions[transition].on == from)
            machine.transitions.edit(transition).on = to;
    if (const int declared = indexNamed(machine.events, from); declared >= 0)
        machine.events[declared].name = to;
}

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
    const auto declared = [&](SymbolKind kind, auto& list) {
        replaceName(machine, kinds, {kind, item.id}, name);
        list[item.id].name = name;
    };
    switch (item.part) {
    case Part::Machine:
        forEachAgentOf(document.scenarios, old, [&](Piece& piece) { piece.machine = name; });
        forEachUse(document, old, [&](Machine& user, StateId host) { user.states.edit(host).machine = name; });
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
    for (Machine& machine : document.machines)
        replaceEvent(machine, namesOf(document.kinds), from, to);
}

void renameParameter(Document& document, int machineIndex, Item owner, int index, const QString& name) {
    Machine& machine = document.machines[machineIndex];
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
    replaceName(machine, namesOf(document.kinds), {SymbolKind::Member, rule}, name);
    machine.states.edit(rule).rule.each.name = name;
}

void renameEnumValue(Document& document, int machineIndex, int enumIndex, int value, const QString& name) {
    Machine& machine = document.machines[machineIndex];
    const Enum declared = machine.enums[enumIndex];
    replaceName(machine, namesOf(document.kinds), {SymbolKind::EnumValue, kindEnum + 1 + enumIndex, value}, name);
    replaceValues(machine, document.scenarios, {declared.name}, declared.values[value], name);
    machine.enums[enumIndex].values[value] = name;
}

void renamePiece(Document& document, int scenario, int piece, const QString& name) {
    const QString old = std::exchange(document.scenarios[scenario].pieces[piece].name, name);
    if (old.isEmpty() || name.isEmpty())
        return;
    const auto runs = [](const Scenario& where, const Machine& machine) {
        return indexWhere(where.pieces, &Piece::machine, machine.name) >= 0;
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
        if (const int namesake = indexNamed(one[0].pieces, old); namesake >= 0 && indexNamed(one[0].pieces, name) < 0)
            one[0].pieces[namesake].name = name;
        for (Piece& army : one[0].pieces)
            if (army.home == old)
                army.home = name;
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
}

void renameKind(Document& document, int kind, const QString& name) {
    const QString old = document.kinds[kind].name;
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
            follow(piece.kind);
            std::ranges::for_each(piece.troops, follow);
        }
    }
}

} // namespace sandtable::edits
