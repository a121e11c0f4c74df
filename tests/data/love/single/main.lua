local Monster = require("monster")

-- A knight walks up to the monster, and they trade blows until it runs.
local world = { distance = 10, health = 100 }

local host = {}
function host:PlayerIsNear() return world.distance < 6 end
function host:PlayerIsDead() return false end
function host:OwnHealth() return world.health end
function host:Roam() world.distance = world.distance - 0.5 end
function host:Growl() print("Monster growls") end
function host:Strike() world.health = world.health - 5 end
function host:RunAway() end

local machine

function love.load()
    if love.filesystem.getInfo("save.lua") then
        local saved = love.filesystem.load("save.lua")()
        world = saved.world
        machine = Monster.load(host, saved.machine)
    else
        machine = Monster.new(host)
    end
end

function love.update(dt)
    local before = machine:active()[1]
    machine:update(dt)
    if not machine:isIn(before) then print("Monster: " .. before .. " > " .. machine:active()[1]) end
end

local function written(flat)
    local fields = {}
    for key, value in pairs(flat) do
        fields[#fields + 1] = ("[%q] = %s"):format(key, type(value) == "string" and ("%q"):format(value) or tostring(value))
    end
    return "{ " .. table.concat(fields, ", ") .. " }"
end

function love.quit()
    assert(love.filesystem.write("save.lua", ("return { world = %s, machine = %s }"):format(written(world), written(machine:save()))))
end
