#include "codegen/lower_states.h"

namespace sandtable::codegen {

/// Which child of `state` was active when the history's parent was last left.
Expr States::memory(int history, int state) {
    const QString name = m_build.stateName(history);
    return m_build.field({"history",
                          state == code(history).parent ? name : name + " in " + m_build.stateName(state),
                          m_build.noState(),
                          {},
                          true});
}

Block States::remember(int history) {
    const int parent = code(history).parent;
    Block body;
    Expr throughChoice = truth(false);
    for (int state = parent; state < code(parent).end; ++state) {
        const bool isDeep = code(history).kind == StateKind::DeepHistory && code(state).kind == StateKind::Plain &&
                            !m_program.isLeaf(state);
        if (state == parent || isDeep)
            body += assign(memory(history, state), m_build.child(m_build.state(state)));
        if (code(state).kind == StateKind::Choice)
            throughChoice = either(throughChoice, m_build.active(m_build.state(state)));
    }
    return body + when(throughChoice, assign(memory(history, parent), m_build.noState()));
}

Block States::restore(int history) {
    const int parent = code(history).parent;
    if (!m_restorers.contains(history)) {
        m_restorers[history] = m_build.freshName(parent, "restore " + m_build.stateName(history));
        m_build.define(
            {m_restorers[history], resume(history, parent), m_program.machine.states[code(history).id].note});
    }
    return evaluate(call(m_restorers[history]));
}

Block States::resume(int history, int state) {
    const bool isOwn = state == code(history).parent;
    const bool isDeep = code(history).kind == StateKind::DeepHistory;
    if (m_program.isLeaf(state) || code(state).kind == StateKind::Priority)
        return fill(state);

    Block remembered;
    if (code(state).kind == StateKind::Parallel) {
        m_program.forEachChild(state, [&](int region) {
            remembered += isDeep ? runtime("enter", {m_build.state(region)}) + resume(history, region) : begin(region);
        });
        if (!isOwn)
            return remembered;
    } else {
        remembered = runtime(isDeep ? "enter" : "begin", {memory(history, state)});
        m_program.forEachChild(state, [&](int child) {
            if (isDeep && !m_program.isLeaf(child))
                remembered += when(equal(memory(history, state), m_build.state(child)), resume(history, child));
        });
    }

    Entry afresh{*this};
    if (isOwn && code(history).initial != engine::none)
        engine::walkEntry(m_program, state, code(history).initial, afresh);
    else
        afresh.block = fill(state);
    // Also false for a memory from a saved game whose state has since been moved.
    const Expr owner = primitive(Primitive::ParentOf, m_build.module().stateType(), {memory(history, state)});
    return when(equal(owner, m_build.state(state)), remembered, afresh.block);
}

} // namespace sandtable::codegen
