@tool
class_name __Prefix__Token
extends Node2D
## Shows its parent's unit: team, name, health, active states, messages and blows. Put it under any 2D character.

const Runtime := preload("../runtime/runtime.gd")
const Document := preload("../glue/document.gd")
const Drawing := preload("../glue/drawing.gd")
const CrewNode := preload("crew.gd")
const UnitNode := preload("unit.gd")

const _NO_TEAM: Color = Color("7b8190")
const _CROWD: int = 50
## About as much of the screen as a name and a state take, with the figure.
const _LABELS_SIZE: Vector2 = Vector2(140.0, 52.0)
const _MESSAGE_SECONDS: float = 2.0
const _BLOW_SECONDS: float = 0.25
const _WOUND_SECONDS: float = 0.8

## Turn this off for a character that has a sprite.
@export var shows_figure: bool = true
@export var shows_labels: bool = true

var _unit: UnitNode = null
var _labels: Node2D = Node2D.new()
var _color: Color = _NO_TEAM
var _radius: float = 13.0
var _drawn_look: Array = []
var _angle: float = 0.0
var _message: String = ""
var _message_left: float = 0.0
var _blow_at: Vector2 = Vector2.ZERO
var _blow_left: float = 0.0
var _wound: float = 0.0
var _wound_left: float = 0.0


func _init() -> void:
    _labels.z_index = 10
    add_child(_labels, false, INTERNAL_MODE_BACK)
    Runtime.discard(_labels.draw.connect(_draw_labels))


func _process(delta: float) -> void:
    if not is_instance_valid(_unit) or not _unit.is_inside_tree():
        _find_unit()
    if _unit == null:
        return
    var crew: CrewNode = _unit.crew if _unit.crew != null else CrewNode.find(self)
    _color = Document.TEAMS.get(_unit.team, _color_for(_unit.team))
    if crew != null:
        _color = crew.team_colors.get(_unit.team, _color)
        _radius = 0.42 * crew.cell_pixels()
    if _unit.host == null:
        _angle = deg_to_rad(_unit.start_facing)
    else:
        _angle = lerp_angle(_angle, _unit.host.heading().angle(), minf(1.0, 14.0 * delta))
    _message_left -= delta
    _blow_left -= delta
    _wound_left -= delta
    # The editor sleeps while nothing is redrawn.
    var look: Array = [_color, _radius, _angle, _unit.kind, _unit.role, _unit.wanted_name(), shows_figure, shows_labels]
    if not Engine.is_editor_hint() or look != _drawn_look:
        _drawn_look = look
        queue_redraw()
        _labels.queue_redraw()


func _draw() -> void:
    if not is_instance_valid(_unit) or not _unit.is_inside_tree():
        return
    if _is_dead():
        for arm: Vector2 in [Vector2(0.6, 0.6), Vector2(0.6, -0.6)]:
            draw_line(-arm * _radius, arm * _radius, Color(_color, 0.7), _radius / 3.0, true)
        return
    if _unit.host != null and _unit.host.agent.stats.cone < 360.0:
        _draw_cone()
    if _blow_left > 0.0:
        draw_line(Vector2.ZERO, to_local(_blow_at), Color(_color, _blow_left / _BLOW_SECONDS), 2.5, true)
    if shows_figure:
        _draw_figure()


func _find_unit() -> void:
    _unit = UnitNode.of(get_parent())
    if _unit != null and not Engine.is_editor_hint() and not _unit.said.is_connected(_on_said):
        Runtime.discard(_unit.said.connect(_on_said))
        Runtime.discard(_unit.struck.connect(_on_struck))
        Runtime.discard(_unit.wounded.connect(_on_wounded))


func _color_for(team: String) -> Color:
    return _NO_TEAM if team == "" else Color.from_hsv(fmod(team.hash() * 0.618034, 1.0), 0.8, 0.7)


func _is_dead() -> bool:
    return _unit.host != null and not _unit.host.agent.is_alive


func _draw_figure() -> void:
    var fill: Color = _color.lerp(Color.WHITE, clampf(2.0 * _wound_left / _WOUND_SECONDS - 1.4, 0.0, 1.0))
    if _unit.role == UnitNode.Role.BUILDING:
        var square: Rect2 = Rect2(-_radius * Vector2.ONE, 2.0 * _radius * Vector2.ONE)
        draw_rect(square.grow(1.5), Color.WHITE)
        draw_rect(square, fill)
    else:
        var ahead: Vector2 = Vector2.from_angle(_angle) * _radius
        draw_circle(Vector2(0.0, 2.0), _radius + 2.0, Color(0.0, 0.0, 0.0, 0.18), true, -1.0, true)
        draw_colored_polygon([1.55 * ahead, ahead.rotated(0.6), ahead.rotated(-0.6)], _color.darkened(0.25))
        draw_circle(Vector2.ZERO, _radius + 1.0, Color.WHITE, true, -1.0, true)
        draw_circle(Vector2.ZERO, _radius - 0.7, fill, true, -1.0, true)
    var half: float = _radius * Drawing.anchor(self, Vector2.ZERO)
    var size: int = maxi(1, roundi(1.15 * half))
    draw_string(ThemeDB.fallback_font, Vector2(-half, 0.36 * size), _unit.kind.left(1), HORIZONTAL_ALIGNMENT_CENTER,
            2.0 * half, size)


## It ends at the walls.
func _draw_cone() -> void:
    var half: float = deg_to_rad(_unit.host.agent.stats.cone) / 2.0
    var reach: float = _unit.host.agent.sight * _unit.crew.pixels_per_unit
    var last: Vector2 = Vector2.INF
    for index: int in 33:
        var end: Vector2 = global_position + Vector2.from_angle(_angle + half * (index / 16.0 - 1.0)) * reach
        var ray: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(
                global_position, end, _unit.crew.sight_layers)
        end = get_world_2d().direct_space_state.intersect_ray(ray).get("position", end)
        if last.is_finite():
            draw_primitive([Vector2.ZERO, to_local(last), to_local(end)], [Color(_color, 0.18)], [])
        last = end


func _draw_labels() -> void:
    if not is_instance_valid(_unit) or not _unit.is_inside_tree() or not shows_labels:
        return
    var zoom: float = Drawing.anchor(_labels, Vector2(0.0, -_radius))
    if _unit.host != null and not _is_dead():
        _draw_health(_unit.host.health_percent() / 100.0)
    var is_below: bool = _is_under_another(zoom)
    var top: float = 2.0 * _radius * zoom + 5.0 if is_below else -12.0 - Drawing.HEIGHT
    var title: String = "" if _unit.is_of_wave else _unit.wanted_name()
    var states: String = "You" if _unit.is_steered else "" if _is_dead() else ", ".join(_unit.active_names())
    var title_width: float = 0.0 if title == "" else Drawing.width_of(title) + 1.0
    var left: float = -(title_width + (0.0 if states == "" else Drawing.width_of(states))) / 2.0
    if title != "":
        Drawing.label(_labels, title, Vector2(left, top), Drawing.PAPER)
    if states != "":
        Drawing.label(_labels, states, Vector2(left + title_width, top), _color)
    if _message_left > 0.0:
        var step: float = (Drawing.HEIGHT + 3.0) * (1.0 if is_below else -1.0)
        var corner: Vector2 = Vector2(-Drawing.width_of(_message) / 2.0, top + step)
        Drawing.label(_labels, _message, corner, Color("fff3b0"))
    if _wound_left > 0.0:
        var at: Vector2 = Vector2(22.0, 8.0 + 20.0 * _wound_left)
        var text: String = "−%d" % ceili(_wound)
        _labels.draw_string_outline(ThemeDB.fallback_font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 14, 5)
        _labels.draw_string(ThemeDB.fallback_font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 14, Color("c01c28"))


## Of two who stand close, the lower has its labels beneath it. A crowd's cannot be kept apart.
func _is_under_another(zoom: float) -> bool:
    if _unit.host == null or _unit.crew.units.size() > _CROWD:
        return false
    for other: UnitNode in _unit.crew.units:
        if other != _unit and not other.is_of_wave:
            var apart: Vector2 = (_unit.host.here() - other.host.here()) * _unit.crew.pixels_per_unit * zoom
            var is_lower: bool = apart.y > 0.0 or (apart.y == 0.0 and apart.x > 0.0)
            if is_lower and apart.y < _LABELS_SIZE.y and absf(apart.x) < _LABELS_SIZE.x:
                return true
    return false


func _draw_health(share: float) -> void:
    _labels.draw_rect(Rect2(-17.0, -10.0, 34.0, 6.0), Drawing.LINE)
    _labels.draw_rect(Rect2(-16.0, -9.0, 32.0 * share, 4.0), Color.from_hsv(0.33 * share, 0.7, 0.88))


func _on_said(text: String) -> void:
    _message = text
    _message_left = _MESSAGE_SECONDS


func _on_struck(other: Node, _damage: float) -> void:
    if other is Node2D:
        _blow_at = (other as Node2D).global_position
        _blow_left = _BLOW_SECONDS


func _on_wounded(damage: float) -> void:
    _wound = damage
    _wound_left = _WOUND_SECONDS
