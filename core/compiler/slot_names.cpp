#include "compiler/slot_names.h"

#include "base/distinct_names.h"
#include "base/lists.h"
#include "compiler/ir/ir.h"

namespace sandtable::engine {
namespace {

class SlotNames {
public:
    explicit SlotNames(const Program& program) : m_program(program) {
        for (int transition = 0; transition < countOf(program.transitions); ++transition)
            m_transitions << ir::nameOfTransition(program, transition);
        makeDistinct(m_transitions);
    }

    SlotName of(const Slot& slot) const {
        const Machine& machine = m_program.machine;
        const int subject = slot.subject;
        switch (slot.kind) {
        case SlotKind::Child: return {.name = subject == 0 ? "state" : "state of " + state(subject)};
        case SlotKind::Parameter: return declared("parameters", machine.parameters[subject]);
        case SlotKind::Variable: return declared("variables", machine.variables[subject]);
        case SlotKind::Pending: return saved("pending", "pending %1", m_program.events[subject].name);
        case SlotKind::Received: return saved("received", "received %1", eventValue(subject));
        case SlotKind::Arriving: return saved("arriving", "arriving %1", eventValue(subject));
        case SlotKind::Member: return saved("members", "member of %1", state(subject));
        case SlotKind::History:
            return saved("history", "memory of %1",
                         state(subject) +
                             (slot.within == m_program.states[subject].parent ? "" : " in " + state(slot.within)));
        case SlotKind::EnteredAt: return saved("enteredAt", "entered %1 at", state(subject));
        case SlotKind::HeldSince: return saved("heldSince", "held %1 since", m_transitions[subject]);
        case SlotKind::Delay: return saved("delays", "delay of %1", m_transitions[subject]);
        case SlotKind::Period: return saved("periods", "period of %1", m_transitions[subject]);
        case SlotKind::Lasts: return saved("lasts", "duration of %1", state(subject));
        case SlotKind::Timeout: return saved("timeouts", "timeout of %1", state(subject));
        case SlotKind::Succeeded: return saved("succeeded", "succeeded in %1", state(subject));
        case SlotKind::Failed: return saved("failed", "failed in %1", state(subject));
        case SlotKind::OutcomeStands: return saved("outcomeStands", "outcome of %1 stands", state(subject));
        case SlotKind::TaskRuns: return saved("taskRuns", "task of %1 runs", state(subject));
        case SlotKind::Resume: return saved("resume", "resume %1 in", state(subject));
        case SlotKind::HoldsClaim: return saved("holdsClaim", "holds claim of %1", state(subject));
        case SlotKind::ClaimValue: return saved("claims", "claim of %1", state(subject));
        case SlotKind::ClaimLimit: return saved("limits", "limit of %1", state(subject));
        case SlotKind::Resting: return saved("resting", "resting count of %1", state(subject));
        case SlotKind::RestingMember: return saved("restingMembers", "resting members of %1", state(subject));
        case SlotKind::RestingSince: return saved("restingSince", "resting times of %1", state(subject));
        case SlotKind::Waiting: return saved("waiting", "waiting %1", m_program.events[subject].name);
        case SlotKind::Arrived: return saved("arrived", "arrived %1", m_program.events[subject].name);
        case SlotKind::OwnSends: return saved("ownSends", "own sends of %1", m_program.events[subject].name);
        case SlotKind::JoinedAt: return saved("joinedAt", "arrival times of %1", m_program.events[subject].name);
        case SlotKind::Queued: return saved("queued", "queued %1", eventValue(subject));
        case SlotKind::ThoughtAt: return {.name = "thought at", .key = "thoughtAt"};
        case SlotKind::ThoughtBeforeAt: return {.name = "thought before at", .key = "thoughtBeforeAt"};
        case SlotKind::FiredAt: break;
        }
        return saved("firedAt", "fired %1 at", m_transitions[subject]);
    }

private:
    static SlotName declared(const QString& group, const Declaration& declaration) {
        return {group, declaration.name, group + '.' + declaration.name, declaration.note};
    }

    static SlotName saved(const QString& prefix, const QString& name, const QString& subject) {
        return {.name = name.arg(subject), .key = prefix + '.' + subject};
    }

    QString state(int index) const { return ir::nameOfState(m_program, index); }

    QString eventValue(int index) const {
        return m_program.events[eventOfValue(m_program, index)].name + '.' + m_program.eventValues[index].name;
    }

    const Program& m_program;
    QStringList m_transitions;
};

} // namespace

int eventOfValue(const Program& program, int value) {
    const auto event = std::ranges::find_if(
        program.events, [&](const EventCode& code) { return value >= code.values.first && value < code.values.end(); });
    return static_cast<int>(event - program.events.begin());
}

std::vector<SlotName> namesOfSlots(const Program& program) {
    const SlotNames names(program);
    std::vector<SlotName> all;
    std::ranges::transform(program.layout, std::back_inserter(all), [&](const Slot& slot) { return names.of(slot); });
    return all;
}

} // namespace sandtable::engine
