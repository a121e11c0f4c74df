@tool
class_name __Prefix__Map
extends TileMapLayer
## Terrain that the ready-made body walks on. Paint it, and its navigation follows.
##
## Its tile set has the custom data [code]terrain[/code], a name, and [code]cost[/code], how many times as long it
## takes to cross. A cost of 0 is blocked, and tiles are square. It bakes a navigation region for each cost, and walls
## its edges in.

const GridMesh := preload("../glue/grid_mesh.gd")
const MapNode := preload("map.gd")

const _GROUP: StringName = &"__Folder___maps"

var _is_even: bool = true
var _edges: StaticBody2D = null
var _baked_tiles: int = 0
var _unchecked_for: float = 0.0


## The first under a level's node, or null.
static func find(level: Node) -> MapNode:
    for map: MapNode in level.get_tree().get_nodes_in_group(_GROUP):
        if level == map or level.is_ancestor_of(map):
            return map
    return null


func _enter_tree() -> void:
    add_to_group(_GROUP)


func _ready() -> void:
    set_process(Engine.is_editor_hint())
    bake()


# Godot has no signal for a painted cell.
func _process(delta: float) -> void:
    _unchecked_for += delta
    if _unchecked_for > 1.0:
        _unchecked_for = 0.0
        if hash(tile_map_data) != _baked_tiles:
            bake()


## At a global position, as for the next.
func terrain_at(spot: Vector2) -> String:
    var tile: TileData = get_cell_tile_data(local_to_map(to_local(spot)))
    return "" if tile == null else tile.get_custom_data("terrain")


func cost_at(spot: Vector2) -> float:
    var cost: float = _cost_of(local_to_map(to_local(spot)))
    return cost if cost > 0.0 else 1.0


## Where a path that turns at this corner of the mesh does so in the preview: in the middle of the cell.
func bend_at(corner: Vector2) -> Vector2:
    var middle: Vector2 = map_to_local(local_to_map(to_local(corner)))
    return to_global(middle) if middle.distance_to(to_local(corner)) < 0.15 * tile_set.tile_size.x else corner


## The length of a line, with each part counted by its cost.
func effort(from: Vector2, to: Vector2) -> float:
    if _is_even:
        return from.distance_to(to) * cost_at(from)
    var parts: int = maxi(1, ceili(2.0 * to_local(from).distance_to(to_local(to)) / tile_set.tile_size.x))
    var sum: float = 0.0
    for part: int in parts:
        sum += cost_at(from.lerp(to, (part + 0.5) / parts))
    return from.distance_to(to) * sum / parts


## In a running game, call this after changing cells.
func bake() -> void:
    _baked_tiles = hash(tile_map_data)
    if tile_set == null or tile_set.get_custom_data_layer_by_name("cost") < 0:
        return
    update_internals()
    var meshes: Dictionary = GridMesh.new(get_used_rect(), tile_set.tile_size, _costs()).meshes()
    var regions: Dictionary = {}
    for region: NavigationRegion2D in find_children("*", "NavigationRegion2D", false, false):
        region.navigation_polygon = null
        regions[snappedf(region.travel_cost, 0.001)] = region
    _is_even = meshes.size() < 2
    for cost: float in meshes:
        var region: NavigationRegion2D = regions.get(cost)
        if region == null:
            region = NavigationRegion2D.new()
            region.travel_cost = cost
            region.use_edge_connections = false
            region.visible = false
            add_child(region)
        region.navigation_polygon = meshes[cost]
    if not Engine.is_editor_hint():
        _wall_in()


## In pixels, from its own origin.
func bounds() -> Rect2:
    return Rect2(get_used_rect().position * tile_set.tile_size, get_used_rect().size * tile_set.tile_size)


func _cost_of(cell: Vector2i) -> float:
    var tile: TileData = get_cell_tile_data(cell)
    return 0.0 if tile == null else tile.get_custom_data("cost")


func _costs() -> Array[float]:
    var costs: Array[float] = []
    var used: Rect2i = get_used_rect()
    for y: int in range(used.position.y, used.end.y):
        for x: int in range(used.position.x, used.end.x):
            costs.append(snappedf(_cost_of(Vector2i(x, y)), 0.001))
    return costs


func _wall_in() -> void:
    if _edges != null:
        _edges.queue_free()
    _edges = StaticBody2D.new()
    if tile_set.get_physics_layers_count() > 0:
        _edges.collision_layer = tile_set.get_physics_layer_collision_layer(0)
    for inwards: Vector2 in [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP]:
        var edge: WorldBoundaryShape2D = WorldBoundaryShape2D.new()
        edge.normal = inwards
        var shape: CollisionShape2D = CollisionShape2D.new()
        shape.shape = edge
        shape.position = bounds().get_center() - inwards * bounds().size / 2.0
        _edges.add_child(shape)
    add_child(_edges)
