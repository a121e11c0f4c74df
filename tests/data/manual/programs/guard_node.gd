# $ sandtable export guard.sandtable --to godot -o .
# $ godot --headless --path . --import
# $ godot --headless --path . --fixed-fps 60 --quit-after 20000 -s guard_node.gd
extends SceneTree

const SOURCE = """
# snippet
"""


# The snippet becomes the script of the example's warden.
func _initialize() -> void:
	var script := GDScript.new()
	script.source_code = SOURCE
	script.reload()
	var level: Node = load("res://sandtable_scenarios/main.tscn").instantiate()
	var warden: Node = level.get_node("Warden")
	warden.set_script(script)
	warden.get_node("Guard").name = "SandtableGuard"
	var alert := Node2D.new()
	alert.name = "Alert"
	alert.visible = false
	warden.add_child(alert)
	root.add_child(level)
	current_scene = level

	var entered: Array = []
	warden.get_node("SandtableGuard").state_changed.connect(func(_from: int, to: int) -> void: entered.append(to))
	while not alert.visible:
		await physics_frame
	var has_heard: bool = entered.slice(0, 2).has(SandtableGuard.State.INVESTIGATE)
	var is_right: bool = has_heard and entered.back() == SandtableGuard.State.CHASE and warden.guard.beat == "Vault"
	print("done" if is_right else str(entered))
	quit()
