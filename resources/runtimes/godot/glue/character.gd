extends RefCounted
## Asks a character's script, and translates between its nodes and positions and the machines' own.

const Piece := preload("../runtime/piece.gd")
const Host := preload("../host.gd")
const CharacterHost := preload("character_host.gd")
const Level := preload("level.gd")
const UnitNode := preload("../nodes/unit.gd")

## Goes before a name that the node or the game uses for something else.
const _PREFIX: String = "sandtable_"

## Both are null once it has left the crew.
var unit: UnitNode = null
var node: Node = null
var level: Level = null

## By word: the name of the method or variable that answers it, or an empty one.
var _members: Dictionary = {}
var _variables: Dictionary = {}


## For a signature such as “walk_to(goal)”. It reads the script, so it also works in the editor.
static func has_answer(character: Node, signature: String) -> bool:
    var count: int = 0 if signature.ends_with("()") else signature.count(",") + 1
    var word: String = signature.get_slice("(", 0)
    return _method_for(character, word, count) != &"" or (count == 0 and _variable_for(character, word) != &"")


## Only the script's count, since a node has a look_at() of its own.
static func _method_for(character: Node, word: String, count: int) -> StringName:
    var script: Script = character.get_script()
    for wanted: String in [] if script == null else [_PREFIX + word, word]:
        if not Engine.is_editor_hint() and not character.has_method(wanted):
            continue
        for method: Dictionary in script.get_script_method_list():
            var arguments: Array = method["args"]
            var defaults: Array = method["default_args"]
            if method["name"] == wanted and count <= arguments.size() and count >= arguments.size() - defaults.size():
                return wanted
    return &""


static func _variable_for(character: Node, word: String) -> StringName:
    if character.get(_PREFIX + word) != null and not character.has_method(_PREFIX + word):
        return _PREFIX + word
    var script: Script = character.get_script()
    for wanted: String in [] if script == null else [_PREFIX + word, word]:
        for variable: Dictionary in script.get_script_property_list():
            if variable["name"] == wanted:
                return wanted
    return &""


func _init(own: UnitNode) -> void:
    unit = own
    node = own.get_parent()
    level = own.crew.level


func detach() -> void:
    unit = null
    node = null


## Whether it has a method for the word that takes so many arguments.
func answers(word: StringName, count: int) -> bool:
    if node == null:
        return false
    if not _members.has(word):
        _members[word] = _method_for(node, word, count)
    return _members[word] != &""


## The same without arguments, where a variable will do.
func knows(word: StringName) -> bool:
    if node != null and not _members.has(word) and not answers(word, 0):
        _members[word] = _variable_for(node, word)
        _variables[word] = true
    return node != null and _members[word] != &""


## False unless a variable answers the word.
func assign(word: StringName, number: float) -> bool:
    if not knows(word) or not _variables.has(word):
        return false
    var member: StringName = _members[word]
    node.set(member, number)
    return true


func lacks(signature: String) -> void:
    complain("its script needs func %s." % signature)


func complain(text: String) -> void:
    if unit != null:
        unit.crew.complain("%s: %s" % [unit.wanted_name(), text])


## Emits the signal of an action, if the machine's node has it.
func announce(signal_name: StringName, arguments: Array) -> void:
    if unit != null and unit.has_signal(signal_name):
        var values: Array = [signal_name]
        for argument: Variant in arguments:
            values.append(_for_game(argument, false))
        unit.callv(&"emit_signal", values)


func order(word: StringName, arguments: Array) -> void:
    var _answer: Variant = _ask(word, arguments)


func ask_truth(word: StringName, arguments: Array) -> bool:
    var answer: Variant = _ask(word, arguments)
    return answer if _fits(answer is bool, word, "true or false") else false


func ask_number(word: StringName, arguments: Array) -> float:
    var answer: Variant = _ask(word, arguments)
    var number: float = answer if _fits(answer is float or answer is int, word, "a number") else 0.0
    return number if _fits(not is_nan(number), word, "a number") else 0.0


func ask_text(word: StringName, arguments: Array) -> String:
    var answer: Variant = _ask(word, arguments)
    return str(answer) if _fits(answer is String or answer is StringName, word, "a String") else ""


## One of so many values of an enum.
func ask_choice(word: StringName, arguments: Array, count: int) -> int:
    var answer: Variant = _ask(word, arguments)
    var choice: int = answer if answer is int else -1
    return choice if _fits(choice >= 0 and choice < count, word, "a value of its enum") else 0


func ask_position(word: StringName, arguments: Array) -> Vector2:
    return _position_in(_ask(word, arguments), word)


func ask_direction(word: StringName, arguments: Array) -> Vector2:
    var way: Vector2 = ask_position(word, arguments)
    return way.normalized() if way.is_finite() and way != Vector2.ZERO else Vector2.RIGHT


func ask_unit(word: StringName, arguments: Array) -> Host:
    return _host_in(_ask(word, arguments), word)


func ask_spots(word: StringName, arguments: Array) -> Array[Vector2]:
    var spots: Array[Vector2] = []
    for element: Variant in _ask_list(word, arguments):
        spots.append(_position_in(element, word))
    return spots


func ask_units(word: StringName, arguments: Array) -> Array[Host]:
    var group: Array[Host] = []
    for element: Variant in _ask_list(word, arguments):
        var other: Host = _host_in(element, word)
        if other != null:
            group.append(other)
    return group


func _ask(word: StringName, arguments: Array) -> Variant:
    var member: StringName = _members[word]
    if _variables.has(word):
        return node.get(member)
    var values: Array = []
    for argument: Variant in arguments:
        values.append(_for_game(argument, node is Node3D))
    return node.callv(member, values)


func _ask_list(word: StringName, arguments: Array) -> Variant:
    var answer: Variant = _ask(word, arguments)
    return answer if _fits(typeof(answer) >= TYPE_ARRAY, word, "an array") else []


func _fits(is_right: bool, word: StringName, wanted: String) -> bool:
    if not is_right:
        complain("its %s has to give %s." % [_members[word], wanted])
    return is_right


func _position_in(answer: Variant, word: StringName) -> Vector2:
    if answer is Vector2 or answer is Vector3:
        return level.from_game(answer, node)
    var _is_missing: bool = _fits(answer == null, word, "a position")
    return Vector2.INF


## A node that has been freed, or is in no crew, is nobody.
func _host_in(answer: Variant, word: StringName) -> Host:
    if answer == null or (typeof(answer) == TYPE_OBJECT and not is_instance_valid(answer)):
        return null
    if not _fits(answer is Node, word, "a character"):
        return null
    var character: Node = answer
    return level.host_of(character)


func _for_game(value: Variant, is_3d: bool) -> Variant:
    if value is Vector2:
        var spot: Vector2 = value
        if is_3d:
            return level.to_3d(spot, node)
        return spot * unit.crew.scale_of(node)
    if value is Host:
        var other: Host = value
        return CharacterHost.node_of(other)
    if value is Piece:
        var piece: Piece = value
        return level.node_named(piece.name)
    if value is Array:
        var list: Array = value
        return _list_for_game(list, is_3d)
    return value


func _list_for_game(list: Array, is_3d: bool) -> Array:
    var values: Array = list.map(_for_game.bind(is_3d))
    if list.get_typed_builtin() == TYPE_VECTOR2:
        return Array(values, TYPE_VECTOR3 if is_3d else TYPE_VECTOR2, &"", null)
    return Array(values, TYPE_OBJECT, &"Node", null)
