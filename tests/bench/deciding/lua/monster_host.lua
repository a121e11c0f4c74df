local isNear, isDead, health = require("situations").read("monster", "bool", "bool", "number")
local host = {}

function host:PlayerIsNear() return isNear[self.turn] end
function host:PlayerIsDead() return isDead[self.turn] end
function host:OwnHealth() return health[self.turn] end

function host:Roam() self.sum = self.sum + self.turn end
function host:Growl() self.sum = self.sum + self.turn * 2 end
function host:Strike() self.sum = self.sum + self.turn * 3 end
function host:RunAway() self.sum = self.sum + self.turn * 4 end

return host
