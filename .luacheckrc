-- For tools/lint_scripts.sh.
local function names(text)
    local list = {}
    for name in text:gmatch("%S+") do
        table.insert(list, name)
    end
    return list
end

max_line_length = 140
-- A placeholder such as __Name__ is neither defined nor used until it is filled in.
ignore = { "[12]../.*__%u%w*__.*" }

-- The generated code declares these tables, and uses these functions and values.
files["resources/runtimes/lua/machine.lua"] = {
    read_globals = names "LEAVES VARIABLES receive Recorder options parameters",
    ignore = names "211/NEVER 211/given 211/put 211/take 211/putThing 211/takeThing 211/saved 211/SINES 211/%a+Holders? 212/host 212/self",
}
files["resources/runtimes/lua/recorder.lua"] = { read_globals = { "love" }, ignore = { "241/Recorder" } }
files["resources/runtimes/lua/host.lua"] = { ignore = { "211/shared", "211/claims" } }

files["resources/runtimes/settlers5"] = {
    std = "lua51", -- The game has Lua 5.0, which the tests hold it to.
    ignore = { "212/army" }, -- Every word is called with it.
    read_globals = names [[
        AI Advance Defend EnlargeArmy Entities FrontalAttack GetClosestEntity GetEntityId GetNumberOfLeaders GetPosition
        HasFullStrength IsDead IsVeryWeak IsWeak LOW_EXPERIENCE Logic MapEditor_Armies Message Redeploy ResourceType Retreat
        SetupArmy StartSimpleHiResJob UpgradeCategories table.getn
    ]],
}
files["resources/runtimes/settlers5/frame.lua"] = { ignore = { "211/values" } } -- __Unpacked__ reads it.

files["resources/runtimes/warcraft3"] = {
    std = "lua53",
    read_globals = names [[
        BlzGetUnitAbilityCooldownRemaining BlzGetUnitAbilityManaCost BlzGroupGetSize BlzGroupUnitAt CreateGroup
        CreateTimer DestroyGroup EnumItemsInRect FourCC GetEnumItem GetHeroLevel GetHeroSkillPoints GetItemTypeId
        GetItemX GetItemY GetOwningPlayer GetPlayerTeam GetRandomInt GetUnitAbilityLevel GetUnitCurrentOrder
        GetUnitLevel GetUnitState GetUnitTypeId GetUnitX GetUnitY GroupClear GroupEnumUnitsInRange
        GroupEnumUnitsOfPlayer IsItemVisible IsUnitAlly IsUnitEnemy IsUnitIllusion IsUnitType IsUnitVisible
        IssueImmediateOrderById IssuePointOrderById IssueTargetOrderById OrderId PLAYER_NEUTRAL_AGGRESSIVE
        PLAYER_NEUTRAL_PASSIVE Player Rect RemoveGuardPosition SelectHeroSkill SetRect SetUnitState TimerGetRemaining
        TimerStart UNIT_STATE_LIFE UNIT_STATE_MANA UNIT_STATE_MAX_LIFE UNIT_STATE_MAX_MANA UNIT_TYPE_DEAD UNIT_TYPE_HERO
        UnitInventorySize UnitItemInSlot UnitUseItem UnitUseItemPoint UnitUseItemTarget
        CreateTrigger EVENT_PLAYER_UNIT_DAMAGED GetEventDamage GetEventDamageSource GetTriggerUnit IsItemOwned
        IsUnitInRangeXY TriggerAddAction TriggerRegisterPlayerUnitEvent bj_MAX_PLAYER_SLOTS
    ]],
}
-- The library is inserted where it sees these locals of the frame.
local ofFrame = "AI ATTACK MOVE SMART STOP agents calls game group items kinds pending rect report shared skills"
files["resources/runtimes/warcraft3/library.lua"] = { globals = names(ofFrame .. " SandtableClaims SandtableSenders") }
files["resources/runtimes/warcraft3/frame.lua"] = { globals = { "SandtableSenders" }, ignore = names((ofFrame:gsub("%S+", "2[13]1/%0"))) }

files["tests/bench"] = { self = false } -- A host's method need not look at the host.
