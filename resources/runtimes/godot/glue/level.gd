extends "../runtime/scenario.gd"
## The scenario that a level's nodes make. A path is a route, a polygon a zone and a marker a place, each by its name.
## Any other node is an item. They may move, come and go.

const Scenario := preload("../runtime/scenario.gd")
const Document := preload("document.gd")
const CrewNode := preload("../nodes/crew.gd")
const ItemNode := preload("../nodes/item.gd")
const UnitNode := preload("../nodes/unit.gd")
const ZoneNode := preload("../nodes/zone.gd")

## For a name that a node cannot have.
const NAME_META: StringName = &"sandtable_name"

var _crew: CrewNode = null
var _source: Scenario = null
## By name. Null stands for one that has been looked for in vain.
var _nodes: Dictionary = {}
var _ever_known: Dictionary = {}
## The pieces that have been read from their nodes in this tick.
var _current: Dictionary = {}


static func name_of(node: Node) -> String:
    return node.get_meta(NAME_META, String(node.name))


func _init(crew: CrewNode, source: Scenario) -> void:
    _crew = crew
    _source = source
    name = source.name
    cell = Document.cell_of(source.name)
    turns = source.turns
    waves = source.waves
    wave_team = source.wave_team
    loop_waves = source.loop_waves
    Runtime.discard(crew.get_tree().node_added.connect(_on_node_named))
    Runtime.discard(crew.get_tree().node_renamed.connect(_on_node_named))
    # A saved game says which of them are taken.
    for node: Node in crew.get_parent().find_children("*", "Node2D", true, false):
        if node is ItemNode:
            _nodes[name_of(node)] = node
            Runtime.discard(piece_named(name_of(node)))


func stance_between(team: String, other: String) -> String:
    return _source.stance_between(team, other)


func piece_named(wanted: String) -> Piece:
    var node: Node = node_named(wanted)
    if node == null:
        return null
    var piece: Piece = super(wanted)
    if piece == null:
        piece = Piece.new(wanted, "item", Vector2.ZERO)
        add(piece)
        note_name(wanted)
    if not _current.has(wanted):
        _current[wanted] = true
        _read(node, piece)
    return piece


func node_named(wanted: String) -> Node:
    var known: Variant = _nodes.get(wanted)
    if is_instance_valid(known):
        var node: Node = known
        if node.is_inside_tree() and name_of(node) == wanted:
            return node
    elif typeof(known) == TYPE_NIL and _nodes.has(wanted):
        return null
    var found: Node = _search(wanted)
    if found == null:
        _nodes[wanted] = null
    else:
        _nodes[wanted] = found
    return found


func note_name(known: String) -> void:
    _ever_known[known] = true


## Whether anything has or had this name.
func has_had(wanted: String) -> bool:
    return _ever_known.has(wanted) or piece_named(wanted) != null


func forget_positions() -> void:
    _current.clear()


func show_items() -> void:
    for piece: Piece in pieces:
        var item: ItemNode = node_named(piece.name) as ItemNode
        if item != null:
            item.visible = piece.taken_at == INF


## Null for a node that is no unit of this crew. It may be the character or its unit node.
func host_of(node: Node) -> Host:
    var unit: UnitNode = null if node == null else node as UnitNode if node is UnitNode else UnitNode.of(node)
    return unit.host if unit != null and unit.crew == _crew else null


## In world units. A node that is neither 2D nor 3D stands at the origin.
func position_of(node: Node) -> Vector2:
    if node is Node2D:
        return (node as Node2D).global_position / _crew.pixels_per_unit
    return from_game((node as Node3D).global_position, node) if node is Node3D else Vector2.ZERO


## From a global Vector2 or Vector3 to world units.
func from_game(spot: Variant, beside: Node) -> Vector2:
    if spot is Vector3:
        var raised: Vector3 = spot
        return Vector2(raised.x, raised.z) / _crew.meters_per_unit
    var flat: Vector2 = spot
    return flat / _crew.scale_of(beside)


## From world units, at the height of a node.
func to_3d(spot: Vector2, beside: Node) -> Vector3:
    var flat: Vector2 = spot * _crew.meters_per_unit
    return Vector3(flat.x, (beside as Node3D).global_position.y, flat.y)


func put(node: Node, spot: Vector2) -> void:
    if node is Node2D:
        (node as Node2D).global_position = spot * _crew.pixels_per_unit
    elif node is Node3D:
        (node as Node3D).global_position = to_3d(spot, node)
    node.reset_physics_interpolation()


## A marker, path or polygon goes before other nodes of its name.
func _search(wanted: String) -> Node:
    var found: Node = null
    for node: Node in _crew.get_parent().find_children("*", "", true, false):
        if (node is Node2D or node is Node3D) and name_of(node) == wanted and UnitNode.of(node) == null:
            if _type_of(node) != "item":
                return node
            if found == null:
                found = node
    return found


func _type_of(node: Node) -> String:
    if node is Path2D or node is Path3D:
        return "route"
    if node is Polygon2D:
        return "zone"
    return "place" if node is Marker2D or node is Marker3D else "item"


func _read(node: Node, piece: Piece) -> void:
    var points: Array[Vector2] = _points_of(node)
    # A closed path ends where it began.
    if points.size() > 1 and points[0].is_equal_approx(points[-1]):
        points.remove_at(points.size() - 1)
    piece.type = _type_of(node)
    piece.at = position_of(node) if points.is_empty() else points[0]
    piece.points = points.slice(1)
    if node is ZoneNode:
        piece.radius = (node as ZoneNode).radius / _crew.pixels_per_unit
    elif node is ItemNode:
        piece.item = (node as ItemNode).kind
        piece.respawn = (node as ItemNode).respawn_seconds


func _points_of(node: Node) -> Array[Vector2]:
    var points: Array[Vector2] = []
    var flat: Path2D = node as Path2D
    var raised: Path3D = node as Path3D
    var outline: Polygon2D = node as Polygon2D
    if flat != null and flat.curve != null:
        for index: int in flat.curve.point_count:
            points.append(from_game(flat.to_global(flat.curve.get_point_position(index)), node))
    elif raised != null and raised.curve != null:
        for index: int in raised.curve.point_count:
            points.append(from_game(raised.to_global(raised.curve.get_point_position(index)), node))
    elif outline != null:
        for corner: Vector2 in outline.polygon:
            points.append(from_game(outline.to_global(corner + outline.offset), node))
    return points


func _on_node_named(node: Node) -> void:
    Runtime.discard(_nodes.erase(name_of(node)))
