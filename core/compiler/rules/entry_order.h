#pragma once

#include "compiler/program.h"

namespace sandtable::engine {

/// What is entered, and in which order, on the way from inside `from` to `target`. The lowering and the graph of
/// entries follow it: `steps.enter(state)` for a state on the way, `steps.begin(state)` for one that is entered
/// along with its default inside, and `steps.restore(history)` to fill that history's parent.
template <class Steps>
void walkEntry(const Program& program, int from, int target, Steps& steps) {
    const int next = program.childToward(from, target);
    if (isHistory(program.states[next].kind)) {
        steps.restore(next);
        return;
    }
    const auto visit = [&](int child) {
        if (child != next || child == target) {
            steps.begin(child);
            return;
        }
        steps.enter(child);
        walkEntry(program, child, target, steps);
    };
    if (program.states[from].kind == StateKind::Parallel)
        program.forEachChild(from, visit);
    else
        visit(next);
}

/// The same for targets in several regions, given in document order.
template <class Steps>
void walkEntry(const Program& program, int from, std::span<const int> targets, Steps& steps) {
    if (targets.size() == 1) {
        walkEntry(program, from, targets.front(), steps);
        return;
    }
    program.forEachChild(from, [&](int child) {
        const std::span<const int> inside(std::ranges::lower_bound(targets, child),
                                          std::ranges::lower_bound(targets, program.states[child].end));
        if (inside.empty() ? program.states[from].kind == StateKind::Parallel : inside.front() == child) {
            steps.begin(child);
        } else if (!inside.empty()) {
            steps.enter(child);
            walkEntry(program, child, inside, steps);
        }
    });
}

} // namespace sandtable::engine
