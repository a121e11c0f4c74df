#pragma once

#include "codegen/interface/module.h"
#include "compiler/ir/build.h"
#include "compiler/ir/reach.h"
#include "compiler/slot_names.h"

/// The steps by which moduleOf() makes a module.
namespace sandtable::codegen {

// module.cpp

Expr foreign(Foreign which, Type type, ThinVector<Expr> operands = {});
/// `value`, or `fallback` if a caller in a dynamically typed language left it out. A missing unit stays missing.
Expr orElse(const Expr& value, const Expr& fallback);
Expr local(Module& module, const QString& name, Type type);
Block declare(const Expr& local, const Expr& value);
Expr fieldAt(const Module& module, int index);
Expr addField(Module& module, const FieldCode& field);

/// The private field or the one in a group with this name, which must be there.
Expr fieldNamed(const Module& module, const QString& name, const QString& group = {});

// fields.cpp

/// One for each slot of the program.
void addFields(Module& module, const Style& style);

// host.cpp

/// Finds the host's methods, and makes each Service a call of one.
void addHost(Module& module);
/// The call of the host that stands for a Service.
Expr hostCallFor(Module& module, Expr request);
/// Adds the method to the host if it is new.
Expr callOfHost(Module& module, HostMethod method, ir::Service service, ThinVector<Expr> arguments, Item user);
/// A datum's first value, which the host is asked for if it names something on the map.
Expr initialValue(Module& module, const engine::Datum& datum, Item user);

// crew.cpp

/// In place of addHost(), addClaims() and followTasks().
void joinCrew(Module& module);

// changes.cpp

void announceChanges(Module& module, const Style& style);

// claims.cpp

bool isAboutAClaim(const Expr& node);
/// Keeps the claims in the object that the host gives, and lets the machine be retired.
void addClaims(Module& module, const Style& style);

// tasks.cpp

/// For a game's export, which has to answer `XStatus` itself.
void followTasks(Module& module);

// positions.cpp

/// The designer can compare a position only with `nowhere`, but the rules compare members and claims.
void comparePositionsByCoordinates(Module& module);
/// A function that gives a new position at the same place.
int addCopyOfPosition(Module& module);

// interface.cpp

/// `now` is the variable that stands for the time of the think.
void addInterface(Module& module, const Style& style, const Expr& now);

// saves.cpp

struct Clock {
    Expr seconds;
    Expr phase;
    Expr nextThink;
    Block setNow;
    Expr isStarted = ir::truth(true); ///< A machine in a crew can be saved before its first think.
};

/// `defaults` are, by parameter, where one that only the host knows keeps its default. `lookUps` ask for those.
void addSaves(Module& module, const Style& style, const Clock& clock, const ThinVector<Expr>& defaults,
              const Block& lookUps);

/// How many of an array's elements are in use.
Expr lengthInUse(const Module& module, int array);

// reloading.cpp
/// Lets Abandon look the next version's parts up, or drops it where no code is reloaded.
void addAbandoning(Module& module, const Style& style);
/// Adds Module::takeTuning. `defaults` are as for addSaves(), and also for the other parameters. `hash` holds the
/// logic's.
void addTuning(Module& module, const ThinVector<Expr>& defaults, const Expr& hash);

// logging.cpp
/// The last step. A think that is recorded runs a copy of the code, so that one that is not pays for a single test.
void addLogging(Module& module, const Style& style);

// usage.cpp

/// Fills in Module::usage and Module::types, and says which fields are used. The code must be final.
void findUsage(Module& module);

// arithmetic.cpp

/// Spells out the primitives and operators on which languages disagree, or that they lack.
void expandArithmetic(Module& module, const Expr& now);
/// Of a time that is not absurdly large.
Expr wholeMilliseconds(const Expr& seconds);

// bounds.cpp

/// An operation without an answer, such as infinity minus infinity, gives 0. Exports check for that only where the
/// operands' bounds allow it. A parameter, variable or answer of the host may be any number, or infinite.
bool mayHaveNoAnswer(const ir::Expr& node);

// outlining.cpp

/// Moves into functions of their own the parts that a language cannot have in place.
void outline(Module& module, const Style& style);

} // namespace sandtable::codegen
