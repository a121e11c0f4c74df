// RPG Maker's map, events and interpreter, as far as the export uses them. They follow the rules of MV 1.6.
"use strict";

const steps = { 2: [0, 1], 4: [-1, 0], 6: [1, 0], 8: [0, -1] };

function newMap(mock, options) {
    const wrapped = (value, size, loops) => (loops ? ((value % size) + size) % size : value);
    const shortest = (gap, size, loops) => (loops && Math.abs(gap) > size / 2 ? gap - Math.sign(gap) * size : gap);
    const digitAt = (rows, x, y) => Number(((rows || [])[y] || "")[x] || 0);
    return class Game_Map {
        mapId() { return 1; }
        width() { return mock.rows[0].length; }
        height() { return mock.rows.length; }
        tileset() { return { meta: options.tilesetMeta || {} }; }
        event(id) { return mock.events[id - 1]; }
        events() { return mock.events; }
        setupEvents() {}
        /// A change of switches reaches the pages only here.
        refreshIfNeeded() { mock.events.forEach(event => event.refresh()); }
        isValid(x, y) { return x >= 0 && x < this.width() && y >= 0 && y < this.height(); }
        roundX(x) { return wrapped(x, this.width(), mock.scrollType & 2); }
        roundY(y) { return wrapped(y, this.height(), mock.scrollType & 1); }
        roundXWithDirection(x, direction) { return this.roundX(x + (steps[direction] || [0, 0])[0]); }
        roundYWithDirection(y, direction) { return this.roundY(y + (steps[direction] || [0, 0])[1]); }
        deltaX(a, b) { return shortest(a - b, this.width(), mock.scrollType & 2); }
        deltaY(a, b) { return shortest(a - b, this.height(), mock.scrollType & 1); }
        terrainTag(x, y) { return digitAt(options.terrainTags, x, y); }
        regionId(x, y) { return digitAt(options.regions, x, y); }
    };
}

function newEvent(mock, units) {
    return class Game_Event {
        eventId() { return this.id; }
        event() { return units[this.id - 1]; }
        page() { return this.hasPage ? {} : undefined; }
        refresh() { this.hasPage = this.event().hasPage !== false; }
        /// The game makes an event without a page Through. Its self switches mean nothing to it.
        isThrough() { return !this.hasPage; }
        direction() { return this.facing; }
        setDirection(direction) { this.facing = direction; }
        turnTowardCharacter() {}
        isMoving() { return this.frames > 0; }
        isCollidedWithPlayerCharacters(x, y) { return $gamePlayer.x === x && $gamePlayer.y === y; }
        canPass(x, y, direction) {
            ++mock.passesTested;
            const [toX, toY] = [$gameMap.roundXWithDirection(x, direction), $gameMap.roundYWithDirection(y, direction)];
            return $gameMap.isValid(toX, toY) && (this.isThrough() || (
                (mock.rows[y] || "")[x] === "." && mock.rows[toY][toX] === "." && !this.isCollidedWithPlayerCharacters(toX, toY) &&
                !mock.events.some(event => event.x === toX && event.y === toY && !event.isThrough())));
        }
        moveStraight(direction) {
            if (this.isMoving() || !this.canPass(this.x, this.y, direction)) throw new Error("an impossible step");
            ++mock.stepsTaken;
            this.x = $gameMap.roundXWithDirection(this.x, direction);
            this.y = $gameMap.roundYWithDirection(this.y, direction);
            Object.assign(this, { facing: direction, frames: 3 });
        }
    };
}

/// `rows` mark walls with #. Each unit has a name, x, y, the tags of its note as `meta`, and perhaps `hasPage: false`.
/// `options` may hold scrollType, settings, player, mapMeta, tilesetMeta, and rows of digits as terrainTags and regions.
module.exports = function install(engine, rows, units, options = {}) {
    const dead = new Set();
    const commands = {};
    const mock = {
        rows,
        scrollType: options.scrollType || 0,
        events: units.map((unit, index) =>
            ({ id: index + 1, x: unit.x, y: unit.y, facing: 6, frames: 0, hasPage: unit.hasPage !== false })),
        passesTested: 0,
        stepsTaken: 0,
        setMap(rows, scrollType) { Object.assign(mock, { rows, scrollType }); },
        setPage(id, hasPage) { units[id - 1].hasPage = hasPage; },
        put(id, x, y, isAlive) {
            Object.assign(mock.events[id - 1], { x, y });
            isAlive ? dead.delete(id) : dead.add(id);
        },
        /// The game is saved and loaded in every frame. Gives the id of whoever was hit, or 0.
        turn(command, id) {
            const interpreter = new Game_Interpreter();
            if (engine === "MZ") commands["My AIturn"].call(interpreter, { event: String(id) });
            else interpreter.pluginCommand(command + "Turn", [String(id)]);
            while (interpreter.updateWaitMode()) {
                mock.events.forEach(event => { event.frames = Math.max(0, event.frames - 1); });
                saveAndLoad();
            }
            return interpreter.hit || 0;
        },
    };
    function saveAndLoad() {
        mock.events = JSON.parse(JSON.stringify(mock.events)).map(event => Object.assign(new Game_Event(), event));
        $gameVariables._data = JSON.parse(JSON.stringify($gameVariables._data));
    }
    const settings = { playerTeam: "", attackEvent: "1", attackerVariable: "1", targetVariable: "2", ...options.settings };
    const leader = { hp: 300, mhp: 450, gainHp(amount) { this.hp = Math.max(0, Math.min(this.mhp, this.hp + amount)); } };
    Object.assign(global, {
        window: global,
        document: { currentScript: { src: "file:///game/js/plugins/My%20AI.js" } },
        PluginManager: {
            parameters: name => (name === "My AI" ? settings : {}),
            registerCommand: engine === "MZ" ? (plugin, name, run) => { commands[plugin + name] = run; } : undefined,
        },
        Game_Map: newMap(mock, options),
        Game_Event: newEvent(mock, units),
        Game_Interpreter: class {
            eventId() { return 0; }
            setWaitMode(mode) { this._waitMode = mode; }
            updateWaitMode() { return false; }
            pluginCommand() {}
            setupChild() { this.hit = $gameVariables.value(2); }
        },
        $gamePlayer: options.player || { x: -1, y: -1 },
        $gameParty: { leader: () => leader },
        $gameSystem: {},
        $gameVariables: {
            _data: [],
            value(id) { return this._data[id] || 0; },
            setValue(id, value) { if (id > 0 && id < $dataSystem.variables.length) this._data[id] = Math.floor(value); },
        },
        $gameSelfSwitches: { value: ([, id, letter]) => letter === "D" && dead.has(id) },
        $dataCommonEvents: [null, { list: [] }],
        $dataSystem: { variables: Array(21).fill("") },
        $dataMap: { meta: options.mapMeta || {} },
    });
    global.$gameMap = new Game_Map();
    saveAndLoad();
    return mock;
};
