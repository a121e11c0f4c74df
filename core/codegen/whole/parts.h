#pragma once

#include "codegen/whole/whole.h"
#include "compiler/ir/build.h"

/// The steps by which wholeOf() makes a whole.
namespace sandtable::codegen {

using classes::Access;
using classes::Builtin;
using classes::builtin;
using classes::Package;
using classes::Symbol;
using classes::TypeDefinition;

// values.cpp

/// What stands for a type of a machine's, other than its states and moves.
Type classTypeOf(Whole& whole, const engine::Program& program, Type type);
/// One that names something on the map gives what is missing.
Expr constantOf(Package& package, const Literal& value, Type type);
/// As an object of the class Value. `base` is what the machine calls its type.
Expr boxed(Package& package, const Expr& value, Base base);
/// `fallback` has the type that is wanted, and stands in for a name that an enum lacks.
Expr unboxed(Package& package, const Expr& box, const Expr& fallback);

// host_class.cpp

/// The host's methods for a machine's inputs and actions, by name. Machines share those that they declare alike.
QHash<QString, int> addOwnMethods(Whole& whole, const engine::Program& program);
/// The method that stands for a word with such arguments; none if the runtime lacks it.
int methodOfWord(const Package& package, Word word, const std::vector<Type>& arguments);
/// The machines' method that gives this order of the host's once all have thought.
int deferredOrder(Package& package, int order);
/// Gives the words without a comment the vocabulary's.
void describeWords(Package& package);

// machine_class.cpp

MachineClass addMachine(Whole& whole, const std::shared_ptr<const engine::Program>& program, const QString& file);

// machine_interface.cpp

/// What the game and the crew call by name or by enum. `isIn` is the machine's method, and `arriving` its fields for
/// Program::eventValues.
void addByName(Whole& whole, const MachineClass& machine, int isIn, const ThinVector<Expr>& arriving);

// data.cpp

void addData(Whole& whole, const Document& document);

// needs.cpp

/// Also makes the required methods abstract.
void findNeeds(Whole& whole, const Document& document);

} // namespace sandtable::codegen
