import { readFileSync } from "node:fs";

const AGENTS = 1000, THINKS = 64, SECONDS = 0.25; // As in situations.h.
const situations = readFileSync("monster.situations");

class Host {
    turn = 1;
    sum = 0;

    PlayerIsNear() { return situations[3 * this.turn - 3] !== 0; }
    PlayerIsDead() { return situations[3 * this.turn - 2] !== 0; }
    OwnHealth() { return situations[3 * this.turn - 1]; }

    Roam() { this.sum += this.turn; }
    Growl() { this.sum += this.turn * 2; }
    Strike() { this.sum += this.turn * 3; }
    RunAway() { this.sum += this.turn * 4; }
}

function thinkAll(machines, host, before) {
    for (let agent = 0; agent < AGENTS; agent++) {
        host.turn = before + agent + 1;
        machines[agent].think(SECONDS);
    }
}

// Starts fresh agents, and times them thinking through all the situations.
export function play(Machine) {
    const host = new Host();
    const machines = Array.from({ length: AGENTS }, () => new Machine(host));
    const start = process.cpuUsage();
    for (let think = 0; think < THINKS; think++) {
        thinkAll(machines, host, think * AGENTS);
    }
    const { user, system } = process.cpuUsage(start);
    return { seconds: (user + system) / 1e6, checksum: host.sum };
}
