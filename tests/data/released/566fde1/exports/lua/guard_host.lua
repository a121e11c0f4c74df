-- The game's side of Guard. This file is yours to fill in.

local Host = {}
Host.__index = Host

function Host.new()
    return setmetatable({}, Host)
end

function Host:intruder()
    return nil
end

-- Other living units of this team and its allies within the radius, or else within sight range.
function Host:allies(radius)
    return nil
end

-- The direction that it faces.
function Host:facing()
    return ""
end

-- Whether it is still carrying out its last order.
function Host:hasOrder()
    return false
end

-- False for a dead or missing unit.
function Host:isAlive(unit)
    return false
end

-- A quarter turn to the left. Directions are "north", "east", "south" and "west".
function Host:leftOf(direction)
    return ""
end

-- Where a unit or army is now, to keep in a variable or send with an event.
function Host:positionOf(thing)
    return nil
end

-- Pursues a unit and hits it until it is dead.
function Host:attack(unit)
end

-- Turns that way, which costs nothing.
function Host:face(direction)
end

-- Shows a message to the player: on the map and in the log.
function Host:message(text)
end

-- Walks there by the quickest path, and stops.
function Host:moveTo(position)
end

-- Walks a route round and round, resuming where it left off.
function Host:patrol(route)
end

-- Sends an event, followed by its values, to a unit, a group or an army.
function Host:tell(who, event, value1)
end

return Host
