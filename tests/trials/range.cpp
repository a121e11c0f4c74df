#include "trials/range.h"

#include "formats/sandtable/document_file.h"

namespace sandtable::test {

Document testRange() {
    return readDocument(R"json({"sandtable": 1,
      "machines": [
        {"name": "Light", "controls": "unit", "parameters": [{"name": "wait", "value": 1}],
         "inputs": [{"name": "Pressed", "type": "bool"}],
         "states": [
           {"name": "Off", "transitions": [{"after": "wait", "to": "On"}, {"when": "Pressed", "to": "On"}]},
           {"name": "On", "transitions": [{"after": 1, "to": "Burnt"}], "states": [
             {"name": "Toss", "kind": "choice", "transitions": [{"when": "chance(0.5)", "to": "Bright"}, {"to": "Dim"}]},
             {"name": "Dim"}, {"name": "Bright"}]},
           {"name": "Burnt", "kind": "priority", "states": [{"name": "Smoke", "when": "Pressed"}, {"name": "Cold"}]}]},
        {"name": "Walk", "controls": "unit", "states": [{"name": "Go", "do": ["moveTo(place(\"Far\"))"]}]},
        {"name": "Blink", "states": [{"name": "A", "transitions": [{"to": "B"}]}, {"name": "B", "transitions": [{"to": "A"}]}]}],
      "kinds": [{"name": "Thing"}],
      "scenarios": [
        {"name": "Room", "seconds": 3, "map": {"rows": ["......", "......"]},
         "pieces": [{"name": "Lamp", "kind": "Thing", "at": [0.5, 0.5], "machine": "Light"},
                    {"name": "Rock", "kind": "Thing", "at": [5.5, 1.5]}]},
        {"name": "Cell", "seconds": 9, "map": {"rows": ["..####......", "..####......"]},
         "pieces": [{"name": "Walker", "kind": "Thing", "at": [0.5, 0.5], "machine": "Walk"},
                    {"name": "Free", "kind": "Thing", "at": [6.5, 0.5], "machine": "Walk"},
                    {"name": "Blinker", "kind": "Thing", "at": [7.5, 1.5], "machine": "Blink"},
                    {"name": "Far", "is": "place", "at": [11.5, 0.5]}]}]})json");
}

} // namespace sandtable::test
