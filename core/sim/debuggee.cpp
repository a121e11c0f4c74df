#include "sim/debuggee.h"

namespace sandtable::sim {

QStringList Debuggee::activeNames(int agent) const {
    QStringList names;
    if (const engine::Program* program = programOf(agent))
        for (const int leaf : engine::activeLeaves(*program, memoryOf(agent)))
            names << program->nameOf(leaf);
    return names;
}

} // namespace sandtable::sim
