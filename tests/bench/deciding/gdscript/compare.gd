# compare.gd [-- EXPORT PEER]: prints the export's best seconds and its checksum, and then the peer's.
extends SceneTree

# As in situations.h.
const AGENTS = 1000
const THINKS = 64
const SECONDS = 0.25


class Host:
    var situations := FileAccess.get_file_as_bytes("res://monster.situations")
    var turn := 1
    var sum := 0

    func PlayerIsNear() -> bool: return situations[3 * turn - 3] != 0
    func PlayerIsDead() -> bool: return situations[3 * turn - 2] != 0
    func OwnHealth() -> float: return situations[3 * turn - 1]

    func Roam() -> void: sum += turn
    func Growl() -> void: sum += turn * 2
    func Strike() -> void: sum += turn * 3
    func RunAway() -> void: sum += turn * 4
    func write(line: String) -> void: sum += line.length()


# Godot has no clock for processor time. So each think of all agents is timed apart, which is short enough to be
# uninterrupted in some round, and the best times of these are added up.
class Side:
    var machine: GDScript
    var best := []
    var checksum := 0

    func _init(file: String) -> void:
        machine = load(file)
        best.resize(THINKS)
        best.fill(INF)

    func play() -> void:
        var host := Host.new()
        var agents := range(AGENTS).map(func(_agent): return machine.new(host))
        host.turn = 0
        for think in THINKS:
            var start := Time.get_ticks_usec()
            for agent in agents:
                host.turn += 1
                agent.think(SECONDS)
            best[think] = min(best[think], Time.get_ticks_usec() - start)
        checksum = host.sum
        for agent in agents:
            if agent.has_method("release"):
                agent.release()

    func result() -> String:
        return "%f %d" % [best.reduce(func(total, time): return total + time) / 1e6, checksum]


func _init() -> void:
    quit()
    var files := Array(OS.get_cmdline_user_args()) + ["monster.gd", "monster_by_hand.gd"]
    var exported := Side.new("res://" + files[0])
    var by_hand := Side.new("res://" + files[1])
    for _round in 8:
        exported.play()
        by_hand.play()
    print(exported.result(), " ", by_hand.result())
