extends RefCounted
## Moves a crew's ready-made bodies, and keeps them apart. They push softly, so that two squeeze past in a doorway.

const BodyNode := preload("../nodes/body_2d.gd")

var bodies: Array[BodyNode] = []


func move(delta: float, pixels_per_unit: float) -> void:
    var walkers: Array[BodyNode] = []
    for body: BodyNode in bodies:
        if body.unit.host != null and body.unit.host.agent.is_alive and body.unit.host.agent.can_move:
            body.travel(delta)
            walkers.append(body)
    if walkers.size() < 2:
        return
    var room: float = walkers[0].unit.host.agent.spacing() * pixels_per_unit
    var pushes: Array[Vector2] = _pushes(walkers, room)
    for index: int in walkers.size():
        if pushes[index] != Vector2.ZERO:
            walkers[index].give_way(pushes[index], delta)


## Sweeps from left to right, so that only neighbours are compared.
func _pushes(walkers: Array[BodyNode], room: float) -> Array[Vector2]:
    var pushes: Array[Vector2] = []
    var sorted: Array[Vector3] = []
    for walker: BodyNode in walkers:
        sorted.append(Vector3(walker.global_position.x, walker.global_position.y, pushes.size()))
        pushes.append(Vector2.ZERO)
    sorted.sort()
    for first: int in sorted.size():
        var second: int = first + 1
        while second < sorted.size() and sorted[second].x - sorted[first].x < room:
            var apart: Vector2 = Vector2(sorted[first].x - sorted[second].x, sorted[first].y - sorted[second].y)
            if apart.length() < room:
                var one: int = int(sorted[first].z)
                var other: int = int(sorted[second].z)
                var away: Vector2 = apart.normalized() if apart != Vector2.ZERO else Vector2.from_angle(one + other)
                pushes[one] += _push(walkers[one], away, room - apart.length())
                pushes[other] += _push(walkers[other], -away, room - apart.length())
            second += 1
    return pushes


## One who walks also steps aside, so that two who meet head-on pass.
func _push(body: BodyNode, away: Vector2, overlap: float) -> Vector2:
    var ahead: Vector2 = body.unit.host.heading()
    if body.has_arrived(Vector2.INF) or away.dot(ahead) >= 0.0:
        return away * overlap / 4.0
    var side: Vector2 = -ahead.orthogonal()
    return (away + (side if away.dot(side) >= 0.0 else -side)) * overlap / 4.0
