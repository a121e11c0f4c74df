#include "debug/dry_run/dry_run.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "debug/dry_run/table_world.h"
#include "debug/dry_run/transcriber.h"
#include "debug/why/why.h"
#include "sim/log_lines.h"
#include "vm/runner.h"

namespace sandtable {
namespace {

using engine::Arguments;
using engine::Datum;
using engine::Value;

/// Answers a machine from the rows of a table, and writes down what it does.
class TableHost : public engine::Host {
public:
    TableHost(const engine::Program& program, const std::function<double()>& random)
        : m_program(program), m_random(random), m_runner(program), m_memory(program.memorySize), m_world(program) {
        const auto resolve = [this](const Datum& datum) { return valueOf(datum.initial, datum.type); };
        engine::initialise(program, m_memory, resolve);
        std::ranges::transform(program.inputs, std::back_inserter(m_inputs), resolve);
        std::ranges::transform(program.eventValues, std::back_inserter(m_eventValues), resolve);
        std::ranges::transform(program.variables, std::back_inserter(m_shared), resolve);
        m_written = m_shared;
    }

    void explain() { m_explainer.emplace(spellingBy(std::bind_front(&TableHost::literalOf, this))); }
    void transcribe() { m_transcriber.emplace(m_program, m_world, *this); }
    QByteArray log() const { return m_transcriber->log(); }

    void read(const InputRow& row) {
        if (row.random)
            m_draw = row.random;
        for (const InputRow::Setting& setting : row.settings) {
            if (setting.target == InputRow::Target::Input)
                m_inputs[setting.index] = valueOf(setting.value, m_program.inputs[setting.index].type);
            else if (setting.target == InputRow::Target::EventValue)
                m_eventValues[setting.index] = valueOf(setting.value, m_program.eventValues[setting.index].type);
            else
                m_world.take(setting);
        }
    }

    TraceLine start(Milliseconds time) {
        m_line = {.time = time};
        if (m_transcriber)
            m_transcriber->snapshot(m_memory, time);
        m_runner.start(m_memory, host(), time, observer());
        return finishLine();
    }

    TraceLine think(int number, const InputRow& row) {
        m_line = {.think = number, .time = row.time};
        for (const QString& name : row.events) {
            const int event = m_program.eventNamed(name);
            if (event < 0 || engine::hasEnded(m_program, m_memory)) {
                reportUnused(name);
                continue;
            }
            const engine::Range values = m_program.events[event].values;
            const Arguments sent = std::span(m_eventValues).subspan(values.first, values.count);
            if (m_transcriber)
                m_transcriber->send(event, sent);
            if (!engine::post(m_program, m_memory, event, sent))
                m_program.events[event].isKept() ? overflowed(event) : repeated(event);
        }
        for (const auto& [event, repeats] : std::exchange(m_repeats, {}))
            m_remarks << sim::repeatedEventLine(m_program.events[event].name, 1 + repeats);
        if (m_transcriber)
            m_transcriber->beginThink();
        m_runner.think(m_memory, host(), row.time, observer());
        return finishLine();
    }

    void forgetUnused() { m_world.forgetAllBut({m_memory, m_inputs, m_eventValues, m_shared}); }

    bool holds(int condition) {
        engine::Evaluator evaluator(m_program);
        evaluator.bind(m_memory, *this, m_line.time);
        return evaluator.value(m_program.code[condition]).truth();
    }

    engine::Answer input(int index) override { return m_inputs[index]; }
    Value sense(const engine::Instruction& call, Arguments arguments) override {
        return m_world.sense(call, arguments);
    }
    Value member(Value group, int index) override { return m_world.member(group, index); }
    Value spot(Value spots, int index) override { return m_world.member(spots, index); }
    QPointF coordinatesOf(Value position) override {
        const std::optional<QPointF> coordinates = m_world.coordinatesOf(position);
        if (!coordinates)
            m_remarks << Tr::tr("The table gives “%1” no coordinates, so they count as 0.")
                             .arg(literalText(literalOf(position, expr::Base::Position)));
        return coordinates.value_or(QPointF());
    }
    Value positionAt(QPointF coordinates) override { return valueOf(coordinates, expr::Base::Position); }
    double holders(int state, Value claimed) override { return m_world.holders(state, claimed); }
    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int variable) override { return m_shared[variable]; }
    void share(int variable, Value value) override { m_written[variable] = value; }
    double random() override { return m_draw ? *m_draw : m_random(); }
    engine::Observer* observer() { return m_explainer ? &*m_explainer : nullptr; }
    void fired(int transition) override { m_line.fired << m_program.transitions[transition].id; }
    void ignored(int event) override { reportUnused(m_program.events[event].name); }
    void overflowed(int event) override { m_remarks << sim::overflowedEventLine(m_program.events[event].name); }
    void judged(int state, bool hasSucceeded, engine::Cause /*cause*/) override {
        (hasSucceeded ? m_line.succeeded : m_line.failed) << m_program.nameOf(state);
    }
    void dividedByZero() override { m_line.warnings << sim::undefinedArithmeticLine(); }
    void repeated(int event) override { ++m_repeats[event]; }

    void stopped(engine::Runaway why) override {
        throw Error(Tr::tr("At %1 s: %2").arg(numberText(toSeconds(m_line.time)), engine::explain(why)));
    }

    bool act(int action, Arguments arguments) override {
        TracedAction traced{m_program.declaredAction(action).name};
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
    engine::Host& host() { return m_transcriber ? static_cast<engine::Host&>(*m_transcriber) : *this; }
    void reportUnused(const QString& event) { m_remarks << sim::unusedEventLine(event); }

    Value valueOf(const Literal& literal, expr::Type type) { return m_world.valueOf(literal, type); }
    Literal literalOf(Value value, expr::Type type) const { return m_world.literalOf(value, type); }

    TraceLine finishLine() {
        if (m_transcriber)
            m_transcriber->endThink(m_line.time);
        m_shared = m_written;
        // A machine that has ended does not think.
        if (m_explainer && std::exchange(m_explained, m_explainer->thinks()) != m_explainer->thinks())
            addReasons(m_line, *m_explainer);
        m_remarks.removeDuplicates();
        if (m_explainer)
            m_line.why += m_remarks;
        m_line.warnings += std::exchange(m_remarks, {});
        describeMemory(m_line, m_program, m_memory, std::bind_front(&TableHost::literalOf, this),
                       [this](int variable) { return m_shared[variable]; });
        return m_line;
    }

    const engine::Program& m_program;
    const std::function<double()>& m_random;
    std::optional<double> m_draw;
    engine::Runner m_runner;
    std::vector<Value> m_memory;
    std::vector<Value> m_inputs;
    std::vector<Value> m_eventValues;
    std::vector<Value> m_shared;
    std::vector<Value> m_written;
    debug::TableWorld m_world;
    std::map<int, int> m_repeats; ///< By waiting event: how often it has come again.
    QStringList m_remarks;
    TraceLine m_line;
    std::optional<debug::Explainer> m_explainer;
    int m_explained = 0;
    std::optional<debug::Transcriber> m_transcriber;
};

void playTable(TableHost& host, const Stream<InputRow>& rows, const std::function<void(TraceLine)>& take) {
    int thinks = 0;
    rows([&](const InputRow& row) {
        host.read(row);
        if (thinks == 0)
            take(host.start(row.time));
        take(host.think(++thinks, row));
        return true;
    });
    if (thinks == 0)
        take(host.start(0));
}

} // namespace

std::vector<TraceLine> dryRun(const engine::Program& program, const std::vector<Row>& table,
                              const std::function<double()>& random, const std::vector<int>& watched, bool explains) {
    const InputTable inputs = readInputTable(program, streamOf(table));
    TableHost host(program, random);
    if (explains)
        host.explain();
    std::vector<TraceLine> lines;
    playTable(host, inputs.rows, [&](TraceLine line) {
        for (const int condition : line.think == 0 ? std::span<const int>() : std::span(watched))
            line.watched << host.holds(condition);
        lines.push_back(std::move(line));
    });
    return lines;
}

void dryRunInPieces(const engine::Program& program, const Stream<InputRow>& rows, const std::function<double()>& random,
                    bool explains, const std::function<void(const TraceLine&)>& take) {
    TableHost host(program, random);
    if (explains)
        host.explain();
    playTable(host, rows, [&](const TraceLine& line) {
        take(line);
        host.forgetUnused();
    });
}

QByteArray logOfDryRun(const engine::Program& program, const std::vector<Row>& table,
                       const std::function<double()>& random) {
    TableHost host(program, random);
    host.transcribe();
    playTable(host, readInputTable(program, streamOf(table)).rows, [](const TraceLine& /*line*/) {});
    return host.log();
}

} // namespace sandtable
