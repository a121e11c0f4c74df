local Hero = {}
Hero.__index = Hero

-- The rules with fixed scores, best first.
local function ownBusiness(host, health)
    local prey = host:prey()
    local hasPrey = host:isAlive(prey)
    if hasPrey and host:healthPercent(prey) < 30 then return "finish off", 50, prey end
    if health < 45 then return "recover", 40 end
    if hasPrey and health > 60 and host:health(prey) < host:health() then return "duel", 30, prey end
    if host:hasRoom() and host:distanceTo(host:nearestItem()) < 6 then return "pick up", 25 end
    if host:count(host:creeps(6)) > 0 then return "hunt", 20 end
    return "roam", 0
end

-- Gives the winning rule, its score and its prey, and sets out on it if it is an errand.
local function choose(self, host, health, isBusy)
    local rule, score, prey = self.rule, self.score, nil
    if not isBusy then rule, score, prey = ownBusiness(host, health) end
    local call = host:signalStrength("help")
    if call > 0 and (call > score or call == score and rule ~= "finish off") then rule, score = "rescue", call end
    local danger = host:danger()
    if danger > 0 and danger >= score then rule, score = "escape", danger end
    self.rule, self.score = rule, score

    if not isBusy then
        if rule == "pick up" then
            host:pickUp(host:nearestItem())
        elseif rule == "hunt" then
            host:Fight(host:nearest(host:creeps()))
        end
    end
    return rule, score, prey
end

function Hero.new(host)
    local self = setmetatable({ host = host, rounds = "NorthRound", rule = "roam", score = 0 }, Hero)
    choose(self, host, host:healthPercent(), false)
    return self
end

function Hero:think()
    local host, last = self.host, self.rule
    local health = host:healthPercent()
    if host:canLearn() then host:learn() end
    if health < 40 and host:hasItem("health") then host:useItem("health") end
    if host:manaPercent() < 25 and host:hasItem("mana") then host:useItem("mana") end

    local isBusy = (last == "pick up" or last == "hunt") and host:hasOrder() or last == "recover" and health < 60
    local rule, score, prey = choose(self, host, health, isBusy)
    if rule == "roam" then
        host:patrol(self.rounds)
    elseif rule == "recover" then
        host:moveTo(host:home())
        host:pickUp(host:nearestItem("health"))
    elseif rule == "escape" then
        host:signal("help", score)
        host:moveTo(host:home())
    elseif rule == "finish off" then
        host:signal("help", 50)
        host:Fight(prey)
    elseif rule == "rescue" then
        local ally = host:signalSender("help")
        host:moveTo(ally)
        host:Fight(host:nearestTo(host:hostiles(), ally))
        host:cast(host:readySkill("heal"), ally)
    elseif rule == "duel" then
        host:Fight(prey)
    end
end

return Hero
