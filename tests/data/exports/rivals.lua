-- Plays the script of tests/codegen/shared_claims_test.cpp with three soldiers and three medics.
local json = require("cjson")
local classes = { [0] = require("Soldier"), require("Medic") }
local claims, wish, value = {}, 9, 0
local spot = {} -- A game may well hand out the same table again and again.
local hosts, agents, shown = {}, {}, {}
for id = 0, 5 do
    hosts[id] = {
        claims = function() return claims end,
        team = function() return id < 4 and "Red" or "Blue" end,
        wish = function() return wish end,
        foe = function() return value > 0 and value or nil end,
        spot = function() spot.x, spot.y = value / 3, 0 return value > 0 and spot or nil end,
    }
    agents[id] = classes[id % 2].new(hosts[id])
end

local function load(id, saved) agents[id] = classes[id % 2].load(hosts[id], json.decode(json.encode(saved))) end

for id, move, nextWish, nextValue in ("SCRIPT"):gmatch("(.)(.)(.)(.)") do
    id, wish, value = tonumber(id), tonumber(nextWish), tonumber(nextValue)
    local saved = agents[id]:save()
    if move == "t" then
        agents[id]:think(1)
    elseif move == "w" then
        claims = {}
        for other = 0, 5 do load(other, agents[other]:save()) end
    else
        agents[id]:retire()
        if move == "n" then agents[id] = classes[id % 2].new(hosts[id]) end
        if move == "l" then load(id, saved) end
    end
    table.insert(shown, agents[id]:active()[1]:sub(1, 1))
end
for id = 0, 5 do agents[id]:retire() end
print(table.concat(shown) .. (next(claims) and " leaks" or ""))
