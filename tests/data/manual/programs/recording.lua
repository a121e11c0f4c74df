-- $ sandtable export monster.sandtable --to lua --record -o monster.lua
-- $ lua5.4 recording.lua
-- $ sandtable replay monster.sandtable --log game.sandlog --agent "Goblin 1"
local Monster, love, host = require("monster"), {}, {}
function host:PlayerIsNear() return true end
function host:PlayerIsDead() return false end
function host:OwnHealth() return 30 end
for _, action in ipairs({ "Roam", "Growl", "Strike", "RunAway" }) do host[action] = function() end end

-- snippet

for _ = 1, 60 do love.update(1 / 60) end
assert(machine:isIn("Attack"))
assert(io.open("game.sandlog"):read("a"):find('"Patrol","Attack"', 1, true))
machine:record()
file:close()

-- snippet

reloadIfChanged()
local edited, count = io.open("monster.lua"):read("a"):gsub("< 25", "< 40")
assert(count > 0)
assert(io.open("monster.lua", "w"):write(edited):close())
for _ = 1, 3 do reloadIfChanged() end
machine:think(0.2)
assert(machine:isIn("Flee"))
print("done")
