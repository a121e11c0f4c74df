// $ sandtable export tactics.sandtable --to rpgmaker -o plugin.js
// $ node rpgmaker_event.js $TESTS/data/games/rpgmaker.js
const assert = require("assert");
require(process.argv[2])("MV", ["."], [{ name: "Goblin", x: 0, y: 0, meta: { team: "Monsters", healthVariable: "12" } }]);
require("./plugin.js");
$gameMap.setupEvents();
$gameVariables.setValue(12, 30);
$gameVariables.setValue(2, 1);

// snippet

assert.strictEqual($gameVariables.value(12), 18);
console.log("done");
