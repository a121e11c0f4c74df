// The interface of a JavaScript export. Patched is Parts with 100 added to its parameters' defaults.
import { deepEqual, equal, ok, throws } from "node:assert/strict";
import First from "./first.mjs";
import Journey from "./journey.mjs";
import Parts from "./parts.mjs";
import Patched from "./patched.mjs";

const kept = {};
const host = {
    getShared: name => kept[name],
    setShared(name, value) { kept[name] = value; },
    place: () => ({ x: 7, y: 9 }),
    health: () => 1,
    maxHealth: () => 4,
};
const copy = saved => JSON.parse(JSON.stringify(saved));

{ // Parameters, variables and events.
    let m = new Parts(host, { step: 10, rate: undefined });
    deepEqual([m.get("pool"), m.get("rate"), m.get("foe")], [7, 2, null]);
    m.set("n", 1); m.set("pool", 100); m.send("add", 2); m.send("unheard of"); m.think(0);
    m.send("add");
    m = Parts.load(host, copy(m.save()));
    for (let frame = 0; frame < 6; ++frame) m.update(1 / 60);
    deepEqual(["n", "step", "pool", "share"].map(name => m.get(name)), [241, 10, 100, 0.25]);
    deepEqual([m.isIn("Count"), m.isIn("Unused")], [true, false]);
    throws(() => m.set("step", 1), /Parts: step is a parameter/);
    throws(() => m.set("m", 1), /Parts: there is no variable m/);
    throws(() => m.get("toString"), /Parts: there is no variable or parameter toString/);
    throws(() => m.isIn("count"), /Parts: there is no state count/);
    throws(() => new Parts(host, { stpe: 1 }), /Parts: there is no parameter stpe/);
}

{ // Changes of state, the end, and the limit on catching up.
    const journey = new Journey({}), first = new First({});
    let changes = "";
    journey.onChange = first.onChange = (from, to) => { changes += `${from}>${to} `; };
    journey.update(1.5);
    deepEqual(journey.finished(), false);
    journey.update(5);
    first.update(5);
    deepEqual([changes, journey.finished(), first.finished()], ["Out>Left Out>Near Near>Far Left>End Far>End A>B ", true, false]);
    const m = new Parts(host);
    m.catchUp = 3;
    m.update(60);
    deepEqual(m.get("ticks"), 4);
}

{ // The clock.
    const first = new First({});
    first.update(1 / 60);
    deepEqual(first.active(), ["B"]);
    for (const rate of [60, 144, 7, 1]) {
        const m = new Parts(host);
        for (let frame = 0; frame < 600 * rate; ++frame) m.update(1 / rate);
        deepEqual([m.get("ticks"), m.get("at")], [6001, 600]);
    }
    let m = new Parts(host);
    m.update(0.07);
    m = Parts.load(host, copy(m.save()));
    m.update(0.02);
    equal(m.get("ticks"), 1);
    m.update(0.02);
    deepEqual([m.get("ticks"), m.get("at")], [2, 0.1]);
}

{ // Numbers survive JSON. In a save without a layout, null was infinity.
    const m = new Parts(host);
    for (const number of [Infinity, -Infinity, 0.1 + 0.2, 1e300]) {
        m.set("n", number);
        equal(Parts.load(host, copy(m.save())).get("n"), number);
    }
    equal(Parts.load(host, copy({ ...m.save(), layout: undefined, "variables.n": Infinity })).get("n"), Infinity);
}

{ // Only overrides are saved, and they stay overrides. A save without a layout holds all parameters.
    const m = Patched.load(host, copy(new Parts(host, { step: 1 }).save()));
    deepEqual([m.get("step"), m.get("rate")], [1, 102]);
    deepEqual(Object.keys(m.save()).filter(key => key.startsWith("parameters.")), ["parameters.step"]);
    const old = copy({ ...m.save(), layout: undefined, machine: undefined, "parameters.rate": 2 });
    equal(Patched.load(host, Parts.load(host, old).save()).get("rate"), 2);
    equal(Parts.load(host, copy(new Parts(host, { post: { x: 3, y: 4 } }).save())).get("post").x, 3);
}

{ // What cannot be loaded.
    const saved = new Parts(host).save();
    for (const junk of [null, {}, JSON.stringify(saved)]) throws(() => Parts.load(host, junk), /this is not a saved game/);
    throws(() => Parts.load(host, new First({}).save()), /another machine's/);
    for (const junk of ["five", null, undefined]) {
        throws(() => Parts.load(host, { ...saved, "variables.n": junk }), /the saved variables.n is absent or damaged/);
    }
}

{ // The game's own units and positions.
    const goblin = { id: 3 };
    let m = new Parts(host);
    m.set("foe", goblin); m.set("spot", { x: 1, y: 2 });
    ok(Parts.load(host, m.save()).get("foe") === goblin);
    throws(() => Parts.load(host, copy(m.save())), /variables.foe is a copy of a unit/);
    const saved = copy(m.save({ unit: unit => unit.id, position: at => at.x }));
    m = Parts.load(host, saved, { unit: id => id === 3 && goblin, position: x => ({ x: -x }) });
    ok(m.get("foe") === goblin && m.get("spot").x === -1 && m.get("post").x === 7);
    throws(() => Parts.load(host, saved), /needs the converter for a unit/);
}

console.log("done");
