-- A monster fights until the export in the folder "newer" is copied over the game's.
local function changed(from, to) if from ~= "" then print(from .. " > " .. to) end end

local function singleGame()
    local Monster, host = require("monster"), {}
    for _, name in ipairs({ "Roam", "Growl", "Strike", "RunAway", "PlayerIsDead" }) do host[name] = function() end end
    function host:PlayerIsNear() return true end
    function host:OwnHealth() return 100 end
    local machine = Monster.new(host)
    machine.onChange = changed
    return {
        watch = Monster.watch("monster.lua"),
        update = function(dt) machine:update(dt) end,
        reload = function(newer) machine = machine:reload(newer); return machine end,
    }
end

local function wholeGame()
    local behaviour = require("behaviour")
    local Unit = behaviour.class(behaviour.Host)
    function Unit:position() return { x = 0, y = 0 } end
    function Unit:health() return 100 end
    for _, name in ipairs({ "walkTo", "halt", "hit", "message" }) do Unit[name] = function() end end
    local crew = behaviour.Crew.new(behaviour.TheMonsterFleesScenario.new())
    crew.spawn = function() return Unit.new() end
    crew.onChange = function(unit, from, to) if unit.agent.name == "Monster" then changed(from, to) end end
    crew:populate()
    return {
        watch = behaviour.watch(),
        update = function(dt) crew:update(dt) end,
        reload = function(newer) crew:reload(newer); return crew:named("Monster").agent.machine end,
    }
end

local game, frames = love.filesystem.getInfo("monster.lua") and singleGame() or wholeGame(), 0

function love.update(dt)
    frames = frames + 1
    if frames == 50 then
        os.execute("cp -r newer/. older")
        print("exported")
    end
    local newer = game.watch()
    if newer then print("reloaded in " .. game.reload(newer):active()[1]) end
    game.update(dt)
end
