// A machine's methods that take or give states and events.

#include "base/lists.h"
#include "codegen/whole/parts.h"

namespace sandtable::codegen {
namespace {

using classes::declaration;
using ir::evaluate;
using ir::give;
using ir::when;

class InterfaceOfClass {
public:
    InterfaceOfClass(Package& package, const MachineClass& machine)
        : m_package(package), m_machine(machine), m_program(*machine.program),
          m_this(builtin(Builtin::This, machine.type)) {}

    void addActive(int isIn) {
        ThinVector<Expr> leaves;
        for (int state = 0; state < countOf(m_program.states); ++state)
            if (m_program.isLeaf(state) && !isHistory(m_program.states[state].kind))
                leaves.push_back(m_package.valueOf(m_machine.states, ir::nameOfState(m_program, state)));
        const Expr all = m_package.list(m_machine.states, leaves);
        const int innermost = m_package.add(m_machine.type, {.kind = Symbol::Kind::Field,
                                                             .name = "innermost states",
                                                             .type = all.type,
                                                             .access = Access::Private,
                                                             .isStatic = true,
                                                             .initial = all});
        const Expr found = m_package.local("found", all.type);
        const Expr state = m_package.local("candidate", m_machine.states);
        add({.name = "active",
             .type = all.type,
             .comment = "The innermost active states, in document order.",
             .body = declaration(found, m_package.list(m_machine.states, {})) +
                     ir::forEach(state, m_package.use(innermost, {}),
                                 when(m_package.use(isIn, m_this, {state}),
                                      evaluate(builtin(Builtin::Push, Base::Nothing, {found, state})))) +
                     give(found)});
    }

    void addIsInStateNamed(int isIn) {
        const Expr name = m_package.local("stateName", Base::Text);
        const Expr state = m_package.local("named", m_machine.states);
        const Expr unknown = classes::zeroOf(m_machine.states);
        add({.name = "isInStateNamed",
             .type = Base::Bool,
             .parameters = {name},
             .body = declaration(state, builtin(Builtin::Named, state.type, {name, unknown})) +
                     give(ir::both(ir::differs(state, unknown), m_package.use(isIn, m_this, {state})))},
            true);
    }

    void addSending(const ThinVector<Expr>& arriving) {
        const Type value = m_package.typeNamed("Value");
        const Expr name = m_package.local("eventName", Base::Text);
        const Expr values = m_package.local("values", m_package.listOf(value));
        ThinVector<ir::Arm> arms;
        for (int event = 0; event < countOf(m_program.events); ++event)
            arms.insert(arms.end(), {ir::equal(name, m_package.text(m_program.events[event].name)),
                                     sending(event, values, arriving)});
        const int receive =
            add({.name = "receive", .parameters = {name, values}, .body = ir::firstOf(std::move(arms))}, true);
        const Expr event = m_package.local("sent", m_machine.events);
        add({.name = "send",
             .comment = "The event is visible in the next think, with the values that it last had.",
             .parameters = {event},
             .body = evaluate(m_package.use(
                 receive, m_this, {builtin(Builtin::NameOf, Base::Text, {event}), m_package.list(value, {})}))});
    }

private:
    int add(Symbol method, bool overrides = false) {
        method.kind = Symbol::Kind::Method;
        return m_package.add(m_machine.type, std::move(method), overrides);
    }

    /// Values arrive only as far as their types agree with this machine's.
    Block sending(int event, const Expr& values, const ThinVector<Expr>& arriving) {
        const engine::Range range = m_program.events[event].values;
        QStringList types;
        Block taking;
        ThinVector<Expr> arguments;
        for (int index = 0; index < range.count; ++index) {
            const Base base = m_program.eventValues[range.first + index].type.base;
            const Expr& latest = arguments.push_back(arriving[range.first + index]);
            types << (base == Base::Enum ? "enum" : expr::baseTypeName(base));
            const Expr given = unboxed(m_package, classes::elementOf(m_package, values, ir::number(index)), latest);
            taking += when(ir::below(ir::number(index), m_agreeing), classes::assignment(latest, given));
        }
        if (range.count > 0)
            taking =
                declaration(m_agreeing, m_package.useStatic("Value", "agreeing", {values, m_package.textList(types)})) +
                taking;
        return taking + evaluate(m_package.use(m_machine.senders[event], m_this, arguments));
    }

    Package& m_package;
    const MachineClass& m_machine;
    const engine::Program& m_program;
    Expr m_this;
    Expr m_agreeing = m_package.local("agreeing", Base::Number);
};

} // namespace

void addByName(Whole& whole, const MachineClass& machine, int isIn, const ThinVector<Expr>& arriving) {
    InterfaceOfClass interface(whole.package, machine);
    interface.addActive(isIn);
    interface.addIsInStateNamed(isIn);
    interface.addSending(arriving);
}

} // namespace sandtable::codegen
