// {{about}}

/*:
 * @target MZ
 * @plugindesc Gives an event a turn of the __Command__ machine.
 * @author Sandtable
 *
 * @param playerTeam
 * @text Player's team
 * @desc Leave it empty if the player is no unit.
 * @default Party
 *
 * @param deadSwitch
 * @text Self switch of the dead
 * @type select
 * @option A
 * @option B
 * @option C
 * @option D
 * @default D
 *
 * @param attackEvent
 * @text Common event for an attack
 * @type common_event
 * @default 0
 *
 * @param attackerVariable
 * @text Variable for the attacker's id
 * @type variable
 * @default 0
 *
 * @param targetVariable
 * @text Variable for the target's id
 * @desc It is -1 for the player.
 * @type variable
 * @default 0
 *
 * @param playerHealthVariable
 * @text Variable for the player's health
 * @desc With none, it is the HP of the party's leader.
 * @type variable
 * @default 0
 *
 * @param playerMaxHealthVariable
 * @text Variable for the player's full health
 * @desc With none, it is the Max HP of the party's leader.
 * @type variable
 * @default 0
 *
 * @param terrainTags
 * @text Terrain of terrain tags
 * @desc Numbers and the machine's names for them: 1 Forest, 2 Water
 * @default
 *
 * @param regions
 * @text Terrain of regions
 * @desc The same for regions, which come before terrain tags.
 * @default
 *
 * @param otherTerrain
 * @text Terrain of other cells
 * @desc Leave it empty for the first terrain of the map in Sandtable.
 * @default
 *
 * @command turn
 * @text Take a turn
 * @desc Waits until the event has moved and attacked.
 *
 * @arg event
 * @text Event id
 * @desc 0 for this event.
 * @type number
 * @default 0
 *
 * @help
 * A unit is an event with a team in its note: <team:Monsters>. Other teams
 * are its enemies. <kind:Goblin> gives it that kind's health, moves, range
 * and sight. These tags keep its numbers in game variables instead:
 *
 *   <healthVariable:12>     It is dead at 0 or less.
 *   <maxHealthVariable:13>
 *   <movesVariable:14>      Read when its turn begins.
 *
 * A variable that has never been set gets the kind's value when the map is
 * entered.
 *
 * The note of a map or a tileset can name terrain, ahead of the parameters:
 *
 *   <terrainTags:1 Forest, 2 Water>
 *   <regions:5 Road>
 *
 * MZ: use the command "Take a turn".
 * MV: use the plugin command  __Command__Turn ID  where 0 is this event.
 *
 * From a script, where the player's id is -1:
 *
 *   Sandtable.__Command__.changeHealth(id, amount)
 *   Sandtable.__Command__.send(id, event, ...values)
 *   Sandtable.__Command__.statesOf(id)
 *
 * To answer an input or carry out an action yourself, set
 * Sandtable.__Command__.host.NAME = (event, ...values) => ...
 *
 * This does not combine with SRPG_core: in its battles, these units would walk
 * through walls.
 */

(() => {
"use strict";

const Machine = (() => {
// {{class}}
return __Class__;
})();

const file = decodeURIComponent(document.currentScript.src.split("/").pop().replace(/\.js(\?.*)?$/, ""));
const settings = Object.assign({ playerTeam: "Party", deadSwitch: "D" }, PluginManager.parameters(file));
settings.otherTerrain = settings.otherTerrain || __Terrain__;
const KEY = "sandtable__Command__";
const MOST_IDLE_THINKS = 16;
const DIRECTIONS = ["east", "south", "west", "north"];
const NUMPAD = [6, 2, 4, 8];
const kinds = new Map([
    // {{kinds}}
]);
const game = {};
const api = { host: {} };

// {{library}}

const builtIn = new Map([
    // {{host}}
]);

// Orders wait in `agent.pending` until the think is over, so that all of it sees the same map.
function machineOf(agent) {
    const host = Object.create(null);
    builtIn.forEach((method, name) => {
        const isOwn = Object.keys(api.host).includes(name);
        host[name] = (...values) => (isOwn ? api.host[name](agent.event, ...values) : method(agent, ...values));
    });
    return agent.kept.saved ? Machine.load(host, agent.kept.saved) : new Machine(host);
}

function agentOf(id) {
    const event = $gameMap.event(id);
    event[KEY] = event[KEY] || { saved: null, inbox: [], home: { x: event.x, y: event.y }, round: 0, points: 0 };
    return { id, event, kept: event[KEY], pending: [] };
}

function think(agent) {
    const kept = agent.kept;
    const isNewRound = kept.saved && kept.thoughtIn !== kept.round;
    // {{if claims}}
    agent.claims = new Map();
    Object.keys(window.Sandtable).map(name => window.Sandtable[name]).filter(plugin => plugin.takeClaims)
        .forEach(plugin => plugin.takeClaims(agent.claims, plugin === api ? agent.id : 0));
    // {{end}}
    const machine = machineOf(agent);
    kept.inbox.splice(0).forEach(message => machine.send(...message));
    machine.think(isNewRound ? 1 : 0);
    kept.thoughtIn = kept.round;
    kept.saved = machine.save();
    agent.pending.forEach(action => action());
}

function strike(agent, target, interpreter) {
    agent.event.turnTowardCharacter(game.characterOf(target));
    $gameVariables.setValue(Number(settings.attackerVariable), agent.id);
    $gameVariables.setValue(Number(settings.targetVariable), target);
    const common = $dataCommonEvents[Number(settings.attackEvent)];
    if (common) {
        interpreter.setupChild(common.list, agent.id);
    }
}

// One think, and the step or blow that it asks for.
function attempt(agent, interpreter) {
    const kept = agent.kept;
    think(agent);
    const order = kept.order || {};
    if (kept.points > 0 && order.attack && game.inRange(agent, order.attack)) {
        strike(agent, order.attack, interpreter);
        kept.points = 0;
    }
    if (kept.points === 0) {
        return;
    }
    const direction = kept.canWalk !== false &&
        (order.step || game.wayTo(agent, game.pointOf(game.isAlive(agent, order.attack) ? order.attack : order.to)));
    kept.order = order.step || (order.to && !direction) ? null : kept.order;
    if (direction) {
        agent.event.moveStraight(direction);
        kept.points -= 1;
        kept.idle = 0;
    } else if (++kept.idle === MOST_IDLE_THINKS) {
        kept.points = 0;
        console.warn(`${agent.event.event().name} has thought ${MOST_IDLE_THINKS} times without a move, so its turn is ended.`);
    }
}

function beginTurn(interpreter, given) {
    const id = Number(given) || interpreter.eventId();
    // The commands just before this one may have changed pages.
    $gameMap.refreshIfNeeded();
    if ($gameSystem.isSRPGMode && $gameSystem.isSRPGMode()) {
        console.warn(`${file} does not combine with SRPG_core, in whose battles its units walk through walls.`);
    }
    if (id > 0 && game.isAlive(null, id)) {
        const kept = agentOf(id).kept;
        const moves = Math.floor(game.statOf(id, "moves"));
        // One that cannot walk still has a point, to hit with.
        Object.assign(kept, { round: kept.round + 1, points: Math.max(1, moves), canWalk: moves > 0, idle: 0, order: null, way: null });
        interpreter[KEY] = id;
        interpreter.setWaitMode(KEY);
    }
}

// The game knows nothing of death, and would let the dead stand in the way.
const isThrough = Game_Event.prototype.isThrough;
Game_Event.prototype.isThrough = function() {
    return isThrough.call(this) || game.hasFallen(this.eventId());
};
const isCollidedWithPlayerCharacters = Game_Event.prototype.isCollidedWithPlayerCharacters;
Game_Event.prototype.isCollidedWithPlayerCharacters = function(x, y) {
    return isCollidedWithPlayerCharacters.call(this, x, y) && !game.hasFallen(-1);
};

const setupEvents = Game_Map.prototype.setupEvents;
Game_Map.prototype.setupEvents = function() {
    setupEvents.call(this);
    game.units().forEach(game.fillVariables);
};

const updateWaitMode = Game_Interpreter.prototype.updateWaitMode;
Game_Interpreter.prototype.updateWaitMode = function() {
    if (this._waitMode !== KEY) {
        return updateWaitMode.call(this);
    }
    const agent = game.isAlive(null, this[KEY]) && agentOf(this[KEY]);
    if (agent && !agent.event.isMoving() && agent.kept.points > 0) {
        attempt(agent, this);
    } else if (!agent || !agent.event.isMoving()) {
        this._waitMode = "";
    }
    return this._waitMode === KEY;
};

if (PluginManager.registerCommand) {
    PluginManager.registerCommand(file, "turn", function(values) {
        beginTurn(this, values.event);
    });
}
const pluginCommand = Game_Interpreter.prototype.pluginCommand;
Game_Interpreter.prototype.pluginCommand = function(command, values) {
    pluginCommand.call(this, command, values);
    if (command === "__Command__Turn") {
        beginTurn(this, values[0]);
    }
};

api.changeHealth = game.changeHealth;
api.send = (id, ...message) => agentOf(id).kept.inbox.push(message);
api.statesOf = id => (agentOf(id).kept.saved ? machineOf(agentOf(id)).active() : []);
// {{if claims}}
// Loading a machine takes its claims again. So before each think, every plugin loads those of its living events.
api.takeClaims = (claims, except) => $gameMap.events()
    .filter(event => event[KEY] && event[KEY].saved && event.eventId() !== except && game.isAlive(null, event.eventId()))
    .forEach(event => machineOf(Object.assign(agentOf(event.eventId()), { claims })));
// {{end}}
window.Sandtable = Object.assign(window.Sandtable || {}, { __Command__: api });
})();
