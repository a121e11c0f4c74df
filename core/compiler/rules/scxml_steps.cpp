// The `scxml` rules choose transitions in their own way, in core/vm. They leave, enter and act by these steps.

#include "base/lists.h"
#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

void defineStep(Lowering& lowering, Role role, int subject, Block body, Type result = Base::Nothing) {
    lowering.define(role, subject, [&](Function& step) {
        step.body = std::move(body);
        step.result = result;
        step.isRoot = true;
    });
}

} // namespace

bool isScxmlStep(Role role) {
    return role == Role::LeaveInside || role == Role::Act;
}

void defineScxmlSteps(Lowering& lowering) {
    const Program& program = lowering.program;
    Block sense;
    for (int state = 0; state < countOf(program.states); ++state)
        if (program.states[state].childSlot != none)
            sense += assign(hasEnteredChild(lowering, state), truth(false));
    defineStep(lowering, Role::Sense, none, std::move(sense) + sample(lowering, 0));
    for (int index = 0; index < countOf(program.transitions); ++index) {
        const TransitionCode& code = program.transitions[index];
        defineStep(lowering, Role::Test, index, give(isReady(lowering, index)), Base::Bool);
        defineStep(lowering, Role::Actions, index, ofTransition(lowering, index).statements(code.actions));
        if (code.domain == none)
            continue;
        leaveInside(lowering, code.domain);
        defineStep(lowering, Role::Arrive, index, enterTargets(lowering, code.domain, program.listIn(code.targets)));
    }
    act(lowering);
    // The standard leaves the final state at the top. It stays active here, to show where the machine ended.
    defineStep(lowering, Role::Conclude, none, lowering.inside(0, [&](int top) {
        const StateCode& code = program.states[top];
        return code.kind == StateKind::Final ? ofState(lowering, top).statements(code.exit) : Block();
    }));
}

} // namespace sandtable::ir
