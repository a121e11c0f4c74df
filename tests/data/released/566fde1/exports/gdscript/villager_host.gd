# The game's side of Machine. This file is yours to fill in.
#
# A node can be the host: add `extends Node`, make the machine in _ready, and update it in _physics_process.

var _shared = {}

func hour():
    return 0.0

# Other living units of this team and its allies within the radius, or else within sight range.
func allies(radius):
    return null

# How many units a group has.
func count(group):
    return 0.0

# The straight-line distance; infinite to a missing unit.
func distanceTo(position):
    return 0.0

# Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.
func enemies(radius = null):
    return null

# False for a dead or missing unit.
func isAlive(unit):
    return false

# This unit.
func me():
    return null

# The closest member; a missing unit if the group is empty.
func nearest(group):
    return null

# Where the named thing on the map is.
func place(name):
    return null

# Keeps running away from there.
func fleeFrom(position):
    pass

# Walks there by the quickest path, and stops.
func moveTo(position):
    pass

# Strolls about within this distance of home.
func wander(radius):
    pass

# A variable of the "team" or the "world"; `initial` until it is first set.
func getShared(name, scope, initial):
    return _shared.get(name)

# Keeps a shared variable.
func setShared(name, value, scope):
    _shared[name] = value
