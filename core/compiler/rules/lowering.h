#pragma once

#include "compiler/ir/build.h"
#include "compiler/ir/by_role.h"
#include "compiler/rules/lower.h"

#include <map>

namespace sandtable::ir {

using engine::StateCode;
using engine::TransitionCode;

/// A module while it is made. Functions and variables are declared by their first use.
class Lowering {
public:
    Lowering(const Program& ofProgram, Options withOptions, Extras withExtras = {})
        : program(ofProgram), options(withOptions), extras(withExtras), module{&ofProgram} {}

    /// `make` fills the function in, the first time. Gives its position, or none if it has nothing to do.
    int define(Role role, int subject, const std::function<void(Function&)>& make);
    /// Of a function that nothing looks up. Gives its position.
    int add(Function function);
    Expr callOf(int function, ThinVector<Expr> arguments = {}) const;
    /// A call of the function of that body.
    Block run(Role role, int subject, const std::function<Block()>& body);
    /// A call of a function that gives a value.
    Expr resultOf(Role role, int subject, Type result, const std::function<void(Function&)>& make,
                  ThinVector<Expr> arguments = {});
    Expr variable(const QString& name, Type type, int state);
    /// For a function's parameter, or the member of a loop.
    Expr local(const QString& name, Type type) { return module.add(Variable{name, type, {}, true}); }
    /// Gives its position in Module::moves.
    int addMove(const QString& name);
    Expr slot(int index) const { return ir::slot(program, index); }

    /// Only an export has a use for the names of functions and moves, and for Module::requests.
    bool isForExport() const { return options.marks == Marks::None; }
    bool leaves(Mark mark) const;
    Block mark(Mark mark, int subject = none, ThinVector<Expr> operands = {}) const;
    /// For the marks that give a truth value, which is `value` where there are none.
    Expr marked(Mark mark, int subject, Expr value, const ThinVector<Expr>& more = {}) const;

    const StateCode& state(int index) const { return program.states[index]; }
    const TransitionCode& transition(int index) const { return program.transitions[index]; }
    Expr child(int of) const { return slot(state(of).childSlot); }
    /// `each` for the active child, which there must be, or for every region.
    Block inside(int of, const std::function<Block(int)>& each);

    const Program& program;
    const Options options;
    const Extras extras;
    Module module;
    /// By function: what choiceEnteredBy() has found.
    std::vector<int> choicesEntered;
    bool hasChoices = false;
    /// By the designer's function: what localsOf() has made.
    std::map<int, ThinVector<Expr>> locals;
    /// If it is set, it is told the bytes of each function.
    Growth grown;
    /// If it is set, it is given the functions, and the module is not.
    Consumer consume;

private:
    static constexpr int undefined = -2;

    ByRole<int> m_functions{undefined};
    std::vector<Type> m_results;                     ///< By function.
    std::vector<std::map<QString, int>> m_variables; ///< By state.
};

/// Lowers the designer's expressions and statements, in expressions.cpp.
struct Expressions {
    Lowering& lowering;
    Item user;
    int competing = none; ///< The rule whose member's name means the candidate.
    int previewed = none; ///< The action whose arguments can be read.
    int function = none;  ///< The same for a function.

    Expr value(const engine::Instruction& node) const;
    Expr value(int node) const { return value(lowering.program.code[node]); }
    /// True for an absent one.
    Expr condition(int node) const { return node == none ? truth(true) : value(node); }
    Expr milliseconds(int seconds) const { return primitive(Primitive::Milliseconds, {value(seconds)}); }
    Block statement(const engine::Instruction& node) const;
    Block statements(engine::Range range) const;
    /// A random number. One with a site is drawn at most once in a think.
    Expr draw(int site) const;
    Expr ask(Service service, int index, Type result, ThinVector<Expr> arguments = {}) const;
    /// In milliseconds, as worked out on entry.
    Expr duration(engine::Duration of) const;
    /// Works it out.
    Block start(engine::Duration of) const;
};

Expressions ofState(Lowering& lowering, int state);
Expressions ofTransition(Lowering& lowering, int transition);

// events.cpp

/// Makes an event visible in the next think.
Block send(Lowering& lowering, int event, ThinVector<Expr> values = {});
Expr isVisible(Lowering& lowering, int event);
Block receiveEvents(Lowering& lowering);
/// For a transition that fires or holds.
Block useEvent(Lowering& lowering, int transition);
/// After a think, the oldest arrival of each kept event that it has used leaves.
Block dropUsedEvents(Lowering& lowering);
void definePosting(Lowering& lowering);

// functions.cpp, positions.cpp and calls.cpp

/// Of a word of the language itself, such as `min`.
Expr callOfWord(const Expressions& expressions, const engine::Instruction& node, ThinVector<Expr> arguments);
/// `xOf`, `yOf`, `offset`, `towards` or `around`.
Expr positionArithmetic(Lowering& lowering, Word word, ThinVector<Expr> arguments);
Expr callOfFunction(const Expressions& from, int function, ThinVector<Expr> arguments);
Expr callOfCurve(Lowering& lowering, int curve, Expr argument);
/// A function's parameters, and then a query's member.
const ThinVector<Expr>& localsOf(Lowering& lowering, int function);

// outcomes.cpp

/// As of the latest Sense. These hold for a state that is active.
Expr hasSucceeded(Lowering& lowering, int state);
Expr hasFailed(Lowering& lowering, int state);
Expr hasOutcome(Lowering& lowering, int state);
/// Whether its own keys have decided its outcome.
Expr outcomeStands(Lowering& lowering, int state);
Block clearOutcome(Lowering& lowering, int state);
Block startTask(Lowering& lowering, int state);
Block cancelTask(Lowering& lowering, int state);
/// Works out the outcomes in and of an active state.
Block judge(Lowering& lowering, int state);
/// Whether the sequence goes on from this active step.
Expr isOver(Lowering& lowering, int step);
Block goOnFrom(Lowering& lowering, int step);
/// For a state with `resume` that is about to be left.
Block noteWhereToResume(Lowering& lowering, int state);
/// Makes its next entry start as usual.
Block forgetWhereToResume(Lowering& lowering, int state);

// claims.cpp

/// What a state would claim, as worked out when it was last considered.
struct Wanted {
    Expr value;
    Expr limit;
};

/// `transition` is none where the state is considered by itself.
Wanted wantedBy(Lowering& lowering, int state, int transition = none);
/// Considers a state's claim, for its candidate if it is a rule.
Expr isAvailable(Lowering& lowering, int state);
/// Considers the claims of all that a transition would enter.
Expr mayEnterTarget(Lowering& lowering, int transition);
/// Between leaving and entering: has the state take this on entry.
Block prepareClaim(Lowering& lowering, int state, const Wanted& wanted);
Block takeClaim(Lowering& lowering, int state);
Block releaseClaim(Lowering& lowering, int state);
/// For an agent that is carried over. It holds no claim whose limit has been lowered.
Block takeClaimsAgain(Lowering& lowering);
void defineRetire(Lowering& lowering);

// resting.cpp

/// For a rule whose `cooldown` counts for each member apart.
Expr isRested(Lowering& lowering, int rule, Expr member, Expr cooldown);
Block beginRest(Lowering& lowering, int rule);

// states.cpp

Expr isActive(Lowering& lowering, int state);
Expr isDone(Lowering& lowering, int state);
/// Whether this think has entered the state's active child.
Expr hasEnteredChild(Lowering& lowering, int state);
/// All that a state works out on entry, in order.
std::vector<std::pair<Expressions, engine::Duration>> durationsOf(Lowering& lowering, int state);
/// Enters the state alone.
Block enter(Lowering& lowering, int state);
/// Enters its default inside.
Block fill(Lowering& lowering, int state);
Block begin(Lowering& lowering, int state);
/// The same for the child that the state's child slot has just been set to.
Block beginActiveChild(Lowering& lowering, int state);
/// Enters all from inside `from` to the targets.
Block enterTargets(Lowering& lowering, int from, std::span<const int> targets);
Block leave(Lowering& lowering, int state);
Block leaveInside(Lowering& lowering, int state);

// histories.cpp

Block remember(Lowering& lowering, int history);
Block restore(Lowering& lowering, int history);

// picking.cpp

Expr candidateOf(Lowering& lowering, int rule);
Expr winnerOf(Lowering& lowering, int priority);
Block pickOnEntry(Lowering& lowering, int priority);
/// Picks again, and goes on with one of the two.
Block pickAgain(Lowering& lowering, int priority, Block ifItStays, Block ifAnotherWins);
Block switchRule(Lowering& lowering, int priority);

// transitions.cpp

/// Samples the conditions of the `for` transitions in and inside an active state.
Block sample(Lowering& lowering, int state);
/// Whether it holds instead of firing.
Expr holds(Lowering& lowering, int transition);
/// Apart from its event.
Expr isReady(Lowering& lowering, int transition);
/// With the choices that it leads to.
Block fire(Lowering& lowering, int transition);
/// The one choice that a block may enter, or none, or a lower number for several.
int choiceEnteredBy(const Lowering& lowering, const Block& block);
/// Followed by firing the choices that it enters.
Block settled(Lowering& lowering, Block entering);
Block settleChoices(Lowering& lowering);
void defineForce(Lowering& lowering);
void defineChangeState(Lowering& lowering);

// think.cpp, scxml_steps.cpp and carrying_over.cpp

Block think(Lowering& lowering);
/// Runs the `do` of what is active inside the state.
Block act(Lowering& lowering, int state = 0);
/// Whether the `scxml` rules call functions of this role, which the `game` rules have too.
bool isScxmlStep(Role role);
void defineScxmlSteps(Lowering& lowering);
void defineCarryingOver(Lowering& lowering);
void defineAbandon(Lowering& lowering);

} // namespace sandtable::ir
