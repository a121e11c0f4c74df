// As in the preview, a task ends with its order, or else succeeds after a time.

#include "base/lists.h"
#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

/// Otherwise it is over as soon as it is given.
bool takesTime(Word order) {
    using enum Word;
    constexpr std::array immediate{Message, Tell, StartNextWave, SetHome, Signal,      MakeNoise, Stop,     Heal,
                                   LookAt,  Face, EndTurn,       Learn,   SetStrength, Enlarge,   BuyTroop, Upgrade};
    return std::ranges::count(immediate, order) == 0;
}

std::optional<Word> orderOfTask(const engine::Program& program, const engine::TaskCode& task) {
    if (task.action == none)
        return takesTime(task.word) ? std::optional(task.word) : std::nullopt;
    std::optional<Word> last;
    for (const engine::Instruction& statement : program.codeIn(program.actions[task.action].preview))
        if (statement.op == engine::Op::Order && takesTime(statement.word))
            last = statement.word;
    return last;
}

void replaceMarks(Module& module, ir::Mark mark, int task, const Block& by) {
    for (Function& function : module.code.functions)
        ir::forEachStatement(function.body, [&](Statement& statement) {
            if (const Expr& node = statement.value; node.form == Form::Mark && node.mark == mark && node.index == task)
                statement = by.empty() ? Statement() : by.front();
        });
}

void forEachUse(Module& module, const std::function<void(Expr&)>& visit) {
    for (Function& function : module.code.functions)
        ir::forEachExpr(function.body, visit);
}

bool serves(const Module& module, const Expr& node, int task) {
    return node.form == Form::Service && module.host[node.index].task == task;
}

/// The game's library sees which order the task gives, and says how that is going.
void followOrder(Module& module, int task, Word order) {
    const Expr name = literal(module, module.program->tasks[task].name);
    for (HostMethod& method : module.host)
        if (method.task == task) {
            method.role = method.role == Role::Input ? Role::OrderStatus : Role::CancelOrder;
            method.word = order;
        }
    forEachUse(module, [&](Expr& node) {
        if (serves(module, node, task))
            node.operands = {name};
    });
    const auto tell = [&](Role role, const char* method) {
        return evaluate(callOfHost(module, {role, method}, ir::Service::Order, {name}, {}));
    };
    replaceMarks(module, ir::Mark::TaskBegins, task, tell(Role::TaskBegins, "taskBegins"));
    replaceMarks(module, ir::Mark::TaskBegan, task, tell(Role::TaskBegan, "taskBegan"));
}

/// Unless the game's own script answers.
void succeedInTime(Module& module, int task) {
    using ir::Primitive;
    const engine::Program& program = *module.program;
    const QString& name = program.tasks[task].name;
    const Expr since = addField(
        module, {.name = "started " + name + " at", .initial = ir::number(engine::never), .key = "startedAt." + name});
    const Expr duration = ir::primitive(Primitive::Milliseconds, {ir::number(secondsOfTask(program, task))});
    const auto status = [&](engine::TaskStatus which) {
        return ir::constant(program.valueOf(which), program.statusType);
    };
    forEachUse(module, [&](Expr& node) {
        if (is(node, Foreign::Given) && serves(module, node.operands[0], task))
            node.operands[1] = ir::primitive(
                Primitive::Choose, {ir::primitive(Primitive::HasElapsed, {since, duration}),
                                    status(engine::TaskStatus::Succeeded), status(engine::TaskStatus::Running)});
    });
    replaceMarks(module, ir::Mark::TaskBegins, task, assign(since, ir::primitive(Primitive::Now)));
    replaceMarks(module, ir::Mark::TaskBegan, task, {});
}

} // namespace

double secondsOfTask(const engine::Program& program, int task) {
    const int action = program.tasks[task].action;
    return action == none ? 0 : program.declaredAction(action).previewSeconds;
}

void followTasks(Module& module) {
    for (int task = 0; task < countOf(module.program->tasks); ++task) {
        const std::optional<Word> order = orderOfTask(*module.program, module.program->tasks[task]);
        order ? followOrder(module, task, *order) : succeedInTime(module, task);
    }
}

} // namespace sandtable::codegen
