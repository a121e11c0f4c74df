# godot -s play.gd -- self-test | write FILE | read FILE. A FILE that does not end in .json is a ConfigFile.
extends SceneTree

class ScriptedHost extends "res://sentry_host.gd":
    var frame = 0
    var is_quiet = false

    func say(words):
        if not is_quiet:
            print(frame, " ", words)

    func whole(number):
        return int(floor(number * 1000 + 0.5))

    func crowd():
        return [1, 2, 3]

    func distanceTo(unit):
        return float(frame / 40 * unit * 3 % 7 + unit)

    func place(_name):
        return Vector2(7, 9)

    func random():
        return frame % 8 / 8.0

    func report(what, how, amount, who, where):
        var place = "nowhere" if where == null else whole(where.x + where.y)
        say("%s %s %d %s %s" % [what, how, whole(amount), 0 if who == null else who * 1000, place])

var godot = load("res://godot%d.gd" % Engine.get_version_info().major).new()
var scripted = ScriptedHost.new()

func play(machine, first, last):
    var before = ""
    for frame in range(first, last + 1):
        scripted.frame = frame
        machine.update(0.125)
        var states = ""
        for state in machine.active():
            states += ("," if states else "") + state
        if states != before:
            scripted.say(states)
        before = states
        if frame in [190, 300]:
            machine.send("noise", [Vector2(1, 2)])
        if frame in [30, 195, 203, 300]:
            machine.send("hit", [frame / 10.0, 2 + frame % 2, Vector2(frame / 4.0, 0.5)])

func _init():
    quit()
    print(">>>")
    var arguments = OS.call("get_cmdline_user_args") if OS.has_method("get_cmdline_user_args") else OS.get_cmdline_args()
    var last = arguments[arguments.size() - 1]
    var mode = last if last == "self-test" else arguments[arguments.size() - 2]
    var file = "res://" + last
    var config = ConfigFile.new()
    var saves = {}
    if mode == "read" and file.ends_with(".json"):
        saves = godot.decode(godot.read(file))
    elif mode == "read" and config.load(file) == OK:
        saves = config.get_value("game", "saves")
    for name in ["guard", "villager", "sentry"]:
        var script = load("res://%s.gd" % name)
        var skeleton = load("res://%s_host.gd" % name).new()
        var host = scripted if name == "sentry" else skeleton
        if mode == "self-test":
            script.new(skeleton).update(1)
            var failure = load("res://%s_test.gd" % name).new().run(script)
            print(name, " ", failure if failure else "passes")
        elif mode == "read":
            play(script.new(host, {}, saves[name]), 204, 400)
        else:
            scripted.frame = 0
            scripted.is_quiet = true
            var machine = script.new(host, {"reach": 6} if name == "sentry" else {})
            play(machine, 1, 203)
            saves[name] = machine.save()
            scripted.is_quiet = false
            play(machine, 204, 400)
    if mode == "write" and file.ends_with(".json"):
        godot.write(file, godot.encode(saves))
    elif mode == "write":
        config.set_value("game", "saves", saves)
        config.save(file)
