# Plays the first scene in real time. The player stands beside the monster, and nobody is hurt for long.
extends SceneTree


func _initialize():
	node_added.connect(watch)
	root.add_child(load(ProjectSettings.get_setting("application/run/main_scene")).instantiate())


func watch(node):
	if node.has_signal("ticked"):
		node.ticked.connect(intervene.bind(node))
		node.reloaded.connect(func(): print("reloaded in Attack" if node.runtime.named("Monster").agent.machine.is_in_state_named("Attack") else "reloaded elsewhere"))
		node.state_changed.connect(func(unit, from, to): if unit.host.agent.name == "Monster": print(from, " > ", to))


func intervene(crew):
	for unit in crew.units:
		unit.host.heal(100.0)
	if crew.time() > 1.0 and crew.time() < 1.1:
		crew.units[1].get_parent().position = crew.units[0].get_parent().position + Vector2(0, 40)
