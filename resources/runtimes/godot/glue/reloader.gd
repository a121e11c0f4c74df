extends RefCounted
## Notices that the add-on has been exported again, and lets a running game go on with its new scripts.

const Handover := preload("../runtime/handover.gd")
const UnitNode := preload("../nodes/unit.gd")

const _LOOK_MSEC: int = 100
## Each comes after those that it needs.
const _FOLDERS: Array[String] = ["runtime", "", "machines", "data", "glue", "nodes", "nodes/machines"]

var _folder: String = ""
var _known: String = ""
var _is_changing: bool = false
var _looked_at: int = 0

func _init() -> void:
    var own: Script = get_script()
    _folder = own.resource_path.get_base_dir().get_base_dir()
    _known = _read_tuning()

## Gives whether it has reloaded. It waits one look longer, until the export has written all of its files.
func look(units: Array[UnitNode]) -> bool:
    if Time.get_ticks_msec() - _looked_at < _LOOK_MSEC:
        return false
    _looked_at = Time.get_ticks_msec()
    var text: String = _read_tuning()
    var has_settled: bool = _is_changing and text == _known
    _is_changing = text != _known
    _known = text
    if has_settled and text != "":
        _reload(units)
    return has_settled and text != ""

func _read_tuning() -> String:
    var path: String = _folder.path_join(__Tuning__)
    return FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""

## The old machines hand over while their scripts are still the old ones.
func _reload(units: Array[UnitNode]) -> void:
    var handovers: Dictionary = {}
    var defaults: Dictionary = {}
    for unit: UnitNode in units:
        var machine: String = "" if unit.host == null or unit.host.agent.machine == null else unit.host.agent.machine.name
        var parts: String = _known.get_slice("\n" + machine + "/parts:text\t", 1).get_slice("\n", 0)
        if _known.contains("\n" + machine + "/parts:text\t"):
            handovers[unit] = Handover.new(unit.host.agent, Array(Array(parts.split(" ")), TYPE_STRING, &"", null))
            defaults[unit] = unit.defaults()
    for folder: String in _FOLDERS:
        _reload_scripts(_folder.path_join(folder))
    for unit: UnitNode in handovers:
        var handover: Handover = handovers[unit]
        var earlier: Dictionary = defaults[unit]
        unit.go_on(handover, earlier)

func _reload_scripts(folder: String) -> void:
    for file: String in DirAccess.get_files_at(folder):
        var path: String = folder.path_join(file)
        if file.get_extension() != "gd" or not ResourceLoader.has_cached(path):
            continue
        var script: GDScript = load(path)
        var code: String = FileAccess.get_file_as_string(path)
        if code != script.source_code:
            script.source_code = code
            if script.reload(true) != OK:
                push_error("%s could not be reloaded. Start the game again." % path)
