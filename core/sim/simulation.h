#pragma once

#include "sim/minds.h"

namespace sandtable::sim {

/// Something that the designer does to a run.
struct Command {
    enum class Kind {
        Move,     ///< To `point`.
        Attack,   ///< The unit `value`.
        Steer,    ///< In the direction `point`; none stands still.
        Release,  ///< Hands the agent back to its machine.
        SetInput, ///< The input `index` becomes `value`.
        Send,     ///< The event `index`.
    };

    Kind kind = Kind::Move;
    int agent = 0;
    QPointF point;
    Value value;
    int index = 0;
    std::int64_t tick = 0; ///< Set when it is given.
};

/// A run of a scenario. The same stage, seed and commands always give the same run.
class Simulation {
public:
    Simulation(std::shared_ptr<const Stage> stage, int seed);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// One tick: machines think, their orders take effect, units move and fight.
    void step();
    /// Takes effect at once, between two ticks, and is recorded.
    void command(Command command);

    const Stage& stage() const { return *m_stage; }
    const World& world() const { return m_board.world; }
    const Board& board() const { return m_board; }
    Milliseconds now() const { return m_board.now(); }
    /// Those of the last tick.
    const std::vector<Happening>& happenings() const { return m_board.happenings; }
    const std::vector<Command>& commands() const { return m_commands; }

    /// Null for an agent without a machine.
    const engine::Program* programOf(int agent) const;
    engine::ConstMemory memoryOf(int agent) const;
    QString nameOf(int agent) const;

private:
    void steer(const Command& command);

    std::shared_ptr<const Stage> m_stage;
    Board m_board;
    Minds m_minds;
    std::vector<Command> m_commands;
};

} // namespace sandtable::sim
