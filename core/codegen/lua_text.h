#pragma once

/// The parts of the Lua export that are the same for every machine.
namespace sandtable::codegen {

inline constexpr auto luaClass = R"lua(local $Class$ = {}
$Class$.__index = $Class$

local NEVER = -1e16 -- A time so far back that every cooldown is over.

$stateTables$
local isVariable = {
    $variables$
}
local states = {} -- Each state's functions.
for _, name in ipairs(stateNames) do
    states[name] = {}
end
local read = {} -- These ask the host at most once in a think.
local receive = {} -- These take events.
$shareTable$
local $helpers$

$states$
-- ==== How it runs ====

function given(value, fallback)
    if value == nil then
        return fallback
    end
    return value
end

function refuse(why)
    error($name$ .. ": " .. why, 3)
end

-- JSON has no infinity, and Lua's JSON libraries keep 14 digits.
local unusualNumbers = { Infinity = math.huge, ["-Infinity"] = -math.huge, NaN = 0 / 0 }

function put(saved, key, value, zero)
    value = given(value, zero)
    if zero == false then
        value = not not value
    elseif value ~= value then
        value = "NaN"
    elseif value == math.huge or value == -math.huge then
        value = value > 0 and "Infinity" or "-Infinity"
    elseif type(value) == "number" and tonumber(string.format($someDigits$, value)) ~= value then
        saved.data["exact." .. key] = string.format($allDigits$, value)
    end
    saved.data[key] = value
end

function take(saved, key, fallback, isStrict)
    local value, exact = saved.data[key], tonumber(saved.data["exact." .. key] or "")
    if type(fallback) == "number" and type(value) == "string" then
        value = unusualNumbers[value]
    elseif type(value) == "number" and exact and math.abs(value - exact) <= 1e-12 * math.abs(exact) then
        value = exact
    end
    if type(value) == type(fallback) then
        return value
    elseif isStrict then
        refuse("the saved " .. key .. " is absent or damaged")
    end
    return fallback
end

function run(self, state, verb)
    local action = states[state][verb]
    if action then
        action(self)
    end
end

$support$
$functions$
-- ==== The interface ====

local function create(host)
    local self = setmetatable({
        host = host,
        $fields$
    }, $Class$)
    $defaults$
    return self
end

-- Starts the machine, at time 0. `parameters` overrides its parameters by name.
function $Class$.new(host, parameters)
    local self = create(host)
    for name, value in pairs(parameters or {}) do
        if self.isOverridden[name] == nil then
            refuse("there is no parameter " .. tostring(name))
        end
        self.parameters[name], self.isOverridden[name] = value, true
    end
    start(self)
    return self
end

$public$
-- The event is visible in the next think. One that the machine does not know is ignored.
function $Class$:send(event, ...)
    if receive[event] then
        receive[event](self, ...)
    end
end

function $Class$:get(name)
    $getShared$
    if isVariable[name] then
        return self.variables[name]
    elseif self.isOverridden[name] == nil then
        refuse("there is no variable or parameter " .. tostring(name))
    end
    return self.parameters[name]
end

function $Class$:set(name, value)
    $setShared$
    if self.isOverridden[name] ~= nil then
        refuse(name .. " is a parameter, which is constant; override it at the start")
    elseif not isVariable[name] then
        refuse("there is no variable " .. tostring(name))
    end
    self.variables[name] = value
end

function $Class$:isIn(state)
    if not states[state] then
        refuse("there is no state " .. tostring(state))
    end
    return self.isActive[state]
end

-- The innermost active states, in document order.
function $Class$:active()
    local names = {}
    for _, state in ipairs(stateNames) do
        if self.isActive[state] and self.activeChild[state] == "" then
            table.insert(names, state)
        end
    end
    return names
end

-- A JSON reader may give more results than the data, which then arrive as converters.
local function tableOrEmpty(value)
    return type(value) == "table" and value or {}
end

-- Plain data for a saved game. `converters` may have the functions `unit`, `army` and `position`, which turn the
-- game's own values into plain data here, and back in load.
function $Class$:save(converters)
    local data = {}
    store(self, { data = data, converters = tableOrEmpty(converters) })
    return data
end

function $Class$.load(host, saved, converters)
    local self = create(host)
    restore(self, { data = tableOrEmpty(saved), converters = tableOrEmpty(converters) })
    return self
end
)lua";

inline constexpr auto luaFireChosen = R"lua(-- Deciding has no side effects, so what it chose fires afterwards.
function fireChosen(self)
    while self.chosen[1] do
        table.remove(self.chosen, 1)(self)
    end
end

)lua";

inline constexpr auto luaThingSaving =
    R"lua(-- A copy of a unit's table is not that unit. One table under two keys shows whether the saved game was copied.
function putThing(saved, key, thing, kind)
    if thing ~= nil and saved.converters[kind] then
        thing = saved.converters[kind](thing)
        saved.data["converted." .. kind] = true
    elseif type(thing) == "table" and kind ~= "position" then
        saved.data.original = {}
        saved.data.originalAgain = saved.data.original
    end
    saved.data[key] = thing
end

function takeThing(saved, key, kind)
    local thing = saved.data[key]
    if thing == nil then
        return nil
    elseif saved.converters[kind] then
        return (saved.converters[kind](thing))
    elseif saved.data["converted." .. kind] then
        refuse("the saved " .. key .. " needs the converter for a " .. kind)
    elseif type(thing) == "table" and kind ~= "position" and saved.data.original ~= saved.data.originalAgain then
        refuse("the saved " .. key .. " is a copy of a " .. kind .. "; give save and load a converter for it")
    end
    return thing
end

)lua";

} // namespace sandtable::codegen
