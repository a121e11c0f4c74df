// What a machine needs to go on after an edit: as newer code, or in a typed language with new data.

#include "base/lists.h"
#include "codegen/interface/building.h"
#include "codegen/tuning.h"
#include "compiler/logic_hash.h"

namespace sandtable::codegen {
namespace {

class Tuner {
public:
    explicit Tuner(Module& module) : m_module(module), m_program(*module.program) {}

    Block parameter(int index, const Expr& usual) {
        const engine::Datum& datum = m_program.parameters[index];
        const Expr field = fieldAt(m_module, datum.slot);
        const QString key = m_module.fields[datum.slot].key;
        const auto coordinate = [&](const char* name, ir::Primitive which) {
            return taken(text(key + name), ir::primitive(which, {usual}));
        };
        const Expr value = datum.type == Base::Position
                               ? ir::primitive(ir::Primitive::PointAt, {coordinate(".x", ir::Primitive::XOf),
                                                                        coordinate(".y", ir::Primitive::YOf)})
                               : taken(text(key), usual);
        const Expr isUsual =
            datum.type == Base::Position ? foreign(Foreign::IsSame, Base::Bool, {field, usual}) : equal(field, usual);
        const Expr fresh = local(m_module, "new " + datum.name, datum.type);
        return declare(fresh, value) +
               when(both(isUsual, negated(fieldNamed(m_module, datum.name, "isOverridden"))), assign(field, fresh)) +
               assign(usual, fresh);
    }

    /// Until it is tuned, a curve keeps the code with its own points.
    Block curve(int function) {
        const Curve& curve = m_program.curves[m_module.code.functions[function].subject];
        const int room = std::max(tunedCurvePoints, countOf(curve.points));
        const Expr count = addField(m_module, {.name = "points of " + curve.name, .initial = ir::number(0)});
        const Expr xs = addField(m_module, {.name = "xs of " + curve.name, .initial = ir::number(0), .length = room});
        const Expr ys = addField(m_module, {.name = "ys of " + curve.name, .initial = ir::number(0), .length = room});
        const Block reading = interpolation(m_module.code.functions[function].parameters[0], count, xs, ys);
        Block& body = m_module.code.functions[function].body;
        body = when(below(ir::number(0), count), reading) + body;

        const Expr given = local(m_module, "count of " + curve.name, Base::Number);
        const Expr at = local(m_module, "place in " + curve.name, Base::Number);
        const auto copy = [&](const Expr& array, const char* axis) {
            return setElement(
                array, at,
                taken(foreign(Foreign::KeyAt, Base::Text, {text(curveKey(curve) + axis), at}), ir::number(0)));
        };
        return declare(given, ir::primitive(ir::Primitive::Floor, {taken(text(curveKey(curve)), ir::number(0))})) +
               when(both(below(ir::number(0), given), below(given, ir::number(room + 1))),
                    assign(count, given) + declare(at, ir::number(0)) +
                        loopWhile(below(at, count), copy(xs, ".x.") + copy(ys, ".y.") + increase(at)),
                    assign(isComplete, ir::truth(false)));
    }

    Expr text(const QString& value) const { return literal(m_module, value); }
    Expr taken(const Expr& key, const Expr& fallback) const {
        return foreign(Foreign::Take, fallback.type, {saved, key, fallback, ir::truth(false)});
    }

private:
    /// In the same steps as the engine, which gives the same last digit.
    Block interpolation(const Expr& x, const Expr& count, const Expr& xs, const Expr& ys) {
        const Expr at = local(m_module, "point", Base::Number);
        const Expr before = minus(at, ir::number(1));
        const auto step = [&](const Expr& array) { return minus(element(array, at), element(array, before)); };
        const Expr between = plus(element(ys, before), over(times(step(ys), minus(x, element(xs, before))), step(xs)));
        return when(ir::operation(Operator::LessEqual, {x, element(xs, ir::number(0))}),
                    give(element(ys, ir::number(0)))) +
               declare(at, ir::number(1)) +
               loopWhile(below(at, count), when(below(x, element(xs, at)), give(between)) + increase(at)) +
               give(element(ys, before));
    }

    Module& m_module;
    const engine::Program& m_program;

public:
    const Expr saved = local(m_module, "saved", savedType);
    const Expr isComplete = local(m_module, "is complete", Base::Bool);
};

/// A curve that reads fields depends on more than its argument, and so does whatever calls it.
void makeCurvesImpure(ir::Module& code) {
    for (const int index : reachable(code)) {
        Function& function = code.functions[index];
        bool isPure = function.isPure && function.role != ir::Role::OwnCurve;
        ir::forEachExpr(function.body, [&](const Expr& node) {
            isPure = isPure && (node.form != Form::Call || code.functions[node.index].isPure);
        });
        function.isPure = isPure;
        function.isPinned |= function.role == ir::Role::OwnCurve;
    }
}

} // namespace

void addAbandoning(Module& module, const Style& style) {
    const int abandon = module.code.find(ir::Role::Abandon);
    if (style.isTyped && style.interface != Interface::InCrew) {
        module.code.functions[abandon] = {};
        return;
    }
    engine::LogicHash hash(*module.program);
    const Expr next = local(module, "saved", savedType);
    Function& function = module.code.functions[module.abandon = abandon];
    function.parameters = {next};
    ir::forEachExpr(function.body, [&](Expr& node) {
        if (node.form != Form::Mark || node.mark != ir::Mark::IsKept)
            return;
        const QString part = node.index == none ? hash.ofState(node.operands[0].constant.index())
                                                : hash.ofSlot(node.index, module.fields[node.index].key);
        node = foreign(Foreign::IsSaved, Base::Bool, {next, literal(module, part)});
    });
}

void addTuning(Module& module, const ThinVector<Expr>& defaults, const Expr& hash) {
    Tuner tuner(module);
    const Expr shape = tuner.text(engine::LogicHash(*module.program, false).ofMachine());
    Block body = declare(tuner.isComplete, equal(tuner.taken(tuner.text("shape"), tuner.text({})), shape));
    for (int index = 0; index < countOf(defaults); ++index)
        if (engine::isTunable(module.program->parameters[index]))
            body += tuner.parameter(index, defaults[index]);
    makeCurvesImpure(module.code);
    for (const int function : reachable(module.code))
        if (module.code.functions[function].role == ir::Role::OwnCurve)
            body += tuner.curve(function);
    body += when(tuner.isComplete, assign(hash, tuner.taken(tuner.text("hash"), hash)),
                 assign(hash, tuner.text("partly tuned")));
    module.takeTuning = module.code.add(Function{.name = "takeTuning",
                                                 .body = std::move(body) + give(tuner.isComplete),
                                                 .parameters = {tuner.saved},
                                                 .result = Base::Bool,
                                                 .isRoot = true});
}

} // namespace sandtable::codegen
