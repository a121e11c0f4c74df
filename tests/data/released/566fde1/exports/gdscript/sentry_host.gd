# The game's side of Sentry. This file is yours to fill in.
#
# A node can be the host: add `extends Node`, make the machine in _ready, and update it in _physics_process.

var _shared = {}

func crowd():
    return null

func report(what, how, amount, who, where):
    pass

# The straight-line distance; infinite to a missing unit.
func distanceTo(position):
    return 0.0

# Where the named thing on the map is.
func place(name):
    return null

# A number from 0 up to, but not including, 1.
func random():
    return randi() % 1000000 / 1000000.0

# A variable of the "team" or the "world"; `initial` until it is first set.
func getShared(name, scope, initial):
    return _shared.get(name)

# Keeps a shared variable.
func setShared(name, value, scope):
    _shared[name] = value
