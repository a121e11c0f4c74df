#include "debug/probe.h"

#include "base/lists.h"
#include "base/tr.h"
#include "compiler/compile.h"
#include "sim/watcher.h"
#include "vocabulary/scope.h"

namespace sandtable::debug {

namespace {

/// The inputs of tasks come after the machine's own.
int probedInput(const engine::Program& program) {
    return countOf(program.machine.inputs) - 1;
}

} // namespace

/// The expression becomes the preview of one more input, which takes no room in an agent's memory.
const Probe::Built& Probe::builtFor(const sim::Debuggee& debuggee, int agent) {
    const engine::Program* original = debuggee.programOf(agent);
    Built& built = m_built[original];
    if (built.originals)
        return built;
    built.originals = debuggee.programs();
    Machine machine = original->machine;
    const Checked checked = MachineScope(machine, original->names).check({}, m_expression);
    const bool isCondition = checked.tree.type == expr::Base::Bool;
    if (!checked.mistakes.empty() || (!isCondition && checked.tree.type != expr::Base::Number)) {
        built.mistake = checked.mistakes.empty() ? Tr::tr("This is neither a number nor a condition.")
                                                 : checked.mistakes.front().message;
        return built;
    }
    machine.inputs << Declaration{
        .name = "_probe_", .type = isCondition ? expr::Base::Bool : expr::Base::Number, .preview = m_expression};
    const auto texts = std::make_shared<engine::Texts>(debuggee.texts());
    const int known = texts->count();
    const engine::Compiled compiled = engine::compile(machine, original->names, texts);
    if (!compiled.runs())
        built.mistake = std::ranges::find(compiled.problems, Severity::Error, &Problem::severity)->message;
    else if (texts->count() > known)
        built.mistake = Tr::tr("Nothing in this run is called “%1”.").arg((*texts)[known]);
    else if (compiled.program->memorySize != original->memorySize)
        built.mistake = Tr::tr("The machine does not keep that time, since nothing in it asks for it.");
    else
        built.program = compiled.program;
    return built;
}

QString Probe::mistakeFor(const sim::Debuggee& debuggee, int agent) {
    if (!debuggee.programOf(agent))
        return Tr::tr("Choose an agent that has a machine.");
    return m_rule == noId ? builtFor(debuggee, agent).mistake : QString();
}

QStringList Probe::readings(const sim::Debuggee& debuggee, int agent) {
    const engine::Program* program = builtFor(debuggee, agent).program.get();
    return program ? sim::Watcher(debuggee, agent, *program).readings(program->inputs[probedInput(*program)].preview)
                   : QStringList{mistakeFor(debuggee, agent)};
}

std::optional<double> Probe::readScore(const sim::Debuggee& debuggee, int agent) const {
    const engine::Program& program = *debuggee.programOf(agent);
    const int rule = indexWithId(program.states, m_rule);
    if (rule < 0)
        return {};
    const engine::StateCode& code = program.states[rule];
    sim::Watcher watcher(debuggee, agent);
    if (code.when != engine::none && !watcher.value(code.when).value_or(engine::Value()).truth())
        return {};
    const auto score = code.score == engine::none ? engine::Value() : watcher.value(code.score);
    return score ? std::optional(score->number()) : std::nullopt;
}

std::optional<double> Probe::read(const sim::Debuggee& debuggee, int agent) {
    if (!debuggee.programOf(agent))
        return {};
    if (m_rule != noId)
        return readScore(debuggee, agent);
    const engine::Program* program = builtFor(debuggee, agent).program.get();
    if (!program)
        return {};
    const engine::Datum& input = program->inputs[probedInput(*program)];
    const std::optional<engine::Value> value = sim::Watcher(debuggee, agent, *program).value(input.preview);
    if (!value)
        return {};
    return input.type == expr::Base::Bool ? value->truth() : value->number();
}

} // namespace sandtable::debug
