# {{banner}}
#
#   var machine = preload("res://this_file.gd").new(host)
#   machine.update(delta) # in every frame

const STRING_NAME = 21 # The type in Godot 4.
# {{if timers}}
const NEVER = -1e16 # A time so far back that every cooldown is over.
# {{end}}
# {{if sines}}
const SINES = [ # Of 0 to 90 degrees, the same in every language.
    # {{sines}}
]
# {{end}}
# {{tables}}

# {{fields}}
# Why the last call that failed did so, or "". The debugger shows it too.
var last_error = ""
# A Callable, or in Godot 3 a FuncRef. It is called after a think with each innermost state that was left, and the one entered.
var on_change = null
# How many thinks update() makes up for at most.
var catch_up = 1000.0
var _host
# {{if records}}
var _recorder = null

const PARTS = __Parts__

class Recorder:
    # {{recorder}}
# {{end}}

# Starts the machine, at time 0, with its parameters overridden by name. With `saved`, goes on from there instead.
# {{if records}}
# The third argument may instead be the options of record().
# {{end}}
func _init(host, overrides = {}, saved = null, converters = {}):
    _host = host
    # {{if records}}
    if typeof(saved) == TYPE_DICTIONARY and (saved.has("record") or saved.has("ring")):
        _recorder = _recorder_for(saved)
        saved = null
    # {{end}}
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

# {{public}}
# {{if events}}
# The event is visible in the next think. One that the machine does not know is ignored.
func send(event, values = []):
    var padded = values.duplicate()
    padded.resize(16)
    # {{send}}
# {{else}}
# The machine waits for no event.
func send(_event, _values = []):
    pass
# {{end}}

func get_value(key):
    key = str(key)
    # {{getShared}}
    if not variables.has(key) and not parameters.has(key):
        _refuse("there is no variable or parameter " + key)
    return variables.get(key, parameters.get(key))

func set_value(key, value):
    key = str(key)
    # {{setShared}}
    if parameters.has(key):
        _refuse(key + " is a parameter, which is constant; override it at the start")
    elif not variables.has(key):
        _refuse("there is no variable " + key)
    else:
        variables[key] = _given(value, 0.0) if typeof(variables[key]) == typeof(0.0) else _given(value, null)

# The innermost active states, in document order.
func active():
    var states = []
    for state in LEAVES:
        if is_in(state):
            states.append(state)
    return states

# Plain data for a saved game. `converters` may have the functions "unit", "army" and "position", which turn the
# game's own values into plain data here, and back when it is loaded.
func save(converters = {}):
    var data = {}
    _store({"data": data, "converters": converters})
    return data

# {{if records}}
# Ends any log, and with options begins another. "record" is given each line, or else "ring" keeps so many seconds for
# dump(). "name" tells agents apart, "starts_at" is the game's time in seconds when this machine started, "position"
# gives where the agent is, and "name_of" the name of a unit.
func record(options = {}):
    if _recorder != null:
        _recorder.close()
    resume_log(_recorder_for(options) if options.has("record") or options.has("ring") else _recorder)

# Writes the thinks that are held back. A game that is followed live calls this five times a second.
func flush():
    if _recorder != null:
        _recorder.flush()

func dump(write):
    if _recorder != null:
        _recorder.dump(write)

# Between two thinks: gives a machine of a newer export's script that goes on where this one is. Use that from then on.
func reload(newer):
    var saved = {"data": {}}
    for part in newer.PARTS.split(" "):
        saved.data[part] = true
    var recorder = _recorder
    _recorder = null
    # {{abandon}}
    var data = save()
    data["isReload"] = true
    # {{if claims}}
    retire()
    # {{end}}
    var machine = newer.new(_host, {}, data)
    machine.on_change = on_change
    machine.catch_up = catch_up
    machine.resume_log(recorder)
    return machine

func resume_log(recorder):
    _recorder = recorder
    # {{join}}

func _recorder_for(options):
    var since = floor(options.starts_at * 1000.0 + 0.5) if options.has("starts_at") else -1.0
    var recorder = Recorder.new(str(options.get("name", __Name__)), options.get("record"), since, options.get("ring", 0.0))
    recorder.locate = options.get("position")
    recorder.name_of = options.get("name_of")
    return recorder

# {{end}}
# {{private}}
# {{if claims}}
# The shared dictionary has an array for each value that is claimed, of its holders' teams.
func _claim_key(kind, value):
    return [kind, Vector2(value.x, value.y) if kind == "position" else value]

func _add_holder(claims, key, team):
    claims[key] = claims.get(key, []) + [team]

func _remove_holder(claims, key, team):
    claims.get(key, []).erase(team)
    if claims.get(key, []).size() == 0:
        claims.erase(key)

# {{end}}
# {{if arrays}}
func _new_array(length):
    var array = []
    array.resize(length)
    return array

# {{end}}
# {{if aliases}}
# A node cannot have a method named like one of its own members, so it adds an underscore. Other hosts need not.
func _either(alias, plain):
    return alias if _host.has_method(alias) else plain

# {{end}}
# {{if discards}}
# The host is asked, though its answer makes no difference.
func _discard(_value):
    pass

# {{end}}
func _announce(from, to):
    if typeof(on_change) == TYPE_OBJECT:
        on_change.call_func(from, to)
    else:
        on_change.call(from, to)

# Godot 3's min and max keep only 32 bits.
func _smaller(a, b):
    return b if b < a else a

func _larger(a, b):
    return b if a < b else a

# Numbers are always floats, since integers divide differently, and texts are always Strings.
func _given(value, fallback):
    if typeof(value) == typeof(fallback):
        return value
    if typeof(value) == TYPE_NIL:
        return fallback
    if typeof(value) == STRING_NAME and typeof(fallback) != typeof(0.0):
        return str(value)
    return float(value) if typeof(fallback) == typeof(0.0) else value

func _refuse(why):
    var message = __Name__ + ": " + why
    push_error(message)
    last_error = message

# JSON has no infinity, and Godot's drops digits.
func _put(saved, key, value):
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
# {{if things}}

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
# {{end}}
