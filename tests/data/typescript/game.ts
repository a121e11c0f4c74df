import { Crew, Host, Kind, Monster, type Position, TheMonsterFleesScenario } from "./behaviour/index.js";

class Unit extends Host {
    wounds = 0;
    private destination: Position | null = null;

    constructor(private at: Position) {
        super();
    }

    position(): Position { return this.at; }
    health(): number { return this.maxHealth() - this.wounds; }
    walkTo(goal: Position): void { this.destination = goal; }
    halt(): void { this.destination = null; }
    hit(other: Unit, damage: number): void { other.wounds += damage; }
    override Growl(): void { console.log(`${this.agent.name} growls`); }

    move(dt: number): void {
        if (!this.destination) return;
        const share = Math.min(1, this.agent.stats.speed * dt / Math.max(this.distanceTo(this.destination), 1e-9));
        const { x, y } = this.at;
        this.at = { x: x + (this.destination.x - x) * share, y: y + (this.destination.y - y) * share };
    }
}

const crew = new Crew(new TheMonsterFleesScenario());
const ogre = new Unit({ x: 18.5, y: 3.5 });
const knight = new Unit({ x: 16.5, y: 7.5 });
crew.add(ogre, "Monster", "Monsters", Kind.Ogre);
crew.add(knight, "Player", "Heroes", Kind.Knight);

const monster = new Monster();
monster.parameters.sight = 5;
monster.onChange = (from, to) => console.log(`${from} > ${to}`);
ogre.run(monster);
knight.attack(ogre);

while (!monster.isIn(Monster.State.Flee) && crew.now < 60000) {
    ogre.move(1 / 60);
    knight.move(1 / 60);
    crew.update(1 / 60);
}
