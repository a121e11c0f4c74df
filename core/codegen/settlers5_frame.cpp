#include "codegen/settlers5_library.h"

namespace sandtable::codegen {
namespace {

constexpr auto settlersFrameText = R"lua($banner$
--
-- Paste this into the map script of The Settlers 5, and add one line to FirstMapAction:
--
--     $P$.Setup()
--
-- Everything lives in that one global table, without upvalues or metatables, so it survives a saved game.
$notices$

$P$ = { game = {}, machines = {}, armies = {}, orders = {}, shared = {}, now = 0, nextSecond = 0, NEVER = -1e16 }

-- Routes and zones.
$P$.pieces = {
    $pieces$
}

$P$.kinds = {
    $kinds$
}

function $P$.Setup()
    $setup$
    StartSimpleHiResJob("$P$_Job")
end

$armies$
$machines$
-- ======== Running the armies ========

-- The army's table, for the game's own functions.
function $P$.Army(name)
    return $P$.game.armyNamed(name) or error("Sandtable: there is no army called " .. name)
end

-- The event is visible in the army's next think.
function $P$.Send(name, event, $values$)
    local army = $P$.Army(name)
    local receive = army.machine and $P$.machines[army.machine].receive[event]
    if receive then
        receive(army, $values$)
    end
end

function $P$.IsIn(name, state)
    local army = $P$.Army(name)
    if not (army.machine and $P$.machines[army.machine].states[state]) then
        error("Sandtable: " .. name .. " has no state called " .. state)
    end
    return army.isActive[state] == true
end

function $P$.given(value, fallback)
    if value == nil then
        return fallback
    end
    return value
end

function $P$.run(army, state, verb)
    local action = $P$.machines[army.machine].states[state][verb]
    if action then
        action(army)
    end
end

-- Deciding has no side effects, so what it chose fires afterwards.
function $P$.fireChosen(army)
    while army.chosen[1] do
        table.remove(army.chosen, 1)(army)
    end
end

-- All armies that think in a tick see the same world, so their orders wait until the last has thought.
function $P$.order(army, carryOut, values)
    table.insert($P$.orders, { army = army, carryOut = carryOut, values = values or {} })
end

function $P$.enlist(army, homeName)
    assert(not IsDead(homeName), "Sandtable: the map has no entity called " .. homeName)
    army.position = GetPosition(homeName)
    army.intervals = 0
    table.insert($P$.armies, army)
    SetupArmy(army)
    for _, kind in ipairs(army.troops) do
        $P$.game.enlarge(army, kind)
    end
end

-- Takes in leaders that have been trained, and brings losses back once the army has been short for long enough.
function $P$.replenish(army)
    if not IsWeak(army) then
        army.isBuying, army.shortSince = nil, nil
    elseif army.isBuying then
        AI.Entity_ConnectUnemployedLeaderToArmy(army.player, army.id, army.strength)
    end
    if army.respawn and IsWeak(army) then
        army.shortSince = army.shortSince or $P$.now
        if $P$.now - army.shortSince >= army.respawn * 1000 then
            local count = table.getn(army.troops)
            for troop = GetNumberOfLeaders(army), army.strength - 1 do
                $P$.game.enlarge(army, army.troops[troop - math.floor(troop / count) * count + 1])
            end
            army.shortSince = nil
        end
    end
end

function $P$.think(army)
    local machine = $P$.machines[army.machine]
    while army.intervals * machine.interval < $P$.now + 0.5 do
        army.now = math.floor(army.intervals * machine.interval + 0.5)
        army.intervals = army.intervals + 1
        if army.thinks == 0 then
            machine.start(army)
        end
        machine.step(army)
    end
end

-- Runs in every turn, so that the first think comes at once and not up to a second late.
function $P$_Job()
    $P$.orders = {}
    if $P$.now >= $P$.nextSecond then
        $P$.nextSecond = $P$.nextSecond + 1000
        for _, army in ipairs($P$.armies) do
            $P$.replenish(army)
        end
    end
    for _, army in ipairs($P$.armies) do
        if army.machine then
            $P$.think(army)
        end
    end
    $P$.now = $P$.now + 100
    for _, order in ipairs($P$.orders) do
        local values = order.values
        order.carryOut(order.army, $unpacked$)
    end
    $P$.orders = {}
end

-- ======== Sensors and orders, in the game's terms ========

$library$
)lua";

} // namespace

QString settlersFrame() {
    return settlersFrameText;
}

} // namespace sandtable::codegen
