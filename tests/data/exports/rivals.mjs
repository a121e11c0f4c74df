// Plays the script of tests/codegen/shared_claims_test.cpp with three soldiers and three medics.
import Soldier from "./Soldier.mjs";
import Medic from "./Medic.mjs";

const classes = [Soldier, Medic];
const spot = {}; // A game may well hand out the same object again and again.
let claims = new Map();
let wish = 9;
let value = 0;
const hosts = [0, 1, 2, 3, 4, 5].map(id => ({
    claims: () => claims,
    team: () => (id < 4 ? "Red" : "Blue"),
    wish: () => wish,
    foe: () => (value > 0 ? `${value}` : undefined),
    spot: () => (value > 0 ? Object.assign(spot, { x: value / 3, y: 0 }) : undefined),
}));
const agents = hosts.map((host, id) => new classes[id % 2](host));
const load = (id, saved) => { agents[id] = classes[id % 2].load(hosts[id], JSON.parse(JSON.stringify(saved))); };

let shown = "";
for (const [id, move, nextWish, nextValue] of "SCRIPT".match(/..../g)) {
    [wish, value] = [+nextWish, +nextValue];
    const saved = agents[id].save();
    if (move === "t") {
        agents[id].think(1);
    } else if (move === "w") {
        claims = new Map();
        agents.forEach((agent, other) => load(other, agent.save()));
    } else {
        agents[id].retire();
        if (move === "n") agents[id] = new classes[id % 2](hosts[id]);
        if (move === "l") load(id, saved);
    }
    shown += agents[id].active()[0][0];
}
agents.forEach(agent => agent.retire());
console.log(shown + (claims.size > 0 ? " leaks" : ""));
