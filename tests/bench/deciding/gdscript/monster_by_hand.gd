enum State { PATROL, ATTACK, FLEE }

var _host
var _state := State.PATROL


func _init(host) -> void:
    _host = host


# In GDScript a chain of ifs is quicker than `match`.
func think(_dt: float) -> void:
    if _state == State.PATROL:
        if _host.PlayerIsNear():
            _state = State.ATTACK
            _host.Growl()
        else:
            _host.Roam()
    elif _state == State.ATTACK:
        if _host.OwnHealth() < 25:
            _state = State.FLEE
        elif _host.PlayerIsDead():
            _state = State.PATROL
        else:
            _host.Strike()
    elif _host.PlayerIsNear():
        _host.RunAway()
    else:
        _state = State.PATROL
