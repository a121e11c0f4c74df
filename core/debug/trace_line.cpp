#include "debug/trace_line.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable {

void describeMemory(TraceLine& line, const engine::Program& program, engine::ConstMemory memory,
                    const LiteralOf& literalOf,
                    const std::function<std::optional<engine::Value>(int variable)>& shared) {
    using engine::Value;
    for (int rule = 0; rule < countOf(program.states); ++rule)
        if (const engine::StateCode& code = program.states[rule];
            code.each != engine::none && engine::isActive(program, memory, rule))
            line.members.emplace_back(program.nameOf(rule),
                                      literalText(literalOf(memory[code.memberSlot], code.memberType)));
    for (const int state : program.claims)
        if (const std::optional<Value> claimed = engine::claimOf(program, memory, state))
            line.claims.emplace_back(program.nameOf(state),
                                     literalOf(*claimed, program.code[program.states[state].claim.value].type));
    for (const int state : engine::activeLeaves(program, memory))
        line.active << program.nameOf(state);
    for (int index = 0; index < countOf(program.variables); ++index) {
        const engine::Datum& variable = program.variables[index];
        const std::optional<Value> value = variable.slot == engine::none ? shared(index) : memory[variable.slot];
        line.variables.emplace_back(variable.name, value ? literalOf(*value, variable.type) : Literal());
        if (!value)
            line.unknown << variable.name;
    }
}

void addReasons(TraceLine& line, const debug::Explainer& explainer) {
    line.why = explainer.sentences();
    for (const debug::Reason& reason : explainer.reasons())
        line.details << reason.details;
}

debug::Spelling spellingBy(const LiteralOf& literalOf) {
    return [literalOf](engine::Value value, expr::Type type) {
        if (engine::isOpaque(type) && value == engine::Value())
            return Tr::tr("none");
        const QString text = literalText(literalOf(value, type));
        return type == expr::Base::Text ? expr::quoted(text) : text;
    };
}

} // namespace sandtable
