local Guard = {}
Guard.__index = Guard

function Guard.new(host)
    return setmetatable({
        host = host, beat = "Yard", state = "patrol", now = 0, searchEnds = 0, nextTurn = 0,
        wasSeen = false, changedAt = 0, -- When the intruder last came into sight or went out of it.
        alarm = false, noise = false, lead = false,
    }, Guard)
end

function Guard:send(event, where)
    self[event] = where
end

function Guard:investigate(lead)
    self.state, self.lead = "investigate", lead
    self.host:moveTo(lead)
end

function Guard:think(dt)
    local host, state, now, alarm, noise = self.host, self.state, self.now + dt, self.alarm, self.noise
    self.now, self.alarm, self.noise = now, false, false
    local intruder = host:intruder()
    local isSeen = host:isAlive(intruder)
    if isSeen ~= self.wasSeen then
        self.wasSeen, self.changedAt = isSeen, now
    end

    if state == "chase" then
        if isSeen then self.lead = host:positionOf(intruder) end
        if not isSeen and now - self.changedAt >= 2 then
            self:investigate(self.lead)
        else
            host:attack(intruder)
        end
    elseif isSeen and now - self.changedAt >= 1 then
        self.state = "chase"
        host:message("Halt!")
        host:tell(host:allies(30), "alarm", host:positionOf(intruder))
    elseif state == "investigate" then
        if not host:hasOrder() then
            self.state, self.searchEnds = "search", now + 4
        end
    elseif alarm then
        self:investigate(alarm)
    elseif state == "search" then
        if now >= self.searchEnds then
            self.state = "patrol"
        elseif now >= self.nextTurn then
            self.nextTurn = now + 1.2
            host:face(host:leftOf(host:facing()))
        end
    elseif noise then
        host:message("What was that?")
        self:investigate(noise)
    else
        host:patrol(self.beat)
    end
end

return Guard
