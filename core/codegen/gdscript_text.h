#pragma once

/// The parts of the GDScript export that are the same for every machine.
namespace sandtable::codegen {

/// Keywords and built-in functions of Godot 3 and 4, and the methods of an Object that a host must not replace.
inline constexpr auto gdscriptReserved =
    "and as assert await break breakpoint case class class_name const continue do elif else enum export extends false "
    "for func if in is master mastersync match namespace not null onready or pass preload puppet puppetsync remote "
    "remotesync return self setget signal slave static super switch sync tool trait true var void when while yield "
    "PI TAU INF NAN bool int float String Array Dictionary Object Color Vector2 Vector3 Rect2 Plane Quat Basis Transform "
    "abs acos asin atan atan2 ceil char clamp convert cos cosh decimals dectime ease exp floor fmod fposmod funcref hash "
    "len lerp load log max min ord posmod pow print printerr prints printt randf randi randomize range round seed sign "
    "sin sinh smoothstep sqrt stepify str tan tanh typeof weakref call connect disconnect free get new notification set "
    "tr enter_tree exit_tree";

inline constexpr auto gdscriptClass = R"gd($banner$
#
#   var machine = preload("res://this_file.gd").new(host)
#   machine.update(delta) # in every frame

const NEVER = -1e16 # A time so far back that every cooldown is over.
const PARENT_OF = {
    $parents$
}
const REGIONS = [$regions$]

$fields$
var _host
var _chosen = []

# Starts the machine, at time 0, with its parameters overridden by name. With `saved`, goes on from there instead.
func _init(host, overrides = {}, saved = null):
    _host = host
    for key in overrides:
        parameters[key] = _given(overrides[key], parameters.get(key))
    if saved == null:
        _start()
    else:
        _restore(saved)

$public$
# The event is visible in the next think. One that the machine does not know is ignored.
func send(event, values = []):
    $send$

func get_value(key):
    return variables.get(key, parameters.get(key))

func set_value(key, value):
    $setShared$
    variables[key] = _given(value, 0.0) if typeof(variables.get(key)) == typeof(0.0) else value

# The innermost active states, in document order.
func active():
    var states = []
    for state in PARENT_OF:
        if _is_active[state] and _active_child[state] == "":
            states.append(state)
    return states

# Plain data for a saved game.
func save():
    var saved = {}
    _store(saved)
    return saved

$private$
# Deciding has no side effects, so what it chose fires afterwards.
func _fire_chosen():
    while _chosen.size() > 0:
        call(_chosen.pop_front())

# Numbers are always floats, since integers divide differently.
func _given(value, fallback):
    if typeof(value) == TYPE_NIL:
        return fallback
    return float(value) if typeof(fallback) == typeof(0.0) else value

func _take(value, fallback):
    var is_number = typeof(value) == TYPE_INT and typeof(fallback) == typeof(0.0)
    return _given(value, fallback) if is_number or typeof(value) == typeof(fallback) else fallback
)gd";

inline constexpr auto gdscriptHost = R"gd($banner$
#
# A node can be the host: add `extends Node`, make the machine in _ready, and update it in _physics_process.

$shared$

$methods$
)gd";

inline constexpr auto gdscriptSelfTest = R"gd($banner$
#   var failure = preload("res://this_file.gd").new().run(preload("res://the_machine.gd"))
# That is empty if the machine did the same.

const TAPE = [
    $tape$
]

class Replay:
    var _calls = []
    var _shared = {}
    var _failure = ""

    $methods$
    # Godot reads the last digit of a long number inexactly.
    func _same(a, b):
        if typeof(a) != typeof(b):
            return false
        if typeof(a) == typeof(0.0):
            return a == b or abs(a - b) <= 1e-9 * min(abs(a), abs(b)) or (is_nan(a) and is_nan(b))
        if typeof(a) != TYPE_ARRAY:
            return a == b
        for index in range(min(a.size(), b.size())):
            if not _same(a[index], b[index]):
                return false
        return a.size() == b.size()

    func _part(row, from, to):
        var part = []
        for index in range(from, to):
            part.append(row[index])
        return part

    # Questions may come in any order. Actions and random numbers may not.
    func _answer(asked):
        while _same(asked.back(), "(left out)"):
            asked.pop_back()
        var is_next = true
        for index in range(_calls.size()):
            var row = _calls[index]
            var is_free = row[0] == "ask" or row[0] == "know"
            if (is_free or is_next) and _same(_part(row, 1, row.size() - (0 if row[0] == "do" else 1)), asked):
                if row[0] != "know":
                    _calls = _part(_calls, 0, index) + _part(_calls, index + 1, _calls.size())
                return row.back()
            is_next = is_next and is_free
        _check(false, "did not expect this call of " + asked[0])
        return null

    func _check(holds, what):
        if not holds and _failure == "":
            _failure = what

func run(script):
    var host = Replay.new()
    var machine = null
    var thinks = 0
    for row in TAPE:
        match row[0]:
            "start":
                machine = script.new(host)
            "reload":
                machine = script.new(host, {}, machine.save())
            "send":
                machine.send(row[1], host._part(row, 2, row.size()))
            "think":
                machine.think(row[1])
                thinks += 1
            "active":
                host._check(host._calls.size() == 0 or host._calls.back()[0] == "know", "missed a call")
                host._check(host._same(host._part(row, 1, row.size()), machine.active()), "is not in " + row[1])
            "saved":
                host._check(host._same(row[2], machine.save()[row[1]]), row[1] + " differs")
            _:
                host._calls.append(row)
        if host._failure != "":
            return "After " + str(thinks) + " thinks: " + host._failure
    return ""
)gd";

} // namespace sandtable::codegen
