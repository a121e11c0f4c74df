@tool
class_name __Class__
# With a relative path, the editor would not offer this class as a node.
extends "res://addons/__Folder__/nodes/unit.gd"
# {{note}}

## An innermost state has changed. At the start, [param from] is NOTHING.
signal state_changed(from: State, to: State)
## It has reached a final state at its top.
signal finished
# {{signals}}

const Logic := preload(__Logic__)
const State := Logic.State
const Event := Logic.Event

# {{parameters}}

## The machine itself, with its variables. Its positions are in the document's world units.
var machine: Logic = Logic.new()

var _has_finished: bool = false


## Whether the state is active, be it innermost or not.
func is_in(state: State) -> bool:
    return host != null and machine.is_in(state)


## The innermost active states, in document order.
func active() -> Array[__State__]:
    return machine.active()


## The event is visible in the next think, with the values that it last had.
func send(event: Event) -> void:
    machine.send(event)

# {{senders}}

# {{if records}}
func defaults() -> Dictionary:
    return __Defaults__

# {{end}}
func _needs() -> Array[String]:
    return __Needs__

# {{if controlsNothing}}

func _needs_place() -> bool:
    return false

# {{end}}

func _begin_machine(_offered: Machine) -> Machine:
    machine.on_change = state_changed.emit
    _apply_parameters()
    return machine


func _forget_machine() -> void:
    machine.on_change = Callable()
    machine = Logic.new()
    _has_finished = false


func _notice_end() -> void:
    if not _has_finished and machine.finished():
        _has_finished = true
        finished.emit()


func _apply_parameters() -> void:
    if host == null:
        return
    # {{applying}}
