var godot = load("res://godot%d.gd" % Engine.get_version_info().major).new()

func copy(saved):
    return godot.decode(godot.encode(saved))
