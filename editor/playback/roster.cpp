#include "playback/roster.h"

#include "base/lists.h"

namespace sandtable::ui {

Roster::Roster(const sim::World& world) : m_pieces(world.setup->scenario.pieces) {
    for (const sim::Agent& agent : world.agents)
        m_pieceOfAgent.push_back(agent.piece);
}

int Roster::numberIn(const sim::World& later, int agent) const {
    if (agent < 0 || agent >= countOf(m_pieceOfAgent) || m_pieceOfAgent[agent] == engine::none)
        return engine::none;
    const Piece& was = m_pieces[m_pieceOfAgent[agent]];
    const QList<Piece>& pieces = later.setup->scenario.pieces;
    int piece = was.name.isEmpty() ? -1 : indexNamed(pieces, was.name);
    if (piece < 0) {
        // It may have been renamed. But another version of the document may have given its id to another piece.
        piece = indexWithId(pieces, was.id);
        if (piece < 0 || (pieces[piece].name != was.name && !pieces[piece].name.isEmpty() &&
                          findNamed(m_pieces, pieces[piece].name)))
            return engine::none;
    }
    auto earlierCopies = std::count(m_pieceOfAgent.begin(), m_pieceOfAgent.begin() + agent, m_pieceOfAgent[agent]);
    for (int number = 0; number < countOf(later.agents); ++number)
        if (later.agents[number].piece == piece && earlierCopies-- == 0)
            return number;
    return engine::none;
}

} // namespace sandtable::ui
