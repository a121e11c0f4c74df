#pragma once

#include "compiler/ir/ir.h"

#include <QSet>

/// A machine's IR with what every export adds to it: a host, a clock, events from outside, and saving. It holds all of
/// the logic, so a printer only has to spell it.
namespace sandtable::codegen {

using expr::Base;
using expr::Operator;
using expr::Type;
using ir::Block;
using ir::Does;
using ir::Expr;
using ir::Form;
using ir::Function;
using ir::isPlainCall;
using ir::none;
using ir::Statement;

/// The type of a saved game while it is written or read: plain values by key, and the game's converters.
inline constexpr Base savedType = Base::Unknown;
/// That of the object in which agents keep their claims. It is one of the language's own containers, so that it is the
/// same type in every exported file.
inline const Type claimsType{Base::Unknown, -2};

/// What each language has to supply. The comments list the operands.
enum class Foreign : std::uint8_t {
    Literal,       ///< In Module::literals, by `constant`.
    Given,         ///< value, what stands in if a dynamically typed caller left it out
    GivenTime,     ///< `dt`, which is 0 if it was left out
    Truth,         ///< what a dynamically typed caller has given as true or false
    IsANumber,     ///< number
    IsMissing,     ///< position, unit or army
    Exists,        ///< the same
    IsSame,        ///< a, b; for the types that only the host knows
    States,        ///< A list of all, without the top.
    Leaves,        ///< The same for the innermost.
    ParentOf,      ///< state
    RequireState,  ///< state; refuses any other value
    KeyOf,         ///< prefix, state
    KeyAt,         ///< prefix, a place in an array
    IsSaved,       ///< saved, key
    Put,           ///< saved, key, value
    PutThing,      ///< saved, key, value, the name of its type; for the types that only the host knows
    Take,          ///< saved, key, what stands in if it is not there or has another type, whether that is an error
    TakeThing,     ///< as Take, and the name of its type
    Refuse,        ///< why; reports an error to the game
    Sines,         ///< The array of sineOfWholeDegrees().
    Holders,       ///< claims, the name of the value's type, value; how many agents hold it
    HoldersInTeam, ///< as Holders, and a team; as are the next two
    AddHolder,
    RemoveHolder,
    CatchUp,     ///< How many thinks `update` makes up for at most.
    IsListening, ///< Whether the game wants to hear of changes of state.
    Announce,    ///< the state that was left, the one that was entered; either may be none
    Time,        ///< In a crew: the milliseconds on the machine's clock.
    IsRecording,
    Note, ///< a text that the recorder adds to its line as it is
    HasNotes,
    Record,  ///< the name of a method of the recorder, its arguments
    NameOf,  ///< a state or an enum's value
    IdOf,    ///< a unit or army, in a typed language
    Builtin, ///< In a classes::Package: the classes::Builtin in `constant`.
};

/// Something that each agent keeps.
struct FieldCode {
    QString group; ///< "parameters", "variables", "isOverridden", or empty for the private ones.
    QString name;  ///< The designer's, or else in words.
    Expr initial;
    QString key; ///< In a saved game; empty if it is not saved as it is.
    QString note;
    bool isUsed = false;
    int length = 0; ///< Of an array, whose elements are like `initial` and are set before they are read.
};

enum class Role : std::uint8_t {
    Input,
    Action,
    Sensor,
    Order,
    Random,
    GetShared,
    SetShared,
    Claims,
    Team,
    // Only in a game's export, for a task that ends with an order. Each takes the task's name.
    TaskBegins,
    TaskBegan,
    OrderStatus,
    CancelOrder,
    // Only in a crew.
    Locate,
    Inherited, ///< Not the host's: a method of the machine's base class.
};

/// Where a machine needs a method of its host.
class Users {
public:
    void add(Item user) { m_all << user; }
    /// Each once.
    QList<Item> inOrder() const;

private:
    QList<Item> m_all;
};

/// One signature of something that the host supplies. Signatures with optional or differently typed arguments share
/// a name.
struct HostMethod {
    Role role = Role::Input;
    QString name;
    Type result = Base::Nothing;
    QString note;
    QStringList parameterNames;
    Word word = Word::Time; ///< Of a sensor or order, or the order that a task ends with.
    std::vector<Type> parameterTypes;
    Users users;
    int task = none; ///< Whose `XStatus` or `XCancel` it is.

    /// Whether the machine declares it. Otherwise it is built in.
    bool isOwn() const { return role == Role::Input || role == Role::Action; }
};

struct SharedVariable {
    QString name;
    Expr question; ///< Asks the host, and leaves what a running think has read as it is.
    Expr write;    ///< Gives the host the local `value`.
};

/// A game that saves all of its scripts' data and has a clock of its own needs only the Bare one: `start` and `step`,
/// which take the time. For one whose sensors and orders the export supplies, previews stand in for inputs and actions.
/// In a whole document's export, a machine is InCrew: its base class has the clock, and previews stand in for what the
/// host leaves alone.
enum class Interface { Full, Bare, WithPreviews, InCrew };

/// What a target needs of the code.
struct Style {
    Interface interface = Interface::Full;
    bool hasStateClasses = false;
    bool hasSwitch = true;         ///< Otherwise a large Switch has a function for each arm, to look up in a table.
    bool choosesAnything = true;   ///< Otherwise a Choose expression cannot give false or something missing.
    bool keepsOperandOrder = true; ///< Otherwise operands that draw random numbers need statements of their own.
    bool stopsAtErrors = true;
    bool isTyped = false;            ///< Otherwise anything that a saved game holds can be a position, unit or army.
    bool keepsStatesApart = false;   ///< Whether each state's statements stay in functions of its own.
    bool hasFloatPositions = false;  ///< Whether coordinates have only 32 bits.
    bool countsMilliseconds = false; ///< Whether `think` takes whole milliseconds, and there is no `update`.
    bool records = false;            ///< Whether it has the recorder, and can be reloaded or tuned.
    int largestInlined = 600;        ///< By ir::sizeOf(), as is the next.
    int largestSwitch = 400;
};

/// What a module's reachable code has in it. Exports keep to this order. That in which the parts were made depends on
/// how the C++ compiler orders the arguments of a call.
struct Usage {
    std::vector<int> functions; ///< Each comes after those that it calls.
    std::vector<bool> isCalled; ///< By function.
    std::vector<int> variables; ///< In the order of their first mention.
    QSet<int> foreigns;
    QSet<int> primitives;
    bool hasNever = false;
    bool hasMoves = false;
    bool discards = false;         ///< Whether a statement works a value out, and is no call.
    bool fallsBackOnTruth = false; ///< See the function of that name.
};

struct Module {
    std::shared_ptr<const engine::Program> program;
    QString name;
    /// A Slot is a position in `fields`, and a Service's index one in `host`.
    ir::Module code;
    std::vector<FieldCode> fields;
    std::vector<Literal> literals;
    std::vector<HostMethod> host;
    QHash<QString, QList<int>> hostByName; ///< Positions in `host`.
    std::vector<SharedVariable> sharedVariables;
    std::vector<Type> types; ///< All that the interface and the host have.
    Usage usage;

    // Positions in `code.functions`.
    int start = none;
    int think = none;
    int isIn = none;
    int finished = none;
    int offerShared = none; ///< Only in a crew.
    int store = none;
    int restore = none;
    int snapshot = none;      ///< Only with Style::records, as are the next two.
    int abandon = none;       ///< Only where code can be reloaded.
    int takeTuning = none;    ///< Only in a typed language.
    std::vector<int> senders; ///< By event.

    const Machine& machine() const { return program->machine; }
    /// The value of a Constant or a Literal. A state or move is its name, and empty for none.
    std::optional<Literal> valueOf(const Expr& node) const;
    /// False, 0, the empty text, an enum's first value, or something missing.
    Literal zeroOf(Type type) const;
    /// Empty if the host has no such method.
    QString hostName(Role role) const;
    /// In document order, without the top and the histories.
    std::vector<int> states() const;
    bool isFlat() const;
    bool records() const { return snapshot != none; }
    /// Whether only the runtime around it calls it.
    bool isInternal(int function) const {
        return function == start || function == store || function == restore || function == snapshot ||
               function == abandon || function == takeTuning;
    }
    bool hasClaims() const { return !program->claims.empty(); }
    /// Of the functions that are reachable.
    void forEachExpr(const std::function<void(const Expr&)>& visit) const;
    bool uses(Foreign foreign) const { return usage.foreigns.contains(static_cast<int>(foreign)); }
    bool uses(ir::Primitive primitive) const { return usage.primitives.contains(static_cast<int>(primitive)); }
};

/// The program must be free of errors. A printer makes the fields, sets any parameters, and calls `start`, or `restore`
/// with a saved game.
Module moduleOf(std::shared_ptr<const engine::Program> program, const QString& name, const Style& style = {});

/// A language without a switch looks more than these up in a table.
inline constexpr int mostArmsInAChain = 12;
/// Whether it is a Given of a truth value for which anything but false may stand in.
bool fallsBackOnTruth(const Expr& node);

/// Whether it is a helper that is the same in every machine.
bool isArithmetic(const Function& function);

Expr literal(Module& module, const Literal& value, Type type = Base::Text);

inline bool is(const Expr& node, Foreign foreign) {
    return node.form == Form::Foreign && node.index == static_cast<int>(foreign);
}

/// The name by which generated code asks the host for something built in. The machine's own names come first.
QString builtInName(const Machine& machine, const QString& name);
/// After which a game's export lets a task succeed that does not end with an order.
double secondsOfTask(const engine::Program& program, int task);
/// How the host is told whose a shared variable is.
QString scopeName(Scope scope);

} // namespace sandtable::codegen
