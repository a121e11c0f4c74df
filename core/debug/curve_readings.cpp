#include "debug/curve_readings.h"

#include "base/lists.h"
#include "sim/watcher.h"

namespace sandtable::debug {
namespace {

class CurveReader {
public:
    using Instruction = engine::Instruction;
    using Locals = engine::Evaluator::Locals;
    using Op = engine::Op;
    using Value = engine::Value;

    CurveReader(const sim::Debuggee& debuggee, int agent, const QSet<int>& curves)
        : m_debuggee(debuggee), m_watcher(debuggee, agent), m_program(m_watcher.program()),
          m_memory(debuggee.memoryOf(agent)), m_curves(curves) {
        // Each comes after those that it calls.
        for (const engine::FunctionCode& code : m_program.functions)
            m_leadingFunctions.push_back(leadsToCurve({code.value, code.each, code.when, code.score}));
    }

    QList<CurveReading> run() {
        for (int state = 0; state < countOf(m_program.states); ++state)
            readState(state);
        for (int input = 0; input < countOf(m_program.inputs); ++input)
            readAll({m_program.inputs[input].preview}, {{Part::Input, input}});
        for (int event = 0; event < countOf(m_program.machine.events); ++event) {
            const int code = indexNamed(m_program.events, m_program.machine.events[event].name);
            readAll({m_program.events[code].queue.keep}, {{Part::Event, event}});
        }
        return m_found;
    }

private:
    struct Place {
        Item user;
        QString member;
        Locals locals;
    };

    static QList<int> nodesIn(engine::Range range) {
        QList<int> nodes(range.count);
        std::iota(nodes.begin(), nodes.end(), range.first);
        return nodes;
    }

    bool isWanted(const Instruction& node) const { return node.op == Op::Curve && m_curves.contains(node.index); }
    bool callsLeading(const Instruction& node) const { return node.op == Op::Call && m_leadingFunctions[node.index]; }

    bool leadsToCurve(const QList<int>& nodes) const {
        return std::ranges::any_of(nodes, [this](int at) {
            return at != engine::none && (isWanted(m_program.code[at]) || callsLeading(m_program.code[at]) ||
                                          leadsToCurve(nodesIn(m_program.code[at].operands)));
        });
    }

    bool isKnown(const Instruction& node, const Place& place) const {
        const bool needsActive = (node.op == Op::Member && node.index != place.locals.frame.competing) ||
                                 (node.op == Op::Language && node.word == Word::TimeInState);
        return (!needsActive || engine::isActive(m_program, m_memory, node.index)) &&
               std::ranges::all_of(m_program.codeIn(node.operands),
                                   [&](const Instruction& operand) { return isKnown(operand, place); });
    }

    std::optional<Value> valueOf(int node, const Place& place) {
        if (!isKnown(m_program.code[node], place))
            return std::nullopt;
        m_watcher.evaluator().setLocals(place.locals);
        return m_watcher.value(node);
    }

    /// With each member of the list as the last of the locals.
    void readForMembers(int list, const Place& ofList, const QList<int>& nodes, const Place& inside) {
        const std::optional<Value> members = leadsToCurve(nodes) ? valueOf(list, ofList) : std::nullopt;
        const expr::Base type = expr::memberTypeOf(m_program.code[list].type.base);
        engine::Senses& senses = m_watcher.evaluator().senses();
        for (int index = 0; members && index < mostCurveReadings; ++index) {
            const Value member =
                type == expr::Base::Unit ? senses.member(*members, index) : senses.spot(*members, index);
            if (member == Value())
                return;
            Place place = inside;
            place.member = sim::valueText(m_debuggee, member, type);
            place.locals.values.push_back(member);
            readAll(nodes, place);
        }
    }

    void readState(int state) {
        const engine::StateCode& code = m_program.states[state];
        const Place place{{Part::State, code.id}};
        const QList<int> competing{code.when, code.score, code.claim.value, code.claim.limit};
        if (code.each == engine::none)
            readAll(competing, place);
        else
            readForMembers(code.each, place, competing, {.user = place.user, .locals = {{.competing = state}}});
        const engine::OutcomeCode& outcome = code.outcome;
        readAll(QList{code.each, code.busy, code.cooldown, code.margin, outcome.call, outcome.until, outcome.failsIf,
                      outcome.lasts.node, outcome.timeout.node} +
                    nodesIn(code.enter) + nodesIn(code.act) + nodesIn(code.exit),
                place);
        for (const engine::TransitionCode& arrow : m_program.transitionsOf(state))
            readAll(QList{arrow.when, arrow.heldFor, arrow.after.node, arrow.every.node, arrow.cooldown} +
                        nodesIn(arrow.actions),
                    {{Part::Transition, arrow.id}});
    }

    void readAll(const QList<int>& nodes, const Place& place) {
        for (const int at : nodes) {
            if (at == engine::none || m_found.size() >= mostCurveReadings || ++m_visits > mostVisits)
                continue;
            const Instruction& node = m_program.code[at];
            readAll(nodesIn(node.operands), place);
            if (callsLeading(node))
                readCall(node, place);
            if (!isWanted(node) || m_found.size() >= mostCurveReadings)
                continue;
            if (const auto x = valueOf(node.operands.first, place), y = valueOf(at, place); x && y)
                m_found << CurveReading{place.user, place.member, {x->number(), y->number()}};
        }
    }

    void readCall(const Instruction& call, const Place& caller) {
        Place inside{caller.user, caller.member, {{.function = call.index}}};
        for (const int operand : nodesIn(call.operands)) {
            const std::optional<Value> argument = valueOf(operand, caller);
            if (!argument)
                return;
            inside.locals.values.push_back(*argument);
        }
        const engine::FunctionCode& code = m_program.functions[call.index];
        if (code.each == engine::none) {
            readAll({code.value}, inside);
            return;
        }
        Place withoutMember = inside;
        withoutMember.locals.values.emplace_back();
        readAll({code.each}, withoutMember);
        readForMembers(code.each, withoutMember, {code.when, code.score}, inside);
    }

    /// Queries within queries multiply, also where chance leaves nothing to show.
    static constexpr int mostVisits = 200'000;

    const sim::Debuggee& m_debuggee;
    sim::Watcher m_watcher;
    const engine::Program& m_program;
    engine::ConstMemory m_memory;
    const QSet<int>& m_curves;
    std::vector<bool> m_leadingFunctions; ///< Whether each calls one of the curves, or a function that does.
    QList<CurveReading> m_found;
    int m_visits = 0;
};

} // namespace

QList<CurveReading> readCurves(const sim::Debuggee& debuggee, int agent, const QSet<int>& curves) {
    return curves.isEmpty() ? QList<CurveReading>() : CurveReader(debuggee, agent, curves).run();
}

} // namespace sandtable::debug
