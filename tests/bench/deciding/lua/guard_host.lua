local situations = require("situations")
local intruder, hasOrder, alarm, noise = situations.read("guard", "unit", "bool", "position", "position")
local places, nobody = situations.places, {}
local host = {}

function host:sendEvents(machine)
    local turn = self.turn
    if alarm[turn] then machine:send("alarm", alarm[turn]) end
    if noise[turn] then machine:send("noise", noise[turn]) end
end

function host:intruder() return intruder[self.turn] or nil end
function host:isAlive(unit) return unit ~= nil end
function host:hasOrder() return hasOrder[self.turn] end
function host:positionOf(unit) return places[unit] end
function host:allies() return nobody end
function host:facing() return "north" end
function host:leftOf() return "west" end

function host:patrol(route) self.sum = self.sum + self.turn * (100 + #route) end
function host:moveTo(position) self.sum = self.sum + self.turn * (200 + (position and position.x or 0)) end
function host:face(direction) self.sum = self.sum + self.turn * (300 + #direction) end
function host:attack(unit) self.sum = self.sum + self.turn * (400 + (unit or 0)) end
function host:message(text) self.sum = self.sum + self.turn * (500 + #text) end
function host:tell(_, event, where) self.sum = self.sum + self.turn * (600 + #event + where.x) end

return host
