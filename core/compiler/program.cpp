#include "compiler/program.h"

namespace sandtable::engine {

Declaration Program::declaredInput(int input) const {
    const Datum& datum = inputs[input];
    if (datum.statusOf == none)
        return machine.inputs[input];
    return {.name = datum.name,
            .type = DeclaredType::named(enums[statusType.enumIndex].name),
            .value = datum.initial,
            .note = QString(R"(Whether the task %1 is "running", has "succeeded" or has "failed".)")
                        .arg(tasks[datum.statusOf].name)};
}

Action Program::declaredAction(int action) const {
    const int task = actions[action].cancels;
    if (task == none)
        return machine.actions[action];
    return {.name = cancelName(tasks[task].name),
            .note = QString("Stops the task %1 before it has ended.").arg(tasks[task].name)};
}

Value Program::valueOf(TaskStatus status) const {
    return Value::ofIndex(texts->find(enums[statusType.enumIndex].values[static_cast<int>(status)]));
}

bool Program::showsTime(int state) const {
    const auto readsIt = [&](const Instruction& node) {
        return node.op == Op::Language && node.word == Word::TimeInState && node.index == state;
    };
    return states[state].isTimed && (states[state].cooldown != none || std::ranges::any_of(code, readsIt));
}

std::vector<int> Program::claimsEnteredBy(const TransitionCode& transition) const {
    std::vector<int> entered;
    for (int state = transition.target; state != transition.domain; state = states[state].parent)
        if (states[state].claim.value != none)
            entered.insert(entered.begin(), state);
    return entered;
}

} // namespace sandtable::engine
