// A monster fights until the server has replaced its export.
const lines = [];
const changed = (from, to) => from && lines.push(`${from} > ${to}`);
const nothing = () => {};

async function singleGame() {
    const { default: Monster } = await import("./older/monster.js");
    let machine = new Monster({
        PlayerIsNear: () => true, PlayerIsDead: () => false, OwnHealth: () => 100,
        Roam: nothing, Growl: nothing, Strike: nothing, RunAway: nothing,
    });
    machine.onChange = changed;
    Monster.watch("older/monster.js", newer => {
        machine = machine.reload(newer);
        lines.push(`reloaded in ${machine.active()}`);
    });
    return dt => machine.update(dt);
}

async function wholeGame() {
    const behaviour = await import("./older/behaviour/index.js");
    class Unit extends behaviour.Host {
        position() { return { x: 0, y: 0 }; }
        health() { return 100; }
    }
    Object.assign(Unit.prototype, { walkTo: nothing, halt: nothing, hit: nothing, message: nothing });
    const crew = new behaviour.Crew(new behaviour.TheMonsterFleesScenario());
    crew.spawn = () => new Unit();
    crew.onChange = (unit, from, to) => unit.agent.name === "Monster" && changed(from, to);
    crew.populate();
    behaviour.watch("older/behaviour", newer => {
        crew.reload(newer);
        lines.push(`reloaded in ${crew.named("Monster").agent.machine.active()}`);
    });
    return dt => crew.update(dt);
}

async function play() {
    const update = await (location.search === "?whole" ? wholeGame() : singleGame());
    for (let frame = 0; frame < 1000 && lines.length < 4; ++frame) {
        if (frame === 50) {
            await fetch("export");
            lines.push("exported");
        }
        update(0.02);
        await new Promise(resolve => setTimeout(resolve, 20));
    }
}

play().catch(error => lines.push(error.stack)).then(() => fetch(`end?${encodeURIComponent(lines.join("\n"))}`));
