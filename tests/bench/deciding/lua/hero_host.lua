local danger, prey, preyHealth, health, mana, canLearn, hasItem, hasRoom, hasOrder, call, home, item, creeps =
    require("situations").read("hero", "number", "unit", "number", "number", "number", "bool", "bool", "bool", "bool",
        "number", "position", "position", "number")
local ALLY, CREEP, HOSTILE = 11, 12, 13
local nobody = {}
local host = {}

function host:danger() return danger[self.turn] end
function host:prey() return prey[self.turn] or nil end
function host:isAlive(unit) return unit ~= nil end
function host:health(unit) return (unit and preyHealth or health)[self.turn] end
host.healthPercent = host.health
function host:manaPercent() return mana[self.turn] end
function host:canLearn() return canLearn[self.turn] end
function host:hasItem() return hasItem[self.turn] end
function host:hasRoom() return hasRoom[self.turn] end
function host:hasOrder() return hasOrder[self.turn] end
function host:signalStrength() return call[self.turn] end
function host:signalSender() return ALLY end
function host:home() return home[self.turn] end
function host:nearestItem() return item[self.turn] end
function host:distanceTo(position) return position.x end
function host:creeps() return nobody end
function host:hostiles() return nobody end
function host:count() return creeps[self.turn] end
function host:nearest() return CREEP end
function host:nearestTo() return HOSTILE end
function host:readySkill() return "Mend" end

function host:Fight(foe) self.sum = self.sum + self.turn * (100 + foe) end
function host:learn() self.sum = self.sum + self.turn * 200 end
function host:useItem(category) self.sum = self.sum + self.turn * (300 + #category) end
function host:signal(_, priority) self.sum = self.sum + self.turn * (400 + priority) end
function host:moveTo(goal) self.sum = self.sum + self.turn * (500 + (goal == ALLY and ALLY or goal.x)) end
function host:cast(skill, target) self.sum = self.sum + self.turn * (600 + #skill + target) end
function host:pickUp(position) self.sum = self.sum + self.turn * (800 + position.x) end
function host:patrol(route) self.sum = self.sum + self.turn * (900 + #route) end

return host
