#include "analysis/inquiry.h"
#include "analysis/journey.h"
#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::proof {
namespace {

/// Most conditions that hold do so after a think from any moment at all, which spares the long search.
bool canFollowAnyThink(Subject& subject, int condition) {
    const Solver::Scope scope(subject.solver);
    Moment moment = anyMoment(subject, {.defaultParameters = true});
    Readings readings(subject, Readings::Events::Any);
    Thinker thinker(subject, moment, readings);
    thinker.think();
    return subject.solver.isPossible(thinker.assumed() && Formula(subject, moment, readings).holds(condition));
}

std::optional<Witness> shortestWayTo(Subject& subject, int condition, int depth) {
    if (!canFollowAnyThink(subject, condition))
        return std::nullopt;
    for (Journey journey(subject, Journey::Pace::Regular); journey.thinks() < depth;) {
        journey.think();
        const Term happens = Formula(subject, journey.moment(), journey.readings()).holds(condition);
        if (journey.canReach(happens))
            return journey.witness();
        subject.solver.require(!happens);
    }
    return std::nullopt;
}

} // namespace

void checkNever(Inquiry& inquiry) {
    Subject& subject = inquiry.subject;
    const Machine& machine = subject.program.machine;
    for (int line = 0; line < countOf(subject.nevers); ++line) {
        const Site site{{}, Field::Never, line};
        const QString& source = machine.never[line];
        inquiry.attempt(site, Tr::tr("whether “%1” can happen").arg(source), [&] {
            const std::optional<Witness> witness = shortestWayTo(subject, subject.nevers[line], inquiry.options.depth);
            if (!witness) {
                inquiry.notes << Tr::tr("%1: never “%2”: none within %3 thinks.")
                                     .arg(machine.name, source, QString::number(inquiry.options.depth));
                return;
            }
            const TraceLine last = replay(subject, *witness).back();
            if (!last.watched[line])
                throw GaveUp();
            Problem& problem = inquiry.report.add(
                Severity::Error, ProblemCode::Never, site,
                Tr::tr("“%1” must never hold, but can after think %2.").arg(source, QString::number(last.think)));
            for (const QString& name : last.active)
                problem.states << findState(machine, name);
            problem.witness = *witness;
        });
    }
}

} // namespace sandtable::proof
