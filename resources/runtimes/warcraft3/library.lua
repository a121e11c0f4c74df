-- The built-in sensors and orders in Warcraft III. A unit is the game's handle, a position a table in the game's
-- coordinates, and a group a list. Every player's game runs this and frame.lua, and must get the same result. So
-- neither goes through a table with `pairs`, and the game's objects are made only when they are first used.

-- {{frame needs agentOf, isAlive, pointOf}}

-- {{helper agentOf}}
function game.agentOf(unit)
    for _, agent in ipairs(agents) do
        if agent.unit == unit and not agent.isRemoved then return agent end
    end
end

-- {{helper later}}
function game.later(action) table.insert(pending, action) end

-- {{helper pointOf}}
function game.pointOf(thing)
    if thing == nil or type(thing) == "table" then return thing end
    return { x = GetUnitX(thing), y = GetUnitY(thing) }
end

-- {{helper named}}
function game.named(rows, name)
    for _, row in ipairs(rows) do
        if row.name == name then return row end
    end
end

-- {{helper coded}}
function game.coded(rows, id)
    for _, row in ipairs(rows) do
        if FourCC(row.code) == id then return row end
    end
end

-- {{helper kindOf needs coded}}
function game.kindOf(unit)
    return game.coded(kinds, GetUnitTypeId(unit)) or { name = "", sight = 8, range = 1, skills = {} }
end

-- {{helper subject}}
function game.subject(agent, ...)
    if select("#", ...) == 0 then return agent.unit end
    return (...)
end

-- {{word random}}
function game.random() return GetRandomInt(0, 16777215) / 16777216 end

-- {{helper sharedKey}}
function game.sharedKey(agent, name, scope)
    return (scope == "team" and GetPlayerTeam(GetOwningPlayer(agent.unit)) or "") .. " " .. name
end

-- {{word getShared needs sharedKey}}
function game.getShared(agent, name, scope, initial) return (shared[game.sharedKey(agent, name, scope)] or { initial })[1] end

-- {{word setShared needs later, sharedKey}}
function game.setShared(agent, name, value, scope)
    game.later(function() shared[game.sharedKey(agent, name, scope)] = { value } end)
end

-- {{helper claims}}
-- A global, which the exports of other machines find too.
function game.claims()
    SandtableClaims = SandtableClaims or {}
    return SandtableClaims
end

-- {{helper team}}
function game.team(agent) return GetPlayerTeam(GetOwningPlayer(agent.unit)) end

-- {{helper pointsOf}}
function game.pointsOf(name)
    return AI.places[name] or error("No points are given for the place or route " .. name, 0)
end

-- {{word place needs pointsOf}}
function game.place(_, name) return game.pointsOf(name)[1] end

-- {{word waypoints needs pointsOf}}
function game.waypoints(_, route) return #game.pointsOf(route) end

-- {{word points needs pointsOf}}
function game.points(_, route) return game.pointsOf(route) end

-- {{word waypoint needs pointsOf}}
function game.waypoint(_, route, number)
    local points, index = game.pointsOf(route), math.floor(number) - 1
    return points[index - math.floor(index / #points) * #points + 1]
end

-- {{word me}}
function game.me(agent) return agent.unit end

-- {{word position needs pointOf}}
function game.position(agent) return game.pointOf(agent.unit) end

-- {{word positionOf needs pointOf}}
function game.positionOf(_, thing) return game.pointOf(thing) end

-- {{word home}}
function game.home(agent) return agent.homePoint end

-- {{word setHome needs later, pointOf}}
function game.setHome(agent, place) game.later(function() agent.homePoint = game.pointOf(place) or agent.homePoint end) end

-- {{word distanceBetween needs pointOf}}
function game.distanceBetween(_, a, b)
    a, b = game.pointOf(a), game.pointOf(b)
    if not a or not b then return math.huge end
    return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) / AI.scale
end

-- {{word distanceTo needs distanceBetween}}
function game.distanceTo(agent, place) return game.distanceBetween(agent, agent.unit, place) end

-- {{word isAlive}}
function game.isAlive(_, unit) return unit ~= nil and GetUnitTypeId(unit) ~= 0 and not IsUnitType(unit, UNIT_TYPE_DEAD) end

-- {{word isHero needs subject}}
function game.isHero(...)
    local unit = game.subject(...)
    return unit ~= nil and IsUnitType(unit, UNIT_TYPE_HERO)
end

-- {{word level needs subject}}
function game.level(...)
    local unit = game.subject(...)
    return unit and (IsUnitType(unit, UNIT_TYPE_HERO) and GetHeroLevel(unit) or GetUnitLevel(unit)) or 0
end

-- {{helper stateOf}}
function game.stateOf(unit, state) return unit and GetUnitState(unit, state) or 0 end

-- {{helper percent needs stateOf}}
function game.percent(unit, state, highest)
    local most = game.stateOf(unit, highest)
    return most > 0 and 100 * GetUnitState(unit, state) / most or 0
end

-- {{word health needs stateOf, subject}}
function game.health(...) return game.stateOf(game.subject(...), UNIT_STATE_LIFE) end

-- {{word maxHealth needs stateOf, subject}}
function game.maxHealth(...) return game.stateOf(game.subject(...), UNIT_STATE_MAX_LIFE) end

-- {{word healthPercent needs percent, subject}}
function game.healthPercent(...) return game.percent(game.subject(...), UNIT_STATE_LIFE, UNIT_STATE_MAX_LIFE) end

-- {{word mana needs stateOf, subject}}
function game.mana(...) return game.stateOf(game.subject(...), UNIT_STATE_MANA) end

-- {{word manaPercent needs percent, subject}}
function game.manaPercent(...) return game.percent(game.subject(...), UNIT_STATE_MANA, UNIT_STATE_MAX_MANA) end

-- {{word hasOrder}}
function game.hasOrder(agent) return GetUnitCurrentOrder(agent.unit) ~= 0 end

-- {{word target}}
function game.target(agent)
    local order = agent.lastOrder
    return order and order.id == ATTACK and GetUnitCurrentOrder(agent.unit) == ATTACK and order.target or nil
end

-- {{word inRange needs distanceTo, isAlive, kindOf}}
function game.inRange(agent, unit)
    return game.isAlive(agent, unit) and game.distanceTo(agent, unit) <= math.max(1, game.kindOf(agent.unit).range)
end

-- {{helper sideOf}}
-- The neutral players are tested first, as they also count as allies and enemies.
function game.sideOf(agent, unit)
    local owner, own = GetOwningPlayer(unit), GetOwningPlayer(agent.unit)
    if owner == own then return "ally" end
    if owner == Player(PLAYER_NEUTRAL_AGGRESSIVE) then return "creep" end
    if owner == Player(PLAYER_NEUTRAL_PASSIVE) then return "neutral" end
    return IsUnitAlly(unit, own) and "ally" or IsUnitEnemy(unit, own) and "enemy" or "neutral"
end

-- {{helper scan needs isAlive, kindOf, sideOf}}
function game.scan(agent, radius, wanted, alsoWanted)
    local found = {}
    GroupEnumUnitsInRange(group, GetUnitX(agent.unit), GetUnitY(agent.unit),
        (radius or game.kindOf(agent.unit).sight) * AI.scale, nil)
    for index = 0, BlzGroupGetSize(group) - 1 do
        local unit = BlzGroupUnitAt(group, index)
        local side = unit ~= agent.unit and game.isAlive(agent, unit) and game.sideOf(agent, unit)
        if side and (side == wanted or side == alsoWanted) then table.insert(found, unit) end
    end
    GroupClear(group)
    return found
end

-- {{word allies needs scan}}
function game.allies(agent, radius) return game.scan(agent, radius, "ally") end

-- {{word enemies needs scan}}
function game.enemies(agent, radius) return game.scan(agent, radius, "enemy") end

-- {{word neutrals needs scan}}
function game.neutrals(agent, radius) return game.scan(agent, radius, "neutral") end

-- {{word creeps needs scan}}
function game.creeps(agent, radius) return game.scan(agent, radius, "creep") end

-- {{word hostiles needs scan}}
function game.hostiles(agent, radius) return game.scan(agent, radius, "enemy", "creep") end

-- {{word count}}
function game.count(_, units) return #units end

-- {{helper those}}
function game.those(units, keep)
    local kept = {}
    for _, unit in ipairs(units) do
        if keep(unit) then table.insert(kept, unit) end
    end
    return kept
end

-- {{word heroes needs isHero, those}}
function game.heroes(agent, units) return game.those(units, function(unit) return game.isHero(agent, unit) end) end

-- {{word ofKind needs kindOf, those}}
function game.ofKind(_, units, kind) return game.those(units, function(unit) return game.kindOf(unit).name == kind end) end

-- {{word below needs healthPercent, those}}
function game.below(agent, units, percent)
    return game.those(units, function(unit) return game.healthPercent(agent, unit) < percent end)
end

-- {{word aboveLevel needs level, those}}
function game.aboveLevel(agent, units, level)
    return game.those(units, function(unit) return game.level(agent, unit) > level end)
end

-- {{word within needs distanceBetween, those}}
function game.within(agent, units, place, radius)
    return game.those(units, function(unit) return game.distanceBetween(agent, unit, place) <= radius end)
end

-- {{word visible needs those}}
function game.visible(agent, units)
    return game.those(units, function(unit) return IsUnitVisible(unit, GetOwningPlayer(agent.unit)) end)
end

-- {{helper total}}
function game.total(agent, units, measure)
    local sum = 0
    for _, unit in ipairs(units) do sum = sum + measure(agent, unit) end
    return sum
end

-- {{word totalLevel needs level, total}}
function game.totalLevel(agent, units) return game.total(agent, units, game.level) end

-- {{word totalHealth needs health, total}}
function game.totalHealth(agent, units) return game.total(agent, units, game.health) end

-- {{word totalMana needs mana, total}}
function game.totalMana(agent, units) return game.total(agent, units, game.mana) end

-- {{helper least}}
function game.least(agent, things, measure, ...)
    local best, lowest
    for _, thing in ipairs(things) do
        local value = measure(agent, thing, ...)
        if not best or value < lowest then best, lowest = thing, value end
    end
    return best
end

-- {{word nearest needs distanceTo, least}}
function game.nearest(agent, units) return game.least(agent, units, game.distanceTo) end

-- {{word nearestTo needs distanceBetween, least}}
function game.nearestTo(agent, units, place) return game.least(agent, units, game.distanceBetween, place) end

-- {{word weakest needs health, least}}
function game.weakest(agent, units) return game.least(agent, units, game.health) end

-- {{word signal needs later}}
function game.signal(agent, name, priority)
    game.later(function() table.insert(calls, { sender = agent.unit, name = name, priority = priority }) end)
end

-- {{helper strongestCall needs isAlive, sideOf}}
function game.strongestCall(agent, name)
    local strongest
    for _, call in ipairs(calls) do
        if call.name == name and call.sender ~= agent.unit and game.isAlive(agent, call.sender)
                and game.sideOf(agent, call.sender) == "ally" and (not strongest or call.priority > strongest.priority) then
            strongest = call
        end
    end
    return strongest or { priority = 0 }
end

-- {{word signalStrength needs strongestCall}}
function game.signalStrength(agent, name) return game.strongestCall(agent, name).priority end

-- {{word signalSender needs strongestCall}}
function game.signalSender(agent, name) return game.strongestCall(agent, name).sender end

-- {{word tell needs later}}
function game.tell(_, who, event, ...)
    local values = table.pack(...)
    for _, unit in ipairs(type(who) == "table" and who or { who }) do
        game.later(function() AI.send(unit, event, table.unpack(values, 1, values.n)) end)
    end
end

-- {{word message}}
function game.message(_, text) print(text) end

-- {{word heal needs later}}
function game.heal(agent, amount)
    game.later(function() SetUnitState(agent.unit, UNIT_STATE_LIFE, GetUnitState(agent.unit, UNIT_STATE_LIFE) + amount) end)
end

-- {{word stop}}
function game.stop(agent) agent.nextOrder = { id = STOP } end

-- {{task moveTo needs pointOf}}
function game.moveTo(agent, place)
    local point = game.pointOf(place)
    if point then agent.nextOrder = { id = MOVE, x = point.x, y = point.y } end
end

-- {{word fleeFrom needs distanceTo, moveTo, pointOf}}
function game.fleeFrom(agent, threat)
    local here, there, away = game.pointOf(agent.unit), game.pointOf(threat), game.distanceTo(agent, threat)
    if there and away > 0 then
        game.moveTo(agent, { x = here.x + (here.x - there.x) * 6 / away, y = here.y + (here.y - there.y) * 6 / away })
    end
end

-- {{word patrol needs distanceTo, moveTo, waypoint}}
function game.patrol(agent, route)
    local number = agent.bookmarks[route] or 1
    if game.distanceTo(agent, game.waypoint(agent, route, number)) < 1.5 then number = number + 1 end
    agent.bookmarks[route] = number
    game.moveTo(agent, game.waypoint(agent, route, number))
end

-- {{task attack needs isAlive}}
function game.attack(agent, unit)
    if unit ~= agent.unit and game.isAlive(agent, unit) then agent.nextOrder = { id = ATTACK, target = unit } end
end

-- {{helper taskBegins}}
function game.taskBegins(agent) agent.orderBefore = agent.nextOrder end

-- {{helper taskBegan}}
-- A task that has given no order, for want of a target, has failed.
function game.taskBegan(agent, task)
    agent.tasks = agent.tasks or {}
    agent.tasks[task] = agent.nextOrder ~= agent.orderBefore and agent.nextOrder
end

-- {{helper isAtWork}}
-- Whether the unit has that order or one just like it, or is about to get it.
function game.isAtWork(agent, order)
    local own = agent.nextOrder or (GetUnitCurrentOrder(agent.unit) == order.id and agent.lastOrder)
    return own and own.id == order.id and own.target == order.target and own.x == order.x and own.y == order.y
end

-- {{helper orderStatus needs distanceTo, isAlive, isAtWork}}
-- The game ends a move as near as it can get, so one that ends within a cell of its goal has arrived.
function game.orderStatus(agent, task)
    local order = agent.tasks[task]
    if not order then return "failed" end
    if order.target and not game.isAlive(agent, order.target) then return "succeeded" end
    if game.isAtWork(agent, order) then return "running" end
    return order.x and game.distanceTo(agent, order) <= 1 and "succeeded" or "failed"
end

-- {{helper cancelOrder needs isAtWork, stop}}
function game.cancelOrder(agent, task)
    if agent.tasks[task] and game.isAtWork(agent, agent.tasks[task]) then game.stop(agent) end
end

-- {{word skillLevel needs named}}
function game.skillLevel(agent, name)
    local skill = game.named(skills, name)
    return skill and GetUnitAbilityLevel(agent.unit, FourCC(skill.code)) or 0
end

-- {{word canLearn needs kindOf}}
function game.canLearn(agent) return GetHeroSkillPoints(agent.unit) > 0 and game.kindOf(agent.unit).skills[1] ~= nil end

-- {{word learn needs kindOf, later, least, named, skillLevel, those}}
-- The game may refuse a skill, such as one that needs a higher level, and then the next is tried.
function game.learn(agent, wanted)
    game.later(function()
        local open, points = game.those(wanted and { wanted } or game.kindOf(agent.unit).skills, function(name)
            return game.named(skills, name)
        end), GetHeroSkillPoints(agent.unit)
        while open[1] and GetHeroSkillPoints(agent.unit) == points do
            local name = game.least(agent, open, game.skillLevel)
            SelectHeroSkill(agent.unit, FourCC(game.named(skills, name).code))
            open = game.those(open, function(other) return other ~= name end)
        end
    end)
end

-- {{word canCast needs mana, named, skillLevel}}
function game.canCast(agent, name)
    local rank = game.skillLevel(agent, name)
    local id = rank > 0 and FourCC(game.named(skills, name).code)
    return id and BlzGetUnitAbilityCooldownRemaining(agent.unit, id) <= 0
        and game.mana(agent) >= BlzGetUnitAbilityManaCost(agent.unit, id, rank - 1)
end

-- {{word readySkill needs canCast, kindOf, named}}
function game.readySkill(agent, effect)
    for _, name in ipairs(game.kindOf(agent.unit).skills) do
        if game.canCast(agent, name) and game.named(skills, name).effect == effect then return name end
    end
    return ""
end

-- {{helper aim needs isAlive, pointOf, sideOf}}
-- The target of an order that casts a skill, or nothing if that cannot be aimed there.
function game.aim(agent, skill, at)
    local isUnit = at ~= nil and type(at) ~= "table"
    if skill.target == "none" then return {} end
    if at == nil or (isUnit and not game.isAlive(agent, at)) then return nil end
    if skill.target == "unit" and not (isUnit and (game.sideOf(agent, at) == "ally") == (skill.effect == "heal")) then
        return nil
    end
    if isUnit and skill.target ~= "area" then return { target = at } end
    return { x = game.pointOf(at).x, y = game.pointOf(at).y }
end

-- {{word cast needs aim, canCast, later, named}}
-- In the game even a skill without a target is an order, so a later attack or move must not replace it.
function game.cast(agent, name, at)
    local skill = game.canCast(agent, name) and game.named(skills, name)
    local order = skill and game.aim(agent, skill, at)
    if not order then return end
    order.id = tonumber(skill.order) or OrderId(skill.order)
    agent.nextOrder = order
    if skill.target == "none" then game.later(function() agent.nextOrder = order end) end
end

-- {{helper categoryOf needs coded}}
function game.categoryOf(item) return (game.coded(items, GetItemTypeId(item)) or {}).category end

-- {{helper carried needs categoryOf}}
function game.carried(agent, category)
    for slot = 0, UnitInventorySize(agent.unit) - 1 do
        local item = UnitItemInSlot(agent.unit, slot)
        if item and game.categoryOf(item) == category then return item end
    end
end

-- {{word hasItem needs carried}}
function game.hasItem(agent, category) return game.carried(agent, category) ~= nil end

-- {{word hasRoom}}
function game.hasRoom(agent)
    for slot = 0, UnitInventorySize(agent.unit) - 1 do
        if not UnitItemInSlot(agent.unit, slot) then return true end
    end
    return false
end

-- {{word useItem needs aim, carried, coded, later, named}}
function game.useItem(agent, category, at)
    local item = game.carried(agent, category)
    local skill = item and game.named(skills, game.coded(items, GetItemTypeId(item)).skill)
    local aim = item and game.aim(agent, skill or { target = "none" }, at)
    game.later(function()
        if aim and aim.target then
            UnitUseItemTarget(agent.unit, item, aim.target)
        elseif aim and aim.x then
            UnitUseItemPoint(agent.unit, item, aim.x, aim.y)
        elseif aim then
            UnitUseItem(agent.unit, item)
        end
        if aim and skill then agent.nextOrder = false end
    end)
end

-- {{helper itemNear needs categoryOf, distanceBetween, pointOf}}
function game.itemNear(agent, place, radius, category)
    local here, reach, nearest = game.pointOf(place), radius * AI.scale, nil
    SetRect(rect, here.x - reach, here.y - reach, here.x + reach, here.y + reach)
    EnumItemsInRect(rect, nil, function()
        local item = GetEnumItem()
        local away = game.distanceBetween(agent, here, { x = GetItemX(item), y = GetItemY(item) })
        if away <= radius and IsItemVisible(item) and (not category or game.categoryOf(item) == category) then
            nearest, radius = item, away
        end
    end)
    return nearest
end

-- {{word nearestItem needs itemNear, kindOf}}
function game.nearestItem(agent, category)
    local item = game.itemNear(agent, agent.unit, game.kindOf(agent.unit).sight, category)
    return item and { x = GetItemX(item), y = GetItemY(item) }
end

-- {{word pickUp needs itemNear}}
function game.pickUp(agent, place)
    local item = place and game.itemNear(agent, place, 1)
    if item then agent.nextOrder = { id = SMART, target = item } end
end
