# The first argument names a function. Godot prints what is wrong with a script or a scene when it loads it.
extends SceneTree


func _init() -> void:
    quit()
    call(OS.get_cmdline_user_args()[0])


# Settings that turn every warning into an error, also those that are off by default, and also in add-ons.
func settings() -> void:
    print("[debug]\ngdscript/warnings/exclude_addons=false\ngdscript/warnings/directory_rules={}")
    for setting: Dictionary in ProjectSettings.get_property_list():
        var key: String = setting["name"]
        if key.begins_with("debug/gdscript/warnings/") and ProjectSettings.get_setting(key) is int:
            print(key.trim_prefix("debug/"), "=2")


func compile() -> void:
    _load_all("res://")
    print("done")


func _load_all(folder: String) -> void:
    for file: String in DirAccess.get_files_at(folder):
        if file.get_extension() in ["gd", "tscn"] and load(folder.path_join(file)) == null:
            print(file, " does not load")
    for inner: String in DirAccess.get_directories_at(folder):
        if not inner.begins_with("."):
            _load_all(folder.path_join(inner))
