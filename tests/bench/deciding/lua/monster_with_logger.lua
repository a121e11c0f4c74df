-- A logger by hand that stands between the plain export and its host.
local Monster, logger = dofile("monster.lua"), dofile("logger_by_hand.lua")
local log = logger.log
local Logged = {}
Logged.__index = Logged

function Logged.new(host)
    local self = logger.begin(setmetatable({ host = host, entries = "" }, Logged))
    self.machine = Monster.new(self)
    self.machine.onChange = function(from, to)
        self.state, self.entries = to, self.entries .. ',8,"' .. from .. '","' .. to .. '"'
    end
    return self
end

function Logged:PlayerIsNear()
    local answer = self.host:PlayerIsNear()
    self.entries = self.entries .. (answer and "1,true" or "1,false")
    return answer
end

function Logged:OwnHealth()
    local answer = self.host:OwnHealth()
    self.entries = ("%s4,%.17g"):format(self.entries, answer)
    return answer
end

function Logged:PlayerIsDead()
    local answer = self.host:PlayerIsDead()
    self.entries = self.entries .. (answer and ",5,true" or ",5,false")
    return answer
end

function Logged:Growl() self.entries = self.entries .. ",2"; self.host:Growl() end
function Logged:Roam() self.entries = self.entries .. ",3"; self.host:Roam() end
function Logged:Strike() self.entries = self.entries .. ",6"; self.host:Strike() end
function Logged:RunAway() self.entries = self.entries .. ",7"; self.host:RunAway() end

function Logged:think(dt)
    self.entries = ""
    self.machine:think(dt)
    log(self, self.entries, math.floor(dt * 1000 + 0.5))
end

return Logged
