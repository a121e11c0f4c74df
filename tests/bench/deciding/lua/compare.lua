-- compare.lua EXAMPLE [EXPORT [PEER]]: prints the export's best seconds and its checksum, and then the peer's.

local example = arg[1]

-- Each side loads the loop and the host for itself, so that LuaJIT compiles them for each.
local function side(file)
    return { Machine = dofile(file), host = dofile(example .. "_host.lua"), play = dofile("play.lua"), best = math.huge }
end

local exported, byHand = side(arg[2] or example .. ".lua"), side(arg[3] or example .. "_by_hand.lua")
for _ = 1, jit and 60 or 10 do
    for _, it in ipairs({ exported, byHand }) do
        it.best = math.min(it.best, it.play(it.Machine, it.host))
    end
end
print(string.format("%.6f %.0f %.6f %.0f", exported.best, exported.host.sum, byHand.best, byHand.host.sum))
