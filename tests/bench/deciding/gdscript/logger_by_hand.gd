# Writes the lines that the recorder does, given each think's entries.
const HEADING = '"floats":32,"hash":"000000000000","machine":"Recorded","words":["set n parameters.sight","input b PlayerIsNear","action  Growl","action  Roam","input n OwnHealth","input b PlayerIsDead","action  Strike","action  RunAway","change tt "]'

var _host
var _write: Callable
var _state := "Patrol"
var _last := ""
var _now := 0
var _due := 0
var _held := 0
var _from := 0
var _step := 0


func _init(host) -> void:
    _host = host
    _write = host.write
    _snapshot("start", "")
    _log('8,"","Patrol"', 0)


func _snapshot(kind: String, memory: String) -> void:
    var line := '{"sandlog":1,"snapshot":"%s","agent":"Goblin","time":%d,%s,"memory":[%s]}' % [kind, _now, HEADING, memory]
    _write.call(line)
    _due = _now + 25 * line.length()
    _last = ""


func _flush() -> void:
    if _held > 0:
        _write.call('["Goblin",%d,%d,%d]' % [_from, _held, _step])
    _held = 0


func _log(entries: String, step: int) -> void:
    if entries != _last:
        _flush()
        _write.call('["Goblin",%d,[%s]]' % [_now + step, entries])
        _last = entries
    else:
        if step != _step:
            _flush()
        if _held == 0:
            _from = _now
            _step = step
        _held += 1
    _now += step
    if _now >= _due:
        _flush()
        _snapshot("check", '"state t ","' + _state + '"')


func _number(value: float) -> String:
    return str(int(value)) if value == floorf(value) else var_to_str(value)
