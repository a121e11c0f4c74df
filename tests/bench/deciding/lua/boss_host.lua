local health, distance = require("situations").read("boss", "number", "number")
local host = {}

function host:me() return 1 end
function host:foe() return 2 end
function host:isAlive(unit) return unit == 2 or health[self.turn] > 0 end
function host:healthPercent() return health[self.turn] end
function host:distanceTo() return distance[self.turn] end

function host:Smash(share) self.sum = self.sum + self.turn * (100 + share * 10) end
function host:attack(unit) self.sum = self.sum + self.turn * (200 + unit) end
function host:fleeFrom(unit) self.sum = self.sum + self.turn * (300 + unit) end
function host:message(text) self.sum = self.sum + self.turn * (400 + #text) end

return host
