#pragma once

#include "bench/deciding/situations.h"

#include <QByteArray>

#include <ctime>
#include <functional>

/// The sides of a comparison that run in this program.
namespace sandtable::bench {

struct Round {
    double seconds = 0;
    std::int64_t checksum = 0;
};

/// Starts fresh agents, and then times them thinking through all the situations.
using Side = std::function<Round()>;

struct Sides {
    QByteArray situations;
    Side byHand;
    Side exported;
    Side engine;
};

Sides monsterSides();
Sides guardSides();
Sides bossSides();
Sides heroSides();
Side monsterInQtScxml();
/// The monster's export with the recorder, and its peer: a logger by hand, or the export without the recorder.
std::pair<Side, Side> recorderSides(bool isAttached);

/// What every host has: the answers for the agent whose turn it is, and a checksum of the actions.
template <class Situation>
struct Game {
    const Situation* all = nullptr;
    const Situation* now = nullptr;
    std::int64_t turn = 0;
    std::int64_t checksum = 0;

    void turnTo(int index) {
        now = all + index;
        turn = index + 1;
    }
    /// `code` is the action's own number plus its arguments, of which a text counts as its length.
    void note(std::int64_t code) { checksum += turn * code; }
    /// Before each think. A game that has events hides this.
    template <class Agent>
    void sendEvents(Agent& /*agent*/) {}
};

/// Calls `think(agent, number)` with the game at that agent's situation. Thinks count from 1.
template <class AnyGame, class Think>
Round timeThinks(AnyGame& game, const Think& think) {
    const std::clock_t start = std::clock();
    for (int number = 1, index = 0; number <= thinkCount; ++number) {
        for (int agent = 0; agent < agentCount; ++agent) {
            game.turnTo(index++);
            think(agent, number);
        }
    }
    return {static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, game.checksum};
}

/// For an export or its peer.
template <class Machine, class Host, class Situation>
Side classSide(const std::vector<Situation>& situations) {
    return [situations] {
        Host host;
        host.all = situations.data();
        Host* volatile hidden = &host; // So that the compiler cannot tell its class.
        std::vector<Machine> machines;
        machines.reserve(agentCount);
        for (int agent = 0; agent < agentCount; ++agent) {
            host.turnTo(agent);
            machines.emplace_back(*hidden);
        }
        return timeThinks(host, [&](int agent, int /*number*/) {
            host.sendEvents(machines[agent]);
            machines[agent].think(secondsAThink);
        });
    };
}

template <class Situation>
QByteArray bytesOf(const std::vector<Situation>& situations) {
    return {reinterpret_cast<const char*>(situations.data()), std::ssize(situations) * qsizetype{sizeof(Situation)}};
}

} // namespace sandtable::bench
