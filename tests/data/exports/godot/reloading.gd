# In the middle of the fight, the files in "newer" are copied over the game's. At the end a ring is dumped.
extends "long_fight.gd"

var ticks = 0
var reloaded_at = INF


func watch(node):
	super(node)
	if node.has_signal("ticked"):
		node.reloaded.connect(func(): reloaded_at = ticks)


func intervene(crew):
	super(crew)
	ticks += 1
	if ticks == 100:
		OS.execute("cp", ["-rT", ProjectSettings.globalize_path("res://newer"), ProjectSettings.globalize_path("res://")])
	if ticks == reloaded_at + 60:
		var monster = crew.units[0]
		print("sight ", monster.sight, ", anger ", monster.machine.variables.anger)
		crew.runtime.record(Callable(), 30.0)
	if ticks == reloaded_at + 120:
		crew.dump_log("res://report.sandlog")
		quit()
