local Monster = {}
Monster.__index = Monster

function Monster.new(host)
    return setmetatable({ host = host, state = "patrol" }, Monster)
end

function Monster:think()
    local host, state = self.host, self.state
    if state == "patrol" then
        if host:PlayerIsNear() then
            self.state = "attack"
            host:Growl()
        else
            host:Roam()
        end
    elseif state == "attack" then
        if host:OwnHealth() < 25 then
            self.state = "flee"
        elseif host:PlayerIsDead() then
            self.state = "patrol"
        else
            host:Strike()
        end
    elseif host:PlayerIsNear() then
        host:RunAway()
    else
        self.state = "patrol"
    end
end

return Monster
