-- The game's side of Machine. This file is yours to fill in.

local Host = {}
Host.__index = Host

local shared = {}

function Host.new()
    return setmetatable({}, Host)
end

function Host:hour()
    return 0
end

-- Other living units of this team and its allies within the radius, or else within sight range.
function Host:allies(radius)
    return nil
end

-- How many units a group has.
function Host:count(group)
    return 0
end

-- The straight-line distance; infinite to a missing unit.
function Host:distanceTo(position)
    return 0
end

-- Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.
function Host:enemies(radius)
    return nil
end

-- False for a dead or missing unit.
function Host:isAlive(unit)
    return false
end

-- This unit.
function Host:me()
    return nil
end

-- The closest member; a missing unit if the group is empty.
function Host:nearest(group)
    return nil
end

-- Where the named thing on the map is.
function Host:place(name)
    return nil
end

-- Keeps running away from there.
function Host:fleeFrom(position)
end

-- Walks there by the quickest path, and stops.
function Host:moveTo(position)
end

-- Strolls about within this distance of home.
function Host:wander(radius)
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
