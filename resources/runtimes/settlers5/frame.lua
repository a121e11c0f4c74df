-- {{banner}}
--
-- Paste this into the map script of The Settlers 5, and add one line to FirstMapAction:
--
--     __Prefix__.Setup()
--
-- Everything lives in that one global table, without upvalues or metatables, so it survives a saved game.
-- {{notices}}

__Prefix__ = { game = {}, machines = {}, armies = {}, orders = {}, shared = {}, now = 0, nextSecond = 0, NEVER = -1e16 }

-- Routes and zones.
__Prefix__.pieces = {
    -- {{pieces}}
}

__Prefix__.kinds = {
    -- {{kinds}}
}

__Prefix__.scriptNames = __ScriptNames__

-- The ids that these armies take.
__Prefix__.ids = {
    -- {{ids}}
}

function __Prefix__.Setup()
    __Prefix__.checkScriptNames()
    -- {{setup}}
    StartSimpleHiResJob("__Prefix___Job")
end

-- {{armies}}
-- {{machines}}
-- ======== Setting up ========

-- On the screen, since only a debugger shows the errors of a script.
function __Prefix__.report(problem)
    Message("Sandtable: " .. problem)
end

-- It goes on without them, as the map's script may yet create them.
function __Prefix__.checkScriptNames()
    for _, name in ipairs(__Prefix__.scriptNames) do
        if IsDead(name) then
            __Prefix__.report("the map has no entity called " .. name)
        end
    end
end

function __Prefix__.checkEntities(name)
    for _, entity in ipairs(__Prefix__.game.kindNamed(name).tiers) do
        if not Entities[entity] then
            __Prefix__.report("the game has no entity type " .. entity .. " for the kind " .. name)
        end
    end
end

function __Prefix__.checkCategory(name)
    local category = __Prefix__.game.kindNamed(name).category
    if not UpgradeCategories[category] then
        __Prefix__.report("the game has no upgrade category " .. category .. " for the kind " .. name)
    end
end

-- By id; nil unless MapEditor_SetupAI has been called for the player.
function __Prefix__.editorsArmies(player)
    return MapEditor_Armies and MapEditor_Armies[player]
end

function __Prefix__.hasResources(player)
    for _, name in ipairs({ "gold", "clay", "wood", "stone", "iron", "sulfur" }) do
        if __Prefix__.game.resource({ player = player }, name) > 0 then
            return true
        end
    end
    return false
end

-- Armies belong to a player's AI. The game does not say whether the map's script has set one up, so this changes nothing
-- that it may have chosen. SetupPlayerAi would switch its construction and rebuilding off.
function __Prefix__.enableAi(player, stock)
    if __Prefix__.editorsArmies(player) then
        return
    end
    Logic.SetPlayerPaysLeaderFlag(player, 0)
    AI.Player_EnableAi(player)
    if next(stock) and not __Prefix__.hasResources(player) then
        AI.Player_SetResources(player, stock.gold or 0, stock.clay or 0, stock.iron or 0, stock.sulfur or 0,
            stock.stone or 0, stock.wood or 0)
    end
end

-- Takes an id that neither the map editor's armies nor these have; nil if there is none.
function __Prefix__.takeFreeId(player)
    for id = 0, 9 do
        local isTaken = __Prefix__.editorsArmies(player)[id]
        for _, taken in ipairs(__Prefix__.ids) do
            isTaken = isTaken or (taken.player == player and taken.id == id)
        end
        if not isTaken then
            table.insert(__Prefix__.ids, { player = player, id = id })
            return id
        end
    end
    return nil
end

function __Prefix__.avoidEditorsIds(army)
    if not (__Prefix__.editorsArmies(army.player) or {})[army.id] then
        return
    end
    local id = not army.hasFixedId and __Prefix__.takeFreeId(army.player)
    if id then
        army.id = id
    else
        __Prefix__.report("MapEditor_SetupAI also steers the army " .. army.name .. ", whose id is " .. army.id)
    end
end

function __Prefix__.enlist(army, homeName)
    assert(not IsDead(homeName), "Sandtable: the map has no entity called " .. homeName)
    __Prefix__.avoidEditorsIds(army)
    army.position = GetPosition(homeName)
    army.intervals = 0
    table.insert(__Prefix__.armies, army)
    SetupArmy(army)
    for _, kind in ipairs(army.troops) do
        __Prefix__.game.enlarge(army, kind)
    end
end

-- ======== Running the armies ========

-- The army's table, for the game's own functions.
function __Prefix__.Army(name)
    return __Prefix__.game.armyNamed(name) or error("Sandtable: there is no army called " .. name)
end

-- The event is visible in the army's next think.
function __Prefix__.Send(name, event, __Values__)
    local army = __Prefix__.Army(name)
    local receive = army.machine and __Prefix__.machines[army.machine].receive[event]
    if receive then
        receive(army, __Values__)
    end
end

function __Prefix__.IsIn(name, state)
    local army = __Prefix__.Army(name)
    if not (army.machine and __Prefix__.machines[army.machine].parentOf[state]) then
        error("Sandtable: " .. name .. " has no state called " .. state)
    end
    return __Prefix__.machines[army.machine].isIn(army, state)
end

function __Prefix__.given(value, fallback)
    if value == nil then
        return fallback
    end
    return value
end

-- All armies that think in a tick see the same world, so their orders wait until the last has thought.
function __Prefix__.order(army, carryOut, values)
    table.insert(__Prefix__.orders, { army = army, carryOut = carryOut, values = values or {} })
end

-- Takes in leaders that have been trained, and brings losses back once the army has been short for long enough.
function __Prefix__.replenish(army)
    if not IsWeak(army) then
        army.isBuying, army.shortSince = nil, nil
    elseif army.isBuying then
        AI.Entity_ConnectUnemployedLeaderToArmy(army.player, army.id, army.strength)
    end
    if army.respawn and IsWeak(army) then
        army.shortSince = army.shortSince or __Prefix__.now
        if __Prefix__.now - army.shortSince >= army.respawn * 1000 then
            local count = table.getn(army.troops)
            for troop = GetNumberOfLeaders(army), army.strength - 1 do
                __Prefix__.game.enlarge(army, army.troops[troop - math.floor(troop / count) * count + 1])
            end
            army.shortSince = nil
        end
    end
end

function __Prefix__.think(army)
    local machine = __Prefix__.machines[army.machine]
    while army.intervals * machine.interval < __Prefix__.now + 0.5 do
        if army.intervals == 0 then
            machine.start(army)
        end
        army.intervals = army.intervals + 1
        machine.step(army, math.floor((army.intervals - 1) * machine.interval + 0.5))
    end
end

-- Runs in every turn, so that the first think comes at once and not up to a second late.
function __Prefix___Job()
    __Prefix__.orders = {}
    if __Prefix__.now >= __Prefix__.nextSecond then
        __Prefix__.nextSecond = __Prefix__.nextSecond + 1000
        for _, army in ipairs(__Prefix__.armies) do
            __Prefix__.replenish(army)
        end
    end
    for _, army in ipairs(__Prefix__.armies) do
        if army.machine then
            __Prefix__.think(army)
        end
    end
    __Prefix__.now = __Prefix__.now + 100
    for _, order in ipairs(__Prefix__.orders) do
        local values = order.values
        order.carryOut(order.army, __Unpacked__)
    end
    __Prefix__.orders = {}
end

-- ======== Sensors and orders, in the game's terms ========

-- {{library}}
