// The guard's hosts.

#include "base/lists.h"
#include "bench/deciding/cpp/guard_by_hand.h"
#include "bench/deciding/engine_side.h"

namespace sandtable::bench {
namespace {

struct GuardHost : ::Guard::Host, Game<GuardSituation> {
    using Unit = ::Guard::Unit;
    using Position = ::Guard::Position;

    static std::int64_t xOf(Position position) { return position.exists() ? static_cast<int>(position.x) : 0; }

    template <class Machine>
    void sendEvents(Machine& machine) {
        if (now->alarm != 0)
            machine.sendAlarm(Position(now->alarm, 0));
        if (now->noise != 0)
            machine.sendNoise(Position(now->noise, 0));
    }

    Unit intruder() override { return {now->intruder}; }
    bool isAlive(Unit unit) override { return unit.exists(); }
    bool hasOrder() override { return now->hasOrder != 0; }
    Position positionOf(Unit unit) override { return {static_cast<double>(unit.id), 0}; }
    std::vector<Unit> allies(double /*radius*/) override { return {}; }
    std::string facing() override { return "north"; }
    std::string leftOf(const std::string& /*direction*/) override { return "west"; }

    void patrol(const std::string& route) override { note(100 + std::ssize(route)); }
    void moveTo(Position position) override { note(200 + xOf(position)); }
    void face(const std::string& direction) override { note(300 + std::ssize(direction)); }
    void attack(Unit unit) override { note(400 + unit.id); }
    void message(const std::string& text) override { note(500 + std::ssize(text)); }
    void tell(const std::vector<Unit>& /*who*/, const std::string& event, Position where) override {
        note(600 + std::ssize(event) + xOf(where));
    }
};

struct GuardEngineHost : EngineHost, Game<GuardSituation> {
    const engine::Program& program;
    const int alarm = indexNamed(program.events, "alarm");
    const int noise = indexNamed(program.events, "noise");
    const Value north = text("north");
    const Value west = text("west");

    explicit GuardEngineHost(const engine::Program& ofProgram) : EngineHost(ofProgram), program(ofProgram) {}

    void sendEvents(engine::Memory memory) {
        if (now->alarm != 0)
            engine::post(program, memory, alarm, std::array{Value::ofIndex(now->alarm)});
        if (now->noise != 0)
            engine::post(program, memory, noise, std::array{Value::ofIndex(now->noise)});
    }

    engine::Answer input(int /*index*/) override { return Value::ofIndex(now->intruder); }

    Value sense(const engine::Instruction& call, engine::Arguments arguments) override {
        switch (call.word) {
        case Word::IsAlive: return Value::ofTruth(arguments[0].index() != 0);
        case Word::HasOrder: return Value::ofTruth(now->hasOrder != 0);
        case Word::PositionOf: return arguments[0];
        case Word::Facing: return north;
        case Word::LeftOf: return west;
        default: return {};
        }
    }

    void order(const engine::Instruction& call, engine::Arguments arguments) override {
        switch (call.word) {
        case Word::Patrol: return note(100 + lengthOf(arguments[0]));
        case Word::MoveTo: return note(200 + arguments[0].index());
        case Word::Face: return note(300 + lengthOf(arguments[0]));
        case Word::Attack: return note(400 + arguments[0].index());
        case Word::Message: return note(500 + lengthOf(arguments[0]));
        case Word::Tell: return note(600 + lengthOf(arguments[1]) + arguments[2].index());
        default: return;
        }
    }
};

} // namespace

Sides guardSides() {
    const std::vector all = guardSituations();
    return {bytesOf(all), classSide<by_hand::Guard, GuardHost>(all), classSide<::Guard, GuardHost>(all),
            engineSide<GuardEngineHost>("guard", all)};
}

} // namespace sandtable::bench
