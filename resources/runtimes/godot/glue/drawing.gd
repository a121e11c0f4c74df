extends RefCounted
## The labels of tokens and places. They keep their size, whatever the camera's zoom.

const Level := preload("level.gd")

const INK: Color = Color("14171c")
const PAPER: Color = Color(1.0, 1.0, 1.0, 0.88)
const LINE: Color = Color(0.16, 0.18, 0.24, 0.7)
const HEIGHT: float = 19.0

const _FONT_SIZE: int = 13
const _MARGIN: float = 5.0


## From here on, draws in the screen's pixels around a point. Gives how many of those a pixel of the canvas takes.
static func anchor(canvas: CanvasItem, at: Vector2) -> float:
    var zoom: float = 1.0 if Engine.is_editor_hint() else canvas.get_global_transform_with_canvas().get_scale().x
    canvas.draw_set_transform(at, 0.0, Vector2.ONE / zoom)
    return zoom


static func width_of(text: String) -> float:
    return ThemeDB.fallback_font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, _FONT_SIZE).x + 2.0 * _MARGIN


static func label(canvas: CanvasItem, text: String, corner: Vector2, color: Color) -> void:
    var box: StyleBoxFlat = StyleBoxFlat.new()
    box.bg_color = color
    box.set_corner_radius_all(4)
    canvas.draw_style_box(box, Rect2(corner, Vector2(width_of(text), HEIGHT)))
    canvas.draw_string(ThemeDB.fallback_font, corner + Vector2(_MARGIN, 14.0), text, HORIZONTAL_ALIGNMENT_LEFT, -1.0,
            _FONT_SIZE, INK if color.get_luminance() > 0.55 else Color.WHITE)


## A piece's name, under a point.
static func caption(piece: Node2D, at: Vector2) -> void:
    var text: String = Level.name_of(piece)
    var _zoom: float = anchor(piece, at)
    label(piece, text, Vector2(-width_of(text) / 2.0, 2.0), Color(PAPER, 0.6))
