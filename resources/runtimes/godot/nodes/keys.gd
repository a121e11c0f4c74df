extends Node2D
## A character for a scenario without a map. The document's keys set its inputs and send its events, as in the preview.

const UnitNode := preload("unit.gd")

## By the name that answers an input: its value for each key, and under "" for none.
@export var inputs: Dictionary = {}
## By an event's name: the keys that send it.
@export var events: Dictionary = {}

## The latest is last.
var _held: Array[String] = []


func _get(property: StringName) -> Variant:
    if not inputs.has(String(property)):
        return null
    var values: Dictionary = inputs[String(property)]
    var value: Variant = values[""]
    for key: String in _held:
        value = values.get(key, value)
    return value


func _unhandled_key_input(event: InputEvent) -> void:
    var code: Key = (event as InputEventKey).keycode
    var key: String = char(code) if code > KEY_SPACE and code < KEY_SPECIAL else OS.get_keycode_string(code)
    var unit: UnitNode = UnitNode.of(self)
    if not key_names().has(key) or event.is_echo() or unit.host == null:
        return
    get_viewport().set_input_as_handled()
    _held.erase(key)
    if event.is_pressed():
        _held.append(key)
        for event_name: String in events:
            if key in events[event_name]:
                unit.host.agent.machine.receive(event_name, [])


func key_names() -> Array[String]:
    var names: Array[String] = []
    for keys: Variant in inputs.values() + events.values():
        for key: String in keys:
            if key != "" and not names.has(key):
                names.append(key)
    return names
