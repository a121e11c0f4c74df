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
    Execution execution(subject, moment, readings);
    execution.think();
    try {
        return subject.solver.isPossible(execution.assumed() && Execution(subject, moment, readings).holds(condition));
    } catch (const GaveUp&) {
        // The search may be easier, as it knows the clock and `dt`.
        return true;
    }
}

/// Reports the solver's example, unless it plays out otherwise in the engine, as it may at a rounding edge.
bool reportExample(Inquiry& inquiry, const Site& site, const Witness& witness) {
    const Machine& machine = inquiry.subject.program.machine;
    const TraceLine last = replay(inquiry.subject, witness).back();
    if (!last.watched[site.line])
        return false;
    Problem& problem = inquiry.report.add(Severity::Error, ProblemCode::Never, site,
                                          Tr::tr("“%1” must never hold, but can after think %2.")
                                              .arg(machine.never[site.line], QString::number(last.think)));
    for (const QString& name : last.active)
        problem.states << findState(machine, name);
    problem.witness = witness;
    return true;
}

/// Gives whether there was anything to report.
bool search(Inquiry& inquiry, const Site& site) {
    // A run that no table shows is often followed by one that does.
    constexpr int furtherThinks = 3;
    Subject& subject = inquiry.subject;
    const int condition = subject.nevers[site.line];
    if (!canFollowAnyThink(subject, condition))
        return false;
    int depth = inquiry.options.depth;
    int firstUnshown = 0;
    for (Journey journey(subject, Journey::Pace::Regular); journey.thinks() < depth;) {
        journey.think();
        const Term happens = Execution(subject, journey.moment(), journey.readings()).holds(condition);
        const Journey::Finding found = journey.reach(happens);
        if (found == Journey::Finding::None) {
            subject.solver.require(!happens);
        } else if (found == Journey::Finding::Example && reportExample(inquiry, site, journey.witness())) {
            return true;
        } else if (firstUnshown == 0) {
            firstUnshown = journey.thinks();
            depth = std::min(depth, firstUnshown + furtherThinks);
        }
    }
    if (firstUnshown > 0)
        inquiry.report.add(Severity::Warning, ProblemCode::Undecided, site,
                           Tr::tr("“%1” may hold after think %2, but no table of inputs was found that shows it.")
                               .arg(subject.program.machine.never[site.line], QString::number(firstUnshown)));
    return firstUnshown > 0;
}

/// What a search that found nothing has not looked at, though a run on a map may have it.
QString limitsOfSearch(const Program& program) {
    QStringList limits;
    if (!program.parameters.empty())
        limits << Tr::tr("other values of its parameters");
    if (std::ranges::any_of(program.variables, [](const engine::Datum& one) { return one.scope != Scope::Agent; }))
        limits << Tr::tr("what other agents write to its shared variables");
    const auto changesMemory = [](const Instruction& statement) {
        return statement.op != engine::Op::Order && statement.op != engine::Op::Action;
    };
    if (std::ranges::any_of(program.actions, [&](const engine::ActionCode& action) {
            return std::ranges::any_of(program.codeIn(action.preview), changesMemory);
        }))
        limits << Tr::tr("what its actions' previews send");
    return limits.isEmpty() ? QString() : Tr::tr(" (leaving out %1)").arg(limits.join(Tr::tr(", and ")));
}

} // namespace

void checkNever(Inquiry& inquiry) {
    const Program& program = inquiry.subject.program;
    for (int line = 0; line < countOf(inquiry.subject.nevers); ++line) {
        const Site site{{}, Field::Never, line};
        const QString& source = program.machine.never[line];
        inquiry.attempt(site, Tr::tr("whether “%1” can happen").arg(source), [&] {
            if (!search(inquiry, site))
                inquiry.notes << Tr::tr("%1: never “%2”%3: none within %4 thinks.")
                                     .arg(program.machine.name, source, limitsOfSearch(program),
                                          QString::number(inquiry.options.depth));
        });
    }
}

} // namespace sandtable::proof
