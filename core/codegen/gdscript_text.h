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
const STRING_NAME = 21 # The type in Godot 4.
const PARENT_OF = {
    $parents$
}
const REGIONS = [$regions$]

$fields$
# Why the last call that failed did so, or "". The debugger shows it too.
var last_error = ""
var _host
var _chosen = []

# Starts the machine, at time 0, with its parameters overridden by name. With `saved`, goes on from there instead.
func _init(host, overrides = {}, saved = null, converters = {}):
    _host = host
    for key in overrides:
        if not parameters.has(str(key)):
            _refuse("there is no parameter " + str(key))
        elif typeof(overrides[key]) != TYPE_NIL:
            parameters[str(key)] = _given(overrides[key], parameters[str(key)])
            _is_overridden[str(key)] = true
    if typeof(saved) == TYPE_NIL:
        _start()
    else:
        _restore({"data": saved if typeof(saved) == TYPE_DICTIONARY else {}, "converters": converters})

$public$
# The event is visible in the next think. One that the machine does not know is ignored.
func send(event, values = []):
    $send$

func get_value(key):
    key = str(key)
    $getShared$
    if not variables.has(key) and not parameters.has(key):
        _refuse("there is no variable or parameter " + key)
    return variables.get(key, parameters.get(key))

func set_value(key, value):
    key = str(key)
    $setShared$
    if parameters.has(key):
        _refuse(key + " is a parameter, which is constant; override it at the start")
    elif not variables.has(key):
        _refuse("there is no variable " + key)
    else:
        variables[key] = _given(value, 0.0) if typeof(variables[key]) == typeof(0.0) else _given(value, null)

func is_in(state):
    if not PARENT_OF.has(str(state)):
        _refuse("there is no state " + str(state))
    return _is_active.get(str(state), false)

# The innermost active states, in document order.
func active():
    var states = []
    for state in PARENT_OF:
        if _is_active[state] and _active_child[state] == "":
            states.append(state)
    return states

# Plain data for a saved game. `converters` may have the functions "unit", "army" and "position", which turn the
# game's own values into plain data here, and back when it is loaded.
func save(converters = {}):
    var data = {}
    _store({"data": data, "converters": converters})
    return data

$private$
# Deciding has no side effects, so what it chose fires afterwards.
func _fire_chosen():
    while _chosen.size() > 0:
        call(_chosen.pop_front())

# Numbers are always floats, since integers divide differently, and texts are always Strings.
func _given(value, fallback):
    if typeof(value) == TYPE_NIL:
        return fallback
    if typeof(value) == STRING_NAME and typeof(fallback) != typeof(0.0):
        return str(value)
    return float(value) if typeof(fallback) == typeof(0.0) else value

func _refuse(why):
    var message = $name$ + ": " + why
    push_error(message)
    last_error = message

# JSON has no infinity, and Godot's drops digits.
func _put(saved, key, value, zero):
    value = (true if value else false) if typeof(zero) == TYPE_BOOL else _given(value, zero)
    if typeof(value) == typeof(0.0):
        if is_nan(value):
            value = "NaN"
        elif is_inf(value):
            value = "Infinity" if value > 0 else "-Infinity"
        elif value != floor(value) or abs(value) > 1e12:
            saved.data["exact." + key] = Marshalls.variant_to_base64(value)
    saved.data[key] = value

func _take(saved, key, fallback, is_strict):
    var value = _given(saved.data.get(key), null)
    if typeof(fallback) == typeof(0.0) and typeof(value) == TYPE_STRING:
        value = {"Infinity": INF, "-Infinity": -INF, "NaN": NAN}.get(value)
    elif typeof(value) == TYPE_INT or typeof(value) == typeof(0.0):
        value = float(value)
        var exact = _exact(saved, key, value)
        # A value that the game has changed since stands. Godot 3 cuts the longest numbers short.
        if typeof(exact) == typeof(0.0) and (abs(value - exact) <= 1e-5 * max(1.0, abs(exact)) or abs(exact) > 1e250):
            value = exact
    if typeof(value) == typeof(fallback):
        return value
    if is_strict:
        _refuse("the saved " + key + " is absent or damaged")
    return fallback

func _exact(saved, key, fallback):
    return Marshalls.base64_to_variant(saved.data["exact." + key]) if saved.data.has("exact." + key) else fallback
$things$
)gd";

inline constexpr auto gdscriptThingSaving = R"gd(
func _is_same(a, b):
    return typeof(a) == typeof(b) and a == b

# A Callable in Godot 4, a FuncRef in Godot 3.
func _convert(converter, thing):
    return converter.call_func(thing) if typeof(converter) == TYPE_OBJECT else converter.call(thing)

# JSON turns an int into a float, and a vector or an object into a text.
func _put_thing(saved, key, thing, kind):
    if typeof(thing) != TYPE_NIL and saved.converters.has(kind):
        thing = _convert(saved.converters[kind], thing)
        saved.data["converted." + kind] = true
    saved.data[key] = thing
    if typeof(thing) == TYPE_OBJECT:
        saved.data["object." + key] = true
    elif typeof(thing) != TYPE_NIL and typeof(thing) != TYPE_STRING:
        saved.data["exact." + key] = Marshalls.variant_to_base64(thing)

func _take_thing(saved, key, kind):
    var thing = saved.data.get(key)
    if typeof(thing) == TYPE_NIL:
        return null
    var was_object = saved.data.has("object." + key)
    if saved.data.has("layout"):
        var exact = _exact(saved, key, thing)
        thing = thing if typeof(thing) == typeof(exact) and typeof(thing) != typeof(0.0) else exact
    elif typeof(thing) == TYPE_STRING:
        was_object = thing.match("[*:*]") or thing.match("*<*#*>")
        thing = _vector_in(thing) if kind == "position" else thing
    elif typeof(thing) == typeof(0.0) and thing == floor(thing):
        thing = int(thing)
    if was_object and (typeof(thing) != TYPE_OBJECT or thing is EncodedObjectAsID):
        _refuse("the saved " + key + " was an object; give save and load a converter for a " + kind)
        return null
    if saved.converters.has(kind):
        return _convert(saved.converters[kind], thing)
    if saved.data.has("converted." + kind):
        _refuse("the saved " + key + " needs the converter for a " + kind)
        return null
    return thing

# Saved games without a layout have only JSON's text of a vector.
func _vector_in(text):
    var parts = text.trim_prefix("(").trim_suffix(")").replace(" ", "").split_floats(",")
    if not text.match("(*,*)") or parts.size() > 3:
        return text
    if parts.size() == 2:
        return Vector2(parts[0], parts[1])
    return Vector3(parts[0], parts[1], parts[2])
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
            return a == b or abs(a - b) < 1e-9 * min(abs(a), abs(b))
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

# `through` may be an object whose method `copy` passes each saved game through the game's own serialiser.
func run(script, through = null):
    var host = Replay.new()
    var machine = null
    var thinks = 0
    for row in TAPE:
        match row[0]:
            "start":
                machine = script.new(host)
            "reload":
                machine = script.new(host, {}, through.copy(machine.save()) if through else machine.save())
                host._check(machine.last_error == "", machine.last_error)
            "send":
                machine.send(row[1], host._part(row, 2, row.size()))
            "think":
                machine.think(row[1])
                thinks += 1
            "active":
                host._check(host._calls.size() == 0 or host._calls.back()[0] == "know", "missed a call")
                host._check(host._same(host._part(row, 1, row.size()), machine.active()), "is not in " + row[1])
            "variable":
                host._check(host._same(row[2], machine.get_value(row[1])), row[1] + " differs")
            _:
                host._calls.append(row)
        if host._failure != "":
            return "After " + str(thinks) + " thinks: " + host._failure
    return ""
)gd";

} // namespace sandtable::codegen
