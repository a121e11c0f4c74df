#include "bench/deciding/engine_side.h"

#include "bench/report.h"
#include "compiler/compile.h"
#include "support/files.h"

namespace sandtable::bench {

std::shared_ptr<const engine::Program> programOf(const QString& example) {
    const Document document = test::example(example);
    return engine::compile(document, document.machines.first()).program;
}

void requireAllVisited(const engine::Program& program, const std::vector<int>& visits) {
    int number = 0;
    for (const StateId id : statesInside(program.machine)) {
        const State& state = program.machine.states[id];
        ++number;
        require(!state.children.isEmpty() || visits[number] >= agentCount * thinkCount / 200,
                "the situations lead to " + state.name);
    }
}

} // namespace sandtable::bench
