# $ sandtable export npc.sandtable --to godot -o .
# $ godot --headless --path . --fixed-fps 60 --quit-after 20000 -s tutorial_npc.gd
extends SceneTree

const SOURCE = """
# snippet
"""


func _initialize() -> void:
	var level := Node2D.new()
	var rounds := Path2D.new()
	rounds.name = "Rounds"
	rounds.curve = Curve2D.new()
	rounds.curve.add_point(Vector2(200, 0))
	rounds.curve.add_point(Vector2(200, 900))
	level.add_child(rounds)

	var script := GDScript.new()
	script.source_code = SOURCE
	script.reload()
	var npc: Node2D = script.new()
	var machine: Node = load("res://addons/sandtable/nodes/machines/machine_machine.gd").new()
	machine.name = "SandtableMachine"
	machine.team = "Red"
	machine.kind = "Creature"
	npc.add_child(machine)
	level.add_child(npc)
	root.add_child(level)
	current_scene = level

	while npc.position.y < 100:
		await physics_frame
	print("done" if npc.position.x > 150 else str(npc.position))
	quit()
