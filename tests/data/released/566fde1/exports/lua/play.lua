-- lua play.lua self-test | write FILE | read FILE
local mode, file = ...
local names = { "guard", "villager", "sentry" }
local frame, isQuiet = 0, false

local function say(...)
    if not isQuiet then print(table.concat({ frame, ... }, " ")) end
end

local function whole(number) return string.format("%d", math.floor(number * 1000 + 0.5)) end

local function hostOf(name)
    local host = require(name .. "_host").new()
    if name == "sentry" then
        function host:crowd() return { 1, 2, 3 } end
        function host:distanceTo(unit) return math.floor(frame / 40) * unit * 3 % 7 + unit end
        function host:place() return { x = 7, y = 9 } end
        function host:random() return frame % 8 / 8 end
        function host:report(what, how, amount, who, where)
            say(what, how, whole(amount), whole(who or 0), where and whole(where.x + where.y) or "nowhere")
        end
    end
    return host
end

local function play(machine, first, last)
    local before
    for now = first, last do
        frame = now
        machine:update(0.125)
        local states = table.concat(machine:active(), ",")
        if states ~= before then say(states) end
        before = states
        if frame == 190 or frame == 300 then machine:send("noise", { x = 1, y = 2 }) end
        if frame == 30 or frame == 195 or frame == 203 or frame == 300 then
            machine:send("hit", frame / 10, 2 + frame % 2, { x = frame / 4, y = 0.5 })
        end
    end
end

local function library() return file:match("(%a+)%.json$") end

local function encode(saves)
    if library() then return require(library()).encode(saves) end
    local lines = {}
    for key, value in pairs(saves) do
        local code = type(value) == "table" and encode(value) or type(value) == "boolean" and tostring(value)
            or string.format(type(value) == "number" and "%.17g" or "%q", value)
        table.insert(lines, string.format("[%q] = %s,\n", key, code))
    end
    table.sort(lines)
    return "{\n" .. table.concat(lines) .. "}"
end

local saves = {}
if mode == "read" then
    saves = library() and require(library()).decode(io.open(file):read("*a")) or dofile(file)
end
for _, name in ipairs(names) do
    local Machine, host = require(name), hostOf(name)
    if mode == "self-test" then
        assert(require(name .. "_test")(Machine) == 100)
        Machine.new(require(name .. "_host").new()):update(1)
        print(name .. " passes")
    elseif mode == "read" then
        play(Machine.load(host, saves[name]), 204, 400)
    else
        frame, isQuiet = 0, true
        local machine = Machine.new(host, name == "sentry" and { reach = 6 } or nil)
        play(machine, 1, 203)
        saves[name], isQuiet = machine:save(), false
        play(machine, 204, 400)
    end
end
if mode == "write" then
    local out = assert(io.open(file, "w"))
    out:write(library() and "" or "return ", encode(saves), "\n")
    out:close()
end
