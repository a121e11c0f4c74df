extends RefCounted
## Writes a crew's log to a file that Sandtable can follow.

const Crew := preload("../runtime/crew.gd")

## With the editor's own delay, that keeps it less than a quarter of a second behind.
const _FLUSH_MSEC: int = 180

var _file: FileAccess = null
var _flushed_at: int = 0

func _init(path: String) -> void:
    _file = FileAccess.open(path, FileAccess.WRITE)

func is_open() -> bool:
    return _file != null

func write(line: String) -> void:
    @warning_ignore("return_value_discarded")
    _file.store_line(line)

func flush(crew: Crew) -> void:
    _flushed_at = Time.get_ticks_msec()
    crew.flush()
    _file.flush()

func flush_if_due(crew: Crew) -> void:
    if Time.get_ticks_msec() - _flushed_at >= _FLUSH_MSEC:
        flush(crew)
