#include "analysis/inquiry.h"

#include "base/tr.h"

namespace sandtable::proof {

QString outOfMemoryMessage(const ProofOptions& options, const QString& question) {
    return Tr::tr("The checker reached its memory limit of %1 MB, and could not decide %2.")
        .arg(QString::number(options.memoryLimitMb), question);
}

void Inquiry::attempt(const Site& site, const QString& question, const std::function<void()>& work) {
    try {
        const Solver::Scope scope(subject.solver);
        work();
    } catch (const GaveUp& gaveUp) {
        if (gaveUp.isForMemory)
            report.add(Severity::Warning, ProblemCode::Undecided, site, outOfMemoryMessage(options, question));
        else if (!subject.solver.allowance().isOutOfTime())
            report.add(Severity::Warning, ProblemCode::Undecided, site,
                       Tr::tr("The checker could not decide %1.").arg(question));
        else if (!std::exchange(saidOutOfTime, true))
            report.warn(
                ProblemCode::Undecided, {},
                Tr::tr("The checker ran out of time, and could not decide %1, nor anything after that.").arg(question));
    }
}

Item Inquiry::itemOfState(int state) const {
    return state == 0 ? Item() : Item{Part::State, subject.program.states[state].id};
}

void Inquiry::involve(Problem& problem, int state) const {
    if (state > 0 && !problem.states.contains(subject.program.states[state].id))
        problem.states << subject.program.states[state].id;
}

} // namespace sandtable::proof
