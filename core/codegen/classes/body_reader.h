#pragma once

#include "codegen/classes/tokens.h"

namespace sandtable::codegen::classes {

/// The body of a method or constructor of `owner`, once all members of all classes are known.
Block readBody(Package& package, Tokens tokens, Type owner, const Symbol& method);
/// A field's first value.
Expr readInitial(Package& package, Tokens tokens, Type type);

} // namespace sandtable::codegen::classes
