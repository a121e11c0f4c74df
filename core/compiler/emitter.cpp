#include "compiler/emitter.h"

#include "base/lists.h"
#include "base/tr.h"
#include "compiler/validate.h"

#include <QScopedValueRollback>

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

/// Statements, and what is worked out once on entry.
bool drawsAfresh(const Site& site) {
    return isStatement(site) || site.field == Field::After || site.field == Field::Every ||
           site.field == Field::Lasts || site.field == Field::Timeout;
}

/// A unit or army as `positionOf` it.
Node located(Node thing) {
    const Descriptor& word = descriptorOf(Word::PositionOf);
    return {.kind = Kind::Name,
            .text = word.name,
            .operands = {std::move(thing)},
            .type = word.type,
            .binding = {SymbolKind::Builtin, static_cast<int>(word.word)}};
}

} // namespace

int Emitter::expression(const Site& site, const QString& source, int holder) {
    if (source.isEmpty())
        return none;
    const int at = reserve(1).first;
    m_place = {site, holder, drawsAfresh(site)};
    m_needsThinkTimes |= site.field == Field::Every;
    emitSource(at, site, source);
    return at;
}

Range Emitter::statements(Site site, const QStringList& sources, int holder) {
    const Range range = reserve(countOf(sources));
    for (site.line = 0; site.line < range.count; ++site.line) {
        m_place = {site, holder, drawsAfresh(site)};
        emitSource(range.first + site.line, site, sources[site.line]);
    }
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

void Emitter::ownFunctions() {
    for (int declared = 0; declared < countOf(m_scope.machine().functions); ++declared) {
        m_place = {{{Part::Function, declared}}};
        if (!m_functions.contains(declared))
            function(declared);
    }
}

/// Its position in the program, or none if it cannot be worked out.
int Emitter::function(int declared) {
    const FunctionFacts& facts = m_scope.factsOf(declared);
    const FunctionDefinition& definition = m_scope.functions()[declared];
    const bool isKnown = m_functions.contains(declared);
    if (isKnown && (!facts.draws || m_functions[declared] == none || isTooLarge(m_program)))
        return m_functions[declared];
    const QScopedValueRollback repeating(m_isRepeating, isKnown);
    if (const QString why = explainBadFunction(m_scope, declared); !why.isEmpty()) {
        report({{Part::Function, declared}}, ProblemCode::Structure, why);
        return m_functions[declared] = none;
    }
    FunctionCode code{.definition = definition, .declared = declared, .type = facts.type};
    for (const Declaration& parameter : definition.parameters)
        code.parameters.push_back(m_scope.typeOf(parameter));
    code.value = partOfFunction(declared, Field::Value, definition.value);
    code.each = partOfFunction(declared, Field::Each, definition.each.in);
    const QScopedValueRollback once(m_place.drawsAfresh, false);
    code.when = partOfFunction(declared, Field::When, definition.when);
    code.score = partOfFunction(declared, Field::Score, definition.score);
    m_program.functions.push_back(code);
    return m_functions[declared] = countOf(m_program.functions) - 1;
}

int Emitter::partOfFunction(int declared, Field field, const QString& source) {
    if (source.isEmpty())
        return none;
    const int at = reserve(1).first;
    emitSource(at, {{Part::Function, declared}, field}, source);
    return at;
}

/// A mistake in one of the document's functions is reported where the machine first calls it.
void Emitter::report(const Site& site, ProblemCode code, const QString& message) const {
    if (m_isRepeating)
        return;
    if (site.item.part == Part::Function && site.item.id >= m_scope.machine().functions.size())
        m_report.add(Severity::Error, code, m_place.site,
                     Tr::tr("In the function %1: %2").arg(m_scope.functions()[site.item.id].name, message));
    else
        m_report.add(Severity::Error, code, site, message);
}

void Emitter::emitSource(int at, const Site& site, const QString& source) {
    if (isTooLarge(m_program) || m_report.isFull())
        return;
    const Checked checked = m_scope.check(site, source);
    for (const expr::Mistake& mistake : checked.mistakes)
        report(site, codeOf(mistake.fault), mistake.message);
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
    case SymbolKind::Local: return {.op = Op::Local, .index = index};
    case SymbolKind::Function: {
        const Range arguments = operands(node.operands);
        const int code = function(index);
        return code == none ? Instruction() : Instruction{.op = Op::Call, .index = code, .operands = arguments};
    }
    case SymbolKind::Curve:
        if (const QString why = explainBadCurve(m_scope.curves()[index]);
            !why.isEmpty() && index >= m_scope.machine().curves.size())
            report(m_place.site, ProblemCode::Structure, Tr::tr("In the curve %1: %2").arg(node.text, why));
        return {.op = Op::Curve, .index = index, .operands = operands(node.operands)};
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
        call.index = m_place.holder;
        m_program.states[call.index].isTimed = true;
    } else if (word == Word::Succeeded || word == Word::Failed) {
        call.index = m_place.holder;
        m_program.states[call.index].outcome.isRead = true;
    } else if ((word == Word::Random || word == Word::Chance) && !m_place.drawsAfresh) {
        call.index = m_program.draws++;
    }
    m_needsThinkTimes |= word == Word::Dt;
    // Exports give a host the unit itself where a word takes a position, but this arithmetic is their own.
    std::vector<Node> values(arguments.begin(), arguments.end());
    for (int index = 0; index < countOf(values) && word != Word::Send; ++index)
        if (descriptorOf(word).parameters[index].type == expr::Base::Position &&
            values[index].type != expr::Base::Position)
            values[index] = located(std::move(values[index]));
    call.operands = operands(values);
    return call;
}

} // namespace sandtable::engine
