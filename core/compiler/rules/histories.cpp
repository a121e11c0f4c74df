// What a history remembers, and how it puts that back.

#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

/// The child that was active in `state` when the history's parent was last left. For a parallel parent, any region.
std::optional<Expr> memoryOf(Lowering& lowering, int history, int state) {
    const engine::Range own = lowering.state(history).historySlots;
    const auto layout = std::span(lowering.program.layout).subspan(own.first, own.count);
    const auto found = std::ranges::lower_bound(layout, state, {}, &engine::Slot::within);
    if (found == layout.end() || found->within != state)
        return std::nullopt;
    return lowering.slot(own.first + static_cast<int>(found - layout.begin()));
}

Block resume(Lowering& lowering, int history, int state, Block afresh);

Block resumeChild(Lowering& lowering, int history, int child) {
    Block block = enter(lowering, child);
    const bool isDeep = lowering.state(history).kind == StateKind::DeepHistory;
    return std::move(block) +
           (isDeep ? resume(lowering, history, child, fill(lowering, child)) : fill(lowering, child));
}

/// `afresh` also serves a memory from a saved game whose state has since been moved.
Block resume(Lowering& lowering, int history, int state, Block afresh) {
    const std::optional<Expr> memory = memoryOf(lowering, history, state);
    const StateKind kind = lowering.state(state).kind;
    if (kind == StateKind::Parallel) {
        Block regions = lowering.inside(state, [&](int region) { return resumeChild(lowering, history, region); });
        return memory ? when(differs(*memory, stateNumber(engine::noState)), std::move(regions), std::move(afresh))
                      : std::move(regions);
    }
    if (!memory)
        return afresh;
    ThinVector<Arm> arms;
    lowering.program.forEachChild(state, [&](int child) {
        if (lowering.state(child).kind != StateKind::Choice)
            arms.push_back({stateNumber(child), resumeChild(lowering, history, child)});
    });
    return switchOn(*memory, std::move(arms), std::move(afresh));
}

} // namespace

/// If the parent is left through a choice inside it, there is nothing to restore.
Block remember(Lowering& lowering, int history) {
    const StateCode& code = lowering.state(history);
    Block block;
    for (int index = code.historySlots.first; index < code.historySlots.end(); ++index) {
        const int state = lowering.program.layout[index].within;
        const bool hasRegions = lowering.state(state).childSlot == none;
        block += assign(lowering.slot(index),
                        hasRegions ? stateNumber(lowering.program.lastChild(state)) : lowering.child(state));
    }
    ThinVector<Expr> choices;
    for (int inner = code.parent; inner < lowering.state(code.parent).end; ++inner)
        if (lowering.state(inner).kind == StateKind::Choice)
            choices.push_back(isActive(lowering, inner));
    return std::move(block) + when(anyOf(std::move(choices)),
                                   assign(lowering.slot(code.historySlots.first), stateNumber(engine::noState)));
}

/// With nothing to restore it goes to its own `initial`, or else the parent's.
Block restore(Lowering& lowering, int history) {
    return lowering.run(Role::Restore, history, [&] {
        const StateCode& code = lowering.state(history);
        Block afresh = code.starts.count > 0 ? enterTargets(lowering, code.parent, lowering.program.listIn(code.starts))
                       : code.initial != none
                           ? enterTargets(lowering, code.parent, {&code.initial, 1})
                           : forgetWhereToResume(lowering, code.parent) + fill(lowering, code.parent);
        return resume(lowering, history, code.parent, std::move(afresh));
    });
}

} // namespace sandtable::ir
