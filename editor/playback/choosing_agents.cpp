#include "playback/choosing_agents.h"

#include "base/lists.h"

namespace sandtable::ui {

using engine::none;

void chooseAgent(OpenDocument& document, Playback& playback, int agent) {
    const sim::Simulation* simulation = playback.simulation();
    if (!simulation || simulation->programOf(agent) || !playback.followedProgram())
        playback.follow(agent);
    else if (const int piece = simulation->world().agents[agent].piece; piece != none)
        document.selectPieces({simulation->setup().scenario.pieces[piece].id});
}

int selectedAgentWithoutMachine(const OpenDocument& document, const Playback& playback) {
    const sim::Simulation* simulation = playback.simulation();
    if (!simulation || document.selection().pieces.size() != 1)
        return none;
    const int piece = indexWithId(simulation->setup().scenario.pieces, document.selection().pieces.first());
    const int agent = piece < 0 ? none : simulation->world().pieceStates[piece].agent;
    return agent == none || agent == playback.followed() || simulation->programOf(agent) ? none : agent;
}

} // namespace sandtable::ui
