-- {{about}}
--
-- Paste this into the map's Lua script. Once the map has started, call
--   __Global__.add(unit)          -- or add(unit, { parameter = value })
--   __Global__.addHeroesOf(player)
--   __Global__.send(unit, event, ...)
--   __Global__.remove(unit)
-- Before that, your script may set the fields below.

__Global__ = {
    scale = 128, -- The game's distance for one of Sandtable's.
    places = {}, -- By name: a list of { x = ..., y = ... }. A place has one, a route several.
    units = {}, -- By name: a unit, or false while there is none.
    items = {}, -- By name: an item, or false while there is none.
    host = {}, -- By name: a function(agent, ...) in place of an input, action or built-in. agent.unit is the unit.
}

do
local AI = __Global__
local INTERVAL = __Interval__
local WHOLE_MS, MILLIONTHS_MS = __Milliseconds__, __Millionths__ -- The same, in two parts.
local MOVE, ATTACK, SMART, STOP = 851986, 851983, 851971, 851972

local skills = {
    -- {{skills}}
}

local items = {
    -- {{items}}
}

local kinds = {
    -- {{kinds}}
}

local function makeMachineClass()
-- {{class}}
return __Class__
end
local Machine = makeMachineClass()

local game = {}
local agents = {}
local calls = {} -- The signals of the last think.
local pending = {} -- All agents decide on the same world, so what they do waits until all have thought.
local shared = {}
local timer, firstThinks, group, rect
-- The time of the last tick. The game's reals have 32 bits, too few for a clock, so it counts whole milliseconds.
local clock = { ms = 0, millionths = 500000 }

-- Each export in the map adds its `send`, so that an event reaches a unit whichever machine that runs.
SandtableSenders = SandtableSenders or {}

local function report(problem) print("__Global__: " .. tostring(problem)) end

-- {{library}}

local builtIn = {
    -- {{host}}
}
local function hostOf(agent)
    return setmetatable({}, { __index = function(host, name)
        local method = AI.host[name] or builtIn[name]
        host[name] = function(_, ...) return method(agent, ...) end
        return host[name]
    end })
end

local function think(agent, now)
    local inbox = agent.inbox
    agent.inbox, agent.isNew = {}, false
    if not agent.machine and game.isAlive(agent, agent.unit) then
        agent.machine, agent.thoughtAt = Machine.new(hostOf(agent), agent.parameters), now
        for _, message in ipairs(inbox) do
            agent.machine:send(table.unpack(message, 1, message.n))
        end
    end
    if agent.machine then
        local passed = math.max(0, now - agent.thoughtAt)
        agent.thoughtAt = agent.thoughtAt + passed
        agent.machine:think(passed)
    end
    -- The dead think once more, so that a machine can notice. One that is revived starts afresh.
    if not game.isAlive(agent, agent.unit) then
        -- {{if claims}}
        if agent.machine then agent.machine:retire() end
        -- {{end}}
        agent.machine, agent.attacker, agent.orders, agent.asides = false, nil, {}, {}
    end
end

-- An error in a timer's callback would pass in silence, and keep the other agents from thinking.
local function guarded(action, ...)
    local succeeded, why = pcall(action, ...)
    if not succeeded then
        report(why)
    end
end

local function carryOut()
    local due = pending
    pending = {}
    for _, action in ipairs(due) do
        guarded(action)
    end
    for _, agent in ipairs(agents) do
        guarded(game.giveOrders, agent)
    end
end

local function dropRemoved()
    for index = #agents, 1, -1 do
        if agents[index].isRemoved or GetUnitTypeId(agents[index].unit) == 0 then
            -- {{if claims}}
            if agents[index].machine then agents[index].machine:retire() end
            -- {{end}}
            table.remove(agents, index)
        end
    end
end

local function tick()
    dropRemoved()
    for _, agent in ipairs(agents) do
        guarded(think, agent, clock.ms)
    end
    calls = {}
    carryOut()
end

-- A unit thinks as soon as the script that added it is over, and from then on with all the others.
local function thinkFirst()
    dropRemoved()
    local now = clock.ms + math.floor((INTERVAL - TimerGetRemaining(timer)) * 1000 + 0.5)
    for _, agent in ipairs(agents) do
        if agent.isNew then
            guarded(think, agent, now)
        end
    end
    carryOut()
end

local isTicking = false
local function startTicking()
    isTicking = true
    TimerStart(timer, INTERVAL, true, function()
        clock.ms, clock.millionths = clock.ms + WHOLE_MS, clock.millionths + MILLIONTHS_MS
        if clock.millionths >= 1000000 then
            clock.ms, clock.millionths = clock.ms + 1, clock.millionths - 1000000
        end
        tick()
    end)
    tick()
end

-- {{if attacker}}
-- The game reports a stun as damage of 0, but also a friend's spell.
local function noteAttacker()
    local agent, source = game.agentOf(GetTriggerUnit()), GetEventDamageSource()
    if agent and source and source ~= agent.unit
            and (GetEventDamage() > 0 or IsUnitEnemy(source, GetOwningPlayer(agent.unit))) then
        agent.attacker = source
    end
end

local function watchDamage()
    local trigger = CreateTrigger()
    for player = 0, bj_MAX_PLAYER_SLOTS - 1 do
        TriggerRegisterPlayerUnitEvent(trigger, Player(player), EVENT_PLAYER_UNIT_DAMAGED, nil)
    end
    TriggerAddAction(trigger, noteAttacker)
end

-- {{end}}

function AI.remove(unit)
    local agent = game.agentOf(unit)
    if agent then
        agent.isRemoved = true
    end
end

function AI.add(unit, parameters)
    if not timer then
        timer, group, rect = CreateTimer(), CreateGroup(), Rect(0, 0, 0, 0)
        TimerStart(timer, 0, false, startTicking)
        -- {{if attacker}}
        watchDamage()
        -- {{end}}
    elseif isTicking then
        firstThinks = firstThinks or CreateTimer()
        TimerStart(firstThinks, 0, false, thinkFirst)
    end
    AI.remove(unit)
    RemoveGuardPosition(unit)
    table.insert(agents, {
        unit = unit, parameters = parameters, homePoint = game.pointOf(unit), bookmarks = {}, refusedAt = {},
        isNew = true, orders = {}, asides = {},
        inbox = {}, -- Holds the events that come before the machine starts.
    })
end

function AI.addHeroesOf(player)
    local all = CreateGroup()
    GroupEnumUnitsOfPlayer(all, player, nil)
    for index = 0, BlzGroupGetSize(all) - 1 do
        local unit = BlzGroupUnitAt(all, index)
        if unit and IsUnitType(unit, UNIT_TYPE_HERO) and not IsUnitIllusion(unit) then
            AI.add(unit)
        end
    end
    DestroyGroup(all)
end

function AI.send(unit, event, ...)
    local agent = game.agentOf(unit)
    if agent and agent.machine then
        agent.machine:send(event, ...)
    elseif agent and game.isAlive(agent, unit) then
        table.insert(agent.inbox, table.pack(event, ...))
    end
end
table.insert(SandtableSenders, AI.send)

-- The innermost states that a unit is in.
function AI.statesOf(unit)
    local agent = game.agentOf(unit)
    return agent and agent.machine and agent.machine:active() or {}
end
end
