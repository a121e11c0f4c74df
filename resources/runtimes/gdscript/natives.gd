@static_unload
extends RefCounted
## The enums that all machines share, and what the other scripts need of Godot.

# {{enums}}
## Why the last call that failed did so, or "". The debugger shows it too.
static var last_error: String = ""


static func refuse(why: String) -> void:
    push_error(why)
    last_error = why


## The host is asked, though its answer makes no difference.
static func discard(_value: Variant) -> void:
    pass


static func enum_named(names: Array[String], name: String, fallback: int) -> int:
    var index: int = names.find(name)
    return fallback if index < 0 else index


## randf() can give 1.
static func random_fraction() -> float:
    return randi() / 4294967296.0


## Godot does not read every number back exactly, so the bytes of such a one follow it.
static func text_of(number: float) -> String:
    if number == floorf(number) and absf(number) < 1e15:
        return str(int(number))
    var text: String = str(number)
    return text if text.to_float() == number else text + " " + var_to_bytes(number).hex_encode()


static func number_in(text: String) -> float:
    if text.contains(" "):
        var exact: Variant = bytes_to_var(text.get_slice(" ", 1).hex_decode())
        return exact if exact is float else NAN
    return text.to_float() if text.is_valid_float() else NAN


## A Vector2 has no height.
static func raised(position: Vector2, _height: float) -> Vector2:
    return position
