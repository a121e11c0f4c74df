extends RefCounted
## Navigation meshes for a grid, one for each cost, whose edges meet exactly. Godot's baker fails on some mazes.
##
## They are made of patches: a small square in the middle of each cell, a strip between two neighbours' squares, and a
## large square between four. A patch costs as much as the dearest cell that it touches, and is left out if one is
## blocked. So paths turn in the middles of cells, as in the preview.

## Of a cell: half the width of a small square.
const _HALF: float = 0.0625
## On open ground. A search through more is slow.
const _MOST_POLYGONS: float = 2000.0

var _cells: Rect2i = Rect2i()
var _cell_size: Vector2 = Vector2.ZERO
## Patches along a side of a polygon. The ways that Godot finds through large ones are not the shortest.
var _longest: int = 0
## Patches of one cost, joined into rectangles.
var _areas: Array[Rect2i] = []
var _area_costs: Array[float] = []


## The costs go row by row, with 0 for what is blocked.
func _init(cells: Rect2i, cell_size: Vector2, costs: Array[float]) -> void:
    _cells = cells
    _cell_size = cell_size
    _longest = 2 * maxi(2, ceili(sqrt(cells.get_area() / _MOST_POLYGONS)))
    var above: Dictionary = {}
    for row: int in 2 * cells.size.y - 1:
        above = _join(_costs_of_patches(costs, row), row, above)


## A NavigationPolygon by each cost.
func meshes() -> Dictionary:
    var corners: Dictionary = {}
    for area: Rect2i in _areas:
        for corner: Vector2i in _corners_of(area):
            corners[corner] = true
    var vertices: Dictionary = {}
    var all: Dictionary = {}
    for index: int in _areas.size():
        var cost: float = _area_costs[index]
        if not all.has(cost):
            all[cost] = NavigationPolygon.new()
            vertices[cost] = []
        var mesh: NavigationPolygon = all[cost]
        var own: Array = vertices[cost]
        var outline: Array[Vector2] = _outline_of(_areas[index], corners)
        mesh.add_polygon(range(own.size(), own.size() + outline.size()))
        own.append_array(outline)
    for cost: float in all:
        var mesh: NavigationPolygon = all[cost]
        mesh.vertices = vertices[cost]
    return all


func _costs_of_patches(costs: Array[float], row: int) -> Array[float]:
    var upper: int = (row >> 1) * _cells.size.x
    var lower: int = ((row + 1) >> 1) * _cells.size.x
    var patches: Array[float] = []
    for column: int in _cells.size.x:
        var cost: float = _dearer(costs[upper + column], costs[lower + column])
        if column > 0:
            patches.append(_dearer(patches[-1], cost))
        patches.append(cost)
    return patches


func _dearer(one: float, other: float) -> float:
    return 0.0 if one == 0.0 or other == 0.0 else maxf(one, other)


## Each run of one cost lengthens the area above it, if that has the same ends. Gives the row's areas by their runs.
func _join(patches: Array[float], row: int, above: Dictionary) -> Dictionary:
    var areas: Dictionary = {}
    var start: int = 0
    for end: int in range(1, patches.size() + 1):
        if end < patches.size() and patches[end] == patches[start] and end % _longest != 0:
            continue
        var run: Vector3 = Vector3(start, end, patches[start])
        if above.has(run) and row % _longest != 0:
            areas[run] = above[run]
            _areas[above[run]].size.y += 1
        elif patches[start] > 0.0:
            areas[run] = _areas.size()
            _areas.append(Rect2i(start, row, end - start, 1))
            _area_costs.append(patches[start])
        start = end
    return areas


func _corners_of(area: Rect2i) -> Array[Vector2i]:
    return [area.position, Vector2i(area.end.x, area.position.y), area.end, Vector2i(area.position.x, area.end.y)]


## It also has its neighbours' corners, since Godot joins polygons only by edges that have the same ends.
func _outline_of(area: Rect2i, corners: Dictionary) -> Array[Vector2]:
    var outline: Array[Vector2] = []
    var at: Vector2i = Vector2i(area.position.x, area.end.y)
    for next: Vector2i in _corners_of(area):
        var step: Vector2i = (next - at).sign()
        while at != next:
            at += step
            if corners.has(at):
                outline.append((Vector2(_cells.position) + Vector2(_line(at.x), _line(at.y))) * _cell_size)
    return outline


## In cells: where the patch of this number begins.
func _line(patch: int) -> float:
    return (patch >> 1) + 0.5 + (_HALF if patch & 1 else -_HALF)
