#include "codegen/lower.h"

#include "base/lists.h"
#include "codegen/lower_saves.h"
#include "codegen/lower_states.h"

#include <ranges>

namespace sandtable::codegen {
namespace {

using enum Operator;

/// What every machine has besides its states' own functions.
class Lowering {
public:
    explicit Lowering(const engine::Program& program)
        : m_program(program), m_build(program), m_values(m_build), m_states(m_build, m_values),
          m_state(local("state", m_build.module().stateType())),
          m_parent(primitive(Primitive::ParentOf, m_state.type, {m_state})) {}

    Module run(Interface interface) {
        m_values.setUsesPreviews(interface == Interface::WithPreviews);
        const Block lookUps = declarations(interface != Interface::Bare);
        m_states.lower();
        m_build.at({}, 0);
        events();
        arithmetic();
        statesInGeneral();
        thinking(lookUps);
        if (interface != Interface::Bare) {
            clock();
            lowerSaves(m_build, lookUps, m_states.settle());
        }
        dropUnused();
        return std::move(m_build.module());
    }

private:
    void define(const QString& verb, std::vector<Expr> parameters, const Block& body, const QString& comment = {},
                Type result = Base::Nothing) {
        m_build.define({{Family::Runtime, verb}, body, comment, std::move(parameters), result});
    }

    Block forEachState(const Block& body) const { return loop(Does::ForEachState, {}, m_state, body); }
    Block countThink() { return assign(m_build.thinks(), operation(Add, {m_build.thinks(), number(1)})); }

    /// Gives the statements that ask the host for what first values name on the map.
    Block declarations(bool saves) {
        Block lookUps;
        const auto lookUp = [&](const Expr& field, const engine::Datum& datum, const Block& then = {}) {
            if (const Expr initial = m_build.initialValue(datum); initial.form == Form::Host)
                lookUps += when(primitive(Primitive::IsMissing, Base::Bool, {field}), assign(field, initial) + then);
        };
        for (int index = 0; index < countOf(m_program.parameters); ++index) {
            m_build.at({Part::Parameter, index}, 0);
            const Expr parameter = m_build.parameter(index);
            const bool keepsDefault = saves && engine::isOpaque(parameter.type);
            lookUp(parameter, m_program.parameters[index],
                   keepsDefault ? assign(defaultOf(m_build, index), parameter) : Block());
        }
        for (int index = 0; index < countOf(m_program.variables); ++index) {
            m_build.at({Part::Variable, index}, 0);
            if (m_program.variables[index].scope == Scope::Agent)
                lookUp(m_build.variable(index), m_program.variables[index]);
            else
                m_values.shared(index);
        }
        for (int index = 0; index < countOf(m_program.eventValues); ++index)
            for (const bool arriving : {false, true})
                lookUp(m_build.eventValue(index, arriving), m_program.eventValues[index]);
        return lookUps;
    }

    void events() {
        for (int event = 0; event < countOf(m_program.events); ++event) {
            const engine::EventCode& code = m_program.events[event];
            Function receive{{Family::Receive, "send", code.name}, assign(m_build.pending(event), truth(true))};
            for (int index = code.values.first; index < code.values.end(); ++index) {
                // With a prefix, no name of the designer's is a keyword.
                const QString name = "new" + capitalised(m_program.eventValues[index].name);
                const Expr arriving = m_build.eventValue(index, true);
                receive.parameters.push_back(local(m_eventValueNames.fresh(name), arriving.type));
                receive.body += assign(arriving, orElse(receive.parameters.back(), arriving));
            }
            m_build.define(receive);
        }
    }

    /// Spelt out, since languages differ in their remainders and in dividing by zero.
    void arithmetic() {
        const auto add = [this](const QString& verb, std::vector<Expr> parameters, const Block& body,
                                const QString& comment = {}) {
            m_build.define({{Family::Helper, verb}, body, comment, std::move(parameters), Base::Number});
        };
        const auto large = [](Expr arithmetic) {
            arithmetic.mayBeLarge = true;
            return arithmetic;
        };
        const auto floor = [](const Expr& value) { return primitive(Primitive::Floor, Base::Number, {value}); };
        const Expr a = local("a", Base::Number);
        const Expr b = local("b", Base::Number);
        const Expr low = local("low", Base::Number);
        const Expr high = local("high", Base::Number);
        const Expr share = local("fraction", Base::Number);
        const Expr seconds = local("seconds", Base::Number);
        const Expr rounded = local("rounded", Base::Number);
        const Block zeroGivesZero = when(equal(b, number(0)), give(number(0)));
        const Expr quotient = operation(Divide, {a, b});
        add("orZero", {a}, give(primitive(Primitive::Choose, Base::Number, {equal(a, a), a, number(0)})),
            "An operation without an answer, such as infinity minus infinity, gives 0.");
        add("smaller", {a, b}, give(primitive(Primitive::Choose, Base::Number, {operation(Less, {b, a}), b, a})));
        add("larger", {a, b}, give(primitive(Primitive::Choose, Base::Number, {operation(Less, {a, b}), b, a})));
        add("clamped", {a, low, high}, give(helper("smaller", {helper("larger", {a, low}), high})));
        add("divide", {a, b}, zeroGivesZero + give(quotient), "Dividing by zero gives 0.");
        add("modulo", {a, b}, zeroGivesZero + give(operation(Subtract, {a, operation(Multiply, {floor(quotient), b})})),
            "The remainder, with the divisor's sign.");
        add("between", {low, high, share},
            give(operation(Add, {low, operation(Multiply, {large(operation(Subtract, {high, low})), share})})));
        const Expr scaled = large(operation(Multiply, {seconds, number(1000)}));
        const Expr notTooEarly = primitive(Primitive::Choose, Base::Number,
                                           {operation(Less, {rounded, number(-1e15)}), number(-1e15), rounded});
        add("milliseconds", {seconds},
            let(rounded, floor(operation(Add, {scaled, number(0.500001)}))) +
                give(primitive(Primitive::Choose, Base::Number,
                               {operation(Less, {rounded, number(1e15)}), notTooEarly, number(1e15)})),
            "Time is counted in whole milliseconds, halves rounding up.");
    }

    void statesInGeneral() {
        const Expr active = m_build.active(m_state);
        const Expr isOld = negated(equal(m_build.enteredIn(m_state), m_build.thinks()));
        define("timeIn", {m_state},
               when(negated(active), give(number(0))) +
                   give(operation(Divide,
                                  {operation(Subtract, {m_build.now(), m_build.enteredAt(m_state)}), number(1000)})),
               "Seconds since a state was entered; 0 while it is inactive.", Base::Number);
        define("hasStayed", {m_state}, give(both(active, isOld)),
               "False once an earlier transition of this think has left the state.", Base::Bool);
        define("enter", {m_state},
               assign(active, truth(true)) + assign(m_build.child(m_parent), m_state) +
                   assign(m_build.enteredAt(m_state), m_build.now()) +
                   assign(m_build.enteredIn(m_state), m_build.thinks()) + m_build.dispatch("enter", m_state));
        define("begin", {m_state}, runtime("enter", {m_state}) + m_build.dispatch("fill", m_state),
               "Enters a state and its initial inside.");
        define("leave", {m_state},
               m_build.dispatch("exit", m_state) + assign(active, truth(false)) +
                   assign(m_build.child(m_parent), m_build.noState()));
        define("act", {m_state}, when(isOld, m_build.dispatch("act", m_state)) + m_build.dispatch("actInside", m_state),
               "A state that was entered in this think waits until the next.");
        Block choices;
        for (const int choice : m_states.choices())
            choices += when(m_build.active(m_build.state(choice)), m_build.run(choice, "branch") + give(truth(true)));
        define("takeChoice", {}, choices + give(truth(false)), {}, Base::Bool);
        const Expr took = local("took", Base::Bool);
        define("settleChoices", {},
               let(took, truth(true)) +
                   loop(Does::While, took, {}, assign(took, call({Family::Runtime, "takeChoice"}, {}, Base::Bool))),
               "A choice never stays active.");
    }

    void thinking(const Block& lookUps) {
        define("clear", {},
               assign(m_build.child(m_build.noState()), m_build.noState()) +
                   forEachState(assign(m_build.active(m_state), truth(false)) +
                                assign(m_build.child(m_state), m_build.noState()) +
                                assign(m_build.enteredAt(m_state), neverTime()) +
                                assign(m_build.enteredIn(m_state), number(0))) +
                   countThink());
        define("start", {}, runtime("clear") + lookUps + runtime("begin", {m_build.state(0)}) + m_states.settle());

        Block sense;
        for (int event = 0; event < countOf(m_program.events); ++event)
            sense +=
                assign(m_build.visible(event), m_build.pending(event)) + assign(m_build.pending(event), truth(false));
        for (int index = 0; index < countOf(m_program.eventValues); ++index)
            sense += assign(m_build.eventValue(index, false), m_build.eventValue(index, true));
        const bool ends = std::ranges::any_of(m_program.states, [](const engine::StateCode& state) {
            return state.parent == 0 && state.kind == StateKind::Final;
        });
        const Expr goesOn = ends ? negated(m_build.finished()) : truth(true);
        const Block fire = m_states.defers() ? evaluate(primitive(Primitive::FireChosen, Base::Nothing)) : Block();
        const Block act = m_build.run(0, "actInside");
        define("step", {},
               when(negated(goesOn), give()) + countThink() + sense + m_build.run(0, "sample") +
                   m_build.run(0, "decide") + fire + (act.empty() ? act : when(goesOn, act)),
               "One think: sense, decide, fire, act.");
    }

    void clock() {
        const Expr interval = number(m_program.machine.interval);
        const Expr clock = m_build.clock();
        const Expr intervals = m_build.intervals();
        const Expr dt = local("dt", Base::Number);
        const Expr later = operation(Add, {clock, orElse(dt, number(0))});
        const auto setNow = [&](const Expr& time) { return assign(m_build.now(), helper("milliseconds", {time})); };
        m_build.define({{Family::Public, "think"},
                        assign(clock, later) + setNow(clock) + assign(m_build.phase(), clock) +
                            assign(intervals, number(1)) + runtime("step"),
                        "Advances the clock by dt seconds and thinks now.",
                        {dt}});

        constexpr double mostThinksInAFrame = 1000;
        // Beyond this, adding 1 to the count of intervals could leave it as it is.
        constexpr double longestSeconds = 1e12;
        const Expr sincePhase = operation(Subtract, {operation(Add, {clock, number(1e-6)}), m_build.phase()});
        const Expr lastDue = primitive(Primitive::Floor, Base::Number, {operation(Divide, {sincePhase, interval})});
        const Block skip = assign(
            intervals, helper("larger", {intervals, operation(Subtract, {lastDue, number(mostThinksInAFrame)})}));
        const Block thinkOnce =
            setNow(m_build.nextThink()) + assign(intervals, operation(Add, {intervals, number(1)})) + runtime("step");
        m_build.define({{Family::Public, "update"},
                        assign(clock, helper("smaller", {later, number(longestSeconds)})) + skip +
                            loop(Does::While, operation(LessEqual, {intervals, lastDue}), {}, thinkOnce),
                        "For every frame: thinks in the first, and then whenever the interval has passed. A long frame "
                        "is caught up on, by about 1000 thinks at most.",
                        {dt}});
    }

    /// Callers come after what they call, so one pass from the back finds all that is needed.
    void dropUnused() {
        std::vector<Function>& functions = m_build.module().functions;
        QSet<QString> needed{"leave", "start", "step", "store", "restore"};
        const auto isGeneral = [](const FunctionName& name) { return name.family <= Family::Runtime; };
        const auto mark = [&](const Function& function) {
            forEachExpr(function.body, [&](const Expr& node) {
                if (node.form == Form::Call && isGeneral(node.function))
                    needed.insert(node.function.verb);
            });
        };
        for (const Function& function : functions)
            if (!isGeneral(function.name))
                mark(function);
        for (const Function& function : std::views::reverse(functions))
            if (isGeneral(function.name) && needed.contains(function.name.verb))
                mark(function);
        std::erase_if(functions, [&](const Function& function) {
            return isGeneral(function.name) && !needed.contains(function.name.verb);
        });
    }

    const engine::Program& m_program;
    Builder m_build;
    Values m_values;
    States m_states;
    Expr m_state;
    Expr m_parent;
    Identifiers m_eventValueNames;
};

} // namespace

Module lower(const engine::Program& program, Interface interface) {
    return Lowering(program).run(interface);
}

} // namespace sandtable::codegen
