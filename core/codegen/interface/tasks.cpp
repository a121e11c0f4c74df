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

/// Where the code has to do with one task.
struct TaskPlaces {
    std::vector<Statement*> begins; ///< Its marks, as is the next.
    std::vector<Statement*> began;
    std::vector<Expr*> calls;   ///< Of the host, for its status or to cancel it.
    std::vector<Expr*> answers; ///< The Givens around those for its status.
};

std::vector<TaskPlaces> placesOfTasks(Module& module) {
    std::vector<TaskPlaces> places(module.program->tasks.size());
    const auto noteCall = [&](Expr& node) {
        const bool isAnswer = is(node, Foreign::Given);
        const Expr& call = isAnswer ? node.operands[0] : node;
        if (const int task = call.form == Form::Service ? module.host[call.index].task : none; task != none)
            (isAnswer ? places[task].answers : places[task].calls).push_back(&node);
    };
    for (Function& function : module.code.functions)
        ir::forEachStatement(function.body, [&](Statement& statement) {
            const Expr& node = statement.value;
            if (node.form == Form::Mark && node.mark == ir::Mark::TaskBegins)
                places[node.index].begins.push_back(&statement);
            else if (node.form == Form::Mark && node.mark == ir::Mark::TaskBegan)
                places[node.index].began.push_back(&statement);
            else
                ir::forEachOwnNode(statement, noteCall);
        });
    return places;
}

void replaceMarks(const std::vector<Statement*>& marks, const Block& by) {
    for (Statement* mark : marks)
        *mark = by.empty() ? Statement() : by.front();
}

/// The game's library sees which order the task gives, and says how that is going.
void followOrder(Module& module, int task, const TaskPlaces& places, Word order) {
    const Expr name = literal(module, module.program->tasks[task].name);
    for (HostMethod& method : module.host)
        if (method.task == task) {
            method.role = method.role == Role::Input ? Role::OrderStatus : Role::CancelOrder;
            method.word = order;
        }
    for (Expr* call : places.calls)
        call->operands = {name};
    const auto tell = [&](Role role, const char* method) {
        return evaluate(callOfHost(module, {role, method}, ir::Service::Order, {name}, {}));
    };
    replaceMarks(places.begins, tell(Role::TaskBegins, "taskBegins"));
    replaceMarks(places.began, tell(Role::TaskBegan, "taskBegan"));
}

/// Unless the game's own script answers.
void succeedInTime(Module& module, int task, const TaskPlaces& places) {
    using ir::Primitive;
    const engine::Program& program = *module.program;
    const QString& name = program.tasks[task].name;
    const Expr since = addField(
        module, {.name = "started " + name + " at", .initial = ir::number(engine::never), .key = "startedAt." + name});
    const Expr duration = ir::primitive(Primitive::Milliseconds, {ir::number(secondsOfTask(program, task))});
    const auto status = [&](engine::TaskStatus which) {
        return ir::constant(program.valueOf(which), program.statusType);
    };
    for (Expr* answer : places.answers)
        answer->operands[1] = ir::primitive(Primitive::Choose, {ir::primitive(Primitive::HasElapsed, {since, duration}),
                                                                status(engine::TaskStatus::Succeeded),
                                                                status(engine::TaskStatus::Running)});
    replaceMarks(places.begins, assign(since, ir::primitive(Primitive::Now)));
    replaceMarks(places.began, {});
}

} // namespace

double secondsOfTask(const engine::Program& program, int task) {
    const int action = program.tasks[task].action;
    return action == none ? 0 : program.declaredAction(action).previewSeconds;
}

void followTasks(Module& module) {
    const std::vector<TaskPlaces> places = placesOfTasks(module);
    for (int task = 0; task < countOf(module.program->tasks); ++task) {
        const std::optional<Word> order = orderOfTask(*module.program, module.program->tasks[task]);
        order ? followOrder(module, task, places[task], *order) : succeedInTime(module, task, places[task]);
    }
}

} // namespace sandtable::codegen
