# Writes one agent's lines of a log, which Sandtable can play again. Thinks that are alike share a line.

const _NONE: String = "-" # No line begins so.

# Each is a Callable, or in Godot 3 a FuncRef.
var locate = null
var name_of = null
var open: bool = true
var line: String = ""
var _write = null

var _name: String
var _since: float
var _ring: float
var _kept: Array = []
var _texts: Dictionary = {} # The JSON of recent ones.
var _compared: String = _NONE
var _last: String = _NONE
var _clock: float = 0.0
var _due: float = 0.0
var _held: int = 0
var _from: float = 0.0
var _step: float = 0.0
var _bytes: StreamPeerBuffer = StreamPeerBuffer.new()

# `since` is the game's time in milliseconds at which the agent's clock reads 0, or -1. With a `ring` of more than 0
# seconds, lines are kept for dump() instead of being written.
func _init(name: String, write, since: float, ring: float):
    _name = _quoted(name)
    _write = write
    _since = 0.0 if ring > 0.0 and since < 0.0 else since
    _ring = ring

func note(json: String) -> void:
    line += json


func number(value: float) -> void:
    line += "," + (str(int(value)) if value == int(value) and value < 1e15 and value > -1e15 else _json(value))


func text(value) -> void:
    if not _texts.has(value):
        if _texts.size() == 64:
            _texts.clear()
        _texts[value] = ",null" if typeof(value) == TYPE_NIL else "," + _quoted(str(value))
    line += _texts[value]


func unit(thing) -> void:
    if typeof(thing) == TYPE_OBJECT and not is_instance_valid(thing):
        text("freed")
        return
    if name_of != null and typeof(thing) != TYPE_NIL:
        thing = _invoke(name_of, [thing])
    if typeof(thing) == TYPE_OBJECT:
        text((str(thing.name) if thing is Node else "unit") + " " + str(thing.get_instance_id()))
    elif thing is float or (thing is int and abs(thing) < 1e15):
        number(thing)
    else:
        text(thing)

func position(spot) -> void:
    if spot is Vector2 or spot is Vector3 or (spot is Dictionary and spot.has("y")):
        number(spot.x)
        number(spot.y)
    else:
        unit(spot)
        line += ",null"

func group(units) -> void:
    for member in _members(units):
        unit(member)
    line += ",null"

func spots(positions) -> void:
    for member in _members(positions):
        position(member)
    line += ",null"

# Arrays, also packed ones, are the last of the types.
func _members(list):
    return [] if typeof(list) == TYPE_NIL else list if typeof(list) >= TYPE_ARRAY else [list]

func copy(spot):
    return spot.duplicate() if spot is Dictionary else spot

func moved(spot, earlier) -> bool:
    return typeof(spot) != typeof(earlier) or (spot.hash() != earlier.hash() if spot is Dictionary else spot != earlier)

func place(x: float, y: float) -> void:
    if not is_nan(x + y) and not is_inf(x + y):
                line += ",-2," + _json(floor(x * 64.0 + 0.5) / 64.0) + "," + _json(floor(y * 64.0 + 0.5) / 64.0)


func is_open() -> bool:
    return open


func ends_before(time: float) -> bool:
    return not open and _since + _clock < time


func reset() -> void:
    line = ""


func has_notes() -> bool:
    return line != ""


# Whether this think is unlike the last. What is put in afterwards is not compared.
func differs() -> bool:
    if locate != null:
        var where = _invoke(locate, [])
        place(where.x, where.y)
    _compared = line
    return line != _last


func flush() -> void:
    if _held > 0:
        var is_whole: bool = _from == int(_from) and _step == int(_step)
        _emit("[%s,%d,%d,%d]" % [_name, _from, _held, _step] if is_whole else "[%s,%s,%d,%s]" % [_name, _json(_from), _held, _json(_step)])
        _held = 0


# Gives whether a snapshot is due.
func finish(clock: float) -> bool:
    var compared: String = line
    if locate != null or _compared != _NONE:
        if _compared == _NONE:
            differs()
        compared = _compared
        _compared = _NONE
    var now: int = int(clock + 0.500001)
    if compared != _last:
        if _held > 0:
            flush()
        _last = compared
        _emit("[%s,%d,[%s]]" % [_name, now, line.substr(1)])
    elif _held > 0 and int(_from + (_held + 1) * _step + 0.500001) == now:
        _held += 1
    else:
        if _held > 0:
            flush()
        _from = _clock
        _step = clock - _clock
        _held = 1
    _clock = clock
    line = ""
    return clock >= _due


func snapshot(kind: String, clock: float, logic: String, heading: String) -> void:
    flush()
    var json: String = '{"sandlog":1,"snapshot":"' + kind + '","agent":' + _name + ',"time":' + str(int(clock + 0.500001))
    if _since >= 0.0:
        json += ',"since":' + _json(_since)
    json += ',"floats":32,"hash":' + _quoted(logic) + "," + heading + ',"memory":[' + line.substr(1) + "]}"
    if _ring > 0.0:
        _kept.append({"clock": clock, "lines": []})
        while _kept.size() > 1 and _kept[1].clock <= clock - _ring * 1000.0:
            _kept.pop_front()
    _emit(json)
    _clock = clock
    _due = clock + 25.0 * json.length() # Snapshots take 40 bytes a second, however large they are.
    line = ""
    _last = _NONE


func close() -> void:
    flush()
    _emit("[%s,%d]" % [_name, int(_clock + 0.500001)])
    open = false


func dump(write) -> void:
    flush()
    for part in _kept:
        for json in part.lines:
            _invoke(write, [json])


func _emit(json: String) -> void:
    if not open:
        return
    if _ring > 0.0:
        _kept.back().lines.append(json)
    elif typeof(_write) == TYPE_OBJECT:
        _write.call_func(json)
    else:
        _write.call(json)


func _invoke(function, arguments: Array):
    return function.call_funcv(arguments) if typeof(function) == TYPE_OBJECT else function.callv(arguments)

# Godot drops digits, so a number that has many is written as its bits.
func _json(value: float) -> String:
    if value == floor(value) and abs(value) < 1e15:
        return str(int(value))
    if abs(value) < 1e9 and round(value * 1e6) / 1e6 == value:
        return str(int(round(value * 1e6))) + "e-6"
    _bytes.seek(0)
    _bytes.put_double(value)
    _bytes.seek(0)
    return '"#' + str(_bytes.get_64()) + '"'

# json_escape() leaves some control characters as they are, and makes "\v", which JSON lacks.
func _quoted(value: String) -> String:
    if value.strip_escapes() == value:
        return '"' + value.json_escape() + '"'
    var json: String = value.replace("\\", "\\\\").replace('"', '\\"')
    for code in range(1, 32):
        json = json.replace(char(code), "\\u%04x" % code)
    return '"' + json + '"'
