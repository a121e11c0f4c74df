@tool
extends Marker2D
## A place that shows itself. Any other marker serves as well.

const Drawing := preload("../glue/drawing.gd")


func _draw() -> void:
    draw_arc(Vector2.ZERO, 7.0, 0.0, TAU, 24, Drawing.LINE, 1.5, true)
    draw_circle(Vector2.ZERO, 2.5, Drawing.LINE)
    Drawing.caption(self, Vector2(0.0, 8.0))
