local Boss = {}
Boss.__index = Boss

local function strike(self, host, foe, phase, now)
    if phase == "desperate" and now >= self.nextQuake then
        self.nextQuake = now + 6
        host:message("Quake!")
        host:Smash(2)
    elseif phase ~= "proud" and now >= self.nextFireball then
        self.nextFireball = now + 4
        host:Smash(1.2)
    elseif now >= self.nextSwipe and host:distanceTo(foe) < 2.5 then
        self.nextSwipe = now + 2
        host:Smash(0.6)
    end
end

function Boss.new(host)
    local self = setmetatable({
        host = host, phase = "proud", isBackingOff = false,
        now = 0, nextTurn = 4, nextQuake = 0, nextFireball = 0, nextSwipe = 0,
    }, Boss)
    strike(self, host, host:foe(), self.phase, 0)
    return self
end

function Boss:think(dt)
    local host, phase, now = self.host, self.phase, self.now + dt
    if phase == "over" then return end
    self.now = now
    local foe = host:foe()
    if not host:isAlive(host:me()) or not host:isAlive(foe) then
        self.phase = "over"
        return
    end

    -- A new phase counts from the next think.
    if phase == "proud" and host:healthPercent() < 66 then
        self.phase = "angry"
        host:message("You will pay for that!")
    elseif phase == "angry" and host:healthPercent() < 33 then
        self.phase = "desperate"
        host:message("No!")
    end

    strike(self, host, foe, phase, now)

    if phase == "desperate" and now >= self.nextTurn then
        self.isBackingOff = not self.isBackingOff
        self.nextTurn = now + (self.isBackingOff and 1.5 or 4)
    elseif self.isBackingOff then
        host:fleeFrom(foe)
    else
        host:attack(foe)
    end
end

return Boss
