@tool
@icon("icon.svg")
class_name __Prefix__Unit
extends Node
## Makes its parent a unit that machines can notice and hit, such as the player. Each machine's node is one too.
##
## The parent is the character. A method of its script wins over the standard word or the preview of that name, and
## so does one with [code]sandtable_[/code] before the name. Units reach it as nodes, and positions as global ones.
## All other numbers are the document's.

## It is about to join [member crew], which may ask the character from now on.
signal joining
## It is in the crew, and [member host] is there.
signal joined
## The machine has a message for the player.
@warning_ignore("unused_signal")
signal said(text: String)
## It has dealt a blow.
@warning_ignore("unused_signal")
signal struck(other: Node, damage: float)
## Its health has dropped, whatever the cause.
signal wounded(damage: float)
signal died
## It has reached the goal of its wave, and is about to be freed.
signal leaked

enum Role { UNIT, BUILDING, ARMY }

const Runtime := preload("../runtime/runtime.gd")
const Machine := preload("../runtime/machine.gd")
# {{if records}}
const Handover := preload("../runtime/handover.gd")
const Tables := preload("../data/tables.gd")
# {{end}}
const Piece := preload("../runtime/piece.gd")
const Character := preload("../glue/character.gd")
const CharacterHost := preload("../glue/character_host.gd")
const Dice := preload("../glue/dice.gd")
const Document := preload("../glue/document.gd")
const CrewNode := preload("crew.gd")
const UnitNode := preload("unit.gd")
const TaskStatus := Runtime.TaskStatus

const _PIECE_TYPES: Array[String] = ["unit", "building", "army"]
## For so long, a wave's unit lies where it fell.
const _LINGERING_SECONDS: float = 2.0

## Units of different teams are enemies, unless the crew's scenario says otherwise. Without a team it is neutral.
@export var team: String = "":
    set(value):
        team = value
        if host != null:
            host.agent.team = value
        update_configuration_warnings()
## Its row of the document's table of kinds: health, speed, sight, range and damage.
@export var kind: String = "":
    set(value):
        kind = value
        update_configuration_warnings()
@export_group("More")
## What machines call it. Empty takes the character's name.
@export var unit_name: String = ""
@export var role: Role = Role.UNIT
## Degrees clockwise from east.
@export var start_facing: float = 0.0
@export_range(1, 100) var start_level: int = 1
## After so long dead, it starts again where it began. 0 is never.
@export var respawn_seconds: float = 0.0
## Which of the seed's streams of random numbers it draws from. -1 takes one of its own.
@export var random_stream: int = -1
@export_group("Army", "army_")
## The name of a place. Empty is where it stands.
@export var army_home: String = ""
@export var army_range: float = 0.0
@export var army_strength: int = 0

## All the standard words and orders, in the document's world units. Null until it has joined.
var host: CharacterHost = null
var crew: CrewNode = null
## While this is true, the machine rests and the game gives the orders.
var is_steered: bool = false:
    set = _set_steered
var is_of_wave: bool = false

var _shown_warnings: PackedStringArray = []
var _known_health: float = 0.0
var _dead_for: float = 0.0
var _catch_up: float = NAN


## A character's unit node, or null.
static func of(character: Node) -> UnitNode:
    for child: Node in character.get_children():
        if child is UnitNode:
            return child
    return null


func _enter_tree() -> void:
    if Engine.is_editor_hint():
        set_process(true)
    else:
        _seek_crew.call_deferred()


# The editor has no signal for an edit of the character's script.
func _notification(what: int) -> void:
    if what == NOTIFICATION_PROCESS and Engine.is_editor_hint() and Engine.get_process_frames() % 60 == 0:
        var warnings: PackedStringArray = _get_configuration_warnings()
        if warnings != _shown_warnings:
            _shown_warnings = warnings
            update_configuration_warnings()


func _exit_tree() -> void:
    _leave()


func _validate_property(property: Dictionary) -> void:
    if property["name"] == "kind" or property["name"] == "team":
        property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
        var names: Array = Runtime.KIND_NAMES.slice(1) if property["name"] == "kind" else Document.TEAMS.keys()
        property["hint_string"] = ",".join(names)


func _get_configuration_warnings() -> PackedStringArray:
    var warnings: Array[String] = []
    var character: Node = get_parent()
    if owner == null:
        return PackedStringArray()
    if _needs_place() and not (character is Node2D or character is Node3D):
        warnings.append("Put this node under a 2D or 3D character.")
    if of(character) != self:
        warnings.append("A character has one unit node, and a machine's node counts as one.")
    if not Runtime.KIND_NAMES.has(kind):
        warnings.append("The document has no kind “%s”." % kind)
    if _needs_place() and team == "":
        warnings.append("Give it a team. Without one it is neutral, and has no enemies.")
    for signature: String in _needs():
        if not Character.has_answer(character, signature):
            warnings.append("The script of %s needs func %s." % [character.name, signature])
    return PackedStringArray(warnings)


## The names of the innermost active states.
func active_names() -> Array[String]:
    var names: Array[String] = []
    if host != null and host.agent.machine != null:
        var all: Array[String] = host.agent.machine.get(&"STATE_NAMES")
        for state: int in host.agent.machine.call(&"active"):
            names.append(all[state])
    return names


## Its kind's speed, in pixels or metres a second. 0 until it has joined.
func top_speed() -> float:
    return 0.0 if host == null else host.agent.stats.speed * crew.scale_of(get_parent())


## Takes health away, for harm that no machine deals. The machine's attacker is then that character, if there is one.
func harm(amount: float, by: Node = null) -> void:
    if host == null:
        return
    if _host_of(by) != null:
        host.agent.attacker = _host_of(by)
    host.heal(-amount)


## In a scenario of turns, lets the machine think once.
func take_turn() -> void:
    if host != null:
        crew.runtime.take_turn(host)


## For the crew, as are the rest.
func wanted_name() -> String:
    return unit_name if unit_name != "" else String(get_parent().name)


func as_piece() -> Piece:
    if not Runtime.KIND_NAMES.has(kind):
        crew.complain("%s: the document has no kind “%s”." % [wanted_name(), kind])
    var piece: Piece = Piece.new("", _PIECE_TYPES[role], crew.level.position_of(get_parent()))
    piece.kind = maxi(0, Runtime.KIND_NAMES.find(kind)) as Runtime.Kind
    piece.team = team
    piece.facing = start_facing
    piece.level = start_level
    piece.home = army_home
    piece.radius = army_range
    piece.strength = army_strength
    return piece


func make_host(number: int) -> CharacterHost:
    var stream: int = random_stream if random_stream >= 0 else -1 - number
    host = CharacterHost.new(Character.new(self), Dice.new(Dice.start_of(crew.random_seed, stream)))
    joining.emit()
    return host


## Gives the machine to run. A wave offers that of the unit's kind.
func begin(offered: Machine) -> Machine:
    _known_health = host.health()
    _dead_for = 0.0
    host.agent.is_stopped = is_steered
    var chosen: Machine = _begin_machine(offered)
    crew.unit_joined.emit(self)
    joined.emit()
    return chosen


# {{if records}}
## For hot reload, as is the next: its parameters' defaults, by property.
func defaults() -> Dictionary:
    return {}

func go_on(handover: Handover, earlier_defaults: Dictionary) -> void:
    var chosen: Machine = Tables.machine_named(host.agent.machine.name)
    var now: Dictionary = defaults()
    _forget_machine()
    for property: String in now:
        if not earlier_defaults.has(property) or get(property) == earlier_defaults[property]:
            set(property, now[property])
    handover.complete(_begin_machine(chosen))
    _apply_parameters()

func _apply_parameters() -> void:
    pass

# {{end}}
func end_tick(delta: float) -> void:
    if host.agent.is_gone:
        _leave()
        leaked.emit()
        get_parent().queue_free()
        return
    if not is_nan(_catch_up):
        host.agent.machine.catch_up = _catch_up
        _catch_up = NAN
    _notice_end()
    if host != null:
        _notice_health(delta)


## It outlives its level, and looks for the next one's crew.
func lose_crew() -> void:
    _leave()
    _seek_crew.call_deferred()


## What the character has to answer, as “walk_to(goal)”.
func _needs() -> Array[String]:
    return []


func _needs_place() -> bool:
    return true


func _begin_machine(offered: Machine) -> Machine:
    return offered


func _forget_machine() -> void:
    pass


func _notice_end() -> void:
    pass


func _host_of(character: Node) -> CharacterHost:
    var other: UnitNode = null if character == null else of(character)
    return null if other == null else other.host


## From pixels, or in 3D from x and z in metres. Before it has joined, its crew may not even be known.
func _in_world_units(spot: Vector2) -> Vector2:
    var known: CrewNode = crew if crew != null else CrewNode.find(self) if is_inside_tree() else null
    if known == null:
        return spot / (1.0 if get_parent() is Node3D else CrewNode.USUAL_PIXELS)
    return spot / known.scale_of(get_parent())


func _notice_health(delta: float) -> void:
    var loss: float = _known_health - host.health()
    var has_fallen: bool = not host.agent.is_alive and _dead_for == 0.0
    if not host.agent.is_alive:
        _dead_for += delta
    elif host.agent.stats.regeneration > 0.0:
        host.heal(host.agent.stats.regeneration * delta)
    _known_health = host.health()
    if is_of_wave and _dead_for >= _LINGERING_SECONDS:
        get_parent().queue_free()
    elif respawn_seconds > 0.0 and _dead_for >= respawn_seconds:
        _respawn()
    if loss > 0.0:
        wounded.emit(loss)
    if has_fallen:
        died.emit()


func _respawn() -> void:
    host.heal(host.max_health() - host.health())
    crew.level.put(get_parent(), host.home())
    _leave()
    _seek_crew()


func _seek_crew() -> void:
    if is_inside_tree() and crew == null:
        crew = CrewNode.find_or_make(self)
        crew.enlist(self)


func _leave() -> void:
    if host != null:
        crew.runtime.remove(host)
        CharacterHost.detach(host)
        host = null
        _catch_up = NAN
        _forget_machine()
    if crew != null:
        crew.dismiss(self)
        crew = null


func _set_steered(value: bool) -> void:
    if value == is_steered:
        return
    is_steered = value
    if host == null or not host.agent.is_alive:
        return
    host.stop()
    host.agent.is_stopped = value
    # It does not make up for the thinks that it missed.
    if not value and host.agent.machine != null and is_nan(_catch_up):
        _catch_up = host.agent.machine.catch_up
        host.agent.machine.catch_up = 0.0
