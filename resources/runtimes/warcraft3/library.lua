-- The built-in sensors and orders in Warcraft III. A unit is the game's handle, a position a table in the game's
-- coordinates, and a group a list. Every player's game runs this and frame.lua, and must get the same result. So
-- neither goes through a table with `pairs`, and the game's objects are made only when they are first used.

-- {{frame needs agentOf, giveOrders, isAlive, pointOf}}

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
    return GetUnitTypeId(thing) ~= 0 and { x = GetUnitX(thing), y = GetUnitY(thing) } or nil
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

-- {{helper requireName}}
function game.requireName(name)
    if AI.units[name] == nil and AI.items[name] == nil and AI.places[name] == nil then
        error("Nothing in units, items or places is called " .. name, 0)
    end
end

-- {{helper lyingItem}}
function game.lyingItem(name)
    local item = AI.items[name]
    return item and GetItemTypeId(item) ~= 0 and not IsItemOwned(item) and item or nil
end

-- {{word unit needs requireName}}
function game.unit(_, name)
    game.requireName(name)
    return AI.units[name] or nil
end

-- {{word place needs lyingItem, pointOf, unit}}
function game.place(agent, name)
    local item = game.lyingItem(name)
    if item then return { x = GetItemX(item), y = GetItemY(item) } end
    return game.pointOf(game.unit(agent, name) or (AI.places[name] or {})[1])
end

-- {{word exists needs isAlive, lyingItem, unit}}
function game.exists(agent, name)
    return game.isAlive(agent, game.unit(agent, name)) or game.lyingItem(name) ~= nil or AI.places[name] ~= nil
end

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
function game.hasOrder(agent) return GetUnitCurrentOrder(agent.unit) ~= 0 or agent.heldOrder ~= nil end

-- {{word target needs runningOrder}}
function game.target(agent)
    local order = agent.heldOrder or game.runningOrder(agent)
    return order and order.id == ATTACK and order.target or nil
end

-- {{word attacker}}
function game.attacker(agent) return agent.attacker end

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
        for _, send in ipairs(SandtableSenders) do
            game.later(function() send(unit, event, table.unpack(values, 1, values.n)) end)
        end
    end
end

-- {{word message}}
function game.message(_, text) print(text) end

-- {{word heal needs later}}
function game.heal(agent, amount)
    game.later(function() SetUnitState(agent.unit, UNIT_STATE_LIFE, GetUnitState(agent.unit, UNIT_STATE_LIFE) + amount) end)
end

-- {{helper isSameOrder}}
function game.isSameOrder(a, b)
    return a ~= nil and a.id == b.id and a.item == b.item and a.target == b.target and a.x == b.x and a.y == b.y
end

-- {{helper runningOrder}}
-- The order that the unit last took from the machine, while it is carrying that out.
function game.runningOrder(agent)
    return agent.lastOrder and GetUnitCurrentOrder(agent.unit) == agent.lastOrderId and agent.lastOrder or nil
end

-- {{helper orderOf}}
function game.orderOf(skill) return tonumber(skill.order) or OrderId(skill.order) end

-- {{helper isCasting needs orderOf, pointOf, runningOrder}}
-- A unit has a spell's order also while it walks into range, and until then nothing is lost by another order.
function game.isCasting(agent)
    local unit, own = agent.unit, game.runningOrder(agent)
    if own and own.skill then
        local aim = game.pointOf(own.target or own.x and own)
        return not aim or IsUnitInRangeXY(unit, aim.x, aim.y, (own.skill.range + 1) * AI.scale)
            or (not own.item and BlzGetUnitAbilityCooldownRemaining(unit, FourCC(own.skill.code)) > 0)
    end
    local current = GetUnitCurrentOrder(unit)
    for _, skill in ipairs(current ~= 0 and not own and skills or {}) do
        if game.orderOf(skill) == current then return true end
    end
    return false
end

-- {{helper issue needs runningOrder}}
-- Gives whether the game has taken the order.
function game.issue(agent, order)
    local unit, item = agent.unit, order.item
    local before, running = GetUnitCurrentOrder(unit), game.runningOrder(agent)
    local function showsInOrder() return GetUnitCurrentOrder(unit) ~= before or (running ~= nil and running.item == item) end
    local isTaken
    if item and order.target then
        isTaken = UnitUseItemTarget(unit, item, order.target)
    elseif item and order.x then
        -- This one answers false even when it works.
        isTaken = UnitUseItemPoint(unit, item, order.x, order.y) or showsInOrder()
    elseif item then
        isTaken = UnitUseItem(unit, item)
    elseif order.target then
        isTaken = IssueTargetOrderById(unit, order.id, order.target)
    elseif order.x then
        isTaken = IssuePointOrderById(unit, order.id, order.x, order.y)
    else
        isTaken = IssueImmediateOrderById(unit, order.id)
    end
    -- An item's order has no number that is known beforehand, and one that acts at once leaves the order as it was.
    local id = order.id or GetUnitCurrentOrder(unit)
    if isTaken and id ~= 0 and (order.id or showsInOrder()) then
        agent.lastOrder, agent.lastOrderId = order, id
    end
    return isTaken
end

-- {{helper giveOrders needs isCasting, isSameOrder, issue, runningOrder}}
-- Of `orders` the unit gets the last that the game takes. `asides` are potions and skills without a target, which come
-- first and after which its order goes on. All are held while it casts, unless it is told to stop.
function game.giveOrders(agent)
    local orders, running = agent.orders, game.runningOrder(agent)
    local stops = agent.isStopping
    agent.heldOrder, agent.isStopping = orders[#orders], false
    if not (orders[1] or agent.asides[1]) then return end
    if not stops and game.isCasting(agent) then
        -- A spell that is asked for again while it is being cast is not cast twice.
        if running and orders[1] and game.isSameOrder(running, orders[#orders]) then agent.orders, agent.heldOrder = {}, nil end
        return
    end
    while agent.asides[1] do
        local aside = table.remove(agent.asides, 1)
        if running and not stops then table.insert(orders, 1, running) end
        if game.issue(agent, aside) and aside.skill then
            agent.heldOrder = orders[#orders]
            return
        end
    end
    agent.orders, agent.heldOrder = {}, nil
    for index = #orders, 1, -1 do
        -- To give a running order again would break off the blow.
        if game.isSameOrder(game.runningOrder(agent), orders[index]) or game.issue(agent, orders[index]) then return end
    end
end

-- {{word stop}}
function game.stop(agent) agent.orders, agent.isStopping = { { id = STOP } }, true end

-- {{task moveTo needs pointOf}}
function game.moveTo(agent, place)
    local point = game.pointOf(place)
    if point then table.insert(agent.orders, { id = MOVE, x = point.x, y = point.y }) end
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
    if unit ~= agent.unit and game.isAlive(agent, unit) then table.insert(agent.orders, { id = ATTACK, target = unit }) end
end

-- {{helper taskBegins}}
function game.taskBegins(agent) agent.orderBefore = agent.orders[#agent.orders] end

-- {{helper taskBegan}}
-- A task that has given no order, for want of a target, has failed.
function game.taskBegan(agent, task)
    agent.tasks = agent.tasks or {}
    local order = agent.orders[#agent.orders]
    agent.tasks[task] = order ~= agent.orderBefore and order
end

-- {{helper isAtWork needs isSameOrder, runningOrder}}
-- Whether the unit has that order or one just like it, or is about to get it.
function game.isAtWork(agent, order) return game.isSameOrder(agent.orders[#agent.orders] or game.runningOrder(agent), order) end

-- {{helper orderStatus needs distanceTo, isAlive, isAtWork}}
-- The game ends a move as near as it can get, so one that ends within a cell of its goal has arrived.
function game.orderStatus(agent, task)
    local order = agent.tasks[task]
    if not order then return "failed" end
    if order.target and not game.isAlive(agent, order.target) then return "succeeded" end
    if game.isAtWork(agent, order) then return "running" end
    return order.x and game.distanceTo(agent, order) <= 1 and "succeeded" or "failed"
end

-- {{helper cancelOrder needs isAtWork}}
function game.cancelOrder(agent, task)
    if agent.tasks[task] and game.isAtWork(agent, agent.tasks[task]) then agent.orders = { { id = STOP } } end
end

-- {{word skillLevel needs named}}
function game.skillLevel(agent, name)
    local skill = game.named(skills, name)
    return skill and GetUnitAbilityLevel(agent.unit, FourCC(skill.code)) or 0
end

-- {{helper ownKindOf needs kindOf, named, skillLevel}}
-- A unit that has transformed itself keeps the skills of the kind that it was.
function game.ownKindOf(agent)
    local present = game.kindOf(agent.unit)
    for _, kind in ipairs(kinds) do
        for _, name in ipairs(kind.skills) do
            local skill = game.named(skills, name)
            if skill and skill.becomes == present.name and game.skillLevel(agent, name) > 0 then return kind end
        end
    end
    return present
end

-- {{helper learnable needs named, skillLevel, those}}
-- The game has rules of its own, such as a level for each rank. What it has refused waits for the next level.
function game.learnable(agent, names)
    local level = GetHeroLevel(agent.unit)
    return game.those(names, function(name)
        local skill = game.named(skills, name)
        return skill and level >= skill.level and agent.refusedAt[name] ~= level
            and not (skill.becomes and game.skillLevel(agent, name) > 0)
    end)
end

-- {{word canLearn needs learnable, ownKindOf}}
function game.canLearn(agent)
    return GetHeroSkillPoints(agent.unit) > 0 and game.learnable(agent, game.ownKindOf(agent).skills)[1] ~= nil
end

-- {{word learn needs later, learnable, least, named, ownKindOf, skillLevel}}
function game.learn(agent, wanted)
    game.later(function()
        local kind, points = game.ownKindOf(agent), GetHeroSkillPoints(agent.unit)
        while points > 0 do
            local name = game.least(agent, game.learnable(agent, wanted and { wanted } or kind.skills), game.skillLevel)
            if not name then return end
            SelectHeroSkill(agent.unit, FourCC(game.named(skills, name).code))
            if GetHeroSkillPoints(agent.unit) < points then return end
            agent.refusedAt[name] = GetHeroLevel(agent.unit)
            if game.skillLevel(agent, name) == 0 then
                report("The game does not let " .. kind.name .. " learn " .. name .. ". Check the skill's code and level.")
            end
        end
    end)
end

-- {{word hasBuff needs named, subject}}
function game.hasBuff(agent, name, ...)
    local unit, skill = game.subject(agent, ...), game.named(skills, name)
    if not unit or not skill then return false end
    if skill.buff then return GetUnitAbilityLevel(unit, FourCC(skill.buff)) > 0 end
    return skill.form ~= nil and GetUnitTypeId(unit) == FourCC(skill.form)
end

-- {{word canCast needs mana, named, skillLevel}}
function game.canCast(agent, name)
    local rank = game.skillLevel(agent, name)
    local id = rank > 0 and FourCC(game.named(skills, name).code)
    return id and BlzGetUnitAbilityCooldownRemaining(agent.unit, id) <= 0
        and game.mana(agent) >= BlzGetUnitAbilityManaCost(agent.unit, id, rank - 1)
end

-- {{word readySkill needs canCast, named, ownKindOf}}
function game.readySkill(agent, effect)
    for _, name in ipairs(game.ownKindOf(agent).skills) do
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
    if skill.target == "unit" and not (isUnit and (game.sideOf(agent, at) == "ally") == skill.isFriendly) then
        return nil
    end
    if isUnit and skill.target ~= "area" then return { target = at } end
    return { x = game.pointOf(at).x, y = game.pointOf(at).y }
end

-- {{helper orderAimed needs isSameOrder, runningOrder}}
-- A machine may ask in every think for what is held or has already begun, and is to get it once.
function game.orderAimed(agent, order)
    if order.target or order.x then return table.insert(agent.orders, order) end
    for _, aside in ipairs(agent.asides) do
        if game.isSameOrder(aside, order) then return end
    end
    if not game.isSameOrder(game.runningOrder(agent), order) then table.insert(agent.asides, order) end
end

-- {{word cast needs aim, canCast, named, orderAimed, orderOf}}
function game.cast(agent, name, at)
    local skill = game.canCast(agent, name) and game.named(skills, name)
    local order = skill and game.aim(agent, skill, at)
    if not order then return end
    order.id, order.skill = game.orderOf(skill), skill
    if order.id == 0 then return report('The game has no order "' .. skill.order .. '" for the skill ' .. name) end
    game.orderAimed(agent, order)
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

-- {{word useItem needs aim, carried, coded, named, orderAimed}}
function game.useItem(agent, category, at)
    local item = game.carried(agent, category)
    local skill = item and game.named(skills, game.coded(items, GetItemTypeId(item)).skill)
    local order = item and game.aim(agent, skill or { target = "none" }, at)
    if not order then return end
    order.item, order.skill = item, skill
    game.orderAimed(agent, order)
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

-- {{word pickUp needs itemNear, pointOf}}
function game.pickUp(agent, place)
    local item = game.pointOf(place) and game.itemNear(agent, place, 1)
    if item then table.insert(agent.orders, { id = SMART, target = item }) end
end
