#include "analysis/usage.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "edits/given_names.h"
#include "vocabulary/scope.h"

#include <numeric>

namespace sandtable {
namespace {

using expr::SymbolKind;

struct Mention {
    Site site;
    QString name;
};

/// What a machine's texts refer to.
struct Uses {
    QSet<QString> names;
    QSet<QString> events; ///< Waited for, or read.
    QSet<QString> told;
    QSet<std::pair<int, int>> locals; ///< A function, and a parameter that it reads.
    QSet<QString> ofDocument;         ///< Its functions and curves.
    std::vector<Mention> sent;
    std::vector<Mention> pieces;
    bool complete = true; ///< False if a text does not parse, so that it might use anything.
};

void addUses(Uses& uses, const MachineScope& scope, const Site& site, const expr::Node& tree) {
    expr::forEachNode(tree, [&](const expr::Node& node) {
        const SymbolKind kind = node.binding.kind;
        if (kind == SymbolKind::EventValue)
            uses.events << node.text;
        else if (kind == SymbolKind::EnumValue)
            uses.names << scope.enums()[node.binding.index].name;
        else if (kind == SymbolKind::Local)
            uses.locals.insert({site.item.id, node.binding.index});
        else if ((kind == SymbolKind::Function && node.binding.index >= scope.machine().functions.size()) ||
                 (kind == SymbolKind::Curve && node.binding.index >= scope.machine().curves.size()))
            uses.ofDocument << node.text;
        else if (kind != SymbolKind::Builtin && kind != SymbolKind::Argument && node.kind == expr::Kind::Name)
            uses.names << node.text;
    });
    forEachReference(tree, [&](expr::Refers refers, const expr::Node& text) {
        if (refers == expr::Refers::Piece)
            uses.pieces.push_back({site, text.text});
        else if (refers == expr::Refers::Event &&
                 (tree.kind != expr::Kind::Name || tree.binding.index == static_cast<int>(Word::Send)))
            uses.sent.push_back({site, text.text});
        else if (refers == expr::Refers::Event)
            uses.told << text.text;
    });
}

Uses usesIn(const Machine& machine, const DocumentNames& names) {
    const MachineScope scope(machine, names);
    Uses uses;
    forEachSource(machine, [&](const Site& site, const QString& source) {
        const Checked checked = scope.check(site, source);
        uses.complete &= checked.parses();
        addUses(uses, scope, site, checked.tree);
    });
    const auto isState = [&](const QString& name) { return scope.stateNamed(name) != noId; };
    for (const TransitionId transition : allTransitions(machine)) {
        const QString& on = machine.transitions[transition].on;
        for (const QString& event : machine.rules == RuleSet::Scxml ? eventPrefixes(on, isState) : QStringList{on})
            uses.events << event;
    }
    QList<Declaration> typed = machine.parameters + machine.variables + machine.inputs;
    for (const Action& action : machine.actions)
        typed += action.parameters;
    for (const Event& event : machine.events)
        typed += event.parameters;
    for (const FunctionDefinition& function : machine.functions)
        typed += function.parameters;
    for (const Declaration& declaration : typed)
        if (findNamed(machine.enums, declaration.type.name()))
            uses.names << declaration.type.name();
    return uses;
}

template <class T>
void warnOfUnused(const Report& report, Part part, const QList<T>& declared, const QSet<QString>& used) {
    for (int index = 0; index < declared.size(); ++index)
        if (!used.contains(declared[index].name))
            report.warn(ProblemCode::Unused, {part, index}, Tr::tr("Nothing uses “%1”.").arg(declared[index].name));
}

void warnOfUnusedFunctions(const Report& report, const Uses& uses) {
    const QList<FunctionDefinition>& functions = report.machine.functions;
    warnOfUnused(report, Part::Function, functions, uses.names);
    warnOfUnused(report, Part::Curve, report.machine.curves, uses.names);
    for (int function = 0; function < functions.size(); ++function)
        for (int index = 0; index < functions[function].parameters.size(); ++index)
            if (!uses.locals.contains({function, index}))
                report.warn(ProblemCode::Unused, {Part::Function, function},
                            Tr::tr("“%1” does not use its parameter “%2”.")
                                .arg(functions[function].name, functions[function].parameters[index].name));
}

/// Nothing if one of the scenarios has a piece of this name, or if they have none at all. Otherwise what to append to
/// the message.
std::optional<QString> hintIfMissing(const DocumentIndex& index, QList<int> scenarios, const QString& name) {
    scenarios.removeIf([&](int scenario) { return index.piecesOf(scenario).isEmpty(); });
    if (scenarios.isEmpty() ||
        std::ranges::any_of(scenarios, [&](int scenario) { return index.piecesOf(scenario).contains(name); }))
        return std::nullopt;
    QStringList closest;
    for (const int scenario : std::as_const(scenarios))
        closest << index.piecesOf(scenario).closestTo(name);
    return didYouMean(name, closest);
}

QString missingPieceMessage(const QString& name, bool isCommon = false) {
    return (isCommon ? Tr::tr("No scenario has anything called “%1”.")
                     : Tr::tr("No scenario that runs this machine has anything called “%1”."))
        .arg(name);
}

void warnOfMissingPieces(const DocumentIndex& index, const Report& report, const std::vector<Mention>& mentions) {
    const bool isCommon = report.machine.id == commonId;
    QList<int> all(isCommon ? index.document().scenarios.size() : 0);
    std::iota(all.begin(), all.end(), 0);
    for (const Mention& mention : mentions)
        if (const std::optional<QString> hint = hintIfMissing(
                index, isCommon ? all : index.scenariosWithPieceRunning(report.machine.name), mention.name))
            report.add(Severity::Warning, ProblemCode::UnknownName, mention.site,
                       missingPieceMessage(mention.name, isCommon) + *hint);
}

} // namespace

void checkUsage(const DocumentIndex& index, const Report& report) {
    const Machine& machine = report.machine;
    const Uses uses = usesIn(machine, index.givenNames());
    warnOfMissingPieces(index, report, uses.pieces);
    if (!uses.complete)
        return;
    warnOfUnused(report, Part::Parameter, machine.parameters, uses.names);
    warnOfUnused(report, Part::Variable, machine.variables, uses.names);
    warnOfUnused(report, Part::Input, machine.inputs, uses.names);
    warnOfUnused(report, Part::Action, machine.actions, uses.names);
    warnOfUnused(report, Part::Enum, machine.enums, uses.names);
    warnOfUnusedFunctions(report, uses);
    QStringList events = uses.events.values();
    events.sort();
    const NameIndex awaited(events);
    QSet<QString> mentioned = uses.events + uses.told;
    for (const Mention& sent : uses.sent) {
        mentioned << sent.name;
        QString heard = sent.name;
        while (machine.rules == RuleSet::Scxml && !heard.isEmpty() && !uses.events.contains(heard))
            heard = broaderEvent(heard);
        if (uses.events.contains(heard))
            continue;
        report.add(Severity::Warning, ProblemCode::Unused, sent.site,
                   Tr::tr("No transition waits for the event “%1”.").arg(sent.name) +
                       didYouMeanOneOf(sent.name, awaited));
    }
    warnOfUnused(report, Part::Event, machine.events, mentioned);
}

void checkCommonUsage(const DocumentIndex& index, const Report& report) {
    Uses uses = usesIn(report.machine, {index.givenNames().kinds});
    warnOfMissingPieces(index, report, uses.pieces);
    for (const Machine& machine : index.document().machines) {
        const Uses more = usesIn(machine, index.givenNames());
        uses.names += more.ofDocument;
        uses.complete &= more.complete;
    }
    if (uses.complete)
        warnOfUnusedFunctions(report, uses);
}

void checkGivenNames(const DocumentIndex& index, std::vector<Problem>& problems) {
    const Document& document = index.document();
    for (const auto& [location, name, scenarios] : edits::givenNames(document)) {
        const std::optional<QString> hint = hintIfMissing(index, scenarios, name);
        if (!hint)
            continue;
        if (location.area == edits::Area::Machine) {
            Report{document.machines[location.index], problems}.warn(ProblemCode::UnknownName, location.item,
                                                                     missingPieceMessage(name) + *hint);
            continue;
        }
        const Scenario& scenario = document.scenarios[location.index];
        problems.push_back({.severity = Severity::Warning,
                            .code = ProblemCode::UnknownName,
                            .message = Tr::tr("Nothing on the map is called “%1”.").arg(name) + *hint,
                            .scenario = scenario.id,
                            .piece = scenario.pieces[location.row].id});
    }
}

} // namespace sandtable
