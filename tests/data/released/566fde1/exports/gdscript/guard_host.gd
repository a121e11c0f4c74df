# The game's side of Guard. This file is yours to fill in.
#
# A node can be the host: add `extends Node`, make the machine in _ready, and update it in _physics_process.


func intruder():
    return null

# Other living units of this team and its allies within the radius, or else within sight range.
func allies(radius):
    return null

# The direction that it faces.
func facing():
    return ""

# Whether it is still carrying out its last order.
func hasOrder():
    return false

# False for a dead or missing unit.
func isAlive(unit):
    return false

# A quarter turn to the left. Directions are "north", "east", "south" and "west".
func leftOf(direction):
    return ""

# Where a unit or army is now, to keep in a variable or send with an event.
func positionOf(thing):
    return null

# Pursues a unit and hits it until it is dead.
func attack(unit):
    pass

# Turns that way, which costs nothing.
func face(direction):
    pass

# Shows a message to the player: on the map and in the log.
func message(text):
    pass

# Walks there by the quickest path, and stops.
func moveTo(position):
    pass

# Walks a route round and round, resuming where it left off.
func patrol(route):
    pass

# Sends an event, followed by its values, to a unit, a group or an army.
func tell(who, event, value1):
    pass
