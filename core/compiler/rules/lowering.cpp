#include "compiler/rules/lowering.h"

#include "base/cancelling.h"
#include "base/lists.h"

namespace sandtable::ir {
namespace {

enum class About { Machine, State, Transition, Input, Action, Event, Function, Curve, Word };

std::pair<const char*, About> describe(Role role) {
    switch (role) {
    case Role::Start: return {"start", About::Machine};
    case Role::Think: return {"step", About::Machine};
    case Role::Force: return {"force in", About::State};
    case Role::ChangeState: return {"ChangeState", About::Machine};
    case Role::Revive: return {"revive in", About::State};
    case Role::Complete: return {"complete", About::Machine};
    case Role::Retire: return {"retire", About::Machine};
    case Role::Abandon: return {"abandon", About::Machine};
    case Role::Watch: return {"watch", About::Machine};
    case Role::Run: return {"run", About::State};
    case Role::Sample: return {"sample", About::State};
    case Role::Decide: return {"decide", About::State};
    case Role::Act: return {"act in", About::State};
    case Role::Do: return {"do", About::State};
    case Role::Enter: return {"enter", About::State};
    case Role::Fill: return {"enter inside", About::State};
    case Role::Exit: return {"exit", About::State};
    case Role::LeaveInside: return {"leave inside", About::State};
    case Role::BeginWinner: return {"enter winner of", About::State};
    case Role::Restore: return {"restore", About::State};
    case Role::Branch: return {"branch at", About::State};
    case Role::Judge: return {"judge", About::State};
    case Role::GoOn: return {"go on from", About::State};
    case Role::MayPick: return {"is available", About::State};
    case Role::IsRested: return {"is rested", About::State};
    case Role::Rest: return {"begin rest of", About::State};
    case Role::Finish: return {"complete", About::State};
    case Role::Settle: return {"settle choices", About::Machine};
    case Role::MayFire: return {"is available", About::Transition};
    case Role::Fire: return {"fire", About::Transition};
    case Role::Test: return {"test", About::Transition};
    case Role::Actions: return {"actions of", About::Transition};
    case Role::Arrive: return {"arrive by", About::Transition};
    case Role::Sense: return {"sense", About::Machine};
    case Role::Conclude: return {"conclude", About::Machine};
    case Role::InputPreview: return {"work out", About::Input};
    case Role::ActionPreview: return {"perform", About::Action};
    case Role::Post: return {"queue", About::Event};
    case Role::Send: return {"queue own", About::Event};
    case Role::Dequeue: return {"drop oldest", About::Event};
    case Role::OwnFunction: return {"evaluate", About::Function};
    case Role::OwnCurve: return {"curve", About::Curve};
    case Role::PositionWord: return {"position", About::Word};
    case Role::Sine: return {"sine of", About::Machine};
    case Role::Holder: return {"holder of", About::Machine};
    case Role::Asking:
    case Role::Counting:
    case Role::Foreign: break;
    }
    return {"", About::Machine};
}

Function declared(const Program& program, Role role, int subject) {
    const auto [verb, about] = describe(role);
    Function function{role, subject, verb};
    switch (about) {
    case About::Machine: break;
    case About::State:
        function.name += ' ' + nameOfState(program, subject);
        function.state = subject;
        break;
    case About::Transition:
        function.name += ' ' + nameOfTransition(program, subject);
        function.state = program.transitions[subject].source;
        break;
    case About::Input: function.name += ' ' + program.inputs[subject].name; break;
    case About::Action: function.name += ' ' + program.declaredAction(subject).name; break;
    case About::Event: function.name += ' ' + program.events[subject].name; break;
    case About::Function: function.name += ' ' + program.functions[subject].definition.name; break;
    case About::Curve: function.name += ' ' + program.curves[subject].name; break;
    case About::Word: function.name += ' ' + descriptorOf(static_cast<Word>(subject)).name; break;
    }
    return function;
}

template <class Part>
std::size_t bytesOfList(const ThinVector<Part>& list) {
    constexpr std::size_t ofTheAllocator = 16;
    return list.capacity() == 0 ? 0 : list.bytes() + ofTheAllocator;
}

std::size_t bytesOf(const Block& block) {
    std::size_t bytes = bytesOfList(block);
    forEachStatement(block, [&](const Statement& statement) {
        bytes += bytesOfList(statement.arms) + bytesOfList(statement.body);
        for (const Arm& arm : statement.arms)
            bytes += bytesOfList(arm.body);
        forEachOwnNode(statement, [&](const Expr& node) { bytes += bytesOfList(node.operands); });
    });
    return bytes;
}

void defineEntry(Lowering& lowering, Role role, Block body) {
    lowering.add(
        {.role = role, .name = describe(role).first, .body = std::move(body), .isRoot = true, .beginsThink = true});
}

void defineAll(Lowering& lowering) {
    const Program& program = lowering.program;
    const Extras& extras = lowering.extras;
    lowering.hasChoices = indexWhere(program.states, &StateCode::kind, StateKind::Choice) >= 0;
    if (extras.changeState)
        defineChangeState(lowering);
    defineEntry(lowering, Role::Start, settled(lowering, begin(lowering, 0)));
    if (program.machine.rules == RuleSet::Game)
        defineEntry(lowering, Role::Think, think(lowering));
    else
        defineScxmlSteps(lowering);
    if (extras.force)
        defineForce(lowering);
    if (extras.carryOver)
        defineCarryingOver(lowering);
    if (extras.carryOver == Gained::Depends)
        defineAbandon(lowering);
    if (extras.retire)
        defineRetire(lowering);
    if (extras.post)
        definePosting(lowering);
    // An export's host serves every state, and the checker asks about each, even if nothing leads there.
    for (int state = 1; state < countOf(program.states) && lowering.options.marks != Marks::Log; ++state)
        if (!isHistory(program.states[state].kind))
            begin(lowering, state) + leave(lowering, state);
}

} // namespace

int Lowering::define(Role role, int subject, const std::function<void(Function&)>& make) {
    if (const int known = m_functions.at(role, subject); known != undefined)
        return known;
    stopIfCancelled();
    Function function = isForExport() ? declared(program, role, subject) : Function{role, subject};
    function.isRoot = program.machine.rules == RuleSet::Scxml && isScxmlStep(role);
    make(function);
    // Its entries in tables and their room for growing take about as much as two more of it.
    if (grown)
        grown(3 * sizeof function + bytesOf(function.body));
    const int index = function.body.empty() ? none : add(std::move(function));
    m_functions.set(role, subject, index);
    return index;
}

int Lowering::add(Function function) {
    const int index = countOf(m_results);
    m_results.push_back(function.result);
    choicesEntered.push_back(choiceEnteredBy(*this, function.body));
    if (consume)
        consume(index, function, countOf(module.variables));
    else
        module.add(std::move(function));
    return index;
}

Expr Lowering::callOf(int function, ThinVector<Expr> arguments) const {
    return nodeOf(Form::Call, m_results[function], function, std::move(arguments));
}

Block Lowering::run(Role role, int subject, const std::function<Block()>& body) {
    const int function = define(role, subject, [&](Function& made) { made.body = body(); });
    return function == none ? Block() : evaluate(callOf(function));
}

Expr Lowering::resultOf(Role role, int subject, Type result, const std::function<void(Function&)>& make,
                        ThinVector<Expr> arguments) {
    const int function = define(role, subject, [&](Function& made) {
        made.result = result;
        make(made);
    });
    return callOf(function, std::move(arguments));
}

Expr Lowering::variable(const QString& name, Type type, int state) {
    m_variables.resize(std::max(countOf(m_variables), state + 1));
    const auto [found, isNew] = m_variables[state].try_emplace(name);
    if (isNew)
        found->second =
            module.add(Variable{name, type, isForExport() && state != 0 ? program.nameOf(state) : QString()}).index;
    return nodeOf(Form::Variable, module.variables[found->second].type, found->second);
}

int Lowering::addMove(const QString& name) {
    module.moves << (isForExport() ? name : QString());
    return countOf(module.moves) - 1;
}

bool Lowering::leaves(Mark mark) const {
    switch (mark) {
    case Mark::Entered:
    case Mark::Left:
    case Mark::Fired:
    case Mark::Arrived:
    case Mark::Used:
    case Mark::Repeated:
    case Mark::Expired:
    case Mark::Overflowed:
    case Mark::Judged: return options.marks != Marks::None;
    case Mark::TaskBegins:
    case Mark::TaskBegan: return options.marks != Marks::None || extras.marksTasks;
    case Mark::IsKept: return true;
    case Mark::Sensed:
    case Mark::Examined:
    case Mark::Chosen:
    case Mark::Dropped:
    case Mark::IsMuted:
    case Mark::Muted:
    case Mark::Bid:
    case Mark::Picked:
    case Mark::ChoseRule:
    case Mark::SwitchedTo:
    case Mark::ChoseStep:
    case Mark::WentOn:
    case Mark::Considered:
    case Mark::Queried: break;
    }
    return options.marks == Marks::Reasons;
}

Block Lowering::mark(Mark mark, int subject, ThinVector<Expr> operands) const {
    const bool isChange = (mark == Mark::Entered || mark == Mark::Left) && subject != 0 && program.isLeaf(subject);
    return leaves(mark) || (isChange && extras.marksChanges)
               ? evaluate({.form = Form::Mark, .index = subject, .mark = mark, .operands = std::move(operands)})
               : Block();
}

Expr Lowering::marked(Mark mark, int subject, Expr value, const ThinVector<Expr>& more) const {
    if (!leaves(mark))
        return value;
    Expr result{.form = Form::Mark, .type = Base::Bool, .index = subject, .mark = mark};
    result.operands.push_back(std::move(value));
    result.operands.insert(result.operands.end(), more.begin(), more.end());
    return result;
}

Block Lowering::inside(int of, const std::function<Block(int)>& each) {
    Block regions;
    ThinVector<Arm> arms;
    program.forEachChild(of, [&](int inner) {
        if (program.isRegion(inner))
            regions += each(inner);
        else
            arms.push_back({stateNumber(inner), each(inner)});
    });
    if (arms.size() == 1)
        return std::move(arms[0].body);
    return arms.empty() ? std::move(regions) : switchOn(child(of), std::move(arms));
}

Module lower(const Program& program, Options options, Extras extras, const Growth& grown) {
    Lowering lowering(program, options, extras);
    lowering.grown = grown;
    defineAll(lowering);
    return std::move(lowering.module);
}

void lowerInTurn(const Program& program, Options options, Extras extras, const Consumer& consume) {
    Lowering lowering(program, options, extras);
    lowering.consume = consume;
    defineAll(lowering);
}

Module lowerWatch(const Program& program, Options options, const engine::Instruction& expression, Frame frame) {
    Lowering lowering(program, options);
    lowering.define(Role::Watch, none, [&](Function& watch) {
        if (frame.competing != none)
            watch.parameters = {candidateOf(lowering, frame.competing)};
        if (frame.function != none)
            watch.parameters = localsOf(lowering, frame.function);
        watch.body = give(Expressions{lowering, {}, frame.competing, none, frame.function}.value(expression));
        watch.result = expression.type;
        watch.isRoot = true;
    });
    return std::move(lowering.module);
}

} // namespace sandtable::ir
