@tool
extends Path2D
## A route that shows itself. Any other path serves as well.

const Drawing := preload("../glue/drawing.gd")


func _draw() -> void:
    if curve == null or curve.point_count == 0:
        return
    for index: int in curve.point_count:
        var point: Vector2 = curve.get_point_position(index)
        draw_dashed_line(point, curve.get_point_position((index + 1) % curve.point_count), Drawing.LINE, 1.0, 5.0)
        draw_circle(point, 3.0, Drawing.LINE)
    Drawing.caption(self, curve.get_point_position(0) + Vector2(0.0, 4.0))
