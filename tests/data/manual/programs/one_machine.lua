-- $ sandtable export monster.sandtable --to lua -o monster.lua
-- $ lua5.4 one_machine.lua
local love = {}

-- snippet

for _ = 1, 60 * 8 do love.update(1 / 60) end
assert(machine:isIn("Flee"))
print("done")
