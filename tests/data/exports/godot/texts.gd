# Plays the first scene for a second, and prints the bytes of the names that it has read back.
extends SceneTree


func _initialize():
    root.add_child(load(ProjectSettings.get_setting("application/run/main_scene")).instantiate())
    var crew = root.get_child(0).get_node("Crew")
    while crew.time() < 1.0:
        await crew.ticked
    var unit = crew.units[0]
    var project_name = ProjectSettings.get_setting("application/config/name")
    var place = unit.host.place(unit.kind + "place")
    for text in [project_name, crew.level.name, unit.team, unit.kind if place == Vector2.ONE else "",
            unit.host.terrain_underfoot(), unit.host.agent.name]:
        print(text.to_utf8_buffer().hex_encode())
    print(crew.units.filter(func(other): return not other.active().is_empty()).size(), " machines run")
    quit()
