// The designer's expressions and statements.

#include "base/lists.h"
#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

using engine::Instruction;
using engine::Op;

Expr once(int question, Expr value) {
    Expr kept = nodeOf(Form::Once, value.type, question);
    kept.operands.push_back(std::move(value));
    return kept;
}

int positionOf(const Expressions& from, const Instruction& node) {
    return static_cast<int>(&node - from.lowering.program.code.data());
}

ThinVector<Expr> operandsOf(const Expressions& from, const Instruction& node) {
    ThinVector<Expr> operands;
    for (const Instruction& operand : from.lowering.program.codeIn(node.operands))
        operands.push_back(from.value(operand));
    return operands;
}

/// Inputs hold still for the whole think.
Expr input(const Expressions& from, int index) {
    Lowering& lowering = from.lowering;
    const engine::Datum& datum = lowering.program.inputs[index];
    ThinVector<Expr> preview;
    if (datum.preview != none && lowering.options.previews != Previews::Never) {
        const int function = lowering.define(Role::InputPreview, index, [&](Function& made) {
            made.body = give(Expressions{lowering, {Part::Input, index}}.value(datum.preview));
            made.result = datum.type;
        });
        preview = {lowering.callOf(function)};
    }
    const bool standsIn = !preview.empty() && lowering.options.previews == Previews::Always;
    return once(Questions{lowering.program}.ofInput(index),
                standsIn ? preview[0] : from.ask(Service::Input, index, datum.type, preview));
}

Expr shared(const Expressions& from, int variable) {
    const Program& program = from.lowering.program;
    return once(Questions{program}.ofShared(variable),
                from.ask(Service::Shared, variable, program.variables[variable].type));
}

Expr sensor(const Expressions& from, const Instruction& node) {
    Expr answer = from.ask(Service::Sense, positionOf(from, node), node.type, operandsOf(from, node));
    return node.operands.count > 0 ? std::move(answer)
                                   : once(Questions{from.lowering.program}.ofSensor(node.index), std::move(answer));
}

Expr argument(Lowering& lowering, int action, int index) {
    const Action declared = lowering.program.declaredAction(action);
    return lowering.variable(declared.parameters[index].name + " of " + declared.name,
                             lowering.program.actions[action].types[index], 0);
}

Block action(const Expressions& from, const Instruction& node) {
    Lowering& lowering = from.lowering;
    ThinVector<Expr> arguments = operandsOf(from, node);
    const engine::Range preview = lowering.program.actions[node.index].preview;
    if (preview.count == 0 || lowering.options.previews == Previews::Never)
        return evaluate(from.ask(Service::Act, node.index, Base::Nothing, std::move(arguments)));
    Block block;
    for (int index = 0; index < countOf(arguments); ++index) {
        const Expr kept = argument(lowering, node.index, index);
        block += assign(kept, std::exchange(arguments[index], kept));
    }
    if (lowering.options.previews == Previews::AfterTheHost)
        block += evaluate(from.ask(Service::Act, node.index, Base::Nothing, std::exchange(arguments, {})));
    const Expr isPreviewed = lowering.options.previews == Previews::Always
                                 ? truth(true)
                                 : from.ask(Service::Act, node.index, Base::Bool, std::move(arguments));
    return std::move(block) + when(isPreviewed, lowering.run(Role::ActionPreview, node.index, [&] {
               return Expressions{lowering, {Part::Action, node.index}, none, node.index}.statements(preview);
           }));
}

/// It is read first, so that this think goes on seeing the old value.
Block share(const Expressions& from, const Instruction& node) {
    return evaluate(shared(from, node.index)) +
           evaluate(from.ask(Service::Share, node.index, Base::Nothing, operandsOf(from, node)));
}

Block delayedSend(const Expressions& from, const Instruction& node) {
    const Instruction& sending = from.lowering.program.code[node.operands.first];
    ThinVector<Expr> operands = operandsOf(from, sending);
    operands.insert(operands.begin(), from.milliseconds(node.operands.first + 1));
    return evaluate(from.ask(Service::Delay, sending.index, Base::Nothing, std::move(operands)));
}

} // namespace

Expr Expressions::value(const Instruction& node) const {
    const Program& program = lowering.program;
    switch (node.op) {
    case Op::Constant: return constant(node.constant, node.type);
    case Op::Parameter: return lowering.slot(program.parameters[node.index].slot);
    case Op::Variable: return lowering.slot(program.variables[node.index].slot);
    case Op::Shared: return shared(*this, node.index);
    case Op::EventValue: return lowering.slot(program.eventValues[node.index].slot);
    case Op::Input: return input(*this, node.index);
    case Op::Argument: return argument(lowering, previewed, node.index);
    case Op::Local: return localsOf(lowering, function)[node.index];
    case Op::Call: return callOfFunction(*this, node.index, operandsOf(*this, node));
    case Op::Curve: return callOfCurve(lowering, node.index, value(node.operands.first));
    case Op::Member:
        return node.index == competing ? candidateOf(lowering, competing)
                                       : lowering.slot(program.states[node.index].memberSlot);
    case Op::Operation: {
        Expr result = operation(node.operation, operandsOf(*this, node));
        result.isDesigners |= result.form == Form::Operation;
        return result;
    }
    case Op::Language: return callOfWord(*this, node, operandsOf(*this, node));
    case Op::Sensor: return sensor(*this, node);
    case Op::Locate: return ask(Service::Locate, positionOf(*this, node), node.type, operandsOf(*this, node));
    case Op::Assign:
    case Op::AssignShared:
    case Op::Action:
    case Op::Order:
    case Op::Send:
    case Op::Delay:
    case Op::Cancel: break;
    }
    throw std::logic_error("a statement stands where a value must");
}

Block Expressions::statement(const Instruction& node) const {
    switch (node.op) {
    case Op::Assign:
        return assign(lowering.slot(lowering.program.variables[node.index].slot), value(node.operands.first));
    case Op::AssignShared: return share(*this, node);
    case Op::Action: return action(*this, node);
    case Op::Order:
        return evaluate(ask(Service::Order, positionOf(*this, node), Base::Nothing, operandsOf(*this, node)));
    case Op::Send: return send(lowering, node.index, operandsOf(*this, node));
    case Op::Delay: return delayedSend(*this, node);
    case Op::Cancel: return evaluate(ask(Service::Cancel, node.index, Base::Nothing));
    // value() lists every Op, so the compiler points a new one out.
    default: throw std::logic_error("a value stands where a statement must");
    }
}

Block Expressions::statements(engine::Range range) const {
    Block block;
    for (const Instruction& node : lowering.program.codeIn(range))
        block += statement(node);
    return block;
}

Expr Expressions::draw(int site) const {
    Expr drawn = ask(Service::Draw, none, Base::Number);
    return site == none ? std::move(drawn) : once(Questions{lowering.program}.ofDraw(site), std::move(drawn));
}

Expr Expressions::ask(Service service, int index, Type result, ThinVector<Expr> arguments) const {
    Expr made = request(service, index, result, std::move(arguments), user);
    if (lowering.isForExport())
        lowering.module.requests.push_back(made);
    return made;
}

Expr Expressions::duration(engine::Duration of) const {
    const bool isKept = lowering.options.isEditable || lowering.program.code[of.node].op != Op::Constant;
    return isKept ? lowering.slot(of.slot) : milliseconds(of.node);
}

Block Expressions::start(engine::Duration of) const {
    const Expr kept = duration(of);
    return kept.form == Form::Slot ? assign(kept, milliseconds(of.node)) : Block();
}

Expressions ofState(Lowering& lowering, int state) {
    return {lowering, {Part::State, lowering.state(state).id}};
}

Expressions ofTransition(Lowering& lowering, int transition) {
    return {lowering, {Part::Transition, lowering.transition(transition).id}};
}

} // namespace sandtable::ir
