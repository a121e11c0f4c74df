// node play.mjs self-test | write FILE | read FILE
import { readFileSync, writeFileSync } from "node:fs";

const [mode, file] = process.argv.slice(2);
const load = async name => (await import(`./${name}.mjs`)).default;
let frame = 0;
let isQuiet = false;
const say = (...words) => isQuiet || console.log([frame, ...words].join(" "));
const whole = number => Math.floor(number * 1000 + 0.5);

const sentryHost = {
    crowd: () => [1, 2, 3],
    distanceTo: unit => Math.floor(frame / 40) * unit * 3 % 7 + unit,
    place: () => ({ x: 7, y: 9 }),
    random: () => frame % 8 / 8,
    report: (what, how, amount, who, where) =>
        say(what, how, whole(amount), whole(who || 0), where ? whole(where.x + where.y) : "nowhere"),
};

function play(machine, first, last) {
    let before;
    for (frame = first; frame <= last; ++frame) {
        machine.update(0.125);
        const states = machine.active().join(",");
        if (states !== before) say(states);
        before = states;
        if ([190, 300].includes(frame)) machine.send("noise", { x: 1, y: 2 });
        if ([30, 195, 203, 300].includes(frame)) machine.send("hit", frame / 10, 2 + frame % 2, { x: frame / 4, y: 0.5 });
    }
}

const saves = mode === "read" ? JSON.parse(readFileSync(file, "utf8")) : {};
for (const name of ["guard", "villager", "sentry"]) {
    const [Machine, Host] = [await load(name), await load(name + "_host")];
    const host = Object.assign(new Host(), name === "sentry" ? sentryHost : {});
    if (mode === "self-test") {
        new Machine(new Host()).update(1);
        console.log(name, (await load(name + "_test"))(Machine) === 100 ? "passes" : "stops early");
    } else if (mode === "read") {
        play(Machine.load(host, saves[name]), 204, 400);
    } else {
        [frame, isQuiet] = [0, true];
        const machine = new Machine(host, name === "sentry" ? { reach: 6 } : {});
        play(machine, 1, 203);
        [saves[name], isQuiet] = [machine.save(), false];
        play(machine, 204, 400);
    }
}
if (mode === "write") writeFileSync(file, JSON.stringify(saves) + "\n");
