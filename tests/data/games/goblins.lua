-- Two goblins with the example's monster, for 16 s. The first is worn down and flees; the second wins with half its health.
local Monster, goblins, thinks = ..., {}, 0

for number = 1, 2 do
    local host = {}
    local function fought() return thinks - 5 * number end
    function host.PlayerIsNear() return fought() >= 0 and fought() < 50 end
    function host.PlayerIsDead() return fought() >= 50 end
    function host.OwnHealth() return 100 - fought() * (3 - number) end
    for _, action in ipairs({ "Roam", "Growl", "Strike", "RunAway" }) do host[action] = function() end end
    goblins[number] = Monster.new(host, {}, {
        name = "Goblin " .. number,
        record = print,
        position = function() return { x = 2 + math.min(thinks, 60) / 4, y = 4 * number } end,
    })
end

for _ = 1, 80 do
    thinks = thinks + 1
    for _, goblin in ipairs(goblins) do goblin:think(0.2) end
end
for _, goblin in ipairs(goblins) do goblin:flush() end
