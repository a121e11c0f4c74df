@tool
@icon("icon.svg")
class_name __Prefix__Crew
extends Node
## What a level's units share: the clock, the scale, messages, claims and waves.
##
## It serves all that is under its parent, and ticks once in each physics frame. A level without one gets one with
## these defaults.

## An innermost state has changed. At a machine's start, [param from] is empty.
signal state_changed(unit: UnitNode, from: String, to: String)
## A unit has joined, be it placed in the scene, added later or spawned by a wave.
@warning_ignore("unused_signal")
signal unit_joined(unit: UnitNode)
## The machines have thought, and the ready-made bodies have moved.
signal ticked
# {{if records}}
## The agents have gone on with newly exported machines.
signal reloaded
# {{end}}

const Runtime := preload("../runtime/runtime.gd")
const Crew := preload("../runtime/crew.gd")
const Piece := preload("../runtime/piece.gd")
const Host := preload("../host.gd")
const CharacterHost := preload("../glue/character_host.gd")
const Crowd := preload("../glue/crowd.gd")
const Dice := preload("../glue/dice.gd")
const Document := preload("../glue/document.gd")
const Level := preload("../glue/level.gd")
const Navigation := preload("../glue/navigation.gd")
# {{if records}}
const LogWriter := preload("../glue/log_writer.gd")
const Reloader := preload("../glue/reloader.gd")
# {{end}}
const CrewNode := preload("crew.gd")
const UnitNode := preload("unit.gd")

const USUAL_PIXELS: float = 32.0

const _GROUP: StringName = &"__Folder___crews"
const _LONGEST_WAIT_MSEC: int = 5000

## In 2D: the pixels in one of the document's world units.
@export_range(0.001, 256.0, 0.001, "or_greater") var pixels_per_unit: float = USUAL_PIXELS
## In 3D: the metres in one of them. The document's x and y are x and z.
@export_range(0.001, 10.0, 0.001, "or_greater") var meters_per_unit: float = 1.0
## The document's scenario whose waves, diplomacy and cell size hold here. Without one, all teams are enemies.
@export var scenario: String = ""
## The same seed draws the same numbers. -1 takes another in each run.
@export var random_seed: int = -1
## Lets machines think in different frames, so that a crowd costs the same in each.
@export var spreads_thinks: bool = false
## The physics layers that the ready-made body cannot see through.
@export_flags_2d_physics var sight_layers: int = 1
## Characters for the waves, each with a unit node of the kind that it stands for. Other kinds get the ready-made body.
@export var wave_scenes: Array[PackedScene] = []
## The colour of a team's tokens, by its name, in place of the document's.
@export var team_colors: Dictionary = {}

# {{if records}}
@export_group("Debugging")
## Writes a log that Sandtable can follow and play again. An exported game only keeps the ring.
@export var records: bool = true
@export_file("*.sandlog") var log_file: String = "res://game.sandlog"
## Above 0, nothing is written. So many seconds are kept for [method dump_log].
@export_range(0.0, 600.0, 1.0, "or_greater") var ring_seconds: float = 0.0
## A game that runs from the project's folder goes on with the new machines whenever they are exported.
@export var reloads: bool = true

# {{end}}
## The runtime's crew, from the first tick on.
var runtime: Crew = null
## In the order in which they think.
var units: Array[UnitNode] = []
## What has been reported as missing, each once.
var complaints: Array[String] = []
var level: Level = null
var crowd: Crowd = Crowd.new()
var dice: Dice = null

var _waiting: Array[UnitNode] = []
var _is_automatic: bool = false
var _joined: int = 0
var _saved: Dictionary = {}
var _waited_frames: int = 0
var _waiting_since: int = 0
# {{if records}}
var _log: LogWriter = null
var _reloader: Reloader = null
# {{end}}


## The crew that serves a node, or null.
static func find(node: Node) -> CrewNode:
    var found: CrewNode = null
    for other: CrewNode in node.get_tree().get_nodes_in_group(_GROUP):
        var is_around: bool = other.get_parent().is_ancestor_of(node)
        if found == null or (is_around and (found.get_parent().is_ancestor_of(other.get_parent())
                or not found.get_parent().is_ancestor_of(node))):
            found = other
    return found


## The same, but makes one if there is none. The node's scene must have finished entering the tree.
static func find_or_make(node: Node) -> CrewNode:
    var found: CrewNode = find(node)
    if found == null:
        var tree: SceneTree = node.get_tree()
        var top: Node = tree.current_scene if tree.current_scene != null else tree.root
        found = CrewNode.new()
        found.name = "Crew"
        found._is_automatic = true
        top.add_child(found)
    return found


func _init() -> void:
    # Characters then follow their orders in the same frame.
    process_physics_priority = -100


func _enter_tree() -> void:
    # A player who was there before the level must be in the same crew as its enemies.
    for other: CrewNode in get_tree().get_nodes_in_group(_GROUP):
        if other._is_automatic and not _is_automatic:
            other.queue_free()
    add_to_group(_GROUP)
    _waited_frames = 0


func _exit_tree() -> void:
    for unit: UnitNode in units + _waiting:
        unit.lose_crew()
    if runtime != null:
        runtime.clear()
        # {{if records}}
        if _log != null:
            _log.flush(runtime)
        _log = null
        # {{end}}
    runtime = null
    level = null


func _validate_property(property: Dictionary) -> void:
    if property["name"] == "scenario":
        property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
        property["hint_string"] = ",".join(Document.SCENARIOS)


func _physics_process(delta: float) -> void:
    if Engine.is_editor_hint():
        return
    if runtime == null:
        if not _is_level_ready():
            return
        _begin()
    _admit_waiting()
    if not _saved.is_empty():
        runtime.restore(_saved)
        _saved = {}
    level.forget_positions()
    _tick(delta)


# {{if records}}
func _process(_delta: float) -> void:
    if runtime == null:
        return
    if _log != null:
        _log.flush_if_due(runtime)
    if _reloader != null and _reloader.look(units):
        reloaded.emit()

## Writes what the ring has kept, for a bug report.
func dump_log(path: String) -> void:
    var file: LogWriter = _open_log(path)
    if file != null and runtime != null:
        runtime.dump(file.write)

func _open_log(path: String) -> LogWriter:
    var file: LogWriter = LogWriter.new(path)
    if not file.is_open():
        complain("%s: the log “%s” cannot be written." % [name, path])
    return file if file.is_open() else null

func _begin_debugging() -> void:
    var is_in_project: bool = OS.has_feature("editor")
    if records and ring_seconds > 0.0:
        runtime.record(Callable(), ring_seconds)
    elif records and is_in_project:
        _log = _open_log(log_file)
    if _log != null:
        runtime.record(_log.write, 0.0)
    if reloads and is_in_project:
        _reloader = Reloader.new()

# {{end}}
## Seconds since the first tick.
func time() -> float:
    return 0.0 if runtime == null else runtime.now / 1000.0


## The pixels or metres in a world unit, where this node is.
func scale_of(node: Node) -> float:
    return meters_per_unit if node is Node3D else pixels_per_unit


## The pixels in one cell of the document's map.
func cell_pixels() -> float:
    return pixels_per_unit * Document.cell_of(scenario)


## Plain data with all machines, orders and waves. Save your characters' positions and health yourself.
func save() -> Dictionary:
    return {} if runtime == null else runtime.save()


## Goes on from [method save]. Call this before the first tick, once the characters are there under their old names.
func restore(saved: Dictionary) -> void:
    _saved = saved


## Reports what the game lacks, once.
func complain(text: String) -> void:
    if not complaints.has(text):
        complaints.append(text)
        push_error(text)


## For the unit nodes. It joins in the next tick, when its character has been put in its place.
func enlist(unit: UnitNode) -> void:
    _waiting.append(unit)


## For the unit nodes.
func dismiss(unit: UnitNode) -> void:
    _waiting.erase(unit)
    units.erase(unit)


## Units, walls and regions take a frame to register. Until its first sync, a navigation map knows no way anywhere.
func _is_level_ready() -> bool:
    _waited_frames += 1
    if _waited_frames == 1:
        _waiting_since = Time.get_ticks_msec()
        return false
    return Navigation.is_ready(get_parent()) or Time.get_ticks_msec() - _waiting_since > _LONGEST_WAIT_MSEC


func _begin() -> void:
    if scenario != "" and not Document.SCENARIOS.has(scenario):
        complain("%s: the document has no scenario “%s”." % [name, scenario])
    if random_seed == -1:
        random_seed = randi()
    dice = Dice.new(Dice.start_of(random_seed, -1))
    level = Level.new(self, Document.scenario_named(scenario))
    runtime = Crew.new(level)
    runtime.spreads_thinks = spreads_thinks
    runtime.dice = dice.fraction
    runtime.spawn = _spawn
    runtime.on_change = _on_change
    # {{if records}}
    _begin_debugging()
    # {{end}}


func _tick(delta: float) -> void:
    # A signal's handler may end the level, which clears the crew.
    var ticking: Crew = runtime
    ticking.update(delta)
    if runtime != ticking:
        return
    level.show_items()
    crowd.move(delta, pixels_per_unit)
    for unit: UnitNode in units.duplicate():
        if is_instance_valid(unit) and unit.host != null:
            unit.end_tick(delta)
    ticked.emit()


## All join before any starts, since a parameter may name a unit that comes later.
func _admit_waiting() -> void:
    var joining: Array[UnitNode] = _waiting
    _waiting = []
    for unit: UnitNode in joining:
        runtime.add_piece(_admit(unit), unit.as_piece(), _unused_name(unit.wanted_name()))
    for unit: UnitNode in joining:
        if is_instance_valid(unit) and unit.host != null:
            unit.host.run(null)


func _admit(unit: UnitNode) -> Host:
    units.append(unit)
    _joined += 1
    return unit.make_host(_joined)


func _unused_name(wanted: String) -> String:
    var unused: String = wanted
    var number: int = 1
    while runtime.named(unused) != null:
        number += 1
        unused = "%s %d" % [wanted, number]
    level.note_name(unused)
    return unused


func _spawn(piece: Piece, at: Vector2) -> Host:
    var kind: String = Runtime.KIND_NAMES[piece.kind]
    var character: Node = _character_for(kind)
    var unit: UnitNode = UnitNode.of(character)
    if unit == null:
        unit = UnitNode.new()
        character.add_child(unit)
    unit.kind = kind
    unit.team = piece.team
    unit.is_of_wave = true
    unit.crew = self
    get_parent().add_child(character, true)
    level.put(character, at)
    return _admit(unit)


func _character_for(kind: String) -> Node:
    for scene: PackedScene in wave_scenes:
        if scene == null:
            continue
        var character: Node = scene.instantiate()
        var unit: UnitNode = UnitNode.of(character)
        if unit != null and unit.kind == kind:
            return character
        character.free()
    var own: Script = CrewNode
    var ready_made: PackedScene = load(own.resource_path.get_base_dir().path_join("body_2d.tscn"))
    return ready_made.instantiate()


func _on_change(host: Host, from: String, to: String) -> void:
    var unit: UnitNode = CharacterHost.unit_of(host)
    if unit != null:
        state_changed.emit(unit, from, to)
