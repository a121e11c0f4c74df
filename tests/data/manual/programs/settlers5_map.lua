-- $ sandtable export army.sandtable --scenario "Two mines" --to settlers5 -o armies.lua
-- $ lua5.1 settlers5_map.lua $TESTS/data/games/settlers5.lua
local mock = dofile(arg[1])
local export = mock.load("armies.lua", "ST_TwoMines")
for number, name in ipairs(export.scriptNames) do mock.places[name] = number end
mock.world = { leaders = 6, refreshing = 0, radius = 3000, castle = 1, enemies = 0, standing = 1, flags = 0, draw = 0 }
function mock.globals.SetHostile() end

local function mapScript()
-- snippet
end
setfenv(mapScript, mock.globals)()

mock.globals.FirstMapAction()
mock.run(1000)
assert(export.IsIn("NorthGuard", "Defend"))
print("done")
