#include "animation/subject.h"

#include "base/error.h"
#include "base/tr.h"
#include "render/map_painter.h"
#include "render/position_plot.h"

namespace sandtable::animation {

bool Subject::canShow(Showing wanted) const {
    return (wanted == Showing::Map || machine) && (wanted == Showing::Diagram || !ground.isEmpty());
}

Subject subjectOf(const Document& document, const sim::Debuggee& debuggee, int agent) {
    for (int other = 0; other < debuggee.agentCount() && !debuggee.programOf(agent); ++other)
        agent = other;
    const engine::Program* program = debuggee.programOf(agent);
    Subject subject{.document = document};
    if (program) {
        subject.agent = agent;
        // A run does not hear of boxes that are moved.
        const Machine& running = debuggee.machineOf(agent);
        subject.machine = document.machines.value(indexWithId(document.machines, running.id), running);
    }
    if (const sim::Simulation* simulation = debuggee.simulation()) {
        if (simulation->setup().scenario.hasMap())
            subject.ground = render::boundsOf(simulation->setup().scenario.map).size();
        else if (program && render::hasPositions(*program))
            subject.ground = {3, 2};
    }
    for (const Showing showing : {Showing::Both, Showing::Map, Showing::Diagram}) {
        subject.showing = showing;
        if (subject.canShow(showing))
            return subject;
    }
    throw Error(Tr::tr("There is no map, and no agent runs a machine at this moment, so there is nothing to draw."));
}

} // namespace sandtable::animation
