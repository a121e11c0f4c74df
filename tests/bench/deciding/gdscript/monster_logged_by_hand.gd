# A monster by hand that has its logging written into each branch.
extends "logger_by_hand.gd"


func think(dt: float) -> void:
    var entries: String
    if _state == "Patrol":
        if _host.PlayerIsNear():
            _state = "Attack"
            entries = '1,true,2,8,"Patrol","Attack"'
            _host.Growl()
        else:
            entries = "1,false,3"
            _host.Roam()
    elif _state == "Attack":
        var health: float = _host.OwnHealth()
        if health < 25:
            _state = "Flee"
            entries = "4," + _number(health) + ',8,"Attack","Flee"'
        elif _host.PlayerIsDead():
            _state = "Patrol"
            entries = "4," + _number(health) + ',5,true,8,"Attack","Patrol"'
        else:
            entries = "4," + _number(health) + ",5,false,6"
            _host.Strike()
    elif _host.PlayerIsNear():
        entries = "1,true,7"
        _host.RunAway()
    else:
        _state = "Patrol"
        entries = '1,false,8,"Flee","Patrol"'
    _log(entries, roundi(dt * 1000.0))
