#pragma once

#include "compiler/ir/ir.h"

/// Makes expressions and statements. What is constant is folded at once.
namespace sandtable::ir {

Expr constant(Value value, Type type);
Expr truth(bool value);
Expr number(double value);
Expr stateNumber(int state);
Expr slot(const Program& program, int index);
bool isTruth(const Expr& expression, bool value);

Expr operation(Operator operation, ThinVector<Expr> operands);
Expr both(Expr a, Expr b);
Expr either(Expr a, Expr b);
Expr anyOf(ThinVector<Expr> conditions);
Expr negated(Expr condition);
Expr equal(Expr a, Expr b);
Expr differs(Expr a, Expr b);
Expr below(Expr a, Expr b);
Expr plus(Expr a, Expr b);
Expr minus(Expr a, Expr b);
Expr times(Expr a, Expr b);
Expr over(Expr a, Expr b);
/// See Expr::isDesigners.
Expr designers(Expr arithmetic);
/// Of a unit or position.
Expr isMissing(Expr thing);
Expr element(Expr array, Expr position);
Expr primitive(Primitive primitive, ThinVector<Expr> operands = {});
Expr call(const Module& module, int function, ThinVector<Expr> arguments = {});
Expr request(Service service, int index, Type result, ThinVector<Expr> arguments, Item user);
/// An operation or primitive whose operands have changed, folded again.
Expr refolded(Expr expression);

// Each statement is a block, so that they can be joined with +.
Block evaluate(Expr expression);
Block assign(Expr target, Expr value);
Block setElement(Expr array, Expr position, Expr value);
Block increase(const Expr& counter, int by = 1);
Block when(Expr condition, Block body, Block otherwise = {});
Block firstOf(ThinVector<Arm> arms, Block otherwise = {});
Block switchOn(Expr value, ThinVector<Arm> arms, Block otherwise = {});
Block loopWhile(Expr condition, Block body);
Block forEach(Expr member, Expr group, Block body);
Block give(Expr value = {});

Block& operator+=(Block& block, Block more);
Block operator+(Block block, Block more);

/// `replace` is given each position in turn, and gives what is to stand there, or nothing to leave it. It may read the
/// statements from there on. A block whose statements are replaced one for one stays where it is in memory.
void replaceStatements(Block& block, const std::function<std::optional<Block>(std::size_t at)>& replace);

} // namespace sandtable::ir
