class_name __Prefix__Body2D
extends CharacterBody2D
## A character seen from above that answers the unit words. Put a machine's node under it, and a collision shape.
##
## It finds its way on the level's navigation regions, or walks straight where there are none. It bumps into its
## collision mask, and the crew's sight layers stop its sight. To answer more, extend this script.

const Geometry := preload("../runtime/geometry.gd")
const Navigation := preload("../glue/navigation.gd")
const CrewNode := preload("crew.gd")
const MapNode := preload("map.gd")
const UnitNode := preload("unit.gd")

## After so many seconds without getting on, it looks for another way.
const _PATIENCE: float = 0.5

## Whether the arrow keys take it over. Space then attacks, and Escape hands it back to its machine.
@export var is_player: bool = false
@export_flags_2d_navigation var navigation_layers: int = 1

## Its unit node, once that has joined the crew.
var unit: UnitNode = null

var _crew: CrewNode = null
var _map: MapNode = null
var _goal: Vector2 = Vector2.INF
var _planned_goal: Vector2 = Vector2.INF
var _corners: Array[Vector2] = []
var _map_iteration: int = 0
var _held_up: float = 0.0


# A script that extends this one keeps its own _ready() and _physics_process(), since Godot calls this for both.
func _notification(what: int) -> void:
    if what == NOTIFICATION_ENTER_TREE:
        motion_mode = MOTION_MODE_FLOATING
        wall_min_slide_angle = 0.0
        if not child_entered_tree.is_connected(_on_child_entered):
            UnitNode.Runtime.discard(child_entered_tree.connect(_on_child_entered))
    elif what == NOTIFICATION_EXIT_TREE:
        _leave_crowd()


## Sets off there. Where no path leads, it goes as close as it can.
func walk_to(goal: Vector2) -> void:
    var has_drifted: bool = not _corners.is_empty() and _corners[-1] == _goal
    has_drifted = has_drifted and goal.distance_to(_planned_goal) < _crew.cell_pixels() / 2.0
    _goal = goal
    if has_drifted and is_open(_corners[-1], goal):
        _corners[-1] = goal
    else:
        _plan()


func halt() -> void:
    _corners.clear()
    velocity = Vector2.ZERO


func has_arrived(_where: Vector2) -> bool:
    return _corners.is_empty()


## In world units. Infinite if no way leads there.
func way_to(goal: Vector2) -> float:
    var corners: Array[Vector2] = _way(goal)
    if corners.is_empty() or corners[-1] != goal:
        return INF
    var length: float = 0.0
    var from: Vector2 = global_position
    for corner: Vector2 in corners:
        length += from.distance_to(corner)
        from = corner
    return length / _crew.pixels_per_unit


func is_clear(from: Vector2, to: Vector2) -> bool:
    return not _hits_wall(from, to, _crew.sight_layers)


func is_open(from: Vector2, to: Vector2) -> bool:
    return not _hits_wall(from, to, collision_mask)


func is_free_at(spot: Vector2) -> bool:
    return not _is_wall_at(spot, collision_mask)


func is_opaque_at(spot: Vector2) -> bool:
    return _is_wall_at(spot, _crew.sight_layers)


func terrain_at(direction: String) -> String:
    if _map == null:
        _crew.complain("%s: terrainAt needs a __Prefix__Map in the level, or your own terrain_at(direction)." % name)
        return ""
    var quarters: float = Geometry.quarters_of(direction)
    var step: Vector2 = Vector2.ZERO if quarters < 0.0 else Geometry.heading_at(90.0 * quarters)
    return _map.terrain_at(global_position + step * _crew.cell_pixels())


## For the crew, in every tick.
func travel(delta: float) -> void:
    var steering: Vector2 = _read_keys() if is_player else Vector2.ZERO
    if steering != Vector2.ZERO:
        unit.host.agent.heading = steering
        velocity = steering * _pace()
        var _has_bumped: bool = move_and_slide()
    elif _corners.is_empty():
        velocity = Vector2.ZERO
    else:
        _walk(delta)


## For the crew. It yields less than a stride, so that it still gets on.
func give_way(push: Vector2, delta: float) -> void:
    var bump: KinematicCollision2D = move_and_collide(push.limit_length(0.75 * _pace() * delta))
    if bump != null:
        bump = move_and_collide(bump.get_remainder().slide(bump.get_normal()))


func _on_child_entered(child: Node) -> void:
    var entered: UnitNode = child as UnitNode
    if entered != null and not entered.joining.is_connected(_join_crowd):
        UnitNode.Runtime.discard(entered.joining.connect(_join_crowd.bind(entered)))
        UnitNode.Runtime.discard(entered.tree_exiting.connect(_leave_crowd))


func _join_crowd(joining: UnitNode) -> void:
    _leave_crowd()
    unit = joining
    _crew = joining.crew
    _map = MapNode.find(_crew.get_parent())
    _crew.crowd.bodies.append(self)


func _leave_crowd() -> void:
    if is_instance_valid(_crew):
        _crew.crowd.bodies.erase(self)


func _read_keys() -> Vector2:
    var steering: Vector2 = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down").normalized()
    if steering != Vector2.ZERO:
        unit.is_steered = true
        unit.host.stop()
    elif Input.is_key_pressed(KEY_SPACE):
        unit.is_steered = true
        unit.host.attack(unit.host.nearest(unit.host.hostiles_near()))
    elif Input.is_action_pressed(&"ui_cancel"):
        unit.is_steered = false
    return steering


## Pixels a second on this ground.
func _pace() -> float:
    return unit.top_speed() / (1.0 if _map == null else _map.cost_at(global_position))


func _walk(delta: float) -> void:
    if _map_iteration != NavigationServer2D.map_get_iteration_id(get_world_2d().navigation_map):
        _plan()
    # A crowd cannot all touch one corner.
    var near: float = unit.host.agent.spacing() * _crew.pixels_per_unit / 2.0
    if _corners.size() > 1 and global_position.distance_to(_corners[0]) < near:
        if is_open(global_position, _corners[1]):
            _corners.remove_at(0)
    var from: Vector2 = global_position
    var to: Vector2 = from
    var stride: float = _pace() * delta
    while not _corners.is_empty() and stride >= to.distance_to(_corners[0]):
        stride -= to.distance_to(_corners[0])
        to = _corners.pop_front()
    if not _corners.is_empty():
        to = to.move_toward(_corners[0], stride)
    velocity = (to - from) / delta
    var is_held_up: bool = move_and_slide() and global_position.distance_to(to) > 0.75 * from.distance_to(to)
    _held_up = _held_up + delta if is_held_up else 0.0
    if _held_up >= _PATIENCE:
        _held_up = 0.0
        # A goal right beside a wall is as near as its shape lets it come.
        if global_position.distance_to(_goal) < _crew.cell_pixels():
            _corners.clear()
        else:
            _plan()


func _plan() -> void:
    _map_iteration = NavigationServer2D.map_get_iteration_id(get_world_2d().navigation_map)
    _planned_goal = _goal
    _corners = _way(_goal)


## The corners after its own position. The last is the goal, if that can be reached.
func _way(goal: Vector2) -> Array[Vector2]:
    var map: RID = get_world_2d().navigation_map
    if not Navigation.has_ground(map):
        return [goal]
    var corners: Array[Vector2] = Navigation.path(map, global_position, goal, navigation_layers)
    if _map != null:
        for index: int in range(1, corners.size() - 1):
            corners[index] = _map.bend_at(corners[index])
    # The mesh keeps clear of the walls, and either end may lie in between.
    if not corners.is_empty() and corners[-1].distance_to(goal) < _crew.cell_pixels() and is_open(corners[-1], goal):
        if corners.size() > 1 and is_open(corners[-2], goal):
            corners.remove_at(corners.size() - 1)
        corners.append(goal)
    if corners.size() > 1 and is_open(global_position, corners[1]):
        corners.remove_at(0)
    return _straightened(corners)


## A path bends where the mesh's polygons do. Leaves out each corner that saves nothing.
func _straightened(corners: Array[Vector2]) -> Array[Vector2]:
    var kept: Array[Vector2] = []
    var from: Vector2 = global_position
    for index: int in corners.size():
        var corner: Vector2 = corners[index]
        if index + 1 < corners.size():
            var next: Vector2 = corners[index + 1]
            if corner.distance_to(from) < 0.01 or corner.distance_to(next) < 0.01:
                continue
            var saving: float = _effort(from, next) - _effort(from, corner) - _effort(corner, next)
            if saving <= 0.01 and _is_wide_open(from, next):
                continue
        kept.append(corner)
        from = corner
    return kept


func _effort(from: Vector2, to: Vector2) -> float:
    return from.distance_to(to) if _map == null else _map.effort(from, to)


func _is_wide_open(from: Vector2, to: Vector2) -> bool:
    var side: Vector2 = from.direction_to(to).orthogonal() * 0.3 * _crew.cell_pixels()
    return is_open(from + side, to + side) and is_open(from - side, to - side) and is_open(from, to)


## Other characters are no walls, whatever their layer.
func _hits_wall(from: Vector2, to: Vector2, layers: int) -> bool:
    if from.is_equal_approx(to):
        return _is_wall_at(from, layers)
    var passed: Array[RID] = [get_rid()]
    var ray: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(from, to, layers, passed)
    ray.hit_from_inside = true
    var found: Dictionary = get_world_2d().direct_space_state.intersect_ray(ray)
    while not found.is_empty() and _is_character(found["collider"]):
        passed.append(found["rid"])
        ray.exclude = passed
        found = get_world_2d().direct_space_state.intersect_ray(ray)
    return not found.is_empty()


func _is_wall_at(spot: Vector2, layers: int) -> bool:
    var point: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
    point.position = spot
    point.collision_mask = layers
    for found: Dictionary in get_world_2d().direct_space_state.intersect_point(point):
        if not _is_character(found["collider"]):
            return true
    return false


func _is_character(collider: Variant) -> bool:
    if not collider is Node:
        return false
    var node: Node = collider
    return node is CharacterBody2D or UnitNode.of(node) != null
