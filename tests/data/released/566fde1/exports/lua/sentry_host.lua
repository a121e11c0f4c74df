-- The game's side of Sentry. This file is yours to fill in.

local Host = {}
Host.__index = Host

local shared = {}

function Host.new()
    return setmetatable({}, Host)
end

function Host:crowd()
    return nil
end

function Host:report(what, how, amount, who, where)
end

-- The straight-line distance; infinite to a missing unit.
function Host:distanceTo(position)
    return 0
end

-- Where the named thing on the map is.
function Host:place(name)
    return nil
end

-- A number from 0 up to, but not including, 1.
function Host:random()
    return math.random()
end

-- A variable of the "team" or the "world"; `initial` until it is first set.
function Host:getShared(name, scope, initial)
    return shared[name]
end

-- Keeps a shared variable.
function Host:setShared(name, value, scope)
    shared[name] = value
end

return Host
