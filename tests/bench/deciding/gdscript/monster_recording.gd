extends "recorded.gd"


func _init(host) -> void:
    super(host, {}, {"name": "Goblin", "record": host.write})
