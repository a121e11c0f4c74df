// The built-in sensors and orders in RPG Maker. The game saves its events as JSON, so all that this and frame.js keep
// on one is plain data: a unit is an event's id, or -1 for the player.

// {{frame needs changeHealth, characterOf, fillVariables, hasFallen, inRange, isAlive, pointOf, statOf, units, wayTo}}

// {{helper characterOf}}
game.characterOf = unit => (unit === -1 ? $gamePlayer : unit ? $gameMap.event(unit) : null);

// {{helper tagOf needs characterOf}}
// An event that another plugin has spawned may have no note.
game.tagOf = (unit, key) => {
    const data = unit > 0 && game.characterOf(unit) && game.characterOf(unit).event();
    return String((data && data.meta && data.meta[key]) || "").trim();
};

// {{helper teamOf needs tagOf}}
game.teamOf = unit => (unit === -1 ? settings.playerTeam : game.tagOf(unit, "team"));

// {{helper units needs teamOf}}
game.units = () => $gameMap.events().map(event => event.eventId()).concat(-1).filter(unit => game.teamOf(unit) !== "");

// {{helper kindOf needs tagOf}}
game.kindOf = unit => kinds.get(game.tagOf(unit, "kind")) || { moves: 4, range: 1, sight: 8, maxHealth: 100 };

// {{helper variableOf needs characterOf, tagOf}}
// The game variable that holds a unit's "health", "maxHealth" or "moves"; 0 if none does.
game.variableOf = (unit, stat) => {
    if (unit === -1) {
        return Number({ health: settings.playerHealthVariable, maxHealth: settings.playerMaxHealthVariable }[stat]) || 0;
    }
    const tag = game.tagOf(unit, stat + "Variable");
    const last = tag && $dataSystem.variables.length - 1;
    if (tag && !(/^\d+$/.test(tag) && Number(tag) <= last)) {
        const name = game.characterOf(unit).event().name;
        throw new Error(`${stat}Variable of the event "${name}" must be the number of a variable, from 1 to ${last}, but is "${tag}".`);
    }
    return Number(tag);
};

// {{helper usualStatOf needs kindOf, statOf, variableOf}}
// What it is without a variable.
game.usualStatOf = (unit, stat) => {
    const leader = unit === -1 && $gameParty.leader();
    if (stat === "health") {
        return leader && !game.variableOf(unit, stat) ? leader.hp : game.statOf(unit, "maxHealth");
    }
    return leader && stat === "maxHealth" ? leader.mhp : game.kindOf(unit)[stat];
};

// {{helper statOf needs usualStatOf, variableOf}}
game.statOf = (unit, stat) => {
    const variable = game.variableOf(unit, stat);
    return variable ? Math.max(0, Number($gameVariables.value(variable)) || 0) : game.usualStatOf(unit, stat);
};

// {{helper fillVariables needs usualStatOf, variableOf}}
// A variable that was never set reads as 0, which would be a dead unit. Only `_data` tells the two apart.
game.fillVariables = unit => ["maxHealth", "health", "moves"].forEach(stat => {
    const variable = game.variableOf(unit, stat);
    if (variable && [undefined, null].includes($gameVariables._data[variable])) {
        $gameVariables.setValue(variable, game.usualStatOf(unit, stat));
    }
});

// {{helper isMarkedDead needs statOf, variableOf}}
game.isMarkedDead = unit => $gameSelfSwitches.value([$gameMap.mapId(), unit, settings.deadSwitch]) ||
    (game.variableOf(unit, "health") > 0 && game.statOf(unit, "health") === 0);

// {{helper hasFallen needs isMarkedDead, teamOf}}
// An event that is no unit may use the same self switch for something else.
game.hasFallen = unit => game.teamOf(unit) !== "" && game.isMarkedDead(unit);

// {{word isAlive needs characterOf, isMarkedDead}}
// An erased event has no page either.
game.isAlive = (_, unit) => {
    const character = game.characterOf(unit);
    return Boolean(character) && (unit === -1 || Boolean(character.page())) && !game.isMarkedDead(unit);
};

// {{helper subject}}
game.subject = (agent, given) => (given.length > 0 ? given[0] : agent.id);

// {{word health needs isAlive, statOf, subject}}
game.health = (agent, ...given) => {
    const unit = game.subject(agent, given);
    return game.isAlive(agent, unit) ? game.statOf(unit, "health") : 0;
};

// {{word maxHealth needs characterOf, statOf, subject}}
game.maxHealth = (agent, ...given) => {
    const unit = game.subject(agent, given);
    return game.characterOf(unit) ? game.statOf(unit, "maxHealth") : 0;
};

// {{word healthPercent needs health, maxHealth}}
game.healthPercent = (agent, ...given) => {
    const health = game.health(agent, ...given);
    return health > 0 ? Math.min(100, 100 * health / game.maxHealth(agent, ...given)) : 0;
};

// {{word weakest needs health}}
game.weakest = (agent, units) =>
    units.reduce((best, unit) => (!best || game.health(agent, unit) < game.health(agent, best) ? unit : best), null);

// {{word below needs healthPercent}}
game.below = (agent, units, percent) => units.filter(unit => game.healthPercent(agent, unit) < percent);

// {{word totalHealth needs health}}
game.totalHealth = (agent, units) => units.reduce((sum, unit) => sum + game.health(agent, unit), 0);

// {{helper changeHealth needs statOf, variableOf}}
game.changeHealth = (unit, amount) => {
    const variable = game.variableOf(unit, "health");
    if (variable) {
        $gameVariables.setValue(variable, Math.max(0, Math.min(game.statOf(unit, "maxHealth"), game.statOf(unit, "health") + amount)));
    } else if (unit === -1 && $gameParty.leader()) {
        $gameParty.leader().gainHp(Math.floor(amount));
    }
};

// {{word heal needs changeHealth}}
game.heal = (agent, amount) => agent.pending.push(() => game.changeHealth(agent.id, amount));

// {{helper pointOf needs characterOf}}
game.pointOf = thing => {
    const place = typeof thing === "number" ? game.characterOf(thing) : thing;
    return place ? { x: place.x, y: place.y } : null;
};

// {{word random}}
game.random = () => Math.random();

// {{helper sharedKey needs teamOf}}
game.sharedKey = (agent, name, scope) => `sandtable ${scope === "team" ? game.teamOf(agent.id) : ""} ${name}`;

// {{word getShared needs sharedKey}}
game.getShared = (agent, name, scope, initial) => ($gameSystem[game.sharedKey(agent, name, scope)] || [initial])[0];

// {{word setShared needs sharedKey}}
game.setShared = (agent, name, value, scope) => agent.pending.push(() => {
    $gameSystem[game.sharedKey(agent, name, scope)] = [value];
});

// {{helper claims}}
game.claims = agent => agent.claims || new Map();

// {{helper team needs teamOf}}
game.team = agent => game.teamOf(agent.id);

// {{word me}}
game.me = agent => agent.id;

// {{word unit needs isAlive}}
// Events may share a name and take turns, by the conditions of their pages.
game.unit = (agent, name) => {
    const named = $gameMap.events().filter(event => event.event().name === name).map(event => event.eventId());
    return named.find(unit => game.isAlive(agent, unit)) || named[0] || null;
};

// {{word exists needs isAlive, unit}}
game.exists = (agent, name) => game.isAlive(agent, game.unit(agent, name));

// {{word place needs pointOf, unit}}
game.place = (agent, name) => game.pointOf(game.unit(agent, name));

// {{word point}}
game.point = (_, x, y) => ({ x: Math.floor(x), y: Math.floor(y) });

// {{word position needs pointOf}}
game.position = agent => game.pointOf(agent.id);

// {{word positionOf needs pointOf}}
game.positionOf = (_, thing) => game.pointOf(thing);

// {{word home}}
game.home = agent => agent.kept.home;

// {{word setHome needs pointOf}}
game.setHome = (agent, place) => agent.pending.push(() => {
    agent.kept.home = game.pointOf(place) || agent.kept.home;
});

// {{helper offsetBetween}}
// The short way round, if the map loops.
game.offsetBetween = (from, to) => [
    $gameMap.deltaX($gameMap.roundX(to.x), $gameMap.roundX(from.x)),
    $gameMap.deltaY($gameMap.roundY(to.y), $gameMap.roundY(from.y)),
];

// {{word distanceBetween needs offsetBetween, pointOf}}
// In a straight line. The game's own distance counts steps.
game.distanceBetween = (_, a, b) => {
    const [from, to] = [game.pointOf(a), game.pointOf(b)];
    const [across, down] = from && to ? game.offsetBetween(from, to) : [Infinity, 0];
    return Math.sqrt(across * across + down * down);
};

// {{word distanceTo needs distanceBetween}}
game.distanceTo = (agent, place) => game.distanceBetween(agent, agent.id, place);

// {{word inRange needs distanceTo, isAlive, kindOf}}
game.inRange = (agent, unit) =>
    game.isAlive(agent, unit) && game.distanceTo(agent, unit) <= Math.max(1, game.kindOf(agent.id).range);

// {{helper unitsNear needs distanceTo, isAlive, kindOf, teamOf, units}}
game.unitsNear = (agent, radius, areAllies) => game.units().filter(unit =>
    unit !== agent.id && (game.teamOf(unit) === game.teamOf(agent.id)) === areAllies &&
    game.isAlive(agent, unit) && game.distanceTo(agent, unit) <= (radius === undefined ? game.kindOf(agent.id).sight : radius));

// {{word enemies needs unitsNear}}
game.enemies = (agent, radius) => game.unitsNear(agent, radius, false);

// {{word hostiles needs unitsNear}}
game.hostiles = (agent, radius) => game.unitsNear(agent, radius, false);

// {{word allies needs unitsNear}}
game.allies = (agent, radius) => game.unitsNear(agent, radius, true);

// {{word count}}
game.count = (_, units) => units.length;

// {{word within needs distanceBetween}}
game.within = (agent, units, place, radius) => units.filter(unit => game.distanceBetween(agent, unit, place) <= radius);

// {{word ofKind needs tagOf}}
game.ofKind = (_, units, kind) => units.filter(unit => game.tagOf(unit, "kind") === kind);

// {{word nearestTo needs distanceBetween}}
game.nearestTo = (agent, units, place) => units.reduce((best, unit) =>
    (!best || game.distanceBetween(agent, unit, place) < game.distanceBetween(agent, best, place) ? unit : best), null);

// {{word nearest needs nearestTo}}
game.nearest = (agent, units) => game.nearestTo(agent, units, agent.id);

// {{word round}}
game.round = agent => agent.kept.round;

// {{word movesLeft}}
game.movesLeft = agent => agent.kept.points;

// {{word hasOrder}}
game.hasOrder = agent => Boolean(agent.kept.order);

// {{word facing}}
game.facing = agent => DIRECTIONS[NUMPAD.indexOf(agent.event.direction())];

// {{helper turned}}
game.turned = (direction, quarters) =>
    (DIRECTIONS.includes(direction) ? DIRECTIONS[(DIRECTIONS.indexOf(direction) + quarters) % 4] : "");

// {{word leftOf needs turned}}
game.leftOf = (_, direction) => game.turned(direction, 3);

// {{word rightOf needs turned}}
game.rightOf = (_, direction) => game.turned(direction, 1);

// {{word directionTo needs offsetBetween, pointOf}}
game.directionTo = (agent, place) => {
    const to = game.pointOf(place);
    if (!to) {
        return "";
    }
    const [across, down] = game.offsetBetween(agent.event, to);
    return Math.abs(across) > Math.abs(down) ? (across > 0 ? "east" : "west") : down < 0 ? "north" : "south";
};

// {{helper numpadOf}}
game.numpadOf = direction => NUMPAD[DIRECTIONS.indexOf(direction)];

// {{word isFree needs numpadOf}}
game.isFree = (agent, direction) =>
    DIRECTIONS.includes(direction) && agent.event.canPass(agent.event.x, agent.event.y, game.numpadOf(direction));

// {{helper beside}}
game.beside = (cell, numpad) =>
    ({ x: $gameMap.roundXWithDirection(cell.x, numpad), y: $gameMap.roundYWithDirection(cell.y, numpad) });

// {{helper terrainNamed}}
// What the note of the map, that of its tileset or else the parameter `key` calls a number.
game.terrainNamed = (key, number) => {
    const lists = [$dataMap, $gameMap.tileset()].map(data => data && data.meta && data.meta[key]).concat(settings[key]);
    for (const list of lists.filter(Boolean)) {
        for (const entry of String(list).split(/,(?=\s*\d)/).filter(text => text.trim())) {
            const parts = /^\s*(\d+)[\s:=]+([^\s:=].*?)[\s,]*$/.exec(entry);
            if (!parts) {
                throw new Error(`${key} needs a number before each name, such as "1 Forest, 2 Water", but has "${entry}".`);
            }
            if (Number(parts[1]) === number) {
                return parts[2];
            }
        }
    }
    return "";
};

// {{word terrainAt needs beside, numpadOf, terrainNamed}}
game.terrainAt = (agent, direction) => {
    const { x, y } = DIRECTIONS.includes(direction) ? game.beside(agent.event, game.numpadOf(direction)) : agent.event;
    if (!$gameMap.isValid(x, y)) {
        return "";
    }
    return game.terrainNamed("regions", $gameMap.regionId(x, y)) ||
        game.terrainNamed("terrainTags", $gameMap.terrainTag(x, y)) || settings.otherTerrain;
};

// {{helper cellNearest}}
game.cellNearest = point => ({
    x: Math.max(0, Math.min($gameMap.width() - 1, $gameMap.roundX(Math.round(point.x)))),
    y: Math.max(0, Math.min($gameMap.height() - 1, $gameMap.roundY(Math.round(point.y)))),
});

// {{helper nearEnough needs beside, cellNearest, distanceBetween}}
// How close to the goal the event can stand, since units or walls may be on and around it. A search that asked for more
// would cover the whole map.
game.nearEnough = (event, goal) => {
    const offsets = [-3, -2, -1, 0, 1, 2, 3];
    const rows = offsets.map(across => offsets.map(down => game.cellNearest({ x: goal.x + across, y: goal.y + down })));
    const gap = cell => game.distanceBetween(null, cell, goal);
    const canEnter = cell => NUMPAD.some(numpad => {
        const from = game.beside(cell, 10 - numpad);
        return $gameMap.isValid(from.x, from.y) && event.canPass(from.x, from.y, numpad);
    });
    const free = [].concat(...rows).sort((a, b) => gap(a) - gap(b)).find(canEnter);
    return Math.min(3, gap(event), free ? gap(free) : Infinity);
};

// {{helper search needs beside, distanceBetween, nearEnough, offsetBetween}}
// The directions of a shortest way to the goal, or to the closest cell that can be reached, from last to first. It is A*
// with a stack for each estimate of the whole way. The game's own search gives up after 12 steps.
game.search = (event, goal) => {
    const enough = game.nearEnough(event, goal);
    const open = [];
    const known = new Map();
    const keyOf = cell => cell.y * $gameMap.width() + cell.x;
    const add = cell => {
        const estimate = game.offsetBetween(cell, goal).reduce((sum, gap) => sum + Math.abs(gap), cell.steps);
        known.set(keyOf(cell), Object.assign(cell, { gap: game.distanceBetween(null, cell, goal) }));
        (open[estimate] = open[estimate] || []).push(cell);
    };
    const expand = from => NUMPAD.slice().reverse().forEach(numpad => {
        const cell = Object.assign(game.beside(from, numpad), { steps: from.steps + 1, from, numpad });
        const rival = known.get(keyOf(cell));
        if (!(rival && rival.steps <= cell.steps) && event.canPass(from.x, from.y, numpad)) {
            add(cell);
        }
    });
    let best = { x: event.x, y: event.y, steps: 0 };
    add(best);
    for (let estimate = 0; estimate < open.length && best.gap > enough;) {
        const cell = open[estimate] && open[estimate].pop();
        if (!cell) {
            ++estimate;
        } else if (known.get(keyOf(cell)) === cell) {
            best = cell.gap < best.gap || (cell.gap === best.gap && cell.steps < best.steps) ? cell : best;
            expand(cell);
        }
    }
    const way = [];
    for (; best.from; best = best.from) {
        way.push(best.numpad);
    }
    return way;
};

// {{helper wayTo needs beside, cellNearest, search}}
// The next step towards a place, which the caller takes; 0 if none leads closer. The way is kept for the turn.
game.wayTo = (agent, place) => {
    if (!place) {
        return 0;
    }
    const [event, goal] = [agent.event, game.cellNearest(place)];
    const keyFrom = cell => [cell.x, cell.y, goal.x, goal.y].join();
    const old = agent.kept.way;
    const holds = old && old.key === keyFrom(event) && old.steps.slice(-1).every(next => event.canPass(event.x, event.y, next));
    const steps = holds ? old.steps : game.search(event, goal);
    const next = steps.pop() || 0;
    agent.kept.way = { key: keyFrom(game.beside(event, next)), steps };
    return next;
};

// {{helper order}}
game.order = (agent, order) => agent.pending.push(() => {
    agent.kept.order = order;
});

// {{word stop needs order}}
game.stop = agent => game.order(agent, null);

// {{word moveTo needs order, pointOf}}
game.moveTo = (agent, place) => place && game.order(agent, { to: game.pointOf(place) });

// {{word attack needs isAlive, order}}
game.attack = (agent, unit) => unit !== agent.id && game.isAlive(agent, unit) && game.order(agent, { attack: unit });

// {{word face needs numpadOf}}
game.face = (agent, direction) =>
    DIRECTIONS.includes(direction) && agent.pending.push(() => agent.event.setDirection(game.numpadOf(direction)));

// {{word step needs face, isFree, numpadOf, order}}
game.step = (agent, direction) =>
    game.face(agent, direction) && game.order(agent, game.isFree(agent, direction) ? { step: game.numpadOf(direction) } : null);

// {{word endTurn}}
game.endTurn = agent => agent.pending.push(() => {
    agent.kept.points = 0;
});

// {{word message}}
game.message = (_, text) => $gameMessage.add(text);

// {{word tell needs isAlive}}
game.tell = (agent, who, ...message) =>
    [].concat(who).filter(unit => unit > 0 && game.isAlive(agent, unit))
        .forEach(unit => agent.pending.push(() => api.send(unit, ...message)));
