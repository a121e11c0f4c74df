#include "compiler/outcome_links.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "compiler/validate.h"

namespace sandtable::engine {
namespace {

void addStatusType(Program& program) {
    const auto isTaken = [&](const QString& name) { return findNamed(program.enums, name) != nullptr; };
    program.statusType = {expr::Base::Enum, countOf(program.enums)};
    program.enums << Enum{unusedName("TaskStatus", isTaken, {}), {"running", "succeeded", "failed"}};
    for (const QString& value : std::as_const(program.enums.last().values))
        program.texts->intern(value);
}

void reportTakenNames(const Machine& machine, const QString& task, Item user, const Report& report) {
    const QStringList declared = declaredNames(machine);
    for (const QString& name : {statusName(task), cancelName(task)})
        if (declared.contains(name))
            report.error(ProblemCode::Structure, user,
                         Tr::tr("The task %1 gives the host a method “%2”, so nothing else can have that name.")
                             .arg(task, name));
}

int taskOf(Program& program, const Instruction& call, Item user, const Report& report) {
    const bool isOwn = call.op == Op::Action;
    const QString name = isOwn ? program.machine.actions[call.index].name : descriptorOf(call.word).name;
    if (const int known = indexNamed(program.tasks, name); known >= 0)
        return known;
    if (program.tasks.empty())
        addStatusType(program);
    reportTakenNames(program.machine, name, user, report);
    const int task = countOf(program.tasks);
    program.tasks.push_back(
        {name, isOwn ? call.index : none, call.word, countOf(program.inputs), countOf(program.actions)});
    program.inputs.push_back({.name = statusName(name),
                              .type = program.statusType,
                              .initial = program.enums.last().values.first(),
                              .statusOf = task});
    program.actions.push_back({.cancels = task});
    return task;
}

} // namespace

bool childrenCanDecide(const Program& program, int state, bool isSuccess) {
    const StateKind kind = program.states[state].kind;
    if (kind == StateKind::Sequence && isSuccess)
        return !program.isLeaf(state) && program.states[program.lastChild(state)].outcome.canSucceed;
    int children = 0;
    int deciding = 0;
    program.forEachChild(state, [&](int child) {
        const StateCode& code = program.states[child];
        ++children;
        if (kind == StateKind::Plain)
            deciding += code.kind == StateKind::Final && code.isFailure != isSuccess;
        else
            deciding += isSuccess ? code.outcome.canSucceed : code.outcome.canFail;
    });
    if (kind == StateKind::Priority || children == 0)
        return false;
    return isSuccess && kind == StateKind::Parallel ? deciding == children : deciding > 0;
}

void linkOutcomes(Program& program, const Report& report) {
    for (StateCode& state : program.states)
        if (const int call = state.outcome.call;
            call != none && program.code[call].op != Op::Constant && program.code[call].type == expr::Base::Nothing)
            state.outcome.task = taskOf(program, program.code[call], {Part::State, state.id}, report);
    for (int state = countOf(program.states) - 1; state > 0; --state) {
        OutcomeCode& outcome = program.states[state].outcome;
        outcome.canSucceed = outcome.call != none || outcome.until != none || outcome.lasts.node != none ||
                             outcome.succeedsAtOnce || childrenCanDecide(program, state, true);
        outcome.canFail = outcome.call != none || outcome.failsIf != none || outcome.timeout.node != none ||
                          childrenCanDecide(program, state, false);
    }
}

/// A rule that ends only by final states is spent when it is done, which needs no memory.
std::vector<bool> noticedOutcomes(const Program& program) {
    const int count = countOf(program.states);
    std::vector<bool> isMoreThanDone(count);
    for (int state = count - 1; state > 0; --state) {
        const StateCode& code = program.states[state];
        if (code.outcome.hasKeys() || code.kind == StateKind::Sequence)
            isMoreThanDone[state] = true;
        if (code.isFailure || (isMoreThanDone[state] && program.isRegion(state)))
            isMoreThanDone[code.parent] = true;
    }
    std::vector<bool> isNoticed(count);
    for (int state = 1; state < count; ++state) {
        const StateCode& code = program.states[state];
        isNoticed[state] = isMoreThanDone[state] || code.outcome.isRead || code.isStep || code.resumes ||
                           (program.isRegion(state) && isNoticed[code.parent]);
    }
    return isNoticed;
}

} // namespace sandtable::engine
