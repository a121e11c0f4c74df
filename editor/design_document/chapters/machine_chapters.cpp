#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "design_document/chapters/chapters.h"
#include "design_document/chapters/state_prose.h"
#include "design_document/chapters/wording.h"
#include "design_document/figures.h"
#include "design_document/markup/charts.h"
#include "vocabulary/used_nodes.h"

namespace sandtable::design {
namespace {

Html valueTable(const QList<Declaration>& declarations, const QString& heading) {
    QList<QList<Html>> rows;
    for (const Declaration& one : declarations)
        rows << QList<Html>{codeOf(one.name), typeText(one), literalText(one.value),
                            one.scope == Scope::Team    ? Tr::tr("the team")
                            : one.scope == Scope::World ? Tr::tr("all agents")
                                                        : QString(),
                            noteOf(one.note)};
    return tableOf({Tr::tr("Name"), Tr::tr("Type"), heading, Tr::tr("Shared by"), Tr::tr("Note")}, rows);
}

Html functionTable(const QList<FunctionDefinition>& functions) {
    QList<QList<Html>> rows;
    for (const FunctionDefinition& function : functions) {
        QList<Html> gives{codeOf(function.value)};
        if (function.isQuery())
            gives = {fill(Tr::tr("The %1 in %2"), {codeOf(function.each.name), codeOf(function.each.in)}),
                     function.score.isEmpty() ? Html(Tr::tr("that comes first"))
                                              : fill(Tr::tr("with the highest %1"), {codeOf(function.score)}),
                     function.when.isEmpty() ? Html()
                                             : fill(Tr::tr("among those for which %1 holds"), {codeOf(function.when)})};
        rows << QList<Html>{joined({signatureCode(function.name, function.parameters), libraryTag(function.library)}),
                            joined(gives), noteOf(function.note)};
    }
    return tableOf({Tr::tr("Name"), Tr::tr("Gives"), Tr::tr("Note")}, rows);
}

Html curveCharts(const QList<Curve>& curves) {
    Html charts;
    for (const Curve& curve : curves) {
        ChartLine line;
        QStringList points;
        for (const QPointF point : curve.points) {
            line.points << ChartPoint{point.x(), {.mean = point.y()}};
            points << numberText(point.x()) + "\u00a0→\u00a0" + numberText(point.y());
        }
        const Html caption = joined({element("strong", curve.name), libraryTag(curve.library)}) + noteOf(curve.note) +
                             styled("p", "aside", points.join(", "));
        charts += points.isEmpty() ? element("div", caption) : lineChart(caption, {}, {line});
    }
    return styled("div", "charts", charts);
}

Html enumTable(const QList<Enum>& enums) {
    QList<QList<Html>> rows;
    for (const Enum& one : enums)
        rows << QList<Html>{codeOf(one.name), one.values.join(", ")};
    return tableOf({Tr::tr("Name"), Tr::tr("Values")}, rows);
}

Html guarantees(const Page& page, int position) {
    const Wording words(page, position);
    QList<Html> items;
    for (const QString& condition : page.document.machines[position].assume)
        items << fill(Tr::tr("The game sees to it that %1."), {words.condition(condition)});
    for (const QString& condition : page.document.machines[position].never)
        items << fill(Tr::tr("It must never be that %1."), {words.condition(condition)});
    return listOf("ul", items);
}

/// Only as much as can matter in this machine.
Html precedenceText(const Machine& machine) {
    bool hasSeveral = false;
    bool hasOuter = false;
    for (const TransitionId id : allTransitions(machine)) {
        const State& source = machine.states[machine.transitions[id].source];
        hasSeveral = hasSeveral || source.transitions.size() > 1;
        hasOuter = hasOuter || !source.children.isEmpty() || !source.machine.isEmpty();
    }
    return joined({hasSeveral ? Tr::tr("Where several ways lead on, it takes the first that is open.") : QString(),
                   !hasOuter ? QString()
                   : machine.rules == RuleSet::Scxml
                       ? Tr::tr("As in SCXML, an inner state's ways come before an outer one's.")
                       : Tr::tr("An outer state's ways come before an inner one's.")});
}

Html outcomeText(const Machine& machine) {
    const auto staysAfterItsOutcome = [&](StateId id) {
        const State& state = machine.states[id];
        return (state.hasOutcomeKeys() || state.kind == StateKind::Sequence) && !isRule(machine, id) &&
               !isStep(machine, id);
    };
    return std::ranges::any_of(statesInside(machine), staysAfterItsOutcome)
               ? Tr::tr("Succeeding or failing does not by itself make it leave a state, other than a step or a rule.")
               : QString();
}

Html machineFacts(const Page& page, const Machine& machine) {
    QList<Html> outers;
    for (const int position : page.subject.machines) {
        const Machine& outer = page.document.machines[position];
        if (std::ranges::any_of(statesInside(outer),
                                [&](StateId id) { return outer.states[id].machine == machine.name; }))
            outers << page.machineLink(outer.name);
    }
    QList<Html> scenarios;
    for (const Scenario& scenario : page.document.scenarios)
        if (page.subject.hasOwnScenario && takesPart(page.document, scenario, machine.name))
            scenarios << page.scenarioLink(scenario.name);
    return joined(
        {(machine.controls == Controls::Unit   ? Tr::tr("It controls a unit, and thinks every %1.")
          : machine.controls == Controls::Army ? Tr::tr("It controls an army, and thinks every %1.")
                                               : Tr::tr("It thinks every %1."))
             .arg(secondsText(machine.interval)),
         precedenceText(machine), outcomeText(machine),
         outers.isEmpty()
             ? Html()
             : fill(Tr::tr("It runs inside %1, and there thinks whenever the outer machine does."), {listed(outers)}),
         scenarios.isEmpty() ? Html() : fill(Tr::tr("It takes part in %1."), {listed(scenarios)})});
}

/// By the machines that are described.
QSet<QString> namesUsed(const Page& page) {
    QSet<QString> names;
    for (const int machine : page.subject.machines)
        forEachNodeUsed(
            MachineScope(page.document.machines[machine], namesGivenBy(page.document)),
            [](const Site& /*site*/) { return true; },
            [&](const expr::Node& node) {
                if (node.kind == expr::Kind::Name)
                    names << node.text;
            });
    return names;
}

} // namespace

Html signatureCode(const QString& name, const QList<Declaration>& parameters) {
    QStringList typed;
    for (const Declaration& parameter : parameters)
        typed << parameter.name + ": " + typeNameOf(parameter);
    return codeOf(typed.isEmpty() ? name : name + '(' + typed.join(", ") + ')');
}

QString typeText(const Declaration& declaration) {
    const QString name = typeNameOf(declaration);
    return name == expr::baseTypeName(expr::Base::Bool) ? Tr::tr("true or false") : name;
}

Chapter machineChapter(Page& page, int position, const TimeLimit& forLayout) {
    const Machine& machine = page.document.machines[position];
    Chapter chapter{Page::anchorOf(position), machine.name, {}, Tr::tr("Machine")};
    chapter.body = styled("p", {}, libraryTag(machine.library)) + noteOf(machine.note) +
                   element("p", machineFacts(page, machine)) + diagramFigure(page, position, forLayout);
    const auto add = [&](const char* anchor, const QString& heading, const Html& content) {
        chapter.body += titled(heading, content, chapter.anchor + '-' + anchor);
        if (!content.isEmpty())
            chapter.entries << linkTo(chapter.anchor + '-' + anchor, heading);
    };
    add("states", Tr::tr("States"), describeStates(page, position));
    add("parameters", Tr::tr("Parameters"), valueTable(machine.parameters, Tr::tr("Value")));
    add("variables", Tr::tr("Variables"), valueTable(machine.variables, Tr::tr("At first")));
    add("curves", Tr::tr("Curves"), curveCharts(machine.curves));
    add("functions", Tr::tr("Functions"), functionTable(machine.functions));
    add("enums", Tr::tr("Enums"), enumTable(machine.enums));
    add("guarantees", Tr::tr("Guarantees"), guarantees(page, position));
    return chapter;
}

Chapter commonChapter(const Page& page) {
    QList<Curve> curves = page.document.curves;
    QList<FunctionDefinition> functions = page.document.functions;
    if (page.request.machine != noId) {
        const QSet<QString> used = namesUsed(page);
        const auto isUnused = [&](const auto& part) { return !used.contains(part.name); };
        curves.removeIf(isUnused);
        functions.removeIf(isUnused);
    }
    return {"common", Tr::tr("For all machines"),
            titled(Tr::tr("Curves"), curveCharts(curves)) + titled(Tr::tr("Functions"), functionTable(functions))};
}

} // namespace sandtable::design
