# Plays the first scene as the command line says, does what story.json says at its ticks, and prints what the action
# Probe is called with.
extends SceneTree

var wounds = JSON.parse_string(FileAccess.get_file_as_string("res://story.json"))
var tick = 0


func _initialize():
    node_added.connect(watch)
    change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))


func watch(node):
    if node.has_signal("ticked"):
        node.ticked.connect(intervene.bind(node))
    if node.has_signal("probe_requested"):
        node.probe_requested.connect(report.bind(node))


func intervene(crew):
    tick += 1
    for wound in wounds:
        if wound.tick == tick:
            var host = crew.runtime.named(wound.agent)
            host.heal(wound.health - host.health())


func report(probe, holds, unit):
    print(JSON.stringify({"time": unit.crew.time(), "agent": unit.host.agent.name, "probe": probe, "holds": holds}))
