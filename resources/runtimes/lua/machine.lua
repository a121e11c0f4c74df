local __Class__ = {}
__Class__.__index = __Class__

-- {{tables}}
-- {{if timers}}
local NEVER = -1e16 -- A time so far back that every cooldown is over.
-- {{end}}
-- {{if sines}}
local SINES = { -- Of 0 to 90 degrees, the same in every language.
    -- {{sines}}
}
-- {{end}}

local function refuse(why) error(__Prefix__ .. why, 3) end

-- {{if given}}
local function given(value, fallback)
    if value == nil then return fallback end
    return value
end

-- {{end}}
-- JSON has no infinity, and Lua's JSON libraries keep 14 digits.
local function put(saved, key, value)
    if type(value) == "number" and tonumber(string.format(__SomeDigits__, value)) ~= value and value * 0 == 0 then
        saved.data["exact." .. key] = string.format(__AllDigits__, value)
    end
    saved.data[key] = value ~= value and "NaN" or value == 1 / 0 and "Infinity" or value == -1 / 0 and "-Infinity" or value
end

local function take(saved, key, fallback, isStrict)
    local value, exact = saved.data[key], tonumber(saved.data["exact." .. key] or "")
    if type(fallback) == "number" then value = ({ Infinity = 1 / 0, ["-Infinity"] = -1 / 0, NaN = 0 / 0 })[value] or value end
    if type(value) == "number" and exact and math.abs(value - exact) <= 1e-12 * math.abs(exact) then value = exact end
    if type(value) == type(fallback) then return value end
    return isStrict and refuse("the saved " .. key .. " is absent or damaged") or fallback
end

-- {{if things}}
-- A JSON reader may give more results than the data, which then arrive as converters.
local function converterOf(saved, kind)
    return type(saved.converters) == "table" and saved.converters[kind]
end

-- A copy of a unit's table is not that unit. One table under two keys shows whether the saved game was copied.
local function putThing(saved, key, thing, kind)
    if thing ~= nil and converterOf(saved, kind) then
        thing = converterOf(saved, kind)(thing)
        saved.data["converted." .. kind] = true
    elseif type(thing) == "table" and kind ~= "position" then
        saved.data.original = {}
        saved.data.originalAgain = saved.data.original
    -- {{if coordinates}}
    elseif type(thing) == "table" then
        put(saved, key .. ".x", thing.x)
        put(saved, key .. ".y", thing.y)
    -- {{end}}
    end
    saved.data[key] = thing
end

local function takeThing(saved, key, kind)
    local thing = saved.data[key]
    if thing == nil then
        return nil
    elseif converterOf(saved, kind) then
        return (converterOf(saved, kind)(thing))
    elseif saved.data["converted." .. kind] then
        refuse("the saved " .. key .. " needs the converter for a " .. kind)
    elseif type(thing) == "table" and kind ~= "position" and saved.data.original ~= saved.data.originalAgain then
        refuse("the saved " .. key .. " is a copy of a " .. kind .. "; give save and load a converter for it")
    -- {{if coordinates}}
    elseif type(thing) == "table" and saved.data[key .. ".x"] == thing.x and saved.data[key .. ".y"] == thing.y then
        thing.x, thing.y = take(saved, key .. ".x", thing.x), take(saved, key .. ".y", thing.y) -- With all digits.
    -- {{end}}
    end
    return thing
end

-- {{end}}
-- {{if claims}}
-- The shared table has a list for each value that is claimed, of its holders' teams.
local function claimKey(kind, value)
    if kind == "position" then
        return "Sandtable position " .. string.format(__AllDigits__ .. " " .. __AllDigits__, value.x + 0.0, value.y + 0.0)
    end
    return kind == "text" and "Sandtable text " .. value or value
end

local function countHolders(claims, kind, value, team)
    local count = 0
    for _, holder in ipairs(claims[claimKey(kind, value)] or {}) do
        if team == nil or holder == team then count = count + 1 end
    end
    return count
end

local function addHolder(claims, kind, value, team)
    local key = claimKey(kind, value)
    claims[key] = claims[key] or {}
    table.insert(claims[key], team)
end

local function removeHolder(claims, kind, value, team)
    local key = claimKey(kind, value)
    for index, holder in ipairs(claims[key] or {}) do
        if holder == team then
            table.remove(claims[key], index)
            if not claims[key][1] then claims[key] = nil end
            return
        end
    end
end

-- {{end}}
-- {{if records}}
-- {{recorder}}

-- {{end}}
-- {{functions}}
local function create(host)
    -- {{create}}
end

-- {{if records}}
local function recorderFor(options)
    if not options or not (options.record or options.ring) then return false end
    local since = options.startsAt and math.floor(options.startsAt * 1000 + 0.5) or -1
    local recorder = Recorder.new(options.name or __Name__, options.record, since, options.ring or 0)
    recorder.locate, recorder.nameOf = options.position or false, options.nameOf
    return recorder
end

-- {{end}}
-- Starts the machine, at time 0. `parameters` overrides its parameters by name.
-- {{if records}}
-- `options` are as for record().
-- {{end}}
function __Class__.new(host, __NewParameters__)
    local self = create(host)
    -- {{if records}}
    self.recorder = recorderFor(options)
    -- {{end}}
    for name, value in pairs(parameters or {}) do
        if self.isOverridden[name] == nil then refuse("there is no parameter " .. tostring(name)) end
        self.parameters[name], self.isOverridden[name] = value, true
    end
    -- {{start}}
    return self
end

-- {{if events}}
-- The event is visible in the next think. One that the machine does not know is ignored.
function __Class__:send(event, ...)
    if receive[event] then receive[event](self, ...) end
end

-- {{end}}
function __Class__:get(name)
    -- {{getShared}}
    -- {{if variables}}
    if VARIABLES[name] then return self.variables[name] end
    -- {{end}}
    if self.isOverridden[name] == nil then refuse("there is no variable or parameter " .. tostring(name)) end
    return self.parameters[name]
end

function __Class__:set(name, value)
    -- {{setShared}}
    if self.isOverridden[name] ~= nil then refuse(name .. " is a parameter, which is constant; override it at the start") end
    -- {{if variables}}
    if not VARIABLES[name] then refuse("there is no variable " .. tostring(name)) end
    self.variables[name] = value
    -- {{else}}
    refuse("there is no variable " .. tostring(name))
    -- {{end}}
end

-- {{if not events}}
function __Class__.send() end -- The machine waits for no event.
-- {{end}}
-- {{finished}}
-- {{if flat}}
function __Class__:active() return { self.state } end
-- {{else}}

-- The innermost active states, in document order.
function __Class__:active()
    local names = {}
    for _, state in ipairs(LEAVES) do
        if self:isIn(state) then table.insert(names, state) end
    end
    return names
end
-- {{end}}

-- Plain data for a saved game.
-- {{if things}}
-- `converters` may have the functions `unit`, `army` and `position`, which turn the game's own values into plain data
-- here, and back in load.
-- {{end}}
function __Class__:save(converters)
    local saved = { data = {}, converters = converters }
    -- {{store}}
    return saved.data
end

function __Class__.load(host, data, converters)
    local self, saved = create(host), { data = type(data) == "table" and data or {}, converters = converters }
    -- {{restore}}
    return self
end

-- {{if records}}
-- Ends any log, and with options begins another. `record` is given each line, or else `ring` keeps so many seconds for
-- dump(). `name` tells agents apart, `startsAt` is the game's time in seconds when this machine started, `position`
-- gives where the agent is, and `nameOf` the name of a unit.
function __Class__:record(options)
    if self.recorder then self.recorder:close() end
    self:resumeLog(recorderFor(options) or self.recorder)
end

-- Writes the thinks that are held back. A game that is followed live calls this five times a second.
function __Class__:flush()
    if self.recorder then self.recorder:flush() end
end

function __Class__:dump(write)
    if self.recorder then self.recorder:dump(write) end
end

__Class__.parts = __Parts__

-- Between two thinks: gives a machine of a newer export that goes on where this one is. Use that from then on.
function __Class__:reload(newer)
    if not newer.parts then refuse("only an export with the recorder can be reloaded") end
    local parts, recorder = {}, self.recorder
    for part in newer.parts:gmatch("%S+") do parts[part] = true end
    local saved = { data = parts } -- luacheck: ignore
    self.recorder = false
    -- {{abandon}}
    local data = self:save()
    data.isReload = true
    -- {{if claims}}
    self:retire()
    -- {{end}}
    local machine = newer.load(self.host, data)
    machine.onChange, machine.catchUp = self.onChange, self.catchUp
    machine:resumeLog(recorder)
    return machine
end

function __Class__:resumeLog(recorder)
    self.recorder = recorder
    -- {{join}}
end

-- Gives a function to call now and then. Once after each export to this file, that gives the newer export.
function __Class__.watch(path)
    local changed = Recorder.changesOf(path)
    return function()
        local code = changed()
        return code and assert((loadstring or load)(code, "@" .. path))()
    end
end
-- {{end}}
