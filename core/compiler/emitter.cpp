#include "compiler/emitter.h"

#include "base/lists.h"

namespace sandtable::engine {

using expr::Kind;
using expr::Node;
using expr::SymbolKind;

namespace {

ProblemCode codeOf(expr::Fault fault) {
    switch (fault) {
    case expr::Fault::Syntax: return ProblemCode::Syntax;
    case expr::Fault::UnknownName: return ProblemCode::UnknownName;
    case expr::Fault::Type: break;
    }
    return ProblemCode::Type;
}

} // namespace

int Emitter::expression(const Site& site, const QString& source, int holder) {
    if (source.isEmpty())
        return none;
    const int at = reserve(1).first;
    emitSource(at, site, source, holder);
    return at;
}

Range Emitter::statements(Site site, const QStringList& sources, int holder) {
    const Range range = reserve(countOf(sources));
    for (site.line = 0; site.line < range.count; ++site.line)
        emitSource(range.first + site.line, site, sources[site.line], holder);
    return range;
}

int Emitter::event(const QString& name) {
    if (!m_events.contains(name)) {
        m_events.insert(name, countOf(m_program.events));
        m_program.events.push_back({name, m_program.texts->intern(name)});
    }
    return m_events[name];
}

Range Emitter::reserve(int count) {
    const Range range{countOf(m_program.code), count};
    m_program.code.resize(range.end());
    return range;
}

void Emitter::emitSource(int at, const Site& site, const QString& source, int holder) {
    const Checked checked = m_scope.check(site, source);
    for (const expr::Mistake& mistake : checked.mistakes)
        m_report.add(Severity::Error, codeOf(mistake.fault), site, mistake.message);
    m_site = site;
    m_holder = holder;
    if (checked.mistakes.empty())
        emitNode(at, checked.tree);
}

void Emitter::emitNode(int at, const Node& node) {
    Instruction instruction = instructionFor(node);
    instruction.type = node.type;
    m_program.code[at] = instruction;
}

Range Emitter::operands(std::span<const Node> nodes, std::span<const expr::Parameter> parameters) {
    const Range range = reserve(countOf(nodes));
    for (int index = 0; index < range.count; ++index) {
        const bool needsPosition = index < countOf(parameters) && parameters[index].type == expr::Base::Position;
        if (needsPosition && nodes[index].type != expr::Base::Position) {
            const Range thing = operands(nodes.subspan(index, 1));
            m_program.code[range.first + index] = {.op = Op::Locate, .type = expr::Base::Position, .operands = thing};
        } else {
            emitNode(range.first + index, nodes[index]);
        }
    }
    return range;
}

Instruction Emitter::instructionFor(const Node& node) {
    switch (node.kind) {
    case Kind::Bool: return {.constant = Value::ofTruth(node.number != 0)};
    case Kind::Number: return {.constant = Value::ofNumber(node.number)};
    case Kind::Text: return {.constant = Value::ofIndex(m_program.texts->intern(node.text))};
    case Kind::Operation: return {.op = Op::Operation, .operation = node.op, .operands = operands(node.operands)};
    case Kind::Assignment: {
        const int variable = node.operands[0].binding.index;
        return {.op = m_program.variables[variable].scope == Scope::Agent ? Op::Assign : Op::AssignShared,
                .index = variable,
                .operands = operands(std::span(node.operands).subspan(1))};
    }
    case Kind::Delay: return {.op = Op::Delay, .operands = operands(node.operands)};
    case Kind::Cancel: return {.op = Op::Cancel, .index = event(node.operands[0].operands[0].text)};
    case Kind::Name:
    case Kind::Member: break;
    }
    return named(node);
}

Instruction Emitter::named(const Node& node) {
    const int index = node.binding.index;
    switch (node.binding.kind) {
    case SymbolKind::Parameter: return {.op = Op::Parameter, .index = index};
    case SymbolKind::Variable:
        return {.op = m_program.variables[index].scope == Scope::Agent ? Op::Variable : Op::Shared, .index = index};
    case SymbolKind::Input: return {.op = Op::Input, .index = index};
    case SymbolKind::Argument: return {.op = Op::Argument, .index = index};
    case SymbolKind::Member: return {.op = Op::Member, .index = m_program.stateOfId[index]};
    case SymbolKind::Action: return {.op = Op::Action, .index = index, .operands = operands(node.operands)};
    case SymbolKind::EnumValue:
        return {.constant =
                    Value::ofIndex(m_program.texts->intern(m_scope.enums()[index].values[node.binding.member]))};
    case SymbolKind::EventValue:
        return {.op = Op::EventValue, .index = m_program.events[event(node.text)].values.first + node.binding.member};
    case SymbolKind::Builtin: return builtin(node);
    case SymbolKind::None: break;
    }
    throw std::logic_error("a checked name stands for nothing");
}

Instruction Emitter::builtin(const Node& node) {
    const Descriptor& word = descriptorOf(static_cast<Word>(node.binding.index));
    if (word.audience == Audience::Language)
        return language(node, word.word);
    Instruction call{.op = word.isAction() ? Op::Order : Op::Sensor,
                     .word = word.word,
                     .operands = operands(node.operands, word.parameters)};
    if (!word.isAction()) {
        const QString text = expr::print(node);
        if (!m_calls.contains(text)) {
            m_calls.insert(text, countOf(m_program.calls));
            m_program.calls << text;
        }
        call.index = m_calls[text];
    }
    return call;
}

Instruction Emitter::language(const Node& node, Word word) {
    Instruction call{.op = word == Word::Send ? Op::Send : Op::Language, .word = word};
    std::span<const Node> arguments = node.operands;
    if (word == Word::InState || word == Word::Send) {
        const QString& name = arguments.front().text;
        if (word == Word::InState && m_scope.stateNamed(name) == noId)
            return {.constant = Value::ofTruth(false)}; // It is inside a machine that has not been inlined.
        call.index = word == Word::Send ? event(name) : m_program.stateOfId[m_scope.stateNamed(name)];
        if (word == Word::InState)
            m_program.states[call.index].isAskedFor = true;
        arguments = arguments.subspan(1);
    } else if (word == Word::TimeInState) {
        call.index = m_holder;
        m_program.states[m_holder].isTimed = true;
    } else if ((word == Word::Random || word == Word::Chance) && !isStatement(m_site) && m_site.field != Field::After) {
        call.index = m_program.draws++;
    }
    call.operands = operands(arguments);
    return call;
}

} // namespace sandtable::engine
