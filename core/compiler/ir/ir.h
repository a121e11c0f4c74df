#pragma once

#include "base/thin_vector.h"
#include "compiler/program.h"
#include "model/site.h"

#include <functional>

/// The small imperative language that a machine is lowered to. The engine runs it, the checker executes it
/// symbolically, and the exports print it. It knows nothing of the rules of a think, and has no recursion.
namespace sandtable::ir {

using engine::none;
using engine::Program;
using engine::stateType;
using engine::Value;
using expr::Base;
using expr::Operator;
using expr::Type;

/// The type of a position in Module::moves.
inline const Type moveType{Base::Enum, -3};

/// Whether values of this type are among a few that the lowering knows, so that they can be switched on.
inline bool isTag(Type type) {
    return type == stateType || type == moveType;
}

/// The comments list the operands. Times are in milliseconds.
enum class Primitive : std::uint8_t {
    Choose,       ///< condition, a, b; only the chosen one is worked out
    Floor,        ///< number
    Abs,          ///< number
    Min,          ///< a, b
    Max,          ///< a, b
    Between,      ///< low, high, a fraction from 0 to below 1
    Now,          ///< nothing
    Milliseconds, ///< seconds
    Seconds,      ///< milliseconds
    HasElapsed,   ///< since, duration
    Sqrt,         ///< a number that is not below 0
    Sine,         ///< whole degrees from 0 to 90; see sineOfWholeDegrees()
    XOf,          ///< a position that is not missing, as for the next
    YOf,
    PointAt,    ///< x, y
    Element,    ///< the first slot of an array, a position in it from 0
    SetElement, ///< the same, and a value; it gives nothing
};

/// What a machine asks of its host. The comments say what `Expr::index` is, and list the operands.
enum class Service : std::uint8_t {
    Input,  ///< An input; its preview, if that is to stand in when the host has no answer.
    Sense,  ///< A node of Program::code; the arguments.
    Locate, ///< A node; a unit or army.
    Shared, ///< A variable.
    Draw,
    Act,     ///< An action; the arguments. Gives whether its preview is to run.
    Order,   ///< A node; the arguments.
    Share,   ///< A variable; the value.
    Holders, ///< A state; the value that it would claim. Gives how many agents hold that, of which this is none.
    Claim,   ///< A state; the value. An agent takes and gives back a value once, however many of its states claim it.
    Release,
    Raise,  ///< Under `scxml` rules, as are the next two: an event; its values.
    Delay,  ///< An event; milliseconds, then its values.
    Cancel, ///< An event.
};

/// What the lowering says of a think, for the log, the reasons and the checker. The comments are as for Service.
enum class Mark : std::uint8_t {
    Entered,    ///< A state.
    Left,       ///< A state.
    Fired,      ///< A transition.
    Arrived,    ///< An event, which is visible in this think.
    Used,       ///< An event; whether a transition on it is enabled, which it gives.
    Repeated,   ///< An event, which is sent while it is pending.
    Expired,    ///< An event, of which the oldest arrival has waited too long.
    Overflowed, ///< An event, of which an arrival finds no room.
    Judged,     ///< A state that has come by an outcome; whether that is a success, its engine::Cause.
    TaskBegins, ///< A task, whose call comes next.
    TaskBegan,  ///< A task, after its call.
    IsKept,     ///< In Abandon: a slot, or none and a state. Gives whether the next version has it, with the same code.
    // Only with Marks::Reasons:
    Sensed,
    Examined,   ///< A transition; whether it is enabled, which it gives.
    Chosen,     ///< A transition.
    Dropped,    ///< A transition.
    IsMuted,    ///< A rule. Gives whether the debugger has muted it.
    Muted,      ///< A rule.
    Bid,        ///< A rule; the member, whether it competes, the score, whether it is current, the busy rule.
    Picked,     ///< A priority state; the winner, its member if that is a unit, and if that is a spot.
    ChoseRule,  ///< A priority state; the rule to switch to.
    SwitchedTo, ///< A priority state; the rule.
    ChoseStep,  ///< A step that has succeeded, and that its sequence will go on from.
    WentOn,     ///< The same, as it does.
    Considered, ///< A state with a claim; whether it is available, which it gives, the value and the limit.
    Queried,    ///< A query, in Program::functions; its arguments.
};

enum class Form : std::uint8_t {
    Constant,
    Slot,     ///< Of the agent's memory, by `index`, as are the next four.
    Variable, ///< In Module::variables.
    Call,     ///< In Module::functions.
    Once,     ///< Its operand, which is worked out at most once in a think: see Questions.
    Foreign,  ///< Something that only the exports have, and define.
    Operation,
    Primitive,
    Service,
    Mark,
};

/// Whether a Once has been worked out before, in the same think.
enum class Asked : std::uint8_t { Maybe, No, Yes };

/// A large machine has millions, and passes wait mostly for memory. So it is kept small.
struct Expr {
    Form form = Form::Constant;
    Type type = Base::Nothing;
    Operator operation = Operator::Or;
    Primitive primitive = Primitive::Now;
    int index = none;
    Mark mark = Mark::Sensed;
    Service service = Service::Draw;
    Asked asked = Asked::Maybe;
    /// The designer's own arithmetic rounds, may be infinite, and gives 0 where it has no answer. The rest is exact.
    bool isDesigners = false;
    Value constant;
    ThinVector<Expr> operands;

    /// Where the machine needs a Service, which keeps that in `constant`.
    Item user() const { return std::bit_cast<Item>(constant); }
};

static_assert(sizeof(Expr) <= 32);

/// One of those that have nothing but an index and operands.
Expr nodeOf(Form form, Type type, int index, ThinVector<Expr> operands = {});

struct Statement;
using Block = ThinVector<Statement>;

struct Arm {
    Expr when; ///< A condition, or in a Switch a constant.
    Block body;
};

enum class Does : std::uint8_t {
    Evaluate,
    Assign,  ///< `value` to `target`.
    Declare, ///< The same, for a local's first value.
    If,      ///< The first of the arms whose condition holds, or else `body`.
    Switch,  ///< The arm that has `value`, or else `body`. The arms are in rising order.
    While,   ///< `value` holds.
    ForEach, ///< With the local `target` for each member of `value`.
    Return,  ///< Only in a function with a result, or one that is never inlined.
};

struct Statement {
    Does does = Does::Evaluate;
    Expr value;
    Expr target;
    ThinVector<Arm> arms;
    Block body;
};

/// A value that lasts for one think at most. It is set before it is read, or else is zero between thinks.
struct Variable {
    QString name;
    Type type;
    QString owner;              ///< The state that it is for, to tell it from others of its name.
    bool isLocal = false;       ///< To one function; otherwise all share it.
    bool outlastsCalls = false; ///< A later call of a function reads what an earlier one has left in it.
};

/// The comments say what a function's subject is.
enum class Role : std::uint8_t {
    Start,
    Think,
    Force,       ///< A state; takes the number of one of its transitions.
    ChangeState, ///< Takes a state.
    Revive,      ///< A state; takes one of its children.
    Complete,    ///< After Revive.
    Retire,      ///< Gives back all claims.
    Abandon,     ///< Before a reload: gives up what the next version has changed.
    Watch,
    Run, ///< A state, as are the following: decides, fires and acts inside it.
    Sample,
    Decide,
    Act,
    Do,
    Enter,
    Fill,
    Exit,
    LeaveInside,
    BeginWinner,
    Restore,
    Branch,
    Judge,
    GoOn,
    MayPick,
    IsRested,
    Rest,
    Finish, ///< A state: what remains of Complete inside it.
    Settle,
    MayFire, ///< A transition, as are the next four. The last three of those and the next two serve the `scxml` rules.
    Fire,
    Test,
    Actions,
    Arrive,
    Sense,
    Conclude,
    InputPreview,  ///< An input.
    ActionPreview, ///< An action.
    Post, ///< An event with `keep`, as are the next two: one more arrives from outside, with its latest values.
    Send,
    Dequeue,
    OwnFunction, ///< In Program::functions, and likewise the next.
    OwnCurve,
    PositionWord, ///< A Word.
    Sine,
    Holder,   ///< The Base of a claim's value.
    Asking,   ///< An input, which an export asks its host for before it falls back on the preview.
    Counting, ///< A ClaimScope, in which an export counts the holders of its argument.
    Foreign,  ///< Made by a pass, or by an export.
};

struct Function {
    Role role = Role::Foreign;
    int subject = none;
    QString name; ///< In words: "enter Patrol". A module with marks has neither this nor `state`.
    Block body;
    ThinVector<Expr> parameters;
    Type result = Base::Nothing;
    int state = 0; ///< Whose code it is.
    QString comment;
    bool isRoot = false;      ///< It is called from outside.
    bool beginsThink = false; ///< All that was asked before it is forgotten.
    bool isPinned = false;    ///< It is never inlined.
    bool isPure = false;      ///< Its result depends on its arguments alone.
};

/// Numbers all that a think asks at most once.
struct Questions {
    const Program& program;

    int ofInput(int input) const { return input; }
    int ofSensor(int call) const { return static_cast<int>(program.inputs.size()) + call; }
    int ofShared(int variable) const { return ofSensor(static_cast<int>(program.calls.size())) + variable; }
    int ofDraw(int site) const { return ofShared(static_cast<int>(program.variables.size())) + site; }
    int count() const { return ofDraw(program.draws); }
};

struct Module {
    const Program* program = nullptr;
    std::vector<Function> functions;
    std::vector<Variable> variables;
    /// Without marks: every Service that was lowered, also those that can never be reached. An export's host has
    /// methods for all, so that it does not depend on the optimiser.
    ThinVector<Expr> requests;
    QStringList moves{QString()}; ///< Without marks: the names of what a think can choose. The first is nothing.

    /// The function's position, or none.
    int find(Role role, int subject = none) const;
    int add(Function function);
    Expr add(const Variable& variable);
};

QString nameOfState(const Program& program, int state);
/// "Patrol to Attack", or "Patrol reaction". Two can have the same.
QString nameOfTransition(const Program& program, int transition);

/// The expressions that a statement has itself, and the blocks directly inside it.
template <class AnyStatement, class VisitExpr, class VisitBlock>
void forEachPart(AnyStatement& statement, const VisitExpr& onExpr, const VisitBlock& onBlock) {
    onExpr(statement.value);
    onExpr(statement.target);
    for (auto& arm : statement.arms) {
        onExpr(arm.when);
        onBlock(arm.body);
    }
    onBlock(statement.body);
}

/// Operands come before what they are operands of.
template <class AnyExpr, class Visit>
void forEachNode(AnyExpr& expression, const Visit& visit) {
    for (auto& operand : expression.operands)
        ir::forEachNode(operand, visit);
    visit(expression);
}

/// At every depth, each before those inside it.
template <class AnyBlock, class Visit>
void forEachStatement(AnyBlock& block, const Visit& visit) {
    for (auto& statement : block) {
        visit(statement);
        for (auto& arm : statement.arms)
            forEachStatement(arm.body, visit);
        forEachStatement(statement.body, visit);
    }
}

/// Every node of a statement, its target included, but for those of the statements inside it.
template <class AnyStatement, class Visit>
void forEachOwnNode(AnyStatement& statement, const Visit& visit) {
    forEachPart(statement, [&](auto& expression) { ir::forEachNode(expression, visit); }, [](auto& /*inner*/) {});
}

/// Every node of a block.
template <class AnyBlock, class Visit>
void forEachExpr(AnyBlock& block, const Visit& visit) {
    forEachStatement(block, [&](auto& statement) { forEachOwnNode(statement, visit); });
}

bool isCall(const Statement& statement);
/// Whether it is one call of a function without arguments.
bool isPlainCall(const Block& block);
/// Null if the Switch has none for this value.
const Arm* armFor(const Statement& switching, int value);
bool anyNode(const Expr& expression, const std::function<bool(const Expr&)>& test);
/// Whether all of an expression's operands are always worked out. Otherwise at most the first is sure to be.
bool isStrict(const Expr& expression);
/// Whether working it out could be noticed.
bool hasEffects(const Module& module, const Expr& expression);
/// Whether both are the same slot or variable.
bool isSamePlace(const Expr& a, const Expr& b);
/// Roughly the number of words that it takes to write.
int sizeOf(const Expr& expression);
int sizeOf(std::span<const Statement> statements);
/// By sizeOf(). It looks no further than it must.
bool isLarger(std::span<const Statement> statements, int size);

} // namespace sandtable::ir
