# What Godot 3 spells its own way.

func encode(data):
    return to_json(data)

func decode(text):
    return parse_json(text)

func read(path):
    var file = File.new()
    file.open(path, File.READ)
    return file.get_as_text()

func write(path, text):
    var file = File.new()
    file.open(path, File.WRITE)
    file.store_line(text)

func function(object, method):
    return funcref(object, method)

func node_name(text):
    return text
