#include "debug/probe.h"

#include "base/lists.h"
#include "base/tr.h"
#include "compiler/compile.h"
#include "sim/watcher.h"
#include "vocabulary/scope.h"

namespace sandtable::debug {

/// The expression becomes the preview of one more input, which takes no room in an agent's memory.
const Probe::Built& Probe::builtFor(const sim::Simulation& simulation, int agent) {
    const sim::Setup& setup = simulation.setup();
    const auto& original = setup.programs[simulation.world().agents[agent].machine];
    Built& built = m_built[original.get()];
    if (std::exchange(built.original, original))
        return built;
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
    const auto texts = std::make_shared<engine::Texts>(*setup.texts);
    const engine::Compiled compiled = engine::compile(machine, original->names, texts);
    if (!compiled.runs())
        built.mistake = std::ranges::find(compiled.problems, Severity::Error, &Problem::severity)->message;
    else if (texts->count() > setup.texts->count())
        built.mistake = Tr::tr("Nothing in this run is called “%1”.").arg((*texts)[setup.texts->count()]);
    else if (compiled.program->memorySize != original->memorySize)
        built.mistake = Tr::tr("The machine does not keep that time, since nothing in it asks for it.");
    else
        built.program = compiled.program;
    return built;
}

QString Probe::mistakeFor(const sim::Simulation& simulation, int agent) {
    if (!simulation.programOf(agent))
        return Tr::tr("Choose an agent that has a machine.");
    return m_rule == noId ? builtFor(simulation, agent).mistake : QString();
}

std::optional<double> Probe::readScore(const sim::Simulation& simulation, int agent) const {
    const engine::Program& program = *simulation.programOf(agent);
    const int rule = indexWithId(program.states, m_rule);
    if (rule < 0)
        return {};
    const engine::StateCode& code = program.states[rule];
    sim::Watcher watcher(simulation, agent);
    if (code.when != engine::none && !watcher.value(code.when).value_or(engine::Value()).truth())
        return {};
    const auto score = code.score == engine::none ? engine::Value() : watcher.value(code.score);
    return score ? std::optional(score->number()) : std::nullopt;
}

std::optional<double> Probe::read(const sim::Simulation& simulation, int agent) {
    if (!simulation.programOf(agent))
        return {};
    if (m_rule != noId)
        return readScore(simulation, agent);
    const engine::Program* program = builtFor(simulation, agent).program.get();
    if (!program)
        return {};
    const engine::Datum& input = program->inputs.back();
    const std::optional<engine::Value> value = sim::Watcher(simulation, agent, *program).value(input.preview);
    if (!value)
        return {};
    return input.type == expr::Base::Bool ? value->truth() : value->number();
}

} // namespace sandtable::debug
