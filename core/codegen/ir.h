#pragma once

#include "model/site.h"
#include "vocabulary/vocabulary.h"

/// The small imperative language that a machine is lowered to. It holds all of the machine's logic, saving and
/// loading included, so a printer only has to spell it.
namespace sandtable::codegen {

using expr::Base;
using expr::Operator;
using expr::Type;

/// The type of a saved game while it is written or read: plain values by key, and the game's converters.
inline constexpr Base savedType = Base::Unknown;

enum class Family : std::uint8_t {
    Helper,  ///< Needs no machine, as `divide`.
    Runtime, ///< The same for every state, as `enter`.
    Public,
    State,
    Read,    ///< Asks the host once in a think.
    Receive, ///< Takes an event.
    Share,   ///< Writes a shared variable.
};

struct FunctionName {
    Family family = Family::Runtime;
    QString verb;    ///< An ASCII identifier.
    QString subject; ///< The state, input, event or variable, as the designer spells it.

    QString key() const { return QString::number(static_cast<int>(family)) + verb + ' ' + subject; }
};

/// What each language has to supply. The comments list the operands.
enum class Primitive : std::uint8_t {
    Never,      ///< A time so far back that every cooldown is over.
    Abs,        ///< number
    Floor,      ///< number
    Choose,     ///< condition, a, b; for numbers, texts and enums only
    Given,      ///< value, what stands in if a dynamically typed caller left it out
    IsMissing,  ///< position, unit or army
    ParentOf,   ///< state
    IsRegion,   ///< state
    KeyOf,      ///< prefix, state
    IsSame,     ///< a, b; for the types that only the host knows
    IsSaved,    ///< saved, key
    Put,        ///< saved, key, value, what stands in if a dynamically typed host left it out
    PutThing,   ///< saved, key, value, the name of its type; for the types that only the host knows
    Take,       ///< saved, key, what stands in if it is not there or has another type, whether that is an error
    TakeThing,  ///< as Take, and the name of its type
    Refuse,     ///< why; reports an error to the game
    Defer,      ///< a reference to a function
    FireChosen, ///< Calls what was deferred, in order.
};

enum class Form : std::uint8_t {
    Literal,
    Local,
    Field,     ///< `name` in `group`.
    Cell,      ///< In the table `name`, for the state that is its operand.
    Operation, ///< Never Modulo.
    Call,
    Reference, ///< To a function, without calling it.
    Dispatch,  ///< Calls the function `name` of the state that is its operand, if that has one.
    Host,      ///< Calls `Module::host[method]`.
    Primitive,
};

struct Expr {
    Form form = Form::Literal;
    Type type = Base::Nothing;
    std::vector<Expr> operands;
    QString name;
    QString group;
    Literal value;
    FunctionName function;
    Operator operation = Operator::Or;
    Primitive primitive = Primitive::Never;
    int method = 0;
    Item user;               ///< Where the machine makes this call of the host.
    bool draws = false;      ///< Whether it may draw a random number.
    bool mayBeLarge = false; ///< The designer's own arithmetic, which must not be done in integers.
};

struct Statement;
using Block = std::vector<Statement>;

enum class Does : std::uint8_t { Evaluate, Let, Assign, If, While, ForEachState, ForEachMember, Return };

struct Statement {
    Does does = Does::Evaluate;
    Expr value; ///< Also the condition, or the group. Of type Nothing in a bare return.
    Expr target;
    Block body;
    Block otherwise;
};

struct Function {
    FunctionName name;
    Block body;
    QString comment;
    std::vector<Expr> parameters; ///< Locals.
    Type result = Base::Nothing;
};

/// Something that each agent keeps. Fields without a group are the clock and the like.
struct FieldCode {
    QString group;
    QString name;
    Expr initial;
    QString note;
    bool isSaved = false;
};

enum class Role : std::uint8_t { Input, Action, Sensor, Order, Random, GetShared, SetShared };

/// One signature of something that the host supplies. Signatures with optional or differently typed arguments share
/// a name.
struct HostMethod {
    Role role = Role::Input;
    QString name;
    Type result = Base::Nothing;
    QString note;
    QStringList parameterNames;
    Word word = Word::Time; ///< Sensors and orders only.
    std::vector<Type> parameterTypes;
    QList<Item> users;
};

struct StateInfo {
    QString name;
    QString parent;
    QString note;
    bool isRegion = false;
    StateId id = rootState;
};

struct SharedVariable {
    QString name;
    Expr question; ///< Asks the host, and leaves what a running think has read as it is.
};

struct Module {
    QString name;
    QString note;
    double interval = 0;
    QList<Enum> enums; ///< The last is that of the states, with "" for none.
    std::vector<StateInfo> states;
    std::vector<FieldCode> fields;
    std::vector<Expr> tables; ///< Cells without an operand.
    std::vector<HostMethod> host;
    std::vector<Function> functions; ///< A helper or runtime function comes after those that it calls.
    std::vector<SharedVariable> sharedVariables;

    Type stateType() const { return {Base::Enum, static_cast<int>(enums.size()) - 1}; }
    /// False, 0, the empty text, an enum's first value, or something missing.
    Expr zeroOf(Type type) const;
    /// Empty if the host has no such method.
    QString hostName(Role role) const;
    /// In the order of their first fields, without the empty one.
    QStringList groups() const;
    bool uses(Primitive primitive) const;
    bool shares() const { return !sharedVariables.empty(); }
    /// The verbs that are dispatched on a state.
    QStringList dispatchedVerbs() const;
};

void forEachExpr(const Block& block, const std::function<void(const Expr&)>& visit);

// Expressions. `both`, `either` and `negated` fold constants away.
Expr literal(const Literal& value, Type type);
Expr truth(bool value);
Expr number(double value);
Expr text(const QString& value);
Expr local(const QString& name, Type type);
Expr compound(Form form, Type type, std::vector<Expr> operands);
Expr operation(Operator operation, std::vector<Expr> operands);
Expr primitive(Primitive primitive, Type type, std::vector<Expr> operands = {});
Expr call(const FunctionName& function, std::vector<Expr> arguments = {}, Type result = Base::Nothing);
Expr equal(const Expr& a, const Expr& b);
Expr both(const Expr& a, const Expr& b);
Expr either(const Expr& a, const Expr& b);
Expr negated(const Expr& condition);
bool isLiteral(const Expr& expression, const Literal& value);

// Statements, each as a block so that they can be joined with +.
Block evaluate(const Expr& call);
Block let(const Expr& local, const Expr& value);
Block assign(const Expr& target, const Expr& value);
/// Just the one branch if the condition is constant.
Block when(const Expr& condition, const Block& body, const Block& otherwise = {});
Block loop(Does kind, const Expr& value, const Expr& variable, const Block& body);
Block give(const Expr& value = {});

Block& operator+=(Block& block, const Block& more);
Block operator+(Block block, const Block& more);

} // namespace sandtable::codegen
