// $ sandtable export monster.sandtable --to cpp --record -o monster.h
// $ sandtable export monster.sandtable --to tuning -o monster.tuning
// $ sed -i "s/sight:number.6/sight:number\t9/" monster.tuning
// $ g++ -std=c++17 -Wall -Wextra -Werror tuning.cpp -o tuning
// $ ./tuning
// snippet

#include <cstdio>

struct IdleHost : Monster::Host {
    double OwnHealth() override { return 100; }
    bool PlayerIsDead() override { return false; }
    bool PlayerIsNear() override { return false; }
    void Growl() override {}
    void Roam() override {}
    void RunAway() override {}
    void Strike() override {}
};

int main() {
    IdleHost host;
    Monster monster(host);
    std::puts(retune(monster) && monster.parameters.sight == 9 ? "done" : "It has not taken the new sight.");
}
