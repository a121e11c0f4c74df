# Plays the script of tests/codegen/shared_claims_test.cpp with three soldiers and three medics.
extends SceneTree

class Host:
    var game
    var id

    func claims():
        return game.claims

    func team():
        return "Red" if id < 4 else "Blue"

    func wish():
        return game.wish

    func foe():
        return game.value if game.value > 0 else null

    func spot():
        return Vector2(game.value / 3.0, 0) if game.value > 0 else null

var classes = [load("res://Soldier.gd"), load("res://Medic.gd")]
var json = load("res://json.gd").new()
var game = {"claims": {}, "wish": 9, "value": 0}
var hosts = []
var agents = []

func restore(id, saved):
    agents[id] = classes[id % 2].new(hosts[id], {}, json.copy(saved))

func _init():
    quit()
    print(">>>")
    for id in range(6):
        hosts.append(Host.new())
        hosts[id].game = game
        hosts[id].id = id
        agents.append(classes[id % 2].new(hosts[id]))
    var steps = "SCRIPT"
    var shown = ""
    for at in range(0, steps.length(), 4):
        var id = int(steps[at])
        var move = steps[at + 1]
        game.wish = int(steps[at + 2])
        game.value = int(steps[at + 3])
        var saved = agents[id].save()
        if move == "t":
            agents[id].think(1)
        elif move == "w":
            game.claims = {}
            for other in range(6):
                restore(other, agents[other].save())
        else:
            agents[id].retire()
            if move == "n":
                agents[id] = classes[id % 2].new(hosts[id])
            if move == "l":
                restore(id, saved)
        shown += agents[id].active()[0][0]
    for agent in agents:
        agent.retire()
    print(shown + (" leaks" if game.claims.size() > 0 else ""))
