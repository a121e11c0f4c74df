-- The built-in sensors and orders in The Settlers 5, in Lua 5.0. A saved game keeps neither upvalues nor metatables,
-- so every function is in the export's one global table.

-- {{frame needs armyNamed, enlarge, kindNamed, resource}}

-- {{helper armyNamed}}
function __Prefix__.game.armyNamed(name)
    for _, army in ipairs(__Prefix__.armies) do
        if army.name == name then
            return army
        end
    end
    return nil
end

-- {{helper pieceNamed}}
function __Prefix__.game.pieceNamed(name)
    for _, piece in ipairs(__Prefix__.pieces) do
        if piece.name == name then
            return piece
        end
    end
    return { points = 0 }
end

-- {{helper leadersOf}}
function __Prefix__.game.leadersOf(army)
    local leaders, seen, leader = {}, {}, 0
    for _ = 1, Logic.GetNumberOfLeader(army.player) do
        leader = Logic.GetNextLeader(army.player, leader)
        if not seen[leader] and AI.Entity_GetConnectedArmy(leader) == army.id then
            table.insert(leaders, leader)
        end
        seen[leader] = true
    end
    return leaders
end

-- {{word anchor}}
function __Prefix__.game.anchor(army)
    local x, y = AI.Army_GetPosition(army.player, army.id)
    return { X = x, Y = y }
end

-- {{word position needs anchor, leadersOf}}
-- The middle of the army's leaders.
function __Prefix__.game.position(army)
    local x, y, count = 0, 0, 0
    for _, leader in ipairs(__Prefix__.game.leadersOf(army)) do
        local position = GetPosition(leader)
        x, y, count = x + position.X, y + position.Y, count + 1
    end
    if count == 0 then
        return __Prefix__.game.anchor(army)
    end
    return { X = x / count, Y = y / count }
end

-- {{helper where needs position}}
-- Where a position, an entity or an army is; nil for something missing.
function __Prefix__.game.where(thing)
    if type(thing) == "table" then
        return thing.X and thing or __Prefix__.game.position(thing)
    end
    if thing and not IsDead(thing) then
        return GetPosition(thing)
    end
    return nil
end

-- {{word distanceBetween needs where}}
function __Prefix__.game.distanceBetween(army, a, b)
    a, b = __Prefix__.game.where(a), __Prefix__.game.where(b)
    if not a or not b then
        return 1 / 0
    end
    return math.sqrt((a.X - b.X) * (a.X - b.X) + (a.Y - b.Y) * (a.Y - b.Y))
end

-- {{word distanceTo needs distanceBetween}}
function __Prefix__.game.distanceTo(army, thing)
    return __Prefix__.game.distanceBetween(army, army, thing)
end

-- {{word positionOf needs where}}
function __Prefix__.game.positionOf(army, thing)
    return __Prefix__.game.where(thing)
end

-- {{word point}}
function __Prefix__.game.point(army, x, y)
    return { X = x, Y = y }
end

-- {{word place needs armyNamed, pieceNamed, where}}
-- The points of a route are entities called by its name and a number from 1.
function __Prefix__.game.place(army, name)
    if __Prefix__.game.pieceNamed(name).points > 0 then
        name = name .. "1"
    end
    return __Prefix__.game.where(__Prefix__.game.armyNamed(name) or name)
end

-- {{word waypoints needs pieceNamed}}
function __Prefix__.game.waypoints(army, route)
    return __Prefix__.game.pieceNamed(route).points
end

-- {{word waypoint needs pieceNamed, where}}
function __Prefix__.game.waypoint(army, route, number)
    local count = __Prefix__.game.pieceNamed(route).points
    if count == 0 then
        return nil
    end
    local index = math.floor(number) - 1
    return __Prefix__.game.where(route .. (index - math.floor(index / count) * count + 1))
end

-- {{word points needs waypoint, waypoints}}
function __Prefix__.game.points(army, route)
    local points = {}
    for number = 1, __Prefix__.game.waypoints(army, route) do
        local point = __Prefix__.game.waypoint(army, route, number)
        if point then
            table.insert(points, point)
        end
    end
    return points
end

-- {{word count}}
function __Prefix__.game.count(army, list)
    return table.getn(list or {})
end

-- {{word isInZone needs distanceBetween, pieceNamed}}
function __Prefix__.game.isInZone(army, thing, zone)
    return __Prefix__.game.distanceBetween(army, thing, zone) <= (__Prefix__.game.pieceNamed(zone).radius or -1)
end

-- {{word unit}}
function __Prefix__.game.unit(army, name)
    if IsDead(name) then
        return nil
    end
    return GetEntityId(name)
end

-- {{word army needs armyNamed}}
function __Prefix__.game.army(army, name)
    return __Prefix__.game.armyNamed(name)
end

-- {{word exists needs armyNamed}}
function __Prefix__.game.exists(army, name)
    return not IsDead(__Prefix__.game.armyNamed(name) or name)
end

-- {{word isAlive}}
function __Prefix__.game.isAlive(army, entity)
    return entity ~= nil and not IsDead(entity)
end

-- {{word home}}
function __Prefix__.game.home(army)
    return army.position
end

-- {{word resource}}
function __Prefix__.game.resource(army, name)
    name = string.gsub(string.upper(string.sub(name, 1, 1)) .. string.lower(string.sub(name, 2)), "ph", "f")
    local refined, raw = ResourceType[name], ResourceType[name .. "Raw"]
    if not refined or not raw then
        return 0
    end
    return Logic.GetPlayersGlobalResource(army.player, refined) + Logic.GetPlayersGlobalResource(army.player, raw)
end

-- {{word leaders}}
function __Prefix__.game.leaders(army)
    return GetNumberOfLeaders(army)
end

-- {{word strength}}
function __Prefix__.game.strength(army)
    return army.strength
end

-- {{word hasFullStrength}}
function __Prefix__.game.hasFullStrength(army)
    return HasFullStrength(army)
end

-- {{word isWeak}}
function __Prefix__.game.isWeak(army)
    return IsWeak(army)
end

-- {{word isVeryWeak}}
function __Prefix__.game.isVeryWeak(army)
    return IsVeryWeak(army)
end

-- {{word isDead}}
function __Prefix__.game.isDead(army)
    return IsDead(army)
end

-- {{word closestEnemy}}
function __Prefix__.game.closestEnemy(army, radius)
    local enemy = GetClosestEntity(army, radius)
    return enemy ~= 0 and enemy or nil
end

-- {{word radius}}
function __Prefix__.game.radius(army)
    return AI.Army_GetAnchorRodeLength(army.player, army.id)
end

-- {{word range}}
function __Prefix__.game.range(army)
    return army.rodeLength
end

-- {{word isRefreshing}}
function __Prefix__.game.isRefreshing(army)
    return AI.Army_IsRefreshing(army.player, army.id) and true or false
end

-- {{word enemiesInArea needs where}}
function __Prefix__.game.enemiesInArea(army, thing, radius)
    local centre = __Prefix__.game.where(thing)
    return centre ~= nil and AI.Army_SearchClosestEnemy(army.player, army.id, centre.X, centre.Y, radius) ~= 0
end

-- {{word isNear needs distanceBetween, leadersOf, where}}
function __Prefix__.game.isNear(army, thing, distance)
    local goal = __Prefix__.game.where(thing)
    for _, leader in ipairs(__Prefix__.game.leadersOf(army)) do
        if __Prefix__.game.distanceBetween(army, leader, goal) < (distance or army.rodeLength) then
            return true
        end
    end
    return false
end

-- {{word random}}
function __Prefix__.game.random(army)
    return Logic.GetRandom(16384) / 16384
end

-- {{helper keeperOf}}
function __Prefix__.game.keeperOf(army, scope)
    local key = scope == "team" and "player" .. army.player or scope
    __Prefix__.shared[key] = __Prefix__.shared[key] or {}
    return __Prefix__.shared[key]
end

-- {{word getShared needs keeperOf}}
function __Prefix__.game.getShared(army, name, scope, initial)
    return (__Prefix__.game.keeperOf(army, scope)[name] or { value = initial }).value
end

-- {{word setShared needs keeperOf}}
function __Prefix__.game.setShared(army, name, value, scope)
    __Prefix__.game.keeperOf(army, scope)[name] = { value = value }
end

-- {{helper claims}}
-- A list, since a saved game cannot keep every key.
function __Prefix__.game.claims(army)
    __Prefix__.claims = __Prefix__.claims or {}
    return __Prefix__.claims
end

-- {{helper team}}
function __Prefix__.game.team(army)
    return "player" .. army.player
end

-- {{helper isHolder}}
function __Prefix__.game.isHolder(holder, kind, value, team)
    if holder.kind ~= kind or (team and holder.team ~= team) then
        return false
    end
    return holder.value == value or (kind == "position" and holder.value.X == value.X and holder.value.Y == value.Y)
end

-- {{helper countHolders needs isHolder}}
function __Prefix__.game.countHolders(claims, kind, value, team)
    local count = 0
    for _, holder in ipairs(claims) do
        if __Prefix__.game.isHolder(holder, kind, value, team) then
            count = count + 1
        end
    end
    return count
end

-- {{helper addHolder}}
function __Prefix__.game.addHolder(claims, kind, value, team)
    table.insert(claims, { kind = kind, value = value, team = team })
end

-- {{helper removeHolder needs isHolder}}
function __Prefix__.game.removeHolder(claims, kind, value, team)
    for index, holder in ipairs(claims) do
        if __Prefix__.game.isHolder(holder, kind, value, team) then
            table.remove(claims, index)
            return
        end
    end
end

-- {{word message}}
function __Prefix__.game.message(army, text)
    Message(text)
end

-- {{word tell needs leadersOf}}
function __Prefix__.game.tell(army, other, event, __Values__)
    if type(other) == "number" then
        local entity = other
        for _, owner in ipairs(__Prefix__.armies) do
            for _, leader in ipairs(__Prefix__.game.leadersOf(owner)) do
                other = leader == entity and owner or other
            end
        end
    end
    if type(other) == "table" then
        __Prefix__.Send(other.name, event, __Values__)
    end
end

-- {{word advance}}
function __Prefix__.game.advance(army)
    Advance(army)
end

-- {{word defend}}
function __Prefix__.game.defend(army)
    Defend(army)
end

-- {{word frontalAttack}}
function __Prefix__.game.frontalAttack(army)
    FrontalAttack(army)
end

-- {{word retreat}}
function __Prefix__.game.retreat(army, radius)
    Retreat(army, radius and math.max(0, radius))
end

-- {{word redeploy needs where}}
function __Prefix__.game.redeploy(army, thing, radius)
    local position = __Prefix__.game.where(thing)
    if position then
        Redeploy(army, position, radius and math.max(0, radius))
    end
end

-- {{word synchronize needs position}}
-- The game's Synchronize is reported to copy the anchor, which the troops may be far from.
function __Prefix__.game.synchronize(army, other)
    if other then
        Redeploy(other, __Prefix__.game.position(army), army.rodeLength)
    end
end

-- {{word setHome needs where}}
function __Prefix__.game.setHome(army, thing)
    army.position = __Prefix__.game.where(thing) or army.position
end

-- {{word setRange}}
function __Prefix__.game.setRange(army, range)
    army.rodeLength = math.max(0, range)
end

-- {{word setRadius}}
function __Prefix__.game.setRadius(army, radius)
    AI.Army_SetAnchorRodeLength(army.player, army.id, math.max(0, radius))
end

-- {{word setStrength}}
-- The game steers no more than 8 leaders.
function __Prefix__.game.setStrength(army, leaders)
    army.strength = math.min(8, math.max(0, math.floor(leaders)))
end

-- {{helper kindNamed}}
function __Prefix__.game.kindNamed(name)
    for _, kind in ipairs(__Prefix__.kinds) do
        if kind.name == name then
            return kind
        end
    end
    return nil
end

-- {{helper entityOf}}
-- At the player's tier; nil if the game lacks it.
function __Prefix__.game.entityOf(army, kind)
    return Entities[kind.tiers[kind.tierOf[army.player] or 1]]
end

-- {{word enlarge needs entityOf, kindNamed, where}}
function __Prefix__.game.enlarge(army, name, thing)
    local kind = __Prefix__.game.kindNamed(name)
    local position = __Prefix__.game.where(thing or army.position)
    local entity = kind and __Prefix__.game.entityOf(army, kind)
    if entity and position then
        EnlargeArmy(army, {
            leaderType = entity,
            maxNumberOfSoldiers = kind.soldiers,
            minNumberOfSoldiers = 0,
            experiencePoints = LOW_EXPERIENCE,
            position = position,
        })
    end
end

-- {{word buyTroop needs entityOf, kindNamed}}
-- Trained leaders join first, so that no more are bought than are needed.
function __Prefix__.game.buyTroop(army, name)
    local kind = __Prefix__.game.kindNamed(name)
    local bought = kind and kind.category and UpgradeCategories[kind.category]
    if kind and not kind.category then
        bought = __Prefix__.game.entityOf(army, kind)
    end
    if IsWeak(army) then
        AI.Entity_ConnectUnemployedLeaderToArmy(army.player, army.id, army.strength)
    end
    if bought and IsWeak(army) then
        army.isBuying = true
        AI.Army_BuyLeader(army.player, army.id, bought)
    end
end

-- {{word upgrade needs kindNamed}}
function __Prefix__.game.upgrade(army, name, levels)
    local kind = __Prefix__.game.kindNamed(name)
    while kind and levels >= 1 and kind.tiers[(kind.tierOf[army.player] or 1) + 1] do
        if kind.category and UpgradeCategories[kind.category] then
            Logic.UpgradeSettlerCategory(UpgradeCategories[kind.category], army.player)
        end
        kind.tierOf[army.player] = (kind.tierOf[army.player] or 1) + 1
        levels = levels - 1
    end
end
