# {{banner}}
#   var failure = preload("res://this_file.gd").new().run(preload("res://the_machine.gd"))
# That is empty if the machine did the same.

const TAPE = [
    # {{tape}}
]

class Replay:
    var _calls = []
    # {{if shares}}
    var _shared = {}
    # {{end}}
    # {{if claims}}
    var _claims = {}
    # {{end}}
    var _failure = ""

    # {{methods}}
    # Godot reads the last digit of a long number inexactly.
    func _same(a, b):
        if typeof(a) != typeof(b):
            return false
        if typeof(a) == typeof(0.0):
            return a == b or abs(a - b) < 1e-9 * min(abs(a), abs(b))
        if typeof(a) != TYPE_ARRAY:
            return a == b
        for index in range(min(a.size(), b.size())):
            if not _same(a[index], b[index]):
                return false
        return a.size() == b.size()

    func _part(row, from, to):
        var part = []
        for index in range(from, to):
            part.append(row[index])
        return part

    # Questions may come in any order. Actions and random numbers may not.
    func _answer(asked):
        while _same(asked.back(), "(left out)"):
            asked.pop_back()
        var is_next = true
        for index in range(_calls.size()):
            var row = _calls[index]
            var is_free = row[0] == "ask" or row[0] == "know"
            if (is_free or is_next) and _same(_part(row, 1, row.size() - (0 if row[0] == "do" else 1)), asked):
                if row[0] != "know":
                    _calls = _part(_calls, 0, index) + _part(_calls, index + 1, _calls.size())
                return row.back()
            is_next = is_next and is_free
        _check(false, "did not expect this call of " + asked[0])
        return null

    func _check(holds, what):
        if not holds and _failure == "":
            _failure = what

# `through` may be an object whose method `copy` passes each saved game through the game's own serialiser.
func run(script, through = null):
    var host = Replay.new()
    var machine = null
    var thinks = 0
    # {{if claims}}
    var rivals = []
    # {{end}}
    for row in TAPE:
        match row[0]:
            "start":
                machine = script.new(host)
            # {{if claims}}
            "retire":
                while rivals.size() > 0:
                    rivals.pop_back().retire()
            # {{end}}
            "reload":
                # {{if claims}}
                rivals.append(machine)
                # {{end}}
                machine = script.new(host, {}, through.copy(machine.save()) if through else machine.save())
                host._check(machine.last_error == "", machine.last_error)
            "send":
                machine.send(row[1], host._part(row, 2, row.size()))
            "think":
                machine.think(row[1])
                thinks += 1
            "active":
                host._check(host._calls.size() == 0 or host._calls.back()[0] == "know", "missed a call")
                host._check(host._same(host._part(row, 1, row.size()), machine.active()), "is not in " + row[1])
            "variable":
                host._check(host._same(row[2], machine.get_value(row[1])), row[1] + " differs")
            _:
                host._calls.append(row)
        if host._failure != "":
            return "After " + str(thinks) + " thinks: " + host._failure
    return ""
