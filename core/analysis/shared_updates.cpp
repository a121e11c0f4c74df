#include "analysis/shared_updates.h"

#include "analysis/claim_fix.h"
#include "analysis/reads.h"
#include "base/lists.h"
#include "base/tr.h"

namespace sandtable {
namespace {

struct Update {
    Site site;
    QString source;
};

/// By variable, in document order.
std::map<int, std::vector<Update>> sharedUpdatesIn(const Machine& machine, const engine::Program& program) {
    std::map<int, std::vector<Update>> updates;
    const auto look = [&](Item item, Field field, const QStringList& sources, engine::Range code) {
        for (int line = 0; line < code.count; ++line)
            if (const engine::Instruction& statement = program.code[code.first + line];
                statement.op == engine::Op::AssignShared && isUpdate(program, statement))
                updates[statement.index].push_back({{item, field, line}, sources[line]});
    };
    for (int index = 0; index < countOf(program.states); ++index) {
        const engine::StateCode& code = program.states[index];
        // An inner machine gets its own warning.
        if (!machine.states.contains(code.id))
            continue;
        const State& state = program.machine.states[code.id];
        look({Part::State, code.id}, Field::Enter, state.enter, code.enter);
        look({Part::State, code.id}, Field::Do, state.act, code.act);
        look({Part::State, code.id}, Field::Exit, state.exit, code.exit);
        for (const engine::TransitionCode& transition : program.transitionsOf(index))
            look({Part::Transition, transition.id}, Field::Do, program.machine.transitions[transition.id].actions,
                 transition.actions);
    }
    return updates;
}

} // namespace

void checkSharedUpdates(const Document& document, const Machine& machine, const engine::Program& program,
                        const Report& report) {
    for (const auto& [variable, updates] : sharedUpdatesIn(machine, program)) {
        const QString& name = program.variables[variable].name;
        Problem& problem = report.add(
            Severity::Warning, ProblemCode::SharedUpdate, updates.front().site,
            Tr::tr(
                "“%1” can go wrong, because “%2” is shared: the agents' writes of one tick overwrite each other, and "
                "an agent that dies gives nothing back. To limit how many do something at once, give that state a "
                "claim.")
                .arg(updates.front().source, name));
        if (const std::optional<Fix> fix = replaceCounterByClaim(document, machine, name))
            problem.fixes << *fix;
    }
}

} // namespace sandtable
