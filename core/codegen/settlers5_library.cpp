#include "codegen/settlers5_library.h"

namespace sandtable::codegen {
namespace {

constexpr auto settlersGame = R"lua(
function $P$.game.armyNamed(name)
    for _, army in ipairs($P$.armies) do
        if army.name == name then
            return army
        end
    end
    return nil
end

function $P$.game.pieceNamed(name)
    for _, piece in ipairs($P$.pieces) do
        if piece.name == name then
            return piece
        end
    end
    return { points = 0 }
end

function $P$.game.leadersOf(army)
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

function $P$.game.anchor(army)
    local x, y = AI.Army_GetPosition(army.player, army.id)
    return { X = x, Y = y }
end

-- The middle of the army's leaders.
function $P$.game.position(army)
    local x, y, count = 0, 0, 0
    for _, leader in ipairs($P$.game.leadersOf(army)) do
        local position = GetPosition(leader)
        x, y, count = x + position.X, y + position.Y, count + 1
    end
    if count == 0 then
        return $P$.game.anchor(army)
    end
    return { X = x / count, Y = y / count }
end

-- Where a position, an entity or an army is; nil for something missing.
function $P$.game.where(thing)
    if type(thing) == "table" then
        return thing.X and thing or $P$.game.position(thing)
    end
    if thing and not IsDead(thing) then
        return GetPosition(thing)
    end
    return nil
end

function $P$.game.distanceBetween(army, a, b)
    a, b = $P$.game.where(a), $P$.game.where(b)
    if not a or not b then
        return 1 / 0
    end
    return math.sqrt((a.X - b.X) * (a.X - b.X) + (a.Y - b.Y) * (a.Y - b.Y))
end

function $P$.game.distanceTo(army, thing)
    return $P$.game.distanceBetween(army, army, thing)
end

function $P$.game.positionOf(army, thing)
    return $P$.game.where(thing)
end

function $P$.game.point(army, x, y)
    return { X = x, Y = y }
end

-- The points of a route are entities called by its name and a number from 1.
function $P$.game.place(army, name)
    if $P$.game.pieceNamed(name).points > 0 then
        name = name .. "1"
    end
    return $P$.game.where($P$.game.armyNamed(name) or name)
end

function $P$.game.waypoints(army, route)
    return $P$.game.pieceNamed(route).points
end

function $P$.game.waypoint(army, route, number)
    local count = $P$.game.pieceNamed(route).points
    if count == 0 then
        return nil
    end
    local index = math.floor(number) - 1
    return $P$.game.where(route .. (index - math.floor(index / count) * count + 1))
end

function $P$.game.isInZone(army, thing, zone)
    return $P$.game.distanceBetween(army, thing, zone) <= ($P$.game.pieceNamed(zone).radius or -1)
end

function $P$.game.unit(army, name)
    if IsDead(name) then
        return nil
    end
    return GetEntityId(name)
end

function $P$.game.army(army, name)
    return $P$.game.armyNamed(name)
end

function $P$.game.exists(army, name)
    return not IsDead($P$.game.armyNamed(name) or name)
end

function $P$.game.isAlive(army, entity)
    return entity ~= nil and not IsDead(entity)
end

function $P$.game.home(army)
    return army.position
end

function $P$.game.resource(army, name)
    name = string.gsub(string.upper(string.sub(name, 1, 1)) .. string.lower(string.sub(name, 2)), "ph", "f")
    local refined, raw = ResourceType[name], ResourceType[name .. "Raw"]
    if not refined or not raw then
        return 0
    end
    return Logic.GetPlayersGlobalResource(army.player, refined) + Logic.GetPlayersGlobalResource(army.player, raw)
end

function $P$.game.leaders(army)
    return GetNumberOfLeaders(army)
end

function $P$.game.strength(army)
    return army.strength
end

function $P$.game.hasFullStrength(army)
    return HasFullStrength(army)
end

function $P$.game.isWeak(army)
    return IsWeak(army)
end

function $P$.game.isVeryWeak(army)
    return IsVeryWeak(army)
end

function $P$.game.isDead(army)
    return IsDead(army)
end

function $P$.game.closestEnemy(army, radius)
    local enemy = GetClosestEntity(army, radius)
    return enemy ~= 0 and enemy or nil
end

function $P$.game.radius(army)
    return AI.Army_GetAnchorRodeLength(army.player, army.id)
end

function $P$.game.range(army)
    return army.rodeLength
end

function $P$.game.isRefreshing(army)
    return AI.Army_IsRefreshing(army.player, army.id) and true or false
end

function $P$.game.enemiesInArea(army, thing, radius)
    local centre = $P$.game.where(thing)
    return centre ~= nil and AI.Army_SearchClosestEnemy(army.player, army.id, centre.X, centre.Y, radius) ~= 0
end

function $P$.game.isNear(army, thing, distance)
    local goal = $P$.game.where(thing)
    for _, leader in ipairs($P$.game.leadersOf(army)) do
        if $P$.game.distanceBetween(army, leader, goal) < (distance or army.rodeLength) then
            return true
        end
    end
    return false
end

function $P$.game.random(army)
    return Logic.GetRandom(16384) / 16384
end

function $P$.game.keeperOf(army, scope)
    local key = scope == "team" and "player" .. army.player or scope
    $P$.shared[key] = $P$.shared[key] or {}
    return $P$.shared[key]
end

function $P$.game.getShared(army, name, scope, initial)
    return ($P$.game.keeperOf(army, scope)[name] or { value = initial }).value
end

function $P$.game.setShared(army, name, value, scope)
    $P$.game.keeperOf(army, scope)[name] = { value = value }
end

function $P$.game.message(army, text)
    Message(text)
end

function $P$.game.tell(army, other, event, $values$)
    if type(other) == "number" then
        local entity = other
        for _, owner in ipairs($P$.armies) do
            for _, leader in ipairs($P$.game.leadersOf(owner)) do
                other = leader == entity and owner or other
            end
        end
    end
    if type(other) == "table" then
        $P$.Send(other.name, event, $values$)
    end
end

function $P$.game.advance(army)
    Advance(army)
end

function $P$.game.defend(army)
    Defend(army)
end

function $P$.game.frontalAttack(army)
    FrontalAttack(army)
end

function $P$.game.retreat(army, radius)
    Retreat(army, radius and math.max(0, radius))
end

function $P$.game.redeploy(army, thing, radius)
    local position = $P$.game.where(thing)
    if position then
        Redeploy(army, position, radius and math.max(0, radius))
    end
end

function $P$.game.synchronize(army, other)
    if other then
        Synchronize(army, other)
    end
end

function $P$.game.setHome(army, thing)
    army.position = $P$.game.where(thing) or army.position
end

function $P$.game.setRange(army, range)
    army.rodeLength = math.max(0, range)
end

function $P$.game.setRadius(army, radius)
    AI.Army_SetAnchorRodeLength(army.player, army.id, math.max(0, radius))
end

-- The game steers no more than 8 leaders.
function $P$.game.setStrength(army, leaders)
    army.strength = math.min(8, math.max(0, math.floor(leaders)))
end

function $P$.game.kindNamed(name)
    for _, kind in ipairs($P$.kinds) do
        if kind.name == name then
            return kind
        end
    end
    return nil
end

function $P$.game.enlarge(army, name, thing)
    local kind = $P$.game.kindNamed(name)
    local position = $P$.game.where(thing or army.position)
    if kind and position then
        EnlargeArmy(army, {
            leaderType = Entities[kind.tiers[kind.tierOf[army.player] or 1]],
            maxNumberOfSoldiers = kind.soldiers,
            minNumberOfSoldiers = 0,
            experiencePoints = LOW_EXPERIENCE,
            position = position,
        })
    end
end

-- Trained leaders join first, so that no more are bought than are needed.
function $P$.game.buyTroop(army, name)
    local kind = $P$.game.kindNamed(name)
    if IsWeak(army) then
        AI.Entity_ConnectUnemployedLeaderToArmy(army.player, army.id, army.strength)
    end
    if kind and IsWeak(army) then
        army.isBuying = true
        AI.Army_BuyLeader(army.player, army.id, kind.category and UpgradeCategories[kind.category] or Entities[kind.tiers[1]])
    end
end

function $P$.game.upgrade(army, name, levels)
    local kind = $P$.game.kindNamed(name)
    while kind and kind.category and levels >= 1 and kind.tiers[(kind.tierOf[army.player] or 1) + 1] do
        Logic.UpgradeSettlerCategory(UpgradeCategories[kind.category], army.player)
        kind.tierOf[army.player] = (kind.tierOf[army.player] or 1) + 1
        levels = levels - 1
    end
end
)lua";

} // namespace

const GameLibrary& settlersLibrary() {
    static const GameLibrary library(settlersGame);
    return library;
}

} // namespace sandtable::codegen
