// What is particular to C++ in a whole document's export, that of the monster example.
#include "game/sandtable.h"

using namespace sandtable;

class Statue : public Host {
public:
    Position position() override { return {1, 1}; }
    double health() override { return 1; }
    void walkTo(Position) override {}
    void halt() override {}
    void hit(Ref<Host>, double) override {}
};

int main() {
    auto crew = std::make_shared<Crew>(std::make_shared<TheMonsterFleesScenario>());
    crew->spawn = [](Ref<Piece>, Position) { return std::make_shared<Statue>(); };
    crew->populate();
    auto level = std::make_shared<int>();
    const std::weak_ptr<void> all[] = {level, crew, crew->hosts[0], crew->hosts[0]->agent->machine};

    // A level may end in a callback, which has to outlive that.
    static bool hasOutlived = false;
    static Crew* ending = crew.get();
    static std::weak_ptr<int> captured = level;
    crew->onChange = [kept = std::move(level)](Ref<Host>, const std::string&, const std::string& to) {
        if (to == "Attack") {
            ending->clear();
            hasOutlived = !captured.expired();
        }
    };
    crew->update(0);
    crew.reset();
    const bool isFreed = std::all_of(std::begin(all), std::end(all), [](const auto& one) { return one.expired(); });
    std::puts(!hasOutlived ? "the callback was destroyed" : !isFreed ? "something leaks" : "done");
}
