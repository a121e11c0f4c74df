-- Warcraft III's natives, as far as the export uses them, answered from pictures of a world.
-- A picture is { units = { ... }, items = { ... } }. Handles are coroutines, since the game's are not tables either.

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

local function order(unit, ...)
    table.insert(Mock.orders, table.concat({ things[unit][2], ... }, " "))
end

function Mock.unit(index) return handle("units", index) end

function Mock.show(next) picture, Mock.orders, Mock.hasStarted = next, {}, true end

-- Goes on to the next timer that is due, and gives the time.
function Mock.tick()
    local first
    for _, timer in ipairs(timers) do
        first = timer.due and (not first or timer.due < first.due) and timer or first
    end
    now, first.due = first.due, first.period and first.due + first.period
    first.action()
    return now
end

function Mock.wait(seconds) now = now + seconds end

UNIT_TYPE_HERO, UNIT_TYPE_DEAD = "hero", "dead"
UNIT_STATE_LIFE, UNIT_STATE_MAX_LIFE, UNIT_STATE_MANA, UNIT_STATE_MAX_MANA = "life", "maxLife", "mana", "maxMana"
PLAYER_NEUTRAL_AGGRESSIVE, PLAYER_NEUTRAL_PASSIVE = 24, 27

function FourCC(code) return (string.unpack(">I4", code)) end
function OrderId(name) return name end
function CreateTimer()
    table.insert(timers, made({}))
    return timers[#timers]
end
function TimerStart(timer, seconds, repeats, action)
    timer.due, timer.period, timer.action = now + seconds, repeats and seconds, action
    Mock.interval = timer.period or Mock.interval
end
function TimerGetRemaining(timer) return timer.due - now end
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
function GetUnitTypeId(unit) return FourCC(of(unit).code) end
function GetUnitState(unit, state) return of(unit)[state] end
function GetUnitX(unit) return of(unit).x end
function GetUnitY(unit) return of(unit).y end
function GetHeroLevel(unit) return of(unit).hero and of(unit).level or 0 end
function GetUnitLevel(unit) return of(unit).level end
function GetUnitCurrentOrder(unit) return of(unit).order or of(unit).busy and 1 or 0 end
function GetPlayerTeam(player) return player end
function GetHeroSkillPoints(unit) return of(unit).points end
GetItemX, GetItemY, GetItemTypeId = GetUnitX, GetUnitY, GetUnitTypeId
function IsItemVisible(item) return of(item).lies end
function GetEnumItem() return enumerated end
function UnitInventorySize(unit) return of(unit).hero and 6 or 0 end

function GroupClear(group)
    while group[1] do table.remove(group) end
end

local function enumerate(group, keep)
    GroupClear(group)
    for index, unit in ipairs(picture.units) do
        if keep(unit) then table.insert(group, Mock.unit(index)) end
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
    local item = of(unit).pockets[slot + 1]
    return item ~= 0 and handle("items", item) or nil
end

local function ability(unit, id) return of(unit).skills[string.pack(">I4", id)] or { rank = 0 } end
function GetUnitAbilityLevel(unit, id) return ability(unit, id).rank end
function BlzGetUnitAbilityCooldownRemaining(unit, id) return ability(unit, id).wait end
function BlzGetUnitAbilityManaCost(unit, id) return ability(unit, id).cost end

function SelectHeroSkill(unit, id)
    of(unit).points = of(unit).points - 1
    order(unit, "learn", string.pack(">I4", id))
end

function SetUnitState(unit) order(unit, "heal") end
function UnitUseItem(unit, item) order(unit, "use", of(item).code) end
function IssueImmediateOrderById(unit, id) order(unit, id) end
function IssuePointOrderById(unit, id) order(unit, id, "point") end
function IssueTargetOrderById(unit, id, target) order(unit, id, things[target][1], things[target][2]) end

-- What differs between the players' games.
GetLocalPlayer, GetHandleId, require, collectgarbage, os, io = nil, nil, nil, nil, nil, nil

return Mock
