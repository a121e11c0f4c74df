# {{banner}}
#
# A node can be the host: add `extends Node`, make the machine in _ready, and update it in _physics_process.

# {{if shares}}
var _shared = {}

# {{end}}
# {{methods}}
