-- The interface of a Lua export. Patched is Parts with 100 added to its parameters' defaults.
local Parts, Patched, First = require("parts"), require("patched"), require("first")
local json = require("dkjson")

local kept = {}
local host = {
    getShared = function(_, name) return kept[name] end,
    setShared = function(_, name, value, scope) kept[name], kept.scope = value, scope end,
    place = function() return { x = 7, y = 9 } end,
    health = function() return 1 end,
    maxHealth = function() return 4 end,
}

local function copy(saved) return json.decode(json.encode(saved)) end

local function refuses(why, action, ...)
    local succeeded, message = pcall(action, ...)
    assert(not succeeded and message:find(why, 1, true), why)
end

do -- Parameters, variables and events.
    local m = Parts.new(host, { step = 10 })
    assert(m:get("pool") == 7 and m:get("foe") == nil)
    m:set("n", 1); m:set("pool", 100); m:send("add", 2); m:send("unheard of"); m:think(0)
    m:send("add")
    m = Parts.load(host, copy(m:save()))
    m:update(0.1)
    assert(m:get("n") == 241 and m:get("step") == 10 and m:get("pool") == 100 and kept.scope == "team")
    assert(m:get("share") == 0.25 and m:isIn("Count") and not m:isIn("Unused"))
    refuses("Parts: step is a parameter", m.set, m, "step", 1)
    refuses("Parts: there is no variable m", m.set, m, "m", 1)
    refuses("Parts: there is no variable or parameter m", m.get, m, "m")
    refuses("Parts: there is no state count", m.isIn, m, "count")
    refuses("Parts: there is no parameter stpe", Parts.new, host, { stpe = 1 })
end

do -- Changes of state, the end, and the limit on catching up.
    local journey, first, changes = require("journey").new({}), First.new({}), ""
    function journey.onChange(from, to) changes = changes .. from .. ">" .. to .. " " end
    first.onChange = journey.onChange
    journey:update(1.5)
    assert(not journey:finished())
    journey:update(5)
    first:update(5)
    assert(changes == "Out>Left Out>Near Near>Far Left>End Far>End A>B " and journey:finished() and not first:finished(), changes)
    local m = Parts.new(host)
    m.catchUp = 3
    m:update(60)
    assert(m:get("ticks") == 4)
end

do -- The clock.
    local first = First.new({})
    first:update(1 / 60)
    assert(first:active()[1] == "B")
    for _, rate in ipairs({ 60, 144, 7, 1 }) do
        local m = Parts.new(host)
        for _ = 1, 600 * rate do m:update(1 / rate) end
        assert(m:get("ticks") == 6001 and m:get("at") == 600)
    end
    local m = Parts.new(host)
    m:update(0.07)
    m = Parts.load(host, copy(m:save()))
    m:update(0.02)
    assert(m:get("ticks") == 1)
    m:update(0.02)
    assert(m:get("ticks") == 2 and m:get("at") == 0.1)
    m:update(1e6 + 0.05)
    assert(m:get("ticks") < 1010 and m:get("at") == 1000000.1)
    m:update(math.huge)
    assert(m:get("ticks") < 2020)
end

do -- Numbers survive JSON, and one that the game changes stands.
    local m = Parts.new(host)
    for _, number in ipairs({ math.huge, -math.huge, 0.1 + 0.2, 1e-7 / 3, 1e300, 2 ^ 53 - 1 }) do
        m:set("n", number)
        assert(Parts.load(host, copy(m:save())):get("n") == number)
    end
    local saved = m:save()
    saved["variables.n"] = 5
    assert(Parts.load(host, saved):get("n") == 5)
end

do -- Only overrides are saved, and they stay overrides. A save without a layout holds all parameters.
    local m = Patched.load(host, copy(Parts.new(host, { step = 1 }):save()))
    assert(m:get("step") == 1 and m:get("rate") == 102)
    local saved = m:save()
    assert(saved["parameters.step"] == 1 and not (saved["parameters.rate"] or saved["parameters.corner"] or saved["parameters.post"]))
    saved.layout, saved.machine, saved["parameters.rate"] = nil, nil, 2
    assert(Patched.load(host, Parts.load(host, saved):save()):get("rate") == 2)
    assert(Parts.load(host, copy(Parts.new(host, { post = { x = 3, y = 4 } }):save())):get("post").x == 3)
end

do -- What cannot be loaded.
    refuses("this is not a saved game", Parts.load, host, nil)
    refuses("this is not a saved game", Parts.load, host, json.encode(Parts.new(host):save()))
    refuses("another machine's", Parts.load, host, First.new({}):save())
    local saved = Parts.new(host):save()
    saved["variables.n"] = "five"
    refuses("the saved variables.n is absent or damaged", Parts.load, host, saved)
    saved["variables.n"] = nil
    refuses("the saved variables.n is absent or damaged", Parts.load, host, saved)
end

do -- The game's own units and positions.
    local goblin = { id = 3 }
    local m = Parts.new(host)
    m:set("foe", goblin); m:set("spot", { x = 1, y = 2 })
    assert(Parts.load(host, m:save()):get("foe") == goblin)
    refuses("variables.foe is a copy of a unit", Parts.load, host, copy(m:save()))
    local saved = copy(m:save({ unit = function(unit) return unit.id end, position = function(at) return at.x end }))
    m = Parts.load(host, saved, { unit = function(id) return id == 3 and goblin end, position = function(x) return { x = -x } end })
    assert(m:get("foe") == goblin and m:get("spot").x == -1 and m:get("post").x == 7)
    refuses("needs the converter for a unit", Parts.load, host, saved)
end

print("done")
