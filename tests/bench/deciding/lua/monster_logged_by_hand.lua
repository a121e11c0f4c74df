-- A monster by hand that has its logging written into each branch.
local Monster = {}
Monster.__index = Monster

local logger = dofile("logger_by_hand.lua")
local log = logger.log

function Monster.new(host)
    return logger.begin(setmetatable({ host = host }, Monster))
end

function Monster:think(dt)
    local host, state, entries = self.host, self.state
    if state == "Patrol" then
        if host:PlayerIsNear() then
            self.state, entries = "Attack", '1,true,2,8,"Patrol","Attack"'
            host:Growl()
        else
            entries = "1,false,3"
            host:Roam()
        end
    elseif state == "Attack" then
        local health = host:OwnHealth()
        if health < 25 then
            self.state, entries = "Flee", ('4,%.17g,8,"Attack","Flee"'):format(health)
        elseif host:PlayerIsDead() then
            self.state, entries = "Patrol", ('4,%.17g,5,true,8,"Attack","Patrol"'):format(health)
        else
            entries = ("4,%.17g,5,false,6"):format(health)
            host:Strike()
        end
    elseif host:PlayerIsNear() then
        entries = "1,true,7"
        host:RunAway()
    else
        self.state, entries = "Patrol", '1,false,8,"Flee","Patrol"'
    end
    log(self, entries, math.floor(dt * 1000 + 0.5))
end

return Monster
