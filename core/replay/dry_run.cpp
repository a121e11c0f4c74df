#include "replay/dry_run.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "engine/runner.h"
#include "replay/input_table.h"
#include "replay/why.h"

namespace sandtable {
namespace {

using engine::Arguments;
using engine::Datum;
using engine::Value;

/// Answers a machine from the rows of a table, and writes down what it does.
class TableHost : public engine::Host {
public:
    TableHost(const engine::Program& program, const std::function<double()>& random)
        : m_program(program), m_random(random), m_runner(program), m_memory(program.memorySize),
          m_calls(program.calls.size()) {
        const auto resolve = [this](const Datum& datum) { return valueOf(datum.initial, datum.type); };
        engine::initialise(program, m_memory, resolve);
        std::ranges::transform(program.inputs, std::back_inserter(m_inputs), resolve);
        std::ranges::transform(program.eventValues, std::back_inserter(m_eventValues), resolve);
        std::ranges::transform(program.variables, std::back_inserter(m_shared), resolve);
        m_landing = m_shared;
    }

    void explain() {
        m_explainer.emplace([this](Value value, expr::Type type) {
            const QString text = literalText(literalOf(value, type));
            return type == expr::Base::Text ? expr::quoted(text) : text;
        });
    }

    void read(const InputRow& row) {
        if (row.random)
            m_draw = row.random;
        for (const InputRow::Setting& setting : row.settings) {
            if (setting.target == InputRow::Target::Input)
                m_inputs[setting.index] = valueOf(setting.value, m_program.inputs[setting.index].type);
            else if (setting.target == InputRow::Target::EventValue)
                m_eventValues[setting.index] = valueOf(setting.value, m_program.eventValues[setting.index].type);
            else
                m_calls[setting.index] = setting.value;
        }
    }

    TraceLine start(Milliseconds time) {
        m_line = {.time = time};
        m_runner.start(m_memory, *this, time);
        return finishLine();
    }

    TraceLine think(int number, const InputRow& row) {
        m_line = {.think = number, .time = row.time};
        for (const QString& name : row.events) {
            const int event = m_program.eventNamed(name);
            if (event < 0) {
                reportUnused(name);
                continue;
            }
            const engine::Range values = m_program.events[event].values;
            engine::post(m_program, m_memory, event, std::span(m_eventValues).subspan(values.first, values.count));
        }
        m_runner.think(m_memory, *this, row.time);
        return finishLine();
    }

    bool holds(int condition) {
        engine::Evaluator evaluator(m_program);
        evaluator.bind(m_memory, *this, m_line.time);
        return evaluator.holds(condition);
    }

    std::optional<Value> input(int index) override { return m_inputs[index]; }
    Value sense(const engine::Instruction& call, Arguments /*arguments*/) override {
        return valueOf(m_calls[call.index], call.type);
    }
    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int variable) override { return m_shared[variable]; }
    void share(int variable, Value value) override { m_landing[variable] = value; }
    double random() override { return m_draw ? *m_draw : m_random(); }
    engine::Observer* observer() override { return m_explainer ? &*m_explainer : nullptr; }
    void fired(int transition) override { m_line.fired << m_program.transitions[transition].id; }
    void ignored(int event) override { reportUnused(m_program.events[event].name); }
    void dividedByZero() override { m_line.warnings << Tr::tr("Divided by zero, which gives 0."); }

    void stopped(engine::Runaway why) override {
        throw Error(Tr::tr("At %1 s: %2").arg(numberText(toSeconds(m_line.time)), engine::explain(why)));
    }

    bool act(int action, Arguments arguments) override {
        TracedAction traced{m_program.machine.actions[action].name};
        for (int index = 0; index < countOf(arguments); ++index)
            traced.arguments << literalOf(arguments[index], m_program.actions[action].types[index]);
        m_line.actions << traced;
        return false;
    }

    void order(const engine::Instruction& call, Arguments arguments) override {
        TracedAction traced{descriptorOf(call.word).name};
        for (int index = 0; index < countOf(arguments); ++index)
            traced.arguments << literalOf(arguments[index], m_program.code[call.operands.first + index].type);
        m_line.actions << traced;
    }

private:
    void reportUnused(const QString& event) { m_line.warnings << Tr::tr("Nothing used the event “%1”.").arg(event); }

    /// Without a world, a position or a unit is just what the table called it.
    Value valueOf(const Literal& literal, expr::Type type) {
        if (!engine::isOpaque(type))
            return engine::plainValue(literal, *m_program.texts);
        if (!m_things.contains(literal))
            m_things << literal;
        return Value::ofIndex(m_things.indexOf(literal));
    }

    Literal literalOf(Value value, expr::Type type) const {
        return engine::isOpaque(type) ? m_things[value.index()] : engine::plainLiteral(value, type, *m_program.texts);
    }

    TraceLine finishLine() {
        m_shared = m_landing;
        // A machine that has ended does not think.
        if (m_explainer && std::exchange(m_explained, m_explainer->thinks()) != m_explainer->thinks())
            m_line.why = m_explainer->sentences();
        for (const int state : engine::activeLeaves(m_program, m_memory))
            m_line.active << m_program.nameOf(state);
        for (int index = 0; index < countOf(m_program.variables); ++index) {
            const Datum& variable = m_program.variables[index];
            const Value value = variable.slot == engine::none ? m_shared[index] : m_memory[variable.slot];
            m_line.variables.emplace_back(variable.name, literalOf(value, variable.type));
        }
        return m_line;
    }

    const engine::Program& m_program;
    const std::function<double()>& m_random;
    std::optional<double> m_draw;
    engine::Runner m_runner;
    QList<Literal> m_things{Literal()};
    std::vector<Value> m_memory;
    std::vector<Value> m_inputs;
    std::vector<Value> m_eventValues;
    std::vector<Value> m_shared;
    std::vector<Value> m_landing;
    std::vector<Literal> m_calls;
    TraceLine m_line;
    std::optional<replay::Explainer> m_explainer;
    int m_explained = 0;
};

} // namespace

std::vector<TraceLine> dryRun(const engine::Program& program, const std::vector<Row>& table,
                              const std::function<double()>& random, const std::vector<int>& watched, bool explains) {
    const std::vector<InputRow> rows = readInputTable(program, table);
    TableHost host(program, random);
    if (explains)
        host.explain();
    if (!rows.empty())
        host.read(rows.front());
    std::vector<TraceLine> lines{host.start(rows.empty() ? 0 : rows.front().time)};
    for (const InputRow& row : rows) {
        host.read(row);
        lines.push_back(host.think(countOf(lines), row));
        for (const int condition : watched)
            lines.back().watched << host.holds(condition);
    }
    return lines;
}

} // namespace sandtable
