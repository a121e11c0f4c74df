-- A stand-in for The Settlers 5, run by Lua 5.1: the library of Lua 5.0, the game's functions that an export calls,
-- and its way of saving. `world` is what the sensors report, `calls` is what the script has asked of its armies, and
-- `players` is how each player is set up.
local mock = { world = {}, calls = {}, places = {}, players = {}, anchors = {} }

debug.setmetatable("", nil)

local function only(library, names)
    local kept = {}
    for name in string.gmatch(names, "%S+") do
        kept[name] = library[name]
    end
    return kept
end

local function log(...)
    table.insert(mock.calls, table.concat({ ... }, " "))
end

local function slot(army)
    return army.player .. "/" .. army.id
end

-- "Bow1-2" stands for Bow1 and Bow2. Any other name is nil, as in the game.
local function names(prefix, list)
    local values = {}
    for word in string.gmatch(list, "%S+") do
        local stem, last = string.match(word, "^(.*)1%-(%d)$")
        for tier = 1, tonumber(last) or 1 do
            local name = stem and stem .. tier or word
            values[name] = prefix .. name
        end
    end
    return values
end

-- Places are 10000 apart on a line, so a coordinate tells which one is meant.
local function placeAt(x)
    return math.floor(x / 10000)
end

local function leaders(_, id)
    return (mock.world.leaders + id) % 9
end

local function count(army)
    return leaders(army.player, army.id)
end

local function order(name)
    return function(army) log(slot(army), name) end
end

local game = only(_G, "assert error ipairs next pairs tonumber tostring type unpack")
game.math = only(math, "abs ceil floor max min mod sqrt")
game.string = only(string, "find format gfind gsub len lower sub upper")
game.table = only(table, "concat getn insert remove")
game.mock = mock
game.LOW_EXPERIENCE = 0
game.Entities = names("Entities.", [[
    PU_LeaderSword1-4 PU_LeaderPoleArm1-4 PU_LeaderBow1-4 PU_LeaderCavalry1-2 PU_LeaderHeavyCavalry1-2 PU_LeaderRifle1-2
    PV_Cannon1-4 CU_BanditLeaderSword1-2 CU_BanditLeaderBow1 CU_Barbarian_LeaderClub1-2 CU_BlackKnight_LeaderMace1-2
]])
game.UpgradeCategories = names("UpgradeCategories.", [[
    LeaderSword LeaderPoleArm LeaderBow LeaderCavalry LeaderHeavyCavalry LeaderRifle LeaderBandit LeaderBanditBow
    LeaderBarbarian BlackKnightLeaderMace1
]])
game.ResourceType = names("", "Gold GoldRaw Clay ClayRaw Wood WoodRaw Stone StoneRaw Iron IronRaw Sulfur SulfurRaw")
game.Advance, game.Defend, game.FrontalAttack = order("advance"), order("defend"), order("frontalAttack")
game.GetNumberOfLeaders = count

function game.HasFullStrength(army) return count(army) >= army.strength end
function game.IsWeak(army) return count(army) < army.strength end
function game.IsVeryWeak(army) return count(army) < army.strength / 3 end
function game.GetClosestEntity() return mock.world.enemies > 0 and 7 or 0 end
function game.GetEntityId(name) return 1000 + mock.places[name] end
function game.Message(text) log("message", text) end
function game.StartSimpleJob(name) mock.job, mock.tick = name, 1000 end
function game.StartSimpleHiResJob(name) mock.job, mock.tick = name, 100 end

function game.IsDead(thing)
    if type(thing) == "table" then
        return count(thing) == 0
    end
    return type(thing) == "string" and (not mock.places[thing] or (thing == "Castle" and mock.world.castle == 0))
end

function game.GetPosition(thing)
    assert(type(thing) ~= "table", "the game takes any table for an army")
    return { X = 10000 * (type(thing) == "string" and mock.places[thing] or mock.world.standing), Y = 0 }
end

function game.SetupArmy(army)
    assert(army.id >= 0 and army.id <= 9 and army.position.X and army.rodeLength)
    assert(mock.players[army.player].hasAi, "armies belong to the player's AI, which is off")
    mock.anchors[slot(army)] = army.position
    log(slot(army), "setup", placeAt(army.position.X), army.rodeLength, army.beAgressive ~= nil and "aggressive" or nil)
end

function game.EnlargeArmy(army, troop)
    log(slot(army), "enlarge", assert(troop.leaderType, "no such entity"), troop.maxNumberOfSoldiers, placeAt(troop.position.X))
end

function game.Redeploy(army, position, radius)
    mock.anchors[slot(army)] = position
    log(slot(army), "redeploy", placeAt(position.X), radius)
end

function game.Retreat(army, radius)
    mock.anchors[slot(army)] = army.position
    log(slot(army), "retreat", radius)
end

-- It copies the anchor, wherever the troops are.
function game.Synchronize(army, other)
    game.Redeploy(other, mock.anchors[slot(army)], army.rodeLength)
end

-- Rebuilding and construction are switched off unless they are asked for.
function game.SetupPlayerAi(player, description)
    local own, given = mock.players[player], description.resources
    own.hasAi, own.paysLeaders, own.builds = true, false, description.rebuild ~= nil
    if given then
        game.AI.Player_SetResources(player, given.gold, given.clay, given.iron, given.sulfur, given.stone, given.wood)
    end
end

function game.MapEditor_SetupAI(player, strength)
    game.SetupPlayerAi(player, { rebuild = {}, resources = { gold = 500 * strength } })
    game.MapEditor_Armies = game.MapEditor_Armies or {}
    game.MapEditor_Armies[player] = {}
    for id = 1, 2 * strength do
        game.MapEditor_Armies[player][id] = { player = player, id = id }
    end
end

-- Leader 100 * (id + 1) + n is the nth of the army with that id.
game.Logic = {
    GetRandom = function(limit) return math.floor(mock.world.draw / 64 * limit) end,
    GetPlayersGlobalResource = function(player, resource) return mock.players[player].stock[resource] or 0 end,
    SetPlayerPaysLeaderFlag = function(player, flag) mock.players[player].paysLeaders = flag == 1 end,
    UpgradeSettlerCategory = function(category, player) log(player, "upgrade", (assert(category, "no such category"))) end,
    GetNumberOfLeader = function(player) return leaders(player, 0) + leaders(player, 1) + leaders(player, 2) end,
    GetNextLeader = function(player, before)
        for id = 0, 2 do
            for number = 1, leaders(player, id) do
                if 100 * (id + 1) + number > before then
                    return 100 * (id + 1) + number
                end
            end
        end
        return 0
    end,
}

game.AI = {
    Player_EnableAi = function(player) mock.players[player].hasAi = true end,
    Player_SetResources = function(player, gold, clay, iron, sulfur, stone, wood)
        mock.players[player].stock = { Gold = gold, Clay = clay, Iron = iron, Sulfur = sulfur, Stone = stone, Wood = wood }
    end,
    Army_GetPosition = function(player, id)
        local anchor = mock.anchors[player .. "/" .. id]
        return anchor.X, anchor.Y
    end,
    Army_GetAnchorRodeLength = function() return mock.world.radius end,
    Army_IsRefreshing = function() return mock.world.refreshing == 1 end,
    Army_SetAnchorRodeLength = function(player, id, radius) log(player .. "/" .. id, "setRadius", radius) end,
    Army_BuyLeader = function(player, id, category) log(player .. "/" .. id, "buyTroop", (assert(category, "no such kind"))) end,
    Army_SearchClosestEnemy = function(_, _, x, _, range)
        assert(type(range) == "number")
        return mock.bit(mock.world.enemies, placeAt(x)) and 7 or 0
    end,
    Entity_GetConnectedArmy = function(leader) return math.floor(leader / 100) - 1 end,
    Entity_ConnectUnemployedLeaderToArmy = function() mock.connects = (mock.connects or 0) + 1 end,
}

function mock.bit(bits, index)
    return math.floor(bits / 2 ^ index) % 2 == 1
end

local function newGlobals()
    return setmetatable({}, {
        __index = function(_, name)
            assert(game[name] or name == "MapEditor_Armies", "the game has no " .. name)
            return game[name]
        end,
    })
end

local script

-- Runs the map script, and gives its one global table.
function mock.load(file, name)
    script = script or assert(loadfile(file))
    mock.globals, mock.name, mock.calls = newGlobals(), name, {}
    for player = 1, 8 do
        mock.players[player] = { hasAi = false, paysLeaders = true, builds = false, stock = {} }
    end
    setfenv(script, mock.globals)()
    for global in pairs(mock.globals) do
        assert(global == name or global == name .. "_Job", "sets the global " .. global)
    end
    return mock.globals[name]
end

function mock.describe(player)
    local own = mock.players[player]
    log(player, own.hasAi and "AI" or "no AI", own.paysLeaders and "pays" or "free", own.builds and "builds" or "idle",
        own.stock.Gold or 0, own.stock.Sulfur or 0)
end

function mock.run(milliseconds)
    for _ = 1, milliseconds / mock.tick do
        assert(not mock.globals[mock.job](), "the job ended")
    end
end

-- Copies the globals as a saved game does, and fails on whatever that would lose or crash on.
function mock.saveAndLoad()
    local globals, copies = newGlobals(), {}
    local function copy(value)
        if type(value) == "function" then
            local bytecode = string.dump(value)
            assert(not debug.getupvalue(value, 1), "a function has upvalues")
            assert(string.len(bytecode) < 16000, "a function is too large")
            return setfenv(loadstring(bytecode), globals)
        elseif type(value) ~= "table" then
            return value
        elseif not copies[value] then
            assert(not getmetatable(value), "a table has a metatable")
            copies[value] = {}
            for key, inner in pairs(value) do
                local fits = type(key) == "string" and string.len(key) < 100 and not tonumber(key)
                assert(fits or (type(key) == "number" and key > 0), "a key cannot be saved")
                copies[value][key] = copy(inner)
            end
        end
        return copies[value]
    end
    for name, value in pairs(mock.globals) do
        globals[name] = copy(value)
    end
    mock.globals = globals
    return globals[mock.name]
end

-- Plays the rows of a file, and prints the calls and states after each. A row holds what to do first, then the world.
function mock.play(file, name, rows, milliseconds)
    local export
    for line in io.lines(rows) do
        local read = string.gmatch(line, "%S+")
        local first = read()
        for key in string.gmatch("leaders refreshing radius castle enemies standing flags draw", "%S+") do
            mock.world[key] = tonumber(read())
        end
        if first == "new" then
            export = mock.load(file, name)
            export.Setup()
        elseif first == "save" then
            export = mock.saveAndLoad()
        end
        mock.calls = {}
        mock.run(milliseconds)
        for _, army in ipairs(export.armies) do
            local parentOf, leaves = export.machines[army.machine].parentOf, {}
            for state in pairs(parentOf) do
                leaves[state] = export.IsIn(army.name, state)
            end
            for _, parent in pairs(parentOf) do
                leaves[parent] = nil
            end
            local names = {}
            for state, isActive in pairs(leaves) do
                names[table.getn(names) + 1] = isActive and string.lower(state) or nil
            end
            table.sort(names)
            for _, name in ipairs(names) do
                log(slot(army), "in", name, army.rodeLength)
            end
        end
        print(table.concat(mock.calls, ";"))
    end
end

return mock
