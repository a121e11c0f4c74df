@tool
class_name __Prefix__Item
extends Node2D
## Something that a unit can take. It is hidden while it is taken.

const Drawing := preload("../glue/drawing.gd")

const _OUTLINE: PackedVector2Array = [
    Vector2(0, 9), Vector2(-9, -2), Vector2(-5, -7), Vector2(5, -7), Vector2(9, -2), Vector2(0, 9)
]

## Its row of the document's table of items.
@export var kind: String = ""
## After so long it lies there again. 0 is never.
@export var respawn_seconds: float = 0.0


func _draw() -> void:
    draw_colored_polygon(_OUTLINE.slice(1), Color("f2c230"))
    draw_polyline(_OUTLINE, Drawing.LINE, 1.2, true)
    Drawing.caption(self, Vector2(0.0, 10.0))
