@tool
class_name __Prefix__Zone
extends Polygon2D
## A zone: its polygon, or without one a circle. Any other Polygon2D serves as well.

const Drawing := preload("../glue/drawing.gd")

## In pixels.
@export var radius: float = 0.0:
    set(value):
        radius = value
        queue_redraw()


func _draw() -> void:
    if polygon.is_empty():
        draw_circle(Vector2.ZERO, radius, color)
    Drawing.caption(self, Vector2.ZERO if polygon.is_empty() else polygon[0])
