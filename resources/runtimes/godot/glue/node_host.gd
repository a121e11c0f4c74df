extends "../host.gd"
## What holds for any node, where its script does not answer.

const Character := preload("character.gd")
const Dice := preload("dice.gd")
const NodeHost := preload("node_host.gd")
const UnitNode := preload("../nodes/unit.gd")

var _character: Character = null
var _dice: Dice = null
## Counts only for a character that keeps no health of its own.
var _lost_health: float = 0.0


## Null for one that has left, as for the next.
static func unit_of(other: Host) -> UnitNode:
    var own: NodeHost = other as NodeHost
    return null if own == null else own._character.unit


static func node_of(other: Host) -> Node:
    var own: NodeHost = other as NodeHost
    return null if own == null else own._character.node


static func detach(own: NodeHost) -> void:
    own._character.detach()


func _init(_own_character: Character, _own_dice: Dice) -> void:
    _character = _own_character
    _dice = _own_dice


func run(_offered: Machine) -> void:
    super(_character.unit.begin(_offered))


func random() -> float:
    return _dice.fraction()


func position() -> Vector2:
    return agent.last_position if _character.node == null else _character.level.position_of(_character.node)


func health() -> float:
    return max_health() - _lost_health


func heal(_amount: float) -> void:
    var _healed: float = clampf(health() + _amount, 0.0, maxf(health(), max_health()))
    if not _character.knows(&"health"):
        _lost_health = max_health() - _healed
    elif not _character.assign(&"health", _healed):
        _character.lacks("heal(amount)")


func hit(_other: Host, _damage: float) -> void:
    _other.heal(-_damage)


func place(_name: String) -> Vector2:
    _require(_name, "node")
    return super(_name)


func patrol(_route: String) -> void:
    _require(_route, "Path2D or Path3D")
    super(_route)


func _require(_name: String, _what: String) -> void:
    if _name != "" and agent.crew.named(_name) == null and not _character.level.has_had(_name):
        _character.complain("the level needs a %s named “%s”." % [_what, _name])
