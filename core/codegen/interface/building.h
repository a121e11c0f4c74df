#pragma once

#include "codegen/interface/module.h"
#include "compiler/ir/build.h"

/// The steps by which moduleOf() makes a module.
namespace sandtable::codegen {

// module.cpp

Expr foreign(Foreign which, Type type, std::vector<Expr> operands = {});
/// `value`, or `fallback` if a caller in a dynamically typed language left it out. A missing unit stays missing.
Expr orElse(const Expr& value, const Expr& fallback);
Expr local(Module& module, const QString& name, Type type);
Block declare(const Expr& local, const Expr& value);
Expr fieldAt(const Module& module, int index);
Expr addField(Module& module, const FieldCode& field);

// fields.cpp

/// One for each slot of the program.
void addFields(Module& module);

// host.cpp

/// Finds the host's methods, and makes each Service a call of one.
void addHost(Module& module);
/// A datum's first value, which the host is asked for if it names something on the map.
Expr initialValue(Module& module, const engine::Datum& datum, Item user);

// interface.cpp

/// `now` is the variable that stands for the time of the think.
void addInterface(Module& module, const Style& style, const Expr& now);

// saves.cpp

struct Clock {
    Expr seconds;
    Expr phase;
    Expr nextThink;
    Block setNow;
};

/// `defaults` are, by parameter, where one that only the host knows keeps its default. `lookUps` ask for those.
void addSaves(Module& module, const Style& style, const Clock& clock, const std::vector<Expr>& defaults,
              const Block& lookUps);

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
