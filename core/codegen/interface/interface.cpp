#include "base/lists.h"
#include "codegen/interface/building.h"
#include "compiler/logic_hash.h"

namespace sandtable::codegen {
namespace {

using namespace ir;
using enum Operator;

class InterfaceBuilder {
public:
    InterfaceBuilder(codegen::Module& module, const Style& style, Expr now)
        : m_module(module), m_code(module.code), m_program(*module.program), m_style(style), m_now(std::move(now)) {}

    void run() {
        for (Function& function : m_code.functions)
            if (function.role == ir::Role::Revive || function.role == ir::Role::Complete)
                function.isRoot = function.beginsThink = false;
        m_module.start = m_code.find(ir::Role::Start);
        m_module.think = m_code.find(ir::Role::Think);
        const Block lookUps = lookUpFirstValues();
        Block& start = m_code.functions[m_module.start].body;
        start = assign(m_now, number(0)) + lookUps + std::move(start);
        addSenders();
        addIsIn();
        if (m_style.interface == Interface::Bare) {
            takeTime();
            return;
        }
        addFinished();
        const Clock clock = m_style.interface == Interface::InCrew ? inheritClock() : addClock();
        if (m_style.records && m_style.isTyped)
            keepAllDefaults();
        addSaves(m_module, m_style, clock, m_defaults, lookUps);
        if (m_style.records)
            prepareRecording(clock);
    }

private:
    int addPublic(Function function) {
        function.isRoot = true;
        return m_code.add(std::move(function));
    }

    /// The functions that addLogging() goes on to change must not be inlined.
    void prepareRecording(const Clock& clock) {
        std::vector<int> logged(m_module.senders.begin(), m_module.senders.end());
        logged.insert(logged.end(), {m_module.start, m_module.think});
        for (const int function : logged)
            if (function != none)
                m_code.functions[function].isPinned = true;
        for (Function& function : m_code.functions)
            function.isPinned |= function.role == ir::Role::ChangeState || function.role == ir::Role::Retire;
        if (m_module.abandon != none)
            m_code.functions[m_module.abandon].body = clock.setNow + m_code.functions[m_module.abandon].body;
        const Expr hash = addField(
            m_module, {.name = "logic hash", .initial = literal(m_module, engine::LogicHash(m_program).ofMachine())});
        if (m_style.isTyped)
            addTuning(m_module, m_defaults, hash);
    }

    /// Tuning changes them.
    void keepAllDefaults() {
        for (int index = 0; index < countOf(m_defaults); ++index)
            if (const engine::Datum& parameter = m_program.parameters[index]; !engine::isOpaque(parameter.type))
                m_defaults[index] =
                    addField(m_module, {"defaultOf", parameter.name, m_module.fields[parameter.slot].initial});
    }

    /// Asks the host for what first values name on the map.
    Block lookUpFirstValues() {
        Block block;
        m_defaults.resize(m_program.parameters.size());
        for (int index = 0; index < countOf(m_program.layout); ++index) {
            const engine::Slot& slot = m_program.layout[index];
            const engine::Datum* datum = m_program.datumOf(slot);
            if (!datum || !engine::isOpaque(slot.type))
                continue;
            const Expr field = fieldAt(m_module, index);
            const Part part = slot.kind == engine::SlotKind::Parameter  ? Part::Parameter
                              : slot.kind == engine::SlotKind::Variable ? Part::Variable
                                                                        : Part::Machine;
            const Expr initial = initialValue(m_module, *datum, {part, part == Part::Machine ? 0 : slot.subject});
            Block lookUp = assign(field, initial);
            if (part == Part::Parameter && m_style.interface != Interface::Bare) {
                m_defaults[slot.subject] =
                    addField(m_module, {"defaultOf", datum->name, m_module.fields[index].initial});
                lookUp += assign(m_defaults[slot.subject], field);
            }
            if (initial.form == Form::Service)
                block += when(foreign(Foreign::IsMissing, Base::Bool, {field}), lookUp);
        }
        return block;
    }

    void addSenders() {
        for (int event = 0; event < countOf(m_program.events); ++event) {
            const engine::EventCode& code = m_program.events[event];
            Function sender{.subject = event, .name = "send " + code.name};
            if (!code.isKept())
                sender.body = assign(fieldAt(m_module, code.pendingSlot), truth(true));
            for (int index = code.values.first; index < code.values.end(); ++index) {
                const Expr arriving = fieldAt(m_module, m_program.eventValues[index].slot + 1);
                // With a prefix, no name of the designer's is a keyword.
                sender.parameters.push_back(local(m_module, "new " + m_program.eventValues[index].name, arriving.type));
                sender.body += assign(arriving, orElse(sender.parameters.back(), arriving));
            }
            if (code.isKept())
                sender.body += evaluate(call(m_code, m_code.find(ir::Role::Post, event)));
            m_module.senders.push_back(addPublic(sender));
        }
    }

    void addIsIn() {
        const Expr state = local(m_module, "state", stateType);
        const Expr top = literal(m_module, nameOfState(m_program, 0), stateType);
        Block body = evaluate(foreign(Foreign::RequireState, Base::Nothing, {state}));
        ThinVector<Arm> regions;
        Block inner;
        for (const int other : m_module.states()) {
            const engine::StateCode& code = m_program.states[other];
            if (m_program.isRegion(other))
                regions.push_back({stateNumber(other),
                                   give(equal(childOf(m_program.selectedBy(other)), stateNumber(code.selector)))});
            if (code.childSlot != none)
                inner += when(equal(state, childOf(other)), give(differs(state, stateNumber(engine::noState))));
        }
        body += switchOn(state, std::move(regions)) + std::move(inner) +
                give(either(equal(state, childOf(0)), equal(state, top)));
        m_module.isIn =
            addPublic({.name = "isIn", .body = std::move(body), .parameters = {state}, .result = Base::Bool});
    }

    void addFinished() {
        ThinVector<Expr> finals;
        m_program.forEachChild(0, [&](int state) {
            if (m_program.states[state].kind == StateKind::Final)
                finals.push_back(equal(childOf(0), stateNumber(state)));
        });
        m_module.finished =
            addPublic({.name = "finished", .body = give(anyOf(std::move(finals))), .result = Base::Bool});
    }

    Clock inheritClock() {
        const Block setNow = assign(m_now, foreign(Foreign::Time, Base::Number));
        Block& think = m_code.functions[m_module.think].body;
        think = setNow + std::move(think);
        return {.setNow = setNow,
                .isStarted =
                    callOfHost(m_module, {codegen::Role::Inherited, "isStarted", Base::Bool}, Service::Order, {}, {})};
    }

    Expr childOf(int state) const { return fieldAt(m_module, m_program.states[state].childSlot); }

    void takeTime() {
        Function& step = m_code.functions[m_module.think];
        step.parameters = {local(m_module, "time", Base::Number)};
        step.body = assign(m_now, step.parameters[0]) + std::move(step.body);
    }

    /// Thinks are due at the phase plus whole intervals, so that they do not drift.
    Clock addClock() {
        const Expr seconds = addField(m_module, {.name = "clock", .initial = number(0)});
        const Expr phase = addField(m_module, {.name = "phase", .initial = number(0)});
        const Expr intervals = addField(m_module, {.name = "intervals", .initial = number(0)});
        const Expr dt = local(m_module, "dt", Base::Number);
        const Expr later = operation(Add, {seconds, foreign(Foreign::GivenTime, Base::Number, {dt})});
        const Expr time = local(m_module, "time", Base::Number);
        Function& think = m_code.functions[m_module.think];
        think.name = "think";
        think.comment = QString("Advances the clock by dt %1 and thinks now.")
                            .arg(m_style.countsMilliseconds ? "milliseconds" : "seconds");
        think.parameters = {dt};
        think.body = declare(time, later) + assign(seconds, time) + assign(phase, time) + assign(intervals, number(1)) +
                     assign(m_now, m_style.countsMilliseconds ? time : wholeMilliseconds(time)) + std::move(think.body);
        if (m_style.countsMilliseconds)
            return {seconds, phase, phase, assign(m_now, seconds)};

        // Beyond this, adding 1 to the count of intervals could leave it as it is.
        constexpr double longestSeconds = 1e12;
        const Expr interval = number(m_program.machine.interval);
        const auto dueAt = [&](const Expr& from, const Expr& count) {
            return operation(Add, {from, operation(Multiply, {count, interval})});
        };
        const Expr from = local(m_module, "origin", Base::Number);
        const Expr last = local(m_module, "last", Base::Number);
        const Expr due = local(m_module, "due", Base::Number);
        const Expr passed = operation(Subtract, {operation(Add, {time, number(1e-6)}), from});
        Block update =
            declare(time, primitive(Primitive::Min, {later, number(longestSeconds)})) + declare(from, phase) +
            declare(last, primitive(Primitive::Floor, {operation(Divide, {passed, interval})})) +
            declare(due, primitive(Primitive::Max,
                                   {intervals, operation(Subtract, {last, foreign(Foreign::CatchUp, Base::Number)})})) +
            loopWhile(operation(LessEqual, {due, last}), assign(seconds, dueAt(from, due)) +
                                                             assign(due, operation(Add, {due, number(1)})) +
                                                             evaluate(call(m_code, m_module.think, {number(0)}))) +
            assign(seconds, time) + assign(phase, from) + assign(intervals, due);
        addPublic(
            {.name = "update",
             .body = std::move(update),
             .parameters = {dt},
             .comment =
                 "For every frame: thinks in the first, then at each interval, and catches up by a limited number of thinks."});
        return {seconds, phase, dueAt(phase, intervals), assign(m_now, wholeMilliseconds(seconds))};
    }

    codegen::Module& m_module;
    ir::Module& m_code;
    const engine::Program& m_program;
    const Style& m_style;
    Expr m_now;
    ThinVector<Expr> m_defaults;
};

} // namespace

void addInterface(Module& module, const Style& style, const Expr& now) {
    InterfaceBuilder(module, style, now).run();
}

} // namespace sandtable::codegen
