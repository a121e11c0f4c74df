# A logger by hand that stands between the plain export and its host.
extends "logger_by_hand.gd"

const Monster := preload("monster.gd")

var _machine: Monster
var _entries := ""


func _init(host) -> void:
    super(host)
    _machine = Monster.new(self)
    _machine.on_change = _changed


func _changed(from: String, to: String) -> void:
    _state = to
    _entries += ',8,"' + from + '","' + to + '"'


func PlayerIsNear() -> bool:
    var answer: bool = _host.PlayerIsNear()
    _entries += "1,true" if answer else "1,false"
    return answer


func OwnHealth() -> float:
    var answer: float = _host.OwnHealth()
    _entries += "4," + _number(answer)
    return answer


func PlayerIsDead() -> bool:
    var answer: bool = _host.PlayerIsDead()
    _entries += ",5,true" if answer else ",5,false"
    return answer


func Growl() -> void:
    _entries += ",2"
    _host.Growl()


func Roam() -> void:
    _entries += ",3"
    _host.Roam()


func Strike() -> void:
    _entries += ",6"
    _host.Strike()


func RunAway() -> void:
    _entries += ",7"
    _host.RunAway()


func think(dt: float) -> void:
    _entries = ""
    _machine.think(dt)
    _log(_entries, roundi(dt * 1000.0))


# The machine and its logger hold each other.
func release() -> void:
    _machine = null
