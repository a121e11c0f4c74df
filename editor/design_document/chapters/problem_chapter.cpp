#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "base/lists.h"
#include "base/tr.h"
#include "design_document/chapters/chapters.h"

namespace sandtable::design {
namespace {

Html problemItem(const Page& page, const Problem& problem, const Html& verdict, const QString& reason = {}) {
    const Document& document = page.document;
    const int machine = indexWithId(document.machines, problem.machine);
    const int scenario = indexWithId(document.scenarios, problem.scenario);
    QString anchor;
    if (scenario >= 0)
        anchor = Page::scenarioAnchor(scenario);
    else if (machine >= 0)
        anchor = problem.states.isEmpty() || page.numberOf(machine, {Part::State, problem.states.first()}) == 0
                     ? Page::anchorOf(machine)
                     : page.anchorOf(machine, problem.states.first());
    const Html place = locationOf(document, problem);
    return verdict + element("div", styled("strong", {}, anchor.isEmpty() ? place : linkTo(anchor, place)) +
                                        element("p", problem.message) + noteOf(reason));
}

} // namespace

Chapter problemChapter(Page& page, const Findings& findings) {
    QList<Html> items;
    Html cut;
    for (const Problem& problem : findings.problems) {
        items << problemItem(page, problem,
                             problem.severity == Severity::Error ? styled("span", "verdict bad", Tr::tr("Error"))
                                                                 : styled("span", "verdict poor", Tr::tr("Warning")));
        if (problem.code == ProblemCode::Undecided)
            cut = page.leaveOut(Tr::tr("The checker could not decide everything in its time."));
    }
    for (const Problem& problem : findings.accepted)
        items << problemItem(page, problem, styled("span", "verdict", Tr::tr("Accepted")),
                             page.document.accepted[acceptanceFor(page.document, problem)].reason);
    const Html none = findings.problems.empty() ? element("p", Tr::tr("The checker finds no problems.")) : Html();
    return {"problems", Tr::tr("Problems"), none + listOf("ul", items, "verdicts") + cut};
}

} // namespace sandtable::design
