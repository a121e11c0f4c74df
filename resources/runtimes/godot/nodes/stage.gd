extends Node2D
## Plays a scenario's scene as Sandtable's preview does, when that is the scene that Godot runs.
##
## After [code]--[/code], the command line takes [code]--scenario NAME[/code], [code]--seed N[/code] and
## [code]--seconds S[/code]. With the last, or without a window, it prints each change of state and quits at the end.

const Runtime := preload("../runtime/runtime.gd")
const Display := preload("../glue/display.gd")
const CrewNode := preload("crew.gd")
const UnitNode := preload("unit.gd")

## A power of two, so that a tick keeps its exact length.
const _HURRY: int = 1024
const _OPTIONS: Array[String] = ["--scenario", "--seed", "--seconds"]

## How long a run without a window lasts.
@export var seconds: float = 60.0
@export_range(1, 1000) var ticks_per_second: int = 20
## The files of the document's scenes, beside this one, by their scenarios' names.
@export var scenes: Dictionary = {}

var _crew: CrewNode = null
var _ticks: int = 0
var _usual_ticks_per_second: int = 0
var _usually_interpolates: bool = false


func _ready() -> void:
    _crew = CrewNode.find(self)
    if get_tree().current_scene != self or _crew == null:
        return
    var options: Dictionary = _read_options()
    if options.has("mistake"):
        printerr(options["mistake"])
        _stop(2)
    elif options.get("--scenario", _crew.scenario) != _crew.scenario:
        _crew.set_physics_process(false)
        var file: String = scenes[options["--scenario"]]
        get_tree().change_scene_to_file.call_deferred(scene_file_path.get_base_dir().path_join(file))
    else:
        _play(options)


func _exit_tree() -> void:
    if _usual_ticks_per_second > 0:
        Engine.physics_ticks_per_second = _usual_ticks_per_second
        Engine.time_scale = 1.0
        get_tree().physics_interpolation = _usually_interpolates


func _read_options() -> Dictionary:
    var options: Dictionary = {}
    var words: PackedStringArray = OS.get_cmdline_user_args()
    for index: int in range(0, words.size(), 2):
        var option: String = words[index]
        if not _OPTIONS.has(option) or index + 1 == words.size():
            return { "mistake": "“%s” is none of --scenario NAME, --seed N and --seconds S." % option }
        var value: String = words[index + 1]
        if option == "--scenario" and not scenes.has(value):
            return { "mistake": "There is no scenario “%s”, only: %s." % [value, ", ".join(scenes.keys())] }
        if option == "--seed" and not value.is_valid_int():
            return { "mistake": "--seed needs a whole number." }
        if option == "--seconds" and not (value.is_valid_float() and value.to_float() > 0.0):
            return { "mistake": "--seconds needs a number above 0." }
        options[option] = value
    return options


func _play(options: Dictionary) -> void:
    _crew.random_seed = str(options.get("--seed", _crew.random_seed)).to_int()
    _usual_ticks_per_second = Engine.physics_ticks_per_second
    _usually_interpolates = get_tree().physics_interpolation
    var is_headless: bool = DisplayServer.get_name() == "headless"
    Engine.physics_ticks_per_second = ticks_per_second * (_HURRY if is_headless else 1)
    if is_headless:
        Engine.time_scale = _HURRY
        Engine.max_physics_steps_per_frame = _HURRY
    else:
        get_tree().physics_interpolation = true
        add_child(Display.new(_crew))
    if is_headless or options.has("--seconds"):
        seconds = str(options.get("--seconds", seconds)).to_float()
        Runtime.discard(_crew.state_changed.connect(_print_change))
        Runtime.discard(_crew.ticked.connect(_count_tick))


func _print_change(unit: UnitNode, from: String, to: String) -> void:
    print(JSON.stringify({ "time": _crew.time(), "agent": unit.host.agent.name, "from": from, "to": to }, "", false))


func _count_tick() -> void:
    _ticks += 1
    if _ticks >= roundi(seconds * ticks_per_second):
        _stop(0)


## The frame may have further ticks.
func _stop(status: int) -> void:
    _crew.set_physics_process(false)
    get_tree().quit(status)
