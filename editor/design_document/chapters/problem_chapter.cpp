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
    if (scenario >= 0 && scenario < mostShownScenarios)
        anchor = Page::scenarioAnchor(scenario);
    else if (page.describes(machine))
        anchor = problem.states.isEmpty() || !page.describes(machine, problem.states.first())
                     ? Page::anchorOf(machine)
                     : page.anchorOf(machine, problem.states.first());
    const Html place = locationOf(document, problem);
    return verdict + element("div", styled("strong", {}, anchor.isEmpty() ? place : linkTo(anchor, place)) +
                                        element("p", problem.message) + noteOf(reason));
}

} // namespace

Findings checkInTime(const Page& page, const Document& whole) {
    ProofOptions options{.timeLimitMs = page.request.timeLimitMs, .cancelled = page.request.cancelled};
    if (page.request.machine == noId)
        options.timeLimitMs /= std::max(1, countOf(ownPartOf(whole).machines));
    return checkThoroughly(whole, options, page.request.machine);
}

Chapter problemChapter(Page& page, const Findings& findings) {
    constexpr int mostProblems = 200;
    QList<Html> items;
    Html cut;
    for (const Problem& problem : findings.problems) {
        if (items.size() < mostProblems)
            items << problemItem(page, problem,
                                 problem.severity == Severity::Error
                                     ? styled("span", "verdict bad", Tr::tr("Error"))
                                     : styled("span", "verdict poor", Tr::tr("Warning")));
        if (problem.code == ProblemCode::Undecided)
            cut = page.leaveOut(Tr::tr("The checker could not decide everything in its time."));
    }
    if (countOf(findings.problems) > mostProblems)
        cut += page.leaveOut(
            Tr::tr("Only the first %1 of the %2 problems are listed.").arg(mostProblems).arg(findings.problems.size()));
    for (const Problem& problem : findings.accepted)
        items << problemItem(page, problem, styled("span", "verdict", Tr::tr("Accepted")),
                             page.document.accepted[acceptanceFor(page.document, problem)].reason);
    const Html none = findings.problems.empty() ? element("p", Tr::tr("The checker finds no problems.")) : Html();
    return {"problems", Tr::tr("Problems"), none + listOf("ul", items, "verdicts") + cut};
}

} // namespace sandtable::design
