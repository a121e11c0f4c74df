extends RefCounted
## SplitMix64, as in Sandtable's preview, so that a seed draws the same numbers here.

var _state: int = 0


## The first state of one of a seed's independent streams.
static func start_of(random_seed: int, stream: int) -> int:
    return _mixed(_advanced(_mixed(_advanced(random_seed)) + stream))


static func _advanced(state: int) -> int:
    return state - 0x61c8864680b583eb


static func _mixed(state: int) -> int:
    var bits: int = (state ^ _shifted(state, 30)) * -0x40a7b892e31b1a47
    bits = (bits ^ _shifted(bits, 27)) * -0x6b2fb644ecceee15
    return bits ^ _shifted(bits, 31)


## To the right, as though it had no sign.
static func _shifted(bits: int, by: int) -> int:
    var low: int = (bits & 0x7fffffffffffffff) >> by
    return low | (1 << (63 - by)) if bits < 0 else low


func _init(state: int) -> void:
    _state = state


## From 0 to below 1.
func fraction() -> float:
    _state = _advanced(_state)
    return _shifted(_mixed(_state), 11) / 9007199254740992.0
