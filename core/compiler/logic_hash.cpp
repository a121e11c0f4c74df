#include "compiler/logic_hash.h"

#include "base/lists.h"
#include "base/text.h"
#include "compiler/slot_names.h"

#include "model/keywords.h"
#include <QCryptographicHash>
#include <QScopedValueRollback>

namespace sandtable::engine {
namespace {

QString digestOf(const QStringList& parts) {
    constexpr int bytes = 6;
    return QCryptographicHash::hash(parts.join(u'\x1f').toUtf8(), QCryptographicHash::Sha256).left(bytes).toHex();
}

template <class... Flags>
QString flagsText(Flags... flags) {
    return (QString(flags ? "1" : "0") + ...);
}

} // namespace

LogicHash::LogicHash(const Program& program, bool withTuning) : m_program(program), m_withTuning(withTuning) {}

QString LogicHash::subjectOf(const Instruction& node) {
    const Program& program = m_program;
    const auto named = [](const char* what, const QString& name) { return what + (' ' + name); };
    switch (node.op) {
    case Op::Constant:
        return isOpaque(node.type)
                   ? "nothing"
                   : named("constant", literalText(plainLiteral(node.constant, node.type, *program.texts)));
    case Op::Parameter: return named("parameter", ofDatum(program.parameters[node.index], m_withParameters));
    case Op::Variable:
    case Op::Shared:
    case Op::Assign:
    case Op::AssignShared: return named("variable", program.variables[node.index].name);
    case Op::EventValue:
        return named("value", program.events[eventOfValue(program, node.index)].name + '.' +
                                  program.eventValues[node.index].name);
    case Op::Input: return named("input", program.inputs[node.index].name);
    case Op::Argument:
    case Op::Local: return named("local", QString::number(node.index));
    case Op::Operation: return expr::signOf(node.operation);
    case Op::Language:
        if (node.word == Word::InState || node.word == Word::TimeInState || node.word == Word::Succeeded ||
            node.word == Word::Failed)
            return descriptorOf(node.word).name + named("", stateName(node.index));
        [[fallthrough]];
    case Op::Sensor:
    case Op::Order: return descriptorOf(node.word).name;
    case Op::Action: return named("action", program.declaredAction(node.index).name);
    case Op::Send:
    case Op::Cancel: return named("event", program.events[node.index].name);
    case Op::Member: return named("member", stateName(node.index));
    case Op::Locate:
    case Op::Delay: return "of";
    case Op::Curve: {
        QStringList points{program.curves[node.index].name};
        for (const QPointF point : m_withTuning ? program.curves[node.index].points : QList<QPointF>())
            points << literalText(point);
        return digestOf(points);
    }
    case Op::Call: break;
    }
    const std::pair key{node.index, m_withParameters};
    const FunctionCode& code = program.functions[node.index];
    if (!m_functions.contains(key))
        m_functions.insert(key, ofNodes({code.value, code.each, code.when, code.score}));
    return m_functions[key];
}

QString LogicHash::ofNode(int node) {
    return node == none ? QString()
                        : subjectOf(m_program.code[node]) + '(' + ofNodes(m_program.code[node].operands) + ')';
}

QString LogicHash::ofNodes(std::initializer_list<int> nodes) {
    QStringList parts;
    for (const int node : nodes)
        parts << ofNode(node);
    return digestOf(parts);
}

QString LogicHash::ofNodes(Range nodes) {
    QStringList parts;
    for (int node = nodes.first; node < nodes.end(); ++node)
        parts << ofNode(node);
    return parts.join(',');
}

QString LogicHash::ofDatum(const Datum& datum, bool withValue) {
    return QStringList{datum.name, expr::baseTypeName(datum.type.base), keywordFor(datum.scope),
                       withValue ? literalText(datum.initial) : QString(), ofNode(datum.preview)}
        .join(' ');
}

QString LogicHash::ofStateCode(int state) {
    const StateCode& code = m_program.states[state];
    const OutcomeCode& outcome = code.outcome;
    QStringList parts{stateName(state),
                      stateName(code.parent),
                      stateName(code.initial),
                      keywordFor(code.kind),
                      keywordFor(code.claim.scope),
                      flagsText(code.urgent, code.repeat, code.isFailure, code.resumes),
                      ofNodes(code.enter),
                      ofNodes(code.act),
                      ofNodes(code.exit),
                      ofNodes({code.margin, code.when, code.score, code.busy, code.cooldown, code.each,
                               code.claim.value, code.claim.limit, outcome.call, outcome.failsIf, outcome.until,
                               outcome.lasts.node, outcome.timeout.node})};
    for (const TransitionCode& arrow : m_program.transitionsOf(state))
        parts << stateName(arrow.target) << flagsText(arrow.restarts) << ofNodes(arrow.actions)
              << (arrow.event == none ? QString() : m_program.events[arrow.event].name)
              << ofNodes({arrow.when, arrow.heldFor, arrow.after.node, arrow.every.node, arrow.cooldown});
    return digestOf(parts);
}

QString LogicHash::ofMachine() {
    QStringList parts{numberText(m_program.machine.interval)};
    for (const Datum& parameter : m_program.parameters)
        parts << ofDatum(parameter, m_withTuning || !isTunable(parameter));
    for (const auto* data : {&m_program.variables, &m_program.inputs, &m_program.eventValues})
        for (const Datum& datum : *data)
            parts << ofDatum(datum, true);
    for (const ActionCode& action : m_program.actions)
        parts << ofNodes(action.preview);
    for (const EventCode& event : m_program.events)
        parts << event.name << ofNode(event.queue.keep);
    for (int state = 0; state < countOf(m_program.states); ++state)
        parts << ofStateCode(state);
    return digestOf(parts);
}

QString LogicHash::ofSlot(int index, const QString& key) {
    const Slot& slot = m_program.layout[index];
    if (m_program.durationIn(slot) != none)
        return digestOf({key, ofNode(m_program.durationIn(slot))});
    const QScopedValueRollback counts(m_withParameters, true);
    if (slot.kind == SlotKind::TaskRuns)
        return digestOf({key, ofNode(m_program.states[slot.subject].outcome.call)});
    if (slot.kind != SlotKind::HoldsClaim)
        return {};
    const ClaimCode& claim = m_program.states[slot.subject].claim;
    return digestOf({key, ofNode(claim.value), keywordFor(claim.scope)});
}

QString LogicHash::ofState(int state) const {
    const StateKind kind = m_program.states[state].kind;
    return isHistory(kind) || kind == StateKind::Choice ? digestOf({"never active"})
                                                        : digestOf({"state", stateName(state)});
}

QStringList LogicHash::parts() {
    QStringList all;
    for (int state = 1; state < countOf(m_program.states); ++state)
        all << ofState(state);
    const std::vector<SlotName> names = namesOfSlots(m_program);
    for (int slot = 0; slot < countOf(names); ++slot)
        if (const QString part = ofSlot(slot, names[slot].key); !part.isEmpty())
            all << part;
    return all;
}

} // namespace sandtable::engine
