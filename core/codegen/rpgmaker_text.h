#pragma once

/// The JavaScript around a machine in RPG Maker. The game saves its events as JSON, so all that is kept on one is
/// plain data: a unit is an event's id, or -1 for the player.
namespace sandtable::codegen {

inline constexpr auto rpgMakerFrame = R"js($about$

/*:
 * @target MZ
 * @plugindesc Gives an event a turn of the $Command$ machine.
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
 * are its enemies. <kind:Goblin> gives it that kind's moves, range and sight.
 *
 * MZ: use the command "Take a turn".
 * MV: use the plugin command  $Command$Turn ID  where 0 is this event.
 *
 * From a script: Sandtable.$Command$.send(id, event, ...values) and
 * Sandtable.$Command$.statesOf(id). To answer an input or carry out an action
 * yourself, set Sandtable.$Command$.host.NAME = (event, ...values) => ...
 */

(() => {
"use strict";

const Machine = (() => {
$class$
return $Class$;
})();

const file = decodeURIComponent(document.currentScript.src.split("/").pop().replace(/\.js(\?.*)?$/, ""));
const settings = Object.assign({ playerTeam: "Party", deadSwitch: "D" }, PluginManager.parameters(file));
const KEY = "sandtable$Command$";
const MOST_IDLE_THINKS = 16;
const DIRECTIONS = ["east", "south", "west", "north"];
const NUMPAD = [6, 2, 4, 8];
const kinds = new Map([
    $kinds$
]);
const game = {};
const api = { host: {} };

$library$

const builtIn = new Map([
    $host$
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
    const direction = order.step || game.wayTo(agent, game.pointOf(game.isAlive(agent, order.attack) ? order.attack : order.to));
    kept.order = order.step ? null : kept.order;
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
    if (id > 0 && game.isAlive(null, id)) {
        const kept = agentOf(id).kept;
        Object.assign(kept, { round: kept.round + 1, points: Math.max(1, game.kindOf(id).moves), idle: 0, order: null });
        interpreter[KEY] = id;
        interpreter.setWaitMode(KEY);
    }
}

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
    if (command === "$Command$Turn") {
        beginTurn(this, values[0]);
    }
};

api.send = (id, ...message) => agentOf(id).kept.inbox.push(message);
api.statesOf = id => (agentOf(id).kept.saved ? machineOf(agentOf(id)).active() : []);
window.Sandtable = Object.assign(window.Sandtable || {}, { $Command$: api });
})();
)js";

inline constexpr auto rpgMakerLibrary = R"js(
game.characterOf = unit => (unit === -1 ? $gamePlayer : unit ? $gameMap.event(unit) : null);

game.tagOf = (unit, key) => String((unit > 0 && game.characterOf(unit).event().meta[key]) || "").trim();

game.teamOf = unit => (unit === -1 ? settings.playerTeam : game.tagOf(unit, "team"));

game.kindOf = unit => kinds.get(game.tagOf(unit, "kind")) || { moves: 4, range: 1, sight: 8 };

game.isAlive = (_, unit) => {
    const character = game.characterOf(unit);
    return Boolean(character) && !character._erased && !$gameSelfSwitches.value([$gameMap.mapId(), unit, settings.deadSwitch]);
};

game.pointOf = thing => {
    const place = typeof thing === "number" ? game.characterOf(thing) : thing;
    return place ? { x: place.x, y: place.y } : null;
};

game.random = () => Math.random();

game.sharedKey = (agent, name, scope) => `sandtable ${scope === "team" ? game.teamOf(agent.id) : ""} ${name}`;

game.getShared = (agent, name, scope, initial) => ($gameSystem[game.sharedKey(agent, name, scope)] || [initial])[0];

game.setShared = (agent, name, value, scope) => agent.pending.push(() => {
    $gameSystem[game.sharedKey(agent, name, scope)] = [value];
});

game.me = agent => agent.id;

game.unit = (_, name) => {
    const event = $gameMap.events().find(each => each.event().name === name);
    return event ? event.eventId() : null;
};

game.exists = (agent, name) => game.isAlive(agent, game.unit(agent, name));

game.place = (agent, name) => game.pointOf(game.unit(agent, name));

game.point = (_, x, y) => ({ x: Math.floor(x), y: Math.floor(y) });

game.position = agent => game.pointOf(agent.id);

game.positionOf = (_, thing) => game.pointOf(thing);

game.home = agent => agent.kept.home;

game.setHome = (agent, place) => agent.pending.push(() => {
    agent.kept.home = game.pointOf(place) || agent.kept.home;
});

// In a straight line. The game's own distance counts steps.
game.distanceBetween = (_, a, b) => {
    const [from, to] = [game.pointOf(a), game.pointOf(b)];
    return from && to ? Math.sqrt(Math.pow(from.x - to.x, 2) + Math.pow(from.y - to.y, 2)) : Infinity;
};

game.distanceTo = (agent, place) => game.distanceBetween(agent, agent.id, place);

game.inRange = (agent, unit) =>
    game.isAlive(agent, unit) && game.distanceTo(agent, unit) <= Math.max(1, game.kindOf(agent.id).range);

game.around = (agent, radius, areAllies) => $gameMap.events().map(event => event.eventId()).concat(-1).filter(unit =>
    unit !== agent.id && game.teamOf(unit) !== "" && (game.teamOf(unit) === game.teamOf(agent.id)) === areAllies &&
    game.isAlive(agent, unit) && game.distanceTo(agent, unit) <= (radius === undefined ? game.kindOf(agent.id).sight : radius));

game.enemies = (agent, radius) => game.around(agent, radius, false);

game.hostiles = (agent, radius) => game.around(agent, radius, false);

game.allies = (agent, radius) => game.around(agent, radius, true);

game.count = (_, units) => units.length;

game.within = (agent, units, place, radius) => units.filter(unit => game.distanceBetween(agent, unit, place) <= radius);

game.ofKind = (_, units, kind) => units.filter(unit => game.tagOf(unit, "kind") === kind);

game.nearestTo = (agent, units, place) => units.reduce((best, unit) =>
    (!best || game.distanceBetween(agent, unit, place) < game.distanceBetween(agent, best, place) ? unit : best), null);

game.nearest = (agent, units) => game.nearestTo(agent, units, agent.id);

game.round = agent => agent.kept.round;

game.movesLeft = agent => agent.kept.points;

game.hasOrder = agent => Boolean(agent.kept.order);

game.facing = agent => DIRECTIONS[NUMPAD.indexOf(agent.event.direction())];

game.turned = (direction, quarters) =>
    (DIRECTIONS.includes(direction) ? DIRECTIONS[(DIRECTIONS.indexOf(direction) + quarters) % 4] : "");

game.leftOf = (_, direction) => game.turned(direction, 3);

game.rightOf = (_, direction) => game.turned(direction, 1);

game.directionTo = (agent, place) => {
    const to = game.pointOf(place);
    if (!to) {
        return "";
    }
    const [across, down] = [to.x - agent.event.x, to.y - agent.event.y];
    return Math.abs(across) > Math.abs(down) ? (across > 0 ? "east" : "west") : down < 0 ? "north" : "south";
};

game.numpadOf = direction => NUMPAD[DIRECTIONS.indexOf(direction)];

game.isFree = (agent, direction) =>
    DIRECTIONS.includes(direction) && agent.event.canPass(agent.event.x, agent.event.y, game.numpadOf(direction));

// The first step of a shortest way there, or to the closest cell that can be reached; 0 if that is this one. The
// game's own search gives up after 12 steps.
game.wayTo = (agent, goal) => {
    const cells = [{ x: agent.event.x, y: agent.event.y, first: 0 }];
    const seen = new Set([cells[0].x + " " + cells[0].y]);
    let best = cells[0];
    for (let index = 0; goal && index < cells.length && game.distanceBetween(agent, best, goal) > 0; ++index) {
        const cell = cells[index];
        best = game.distanceBetween(agent, cell, goal) < game.distanceBetween(agent, best, goal) ? cell : best;
        for (const direction of NUMPAD) {
            const [x, y] = [$gameMap.roundXWithDirection(cell.x, direction), $gameMap.roundYWithDirection(cell.y, direction)];
            if (!seen.has(x + " " + y) && agent.event.canPass(cell.x, cell.y, direction)) {
                seen.add(x + " " + y);
                cells.push({ x, y, first: cell.first || direction });
            }
        }
    }
    return best.first;
};

game.order = (agent, order) => agent.pending.push(() => {
    agent.kept.order = order;
});

game.stop = agent => game.order(agent, null);

game.moveTo = (agent, place) => place && game.order(agent, { to: game.pointOf(place) });

game.attack = (agent, unit) => unit !== agent.id && game.isAlive(agent, unit) && game.order(agent, { attack: unit });

game.face = (agent, direction) =>
    DIRECTIONS.includes(direction) && agent.pending.push(() => agent.event.setDirection(game.numpadOf(direction)));

game.step = (agent, direction) =>
    game.face(agent, direction) && game.order(agent, game.isFree(agent, direction) ? { step: game.numpadOf(direction) } : null);

game.endTurn = agent => agent.pending.push(() => {
    agent.kept.points = 0;
});

game.message = (_, text) => $gameMessage.add(text);

game.tell = (agent, who, ...message) =>
    [].concat(who).filter(unit => unit > 0).forEach(unit => agent.pending.push(() => api.send(unit, ...message)));
)js";

} // namespace sandtable::codegen
