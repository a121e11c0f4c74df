local behaviour = require("behaviour")

-- One object for each unit. `agent` is what the crew keeps about it.
local Unit = behaviour.class(behaviour.Host)
function Unit:init(at) self.x, self.y, self.wounds = at.x, at.y, 0 end
function Unit:position() return { x = self.x, y = self.y } end
function Unit:health() return self:maxHealth() - self.wounds end
function Unit:walkTo(goal) self.destination = goal end
function Unit:halt() self.destination = nil end
function Unit:hit(other, damage) other.wounds = other.wounds + damage end
function Unit:Growl() print(self.agent.name .. " growls") end -- instead of the action's preview

function Unit:move(dt)
    if not self.destination then return end
    local share = math.min(1, self.agent.stats.speed * dt / math.max(self:distanceTo(self.destination), 1e-9))
    self.x, self.y = self.x + (self.destination.x - self.x) * share, self.y + (self.destination.y - self.y) * share
end

local crew

function love.load()
    crew = behaviour.Crew.new(behaviour.TheMonsterFleesScenario.new())
    crew.spawn = function(_, at) return Unit.new(at) end
    crew.onChange = function(unit, from, to) print(unit.agent.name .. ": " .. from .. " > " .. to) end
    crew:populate()
    if love.filesystem.getInfo("save.lua") then
        local saved = love.filesystem.load("save.lua")()
        for _, unit in ipairs(crew.hosts) do unit.x, unit.y, unit.wounds = unpack(saved.units[unit.agent.name]) end
        crew:restore(saved.crew)
    end
end

function love.update(dt)
    for _, unit in ipairs(crew.hosts) do unit:move(dt) end
    crew:update(dt)
end

-- The crew saves the machines, as a table of texts. The game saves its own units.
function love.quit()
    local lines = { "return { units = {" }
    for _, unit in ipairs(crew.hosts) do
        lines[#lines + 1] = ("[%q] = { %.17g, %.17g, %.17g },"):format(unit.agent.name, unit.x, unit.y, unit.wounds)
    end
    lines[#lines + 1] = "}, crew = {"
    for key, value in pairs(crew:save()) do lines[#lines + 1] = ("[%q] = %q,"):format(key, value) end
    assert(love.filesystem.write("save.lua", table.concat(lines, "\n") .. "} }"))
end
