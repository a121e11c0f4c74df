-- $ sandtable export gunner.sandtable --to lua -o gunner.lua
-- $ lua5.4 claims_and_saves.lua
local Gunner = require("gunner")
local units = { [7] = { id = 7 } }

local Host = {}
function Host:Intruder() return units[7] end

-- snippet

local function newHost()
    local host = setmetatable({ body = { team = "Red" } }, { __index = Host })
    host.machine = Gunner.new(host)
    host.machine:think(0.1)
    return host
end

local first, host = newHost(), newHost()
assert(first.machine:isIn("Fire") and host.machine:isIn("Wait"))
first:die()
host.machine:think(0.1)
assert(host.machine:isIn("Fire"))
local machine = host.machine

-- snippet

assert(loaded:isIn("Fire") and loaded:get("foe") == units[7])
print("done")
