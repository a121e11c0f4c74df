extends RefCounted
## The document's teams and scenarios by name.

const Scenario := preload("../runtime/scenario.gd")

## Their colours.
const TEAMS: Dictionary = __Teams__
const SCENARIOS: Array[String] = __Scenarios__
const _CELLS: Array[float] = __Cells__
const _SCRIPTS: Array[GDScript] = __Scripts__


## An empty one for a name that the document lacks.
static func scenario_named(name: String) -> Scenario:
    return _SCRIPTS[SCENARIOS.find(name)].new() if SCENARIOS.has(name) else Scenario.new()


## The world units in a cell of its map, or else of the first one's.
static func cell_of(name: String) -> float:
    return _CELLS[maxi(0, SCENARIOS.find(name))]
