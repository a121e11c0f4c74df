// Each line that ends with the number of an error has to give that one, and no other line any.

import { Crew, Host, Kind, Monster, Value, type Position } from "./behaviour/index.js";
import { Guard } from "./guard/index.js";

declare const host: Host;
const monster = new Monster();
const guard = new Guard();
const crew = new Crew();

monster.isIn("Flee");
monster.isIn("Fleeing"); // TS2345
monster.isIn(Monster.State.Chase); // TS2339
monster.isIn(Guard.State.Chase); // TS2345
monster.onChange = (_from, to) => to === "Atack"; // TS2367

guard.send("alarm");
guard.send("alarum"); // TS2345
guard.sendNoise({ x: 1, y: 2, z: 3 });
guard.sendNoise(null);
guard.sendNoise(3); // TS2345

monster.parameters.sight = 3;
monster.parameters.range = 3; // TS2339
monster.parameters.sight = "far"; // TS2322
monster.parameters = { sight: 3 }; // TS2540
monster.variables.anger = 1; // TS2339

crew.add(host, "", "", Kind.Ogre);
crew.add(host, "", "", "Dragon"); // TS2345
crew.add(null, "", "", Kind.Ogre); // TS2345

export class Still extends Host { // TS2515
    position(): Position { return { x: 0, y: 0 }; }
    health(): number { return 1; }
    walkTo(): void {}
    halt(): void {}
}

export abstract class Vague extends Host {
    override OwnHealth(): string { return "fine"; } // TS2416
    override position(): Position | null { return null; } // TS2416
}

// Null is declared where it can happen, and only there.
export const there: number[] = [host.here().x, host.home().x, host.heading().x, host.me().agent.stats.speed];
export const goal: Parameters<Host["walkTo"]>[0] = null; // TS2322
export const victim: Parameters<Host["hit"]>[0] = null; // TS2322
host.tell(host.nearest(host.enemies(3)), "noise", [Value.ofPosition(host.place("Gate"))]);
host.moveTo(host.locate(host.attacker()));
host.run(null);
host.place("Gate").x; // TS2531
host.nearest([]).health(); // TS2531
crew.named("Player").health(); // TS2531
guard.variables.lead.x; // TS2531
