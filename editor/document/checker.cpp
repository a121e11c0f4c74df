#include "document/checker.h"

#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "base/cancelling.h"
#include "base/lists.h"
#include "edits/owners.h"

namespace sandtable::ui {
namespace {

/// Proofs that have been cancelled may hold their linked machine for a while yet.
std::unique_lock<std::mutex> turnToCheck(const Document& document, std::mutex& turn) {
    std::unique_lock lock = isHuge(document) ? std::unique_lock(turn) : std::unique_lock<std::mutex>();
    stopIfCancelled();
    return lock;
}

} // namespace

std::shared_ptr<const Checker::Indexed> Checker::checkStructure(const Document& document) {
    // Several for each state that a machine can have.
    constexpr std::size_t mostKept = 100'000;
    std::vector<Problem> problems = checkDocument(document);
    Findings findings;
    std::size_t leftOut = 0;
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        for (Problem& problem : problems) {
            if (problem.severity != severity)
                continue;
            const bool isOpen = acceptanceFor(document, problem) < 0;
            if (std::vector<Problem>& list = isOpen ? findings.problems : findings.accepted; list.size() < mostKept)
                list.push_back(std::move(problem));
            else if (isOpen)
                ++leftOut;
        }
    }
    if (leftOut > 0)
        findings.notes << tr("The conditions are checked once there are fewer problems.");
    return std::make_shared<const Indexed>(std::move(findings), leftOut);
}

Checker::Indexed::Indexed(Findings found, std::size_t dropped) : findings(std::move(found)), leftOut(dropped) {
    for (std::size_t index = 0; index < findings.problems.size(); ++index) {
        const Problem& problem = findings.problems[index];
        firstAt.try_emplace({problem.machine, problem.site.item.part, problem.site.item.id, problem.site.field}, index);
    }
}

Checker::Checker(OpenDocument& document)
    : m_document(document), m_structure([this](const Error& failure) { giveUp({}, failure.message()); }) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        m_proofs.start(
            [document = m_checked, turn = m_turn](const auto& cancelled) {
                const auto lock = turnToCheck(document, *turn);
                return std::make_shared<const Indexed>(checkThoroughly(document, {.cancelled = &cancelled}));
            },
            [this](const auto& found) { take(found); }, [this](const QString& cause) { giveUp(findings(), cause); });
    });
    document.onChange(behaviour | Section::Libraries | Section::Accepted | Section::Conflicts, this,
                      [this] { check(); });
    check();
}

void Checker::check() {
    m_checked = m_document.value();
    m_proofs.cancel();
    m_pause.stop();
    m_structure.drop(Worker::all);
    m_structure.request(Worker::all, [this] {
        m_structure.start(
            [document = m_checked, turn = m_turn] {
                const auto lock = turnToCheck(document, *turn);
                return checkStructure(document);
            },
            [this](std::shared_ptr<const Indexed> found) {
                if (found->leftOut == 0)
                    m_pause.start();
                take(std::move(found));
            });
    });
}

/// The list must not read as "no problems", nor go on showing those of an earlier version.
void Checker::giveUp(Findings known, const QString& cause) {
    const QString message = tr("The document could not be checked fully. %1").arg(cause);
    known.problems.push_back({.severity = Severity::Warning,
                              .code = ProblemCode::Undecided,
                              .message = message,
                              .machine = m_checked.machines.constFirst().id});
    take(std::make_shared<const Indexed>(std::move(known)));
    emit m_document.messageWanted(message);
}

const Problem* Checker::problemAt(int machine, Item item, Field field) const {
    const auto first = m_found->firstAt.find({machine, item.part, item.id, field});
    return first == m_found->firstAt.end() ? nullptr : &problems()[first->second];
}

void Checker::take(std::shared_ptr<const Indexed> found) {
    m_found = m_structure.freedThere(std::move(found));
    emit changed();
}

void selectCulprit(OpenDocument& document, const Problem& problem) {
    if (const int scenario = indexWithId(document.value().scenarios, problem.scenario); scenario >= 0)
        document.selectScenario(scenario, {problem.piece});
    else if (problem.machine == commonId)
        document.selectItems({edits::commonItemIn(document.machine(), problem.site.item)});
    else if (const int machine = indexWithId(document.value().machines, problem.machine); machine >= 0)
        document.selectMachine(machine, {problem.site.item});
}

} // namespace sandtable::ui
