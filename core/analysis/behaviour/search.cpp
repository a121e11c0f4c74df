#include "analysis/behaviour/search.h"

#include "analysis/behaviour/links.h"
#include "analysis/behaviour/lockstep.h"
#include "analysis/behaviour/playing.h"
#include "analysis/journey.h"
#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::behaviour {
namespace {

using proof::Term;
using Pace = proof::Journey::Pace;

/// What a table of inputs has no room for, of all that this version can meet.
QStringList beyondATable(const engine::Program& program) {
    QStringList beyond;
    if (std::ranges::any_of(program.variables, [](const engine::Datum& one) { return one.scope != Scope::Agent; }))
        beyond << Tr::tr("what other agents write to its shared variables");
    if (std::ranges::any_of(program.code, isDraw))
        beyond << Tr::tr("two different draws in one think");
    const auto hasEach = [](const auto& code) { return code.each != engine::none; };
    if (std::ranges::any_of(program.states, hasEach) || std::ranges::any_of(program.functions, hasEach))
        beyond << Tr::tr("choices among more than two members");
    if (std::ranges::any_of(program.events, &engine::EventCode::isKept))
        beyond << Tr::tr("more than four waiting arrivals of an event");
    return beyond;
}

QString memoryLimitReached(const ProofOptions& options) {
    return Tr::tr("The memory limit of %1 MB was reached.").arg(options.memoryLimitMb);
}

class PartingSearch {
public:
    PartingSearch(const Versions& versions, const ProofOptions& options, Pace pace)
        : m_versions(versions), m_options(options), m_pace(pace), m_solver(options), m_both(versions, m_solver),
          m_links(versions), m_isRegular(m_solver.truth(true)) {
        // Two results that round would seem free to differ, even where they are worked out alike.
        m_both.later.numbers.idealise();
    }

    Verdict run() {
        QString stop = Tr::tr("The search goes no deeper.");
        try {
            for (; m_searched < m_options.depth; ++m_searched) {
                const std::vector<Mismatch> mismatches = think();
                if (!m_solver.isPossible(m_solver.truth(true))) {
                    stop = Tr::tr("No table of inputs gets through the next think: what the machine assumes rules them "
                                  "out, or too many events wait.");
                    break;
                }
                for (const Mismatch& mismatch : mismatches)
                    if (const std::optional<Verdict> parting = partingBy(mismatch))
                        return *parting;
                m_links.dropBroken(m_both.before, m_both.after);
                m_links.unite(m_both.before, m_both.after);
            }
        } catch (const proof::GaveUp& gaveUp) {
            m_wasTooHard = !m_solver.allowance().isOutOfTime();
            stop = gaveUp.isForMemory ? memoryLimitReached(m_options)
                   : m_wasTooHard     ? Tr::tr("The next think was too hard for the solver.")
                                      : Tr::tr("The time ran out.");
        }
        return withoutParting(stop);
    }

    bool wasTooHard() const { return m_wasTooHard; }

private:
    Term nextTime() {
        if (m_times.empty())
            return m_solver.number(0);
        const auto regular = [this](int think) { return toMilliseconds(think * m_versions.after.machine.interval); };
        const int think = countOf(m_times);
        const Term time = m_times.back() + m_solver.number(static_cast<double>(regular(think) - regular(think - 1)));
        if (m_pace == Pace::Regular)
            return time;
        const Term pause = m_solver.anyCount();
        m_isRegular = m_isRegular && same(pause, m_solver.number(0));
        m_solver.prefer(same(pause, m_solver.number(0)));
        return time + pause;
    }

    /// A table is easier to read if nothing happens in it but what has to.
    void preferCalm(Lockstep::Row& row) {
        for (int event = 0; event < countOf(m_both.later.program.events); ++event)
            m_solver.prefer(!row.after.arrives(event));
        for (int event = 0; event < countOf(m_both.earlier.program.events); ++event)
            m_solver.prefer(!row.before.arrives(event));
        if (m_rows.size() > 1)
            for (const int input : m_both.later.inputs)
                m_solver.prefer(same(row.after.input(input), m_rows[m_rows.size() - 2].after.input(input)));
    }

    /// The first row also serves the start.
    std::vector<Mismatch> think() {
        m_times.push_back(nextTime());
        Lockstep::Row& row = m_rows.emplace_back(m_both, proof::Readings::Lists::UpToTwo);
        std::vector<Mismatch> mismatches;
        if (m_rows.size() == 1)
            mismatches.push_back(m_both.start(row));
        mismatches.push_back(m_both.think(row, m_times.back()));
        m_solver.require(row.after.fitsATable());
        preferCalm(row);
        return mismatches;
    }

    std::optional<Verdict> partingBy(const Mismatch& mismatch) {
        // Where one example fails in the engine, others tend to fail for the same cause.
        constexpr int mostUnshown = 3;
        for (const Term& goal : {mismatch.any, mismatch.plain}) {
            if (m_unshown >= mostUnshown && goal.id != mismatch.plain.id)
                continue;
            if (!m_solver.findExample(goal)) {
                m_solver.require(!goal);
                break;
            }
            if (std::optional<Verdict> parting = plainestParting(goal)) {
                if (m_unshown > 0 && m_firstUnshown < parting->thinks)
                    parting->reason = doubt();
                return parting;
            }
            if (m_unshown++ == 0)
                m_firstUnshown = m_searched + 1;
        }
        return std::nullopt;
    }

    /// After an example of the goal has been found.
    std::optional<Verdict> plainestParting(Term goal) {
        std::optional<Verdict> first = playExample();
        try {
            if (m_solver.holds(m_isRegular) || m_solver.findExample(goal && m_isRegular))
                goal = goal && m_isRegular;
            m_solver.improveExample(goal);
            const std::optional<Verdict> plainer = playExample();
            return plainer ? plainer : first;
        } catch (const proof::GaveUp&) {
            if (!first)
                throw;
            return first;
        }
    }

    std::optional<Verdict> playExample() {
        QList<ToldBoth> told;
        for (const Lockstep::Row& row : m_rows)
            told << ToldBoth{static_cast<Milliseconds>(m_solver.valueOf(m_times[told.size()])), row.before.example(),
                             row.after.example()};
        return partingOn(m_versions, told);
    }

    QString doubt() const {
        return Tr::tr("They may part at think %1, but no table of inputs was found that shows it.").arg(m_firstUnshown);
    }

    Verdict withoutParting(const QString& stop) const {
        Verdict verdict{.kind = Verdict::Kind::NoneFound, .thinks = m_searched, .reason = stop};
        if (m_unshown > 0)
            verdict.reason = doubt() + ' ' + stop;
        verdict.leftOut = m_versions.takenAsGiven() + beyondATable(*m_versions.after.program) +
                          beyondATable(*m_versions.before.program);
        verdict.leftOut.removeDuplicates();
        if (m_pace == Pace::Regular)
            verdict.leftOut << Tr::tr("longer gaps between thinks");
        return verdict;
    }

    const Versions& m_versions;
    const ProofOptions& m_options;
    Pace m_pace;
    proof::Solver m_solver;
    Lockstep m_both;
    Links m_links;
    std::deque<Lockstep::Row> m_rows;
    std::vector<Term> m_times;
    Term m_isRegular;
    int m_searched = 0;
    int m_unshown = 0; ///< How many examples did not play out in the engine.
    int m_firstUnshown = 0;
    bool m_wasTooHard = false;
};

} // namespace

Verdict searchForParting(const Versions& versions, const ProofOptions& options) try {
    if (!hasColumnForTime(versions))
        return PartingSearch(versions, options, Pace::Regular).run();
    const QDeadlineTimer deadline(options.timeLimitMs);
    std::optional<PartingSearch> search(std::in_place, versions, options, Pace::MayPause);
    Verdict verdict = search->run();
    if (!search->wasTooHard())
        return verdict;
    // The next search needs its memory.
    search.reset();
    // With a known clock, the questions are easier.
    ProofOptions rest = options;
    rest.timeLimitMs = static_cast<int>(deadline.remainingTime());
    Verdict regular = PartingSearch(versions, rest, Pace::Regular).run();
    if (regular.kind != Verdict::Kind::Parts)
        return regular.thinks > verdict.thinks ? regular : verdict;
    if (regular.thinks > verdict.thinks + 1 && regular.reason.isEmpty())
        regular.reason = Tr::tr("With longer gaps between thinks, they may part sooner.");
    return regular;
} catch (const proof::GaveUp&) {
    // The code of the two is too large even to begin.
    return {.kind = Verdict::Kind::NoneFound, .reason = memoryLimitReached(options)};
}

} // namespace sandtable::behaviour
