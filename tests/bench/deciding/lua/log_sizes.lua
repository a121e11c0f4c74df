-- Prints the bytes a second of an idle agent's log, and a busy agent's memory with a ring after an hour and after ten minutes.
local Recorded, host, bytes, thinks = dofile("recorded.lua"), {}, 0, 0
for _, name in ipairs({ "PlayerIsNear", "PlayerIsDead", "Roam", "Growl", "Strike" }) do host[name] = function() end end

local idle = Recorded.new(host, nil, { name = "Goblin 100", record = function(line) bytes = bytes + #line + 1 end })
for _ = 1, 60 * 600 do idle:update(1 / 60) end
idle:flush()

function host.PlayerIsNear() return true end
function host.OwnHealth() thinks = thinks + 1; return 30 + thinks % 61 end
collectgarbage()
local before = collectgarbage("count")
local busy, most, early = Recorded.new(host, nil, { ring = 30 }), 0, 0
for second = 1, 3600 do
    busy:update(1)
    collectgarbage()
    most = math.max(most, (collectgarbage("count") - before) * 1024)
    early = second == 600 and most or early
end
print(bytes / 600 .. " " .. most .. " " .. early)
