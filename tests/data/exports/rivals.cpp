// Plays the script of tests/codegen/shared_claims_test.cpp with three soldiers and three medics.
#include "Medic.h"
#include "Soldier.h"

#include <memory>

Soldier::Claims allClaims;
int nextWish = 9;
int nextValue = 0;

struct Agent {
    virtual ~Agent() = default;
    virtual char play(char move) = 0;
};

template <class Machine>
struct AgentOf : Agent, Machine::Host {
    explicit AgentOf(int ofId) : id(ofId), machine(*this) {}

    typename Machine::Claims& claims() override { return allClaims; }
    std::string team() override { return id < 4 ? "Red" : "Blue"; }
    double wish() override { return nextWish; }
    typename Machine::Unit foe() override { return {nextValue}; }
    typename Machine::Position spot() override {
        return nextValue > 0 ? typename Machine::Position(nextValue / 3.0, 0) : typename Machine::Position();
    }

    char play(char move) override {
        const auto saved = machine.save();
        if (move == 't')
            machine.think(1);
        else if (move != 'w')
            machine.retire();
        if (move == 'n')
            machine = Machine(*this);
        if (move == 'l' || move == 'w')
            machine = Machine::load(*this, saved);
        return Machine::nameOf(machine.active()[0])[0];
    }

    int id;
    Machine machine;
};

int main() {
    std::vector<std::unique_ptr<Agent>> agents;
    for (int id = 0; id < 6; id += 2) {
        agents.push_back(std::make_unique<AgentOf<Soldier>>(id));
        agents.push_back(std::make_unique<AgentOf<Medic>>(id + 1));
    }
    for (const char* step = "SCRIPT"; *step != 0; step += 4) {
        Agent* const agent = agents[step[0] - '0'].get();
        nextWish = step[2] - '0';
        nextValue = step[3] - '0';
        if (step[1] == 'w') {
            allClaims.clear();
            for (const auto& other : agents)
                if (other.get() != agent)
                    other->play('w');
        }
        std::putchar(agent->play(step[1]));
    }
    for (const auto& agent : agents)
        agent->play('r');
    std::puts(allClaims.empty() ? "" : " leaks");
}
