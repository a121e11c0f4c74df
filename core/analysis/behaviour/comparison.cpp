#include "analysis/behaviour/comparison.h"

#include "analysis/behaviour/induction.h"
#include "analysis/behaviour/renames.h"
#include "analysis/behaviour/search.h"
#include "analysis/behaviour/trying.h"
#include "base/lists.h"
#include "base/tr.h"
#include "edits/library_parts.h"

#include <QDeadlineTimer>

namespace sandtable::behaviour {
namespace {

/// The parts of the world that differ.
QStringList changedSurroundings(const diff::Pairing& pairing) {
    const auto differ = [&](const char* list) {
        const auto signatures = [&](const diff::Version& version) {
            QList<std::size_t> all;
            for (const int node : version.tree().childrenIn(0, diff::Key(list)))
                all << version.signature(node);
            return all;
        };
        return signatures(pairing.before) != signatures(pairing.after);
    };
    QStringList changed;
    for (const auto& [list, words] :
         {std::pair("scenarios", Tr::tr("the changes to scenarios")),
          std::pair("kinds", Tr::tr("the changes to kinds")), std::pair("skills", Tr::tr("the changes to skills")),
          std::pair("items", Tr::tr("the changes to items"))})
        if (differ(list))
            changed << words;
    return changed;
}

/// The proof may take a quarter of the time, and the last tenth is kept for random runs.
Verdict judged(const Versions& versions, const ProofOptions& options) {
    const QDeadlineTimer deadline(options.timeLimitMs);
    Verdict verdict{.reason =
                        Tr::tr("The solver does not follow “scxml” rules, and nothing else showed a difference.")};
    if (versions.followGameRules()) {
        ProofOptions part = options;
        part.timeLimitMs /= 4;
        if (provesAlike(versions, part))
            return {.kind = Verdict::Kind::Alike, .leftOut = versions.takenAsGiven()};
        part.timeLimitMs = std::max(0, static_cast<int>(deadline.remainingTime()) - options.timeLimitMs / 10);
        verdict = searchForParting(versions, part);
    }
    if (verdict.kind == Verdict::Kind::Parts)
        return verdict;
    std::optional<Verdict> tried =
        partingByTrying(versions, [&] { return deadline.hasExpired() || (options.cancelled && *options.cancelled); });
    if (tried && tried->thinks > 1)
        tried->reason = Tr::tr("Random runs found these inputs, so there may be shorter ones.");
    return tried.value_or(verdict);
}

} // namespace

Comparison::Comparison(const Document& before, const Document& after) : m_after(after) {
    // A machine runs with what it has from libraries, so renames are followed there too.
    const Document earlier = edits::withLibrariesAsOwn(before);
    const diff::Pairing pairing = diff::pairingOf(earlier, edits::withLibrariesAsOwn(after));
    m_before = withLaterNames(earlier, pairing);
    for (int machine = 0; machine < after.machines.size(); ++machine) {
        const Machine& later = after.machines[machine];
        if (!later.library.isEmpty())
            continue;
        if (findNamed(m_before.machines, later.name))
            m_machines << machine;
        else
            m_uncovered << Tr::tr("the added machine “%1”").arg(later.name);
    }
    for (int machine = 0; machine < before.machines.size(); ++machine)
        if (before.machines[machine].library.isEmpty() && !findNamed(after.machines, m_before.machines[machine].name))
            m_uncovered << Tr::tr("the removed machine “%1”").arg(before.machines[machine].name);
    m_uncovered += changedSurroundings(pairing);
}

QString Comparison::notCompared() const {
    return m_uncovered.isEmpty() ? QString() : Tr::tr("Not compared: %1.").arg(m_uncovered.join("; "));
}

Verdict Comparison::verdictOn(int machine, const ProofOptions& options) const {
    const Machine& later = m_after.machines[machine];
    Versions versions(m_before, *findNamed(m_before.machines, later.name), m_after, later);
    Verdict verdict{.kind = Verdict::Kind::Identical};
    if (!versions.areIdentical()) {
        const QString obstacle = versions.prepare();
        verdict = obstacle.isEmpty() ? judged(versions, options) : Verdict{.reason = obstacle};
    }
    if (verdict.kind != Verdict::Kind::Parts && verdict.kind != Verdict::Kind::NotCompared)
        verdict.leftOut = versions.unseenChanges() + verdict.leftOut;
    verdict.machine = machine;
    verdict.name = later.name;
    return verdict;
}

} // namespace sandtable::behaviour
