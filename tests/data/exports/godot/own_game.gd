# A designer's own game, with the add-on of game.sandtable in the namespace Ai. Prints what is wrong, and then "done".
extends SceneTree

var level: Node


class Walker:
    extends CharacterBody2D

    var health: float = 100.0
    var goal: Vector2 = Vector2.INF

    func walk_to(where: Vector2) -> void:
        goal = where

    func halt() -> void:
        goal = Vector2.INF

    # These only share a word's name.
    func attack() -> void:
        print("the game's own attack() was called")

    func is_alive() -> bool:
        return false

    func _physics_process(delta: float) -> void:
        if goal.is_finite():
            global_position = global_position.move_toward(goal, AiUnit.of(self).top_speed() * delta)


class Stubborn:
    extends Walker

    var is_scared: bool = false
    var seen: Array[Node] = []
    var roared_at: Node = null

    func sandtable_visible(group: Array[Node]) -> Array[Node]:
        seen = group
        return []

    func roar(at: Node, _where: Vector2) -> void:
        roared_at = at


class Muddled:
    extends Walker

    func prey() -> String:
        return "him"


class Walker3D:
    extends Node3D

    func walk_to(goal: Vector3) -> void:
        global_position = goal

    func halt() -> void:
        pass


func _initialize() -> void:
    play()


func play() -> void:
    for named: Dictionary in ProjectSettings.get_global_class_list():
        check("the editor offers %s as a node" % named["class"], ClassDB.is_parent_class(named["base"], "Node"), true)
    for story: Callable in [
        it_patrols_and_fights, its_own_answers_win, it_takes_events_and_parameters, nodes_come_and_go, it_walks_in_3d,
        the_body_goes_round_a_wall, it_says_what_is_missing, a_saved_game_goes_on, waves_spawn_own_characters,
        the_scene_has_the_documents_pieces, the_keys_take_over, a_signal_may_end_the_level,
        a_player_outlives_the_levels, the_documents_keys_work_without_a_map
    ]:
        level = Node.new()
        root.add_child(level)
        current_scene = level
        await story.call()
        if is_instance_valid(level):
            level.free()
    print("done")
    quit()


# A walker has arrived within a tenth of a cell.
func check(what: String, actual: Variant, expected: Variant) -> void:
    if not (expected.distance_to(actual) <= 10.0 if expected is Vector2 else actual == expected):
        print("%s: %s instead of %s" % [what, actual, expected])


func wait(seconds: float) -> void:
    for frame: int in roundi(seconds * Engine.physics_ticks_per_second):
        await physics_frame


func add(node: Node, its_name: String, at: Variant = null) -> Node:
    node.name = its_name
    if at != null:
        node.position = at
    level.add_child(node)
    return node


func add_unit(character: Node, unit: AiUnit, its_name: String, at: Variant) -> AiUnit:
    unit.team = "Orcs" if unit is AiOrc else "Heroes"
    unit.kind = "Grunt" if unit is AiOrc else "Hero"
    character.add_child(unit)
    add(character, its_name, at)
    return unit


func add_rounds(points: Array[Vector2]) -> void:
    var path: Path2D = add(Path2D.new(), "Rounds", points[0])
    path.curve = Curve2D.new()
    for point: Vector2 in points:
        path.curve.add_point(point - points[0])


func open_camp() -> void:
    var camp: Node = load("res://ai_scenarios/main.tscn").instantiate()
    level.add_child(camp)
    await camp.get_node("Crew").ticked


func it_patrols_and_fights() -> void:
    add_rounds([Vector2(128, 0), Vector2(128, 640)])
    var orc: AiOrc = add_unit(Walker.new(), AiOrc.new(), "Orc", Vector2.ZERO)
    var player: Walker = Walker.new()
    var events: Array = []
    add_unit(player, AiUnit.new(), "Player", Vector2(128, 300)).died.connect(events.append.bind("died"))
    orc.state_changed.connect(func(_from: AiOrc.State, to: AiOrc.State) -> void: events.append(to))
    await wait(0.75)
    check("at 128 pixels a second", orc.get_parent().position, Vector2(96, 0))
    await wait(2.75)
    check("after a blow", player.health, 80.0)
    await wait(4.0)
    check("the story", events, [AiOrc.State.PATROL, AiOrc.State.ATTACK, AiOrc.State.PATROL, "died"])
    orc.harm(75.0, player)
    await wait(0.2)
    check("its own health", [orc.get_parent().health, orc.is_in(AiOrc.State.HIDE)], [25.0, true])


func its_own_answers_win() -> void:
    add_rounds([Vector2.ZERO])
    var character: Stubborn = Stubborn.new()
    character.health = 1.0
    var orc: AiOrc = add_unit(character, AiOrc.new(), "Orc", Vector2.ZERO)
    var player: Node = add_unit(Node2D.new(), AiUnit.new(), "Player", Vector2(40, 0)).get_parent()
    orc.said.connect(print)
    await wait(0.5)
    check("what it was asked", character.seen, [player])
    check("blind and brave", orc.active_names(), ["Patrol"])
    orc.send_whistle(Vector2(640, 0), player)
    await wait(0.2)
    check("its own action", character.roared_at, player)
    character.is_scared = true
    await wait(0.2)
    check("a variable as an input", orc.active(), [AiOrc.State.HIDE])


func it_takes_events_and_parameters() -> void:
    add(AiCrew.new(), "Crew").pixels_per_unit = 100.0
    add_rounds([Vector2.ZERO])
    var orc: AiOrc = add_unit(Walker.new(), AiOrc.new(), "Orc", Vector2.ZERO)
    var hider: AiOrc = add_unit(Walker.new(), AiOrc.new(), "Hider", Vector2.ZERO)
    hider.get_parent().health = 1.0
    var events: Array = []
    orc.roar_requested.connect(func(at: Node, where: Vector2) -> void: events.append([at, where]))
    orc.said.connect(events.append)
    orc.finished.connect(events.append.bind("finished"))
    orc.send_whistle(Vector2(0, 200), null)
    await wait(1.0)
    check("the signals", events, [[null, Vector2(0, 200)], "Roar", "finished"])
    check("whistled to", orc.get_parent().position, Vector2(0, 200))
    check("the usual lair", hider.get_parent().position, Vector2(100, 100))
    add(Marker2D.new(), "Cave", Vector2(300, 100))
    hider.lair_place = "Cave"
    await wait(1.0)
    check("a lair by name", hider.get_parent().position, Vector2(300, 100))


func nodes_come_and_go() -> void:
    add_rounds([Vector2.ZERO])
    var orc: AiOrc = add_unit(Walker.new(), AiOrc.new(), "Orc", Vector2.ZERO)
    for ending: String in ["queue_free", "free"]:
        await wait(0.3)
        check("alone", orc.active_names(), ["Patrol"])
        var player: Node = add_unit(Node2D.new(), AiUnit.new(), "Player", Vector2(64, 0)).get_parent()
        await wait(0.3)
        check("with company", orc.active_names(), ["Attack"])
        player.call(ending)
    level.get_node("Rounds").position = Vector2(0, 64)
    await wait(1.0)
    check("a route that has moved", orc.get_parent().position.y > 48.0, true)
    var chest: Node = add(Sprite2D.new(), "Chest", Vector2(0, 128))
    orc.send(AiOrc.Event.LOOT)
    await wait(1.0)
    check("any node as an item", [orc.active_names(), orc.host.exists("Chest")], [["Done"], false])
    chest.free()
    var character: Node = orc.get_parent()
    level.remove_child(character)
    await wait(0.1)
    level.add_child(character)
    await wait(0.2)
    check("back in the tree", orc.active_names(), ["Patrol"])


func it_walks_in_3d() -> void:
    add(AiCrew.new(), "Crew").meters_per_unit = 2.0
    var path: Path3D = add(Path3D.new(), "Rounds")
    path.curve = Curve3D.new()
    path.curve.add_point(Vector3(10, 0, 20))
    var orc: AiOrc = add_unit(Walker3D.new(), AiOrc.new(), "Orc", Vector3(0, 5, 0))
    var player: Node3D = add_unit(Node3D.new(), AiUnit.new(), "Player", Vector3(10, 50, 27)).get_parent()
    await wait(0.3)
    check("on its own height", [orc.get_parent().position, orc.active_names()], [Vector3(10, 5, 20), ["Patrol"]])
    player.position.z = 25.0
    await wait(0.3)
    check("on the ground plane", orc.active_names(), ["Attack"])


func the_body_goes_round_a_wall() -> void:
    var wall: CollisionPolygon2D = CollisionPolygon2D.new()
    wall.polygon = [Vector2(30, -200), Vector2(40, -200), Vector2(40, 60), Vector2(30, 60)]
    add(StaticBody2D.new(), "Wall").add_child(wall)
    var geometry: NavigationMeshSourceGeometryData2D = NavigationMeshSourceGeometryData2D.new()
    geometry.add_traversable_outline([Vector2(-99, -99), Vector2(199, -99), Vector2(199, 199), Vector2(-99, 199)])
    geometry.add_obstruction_outline(wall.polygon)
    var mesh: NavigationPolygon = NavigationPolygon.new()
    NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
    add(NavigationRegion2D.new(), "Ground").navigation_polygon = mesh
    add_rounds([Vector2(150, 0)])
    var body: AiBody2D = load("res://addons/ai/nodes/body_2d.tscn").instantiate()
    var orc: AiOrc = add_unit(body, AiOrc.new(), "Orc", Vector2.ZERO)
    var player: CharacterBody2D = CharacterBody2D.new()
    player.add_child(CollisionShape2D.new())
    player.get_child(0).shape = CircleShape2D.new()
    var hero: AiUnit = add_unit(player, AiUnit.new(), "Player", Vector2(70, 0))
    await orc.joined
    check("no way into the wall", orc.host.can_reach(Vector2(35, 0) / 32.0), false)
    check("the way round", orc.host.path_length(Vector2(70, 0) / 32.0) > 4.5, true)
    await wait(0.3)
    check("behind the wall", orc.active_names(), ["Patrol"])
    await wait(1.5)
    check("round the wall", [orc.active_names(), hero.host.health() < 100.0], [["Attack"], true])


func it_says_what_is_missing() -> void:
    Engine.print_error_messages = false
    var lame: AiOrc = add_unit(Node2D.new(), AiOrc.new(), "Lame", Vector2.ZERO)
    add_unit(Muddled.new(), AiOrc.new(), "Muddled", Vector2.ZERO).kind = "Elf"
    await wait(0.3)
    add_rounds([Vector2(64, 0)])
    await wait(0.3)
    check("the complaints", lame.crew.complaints, [
        "Muddled: the document has no kind “Elf”.",
        "Muddled: its prey has to give a character.",
        "Lame: the level needs a Path2D or Path3D named “Rounds”.",
        "Muddled: the level needs a Path2D or Path3D named “Rounds”.",
        "Lame: its script needs func walk_to(goal).",
    ])
    lame.owner = level
    check("the editor's warnings", Array(lame._get_configuration_warnings()),
            ["The script of Lame needs func walk_to(goal).", "The script of Lame needs func halt()."])
    level.free()
    Engine.print_error_messages = true


func a_saved_game_goes_on() -> void:
    add_rounds([Vector2.ZERO])
    var orc: AiOrc = add_unit(Walker.new(), AiOrc.new(), "Orc", Vector2.ZERO)
    orc.send_whistle(Vector2(128, 0), null)
    await wait(0.3)
    var saved: String = JSON.stringify(orc.crew.save())
    orc.crew.free()
    add(AiCrew.new(), "Crew").restore(JSON.parse_string(saved))
    await wait(0.2)
    check("loaded", orc.active_names(), ["Come"])
    await wait(1.0)
    check("its order goes on", orc.get_parent().position, Vector2(128, 0))
    check("its order ends", orc.active_names(), ["Done"])


func waves_spawn_own_characters() -> void:
    var model: Node = load("res://addons/ai/nodes/body_2d.tscn").instantiate()
    var unit: AiOrc = AiOrc.new()
    unit.kind = "Grunt"
    unit.reach = 7.0
    model.add_child(unit)
    unit.owner = model
    var crew: AiCrew = add(AiCrew.new(), "Crew")
    crew.scenario = "Raid"
    crew.wave_scenes = [PackedScene.new()]
    crew.wave_scenes[0].pack(model)
    model.free()
    add(Marker2D.new(), "Gate", Vector2(100, 100))
    add(Marker2D.new(), "Keep", Vector2(200, 100))
    add_rounds([Vector2(200, 100)])
    var spawned: Array = []
    crew.unit_joined.connect(func(orc: AiOrc) -> void: spawned.append([crew.time(), orc.team, orc.reach]))
    await wait(3.0)
    check("the wave", spawned, [[1.0, "Orcs", 7.0], [1.5, "Orcs", 7.0], [2.0, "Orcs", 7.0]])
    check("at the goal", crew.runtime.waves.leaks, 3.0)
    check("freed", level.find_children("*", "CharacterBody2D", true, false), [])


func the_scene_has_the_documents_pieces() -> void:
    await open_camp()
    var wild: AiOrc = level.get_node("Camp/Wild one/Orc")
    var calm: AiOrc = level.get_node("Camp/Calm one/Orc")
    var own: AiOrc.Logic.Parameters = wild.machine.parameters
    check("its parameters", [own.reach, own.mood, own.lair, own.chief.agent.name], [1.0, 1, Vector2(5, 2), "Dr. Who"])
    check("a place as a parameter", calm.machine.parameters.lair == Vector2(7.5, 0.5), true)
    for zone: Array in [["Ring", Vector2(5.9, 3), Vector2(6.1, 3)], ["Field", Vector2(3, 2), Vector2(2, 3)]]:
        check(zone[0], [wild.host.is_in_zone(zone[1], zone[0]), wild.host.is_in_zone(zone[2], zone[0])], [true, false])
    var over_water: Array[Vector2] = [Vector2(5.5, 2.5), Vector2(8.5, 2.5)]
    check("water", [wild.host.is_clear(over_water[0], over_water[1]), wild.host.is_open(over_water[0], over_water[1])],
            [true, false])
    check("the edge", [wild.host.is_free_at(Vector2(-1, 1)), wild.host.terrain_underfoot()], [false, "Ground"])
    calm.send_loot()
    await wait(1.5)
    check("a taken item", level.get_node("Camp/Chest").visible, false)
    own.chief.heal(-1000.0)
    await wait(0.5)
    check("dead", wild.host.exists("Dr. Who"), false)
    await wait(1.5)
    check("both are back", [level.get_node("Camp/Chest").visible, wild.host.exists("Dr. Who")], [true, true])


func the_keys_take_over() -> void:
    await open_camp()
    var body: AiBody2D = level.get_node("Camp/Wild one")
    level.get_node("Camp/Dr_ Who").is_player = false
    body.is_player = true
    Input.action_press("ui_up")
    await wait(1.0)
    Input.action_release("ui_up")
    check("stopped by the edge of the map", roundf(body.position.y), 6.0)
    body.unit.harm(90.0)
    await wait(0.5)
    check("steered", body.unit.active_names(), ["Patrol"])
    Input.action_press("ui_cancel")
    await wait(0.3)
    Input.action_release("ui_cancel")
    check("handed back", body.unit.active_names(), ["Hide"])


func a_signal_may_end_the_level() -> void:
    await open_camp()
    var camp: Node = level.get_child(0)
    var orc: AiOrc = camp.get_node("Wild one/Orc")
    orc.state_changed.connect(func(_from: AiOrc.State, _to: AiOrc.State) -> void: level.remove_child(camp))
    orc.harm(90.0)
    await wait(0.3)
    check("gone", camp.is_inside_tree(), false)
    camp.free()


func a_player_outlives_the_levels() -> void:
    add_unit(Node2D.new(), AiUnit.new(), "Player", Vector2(48, 48))
    await wait(0.2)
    for visit: int in 2:
        await open_camp()
        await wait(0.3)
        check("noticed in the camp", level.get_node("Camp/Wild one/Orc").active_names(), ["Attack"])
        level.get_node("Camp").free()
        await wait(0.2)


func the_documents_keys_work_without_a_map() -> void:
    level.add_child(load("res://jumping_scenarios/main.tscn").instantiate())
    var runner: JumpingRunner = level.get_child(0).get_child(1).get_child(0)
    await wait(1.0)
    var start: float = runner.machine.variables.feet.x
    for key: Key in [KEY_RIGHT, KEY_SPACE]:
        var press: InputEventKey = InputEventKey.new()
        press.keycode = key
        press.pressed = true
        root.push_input(press)
    await wait(0.1)
    check("it runs", runner.machine.variables.feet.x > start, true)
    check("it jumps", runner.machine.variables.rise > 0.0, true)
