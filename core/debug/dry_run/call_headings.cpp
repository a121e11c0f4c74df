#include "debug/dry_run/call_headings.h"

#include "base/lists.h"

namespace sandtable::debug {
namespace {

const Descriptor* sensorIn(const expr::Node& node) {
    const Descriptor* word = node.kind == expr::Kind::Name ? findWord(node.text) : nullptr;
    return word && !word->isAction() && word->audience != Audience::Language ? word : nullptr;
}

bool isNestedCall(const expr::Node& node) {
    const Descriptor* sensor = sensorIn(node);
    return sensor && engine::isOpaque(sensor->type);
}

/// Unset for what is no plain value.
Literal writtenValue(const expr::Node& node) {
    if (node.kind == expr::Kind::Operation && node.op == expr::Operator::Negate) {
        const Literal value = writtenValue(node.operands[0]);
        const auto* number = std::get_if<double>(&value);
        return number ? Literal(-*number) : Literal();
    }
    switch (node.kind) {
    case expr::Kind::Bool: return node.number != 0;
    case expr::Kind::Number: return node.number;
    case expr::Kind::Text: return node.text;
    case expr::Kind::Member: return node.member;
    case expr::Kind::Name:
        return !node.operands.empty()    ? Literal()
               : node.text == "infinity" ? Literal(std::numeric_limits<double>::infinity())
                                         : Literal(node.text);
    case expr::Kind::Operation:
    case expr::Kind::Assignment:
    case expr::Kind::Delay:
    case expr::Kind::Cancel: break;
    }
    return {};
}

bool isValueOf(const Literal& value, expr::Type type) {
    return type == expr::Base::Bool     ? std::holds_alternative<bool>(value)
           : type == expr::Base::Number ? std::holds_alternative<double>(value)
                                        : std::holds_alternative<QString>(value);
}

bool canMean(const engine::Program& program, const expr::Node& heading, const engine::Instruction& call) {
    const auto fits = [&](const expr::Node& written, const engine::Instruction& argument) {
        if (isNestedCall(written))
            return nestedCall(program, argument) && canMean(program, written, *nestedCall(program, argument));
        const Literal value = writtenValue(written);
        return argument.op == engine::Op::Constant
                   ? value == engine::plainLiteral(argument.constant, argument.type, *program.texts)
                   : isValueOf(value, argument.type);
    };
    return call.word == sensorIn(heading)->word &&
           std::ranges::equal(heading.operands, program.codeIn(call.operands), fits);
}

bool isAskedOfMembers(const expr::Node& heading, const engine::Instruction& call) {
    const Word word = sensorIn(heading)->word;
    return descriptorOf(call.word).ofMembers == word &&
           heading.operands.size() == (word == Word::DistanceBetween ? 2U : 1U) &&
           std::ranges::all_of(heading.operands, [](const expr::Node& operand) {
               return !isNestedCall(operand) && std::holds_alternative<QString>(writtenValue(operand));
           });
}

QString keyOfHeading(const expr::Node& heading, QStringList& bareNames) {
    QStringList arguments;
    for (const expr::Node& operand : heading.operands) {
        const Literal value = writtenValue(operand);
        arguments << (isNestedCall(operand) ? keyOfHeading(operand, bareNames) : argumentKey(value));
        if (!isNestedCall(operand) && operand.kind != expr::Kind::Text && std::holds_alternative<QString>(value))
            bareNames << literalText(value);
    }
    return callKey(sensorIn(heading)->word, arguments);
}

} // namespace

QString argumentKey(const Literal& value) {
    if (const auto* number = std::get_if<double>(&value))
        return *number == 0 ? "0" : literalText(value);
    return std::holds_alternative<bool>(value) ? literalText(value) : expr::quoted(literalText(value));
}

QString callKey(Word sensor, const QStringList& arguments) {
    return descriptorOf(sensor).name + '(' + arguments.join(", ") + ')';
}

const engine::Instruction* nestedCall(const engine::Program& program, const engine::Instruction& argument) {
    const engine::Instruction& thing =
        argument.op == engine::Op::Locate ? program.code[argument.operands.first] : argument;
    return thing.op == engine::Op::Sensor && engine::isOpaque(thing.type) ? &thing : nullptr;
}

std::optional<CallHeading> readCallHeading(const engine::Program& program, const expr::Node& heading) {
    if (!sensorIn(heading) || std::ranges::none_of(program.code, [&](const engine::Instruction& call) {
            return call.op == engine::Op::Sensor &&
                   (canMean(program, heading, call) || isAskedOfMembers(heading, call));
        }))
        return std::nullopt;
    CallHeading read;
    read.key = keyOfHeading(heading, read.bareNames);
    return read;
}

} // namespace sandtable::debug
