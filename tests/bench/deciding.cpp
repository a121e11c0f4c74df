// One decision of the monster machine, for 10,000 agents whose inputs are ready.

#include "bench/bench.h"

#include "base/random.h"
#include "codegen/generate.h"
#include "compiler/compile.h"
#include "monster.h"
#include "support/files.h"
#include "vm/runner.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QtScxml/QScxmlStateMachine>

#include <lua.hpp>

namespace sandtable::bench {
namespace {

constexpr int agentCount = 10'000;
constexpr int thinkCount = 16;

struct Situation {
    double health = 100;
    bool isNear = false;
    bool isDead = false;
};

/// By think, then agent. In each think an eighth of the agents' situations change.
const std::vector<Situation>& situations() {
    static const std::vector<Situation> all = [] {
        Random random = Random::stream(1, 0);
        std::vector<Situation> made;
        for (int index = 0; index < agentCount * thinkCount; ++index) {
            const bool isNear = random.next() < 0.5;
            const Situation fresh{std::floor(random.next() * 100), isNear, !isNear && random.next() < 0.5};
            made.push_back(index < agentCount || random.next() < 0.125 ? fresh : made[index - agentCount]);
        }
        return made;
    }();
    return all;
}

/// How often each action was called: Roam, Growl, Strike and RunAway.
using Tally = std::array<long long, 4>;

/// The game's side of the C++ export.
struct Game : Monster::Host {
    const Situation* now = nullptr;
    Tally tally{};

    double OwnHealth() override { return now->health; }
    bool PlayerIsDead() override { return now->isDead; }
    bool PlayerIsNear() override { return now->isNear; }
    void Roam() override { ++tally[0]; }
    void Growl() override { ++tally[1]; }
    void Strike() override { ++tally[2]; }
    void RunAway() override { ++tally[3]; }
};

/// Called directly, so that nothing stands between a decision and its data.
struct InlinedGame final : Game {};

enum class Mood : std::uint8_t { Patrol, Attack, Flee };

template <class Host>
void decideByHand(Mood& mood, Host& host) {
    switch (mood) {
    case Mood::Patrol:
        if (host.PlayerIsNear()) {
            mood = Mood::Attack;
            host.Growl();
        } else {
            host.Roam();
        }
        break;
    case Mood::Attack:
        if (host.OwnHealth() < 25)
            mood = Mood::Flee;
        else if (host.PlayerIsDead())
            mood = Mood::Patrol;
        else
            host.Strike();
        break;
    case Mood::Flee:
        if (host.PlayerIsNear())
            host.RunAway();
        else
            mood = Mood::Patrol;
    }
}

/// `think(agent)` is called with the game at that agent's situation.
template <class Think>
void thinkAll(Game& game, const Think& think) {
    const Situation* next = situations().data();
    for (int round = 0; round < thinkCount; ++round)
        for (int agent = 0; agent < agentCount; ++agent) {
            game.now = next++;
            think(agent);
        }
}

/// Runs the work once, and holds its calls against those of the hand-written switch.
Work checked(const Work& work, const std::function<Tally()>& tally) {
    InlinedGame game;
    std::vector<Mood> moods(agentCount);
    thinkAll(game, [&](int agent) { decideByHand(moods[agent], game); });
    work();
    require(tally() == game.tally, "the same actions are called");
    return work;
}

Work inlinedSwitch() {
    const auto game = std::make_shared<InlinedGame>();
    const auto moods = std::make_shared<std::vector<Mood>>(agentCount);
    return checked(
        [=] { thinkAll(*game, [&own = *game, mood = moods->data()](int agent) { decideByHand(mood[agent], own); }); },
        [=] { return game->tally; });
}

Work hostedSwitch() {
    const auto game = std::make_shared<Game>();
    const auto agents =
        std::make_shared<std::vector<std::pair<Mood, Monster::Host*>>>(agentCount, std::pair(Mood::Patrol, game.get()));
    return checked(
        [=] {
            thinkAll(*game, [all = agents->data()](int agent) { decideByHand(all[agent].first, *all[agent].second); });
        },
        [=] { return game->tally; });
}

Work exportedCpp() {
    const auto game = std::make_shared<Game>();
    const auto agents = std::make_shared<std::vector<Monster>>(agentCount, Monster(*game));
    return checked([=] { thinkAll(*game, [all = agents->data()](int agent) { all[agent].think(0.2); }); },
                   [=] { return game->tally; });
}

struct EngineHost final : engine::Host {
    InlinedGame game;

    std::optional<engine::Value> input(int index) override {
        return index == 2 ? engine::Value::ofNumber(game.now->health)
                          : engine::Value::ofTruth(index == 0 ? game.now->isNear : game.now->isDead);
    }
    bool act(int action, engine::Arguments /*arguments*/) override {
        ++game.tally[action];
        return false;
    }
    engine::Value sense(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override { return {}; }
    engine::Value locate(expr::Type /*type*/, engine::Value /*thing*/) override { return {}; }
    engine::Value shared(int /*variable*/) override { return {}; }
    double random() override { return 0; }
    void order(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override {}
    void share(int /*variable*/, engine::Value /*value*/) override {}
};

std::shared_ptr<const engine::Program> monsterProgram() {
    return engine::compile(test::example("monster").machines[0]).program;
}

Work ourEngine() {
    const auto program = monsterProgram();
    const auto runner = std::make_shared<engine::Runner>(*program);
    const auto host = std::make_shared<EngineHost>();
    const std::size_t size = program->memorySize;
    const auto memory = std::make_shared<std::vector<engine::Value>>(agentCount * size);
    for (int agent = 0; agent < agentCount; ++agent)
        runner->start({memory->data() + agent * size, size}, *host, 0);
    const auto work = [program, runner, host, memory, size] {
        thinkAll(host->game, [&own = *runner, &game = *host, values = memory->data(), size](int agent) {
            own.thinkInline({values + agent * size, size}, game, 0);
        });
    };
    return checked(work, [=] { return host->game.tally; });
}

constexpr auto handWrittenLua = R"lua(
local Monster = {}
Monster.__index = Monster
function Monster.new(host) return setmetatable({ host = host, state = "Patrol" }, Monster) end
function Monster:think()
    local host, state = self.host, self.state
    if state == "Patrol" then
        if host:PlayerIsNear() then self.state = "Attack"; host:Growl() else host:Roam() end
    elseif state == "Attack" then
        if host:OwnHealth() < 25 then self.state = "Flee"
        elseif host:PlayerIsDead() then self.state = "Patrol"
        else host:Strike() end
    elseif host:PlayerIsNear() then host:RunAway()
    else self.state = "Patrol" end
end
return Monster)lua";

constexpr auto luaGame = R"lua(
local health, near, dead, at, host, agents = {}, {}, {}, 0, {}, {}
local roams, growls, strikes, runs = 0, 0, 0, 0
function host:OwnHealth() return health[at] end
function host:PlayerIsNear() return near[at] end
function host:PlayerIsDead() return dead[at] end
function host:Roam() roams = roams + 1 end
function host:Growl() growls = growls + 1 end
function host:Strike() strikes = strikes + 1 end
function host:RunAway() runs = runs + 1 end
function give(...) local index = #health + 1; health[index], near[index], dead[index] = ... end
function tally() return roams, growls, strikes, runs end
for agent = 1, 10000 do agents[agent] = Machine.new(host) end
function work()
    at = 0
    while at < #health do
        for agent = 1, #agents do at = at + 1; agents[agent]:think(0.2) end
    end
end)lua";

Work inLua(const QByteArray& module) {
    const std::shared_ptr<lua_State> lua(luaL_newstate(), lua_close);
    lua_State* state = lua.get();
    luaL_openlibs(state);
    require(luaL_dostring(state, ("Machine = (function() " + module + "\nend)()" + luaGame).constData()) == LUA_OK,
            "the Lua loads");
    for (const Situation& situation : situations()) {
        lua_getglobal(state, "give");
        lua_pushnumber(state, situation.health);
        lua_pushboolean(state, situation.isNear);
        lua_pushboolean(state, situation.isDead);
        lua_call(state, 3, 0);
    }
    const auto call = [lua](const char* name, int results) {
        lua_getglobal(lua.get(), name);
        lua_call(lua.get(), 0, results);
    };
    return checked([=] { call("work", 0); },
                   [=] {
                       call("tally", 4);
                       return Tally{lua_tointeger(state, -4), lua_tointeger(state, -3), lua_tointeger(state, -2),
                                    lua_tointeger(state, -1)};
                   });
}

/// Without a data model there are no conditions, so each situation is an event.
Work qtScxml() {
    QByteArray text = R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="null">
        <state id="Patrol"><transition event="hurt.near well.near" target="Attack"/></state>
        <state id="Attack"><transition event="hurt" target="Flee"/><transition event="well.dead" target="Patrol"/></state>
        <state id="Flee"><transition event="hurt.far hurt.dead well.far well.dead" target="Patrol"/></state></scxml>)";
    const auto machines = std::make_shared<std::vector<std::unique_ptr<QScxmlStateMachine>>>();
    for (int agent = 0; agent < agentCount; ++agent) {
        QBuffer buffer(&text);
        buffer.open(QIODevice::ReadOnly);
        machines->emplace_back(QScxmlStateMachine::fromData(&buffer))->start();
    }
    QCoreApplication::processEvents();
    const auto game = std::make_shared<Game>();
    const auto think = [=](int agent) {
        static const QStringList events{"well.far", "well.near", "well.dead", "hurt.far", "hurt.near", "hurt.dead"};
        QScxmlStateMachine& machine = *(*machines)[agent];
        const auto mood = [&] { return machine.isActive("Patrol") ? 0 : machine.isActive("Attack") ? 2 : 3; };
        const int before = mood();
        machine.submitEvent(events[(game->now->health < 25 ? 3 : 0) + (game->now->isDead   ? 2
                                                                       : game->now->isNear ? 1
                                                                                           : 0)]);
        QCoreApplication::sendPostedEvents();
        if (const int after = mood(); after == before || after == 2)
            ++game->tally[after == before ? after : 1];
    };
    return checked([=] { thinkAll(*game, think); }, [=] { return game->tally; });
}

} // namespace

void addDeciding() {
    const auto add = [](const QString& name, const std::function<Work()>& prepare) {
        time("decide: " + name, prepare, agentCount * thinkCount);
    };
    add("engine", ourEngine);
    add("switch", inlinedSwitch);
    add("switch with a host", hostedSwitch);
    add("cpp export", exportedCpp);
    add("Lua by hand", [] { return inLua(handWrittenLua); });
    add("lua export", [] { return inLua(codegen::generate("lua", test::example("monster"), 0).code.toUtf8()); });
    add("Qt SCXML", qtScxml);
    figure("decide: bytes an agent",
           [] { return monsterProgram()->memorySize * static_cast<double>(sizeof(engine::Value)); });
    target("decide: engine", "decide: switch", 2);
    target("decide: engine", "decide: Lua by hand", 0.25);
    target("decide: engine", "decide: Qt SCXML", 1);
    target("decide: bytes an agent", {}, 64);
    target("decide: cpp export", "decide: switch", 1.5);
    target("decide: cpp export", "decide: switch with a host", 1.5);
    target("decide: lua export", "decide: Lua by hand", 1.5);
}

} // namespace sandtable::bench
