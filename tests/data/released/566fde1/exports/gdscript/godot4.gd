# What Godot 4 spells its own way.

func encode(data):
    return JSON.stringify(data)

func decode(text):
    return JSON.parse_string(text)

func read(path):
    return FileAccess.get_file_as_string(path)

func write(path, text):
    FileAccess.open(path, FileAccess.WRITE).store_line(text)

func function(object, method):
    return Callable(object, method)

func node_name(text):
    return StringName(text)
