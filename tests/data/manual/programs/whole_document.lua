-- $ sandtable export monster.sandtable --to lua --all -o behaviour
-- $ lua5.4 whole_document.lua
local love = {}

-- snippet

local entered = {}
function crew.onChange(host, _, to) entered[host.agent.name .. " " .. to] = true end
for _ = 1, 60 * 20 do love.update(1 / 60) end
assert(entered["Monster Attack"] and entered["Monster Flee"])

-- snippet

love.update(1)
assert(monster:isIn("Patrol") or monster:isIn("Attack"))
assert(goblin.agent.name == "Goblin 1")
print("done")
