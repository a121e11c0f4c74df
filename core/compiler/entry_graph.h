#pragma once

#include "compiler/problem.h"
#include "compiler/program.h"

namespace sandtable::engine {

/// What entering one thing can lead to, whatever the conditions. Each state has three vertices.
struct EntryGraph {
    static int entered(int state) { return 3 * state; }
    /// Entered together with its default inside.
    static int begun(int state) { return 3 * state + 1; }
    /// Put back by a deep history.
    static int resumed(int state) { return 3 * state + 2; }
    static int stateOf(int vertex) { return vertex / 3; }

    int vertices = 0;
    std::vector<std::pair<int, int>> edges;
};

enum class Horizon {
    OneFiring, ///< Only choices lead on, and a history may restore anything.
    WholeRun,  ///< Every transition leads on, and a history restores only what has been reached.
};

/// For leaving out the ways that are known not to be taken.
struct OpenWays {
    std::function<bool(int transition)> fires = [](int /*transition*/) { return true; };
    std::function<bool(int step)> succeeds = [](int /*step*/) { return true; };
};

EntryGraph entryGraph(const Program& program, Horizon horizon, const OpenWays& open = {});

/// Reports choices that could fire for ever, and inputs whose previews depend on each other.
void reportCycles(const Program& program, const Report& report);

} // namespace sandtable::engine
