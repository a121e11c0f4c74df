#include "debug/log/snapshots.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::logs {
namespace {

using engine::none;
using engine::SlotKind;

/// The engine trusts its memory, so what a stranger's file puts there must be in range.
std::optional<Value> checkedFor(const Version& version, const engine::Slot& slot, Value value) {
    const engine::Program& program = *version.program;
    if (slot.type == engine::stateType) {
        const int state = version.stateOfName.value(value.index(), none);
        const int parent = slot.kind == SlotKind::History ? slot.within : slot.subject;
        const bool isChild =
            state != none && program.states[state].parent == parent && !isHistory(program.states[state].kind);
        return isChild ? std::optional(Value::ofIndex(state)) : std::nullopt;
    }
    if (slot.type != expr::Base::Number || program.datumOf(slot) || slot.kind == SlotKind::Queued ||
        slot.kind == SlotKind::ClaimLimit)
        return value;
    const double number = value.number();
    const bool isCount = slot.length == 0 && engine::Program::blank(slot) == Value();
    const int most = slot.kind == SlotKind::Resting ? limits::restingMembers : limits::keptEvents;
    if (std::isnan(number) || (isCount && (number < 0 || number > most || number != std::floor(number))))
        return std::nullopt;
    return Value::ofNumber(std::clamp(number, engine::never, -engine::never));
}

void mendQueues(const engine::Program& program, engine::Memory memory) {
    for (const engine::EventCode& event : program.events)
        if (const int own = event.queue.ownSlot; own != none)
            memory[own] = Value::ofNumber(std::min(memory[own].number(), memory[event.queue.arrivedSlot].number()));
}

/// A constant that has been edited counts from the entry, as though the game had run this version.
void takeOwnDurations(const engine::Program& program, engine::Memory memory) {
    for (int index = 0; index < countOf(program.layout); ++index)
        if (const int node = program.durationIn(program.layout[index]);
            node != none && program.code[node].op == engine::Op::Constant)
            memory[index] = Value::ofNumber(engine::never);
}

bool isComplete(const engine::Program& program, engine::ConstMemory memory) {
    bool hasAll = program.isLeaf(0) || engine::hasStarted(memory);
    engine::forEachActive(program, memory, [&](int state) {
        const engine::StateCode& code = program.states[state];
        hasAll =
            hasAll && code.kind != StateKind::Choice && (code.childSlot == none || memory[code.childSlot] != Value());
    });
    return hasAll;
}

} // namespace

int setSlot(const Version& version, const Entry& entry, engine::Memory memory) {
    const int index = version.slotOfKey.value(entry.term->name.index(), none);
    if (index == none || !fits(entry.term->types[0], version.program->layout[index].type))
        return none;
    const std::optional<Value> value = checkedFor(version, version.program->layout[index], entry.values[0]);
    if (value)
        memory[index] = *value;
    return value ? index : none;
}

QString adoptSnapshot(const Log& log, const Version& version, const Step& snapshot, engine::Runner& runner,
                      engine::Memory memory) {
    const engine::Program& program = *version.program;
    Answers nothing(log);
    nothing.load(version, *snapshot.heading, nullptr);
    engine::initialise(program, memory, [&](const engine::Datum& datum) { return nothing.firstValue(datum); });
    std::vector<int> states;
    QString gone;
    snapshot.forEachEntry([&](const Entry& entry) {
        if (entry.term->kind == Kind::Memory)
            setSlot(version, entry, memory);
        if (entry.term->kind != Kind::State)
            return;
        const int state = version.stateOfName.value(entry.values[0].index(), none);
        if (state == none || isHistory(program.states[state].kind))
            gone = log.things.textAt(entry.values[0].index());
        else
            states.push_back(state);
    });
    mendQueues(program, memory);
    if (snapshot.is == Step::Is::Start)
        return {};
    if (!gone.isEmpty())
        return Tr::tr("it was in “%1”, which the machine does not have").arg(gone);
    if (program.isLeaf(0))
        memory[0] = Value::ofIndex(none);
    const bool isEdited = version.hash != snapshot.heading->hash;
    if (isEdited)
        takeOwnDurations(program, memory);
    const Milliseconds now = snapshot.clockAt(0);
    const bool goesOn =
        (isEdited ? runner.carryOver(memory, nothing, now, states) : runner.revive(memory, nothing, now, states)) &&
        states.empty() == program.isLeaf(0) && isComplete(program, memory) && !nothing.lack();
    return goesOn ? QString() : Tr::tr("the machine cannot go on from the states that it was in");
}

void lookUpFirstValues(Answers& answers, const engine::Program& program, engine::Memory memory) {
    for (int index = 0; index < countOf(program.layout); ++index)
        if (const engine::Datum* datum = program.datumOf(program.layout[index]);
            datum && engine::isOpaque(datum->type) && memory[index] == Value() &&
            std::holds_alternative<QString>(datum->initial))
            memory[index] = answers.firstValue(*datum);
}

} // namespace sandtable::logs
