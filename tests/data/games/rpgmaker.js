// RPG Maker's map, events and interpreter, as far as the export uses them.
"use strict";

const steps = { 2: [0, 1], 4: [-1, 0], 6: [1, 0], 8: [0, -1] };

/// `rows` mark walls with #. Each unit has a name, x, y and the tags of its note.
module.exports = function install(engine, rows, units) {
    const dead = new Set();
    const isTaken = (x, y) => $gameMap.events().some(event => event.x === x && event.y === y && !dead.has(event.id));
    class Game_Event {
        eventId() { return this.id; }
        event() { return units[this.id - 1]; }
        direction() { return this.facing; }
        setDirection(direction) { this.facing = direction; }
        turnTowardCharacter() {}
        isMoving() { return this.frames > 0; }
        canPass(x, y, direction) {
            const [toX, toY] = [x + steps[direction][0], y + steps[direction][1]];
            return (rows[toY] || "")[toX] === "." && !isTaken(toX, toY);
        }
        moveStraight(direction) {
            if (this.isMoving() || !this.canPass(this.x, this.y, direction)) throw new Error("an impossible step");
            Object.assign(this, { x: this.x + steps[direction][0], y: this.y + steps[direction][1], frames: 3 });
        }
    }
    let events = units.map((unit, index) => ({ id: index + 1, x: unit.x, y: unit.y, facing: 6, frames: 0 }));
    const saveAndLoad = () => {
        events = JSON.parse(JSON.stringify(events)).map(event => Object.assign(new Game_Event(), event));
    };
    saveAndLoad();
    const commands = {};
    const variables = {};
    Object.assign(global, {
        window: global,
        document: { currentScript: { src: "file:///game/js/plugins/My%20AI.js" } },
        PluginManager: {
            parameters: name => (name === "My AI" ? { playerTeam: "", attackEvent: "1", attackerVariable: "1", targetVariable: "2" } : {}),
            registerCommand: engine === "MZ" ? (plugin, name, run) => { commands[plugin + name] = run; } : undefined,
        },
        Game_Interpreter: class {
            eventId() { return 0; }
            setWaitMode(mode) { this._waitMode = mode; }
            updateWaitMode() { return false; }
            pluginCommand() {}
            setupChild() { this.hit = variables[2]; }
        },
        $gameMap: {
            mapId: () => 1,
            event: id => events[id - 1],
            events: () => events,
            roundXWithDirection: (x, direction) => x + steps[direction][0],
            roundYWithDirection: (y, direction) => y + steps[direction][1],
        },
        $gamePlayer: { x: 0, y: 0 },
        $gameSystem: {},
        $gameVariables: { setValue: (id, value) => { variables[id] = value; } },
        $gameSelfSwitches: { value: ([, id, letter]) => letter === "D" && dead.has(id) },
        $dataCommonEvents: [null, { list: [] }],
    });
    return {
        put(id, x, y, isAlive) {
            Object.assign(events[id - 1], { x, y });
            isAlive ? dead.delete(id) : dead.add(id);
        },
        /// The game is saved and loaded in every frame. Gives the id of whoever was hit, or 0.
        turn(command, id) {
            const interpreter = new Game_Interpreter();
            if (engine === "MZ") commands["My AIturn"].call(interpreter, { event: String(id) });
            else interpreter.pluginCommand(command + "Turn", [String(id)]);
            while (interpreter.updateWaitMode()) {
                events.forEach(event => { event.frames = Math.max(0, event.frames - 1); });
                saveAndLoad();
            }
            return interpreter.hit || 0;
        },
    };
};
