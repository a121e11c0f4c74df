// The built-in sensors and orders in RPG Maker. The game saves its events as JSON, so all that this and frame.js keep
// on one is plain data: a unit is an event's id, or -1 for the player.

// {{frame needs characterOf, inRange, isAlive, kindOf, pointOf, wayTo}}

// {{helper characterOf}}
game.characterOf = unit => (unit === -1 ? $gamePlayer : unit ? $gameMap.event(unit) : null);

// {{helper tagOf needs characterOf}}
game.tagOf = (unit, key) => String((unit > 0 && game.characterOf(unit).event().meta[key]) || "").trim();

// {{helper teamOf needs tagOf}}
game.teamOf = unit => (unit === -1 ? settings.playerTeam : game.tagOf(unit, "team"));

// {{helper kindOf needs tagOf}}
game.kindOf = unit => kinds.get(game.tagOf(unit, "kind")) || { moves: 4, range: 1, sight: 8 };

// {{word isAlive needs characterOf}}
game.isAlive = (_, unit) => {
    const character = game.characterOf(unit);
    return Boolean(character) && !character._erased && !$gameSelfSwitches.value([$gameMap.mapId(), unit, settings.deadSwitch]);
};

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

// {{word unit}}
game.unit = (_, name) => {
    const event = $gameMap.events().find(each => each.event().name === name);
    return event ? event.eventId() : null;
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

// {{word distanceBetween needs pointOf}}
// In a straight line. The game's own distance counts steps.
game.distanceBetween = (_, a, b) => {
    const [from, to] = [game.pointOf(a), game.pointOf(b)];
    return from && to ? Math.sqrt(Math.pow(from.x - to.x, 2) + Math.pow(from.y - to.y, 2)) : Infinity;
};

// {{word distanceTo needs distanceBetween}}
game.distanceTo = (agent, place) => game.distanceBetween(agent, agent.id, place);

// {{word inRange needs distanceTo, isAlive, kindOf}}
game.inRange = (agent, unit) =>
    game.isAlive(agent, unit) && game.distanceTo(agent, unit) <= Math.max(1, game.kindOf(agent.id).range);

// {{helper unitsNear needs distanceTo, isAlive, kindOf, teamOf}}
game.unitsNear = (agent, radius, areAllies) => $gameMap.events().map(event => event.eventId()).concat(-1).filter(unit =>
    unit !== agent.id && game.teamOf(unit) !== "" && (game.teamOf(unit) === game.teamOf(agent.id)) === areAllies &&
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

// {{word directionTo needs pointOf}}
game.directionTo = (agent, place) => {
    const to = game.pointOf(place);
    if (!to) {
        return "";
    }
    const [across, down] = [to.x - agent.event.x, to.y - agent.event.y];
    return Math.abs(across) > Math.abs(down) ? (across > 0 ? "east" : "west") : down < 0 ? "north" : "south";
};

// {{helper numpadOf}}
game.numpadOf = direction => NUMPAD[DIRECTIONS.indexOf(direction)];

// {{word isFree needs numpadOf}}
game.isFree = (agent, direction) =>
    DIRECTIONS.includes(direction) && agent.event.canPass(agent.event.x, agent.event.y, game.numpadOf(direction));

// {{helper wayTo needs distanceBetween}}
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

// {{word tell}}
game.tell = (agent, who, ...message) =>
    [].concat(who).filter(unit => unit > 0).forEach(unit => agent.pending.push(() => api.send(unit, ...message)));
