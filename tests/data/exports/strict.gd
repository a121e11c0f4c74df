# What the test of warnings and clashes asks of Godot 4. The first argument names a function, which gets the others.
extends SceneTree

const HOST_CLASS = "CharacterBody2D"


func _init():
    quit()
    print(">>>")
    var arguments = OS.get_cmdline_user_args()
    callv(arguments[0], [arguments.slice(1)])


# Settings that turn each warning that is on by default into an error.
func settings(_none):
    print("[debug]")
    for setting in ProjectSettings.get_property_list():
        var level = ProjectSettings.get_setting(setting.name)
        if setting.name.begins_with("debug/gdscript/warnings/") and level is int and level == 1:
            print(setting.name.trim_prefix("debug/"), "=2")


func members(_none):
    print(" ".join(_members()))


# Godot prints what is wrong with them.
func compile(files):
    for file in files:
        load("res://" + file)
    print("done")


# Runs each machine with its host, which may not hide a member of a node.
func host(machines):
    var taken = _members()
    for machine in machines:
        var script = load("res://%s_host.gd" % machine)
        var hidden = script.get_script_method_list().map(func(method): return method.name).filter(taken.has)
        if not hidden.is_empty():
            print(machine, " hides ", hidden)
        if script.can_instantiate():
            var node = script.new()
            load("res://%s.gd" % machine).new(node).update(1)
            node.free()
    print("done")


func _members():
    var all = ClassDB.class_get_method_list(HOST_CLASS) + ClassDB.class_get_property_list(HOST_CLASS)
    all += ClassDB.class_get_signal_list(HOST_CLASS)
    var names = {}
    for member in all:
        var is_heading = member.get("usage", 0) & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP)
        if member.name.is_valid_identifier() and not is_heading:
            names[member.name] = true
    return names.keys()
