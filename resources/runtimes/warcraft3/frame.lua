-- {{about}}
--
-- Paste this into the map's Lua script. Once the map has started, call
--   __Global__.add(unit)          -- or add(unit, { parameter = value })
--   __Global__.addHeroesOf(player)
--   __Global__.send(unit, event, ...)
--   __Global__.remove(unit)
-- Before that, your script may set the three fields below.

__Global__ = {
    scale = 128, -- The game's distance for one of Sandtable's.
    places = {}, -- By name: a list of { x = ..., y = ... }. A place has one, a route several.
    host = {}, -- By name: a function(agent, ...) in place of an input, action or built-in. agent.unit is the unit.
}

do
local AI = __Global__
local INTERVAL = __Interval__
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

-- The game's numbers have 32 bits, so the time is worked out afresh and not added up.
local function think(agent, untilTick)
    local inbox = agent.inbox
    agent.inbox = false
    if not agent.machine and game.isAlive(agent, agent.unit) then
        agent.machine = Machine.new(hostOf(agent), agent.parameters)
        agent.firstWait, agent.ticks, agent.clock = untilTick, 0, 0
        for _, message in ipairs(inbox or {}) do
            agent.machine:send(table.unpack(message, 1, message.n))
        end
        agent.machine:think(0)
    elseif agent.machine then
        local before = agent.clock
        agent.clock, agent.ticks = agent.firstWait + agent.ticks * INTERVAL, agent.ticks + 1
        agent.machine:think(agent.clock - before)
    end
    -- The dead think once more, so that a machine can notice. One that is revived starts afresh.
    if not game.isAlive(agent, agent.unit) then
        -- {{if claims}}
        if agent.machine then agent.machine:retire() end
        -- {{end}}
        agent.machine = false
    end
end

-- An order that is being carried out is not given again, which would break off the blow or the spell.
local function giveOrder(agent)
    local order, last = agent.nextOrder, agent.lastOrder
    agent.nextOrder = false
    if not order or (last and GetUnitCurrentOrder(agent.unit) == order.id and last.id == order.id
            and last.target == order.target and last.x == order.x and last.y == order.y) then
        return
    end
    agent.lastOrder = order
    if order.target then
        IssueTargetOrderById(agent.unit, order.id, order.target)
    elseif order.x then
        IssuePointOrderById(agent.unit, order.id, order.x, order.y)
    else
        IssueImmediateOrderById(agent.unit, order.id)
    end
end

-- An error in a timer's callback would pass in silence, and keep the other agents from thinking.
local function guarded(action, ...)
    local succeeded, why = pcall(action, ...)
    if not succeeded then
        print("__Global__: " .. tostring(why))
    end
end

local function carryOut()
    local due = pending
    pending = {}
    for _, action in ipairs(due) do
        guarded(action)
    end
    for _, agent in ipairs(agents) do
        guarded(giveOrder, agent)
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
        guarded(think, agent, INTERVAL)
    end
    calls = {}
    carryOut()
end

-- A unit thinks as soon as the script that added it is over, and from then on with all the others.
local function thinkFirst()
    dropRemoved()
    local untilTick = TimerGetRemaining(timer)
    for _, agent in ipairs(agents) do
        if agent.inbox then
            guarded(think, agent, untilTick)
        end
    end
    carryOut()
end

local isTicking = false
local function startTicking()
    isTicking = true
    TimerStart(timer, INTERVAL, true, tick)
    tick()
end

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
    elseif isTicking then
        firstThinks = firstThinks or CreateTimer()
        TimerStart(firstThinks, 0, false, thinkFirst)
    end
    AI.remove(unit)
    RemoveGuardPosition(unit)
    table.insert(agents, {
        unit = unit, parameters = parameters, homePoint = game.pointOf(unit), bookmarks = {},
        inbox = {}, -- Holds the events that come before the first think, and is false from then on.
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
    elseif agent and agent.inbox then
        table.insert(agent.inbox, table.pack(event, ...))
    end
end

-- The innermost states that a unit is in.
function AI.statesOf(unit)
    local agent = game.agentOf(unit)
    return agent and agent.machine and agent.machine:active() or {}
end
end
