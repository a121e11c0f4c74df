# The interface of a GDScript export. Patched is Parts with 100 added to its parameters' defaults.
extends SceneTree

class Host:
    var kept = {}

    func getShared(name, _scope, _initial):
        return kept.get(name)

    func setShared(name, value, _scope):
        kept[name] = value

    func place(_name):
        return Vector2(7, 9)

    func health():
        return 1

    func maxHealth():
        return 4

var Parts = load("res://parts.gd")
var Patched = load("res://patched.gd")
var First = load("res://first.gd")
var json = load("res://json.gd").new()
var host = Host.new()
var goblin = Host.new()

func check(holds, what):
    if not holds:
        print("Wrong: ", what)

func refused(machine, why):
    check(why in machine.last_error, why)

func reloaded(machine):
    var loaded = Parts.new(host, {}, json.copy(machine.save()))
    check(loaded.last_error == "", "it loads")
    return loaded

func parameters_variables_and_events():
    var m = Parts.new(host, {step = 10})
    check(m.get_value("pool") == 7, "a shared variable's first value")
    m.set_value(json.godot.node_name("n"), 1)
    m.set_value("pool", 100)
    m.send(json.godot.node_name("add"), [2])
    m.think(0)
    m.send("add")
    m = reloaded(m)
    m.update(0.1)
    check(m.get_value("n") == 241 and m.get_value("step") / 4 == 2.5 and m.get_value("pool") == 100, "values")
    check(m.get_value("share") == 0.25, "a sensor's ints divide as floats")
    check(m.is_in("Count") and not m.is_in("Unused") and m.last_error == "", "states")
    m.set_value("step", 1)
    refused(m, "Parts: step is a parameter")
    m.set_value("m", 1)
    refused(m, "Parts: there is no variable m")
    m.get_value("m")
    refused(m, "Parts: there is no variable or parameter m")
    m.is_in("count")
    refused(m, "Parts: there is no state count")
    refused(Parts.new(host, {"stpe": 1}), "Parts: there is no parameter stpe")

var changes = ""

func note_change(from, to):
    changes += from + ">" + to + " "

func changes_the_end_and_catching_up():
    var journey = load("res://journey.gd").new(host)
    var first = First.new(host)
    journey.on_change = json.godot.function(self, "note_change")
    first.on_change = journey.on_change
    journey.update(1.5)
    check(not journey.finished(), "not finished")
    journey.update(5)
    first.update(5)
    check(changes == "Out>Left Out>Near Near>Far Left>End Far>End A>B " and journey.finished() and not first.finished(), "changes")
    var m = Parts.new(host)
    m.catch_up = 3
    m.update(60)
    check(m.get_value("ticks") == 4, "catching up")

func the_clock():
    var first = First.new(host)
    first.update(1 / 60.0)
    check(first.active() == ["B"], "the first think")
    for rate in [60, 7, 1]:
        var ticker = Parts.new(host)
        for _frame in range(100 * rate):
            ticker.update(1.0 / rate)
        check(ticker.get_value("ticks") == 1001 and ticker.get_value("at") == 100, "no drift")
    var m = Parts.new(host)
    m.update(0.07)
    m = reloaded(m)
    m.update(0.02)
    check(m.get_value("ticks") == 1, "no think too soon after loading")
    m.update(0.02)
    check(m.get_value("ticks") == 2 and m.get_value("at") == 0.1, "the phase")

func values_survive_json():
    var m = Parts.new(host)
    for number in [INF, -INF, 0.1 + 0.2, 1e-7 / 3, 1e300]:
        m.set_value("n", number)
        check(reloaded(m).get_value("n") == number, number)
    for thing in [1234567890123456789, 3, "Goblin", json.godot.node_name("Goblin"), Vector2(1 / 3.0, 2), Vector3(1, 2, 3)]:
        m.set_value("foe", thing)
        check(str(reloaded(m).get_value("foe")) == str(thing) and reloaded(m).get_value("foe") == thing, thing)
    m.variables["label"] = json.godot.node_name("Goblin")
    m.set_value("n", 0.25)
    var saved = m.save()
    check(Parts.new(host, {}, saved).get_value("label") == "Goblin", "a StringName")
    saved["variables.n"] = 5
    saved["variables.label"] = json.godot.node_name("Orc")
    m = Parts.new(host, {}, saved)
    check(m.get_value("n") == 5 and m.get_value("label") == "Orc", "what the game changes stands")

func only_overrides_are_saved():
    var m = Patched.new(host, {}, json.copy(Parts.new(host, {"step": 1}).save()))
    check(m.get_value("step") == 1 and m.get_value("rate") == 102, "a changed default")
    var old = m.save()
    check(not (old.has("parameters.rate") or old.has("parameters.corner") or old.has("parameters.post")), "defaults")
    old.erase("layout")
    old["parameters.rate"] = 2
    check(Patched.new(host, {}, Parts.new(host, {}, old).save()).get_value("rate") == 2, "an older save")
    check(reloaded(Parts.new(host, {"post": Vector3(3, 4, 5)})).get_value("post") == Vector3(3, 4, 5), "a position")

func what_cannot_be_loaded():
    var saved = Parts.new(host).save()
    refused(Parts.new(host, {}, json.godot.encode(saved)), "this is not a saved game")
    refused(Parts.new(host, {}, First.new(host).save()), "another machine's")
    saved["variables.n"] = "five"
    refused(Parts.new(host, {}, saved), "the saved variables.n is absent or damaged")

func id_of(_unit):
    return 3

func unit_of(id):
    return [null, null, null, goblin][id]

func the_games_own_units():
    var m = Parts.new(host)
    m.set_value("foe", goblin)
    check(Parts.new(host, {}, m.save()).get_value("foe") == goblin, "an object in memory")
    var copied = json.copy(m.save())
    refused(Parts.new(host, {}, copied), "variables.foe was an object")
    copied.erase("layout")
    refused(Parts.new(host, {}, copied), "variables.foe was an object")
    var saved = json.copy(m.save({"unit": json.godot.function(self, "id_of")}))
    check(Parts.new(host, {}, saved, {"unit": json.godot.function(self, "unit_of")}).get_value("foe") == goblin, "converters")
    refused(Parts.new(host, {}, saved), "needs the converter for a unit")

func _init():
    quit()
    print(">>>")
    parameters_variables_and_events()
    changes_the_end_and_catching_up()
    the_clock()
    values_survive_json()
    only_overrides_are_saved()
    what_cannot_be_loaded()
    the_games_own_units()
    print("done")
