-- Warcraft III's natives, as far as the export uses them, answered from pictures of a world.
-- A picture is { units = { ... }, items = { ... } }. Handles are coroutines, since the game's are not tables either.

-- The stock heroes' abilities, and the orders that cast them. The times are made up.
local HERO_ABILITIES = {
    Hpal = "AHhb AHds AHad AHre", Hamg = "AHbz AHab AHwe AHmt", Hmkg = "AHtc AHtb AHbh AHav",
    Otch = "AOsh AOae AOws AOre", Edem = "AEmb AEim AEev AEme", Edmm = "AEmb AEim AEev AEme",
}
local ORDERS = {
    smart = 851971, stop = 851972, attack = 851983, move = 851986, item = 852008, blizzard = 852089,
    divineshield = 852090, holybolt = 852092, shockwave = 852125, stomp = 852127, manaburn = 852179,
    metamorphosis = 852180,
}
local SPELLS = {
    holybolt = { code = "AHhb" }, divineshield = { code = "AHds", buff = "BHds" }, blizzard = { code = "AHbz", takes = 3.5 },
    shockwave = { code = "AOsh" }, stomp = { code = "AOws" }, manaburn = { code = "AEmb" },
    metamorphosis = { code = "AEme", becomes = "Edmm", takes = 1.5 },
}
local NAMES = {}
for name, id in pairs(ORDERS) do NAMES[id] = name end
for name, spell in pairs(SPELLS) do spell.order, spell.takes, spell.cooldown = name, spell.takes or 0.5, 60 end

local Mock = { orders = {}, objects = 0 }
local picture = { units = {}, items = {} }
local handles, things = {}, {}
local timers, now = {}, 0
local enumerated

local function handle(list, index)
    local key = list .. index
    if not handles[key] then
        handles[key] = coroutine.create(print)
        things[handles[key]] = { list, index }
    end
    return handles[key]
end

local function of(thing)
    return picture[things[thing][1]][things[thing][2]]
end

local function made(object)
    assert(Mock.hasStarted, "a game object is made while the script loads")
    Mock.objects = Mock.objects + 1
    return object
end

local function log(unit, ...)
    table.insert(Mock.orders, table.concat({ things[unit][2], ... }, " "))
end

-- The game's numbers have 32 bits, and this Lua's have 64. So what the natives answer, what math.floor is given and
-- what a timer's callback leaves in its tables are rounded to 32.
local function real(number)
    return math.type(number) == "float" and string.unpack("f", string.pack("f", number)) or number
end

local function roundAll(value, seen)
    if type(value) ~= "table" or seen[value] then return end
    seen[value] = true
    for key, inner in pairs(value) do
        value[key] = real(inner)
        roundAll(inner, seen)
    end
end

local floor = math.floor
function math.floor(number) return floor(real(number)) end

local function finishSpells()
    for _, unit in ipairs(picture.units) do
        if unit.spell and unit.spellEnds <= now then
            unit.code, unit.buff = unit.spell.becomes or unit.code, unit.spell.buff or unit.buff
            unit.order, unit.spell = 0, nil
        end
    end
end

function Mock.unit(index) return handle("units", index) end
function Mock.item(index) return handle("items", index) end

function Mock.show(next) picture, Mock.orders, Mock.hasStarted = next, {}, true end

-- Goes on to the next timer that is due, and gives the time.
function Mock.tick()
    local first
    for _, timer in ipairs(timers) do
        first = timer.due and (not first or timer.due < first.due) and timer or first
    end
    now, first.due = first.due, first.period and first.due + first.period
    finishSpells()
    first.action()
    for index = 1, debug.getinfo(first.action, "u").nups do
        roundAll(select(2, debug.getupvalue(first.action, index)), { [_G] = true })
    end
    return now
end

function Mock.wait(seconds) now = now + seconds end

UNIT_TYPE_HERO, UNIT_TYPE_DEAD = "hero", "dead"
UNIT_STATE_LIFE, UNIT_STATE_MAX_LIFE, UNIT_STATE_MANA, UNIT_STATE_MAX_MANA = "life", "maxLife", "mana", "maxMana"
PLAYER_NEUTRAL_AGGRESSIVE, PLAYER_NEUTRAL_PASSIVE = 24, 27

function FourCC(code) return (string.unpack(">I4", code)) end
function OrderId(name) return ORDERS[name] or 0 end
function CreateTimer()
    table.insert(timers, made({}))
    return timers[#timers]
end
function TimerStart(timer, seconds, repeats, action)
    timer.due, timer.period, timer.action = now + seconds, repeats and seconds, action
    Mock.interval = timer.period or Mock.interval
end
function TimerGetRemaining(timer) return real(timer.due - now) end
function CreateGroup() return made({}) end
function DestroyGroup() Mock.objects = Mock.objects - 1 end
function Rect() return made({}) end
function SetRect(rect, ...) rect[1], rect[2], rect[3], rect[4] = ... end
function Player(index) return index end
function RemoveGuardPosition() end
function GetOwningPlayer(unit) return of(unit).owner end
function IsUnitAlly(unit, player) return of(unit).owner == player or of(unit).owner == 27 end
function IsUnitEnemy(unit, player) return not IsUnitAlly(unit, player) end
function IsUnitIllusion() return false end
function IsUnitType(unit, type) return of(unit)[type] end
function GetUnitTypeId(unit) return of(unit).removed and 0 or FourCC(of(unit).code) end
function GetUnitState(unit, state) return of(unit)[state] end
function GetUnitX(unit) return of(unit).removed and 0 or real(of(unit).x) end
function GetUnitY(unit) return of(unit).removed and 0 or real(of(unit).y) end
function IsUnitInRangeXY(unit, x, y, range) return (of(unit).x - x) ^ 2 + (of(unit).y - y) ^ 2 <= range ^ 2 end
function GetHeroLevel(unit) return of(unit).hero and of(unit).level or 0 end
function GetUnitLevel(unit) return of(unit).level end
function GetUnitCurrentOrder(unit) return of(unit).order or of(unit).busy and 1 or 0 end
function GetPlayerTeam(player) return player end
function GetHeroSkillPoints(unit) return of(unit).points end
GetItemX, GetItemY, GetItemTypeId = GetUnitX, GetUnitY, GetUnitTypeId
function IsItemVisible(item) return of(item).lies end
function IsItemOwned(item) return not of(item).lies end
function GetEnumItem() return enumerated end
function UnitInventorySize(unit) return of(unit).hero and 6 or 0 end

function GroupClear(group)
    while group[1] do table.remove(group) end
end

local function enumerate(group, keep)
    GroupClear(group)
    for index, unit in ipairs(picture.units) do
        if not unit.removed and keep(unit) then table.insert(group, Mock.unit(index)) end
    end
end

function GroupEnumUnitsInRange(group, x, y, radius, filter)
    assert(filter == nil, "a filter leaks")
    enumerate(group, function(unit) return (unit.x - x) ^ 2 + (unit.y - y) ^ 2 <= radius ^ 2 end)
end

function GroupEnumUnitsOfPlayer(group, player) enumerate(group, function(unit) return unit.owner == player end) end
function BlzGroupGetSize(group) return #group end
function BlzGroupUnitAt(group, index) return group[index + 1] end

function EnumItemsInRect(rect, _, action)
    for index, item in ipairs(picture.items) do
        if item.x >= rect[1] and item.y >= rect[2] and item.x <= rect[3] and item.y <= rect[4] then
            enumerated = handle("items", index)
            action()
        end
    end
end

function UnitItemInSlot(unit, slot)
    local item = (of(unit).pockets or {})[slot + 1] or 0
    return item ~= 0 and handle("items", item) or nil
end

-- Abilities. A unit's `skills` holds, by code, { rank = ..., wait = ..., cost = ... }.

local function codeOf(id) return string.pack(">I4", id) end
local function ability(unit, code) return (of(unit).skills or {})[code] or { rank = 0 } end

function GetUnitAbilityLevel(unit, id) return of(unit).buff == codeOf(id) and 1 or ability(unit, codeOf(id)).rank end
function BlzGetUnitAbilityManaCost(unit, id) return ability(unit, codeOf(id)).cost end

function BlzGetUnitAbilityCooldownRemaining(unit, id)
    local own = ability(unit, codeOf(id))
    return math.max(own.wait or 0, (own.readyAt or 0) - now)
end

-- The last of a hero's four has one rank, from level 6. The others have three, from levels 1, 3 and 5.
function SelectHeroSkill(unit, id)
    local hero, code = of(unit), codeOf(id)
    local rank, own = ability(unit, code).rank, HERO_ABILITIES[hero.code] or ""
    local isUltimate = own:sub(-4) == code
    if hero.points > 0 and own:find(code) and rank < (isUltimate and 1 or 3) and hero.level >= (isUltimate and 6 or 2 * rank + 1) then
        hero.points, hero.skills = hero.points - 1, hero.skills or {}
        hero.skills[code] = { rank = rank + 1, cost = 5 }
        log(unit, "learn", code)
    end
end

-- Orders. One that is refused changes nothing; any other ends the one before.

local function accept(unit, name, ...)
    local own = of(unit)
    if own.spell then log(unit, "breaks off", own.spell.order) end
    own.order, own.spell = name ~= "stop" and ORDERS[name] or 0, nil
    log(unit, name, ...)
    return true
end

local function begin(unit, spell)
    of(unit).spell, of(unit).spellEnds = spell, now + spell.takes
    if spell.code then ability(unit, spell.code).readyAt = now + spell.cooldown end
end

local function allows(unit, spell, target)
    local isSelf = target == of(unit)
    return ability(unit, spell.code).rank > 0 and BlzGetUnitAbilityCooldownRemaining(unit, FourCC(spell.code)) <= 0
        and (spell.order ~= "holybolt" or (not isSelf and target.life < target.maxLife))
        and (spell.order ~= "manaburn" or (target.maxMana or 0) > 0)
end

local function issue(unit, id, aim, ...)
    local name = NAMES[id]
    local spell = SPELLS[name]
    if not name or of(unit).dead or aim.dead or aim.buff == "BHds" or (spell and not allows(unit, spell, aim)) then
        return false
    end
    accept(unit, name, ...)
    -- Until it is in range the unit has the spell's order, and only walks.
    if spell and IsUnitInRangeXY(unit, aim.x, aim.y, 800) then begin(unit, spell) end
    return true
end

function IssueImmediateOrderById(unit, id) return issue(unit, id, { x = of(unit).x, y = of(unit).y }) end
function IssuePointOrderById(unit, id, x, y) return issue(unit, id, { x = x, y = y }, "point") end
function IssueTargetOrderById(unit, id, target) return issue(unit, id, of(target), table.unpack(things[target])) end
function SetUnitState(unit) log(unit, "free health") end

function UnitUseItem(unit, item)
    if of(unit).spell then accept(unit, "stop") end
    log(unit, "use", of(item).code)
    return true
end

function UnitUseItemTarget(unit, item, target)
    if of(target).buff == "BHds" then return false end
    accept(unit, "item", of(item).code)
    begin(unit, { order = "item", takes = 1.5 })
    return true
end

-- It gives false whatever it has done.
function UnitUseItemPoint(unit, item)
    UnitUseItemTarget(unit, item, unit)
    return false
end

-- Triggers.

local triggers, damage = {}, nil
EVENT_PLAYER_UNIT_DAMAGED, bj_MAX_PLAYER_SLOTS = "damaged", 28

function CreateTrigger()
    table.insert(triggers, made({}))
    return triggers[#triggers]
end
function TriggerRegisterPlayerUnitEvent(trigger, player, event, filter)
    assert(filter == nil, "a filter leaks")
    trigger[player] = event
end
function TriggerAddAction(trigger, action) trigger.action = action end
function GetTriggerUnit() return damage.victim end
function GetEventDamageSource() return damage.source end
function GetEventDamage() return damage.amount end

-- A spell that does no damage, also a friendly one, counts as a hit of 0.
function Mock.hit(source, victim, amount)
    damage = { source = Mock.unit(source), victim = Mock.unit(victim), amount = amount }
    for _, trigger in ipairs(triggers) do
        if trigger[picture.units[victim].owner] == EVENT_PLAYER_UNIT_DAMAGED then trigger.action() end
    end
end

-- What differs between the players' games.
GetLocalPlayer, GetHandleId, require, collectgarbage, os, io = nil, nil, nil, nil, nil, nil

return Mock
