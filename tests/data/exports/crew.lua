-- What a game sees of a whole document's export, that of crew.sandtable. The rules are the same in every language.
local game = require("game.init")

local function refuses(why, action, ...)
    local succeeded, message = pcall(action, ...)
    assert(not succeeded and message:find(why, 1, true), why .. ", not " .. tostring(message))
end

local Walker = game.class(game.Host)
function Walker:init(x, y, z) self.at, self.wounds, self.shown = { x = x, y = y, z = z }, 0, {} end
function Walker:position() return self.at end
function Walker:health() return self:maxHealth() - self.wounds end
function Walker:walkTo(goal) self.walksTo = goal end
function Walker:halt() self.walksTo = nil end
function Walker.hit(_, other, damage) other.wounds = other.wounds + damage end
function Walker:showNumber(label, value) self.shown[label] = value end
Walker.showBool, Walker.showUnit, Walker.showPosition = Walker.showNumber, Walker.showNumber, Walker.showNumber

local function added(crew, name, team, x, y, z)
    local host = Walker.new(x, y, z)
    crew:add(host, name, team, game.Kind.Scout)
    return host
end

local function play(crew, seconds, each)
    for _ = 1, seconds * 20 do
        crew:update(0.05)
        for _, host in ipairs(crew.hosts) do
            local left = game.Geometry.distance(host.at, host.walksTo)
            if left > 0 and left < math.huge then
                local to = game.Geometry.moved(host.at, game.Geometry.heading(host.at, host.walksTo), math.min(left, 0.2))
                host.at.x, host.at.y = to.x, to.y
            end
        end
        if each then each() end
    end
end

local function running(host, Machine)
    local machine = Machine.new()
    host:run(machine)
    return machine
end

do -- Wrong names and missing methods.
    local crew, busy = game.Crew.new(), game.Busy.new()
    refuses("Parameters has no fra", function() busy.parameters.fra = 1 end)
    refuses("Variables has no herd", function() return busy.variables.herd end)
    refuses("State has no Rnu", function() return game.Busy.State.Rnu end)
    refuses("State has no run", busy.isIn, busy, "run")
    refuses("add a host to the crew before it runs a machine", running, Walker.new(0, 0), game.Busy)
    refuses("there is no kind Dragon", crew.add, crew, Walker.new(0, 0), "", "Red", "Dragon")
    refuses("the host has no position()", crew.add, crew, game.Host.new(), "", "Red", game.Kind.Scout)
    local host = added(crew, "A", "Red", 0, 0)
    refuses("the crew already has one named A", added, crew, "A", "Red", 0, 0)
    refuses("this host is in a crew already", crew.add, crew, host, "B", "Red", game.Kind.Scout)
    refuses("give the crew a function to spawn units with", game.Crew.new(game.Seed1Scenario.new()).populate,
            game.Crew.new(game.Seed1Scenario.new()))
    refuses("Busy: rounds is shared, so a host has to run", busy.setRounds, busy, 1)
    host:run(busy)
    refuses("this Busy has been run before", host.run, host, busy)
    for _, dt in ipairs({ -1, 0 / 0, math.huge }) do refuses("update needs the seconds", crew.update, crew, dt) end
    refuses("update needs the seconds", crew.update, crew)
    assert(#crew.hosts == 1 and added(crew, "", "Red", 0, 0).agent.name:match("^Scout %d$"))
end

do -- A host's own method wins over a standard word, an order and a preview, and can leave it to the preview.
    local crew = game.Crew.new()
    local tower, foe = added(crew, "Tower", "Red", 0, 0), added(crew, "Foe", "Blue", 50, 0)
    function tower.enemies() return { foe } end
    function tower:attack(other) self.attacks = other end
    running(tower, game.Tower)
    play(crew, 0.05)
    assert(tower.attacks == foe and tower.walksTo == nil)

    local busy = added(crew, "Busy", "Red", 0, 0)
    busy.wounds = 60
    local machine = running(busy, game.Busy)
    function busy.foe() return tower end
    play(crew, 0.05)
    assert(machine:isIn(game.Busy.State.Run))
    function busy:foe() return game.Host.foe(self) end
    play(crew, 0.25)
    assert(not machine:isIn(game.Busy.State.Run))
end

do -- Tasks end on arrival or when the host says, and changes are told by name.
    local crew, changes = game.Crew.new(), {}
    local host = added(crew, "A", "Red", 0, 0)
    local machine = running(host, game.Busy)
    machine.parameters.spot = { x = 2, y = 0 }
    function machine.onChange(from, to) changes[from] = to end
    function host:WaveStatus() return self.hasWaved and game.TaskStatus.succeeded or game.TaskStatus.running end
    play(crew, 5)
    assert(changes.Go == "Greet" and machine:isIn("Greet") and host.at.x > 1.89 and machine:getRounds() == 1)
    host.hasWaved = true
    play(crew, 0.25)
    assert(changes.Greet == "Collect" and not machine:finished())
end

do -- A height is carried along and saved, and what a machine keeps does not move with the game's object.
    local crew = game.Crew.new()
    local listener, maker = added(crew, "A", "Red", 0, 0, 9), added(crew, "B", "Red", 3, 4, 1.5)
    local machine = running(listener, game.Busy)
    maker:makeNoise(5)
    maker.at.x = 100
    play(crew, 0.05)
    local again = game.Crew.new()
    local loaded = running(added(again, "A", "Red", 0, 0), game.Busy)
    local json = require("dkjson")
    again:restore(json.decode(json.encode(crew:save())))
    for _, one in ipairs({ machine, loaded }) do assert(one.variables.heard.x == 3 and one.variables.heard.z == 1.5) end
    assert(listener:distanceTo(machine.variables.heard) == 5)
end

do -- What cannot be loaded, and that only overridden parameters are saved.
    local function fresh()
        local crew = game.Crew.new()
        return crew, running(added(crew, "A", "Red", 0, 0), game.Busy)
    end
    local crew, machine = fresh()
    machine.parameters.far = 0.1 + 0.2
    play(crew, 1)
    local saved = crew:save()
    assert(saved["A/machine/parameters.far:number"] and not saved["A/machine/parameters.hurt:number"])
    refuses("only a crew that has not been updated can load", crew.restore, crew, saved)
    crew, machine = fresh()
    refuses("this is not a saved game", crew.restore, crew, { 1, 2 })
    crew:restore(saved)
    assert(machine.parameters.far == 0.1 + 0.2)
    for key, junk in pairs({ ["A/sight:number"] = "far", ["A/tasks:number"] = "1e9" }) do
        local intact = saved[key]
        saved[key], crew = junk, fresh()
        refuses("the saved " .. key:gsub(":.*", "") .. " is absent or damaged", crew.restore, crew, saved)
        saved[key] = intact
    end
end

do -- One that leaves in the middle of a tick is asked nothing more.
    local crew = game.Crew.new()
    local tower, foe = added(crew, "Tower", "Red", 0, 0), added(crew, "Foe", "Blue", 1, 0)
    running(tower, game.Tower)
    running(foe, game.Tower)
    function tower.hit()
        crew:remove(foe)
        for _, name in ipairs({ "position", "health", "halt", "walkTo", "hit", "showNumber" }) do foe[name] = error end
    end
    play(crew, 1)
    assert(#crew.hosts == 1 and tower.wounds == 0 and tower:locate(foe).x == 1 and not tower:exists("Foe"))
end

do -- A host that has left can come back, also in another crew, and an error of its own does not repeat a blow.
    local crew, later = game.Crew.new(), game.Crew.new()
    local tower, foe = added(crew, "Tower", "Red", 0, 0), added(crew, "Foe", "Blue", 1, 0)
    running(tower, game.Tower)
    function tower:hit(other, damage)
        Walker.hit(self, other, damage)
        self.hit = nil
        error("clumsy")
    end
    refuses("clumsy", play, crew, 1)
    play(crew, 0.2)
    assert(foe.wounds == 9)
    play(crew, 6)
    assert(not tower:exists("Foe"))
    foe.wounds = 0
    crew:remove(foe)
    crew:add(foe, "Foe", "Blue", game.Kind.Scout)
    play(crew, 1)
    assert(#crew.hosts == 2 and tower:exists("Foe") and foe.wounds > 0)
    crew:remove(foe)
    later:add(foe)
    play(crew, 1)
    crew:clear()
    assert(#later.hosts == 1 and foe.agent.isAlive and foe.agent.name == "Agent 1")
end

do -- Loading needs only the names, also before a machine has thought, and counts the waves' units that are there.
    local scenario = game.Seed1Scenario.new()
    scenario:pieceNamed("A").level = 7
    scenario.waves = { game.WavePlan.new(0, { game.WaveGroup.new(game.Kind.Scout, 2, 0, { "Well" }, { "Pond" }) }) }
    local crew = game.Crew.new(scenario)
    function crew.spawn(_, at) return Walker.new(at.x, at.y) end
    crew:update(0)
    crew:populate()
    crew:named("A").agent.machine:sendNoise({ x = 1, y = 2 })
    local again = game.Crew.new(game.Seed1Scenario.new())
    local host = added(again, "A", "Red", 0, 0)
    added(again, "Scout 1", "", 0, 0)
    again:restore(crew:save())
    play(again, 0.05)
    local machine = host.agent.machine
    assert(host:level() == 7 and host:waveUnits() == 1 and machine.variables.heard.y == 2)
    assert(machine.parameters.far ~= 5 and machine.parameters.far == crew:named("A").agent.machine.parameters.far)
end

do -- An action may call the base class's method and then others.
    local crew = game.Crew.new(game.Seed1Scenario.new())
    local host = added(crew, "A", "Red", 0, 0)
    function host:Fetch()
        game.Host.Fetch(self)
        self:Wave()
    end
    running(host, game.Busy).parameters.spot = { x = 100, y = 0 }
    play(crew, 2.5)
    assert(host.agent.order.name == "take")
end

do -- Thinks are spread on request, caught up on within a limit, and wait for their turn.
    local function mostInAFrame(spreads)
        local crew, thinks, most = game.Crew.new(), 0, 0
        crew.spreadsThinks = spreads
        for index = 1, 60 do
            local host = added(crew, "", "Red", index, 0)
            function host.showNumber(_, label) thinks = thinks + (label == "wave" and 1 or 0) end
            running(host, game.Tower)
        end
        local total = 0
        play(crew, 3, function() most, total, thinks = math.max(most, thinks), total + thinks, 0 end)
        assert(total >= 590 and total <= 600)
        return most
    end
    assert(mostInAFrame(false) == 60 and mostInAFrame(true) <= 12)

    local crew, thinks = game.Crew.new(), 0
    local host = added(crew, "A", "Red", 0, 0)
    function host.showNumber(_, label) thinks = thinks + (label == "wave" and 1 or 0) end
    running(host, game.Tower).catchUp = 4
    crew:update(0)
    crew:update(3600.1)
    assert(thinks == 6)
    crew.scenario.turns = true
    local foe = added(crew, "B", "Blue", 1, 0)
    crew:update(1)
    crew:takeTurn(host)
    assert(thinks == 7 and foe.wounds == 9)
    crew:update(1)
    assert(foe.wounds == 9)
end

do -- Wandering keeps near home, and gets about.
    local crew, farthest = game.Crew.new(), 0
    local host = added(crew, "A", "Red", 10, 10)
    host:wander(3)
    play(crew, 60, function() farthest = math.max(farthest, host:distanceTo(host:home())) end)
    assert(farthest > 2 and farthest <= 3)
end

print("done")
