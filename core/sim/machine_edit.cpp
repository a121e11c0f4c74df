#include "sim/machine_edit.h"

#include <set>

namespace sandtable::sim {
namespace {

using engine::Datum;
using engine::Instruction;
using engine::Program;

struct CodeComparison {
    const MachineEdit& edit;
    engine::ConstMemory oldMemory; ///< Empty, as is the next, where the values of parameters do not matter.
    engine::ConstMemory memory;
    std::set<std::pair<int, int>> comparedFunctions;

    bool isSame(int old, int now) {
        if (old == none || now == none)
            return old == now;
        const Instruction& a = edit.from.code[old];
        const Instruction& b = edit.to.code[now];
        bool isAlike = a.op == b.op && a.operation == b.operation && a.word == b.word &&
                       a.operands.count == b.operands.count && isSameSubject(a, b);
        for (int operand = 0; isAlike && operand < a.operands.count; ++operand)
            isAlike = isSameOperand(a, b, operand);
        return isAlike;
    }

    /// The first difference ends the comparison, so a pair that has been looked at had none.
    bool isSameFunction(int old, int now) {
        const engine::FunctionCode& a = edit.from.functions[old];
        const engine::FunctionCode& b = edit.to.functions[now];
        return !comparedFunctions.emplace(old, now).second || (isSame(a.value, b.value) && isSame(a.each, b.each) &&
                                                               isSame(a.when, b.when) && isSame(a.score, b.score));
    }

    /// A text can be the name of a piece that has been renamed.
    bool isSameValue(Value old, expr::Type oldType, Value now, expr::Type type) const {
        return edit.carry(old, oldType, type) == now ||
               (oldType == expr::Base::Text && type == oldType && edit.before.setup->pieceNamed(old) != none &&
                edit.before.setup->pieceNamed(old) == edit.after.pieceNamed(now));
    }

    /// For the texts that `agentsIn` and `tell` are given.
    bool namesTheSame(expr::Refers refers, Value old, Value now) const {
        if (refers == expr::Refers::Event)
            return edit.from.eventWithText(old.index()) != none &&
                   edit.same.events.newOf(edit.from.eventWithText(old.index())) == edit.to.eventWithText(now.index());
        if (refers != expr::Refers::State)
            return false;
        const int state = edit.same.states.newOf(edit.before.setup->stateNames[edit.same.oldMachine].indexOf(old));
        return state != none && edit.to.nameOf(state) == (*edit.after.texts)[now.index()];
    }

    bool isSameOperand(const Instruction& a, const Instruction& b, int operand) {
        const Instruction& old = edit.from.code[a.operands.first + operand];
        const Instruction& now = edit.to.code[b.operands.first + operand];
        const std::vector<expr::Parameter>& parameters = descriptorOf(a.word).parameters;
        const bool isName = (a.op == engine::Op::Sensor || a.op == engine::Op::Order) &&
                            operand < countOf(parameters) && old.op == engine::Op::Constant && now.op == old.op;
        return (isName && namesTheSame(parameters[operand].refers, old.constant, now.constant)) ||
               isSame(a.operands.first + operand, b.operands.first + operand);
    }

    bool isSameParameter(int old, int now) const {
        const Datum& was = edit.from.parameters[old];
        const Datum& is = edit.to.parameters[now];
        return edit.same.parameters.newOf(old) == now &&
               (memory.empty() || isSameValue(oldMemory[was.slot], was.type, memory[is.slot], is.type));
    }

    bool isSameSubject(const Instruction& a, const Instruction& b) {
        using enum engine::Op;
        const Correspondence& same = edit.same;
        switch (a.op) {
        case Constant: return isSameValue(a.constant, a.type, b.constant, b.type);
        case Parameter: return isSameParameter(a.index, b.index);
        case Variable:
        case Shared: return same.variables.newOf(a.index) == b.index;
        case EventValue: return same.eventValues.newOf(a.index) == b.index;
        case Input: return same.inputs.newOf(a.index) == b.index;
        case Member: return same.states.newOf(a.index) == b.index;
        case Language:
            return (a.word != Word::InState && a.word != Word::TimeInState) || same.states.newOf(a.index) == b.index;
        case Action: return same.actions.newOf(a.index) == b.index;
        case Send: return same.events.newOf(a.index) == b.index;
        case Call: return isSameFunction(a.index, b.index);
        case Curve: return edit.from.curves[a.index].points == edit.to.curves[b.index].points;
        case Local: return a.index == b.index;
        case Argument:
        case Operation:
        case Sensor:
        case Locate:
        case Assign:
        case AssignShared:
        case Order:
        case Delay:
        case Cancel: break;
        }
        return true;
    }
};

bool spells(const Program& program, Value text) {
    const auto startsAsIt = [&](const Datum& datum) {
        return datum.initial == Literal((*program.texts)[text.index()]);
    };
    const auto isIt = [&](const Instruction& node) {
        return node.op == engine::Op::Constant && node.type == expr::Base::Text && node.constant == text;
    };
    return std::ranges::any_of(program.code, isIt) || std::ranges::any_of(program.parameters, startsAsIt) ||
           std::ranges::any_of(program.variables, startsAsIt);
}

/// The name of a piece follows a rename, unless the machine still uses the old one as a text of its own.
Value carriedText(Value text, const Terms& from, const Terms& to) {
    const int piece = from.setup.pieceNamed(text);
    return piece == none || to.setup.pieceNamed(text) == piece || spells(to.program, text) ? text
                                                                                           : to.setup.pieceNames[piece];
}

} // namespace

std::optional<Value> carried(Value value, const Terms& from, const Terms& to) {
    if (from.type.base != to.type.base)
        return std::nullopt;
    if (to.type.base != expr::Base::Enum)
        return to.type == expr::Base::Text ? carriedText(value, from, to) : value;
    const std::optional<QString> name =
        valueAfterEdit((*from.setup.texts)[value.index()], from.program.enums[from.type.enumIndex],
                       to.program.enums[to.type.enumIndex]);
    return name ? std::optional(Value::ofIndex(to.setup.texts->find(*name))) : std::nullopt;
}

bool MachineEdit::isSameCode(int old, int now) const {
    return isSameCode(old, now, {}, {});
}

bool MachineEdit::isSameCode(int old, int now, engine::ConstMemory oldMemory, engine::ConstMemory memory) const {
    return CodeComparison{*this, oldMemory, memory}.isSame(old, now);
}

} // namespace sandtable::sim
