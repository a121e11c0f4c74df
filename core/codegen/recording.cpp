#include "codegen/recording.h"

#include "base/lists.h"
#include "base/random.h"
#include "vm/runner.h"

namespace sandtable::codegen {
namespace {

using engine::Arguments;
using engine::Datum;
using engine::Instruction;
using engine::Value;

TapeValue tapeText(const QString& text) {
    return {Base::Text, text};
}

QPointF spotNumbered(int number) {
    return {2.5 * number, 7.0 - number * number};
}

class Recorder : public engine::Host {
public:
    Recorder(const engine::Program& program, int seed, const Style& style)
        : m_program(program), m_style(style), m_random(Random::stream(seed, 1)), m_runner(program),
          m_memory(program.memorySize) {
        // Answers cluster round the machine's own numbers, so that its thresholds are crossed.
        for (const Instruction& node : program.code)
            if (node.op == engine::Op::Constant && node.type == Base::Number)
                m_numbers.push_back(node.constant.number());
        const auto resolve = [this](const Datum& datum) { return initialValue(datum); };
        engine::initialise(program, m_memory, resolve);
        std::ranges::transform(program.variables, std::back_inserter(m_shared), resolve);
        m_written = m_shared;
    }

    Tape run(const std::vector<Cue>& cues) {
        m_inputs = cues.empty() ? m_inputs : cues.front().inputs;
        chooseTeam();
        m_runner.start(m_memory, *this, 0);
        finish({"start"});
        Milliseconds before = 0;
        for (const Cue& cue : cues) {
            m_inputs.insert(cue.inputs);
            for (const QString& event : cue.events)
                send(event);
            if (below(4) == 0)
                reload();
            if (!m_rivals.empty() && below(12) == 0) {
                m_rivals.clear();
                m_tape.push_back({"retire"});
            }
            m_runner.think(m_memory, *this, cue.time);
            finish({"think", {{Base::Number, toSeconds(cue.time - std::exchange(before, cue.time))}}});
        }
        m_tape.insert(m_tape.begin(), m_known.begin(), m_known.end());
        return m_tape;
    }

    engine::Answer input(int index) override {
        const Datum& datum = m_program.inputs[index];
        Value answer = m_inputs.contains(datum.name) ? valueOf(m_inputs[datum.name], datum.type) : anyValue(datum.type);
        if (const QList<double> range = m_program.declaredInput(index).range; !range.isEmpty())
            answer = Value::ofNumber(std::clamp(answer.number(), range[0], range[1]));
        m_tape.push_back({"ask", {tapeText(datum.name), onTape(answer, datum.type)}});
        return answer;
    }

    Value sense(const Instruction& call, Arguments arguments) override {
        TapeRow row = rowFor("ask", descriptorOf(call.word).name, call, arguments);
        if (engine::isOpaque(call.type) && call.word == engine::lookUpWord(call.type))
            return lookUp(call.type, (*m_program.texts)[arguments[0].index()]);
        // Exports may ask in another order, so the same question gets the same answer throughout a think.
        QString question = QString::number(static_cast<int>(call.word));
        const TapeSpelling spell = [](const TapeValue& value) {
            return value.value == Literal(0.0) ? "0" : literalText(value.value);
        };
        for (const TapeValue& value : row.values)
            question += '\n' + spell(value) + memberList(value, spell);
        if (!m_answers.contains(question))
            m_answers.insert(question, isToNowhere(call, row) ? Value::ofNumber(HUGE_VAL) : anyValue(call.type));
        row.values.push_back(onTape(m_answers[question], call.type));
        m_tape.push_back(row);
        return m_answers[question];
    }

    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int variable) override { return m_shared[variable]; }
    Value member(Value group, int index) override {
        return Value::ofIndex(onTape(group, Base::Group).members.value(index));
    }

    Value spot(Value spots, int index) override {
        const int number = onTape(spots, Base::Spots).members.value(index);
        return number == 0 ? Value() : positionAt(spotNumbered(number));
    }

    QPointF coordinatesOf(Value position) override { return rounded(std::get<QPointF>(m_positions[position.index()])); }

    Value positionAt(QPointF coordinates) override {
        const QPointF point = rounded(coordinates);
        const auto [known, isNew] = m_positionNumbers.try_emplace({point.x(), point.y()}, countOf(m_positions));
        if (isNew)
            m_positions << coordinates;
        return Value::ofIndex(known->second);
    }

    double holders(int state, Value claimed) override {
        const Hold wanted = holdOf(state, claimed);
        return static_cast<double>(std::ranges::count_if(m_rivals, [&](const Hold& rival) {
            return rival.type == wanted.type && rival.value == claimed &&
                   (rival.team == m_team || m_program.states[state].claim.scope == ClaimScope::World);
        }));
    }

    void claim(int state, Value claimed) override { m_held.push_back(holdOf(state, claimed)); }
    void release(int state, Value claimed) override { std::erase(m_held, holdOf(state, claimed)); }

    double random() override {
        const double drawn = below(64) / 64.0;
        m_tape.push_back({"draw", {builtIn("random"), {Base::Number, drawn}}});
        return drawn;
    }

    bool act(int action, Arguments arguments) override {
        TapeRow row{"do", {tapeText(m_program.declaredAction(action).name)}};
        for (int index = 0; index < countOf(arguments); ++index)
            row.values.push_back(onTape(arguments[index], m_program.actions[action].types[index]));
        m_tape.push_back(row);
        return false;
    }

    void order(const Instruction& call, Arguments arguments) override {
        m_tape.push_back(rowFor("do", descriptorOf(call.word).name, call, arguments));
    }

    void share(int variable, Value value) override {
        const Datum& datum = m_program.variables[variable];
        m_written[variable] = value;
        m_tape.push_back({"do",
                          {builtIn("setShared"), tapeText(datum.name), onTape(value, datum.type),
                           tapeText(scopeName(datum.scope))}});
    }

private:
    static constexpr int things = 4;

    struct Hold {
        Type type;
        Value value;
        QString team; ///< Of a rival.

        bool operator==(const Hold&) const = default;
    };

    Hold holdOf(int state, Value claimed) const {
        return {m_program.code[m_program.states[state].claim.value].type, claimed};
    }

    void chooseTeam() {
        if (m_program.claims.empty())
            return;
        m_team = below(4) == 0 ? "Blue" : "Red";
        m_tape.push_back({"ask", {builtIn("team"), tapeText(m_team)}});
    }

    void reload() {
        for (const Hold& hold : m_held)
            m_rivals.push_back({hold.type, hold.value, m_team});
        chooseTeam();
        m_tape.push_back({"reload"});
    }

    QPointF rounded(QPointF point) const {
        // Otherwise GCC 12 joins the two conversions into one of a vector, and then drops it.
        const volatile auto x = static_cast<float>(point.x());
        const volatile auto y = static_cast<float>(point.y());
        return m_style.hasFloatPositions ? QPointF(x, y) : point;
    }

    /// What is missing is infinitely far away.
    static bool isToNowhere(const Instruction& call, const TapeRow& row) {
        return (call.word == Word::DistanceTo || call.word == Word::DistanceBetween) &&
               std::ranges::any_of(row.values, [](const TapeValue& value) { return isUnset(value.value); });
    }

    int below(int limit) { return static_cast<int>(m_random.next() * limit); }
    TapeValue builtIn(const QString& name) const { return tapeText(builtInName(m_program.machine, name)); }

    TapeRow rowFor(const QString& kind, const QString& name, const Instruction& call, Arguments arguments) const {
        TapeRow row{kind, {builtIn(name)}};
        for (int index = 0; index < countOf(arguments); ++index) {
            const Instruction& operand = m_program.code[call.operands.first + index];
            const bool isLocated = operand.op == engine::Op::Locate;
            row.values.push_back(
                onTape(arguments[index], (isLocated ? m_program.code[operand.operands.first] : operand).type));
        }
        return row;
    }

    TapeValue onTape(Value value, Type type) const {
        if (!engine::isOpaque(type))
            return {type, engine::plainLiteral(value, type, *m_program.texts)};
        if (type == Base::Position)
            return {type, m_positions[value.index()]};
        if (!expr::isList(type.base))
            return {type, value.truth() ? Literal(static_cast<double>(value.index())) : Literal()};
        TapeValue group{type};
        for (int unit = 1; unit <= things; ++unit)
            if ((value.bits >> unit & 1U) != 0)
                group.members << unit;
        return group;
    }

    Value valueOf(const Literal& literal, Type type) {
        if (!std::holds_alternative<QPointF>(literal))
            return engine::isOpaque(type) ? Value() : engine::plainValue(literal, *m_program.texts);
        return positionAt(std::get<QPointF>(literal));
    }

    Value initialValue(const Datum& datum) {
        const auto* name = std::get_if<QString>(&datum.initial);
        return name && engine::isOpaque(datum.type) ? lookUp(datum.type, *name) : valueOf(datum.initial, datum.type);
    }

    Value lookUp(Type type, const QString& name) {
        const QString& word = descriptorOf(engine::lookUpWord(type)).name;
        const QString key = word + ' ' + name;
        if (!m_named.contains(key)) {
            m_named.insert(key, type == Base::Position ? anyValue(type) : Value::ofIndex(1 + below(things)));
            m_known.push_back({"know", {builtIn(word), tapeText(name), onTape(m_named[key], type)}});
        }
        return m_named[key];
    }

    Value anyValue(Type type) {
        switch (type.base) {
        case Base::Bool: return Value::ofTruth(below(2) == 0);
        case Base::Number: {
            const double near = m_numbers[below(countOf(m_numbers))];
            return Value::ofNumber(near + below(3) - 1);
        }
        case Base::Text: return Value::ofIndex(below(m_program.texts->count()));
        case Base::Enum: {
            const QStringList& values = m_program.enums[type.enumIndex].values;
            return valueOf(values.value(below(countOf(values))), type);
        }
        case Base::Position: {
            const int x = below(20);
            return valueOf(QPointF(x, below(20)), type);
        }
        case Base::Group:
        case Base::Spots: return Value::ofIndex(below(1 << things) * 2);
        case Base::Unit:
        case Base::Army:
        case Base::Unknown:
        case Base::Nothing: break;
        }
        return Value::ofIndex(below(things + 1));
    }

    void send(const QString& name) {
        TapeRow row{"send", {tapeText(name)}};
        if (const int event = indexNamed(m_program.events, name); event >= 0) {
            std::vector<Value> values;
            const engine::Range declared = m_program.events[event].values;
            for (int index = declared.first; index < declared.end(); ++index) {
                values.push_back(anyValue(m_program.eventValues[index].type));
                row.values.push_back(onTape(values.back(), m_program.eventValues[index].type));
            }
            engine::post(m_program, m_memory, event, values);
        }
        m_tape.push_back(row);
    }

    void finish(const TapeRow& row) {
        m_tape.push_back(row);
        m_shared = m_written;
        m_answers.clear();
        TapeRow active{"active"};
        for (const int state : engine::activeLeaves(m_program, m_memory))
            active.values.push_back(tapeText(m_program.nameOf(state)));
        m_tape.push_back(active);
        for (const Datum& variable : m_program.variables)
            if (variable.slot != engine::none)
                m_tape.push_back(
                    {"variable", {tapeText(variable.name), onTape(m_memory[variable.slot], variable.type)}});
    }

    const engine::Program& m_program;
    const Style& m_style;
    Random m_random;
    engine::Runner m_runner;
    std::vector<Value> m_memory;
    std::vector<Value> m_shared;
    std::vector<Value> m_written;
    std::vector<double> m_numbers{0, 2};
    QList<Literal> m_positions{Literal()};
    std::map<std::pair<double, double>, int> m_positionNumbers;
    QString m_team;
    std::vector<Hold> m_held;
    std::vector<Hold> m_rivals;
    QHash<QString, Literal> m_inputs;
    QHash<QString, Value> m_answers;
    QHash<QString, Value> m_named;
    Tape m_known;
    Tape m_tape;
};

} // namespace

std::vector<Cue> randomCues(const engine::Program& program, int thinks, int seed) {
    Random random = Random::stream(seed, 0);
    std::vector<Cue> cues;
    Milliseconds time = 0;
    for (int think = 0; think < thinks; ++think) {
        Cue cue{time};
        for (const engine::EventCode& event : program.events)
            if (!event.name.startsWith("done.state.") && random.next() < 0.25)
                cue.events << event.name;
        cues.push_back(cue);
        time += toMilliseconds(program.machine.interval * (random.next() < 0.8 ? 1 : 10 * random.next()));
    }
    return cues;
}

Tape record(const engine::Program& program, const std::vector<Cue>& cues, int seed, const Style& style) {
    return Recorder(program, seed, style).run(cues);
}

QString memberList(const TapeValue& list, const TapeSpelling& spell) {
    QStringList members;
    for (const int member : list.members)
        members << (list.type == Base::Spots ? spell({Base::Position, spotNumbered(member)}) : QString::number(member));
    return members.join(", ");
}

std::optional<QString> unusualNumber(const TapeValue& value, const QString& infinity, const QString& notANumber) {
    const auto* amount = std::get_if<double>(&value.value);
    if (!amount || std::isfinite(*amount))
        return std::nullopt;
    return std::isnan(*amount) ? notANumber : (*amount < 0 ? "-" : "") + infinity;
}

QString selfTestBanner(const Module& module) {
    return "A self-test of " + module.name + ", exported from Sandtable. It replays a run of Sandtable's own engine, " +
           "with saving and loading on the way. To run it:";
}

QString tapeCode(const Tape& tape, const QString& open, const QString& close, const TapeSpelling& print) {
    QString lines;
    for (const TapeRow& row : tape) {
        QStringList values{print(tapeText(row.kind))};
        for (const TapeValue& value : row.values)
            values << print(value);
        lines += open + values.join(", ") + close + '\n';
    }
    return lines;
}

} // namespace sandtable::codegen
