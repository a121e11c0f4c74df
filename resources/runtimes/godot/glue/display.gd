extends Node2D
## For a scenario that is watched: a camera that fits the map, a heading, and without a map a list of the agents.

const Runtime := preload("../runtime/runtime.gd")
const CrewNode := preload("../nodes/crew.gd")
const BodyNode := preload("../nodes/body_2d.gd")
const KeysNode := preload("../nodes/keys.gd")
const MapNode := preload("../nodes/map.gd")
const UnitNode := preload("../nodes/unit.gd")

const _TOP: float = 44.0
const _BOTTOM: float = 36.0
const _LOG_LINES: int = 14
const _FAINT: Color = Color("aab1bd")

var _crew: CrewNode = null
var _map: MapNode = null
var _camera: Camera2D = null
var _layer: CanvasLayer = null
var _clock: Label = null
var _hints: Label = null
var _agents: Label = null
var _drawn_zoom: float = 0.0
var _log: Array[String] = []


func _init(crew: CrewNode) -> void:
    _crew = crew
    process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
    _map = MapNode.find(get_parent())
    _layer = CanvasLayer.new()
    add_child(_layer)
    # The last node gets a key first, and the document's own keys go before these.
    get_parent().move_child.call_deferred(self, 0)
    _add_label(Control.PRESET_TOP_WIDE, 8.0, 20, Color.WHITE).text = _crew.scenario
    _clock = _add_label(Control.PRESET_TOP_WIDE, 10.0, 16, Color.WHITE)
    _clock.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
    _hints = _add_label(Control.PRESET_BOTTOM_WIDE, -28.0, 14, _FAINT)
    if _map == null:
        _agents = _add_label(Control.PRESET_TOP_WIDE, _TOP + 16.0, 18, Color.WHITE)
        Runtime.discard(_crew.state_changed.connect(_on_state_changed))
        Runtime.discard(_crew.unit_joined.connect(_on_unit_joined))
    elif get_viewport().get_camera_2d() == null:
        _camera = Camera2D.new()
        _camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
        add_child(_camera)
        Runtime.discard(get_viewport().size_changed.connect(_fit))
        _fit()


func _process(_delta: float) -> void:
    # Captions keep their size, so they are drawn again for another zoom.
    if _drawn_zoom != get_canvas_transform().get_scale().x:
        _drawn_zoom = get_canvas_transform().get_scale().x
        get_parent().propagate_call(&"queue_redraw")
    _clock.text = "%.1f s" % _crew.time()
    if _crew.runtime != null and not _crew.level.waves.is_empty():
        var counts: Array[float] = [_crew.runtime.waves.begun, _crew.runtime.waves.kills, _crew.runtime.waves.leaks]
        _clock.text = "Wave %d   Kills %d   Leaks %d   " % counts + _clock.text
    _hints.text = _keys() if _crew.complaints.is_empty() else "Left to your game. " + " ".join(_crew.complaints)
    if _agents != null:
        var lines: Array[String] = []
        for unit: UnitNode in _crew.units:
            lines.append("%s: %s%s" % [unit.wanted_name(), ", ".join(unit.active_names()), _variables_of(unit)])
        _agents.text = "\n".join(lines) + "\n\n" + "\n".join(_log)


func _unhandled_key_input(event: InputEvent) -> void:
    var key: Key = (event as InputEventKey).keycode if event.is_pressed() and not event.is_echo() else KEY_NONE
    if key == KEY_P:
        get_tree().paused = not get_tree().paused
    elif key == KEY_R:
        get_tree().paused = false
        get_tree().reload_current_scene.call_deferred()


func _variables_of(unit: UnitNode) -> String:
    if unit.host == null or unit.host.agent.machine == null:
        return ""
    var text: String = ""
    var variables: Object = unit.host.agent.machine.get(&"variables")
    for variable: Dictionary in variables.get_property_list():
        var label: String = variable["name"]
        var value: Variant = variables.get(label)
        if variable["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and not value is Object:
            var pattern: String = "%.2f" if value is float else "%.2v" if value is Vector2 else "%s"
            text += "\n      %s = %s" % [label, pattern % [value]]
    return text


func _keys() -> String:
    for body: BodyNode in _crew.crowd.bodies:
        if body.is_player:
            return "Arrow keys steer %s     Space attacks     Esc lets go     P pauses     R restarts" % body.name
    for unit: UnitNode in _crew.units:
        var bound: KeysNode = unit.get_parent() as KeysNode
        if bound != null:
            return "Keys: %s     P pauses     R restarts" % ", ".join(bound.key_names())
    return "P pauses     R restarts"


func _add_label(preset: Control.LayoutPreset, top: float, size: int, color: Color) -> Label:
    var label: Label = Label.new()
    label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
    label.set_anchors_preset(preset)
    label.offset_left = 16.0
    label.offset_right = -16.0
    label.offset_top = top
    label.add_theme_font_size_override(&"font_size", size)
    label.add_theme_color_override(&"font_color", color)
    _layer.add_child(label)
    return label


func _fit() -> void:
    var area: Rect2 = _map.global_transform * _map.bounds()
    var room: Vector2 = get_viewport_rect().size - Vector2(32.0, _TOP + _BOTTOM)
    var zoom: float = maxf(0.001, minf(room.x / area.size.x, room.y / area.size.y))
    _camera.zoom = Vector2(zoom, zoom)
    _camera.global_position = area.get_center() - Vector2(0.0, (_TOP - _BOTTOM) / 2.0 / zoom)
    _camera.reset_physics_interpolation()
    _camera.force_update_scroll()


func _on_unit_joined(unit: UnitNode) -> void:
    if not unit.said.is_connected(_add_to_log):
        Runtime.discard(unit.said.connect(_add_to_log.bind(unit)))


func _on_state_changed(unit: UnitNode, from: String, to: String) -> void:
    _add_to_log("starts in " + to if from == "" else "%s to %s" % [from, to], unit)


func _add_to_log(text: String, unit: UnitNode) -> void:
    _log.push_front("%.2f s   %s: %s" % [_crew.time(), unit.wanted_name(), text])
    _log = _log.slice(0, _LOG_LINES)
