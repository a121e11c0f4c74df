-- $ sandtable export hero.sandtable --to warcraft3 -o hero.lua
-- $ sandtable export monster.sandtable --to warcraft3 -o monster.lua
-- $ lua5.3 warcraft3_map.lua $TESTS/data/games/warcraft3.lua
local Mock = dofile(arg[1])
dofile("hero.lua")
dofile("monster.lua")

local function hero(owner, x)
    return { code = "Hpal", owner = owner, x = x, y = 0, hero = true, level = 1, life = 100, maxLife = 100, mana = 0,
             maxMana = 100, points = 0, pockets = {}, skills = {} }
end
Mock.show({ units = { hero(1, 0), hero(2, 9000), hero(3, -9000) }, items = {} })
local boss, knight = Mock.unit(2), Mock.unit(3)

-- snippet

Mock.tick()
assert(#HeroAI.statesOf(Mock.unit(1)) == 1 and #HeroAI.statesOf(boss) == 1)
assert(#Mock.orders == 2, table.concat(Mock.orders, ", "))
assert(MonsterAI.units.Player == knight)
print("done")
